"""On a page, a verdict's notes name house rules as the set-up form does."""

from support.helpers import log_of

import referee
from referee.web.verdict_data import verdict_data


def test_a_variant_that_fits_is_worded_for_a_page_and_typed_for_the_terminal():
    log = log_of("Ann asks Cat for AS: no / Cat asks Ben for KS: no / Ben asks Ann for QS: no", players="Ann, Ben, Cat")
    report = referee.audit(log)
    notes = verdict_data(report, log)["notes"]
    assert "With `after_miss: asked` this log is clean." in report.notes
    assert 'With the house rule "Who goes after a miss" set to "The player asked", this log is clean.' in notes
    assert len(notes) == len(report.notes) and "`" not in "".join(notes)
