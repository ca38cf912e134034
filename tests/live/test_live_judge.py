"""The judge of a growing log gives the audit's report, mostly without the solver."""

import pytest
from support.helpers import log_of

import referee
from referee import limits
from referee.asking.proofs.pigeonhole import plainly_overflows
from referee.asking.replay import AskingReplay
from referee.family.sight import EVERYTHING, PUBLIC
from referee.live.judge import Judge


def verdicts(log):
    judge = Judge(PUBLIC, limits.SOLVER_WORK)
    return [judge.verdict(referee.Log(log.header, log.events[:moves])) for moves in range(len(log.events) + 1)]


@pytest.mark.parametrize("seed", range(2))
def test_each_report_on_a_game_with_a_stock_is_that_of_the_audit(seed):
    each = verdicts(referee.simulate("go-fish", 3, seed=seed, cheating=0.1, moves=12).log)
    assert all(verdict.report == referee.audit(verdict.log, public=True) for verdict in each)
    assert sum(verdict.findings._unchanged for verdict in each) > len(each) / 3


def test_a_dispute_stands_without_the_solver_until_it_is_settled():
    moves = """
        Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Dan for AS: no / Dan asks Ann for QS: no
        Ann asks Cat for JS: no / Cat asks Ben for AS: yes
    """
    each = verdicts(log_of(moves))
    assert all(verdict.report == referee.audit(verdict.log, public=True) for verdict in each)
    assert [(len(one.report.disputes), one.findings._unchanged) for one in each[3:]] == [
        (1, False),
        (1, True),
        (1, True),
        (0, False),
    ]


DENIES_TWICE = """
    Ann asks Ben for A: 0 / Ann draws / Ben asks Cat for K: 0 / Ben draws / Cat asks Ann for A: 0 / Cat draws
    Ann asks Ben for Q: 0 / Ann draws / Ben asks Ann for A: 0 / Ben draws
"""
"""Ann had no ace to ask with, or else she kept one back, and then did so again."""


@pytest.mark.parametrize(
    ("more", "penalty", "unchanged"),
    [
        ("Cat asks Ben for K: 1", 1, True),
        ("Cat asks Ben for A: 1 / Cat books A", 1, False),
        ("Cat asks Ben for K: 1", {"asked-without-rank": 3}, False),
    ],
)
def test_a_suspect_who_would_need_a_second_offence_stays_one_without_the_solver(more, penalty, unchanged):
    rules = {"deal": 3, "penalty": penalty}
    log = log_of(f"{DENIES_TWICE} / {more}", "go-fish", "Ann, Ben, Cat", deck="ranks A K Q J", rules=rules)
    judge = Judge(PUBLIC, limits.SOLVER_WORK)
    assert len(judge.verdict(log.before(len(log))).findings.disputes) == 1
    verdict = judge.verdict(log)
    assert (verdict.findings._unchanged, verdict.report) == (unchanged, referee.audit(log, public=True))


def test_a_search_that_was_in_vain_is_not_repeated_while_the_same_disputes_stand(monkeypatch):
    searches = []
    monkeypatch.setattr("referee.live.judge._proves_nothing_new", lambda *_: searches.append(True))
    log = log_of(DENIES_TWICE, "go-fish", "Ann, Ben, Cat", deck="ranks A K Q J", rules={"deal": 3})
    each = verdicts(log)
    assert [len(verdict.findings.disputes) for verdict in each] == [0] * 5 + [1] * 6
    assert len(searches) == 6


def test_a_rank_that_is_too_large_for_the_quick_search_is_left_to_the_solver():
    deck = {"sets": {"x": [f"x{number}" for number in range(13)]}}
    assert verdicts(log_of("Ann asks Ben for x1: no", deck=deck))[-1].report.status == "clean"


@pytest.mark.parametrize(("books", "too_many"), [("Ann books 7", False), ("Ann books 7 / Ann books 8", True)])
def test_a_seat_cannot_part_with_more_cards_than_it_got(books, too_many):
    log = log_of(books, "go-fish", "Ann, Ben")
    assert plainly_overflows(AskingReplay(log, EVERYTHING).apply_all(log.entries).story) == too_many
    assert (referee.audit(log).status == "impossible") == too_many
