"""The season, in the terminal, as JSON and as a page."""

import json
from random import Random

import pytest
from msgspec.structs import replace
from support.browsing import PHONE, serious_faults
from support.helpers import EXAMPLES, run

import referee
from referee.events import Ask
from referee.study.progress import GradedGame, Progress, losses_in
from referee.study.progress_words import account, who_is_improving
from referee.study.summary import cost_of

PLAYERS = ("<b>Ann</b>", "[red]Ben", "Cat")
DAYS = ("2026-03-04", "2026-01-02", "2026-02-03", "2026-04-05")
EIGHT_RANKS = {"ranks": ["A", "K", "Q", "J", "10", "9", "8", "7"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Four small games out of their order, an unfinished one and an impossible one."""
    folder = tmp_path_factory.mktemp("season")
    for seed, day in enumerate(DAYS):
        log = referee.simulate(players=PLAYERS, seed=seed, deck=EIGHT_RANKS, cheating=0.1 * (not seed)).log
        referee.write(referee.Log(replace(log.header, date=day), log.events), folder / f"{seed}.jsonl")
    for name in ("first.txt", "slip.txt"):
        (folder / name).write_bytes((EXAMPLES / name).read_bytes())
    return folder


@pytest.mark.parametrize("game", ["authors", "literature", "go-fish"])
def test_the_losses_are_those_of_the_lessons(game):
    log = referee.simulate(game, 4, seed=2, hands=True, moves=10, cheating=0.05).log
    lessons = referee.lessons(log, claims=True)
    costs = {name: cost_of(lesson for lesson in lessons if lesson.player == name) for name in log.players}
    found = {player: sum(losses) for player, losses in losses_in(log).by_player.items()}
    assert found and found == pytest.approx({player: costs[player] for player in found})


def test_a_player_whose_hand_is_not_known_is_not_graded():
    log = referee.simulate("go-fish", 2, seed=2, moves=6).recorded
    own = [
        replace(e, card=None) if getattr(e, "card", None) and e.player == "Ben" and not e.shown else e
        for e in log.events
    ]
    assert list(losses_in(referee.Log(log.header, [own[0], *own[2:]])).by_player) == ["Ann"]


def test_a_long_career_is_averaged_in_even_runs():
    progress = Progress("Ann", "authors", True, [GradedGame("", None, lost, {}) for lost in (4, 2, 1, 1, 0, 2)])
    assert (progress.averaged(3), progress.halves, len(progress.averaged(60))) == ([3, 1, 1], [7 / 3, 1], 6)


def career(*losses):
    return Progress("Ann", "authors", True, [GradedGame("", None, lost, {}) for lost in losses])


@pytest.mark.parametrize(
    ("losses", "trend", "opening"),
    [
        ((4, 3, 2, 1), "improving", "Ann is improving: mistakes cost 3.5 books a game at first, and 1.5 lately."),
        ((1, 0.5, 1.2, 2, 3, 2.5), "slipping", "Ann is slipping"),
        ((9, 1, 2, 1, 2, 1), "steady", "Ann shows no clear change"),
        ((1.03, 1.02, 1.01, 1), "steady", "Ann shows no clear change"),
        ((3, 2, 1), None, "Ann gave up 2.0 books a game, in only 3 games."),
    ],
)
def test_a_trend_is_put_into_words(losses, trend, opening):
    assert career(*losses).trend == trend and account(career(*losses)).startswith(opening)
    assert (who_is_improving([career(*losses)]) == "Ann is improving.") == (trend == "improving")


def test_a_player_who_does_not_change_is_seldom_said_to_improve():
    random = Random(0)
    trends = [career(*(random.expovariate(0.5) for _ in range(10))).trend for _ in range(1000)]
    assert 10 < trends.count("improving") < 60


def test_a_flag_is_explained_before_anyone_is_named_and_no_path_or_code_is_shown():
    season = referee.season(EXAMPLES / "club.jsonl.gz", coach=False)
    for text in (str(season), referee.season_page(season)):
        assert text.index("not proof") < text.index("Ben is flagged") and "keeping a card back (2)" in text
        assert ", game 2, line" in text and not any(part in text for part in ("examples", ".jsonl", "withheld-card"))


def test_the_json_joins_the_ledger_the_screen_and_the_lessons(folder):
    done = run("season", folder, "--json")
    found, ledger = json.loads(done.stdout), json.loads(run("ledger", folder, "--json").stdout)
    assert done.returncode == 3 and '"slip" is impossible' in found["notes"][-1]
    assert {key: found[key] for key in ledger} == ledger
    assert found["screen"] == referee.screen([game["name"] for game in ledger["games"]]).to_dict()
    assert [found["wins"][player] for player in found["standings"]] == sorted(found["wins"].values(), reverse=True)
    cat = next(progress for progress in found["progress"] if progress["player"] == "Cat")
    assert [game["date"] for game in cat["games"]] == sorted(DAYS) and cat["fitted"]
    lessons = referee.lessons(referee.read(cat["games"][0]["name"]), "Cat")
    assert cat["games"][0]["lost"] == pytest.approx(cost_of(lessons))


def test_the_terminal_has_each_part(folder):
    printed = run("season", folder).stdout
    for words in ("Standings, after 6 games", "Progress at Authors", "Nobody is flagged", "[red]Ben  "):
        assert words in printed


def test_the_page_never_takes_the_place_of_a_log(folder):
    before = (folder / "first.txt").read_bytes()
    assert run("season", folder, "-o", folder / "first.txt").returncode == 2
    assert (folder / "first.txt").read_bytes() == before


def test_the_page_fits_a_phone_offline_and_keeps_names_as_text(folder, browser, tmp_path):
    run("season", folder, "-o", path := tmp_path / "season.html", "--title", "<i>Spring</i>")
    page, requests = browser.new_context(offline=True, viewport=PHONE).new_page(), []
    page.on("request", lambda sent: requests.append(sent.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()] and page.locator("h1").inner_text() == "<i>Spring</i>"
    assert sorted(text.split()[0] for text in page.locator("figcaption").all_inner_texts()) == sorted(PLAYERS)
    assert str(folder) not in page.content() and ".txt" not in page.content() and "-card" not in page.inner_text("body")
    askers = [{e.player for e in referee.read(log).events if isinstance(e, Ask)} for log in folder.glob("*.jsonl")]
    assert page.locator("#progress circle").count() == sum(map(len, askers))
    assert page.evaluate("[...document.querySelectorAll('.wide')].every((box) => box.scrollWidth <= box.clientWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_faults(page) == []
