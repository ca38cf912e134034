"""Mending, against a brute force and on games whose slips are known."""

from math import inf
from random import Random

import pytest
from oracles.brute_mending import DOUBLED, SLIP, BruteMender
from support.slipping import KINDS, with_slips

import referee
from referee.events import Book, Correct

SETS = {"x": ["x1", "x2", "x3"], "y": ["y1", "y2", "y3"]}
LARGER_SETS = {"x": ["x1", "x2", "x3", "x4"], "y": ["y1", "y2", "y3"]}


def lines_of(log):
    """Seat 0 is on the dealer's left."""
    seats = {player: (seat - log.game.seats[log.dealer] - 1) % 3 for player, seat in log.game.seats.items()}
    return [
        ("book", seats[event.player], event.rank)
        if isinstance(event, Book)
        else ("ask", seats[event.player], seats[event.target], event.wanted, bool(event.got))
        for event, _, _ in log.entries
    ]


def small_impossible_log(seed):
    """The first from this seed on, with its brute force."""
    random = Random(seed)
    sets = random.choice([SETS, LARGER_SETS])
    brute = BruteMender([card for cards in sets.values() for card in cards], 3)
    while True:
        game = referee.simulate(
            "authors", 3, seed=random.randrange(10**6), cheating=random.choice([0, 0.2]), deck={"sets": sets}, moves=7
        )
        log, _ = with_slips(game.log, random.randint(1, 3), random, (*KINDS, "rank"))
        if brute.cheapest(lines_of(log), slips=False) == inf:
            return log, brute


NEED_A_THOROUGH_SEARCH = (22, 58, 60)


@pytest.mark.parametrize("seed", [*range(4), *NEED_A_THOROUGH_SEARCH])
def test_no_mend_costs_less(seed):
    log, brute = small_impossible_log(seed)
    mended = referee.mend(log)
    cost = sum(DOUBLED if slip.kind == "doubled" else SLIP for slip in mended.slips)
    cost += brute.cheapest(lines_of(mended.log), slips=False)
    assert cost == brute.cheapest(lines_of(log), slips=True, below=cost + 1) < inf


SMALL = {"ranks": list("AKQJ98")}
TABLES = {
    "authors": ("authors", 4, {"deck": SMALL}),
    "go-fish": ("go-fish", 3, {"deck": SMALL, "rules": {"deal": 4}}),
    "pairs": ("go-fish", 3, {"deck": SMALL, "rules": {"deal": 4, "book_size": 2}}),
    "asking-for-cards-with-a-stock": ("go-fish", 3, {"deck": SMALL, "rules": {"deal": 4, "ask": "card"}}),
    "literature": ("literature", 4, {"moves": 40}),
    "happy-families": ("happy-families", 3, {"moves": 30}),
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seed", range(2))
def test_an_honest_game_with_slips_fines_nobody_and_is_mended_by_corrections_alone(table, seed):
    game, players, options = TABLES[table]
    random = Random(seed)
    while True:
        log, _ = with_slips(referee.simulate(game, players, seed=random.randrange(10**6), **options).log, 2, random)
        mended = referee.mend(log)
        if mended.log != log:
            break
    report = referee.audit(mended.log)
    assert report.status in ("clean", "doubtful") and not any(report.charged.values())
    assert mended.log.events == (*log.events, *(slip.correction for slip in mended.slips))
    assert all(isinstance(slip.correction, Correct) for slip in mended.slips)
    typed = referee.dumps(log, "text") + "".join(f"{slip.correct}\n" for slip in mended.slips)
    assert referee.parse(typed) == mended.log


@pytest.mark.parametrize("seed", range(6))
def test_each_suggestion_does_what_it_says(seed):
    game, players, options = TABLES["authors" if seed % 3 else "go-fish"]
    true = referee.simulate(game, players, seed=seed, moves=16, **options).log
    log, _ = with_slips(true, 1, Random(seed), ("answer", "doubled"))
    report = referee.audit(log)
    assert report.status in ("impossible", "doubtful")
    if report.conflict:
        assert report.conflict.slips == 1
        for slip in report.conflict.suggestions:
            assert referee.audit(log.extended(slip.correction)).conflict is None
    for doubt in report.doubts:
        assert doubt.unless
        for slip in doubt.unless:
            after = referee.audit(log.extended(slip.correction))
            assert after.conflict is None and doubt.offences not in [other.offences for other in after.doubts]
