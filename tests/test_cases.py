"""The worked cases in tests/cases."""

import json
from pathlib import Path

import pytest

import referee


def cases(kind):
    found = [
        pytest.param(case, id=f"{path.stem}/{case['name']}")
        for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
        if kind in case
    ]
    assert found
    return pytest.mark.parametrize("case", found)


def load(case):
    """A typed case is taken as complete, unless it has `options` of its own."""
    if "text" in case:
        return referee.parse(case["text"], **case.get("options", {"kept": "complete"}))
    return referee.parse("\n".join(map(json.dumps, case["log"])))


def shaped_like(wanted, found):
    """What was found, without the keys that the case does not speak of, and with its numbers rounded to match."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: shaped_like(wanted[key], found.get(key)) for key in wanted}
    if isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        return list(map(shaped_like, wanted, found))
    return pytest.approx(found, abs=1e-6) if isinstance(wanted, float) else found


@cases("audit")
def test_audit(case):
    try:
        report, wanted = referee.audit(load(case)).to_dict(), case["audit"]
    except referee.LogError as error:  # Some logs may be refused, as long as the error names the line.
        assert case.get("or_error") and error.line
        return
    for infractions in (report["infractions"], wanted.get("infractions", [])):
        infractions.sort(key=lambda found: [found.get(key) for key in ("line", "player", "kind", "proven_at")])
    assert shaped_like(wanted, report) == wanted
    if "missing" in case or "slip" in case:
        slip = case.get("slip") or {"insert": case["missing"]}
        offered = report["conflict"]["suggestions"] if report["conflict"] else report["doubts"][0]["unless"]
        assert slip in [shaped_like(slip, suggestion) for suggestion in offered]
    assert case.get("mentions", "") in json.dumps(report)
    assert all(max(found["evidence"]) == found["proven_at"] for found in report["infractions"])
    for player, chips in report["chips"].items():
        for payments in (report["payments"], report["settlement"]):
            assert chips == sum(p["chips"] * ((p["to"] == player) - (p["from"] == player)) for p in payments)


@cases("reads_as")
def test_reading(case):
    try:
        log = load(case)
    except referee.LogError as error:
        assert case.get("or_error") and error.line
        return
    assert log.events == referee.parse(case["reads_as"], game=log.header.game, players=log.players).events


@cases("mend")
def test_mend(case):
    mended, wanted = referee.mend(load(case)), case["mend"]
    found = {"slips": [slip.to_dict() for slip in mended.slips], "audit": referee.audit(mended.log).to_dict()}
    assert shaped_like(wanted, found) == wanted


@cases("knowledge")
def test_knowledge(case):
    view, wanted = referee.knowledge(load(case), viewer=case["viewer"]), case["knowledge"]
    assert view.exact or (view.deals is None and view.error <= 0.02)
    if "deals" in wanted:
        assert view.deals == pytest.approx(wanted["deals"], rel=1e-9)
    for player, row in view.odds.items():
        for card, chance in row.items():
            truth = wanted["odds"][player].get(card, 0)
            assert chance == pytest.approx(truth, abs=1e-9 if view.exact else 0.04)
            assert (chance in (0, 1)) == (truth in (0, 1))


@cases("lessons")
def test_lessons(case):
    lessons = {lesson.line: lesson.to_dict() for lesson in referee.lessons(load(case))}
    for wanted in case["lessons"]:
        lesson = lessons[wanted["line"]]
        assert all(fact in lesson["learned"] for fact in wanted.pop("ranks", []))
        cards = [fact for fact in lesson["learned"] if "card" in fact]
        assert (
            shaped_like(wanted, lesson | {"learned": sorted(cards, key=lambda f: (f["player"], f["card"]))}) == wanted
        )


@cases("error")
def test_error(case):
    with pytest.raises(referee.LogError) as caught:
        load(case)
    assert caught.value.line == case["error"]["line"]
    assert case["error"]["mentions"].lower() in str(caught.value).lower()


@cases("ranking")
def test_showdown(case):
    ranking = referee.showdown(case["game"], case["hands"], dealer=case["dealer"])
    assert [sorted(tied) for tied in ranking] == case["ranking"]
