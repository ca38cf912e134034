"""On a page, a verdict's notes name house rules as the set-up form does, and no option or key of a header."""

import re

import pytest
from support.helpers import log_of

import referee
from referee.how_to import HowTo
from referee.web.page_words import for_a_page
from referee.web.verdict_data import verdict_data


def test_a_variant_that_fits_is_worded_for_a_page_and_typed_for_the_terminal():
    log = log_of("Ann asks Cat for AS: no / Cat asks Ben for KS: no / Ben asks Ann for QS: no", players="Ann, Ben, Cat")
    report = referee.audit(log)
    notes = verdict_data(report, log)["notes"]
    assert "With `after_miss: asked` this log is clean." in report.notes
    assert 'With the house rule "Who goes after a miss" set to "The player asked", this log is clean.' in notes
    assert len(notes) == len(report.notes) and "`" not in "".join(notes)


FOR_A_TERMINAL = re.compile(r"kept: |--[a-z]|validators|header")
CHALLENGE = "Ann claims low clubs: Ben 2C 3C 4C, Dan 5C 6C 7C"


@pytest.mark.parametrize("checking", [False, True])
@pytest.mark.parametrize(
    ("moves", "header", "said"),
    [
        ("result: winners Ann", {}, "not counted, because the moves decide the score."),
        ("Ann asks Ben for AS: no", {"kept": "score"}, "ignored, because only the score is kept."),
        ("Ann asks Ben for AS: yes / Ann asks Cat for AS: yes", {}, "could fine somebody"),
        ("Ann asks Ben for AS: no", {"validators": "pestering"}, '"pestering", which is not applied'),
        (CHALLENGE, {"game": "literature"}, 'the house rule "May claim a set'),
    ],
)
def test_a_note_that_a_terminal_can_act_on_has_other_words_on_a_page(moves, header, said, checking):
    log = log_of(moves, **header)
    report = referee.audit(log)
    notes = " ".join(verdict_data(report, log, checking=checking)["notes"])
    assert FOR_A_TERMINAL.search(" ".join(report.notes))
    assert said in notes and not FOR_A_TERMINAL.search(notes)
    assert checking or not re.search("tick|Mend the log", notes)


@pytest.mark.parametrize("how_to", HowTo)
def test_every_remedy_has_words_for_a_page(how_to):
    assert not FOR_A_TERMINAL.search(for_a_page(how_to))
