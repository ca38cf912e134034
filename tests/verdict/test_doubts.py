"""Logs kept by hand: the referee accuses, and a person confirms."""

import json
import re
from random import Random

import pytest
from msgspec.structs import replace
from support.helpers import EXAMPLES, log_of, offences, report_of, run, text_of

import referee
from referee.events import Book, Confirm
from referee.model.presets import PRESETS

KEPT_BACK = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: yes"
ASKED_FOR_HER_OWN = "Cat asks Dan for 2S: no / Dan asks Cat for 2S: yes"
SMALL = {"players": "Ann, Ben", "deck": "ranks A K Q"}


def by_hand(moves, *args, **header):
    return report_of(moves, *args, kept="by-hand", **header)


def kept_by_hand(log):
    return referee.Log(replace(log.header, kept="by-hand"), log.events)


def doubted(report):
    return [(doubt.move, doubt.player, doubt.kind) for doubt in report.doubts]


# How a log is taken to be kept

JSON = '{"game": "authors", "players": ["Ann", "Ben", "Cat"]}\n'
TYPED = "game: authors\nplayers: Ann, Ben, Cat\n"
SHEET = "game,authors\nplayers,Ann,Ben,Cat\nasker,asked,card,answer\nAnn,Ben,AS,no\n"


@pytest.mark.parametrize(
    ("text", "given", "kept"),
    [
        (TYPED, None, "by-hand"),
        (SHEET, None, "by-hand"),
        (JSON, None, "complete"),
        (f"format: 1\n{TYPED}", None, "complete"),
        (f"format,1\n{SHEET}", None, "complete"),
        (f"format: 2\n{TYPED}", None, "by-hand"),
        (TYPED, "complete", "complete"),
        (SHEET, "complete", "complete"),
        (JSON, "by-hand", "by-hand"),
        (f"kept: by-hand\n{TYPED}", "complete", "by-hand"),
    ],
)
def test_the_header_says_how_a_log_was_kept_or_else_the_caller_or_else_its_form(text, given, kept):
    log = referee.parse(text, kept=given)
    assert log.header.kept == kept
    assert all(referee.parse(referee.dumps(log, form)).header.kept == kept for form in ("jsonl", "text", "csv"))


# Doubts


def test_a_doubt_has_the_proof_of_a_complete_log_and_moves_no_chips():
    report, complete = by_hand(KEPT_BACK), report_of(KEPT_BACK)
    (doubt,), (proven,) = report.doubts, complete.infractions
    assert (doubt.accusation, doubt.evidence, doubt.reasons) == (proven.accusation, proven.evidence, proven.reasons)
    assert (report.status, report.infractions, report.fewest_offences) == ("doubtful", (), 0)
    assert not any(report.chips.values()) and report.if_confirmed == complete.chips
    assert (doubt.count, doubt.confirm) == ({"Ben": 12}, "confirm move 1")
    with pytest.raises(referee.VerdictError, match="In doubt: Ben kept"):
        report.raise_for_status()


def test_each_slip_of_a_doubt_clears_it_and_they_are_of_different_kinds():
    (doubt,) = by_hand(KEPT_BACK).doubts
    assert {slip.kind for slip in doubt.unless} == {"miswritten", "missing"}
    for slip in doubt.unless:
        assert by_hand(f"{KEPT_BACK} / {slip.correct}").status == "clean"


def test_a_dispute_is_one_doubt():
    log = kept_by_hand(referee.read(EXAMPLES / "dispute.txt"))
    report = referee.audit(log)
    (doubt,) = report.doubts
    assert (doubt.player, doubt.kind, doubt.move, len(doubt.suspects), report.disputes) == ("Ann", None, None, 2, ())
    for suspect in doubt.suspects:
        confirmed = referee.audit(log.extended(Confirm(suspect.move)))
        assert (len(confirmed.disputes), confirmed.doubts, confirmed.charged["Ann"]) == (1, (), 1)


def test_a_move_out_of_turn_is_a_doubt_even_when_it_has_a_price():
    report = by_hand("Ann asks Ben for AS: no / Cat asks Ben for KS: no", penalty={"out-of-turn": 1})
    assert doubted(report) == [(2, "Cat", "out-of-turn")] and not any(report.chips.values())
    assert ("missing", "Ben") in [(slip.kind, slip.player) for slip in report.doubts[0].unless]


def test_a_count_fines_nobody():
    assert doubted(by_hand(f"{KEPT_BACK} / counts: Ben 12")) == [(1, "Ben", "withheld-card")]
    assert by_hand(f"{KEPT_BACK} / counts: Ben 13, Dan 12").status == "impossible"


def test_a_public_doubt_repeats_no_private_card():
    log = log_of("Ann asks Ben for A: 0 / Ann draws QS / Ben draws QH", "go-fish", kept="by-hand", deal=3, **SMALL)
    (doubt,) = referee.audit(log, public=True).doubts
    assert doubt.unless and not re.search("Q[HS♥♠]", str(doubt.to_dict()))
    assert any("QH" in slip.correct for slip in referee.audit(log).doubts[0].unless)


def test_a_forgotten_book_is_among_the_slips_of_its_doubt():
    log = referee.simulate("authors", 4, seed=1, deck={"ranks": list("AKQJ98")}).log
    at, book = next((at, event) for at, event in enumerate(log.events) if isinstance(event, Book))
    report = referee.audit(kept_by_hand(referee.Log(log.header, log.events[:at] + log.events[at + 1 :])))
    assert book in [slip.insert for doubt in report.doubts for slip in doubt.unless]


# Confirming


def test_a_confirm_covers_the_doubts_at_its_move_and_no_others():
    both = f"{KEPT_BACK} / {ASKED_FOR_HER_OWN}"
    report = by_hand(f"{both} / confirm move 4")
    assert (offences(report), doubted(report)) == ([(4, "Cat", "asked-held-card")], [(1, "Ben", "withheld-card")])
    assert (report.status, report.charged) == ("infractions", {"Ann": 0, "Ben": 0, "Cat": 1, "Dan": 0})
    assert report.if_confirmed == report_of(both).chips != report.chips


@pytest.mark.parametrize("confirm", ["confirm move 2", "confirm move 1 for Ann"])
def test_a_confirm_that_covers_nothing_gets_a_note(confirm):
    report = by_hand(f"{KEPT_BACK} / {confirm}")
    assert report.status == "doubtful" and any("Line 5 confirms nothing" in note for note in report.notes)


def test_a_later_line_fines_nobody_through_an_earlier_confirm():
    report = by_hand(f"{KEPT_BACK} / confirm all / {ASKED_FOR_HER_OWN}")
    assert (offences(report), doubted(report)) == ([(1, "Ben", "withheld-card")], [(5, "Cat", "asked-held-card")])
    early = "Ann asks Ben for AS: no / confirm move 1 / Ben asks Cat for KS: no / Cat asks Ben for AS: yes"
    assert by_hand(early).status == "doubtful"


def test_a_later_correction_fines_nobody_through_an_earlier_confirm():
    rewritten = "correct move 1: Ann asks Ben for AH: no / correct move 3: Cat asks Ben for AH: yes"
    report = by_hand(f"{KEPT_BACK} / confirm all / {rewritten}")
    assert report.status == "doubtful" and any("no longer confirms" in note for note in report.notes)


def test_a_doubt_says_what_else_its_confirm_would_fine():
    report = by_hand("Ann asks Ben for AS: yes / Ann asks Ben for KS: no / Ann asks Dan for AS: no")
    (free,) = (doubt for doubt in report.doubts if doubt.kind == "out-of-turn")
    assert free.consequence.startswith("Even if it is confirmed, no chips") and "Ann pays 1 chip" in free.consequence


THREE = {"players": "Ann, Ben, Cat"}


def test_a_second_offence_within_a_confirmed_dispute_is_a_doubt():
    moves = """
        Ann asks Ben for AS: no / Ben asks Ann for AH: no / Cat asks Ann for AD: no / Ann asks Ben for KS: no
        Ben asks Ann for AC: no / confirm move 1 / Cat asks Ann for AH: yes / Cat asks Ann for AC: yes
    """
    report = by_hand(moves, **THREE)
    assert report.charged["Ann"] == 1 and {doubt.player for doubt in report.doubts} == {"Ann"}
    assert report.if_confirmed == by_hand(f"{moves} confirm all", **THREE).chips != report.chips


def test_a_dispute_that_a_confirmed_one_has_paid_for_is_no_doubt():
    moves = """
        Ann asks Cat for AC: no / Ben asks Cat for AS: yes / Ben asks Cat for AC: yes / Ben asks Cat for AH: no
        Cat asks Ann for AD: no / Ann asks Ben for AS: no / confirm all / Ben asks Cat for AH: no
        Cat asks Ann for AS: no
    """
    report = by_hand(moves, **THREE)
    assert report.charged["Cat"] == 2 and "Cat" not in [doubt.player for doubt in report.doubts]


def test_a_ruling_that_a_correction_has_overtaken_stands_with_a_note():
    moves = f"{KEPT_BACK} / impose move 1 for Ben: kept it / correct move 3: Cat asks Ben for AH: yes"
    report = by_hand(moves)
    assert report.charged["Ben"] == 1 and any('add "strike move 4"' in note for note in report.notes)
    assert not any(by_hand(f"{moves} / strike move 4").chips.values())


def test_a_ruling_decides_a_doubt():
    waived = by_hand(f"{KEPT_BACK} / waive move 1 for Ben: misheard")
    assert (waived.status, waived.doubts, waived.infractions) == ("clean", (), ())
    imposed = by_hand(f"{KEPT_BACK} / impose move 1 for Ben: he owned up")
    assert (imposed.doubts, imposed.chips) == ((), report_of(KEPT_BACK).chips)


@pytest.mark.usefixtures("no_suggestions")
@pytest.mark.parametrize("game", PRESETS)
def test_the_same_events_get_the_complete_verdict_when_they_end_in_confirm_all(game):
    for seed in range(4):
        random = Random(seed)
        options = {"cheating": 0.15, "hands": seed == 3, "moves": random.randint(8, 24)}
        log = referee.simulate(game, 4, seed=seed, **options).log
        complete, unconfirmed = referee.audit(log), referee.audit(kept_by_hand(log))
        assert not any(unconfirmed.charged.values()) and unconfirmed.if_confirmed == complete.chips, seed
        assert len(unconfirmed.doubts) == len(complete.infractions) + len(complete.disputes), seed
        confirmed = referee.audit(kept_by_hand(log).extended(Confirm()))
        assert replace(confirmed, notes=()) == replace(complete, notes=()), seed


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("first", ["time", "game", "notes", "move", "other"])
def test_a_sentence_from_the_report_can_be_pasted_under_any_spreadsheet(first, delimiter):
    cell = "" if first in ("move", "other") else "1"
    rows = [["game: authors"], ["players", "Ann", "Ben", "Cat", "Dan"], [first, "asker", "asked", "card", "answer"]]
    rows += [[cell, *ask.split()] for ask in ("Ann Ben AS no", "Ben Cat KS no", "Cat Ben AS yes")]
    sheet = "".join(delimiter.join(row) + "\n" for row in rows)
    for sentence in ("confirm move 1", "correct move 2: counts: Ann 13, Ben 13; then Ben asks Cat for KS: no"):
        assert referee.parse(sheet + sentence).events == log_of(f"{KEPT_BACK} / {sentence}").events


# The commands


def test_audit_leads_with_the_accusation_and_says_what_to_add():
    done = run("audit", "-", input=text_of(KEPT_BACK))
    assert done.returncode == 5 and done.stdout.startswith("authors: 1 doubt\n\nLine 4: Ben kept A♠ back")
    assert "add this at the end of the log:\n      confirm move 1\n" in done.stdout
    assert run("audit", "-", input=text_of(f"{KEPT_BACK} / confirm move 1")).returncode == 1
    assert run("audit", "-", "--kept", "complete", input=text_of(KEPT_BACK)).returncode == 1


def test_the_ledger_counts_doubts_apart_from_offences():
    done = run("ledger", EXAMPLES / "by-hand.txt", EXAMPLES / "first.txt", "--json")
    ledger = json.loads(done.stdout)
    assert (ledger["doubts"]["Ben"], ledger["offences"]["Ben"]) == (1, {"withheld-card": 1})
    assert ledger["chips"]["Ben"] == -3 and "by-hand.txt has 1 doubt" in done.stderr


def test_the_screen_says_how_to_have_a_typed_log_used():
    assert "--kept complete" in run("screen", EXAMPLES / "by-hand.txt").stdout
    assert "Not used" not in run("screen", EXAMPLES / "lesson.txt", "--kept", "complete").stdout
