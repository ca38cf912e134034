"""Explanations, chips, rulings and limits."""

import pickle
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.helpers import EXAMPLES, keys_of, log_of, offences, report_of, run, text_of

import referee
from referee.events import Ask, Book
from referee.validators import Answering, Validator
from referee.verdict.ledger import settle

OWN_CARD = "Ann asks Ben for AS: no / Ben asks Ann for AS: yes"
NOBODY_HAS_IT = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Dan for AS: no"
THIS_OR_THAT = (
    "Ann asks Ben for AS: yes / Ann asks Ben for AH: yes / Ann asks Cat for AD: yes / Ann asks Dan for KS: no"
)


def test_an_explanation_is_about_cards_and_lines():
    (found,) = report_of(OWN_CARD).infractions
    assert found.explanation.splitlines() == [
        "Ann asked Ben for A♠ while holding it.",
        "Line 3: Ann hands A♠ to Ben, and nobody has given it to Ann since line 2, so Ann had it then.",
    ]


def test_a_counting_argument_names_the_cards_and_the_room():
    moves = "Ann asks Ben for AS: no / Ben books K"
    report = report_of(moves + " / Ben books Q", players="Ann, Ben", deck="ranks A K Q")
    first, *_, cards, last = (reason.text for reason in report.conflict.reasons)
    assert (first, cards) == ("Count the cards in Ben's deal.", "So those cards include four kings and four queens.")
    assert last == "That makes 8 cards, but there was room for only 6."


def test_a_long_counting_argument_is_told_hand_by_hand():
    report = referee.audit(referee.simulate(seed=3, cheating=0.02).log)
    longest = max(report.infractions, key=lambda found: len(found.evidence))
    assert len(longest.evidence) > 30 and len(longest.explanation.splitlines()) < 12
    assert longest.explanation.endswith("That makes 40 cards, but there was room for only 39.")


def test_a_dispute_between_players_costs_nothing():
    report = report_of(NOBODY_HAS_IT)
    (dispute,) = report.disputes
    assert {suspect.player for suspect in dispute.suspects} == set(report.players)
    assert dispute.explanation.endswith("But A♠ had to be in one of those hands.")
    assert report.status == "infractions" and not report.payments


def test_every_suggested_mend_makes_the_log_possible():
    text = (EXAMPLES / "lesson.txt").read_text().replace("Ann asks Ben for QD", "Ann asks Cat for QD")
    mends = referee.audit(referee.parse(text)).conflict.suggestions
    assert (22, "Cat", "Ben") in [(mend.line, mend.old, mend.new) for mend in mends]
    for mend in mends:
        lines = text.splitlines()
        lines.append(mend.correct)
        assert referee.audit(referee.parse("\n".join(lines))).status == "clean"


@pytest.mark.parametrize(
    ("moves", "cause"), [("Ann holds AS KS", "gives Ann 13 cards"), ("Ann shows AS AS", "names A♠ twice")]
)
def test_a_line_that_cannot_be_true_by_itself(moves, cause):
    conflict = report_of(moves).conflict
    assert conflict.lines == (2,) and cause in conflict.explanation


def test_a_public_audit_gives_no_hand_away():
    log = log_of("Ann holds AS AH KS KH / Ann asks Ben for AS: no", players="Ann, Ben", deck="ranks A K")
    assert offences(referee.audit(log)) == [(2, "Ann", "asked-held-card")]
    assert not referee.audit(log, public=True).infractions


def test_raise_for_status():
    assert report_of("Ann asks Ben for AS: no").raise_for_status() is None
    with pytest.raises(referee.VerdictError, match="Line 2: Ann asked Ben for A♠") as caught:
        report_of(OWN_CARD).raise_for_status()
    assert pickle.loads(pickle.dumps(caught.value)).report == caught.value.report


def test_a_limit_on_work_leaves_things_open_and_never_guesses():
    log = referee.simulate(seed=3, cheating=0.05, moves=60).log
    whole, statuses = referee.audit(log), set()
    for work in (1, *range(30_000, 330_000, 30_000), 1_000_000):
        report = referee.audit(log, work=work)
        statuses.add((report.status, report.complete))
        assert keys_of(report.infractions) <= keys_of(whole.infractions)
        assert all(report.charged[player] <= whole.charged[player] for player in log.players)
        assert report.complete or "limit was reached" in report.notes[-1]
    assert {("undecided", False), ("infractions", False)} <= statuses


def test_a_validator_of_ones_own_works_with_and_without_the_hands():
    def gave_up_the_last(hands, answer):
        return hands.all_of(bool(answer.lot.size), hands.not_(hands.at_least(answer.seat, 2)))

    rule, game = (
        Validator("gave-up-a-rank", Answering, gave_up_the_last),
        referee.simulate(seed=1, players=3, deck="piquet"),
    )
    blind, seen = (referee.audit(log, validators=[rule]) for log in (game.log, game.recorded))
    assert blind.infractions and [(move + 3, *rest) for move, *rest in offences(blind)] == offences(seen)
    assert sum(blind.charged.values()) == len(blind.infractions)


@given(st.lists(st.integers(-20, 20), min_size=1, max_size=8))
def test_settling_up_takes_few_payments(nets):
    chips = dict(zip("abcdefghi", [*nets, -sum(nets)], strict=False))
    left, transfers = dict(chips), settle(chips)
    for transfer in transfers:
        left[transfer.payer] += transfer.chips
        left[transfer.payee] -= transfer.chips
    assert not any(left.values()) and len(transfers) <= max(sum(map(bool, chips.values())) - 1, 0)


def test_players_who_can_settle_between_themselves_do():
    assert len(settle({"a": -5, "b": -4, "c": -3, "d": 7, "e": 5})) == 3


def test_a_waived_offence_stays_proven():
    report = report_of(OWN_CARD + " / waive move 1 for Ann: misheard")
    assert offences(report) == [(1, "Ann", "asked-held-card")] and not report.payments
    assert [(ruling.decision, ruling.reason) for ruling in report.rulings] == [("waive", "misheard")]


def test_an_imposed_penalty_is_not_a_proof():
    report = report_of("Ann asks Ben for AS: no / impose move 1 on Cat (signalling): winked")
    assert (report.status, report.infractions, report.chips["Cat"]) == ("clean", (), -3)


def test_a_ruling_decides_a_dispute():
    report = report_of(NOBODY_HAS_IT + " / impose move 1 on Ben (withheld-card): seen")
    assert report.disputes[0].decided and report.charged == {"Ann": 0, "Ben": 1, "Cat": 0, "Dan": 0}
    assert report_of(THIS_OR_THAT + " / impose move 1 on Ann: admitted").charged["Ann"] == 1
    assert report_of(THIS_OR_THAT + " / waive move 4 for Ann: a child").charged["Ann"] == 0


def test_a_later_ruling_replaces_an_earlier_one():
    waive, impose = " / waive move 1 for Ann: misheard", " / impose move 1 on Ann: on reflection"
    assert report_of(OWN_CARD + waive + impose).charged["Ann"] == 1
    assert report_of(OWN_CARD + impose + waive).charged["Ann"] == 0
    assert report_of(OWN_CARD + waive + " / strike move 3").charged["Ann"] == 1


def test_a_correction_can_be_struck():
    assert report_of(OWN_CARD + " / strike move 2").status == "clean"
    assert report_of(OWN_CARD + " / strike move 2 / strike move 3").status == "infractions"


def test_a_ruling_must_name_an_earlier_move():
    with pytest.raises(referee.LogError, match="Moves count events, not lines"):
        log_of(OWN_CARD + " / waive move 4 for Ann: misheard")


def test_a_repeated_concealment_can_be_charged_once():
    moves = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: no / Dan asks Ben for AS: yes"
    each, once = report_of(moves), report_of(moves, concealment="once")
    assert offences(each) == offences(once) and (each.charged["Ben"], once.charged["Ben"]) == (2, 1)


@pytest.mark.parametrize(("moves", "asks"), [(OWN_CARD, 1), (THIS_OR_THAT, 3)])
def test_a_late_proof_is_reported_and_not_charged(moves, asks):
    assert report_of(moves, proof_limit=asks).charged["Ann"] == 1
    late = report_of(moves, proof_limit=asks - 1)
    assert late.status == "infractions" and not late.payments


def test_a_charge_made_in_time_stands_when_the_offence_is_pinned_down_late():
    later = " / Ben asks Cat for QS: no / Cat asks Dan for JS: no / Ann shows AC"
    report = report_of(THIS_OR_THAT + later, proof_limit=1)
    assert offences(report) == [(4, "Ann", "unshown-book")] and report.charged["Ann"] == 1


def test_a_ruling_that_is_replaced_lifts_nothing():
    moves = "Ann asks Ben for AS: yes / Ann asks Ben for KS: no / Ann asks Cat for AS: no / impose move 3 on Ann: seen"
    assert report_of(moves + " / waive move 3 for Ann (out-of-turn): fine").charged["Ann"] == 1


def test_an_imposed_concealment_is_the_one_that_is_charged():
    moves = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: no / Dan asks Ben for AS: yes"
    assert report_of(moves + " / impose move 1 on Ben: seen", concealment="once").charged["Ben"] == 1


def test_a_ruling_says_what_is_paid_and_whether_it_stands():
    moves = "Ann asks Ben for AS: no / waive move 1 for Ann: misheard / impose move 1 on Ann: she owned up"
    shown = run("audit", "-", input=text_of(moves)).stdout
    assert "misheard. A later ruling replaces it." in shown
    assert "she owned up. Ann pays 1 chip each to Ben, Cat and Dan." in shown


def test_a_hit_that_is_missing_from_go_fish_is_found_and_nobody_is_said_to_have_asked_themselves():
    found = 0
    for seed in range(2):
        log = referee.simulate("go-fish", 2, seed=seed).log
        pairs = enumerate(pairwise(log.events))
        at = [at for at, (ask, then) in pairs if isinstance(ask, Ask) and ask.got and isinstance(then, Book)][2]
        conflict = referee.audit(referee.Log(log.header, log.events[:at] + log.events[at + 1 :])).conflict
        inserted = [(mend.insert.player, mend.insert.target) for mend in conflict.suggestions if mend.insert]
        found += (log.events[at].player, log.events[at].target) in inserted
        assert not any(re.search(r"(\w+) asks \1", mend.correct) for mend in conflict.suggestions)
    assert found == 2
