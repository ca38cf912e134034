"""Made puzzles. The benchmarks put thousands through the same checks."""

import json
import re
from collections import Counter
from functools import cache
from itertools import islice
from statistics import mean

import pytest
from oracles.brute import Brute
from oracles.brute_puzzles import EveryDeal
from support.helpers import log_of
from support.puzzle_checks import check, rules_of_thumb

import referee
from referee.asking.puzzles import setter

GAMES = "authors", "go-fish", "literature"
EVERY_SORT = [
    (game, kind, level) for game in GAMES for kind, levels in referee.puzzle_levels(game).items() for level in levels
]


def some(count, *arguments, **options):
    return list(islice(referee.puzzles(*arguments, **options), count))


@cache
def one(game, kind, level):
    return next(referee.puzzles(game, kind=kind, level=level, seed=1))


@cache
def many_holders():
    return [puzzle.to_dict() for puzzle in some(50, kind="holder", level=1)]


@pytest.mark.parametrize(("game", "kind", "level"), EVERY_SORT)
def test_every_choice_and_reply_agrees_with_the_brute_force(game, kind, level):
    puzzle = one(game, kind, level)
    assert (puzzle.game, puzzle.kind, puzzle.level) == (game, kind, level)
    check(json.loads(json.dumps(puzzle.to_dict())))
    assert referee.parse(puzzle.to_dict()["log"]) == puzzle.log
    assert referee.audit(puzzle.log).status == ("infractions" if kind == "cheat" and puzzle.answer else "clean")


@pytest.mark.parametrize(("game", "kind", "level"), EVERY_SORT)
def test_a_proof_is_in_plain_words_and_most_moves_matter(game, kind, level):
    puzzle = one(game, kind, level)
    words = str(puzzle) + " ".join(step.text for step in puzzle.steps)
    assert not re.search(r"\b[Ll]ines?\b|offence|no other way to place|[a-z,] You\b|[Yy]ou (has|is|asks)\b", words)
    cited = {step.line for step in puzzle.steps}
    assert puzzle.answer is None or sum(move.hit is not None and move.line not in cited for move in puzzle.moves) <= 4


@pytest.mark.parametrize(("game", "kind", "level"), [("authors", "holder", 3), ("go-fish", "cheat", 1)])
def test_nobody_can_tell_is_explained_by_two_deals(monkeypatch, game, kind, level):
    monkeypatch.setattr(setter, "_UNDECIDED", 1)
    for puzzle in some(3, game, kind=kind, level=level):
        assert puzzle.answer is None and len(puzzle.deals) == 2
        check(puzzle.to_dict())


def test_the_two_brute_forces_agree():
    """The quick one is held against the one that the verdicts are, on a cheat who draws."""
    log = log_of(
        "Ann holds AS AH / Ann asks Ben for A: 0 / Ann draws KS / Ben asks Ann for K: KS / Ben asks Cat for A: 0 / "
        "Ben draws / Cat asks Ben for K: 0",
        "go-fish",
        "Ann, Ben, Cat",
        deck="ranks A K",
        deal=2,
    )
    text = referee.dumps(log).replace('"got": 0', '"got": []')
    header, *events = map(json.loads, text.splitlines())
    header["rules"] |= {"show_books": "at-once", "lucky_draw": "any"}
    *_, (_, worlds) = Brute([header, *events]).worlds()
    quick = EveryDeal(text)
    assert Counter(frozenset(offence[1] for offence in world.offences) for world in worlds) == Counter(
        frozenset(player for player in log.players if quick.cheated(player)[row]) for row in range(len(quick.now))
    )


def test_the_checks_refuse_a_wrong_answer():
    puzzle = next(puzzle for puzzle in many_holders() if puzzle["answer"])
    other = next(choice for choice in puzzle["choices"] if choice != puzzle["answer"])
    pairs = zip(puzzle["choices"], puzzle["options"], strict=True)
    with pytest.raises(AssertionError):
        check(puzzle | {"answer": other, "options": [option | {"right": one == other} for one, option in pairs]})


def test_no_rule_of_thumb_does_well_even_at_the_easiest_level():
    scores = list(map(rules_of_thumb, many_holders()))
    assert all(0 < mean(score[rule] for score in scores) <= 0.5 for rule in scores[0])
    assert len({puzzle["log"] for puzzle in many_holders()}) == len(many_holders())


def test_a_chain_is_spelt_out():
    steps = one("authors", "book", 4).steps
    assert [step.technique for step in steps].count("chain") == 1
    assert len({step.text for step in steps}) == len(steps)


def test_a_seed_fixes_the_puzzles_and_a_round_has_every_kind():
    first, again, other = (some(4, "go-fish", level=1, seed=seed) for seed in (0, 0, 1))
    assert first == again != other
    assert {puzzle.kind for puzzle in first} == {"reveals", "holder", "book", "cheat"}


BIRDS = {"sets": {name: [f"{name} {n}" for n in range(size)] for name, size in (("Owl", 3), ("Tit", 4), ("Jay", 5))}}


@pytest.mark.parametrize(
    ("game", "options"),
    [("happy-families", {}), ("authors", {"deck": "literary"}), ("authors", {"deck": BIRDS}), ("literature-54", {})],
)
def test_any_deck_will_do(game, options):
    for puzzle in some(2, game, kind="holder", level=3, **options):
        assert puzzle.card in referee.deal(game, 4, **options).log.game.deck.cards
        check(puzzle.to_dict() | {"log": puzzle.to_dict()["log"].replace("literature-54", "literature")})


def test_house_rules_are_kept_and_the_solver_can_have_a_name():
    (puzzle,) = some(1, kind="book", level=2, player="ann", rules={"after_miss": "asked"})
    assert puzzle.log.header.rules == {"after_miss": "asked"}
    assert puzzle.viewer == "ann" and "Ann" not in puzzle.log.players


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "holders"}, 'Did you mean "holder"'),
        ({"level": 6}, "from 1 to 5, not 6"),
        ({"level": "2"}, "not '2'"),
        ({"kind": "cheat", "level": 2}, "no cheat puzzles at level 2. Choose level 1, 3, 4 or 5"),
        ({"source": "kemps"}, "for the asking games"),
        ({"source": "game.txt"}, "use referee.read"),
        ({"source": log_of(""), "deck": "literary"}, "its own rules and deck"),
        ({"source": log_of("", kept="score")}, "no play"),
        ({"source": log_of(""), "player": "Zed"}, "no player called"),
    ],
)
def test_what_cannot_be_had_is_refused_at_once(arguments, message):
    with pytest.raises(referee.RefereeError, match=message):
        referee.puzzles(**arguments)


def test_every_level_that_is_listed_for_pairs_can_be_had():
    pairs = {"book_size": 2}
    sorts = [(kind, level) for kind, levels in referee.puzzle_levels("go-fish", pairs).items() for level in levels]
    assert {kind for kind, _ in sorts} == {"reveals", "holder", "book", "cheat"}
    for kind, level in sorts:
        assert some(1, "go-fish", kind=kind, level=level, seed=5, rules=pairs)[0].level == level


def test_the_levels_follow_the_deck_and_the_rules():
    assert 1 not in referee.puzzle_levels("authors", deck="colour-pairs")["holder"]
    assert 1 not in referee.puzzle_levels("go-fish-parlett")["cheat"]
    assert not any(referee.puzzle_levels("authors", {"book_size": 2}).values())
    with pytest.raises(referee.PuzzleError, match="no made puzzles with this deck and these rules"):
        referee.puzzles("authors", rules={"book_size": 2})


def test_a_search_that_finds_nothing_gives_up(monkeypatch):
    monkeypatch.setattr(setter, "_GAMES", 1)
    with pytest.raises(referee.PuzzleError, match="no such puzzle was found"):
        some(1, "literature", kind="reveals", level=4)
    with pytest.raises(referee.PuzzleError, match="at least 8 cards"):
        some(1, deck={"ranks": ["A"]})
