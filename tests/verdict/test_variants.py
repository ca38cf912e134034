"""The note that says which variant was meant."""

import pytest
from msgspec.structs import replace
from support.helpers import log_of, report_of

import referee
from referee import limits
from referee.engine.solver import Work
from referee.events import Ask
from referee.families import family_of
from referee.family.sight import EVERYTHING
from referee.verdict.findings import Findings
from referee.verdict.variants import variants_that_fit

TWO, THREE = "Ann, Ben", "Ann, Ben, Cat"


def hints(report):
    return [note.split("`")[1] for note in report.notes if note.endswith("this log is clean.")]


def test_house_rules_come_before_other_games_and_none_is_applied():
    report = report_of("Ann asks Cat for 7: 0 / Cat asks Ann for 9: 0 / Ann asks Ben for 7: 0", "go-fish")
    assert report.status == "infractions" and hints(report) == ["after_miss: asked", "game: authors-parlett"]


def test_a_deal_of_another_size_is_found():
    assert hints(report_of("Ann holds 2 3 4 5 6", "go-fish", TWO)) == ["deal: 5"]


def test_no_variant_is_offered_for_a_hidden_offence_or_unless_it_clears_most():
    assert not hints(report_of("Ann asks Ben for AS: no / Ben asks Ann for AS: yes"))
    assert not hints(report_of("Ann asks Cat for AS: no / Cat asks Ann for KS: no / Ann asks Ann for KH: no"))


def test_a_rule_that_removes_most_findings_is_named_despite_a_slip():
    moves = "Ann asks Cat for 5C: no / Cat asks Ben for KS: no / Ben asks Ann for 9D: no / Ann asks Cat for 2S: no"
    report = report_of(f"{moves} / Ben asks Ann for 3S: no", "authors", THREE)
    assert "With `after_miss: asked` this log has 1 finding instead of 3." in report.notes


@pytest.mark.parametrize("seed", range(3))
def test_two_rules_are_found_together_with_or_without_a_slip(seed):
    rules = {"after_miss": "asked", "after_hit": "left"}
    played = referee.simulate("authors", 4, seed=seed, rules=rules, moves=50).log
    header = referee.Header("authors", played.players, dealer=played.dealer)
    both = "With `after_hit: left` and `after_miss: asked` this log "
    assert f"{both}is clean." in referee.audit(referee.Log(header, played.events)).notes
    miss = next(event for event in played.events[5:] if isinstance(event, Ask) and not event.got)
    slipped = referee.Log(header, [event for event in played.events if event is not miss])
    assert any(note.startswith(f"{both}has 1 finding instead of") for note in referee.audit(slipped).notes)


def test_one_slip_is_not_put_down_to_two_loose_rules():
    played = referee.simulate("authors", 4, seed=0, rules={"after_book": "left"}, moves=70).log
    hit = [event for event in played.events if isinstance(event, Ask) and event.got][13]
    report = referee.audit(referee.Log(played.header, [event for event in played.events if event is not hit]))
    assert report.status == "impossible" and not any("With `" in note for note in report.notes)


def test_a_rule_that_makes_a_log_possible_is_named_despite_a_slip():
    report = report_of("Ann holds 2 3 4 5 6 / Ben asks Ann for 9: 0", "go-fish", TWO, dealer="Ben")
    assert "With `deal: 5` this log is possible, and has 1 finding." in report.notes


def test_a_public_audit_offers_variants_by_what_the_table_saw():
    moves = "spare: KH QH 9H / Ann swaps 7C 8D 9S for KH QH 9H"
    seen = [
        hints(referee.audit(log_of(f"Ben holds {hand} / {moves}", "thirty-one", THREE), public=True))
        for hand in ("2C 3C 4C", "AC KC 8C")
    ]
    assert seen[0] == seen[1] and "exchange: 1, 3" in seen[0]


@pytest.mark.parametrize(
    ("rules", "hint"),
    [({"book_size": 2}, "`show_books: automatic`"), ({}, "`book_size: 2` and `show_books: automatic`")],
)
def test_a_first_hand_without_its_pairs_points_to_the_rules_for_it(rules, hint):
    report = report_of("Ann holds A / Ben holds A K Q", "go-fish", TWO, deck="ranks A K Q", deal=3, **rules)
    assert report.notes == (f"With {hint} this log is clean.",)


def test_a_hidden_offence_that_several_players_keep_committing_points_to_the_rule_that_allows_it():
    hands = "Ann holds 2 2 3 3 4 4 5 / Ben holds 2 2 3 3 4 4 5"
    asks = ["Ann asks Ben for 7: no", "Ann draws 5", "Ben asks Ann for 8: no", "Ben draws 5", "Ann asks Ben for 9: no"]
    assert hints(report_of(" / ".join([hands, *asks]), "go-fish", TWO)) == ["ask_without_rank: yes"]
    slipped = report_of(" / ".join([hands, *asks, "Ann draws K", "Ann asks Ben for K: no"]), "go-fish", TWO)
    assert "With `ask_without_rank: yes` this log has 1 finding instead of 4." in slipped.notes
    one_cheat = [hands, *(f"Ann asks Ben for {rank}: no / Ann draws K / Ben skips" for rank in "789")]
    report = report_of(" / ".join(one_cheat), "go-fish", TWO)
    assert len(report.infractions) == 3 and not report.notes


def test_two_rules_are_found_though_a_third_does_more_by_itself():
    deck, rules = {"ranks": list("AKQJ98")}, {"after_book": "left", "after_miss": "asked", "deal": 4}
    played = referee.simulate("go-fish", 3, seed=3, rules=rules, deck=deck, hands=True).log
    log = referee.Log(replace(played.header, rules={"deal": 4}), played.events)
    findings = Findings(family_of(log.game).case(log, EVERYTHING), Work(limits.SOLVER_WORK))
    alone, *_, together = variants_that_fit(log, findings)
    assert alone.settings == (("refill", "0"),)
    assert together.note == "With `after_book: left` and `after_miss: asked` this log is clean."
