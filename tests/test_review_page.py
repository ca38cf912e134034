"""The review page, in real Chromium."""

import pytest
from helpers import EXAMPLES, log_of, run
from playwright.sync_api import expect

import referee
from referee.events import Ask
from referee.web.review import review_page

FULL = referee.read(EXAMPLES / "full-game.txt")
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def full_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / "game.html"
    assert run("review", EXAMPLES / "full-game.txt", "-o", path).returncode == 0
    return path


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page or a log, offline. Any script error, or request for another file, fails the test."""
    problems, contexts = [], []

    def visit(source, address="", **options):
        if isinstance(source, referee.Log):
            (tmp_path / "page.html").write_text(review_page(source), encoding="utf-8")
            source = tmp_path / "page.html"
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url.startswith(source.as_uri()) or problems.append(request.url))
        page.goto(source.as_uri() + address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


def test_stepping_by_keys_buttons_and_slider(visit, full_game):
    page = visit(full_game)
    page.keyboard.press("ArrowRight")
    page.click("#next")
    assert page.url.endswith("#move=2")
    page.locator("#slider").fill("17")
    expect(page.locator("#told")).to_have_text("Ben asks Cat for 10♠, and misses.")
    page.keyboard.press("End")
    expect(page.locator("#next")).to_be_disabled()
    expect(page.locator("#chips tr", has_text="Ben")).to_have_text("Ben6+13+13")
    assert full_game.stat().st_size < 2_000_000


def test_a_link_opens_its_move_and_the_grid_has_the_librarys_odds(visit, full_game):
    page = visit(full_game, "#move=17")
    row = page.locator("#grid tr", has_text="10♠").locator(".cell")
    view = referee.knowledge(FULL, FULL.lines[16])
    chances = [view.chance(player, "10S") for player in FULL.players]
    assert row.all_inner_texts() == [f"{100 * chance:.0f}" if chance else "–" for chance in chances]
    expect(page.locator("#chart-title")).to_have_text(f"Bits still hidden: {view.bits:.1f}")


def test_a_proven_cell_says_why(visit, full_game):
    page = visit(full_game, "#move=17")
    page.get_by_label("Proven: Ben has 10♦").click()
    expect(page.locator("#why")).to_contain_text("Line 22: Ben asks Dan for 10♦, and gets it.")
    page.locator("#why a").click()
    assert page.url.endswith("#move=16")


def test_views_start_with_the_publics(visit, full_game):
    page = visit(full_game)
    for label, proven in ((None, 0), ("Ann", 13), ("Hindsight", 52)):
        if label:
            page.select_option("#view", label=label)
        expect(page.locator("#grid .cell.yes")).to_have_count(proven)


def test_jumping_to_an_infraction_shows_its_evidence(visit, full_game):
    page = visit(full_game)
    page.click("#next-infraction")
    expect(page.locator("#move .infraction")).to_contain_text("Ben asked Ann for 10♥ while holding it.")
    page.locator("#move .infraction a", has_text="65").last.click()
    expect(page.locator("#told")).to_have_text("Ben lays down a book of tens.")


def test_try_again_hides_the_answer_until_the_player_has_chosen(visit, full_game):
    lesson = next(
        lesson for lesson in referee.lessons(FULL) if lesson.mistakes and lesson.mistakes[0].kind != "illegal"
    )
    answer, page = lesson.mistakes[0].text, visit(full_game, f"#line={lesson.line - 1}")
    page.keyboard.press("m")
    expect(page.locator("main")).not_to_contain_text(answer)
    page.click("#try-again")
    expect(page.locator("main")).not_to_contain_text(answer)
    expect(page.locator("#grid .chance")).to_have_count(0)
    page.select_option("#whom", label=lesson.best.target)
    page.select_option("#what", label=FULL.game.deck.show(lesson.best.wanted))
    page.click("#choose")
    expect(page.locator("#outcome")).to_contain_text("No ask is better.")
    expect(page.locator("#move")).to_contain_text(answer)


def test_it_follows_the_devices_light_or_dark(visit, full_game):
    pages = [visit(full_game, color_scheme=scheme) for scheme in ("light", "dark")]
    light, dark = (page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages)
    assert light != dark


@pytest.mark.parametrize(
    ("game", "players"),
    [("authors", 6), ("go-fish", 3), ("happy-families", 3), ("literature", 4), ("schwimmen", 3), ("pig", 3)],
)
def test_every_family_fits_a_phone_and_every_proof_has_a_reason(visit, game, players):
    page = visit(referee.simulate(game, players, hands=True, moves=7 if game != "authors" else 1).log, viewport=PHONE)
    page.keyboard.press("End")
    for view in ("Everyone", "Ann", "Hindsight"):
        page.select_option("#view", label=view)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        reasons = page.evaluate("""() => [...document.querySelectorAll("#grid button")].map(({dataset}) => {
            document.querySelector(`[data-cell="${dataset.cell}"]`).click();
            return document.querySelectorAll("#why p").length;
        })""")
        assert all(reasons) and (reasons or view == "Everyone")


def test_an_impossible_log_is_shown_as_far_as_it_goes(visit):
    page = visit(log_of("Ann asks Ben for AS: yes / Ann asks Cat for AS: yes"))
    page.click("#next-infraction")
    expect(page.locator("#move")).to_contain_text("Lines 2 and 3 cannot both be true.")
    expect(page.locator("#grid")).to_contain_text("No deal fits the log")


def test_names_and_titles_stay_text(visit):
    name, card = "<img src=x onerror=alert(1)>", "</script><b>{{7*7}}"
    header = referee.Header(
        "quartets", (name, "Ben"), deck={"sets": {"<i>": [card, "b", "c", "d"]}}, title="</title><u>"
    )
    page = visit(referee.Log(header, [Ask(name, "Ben", card, 0), Ask("Ben", name, card, 1)]), "#move=1")
    expect(page.locator("#told")).to_have_text(f"{name} asks Ben for {card}, and misses.")
    assert page.title() == "</title><u>" and page.locator("img, i, u").count() == 0


def test_a_doubt_and_a_gap_are_shown(visit):
    page = visit(referee.read(EXAMPLES / "by-hand.txt"), "#move=1")
    expect(page.locator("#move .doubt")).to_contain_text("Count Ben's cards")
    page = visit(referee.read(EXAMPLES / "gap.txt"), "#move=2")
    expect(page.locator("body")).to_contain_text("counts: Ann N")
