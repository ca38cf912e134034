"""The taps for a lost deal take what the rules take, and the deal's end says who lost and why."""

import pytest

import referee
from referee.live.pad.scorekeeper import scorekeepers_forms
from referee.web.server.evening_views import last_deal

LOST = "The deal is lost"


def tapped(table, label, *labels):
    """The entry that these taps make. A list is the taps of one blank that takes several."""
    (form,) = (form for form in scorekeepers_forms(table) if form.label == label)
    entry, blanks = dict(form.entry), list(form.blanks)
    for wanted in labels:
        blank = blanks.pop(0)
        taps = {tap.label: tap for tap in blank.taps}
        value = [taps[one].value for one in wanted] if blank.most else taps[wanted].value
        if value is not None:
            key, *deeper = blank.path
            entry[key] = {deeper[0]: value} if deeper else value
        blanks[:0] = () if blank.most else taps[wanted].then
    assert not blanks
    return entry


def table_for(game, kept="score", **rules):
    return referee.Table.create(None, game, ["Ann", "Ben", "Cat", "Dan"], kept=kept, rules=rules, dealer="Dan")


def told(table):
    deal = last_deal(table.report(), table.log)
    return list(table.report().lost.values()), f"{deal.outcome} {deal.why}"


@pytest.mark.parametrize(
    ("game", "taps", "lost", "sentences"),
    [
        ("scat", [LOST, "Cat", "Yes: two lives"], [0, 0, 2, 0], "Cat loses 2 lives. Cat knocked, and had the worst"),
        ("scat", [LOST, "Cat", "No: one life"], [0, 0, 1, 0], "Cat loses a life. Cat had the worst hand."),
        ("scat", [LOST, "A tie", ["Ann", "Cat"]], [1, 0, 1, 0], "Ann and Cat lose a life. Ann and Cat tied"),
        ("scat", ["Someone shows 31", "Ben"], [1, 0, 1, 1], "Ann, Cat and Dan lose a life. Ben showed 31."),
        ("schwimmen", [LOST, "Cat"], [0, 0, 1, 0], "Cat loses a life. Cat had the worst hand."),
        ("schwimmen", ["Someone shows 32", "Ann"], [0, 1, 1, 1], "Ann showed 32."),
        ("pig", [LOST, "Dan", "Last to signal"], [0, 0, 0, 1], "Dan takes a letter. Dan was last to signal."),
        ("donkey", [LOST, "Ann", "Signalled without four of a kind"], [1, 0, 0, 0], "Ann signalled without"),
        ("kemps", [LOST, 'A right "kemps"', "Ann and Cat"], [0, 1, 0, 1], "Ann and Cat called, and had four"),
        ("kemps", [LOST, 'A right "stop kemps"', "Ann and Cat"], [1, 0, 1, 0], "Ann and Cat were stopped"),
        ("kemps", [LOST, "A wrong call", "Ben and Dan"], [0, 1, 0, 1], "the call was wrong"),
        (
            "kemps",
            [LOST, 'A right "double kemps"', "Ann and Cat", "Two letters to the others"],
            [0, 2, 0, 2],
            "Ben and Dan take 2 letters. Ann and Cat called a double",
        ),
    ],
)
def test_each_way_to_lose_a_deal(game, taps, lost, sentences):
    table = table_for(game)
    table.record(tapped(table, *taps))
    assert told(table)[0] == lost and sentences in told(table)[1]
    assert referee.parse(referee.dumps(table.log, "text")) == table.log


def test_a_knock_that_was_entered_is_not_asked_about_and_the_number_is_in_the_outcome():
    table = table_for("scat", "by-hand")
    table.record("Ann knocks")
    assert "lives" not in tapped(table, LOST, "Ben")
    with pytest.raises(KeyError, match="Ann"):
        tapped(table, LOST, "A tie", ["Ann", "Ben"])
    table.record(tapped(table, LOST, "Ann", "Take two lives"))
    assert table.log.events[-1].lives == 2 and told(table)[0] == [2, 0, 0, 0]


def test_a_knocker_who_always_loses_two_does_so_in_a_tie():
    table = table_for("scat", knocker="always-two")
    table.record(tapped(table, "Someone knocks", "Ann"))
    table.record(tapped(table, LOST, "A tie", ["Ann", "Ben"]))
    assert told(table) == (
        [2, 1, 0, 0],
        "Ann loses 2 lives, and Ben loses a life. Ann and Ben tied for the worst hand.",
    )


@pytest.mark.parametrize("meta", [None, "mine", {"lost_by": ["mine"]}, {"lost_by": "top-hand"}])
def test_an_outcome_that_gives_no_reason_of_this_game_gets_none(meta):
    table = table_for("pig")
    table.record({"event": "outcome", "losers": ["Cat"], "meta": meta})
    assert told(table)[1] == "Cat takes a letter. "
