"""`referee play`, and the practice games behind it."""

import re
from random import Random

import pytest
from support.helpers import EXAMPLES, run

import referee
from referee.events import Ask, Barter, Buy, Claim, Deal, Discard, Draw, Hand, PassCards, Reveal, Round, Spare, Swap
from referee.model.presets import PRESETS
from referee.study.practice import Setup, new_game, resumed

MATCHES = [name for name, rules in PRESETS.items() if rules.family != "asking"]
FOUR_RANKS = {"ranks": list("AKQJ")}
SUITS = dict(zip("♠♥♦♣", "SHDC", strict=True))


def start(game, seed=1, players=4, level=None, **options):
    return new_game(game, players, Setup("Ann", level), Random(seed), **options)


def news(practice):
    return [told if isinstance(told, str) else told.text for told in practice.news()]


def cards_in(texts):
    return {rank + SUITS[sign] for rank, sign in re.findall(r"(10|[2-9AKQJ])([♠♥♦♣])", " ".join(texts))}


def some_move(practice, random):
    """One of the entries that the game itself offers: mostly the hint's."""
    hint = practice.hint()
    if (spared := re.search(r"(?:Let|give) (\S+?)(?: go)?:", hint)) and random.random() < 0.9:
        return spared[1]
    return random.choice(re.findall(r'"(.+?)"', hint * 3 + practice.how_to_move()))


def seen_by_ann(log):
    """The cards that the first player has seen since the deal began, by the rule books."""
    seen, players = set(), []
    for event in log.events:
        match event:
            case Round():
                seen, players = set(), []
            case Deal(player, cards):
                players.append(player)
                seen |= set(cards if player == "Ann" else ())
            case Hand("Ann", cards) | Reveal(_, cards) | Spare(cards) | Swap(_, cards) | Ask(_, _, _, cards):
                seen |= set(cards)
            case Draw(player, card, shown) if shown or player == "Ann":
                seen.add(card)
            case Discard(_, card):
                seen.add(card)
            case Buy("Ann", _, take):
                seen |= set(take)
            case Barter(player, give, take) if player in ("Ann", players[-1]):
                seen |= {*give, *take}
            case PassCards(cards) if "Ann" in cards:
                seen.add(cards[players[-1]])
    return seen


def ever_seen_since(log, length):
    ends = [at for at, event in enumerate(log.events) if at >= length and isinstance(event, Round)]
    return set().union(*(seen_by_ann(referee.Log(log.header, log.events[:at])) for at in [*ends, len(log.events)]))


@pytest.mark.parametrize("game", [game for game in MATCHES if game != "donkey"])
def test_a_match_is_played_to_its_end_lawfully_and_shows_no_unseen_card(game):
    rules = {"lives": 1} if game in ("schwimmen", "scat") else {}
    practice, random, length = start(game, rules=rules), Random(1), 0
    while True:
        log = practice.log()
        assert cards_in(news(practice)) <= ever_seen_since(log, length)
        if practice.is_over:
            break
        rows, cue = practice.cards(), practice.turn.cue
        just_bought = cards_in([cue]) if cue.startswith("You buy") else set()
        assert cards_in([*rows.values(), cue, practice.hint()]) <= seen_by_ann(log) | just_bought
        length = len(log.events)
        practice.play(some_move(practice, random))
    report = referee.audit(practice.log())
    assert (report.status, report.finished, report.notes) == ("clean", True, ())


def test_go_fish_shows_no_card_that_another_player_drew():
    practice = start("go-fish", players=3, deck=FOUR_RANKS, rules={"deal": 3})
    while not practice.is_over:
        assert cards_in(news(practice)) <= seen_by_ann(practice.log())
        if not practice.is_over:
            practice.play(re.search(r'"(.+?)"', practice.how_to_move())[1])
    assert any(isinstance(e, Draw) and e.player != "Ann" and not e.shown for e in practice.log().events)


@pytest.mark.parametrize("game", ["authors", "go-fish", "literature", *sorted({*MATCHES} - {"commerce-trade"})])
def test_undo_goes_back_move_by_move_and_a_saved_game_resumes_where_it_was(game):
    practice, random, earlier = start(game, seed=2, coached=False), Random(2), []
    for _ in range(4):
        news(practice)
        if practice.is_over:
            break
        saved = practice.log()
        again = resumed(referee.parse(referee.dumps(saved, "text")), None, Random(0), coached=False)
        news(again)
        assert again.log() == saved and again.cards() == practice.cards()
        earlier.append((saved, practice.cards()))
        entries = re.findall(r'"(.+?)"', practice.how_to_move())
        practice.play(random.choice(entries[: 1 + (game in MATCHES)]))
    assert len(earlier) > 1
    for log, cards in reversed(earlier):
        practice.undo()
        assert not news(practice) and (practice.log(), practice.cards()) == (log, cards)
    with pytest.raises(referee.LogError, match="nothing to undo"):
        practice.undo()


def test_a_bought_card_is_seen_before_one_is_put_away_and_a_barter_may_be_refused():
    practice = start("commerce-trade")
    before, hand = practice.log(), cards_in(practice.cards().values())
    practice.play("buy")
    assert len(cards_in(practice.cards().values()) - hand) == 1
    practice.undo()
    assert practice.log() == before
    practice.play("buy")
    (bought,) = cards_in(practice.cards().values()) - hand
    practice.play(bought)
    assert practice.log().events[len(before.events)] == Buy("Ann", (bought,), (bought,))
    while "offers to barter" not in practice.turn.cue:
        practice.play(f"barter {min(cards_in(practice.cards().values()))}")
    length = len(practice.log().events)
    practice.play("knock")
    assert practice.log().events[length] == referee.events.Knock("Ann")
    assert referee.audit(practice.log()).status == "clean"


@pytest.mark.parametrize(
    ("game", "entry", "cause"),
    [
        ("authors", "ben 7h", "you need a seven"),
        ("authors", "ann 2c", "ask someone else"),
        ("authors", "2c", "start with whom you ask: Ben, Cat or Dan"),
        ("authors", "cat ben 2c", "no move of yours"),
        ("authors", "ben", "say what you ask for"),
        ("authors", "ben 1s", 'no card "1s" in this deck'),
        ("authors", "ben 2c y", "leave the answer out"),
        ("authors", "b, ace of spoons", 'no card "ace of spoons"'),
        ("authors", "ben ace", "say which of the aces you want. Ask like"),
        ("go-fish", "ben sevns", 'no card "sevns" in this deck. Did you mean "7"'),
        ("happy-families", "ben mr bunn", 'Did you mean "Mr Bun'),
        ("literature", "ben 8s", 'no card "8s" in this deck'),
        ("authors", "claim aces", "nobody claims sets in authors"),
        ("literature", "cat 2c", "a teammate"),
        ("literature", "claim low clubs: Ben 2C", "who of your own team"),
        ("literature", "claim low clubs: Cat 9C", "from another set"),
        ("literature", "claim low clubs: Cat 2C, Ann 2C", "2C is named twice"),
        ("thirty-one", "swap 2d for qs", "you do not hold 2♦"),
        ("thirty-one", "swap 2c for kd", "K♦ is not in the spare"),
        ("thirty-one", "pass", "cannot do that now"),
        ("thirty-one", "ben knock", "no move of yours"),
        ("thirty-one", "dance", 'no move. Type a move like "swap'),
        ("whisky-poker", "swap 2c for kd", "no spare is face up"),
        ("pig", "a", "say which card"),
        ("pig", "pass 1s", 'no card "1s"'),
    ],
)
def test_a_move_that_is_refused_changes_nothing(game, entry, cause):
    practice = start(game, coached=False)
    news(practice)
    before = practice.log()
    with pytest.raises(referee.LogError, match=cause):
        practice.play(entry)
    assert practice.log() == before


def test_a_claim_need_not_name_the_plain_holders():
    practice = start("literature", coached=False)
    news(practice)
    hand = cards_in(practice.cards().values())
    practice.play("claim low clubs")
    cards = practice.game.deck.sets["low clubs"]
    claim = next(event for event in practice.log().events if isinstance(event, Claim) and event.player == "Ann")
    assert claim.holders == {card: "Ann" if card in hand else "Cat" for card in cards}
    practice = start("literature", players=6, coached=False)
    news(practice)
    with pytest.raises(referee.LogError, match="say who has"):
        practice.play("claim low clubs")


def test_the_hints_are_the_coachs_and_finish_a_game_against_the_coach():
    practice = start("authors", players=3, level="coach", deck=FOUR_RANKS)
    assert practice.weighed() is None
    while news(practice) and not practice.is_over:
        best, *_ = hint = practice.hint()
        assert hint == referee.coach(practice.log(), player="Ann")
        assert practice.weighed(best.text) == (best, best)
        practice.play(best.text)
        assert practice.weighed() == (best, best)
    assert practice.is_over and referee.audit(practice.log()).status == "clean"


@pytest.mark.parametrize("game", ["authors", "literature"])
def test_nothing_that_is_said_changes_with_cards_that_the_player_has_not_seen(game, tmp_path):
    practice = start(game, seed=4, coached=False)
    news(practice)
    log, deck = practice.log(), practice.game.deck
    named = {deck.rank_of(event.wanted) for event in log.events if isinstance(event, Ask)}
    ben, dan = ({card for card in log.events[seat].cards if deck.rank_of(card) not in named} for seat in (1, 3))
    one, other = min(ben), max(dan)
    swapped = referee.dumps(log).replace(f'"{one}"', "@").replace(f'"{other}"', f'"{one}"').replace("@", f'"{other}"')
    said = []
    for text in (referee.dumps(log), swapped):
        (tmp_path / "game.jsonl").write_text(text)
        said.append(run("play", "game.jsonl", input=f"hint\nnumbers\nodds\nwhy ben {one}\n", cwd=tmp_path))
    assert named and said[0].stdout == said[1].stdout and "are estimates" in said[0].stdout and not said[0].stderr


def test_a_saved_game_that_was_tampered_with_is_refused():
    practice = start("thirty-one")
    practice.play("knock")
    header, events = practice.log().header, practice.log().events
    showdown = next(at for at, event in enumerate(events) if isinstance(event, Reveal))
    with pytest.raises(referee.LogError, match="a dealer could not have written it"):
        resumed(referee.Log(header, events[1:showdown]), None, Random(0))
    with pytest.raises(referee.LogError, match="was changed"):
        resumed(referee.Log(header, [*events, referee.events.Pass("Cat")]), None, Random(0))


def test_the_command_saves_resumes_and_undoes(tmp_path):
    done = run("play", "--seed", 1, "--level", "exact", input="hint\nann 7h\nben 2c\n", cwd=tmp_path)
    assert "now everyone knows" in done.stdout and "you need a seven" in done.stderr
    assert "To go on with it: referee play practice-1.jsonl" in done.stdout
    first = referee.read(tmp_path / "practice-1.jsonl")
    assert referee.audit(first).status == "clean" and first.events[-1].wanted == "2C"
    done = run("play", "practice-1.jsonl", input="why\nundo\n", cwd=tmp_path)
    assert "You ask Ben for 2♣" in done.stdout and "taken back" in done.stdout
    assert "Your last move:\nAsk Ben for 2♣" in done.stdout
    second = referee.read(tmp_path / "practice-1.jsonl")
    assert second.events == first.events[:-1] and second.header.meta["practice"]["level"] == "exact"
    assert [path.name for path in tmp_path.iterdir()] == ["practice-1.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["pig", "--level", "exact"], "only one kind of bot"),
        (["game.txt"], "only a game that was saved by `referee play`"),
        (["game.txt", "--players", 3], "Leave out --players"),
        (["--players", "Ann, Ben"], "give a number"),
        (["-o", "game.txt"], "exists already"),
        (["gone.jsonl"], "cannot be read"),
    ],
)
def test_the_command_refuses_and_leaves_the_files_alone(arguments, says, tmp_path):
    (tmp_path / "game.txt").write_text(text := (EXAMPLES / "lesson.txt").read_text())
    done = run("play", *arguments, input="", cwd=tmp_path)
    assert done.returncode == 2 and says in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
