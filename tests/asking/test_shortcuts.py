"""What spares the solver gives just the answers that the whole formula gives."""

from random import Random

import pytest
from support.helpers import log_of

import referee
from referee.asking.case import AskingCase
from referee.asking.proofs.premises import Premises
from referee.engine.amounts import total
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.family.sight import EVERYTHING, PUBLIC

SMALL = {"ranks": list("AKQJ")}
TABLES = {
    "authors": ("authors", {}),
    "go fish": ("go-fish", {"deal": 3}),
    "pairs": ("go-fish", {"deal": 3, "book_size": 2}),
}


def cheated_case(table, seed, moves):
    game, rules = TABLES[table]
    played = referee.simulate(game, 3, seed=seed, cheating=0.2, moves=moves, rules=rules, deck=SMALL)
    # Every third game has one hand recorded.
    deal = [event for event in played.recorded.events[:1] if seed % 3 == 0]
    return AskingCase(referee.Log(played.log.header, [*deal, *played.log.events]), EVERYTHING if deal else PUBLIC)


@pytest.mark.parametrize("table", TABLES)
def test_ranks_that_are_only_counted_allow_the_worlds_that_their_own_formulas_do(table):
    random, work, answers = Random(0), Work(10**9), []
    for seed in range(6):
        case = cheated_case(table, seed, moves=random.randint(6, 16))
        last, premises, rank = len(case.replay.entries) - 1, Premises(case.replay), random.randrange(4)
        whole, lean = (
            premises.formula_up_to(last, None, Worlds(work, covering=True), judged) for judged in (None, {rank})
        )
        assert lean.encoding.traced
        # The judged rank is made to crowd the hands, so that the count of the others decides.
        for slot in range(len(case.story.slots)):
            for cards in range(4):
                lines = [at for at in range(last + 1) if random.random() < 0.8]
                fits = []
                for formula in (whole, lean):
                    crowded = formula.worlds.name(formula.encoding.hands[rank].in_slot[slot].exactly(cards))
                    fits.append(formula.worlds.allow([*formula.assuming(lines), *formula.encoding.hand_sizes, crowded]))
                assert fits[0] == fits[1], (seed, slot, cards, lines)
                answers.append(fits[0])
    assert 0.1 < sum(answers) / len(answers) < 0.9


@pytest.mark.parametrize(("lines", "room_for_kings"), [([], 4), ([0], 3), ([1], 2), ([0, 1], 2)])
@pytest.mark.parametrize("judged", [None, {1}])
def test_cards_that_a_covered_line_moved_were_still_dealt_to_somebody(judged, lines, room_for_kings):
    moves = "Ann asks Ben for A: AH / Ben asks Ann for A: AH AS"
    case = AskingCase(log_of(moves, "go-fish", "Ann, Ben", deal=2, deck=SMALL), PUBLIC)
    formula = Premises(case.replay).formula_up_to(1, None, Worlds(Work(), covering=True), judged)
    kings, worlds = total(formula.encoding.hands[1].in_slot.values()), formula.worlds
    assumed = [*formula.assuming(lines), *formula.encoding.hand_sizes]
    assert max(n for n in range(5) if worlds.allow([*assumed, worlds.name(kings.exactly(n))])) == room_for_kings


def test_the_ranks_solvers_find_a_deal_just_where_z3_does():
    random, work, answers = Random(0), Work(10**9), []
    for seed in range(12):
        case = cheated_case("authors", seed, moves=12)
        worlds = case.worlds(work)
        for at in range(len(case.replay.entries)):
            fair = {offence for offence in worlds.innocence if offence.at <= at and random.random() < 0.6}
            fits = worlds.allow([*worlds.up_to(at), *(worlds.innocence[offence] for offence in sorted(fair))])
            assert case.plainly_allows(at, fair.__contains__, work) == fits, (seed, at)
            answers.append(fits)
    assert 0.2 < sum(answers) / len(answers) < 0.8


def test_a_plain_cheat_is_proven_without_z3_but_not_without_work(monkeypatch):
    log = referee.parse(
        "Ann asks Ben for AS: no\nBen asks Ann for AS: yes", game="authors", players=["Ann", "Ben", "Cat"]
    )
    assert referee.audit(log, work=1).status == "undecided"
    monkeypatch.delattr(Work, "context")
    assert [doubt.player for doubt in referee.audit(log).doubts] == ["Ann"]
