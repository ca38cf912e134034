"""The package's promises to programs: its names, its types and the files that earlier releases stored."""

import json
import re
import typing

import pytest
from support.helpers import ROOT, log_of, report_of

import referee
from referee.validators import Asking, Validator

RELEASED = sorted(path for path in (ROOT / "tests/released").glob("*/*.*") if path.suffix not in (".toml", ".json"))
VERDICT = ("status", "charged", "fewest_offences", "finished", "winners", "books", "chips", "scores", "lost")


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_stored_by_a_release_opens_whole_with_the_same_verdict(path):
    """A release lists no verdict for a log that is now taken as kept by hand, if its findings have become doubts."""
    offered = json.loads(path.with_name("offered.json").read_text(encoding="utf-8"))
    options = {"phrases": path.with_suffix(".toml")} if "output" in path.name else {}
    found = set()
    for number, log in enumerate(referee.read_all(path, **options), 1):
        report = referee.audit(log).to_dict()
        offences = sorted((one["line"], one["player"], one["kind"]) for one in report["infractions"])
        found.add(f"{path.name} #{number} opens: {list(log.players)}, {len(log.events)} events")
        found.add(f"{path.name} #{number} verdict: {offences}, {[report[key] for key in VERDICT]}")
    wanted = {item for item in offered if item.startswith(f"{path.name} #")}
    assert wanted and wanted <= found


@pytest.mark.parametrize(
    ("name", "offence"),
    [("0.1.0/own-keys.txt", (6, "Ann", "asked-held-card")), ("0.1.0/scores.csv", (6, "Ben", "withheld-card"))],
)
def test_what_a_release_fined_in_a_typed_log_is_a_doubt_until_it_is_confirmed(name, offence):
    log = referee.read(ROOT / "tests/released" / name)
    (doubt,) = referee.audit(log).doubts
    (found,) = referee.audit(log.extended(referee.events.Confirm())).infractions
    assert (doubt.line, doubt.player, doubt.kind) == (found.line, found.player, found.kind) == offence


def types_in(annotation):
    yield annotation
    for argument in typing.get_args(annotation):
        yield from types_in(argument)


def test_every_type_that_a_result_holds_is_exported():
    exported = [getattr(referee, name) for name in referee.__all__]
    for owner in exported:
        if (
            hasattr(owner, "__struct_fields__")
            or hasattr(owner, "_fields")
            or callable(owner) > isinstance(owner, type)
        ):
            hints = typing.get_type_hints(owner, localns={"Executor": object, "PhraseBook": object})
            held = hints.values() if isinstance(owner, type) else [hints["return"]]
            for kind in (kind for hint in held for kind in types_in(hint) if isinstance(kind, type)):
                assert kind in exported or not re.match(r"referee\.(?!events)", kind.__module__), (owner, kind)


def test_a_header_cannot_be_changed_in_place():
    log = log_of("", "go-fish", rules={"penalty": {"withheld-card": 2}}, meta={"tags": ["a"]})
    for change in (log.header.rules.clear, log.header.rules["penalty"].popitem, log.header.meta["tags"].pop):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()


@pytest.mark.parametrize("deal", ["", "Ann holds AS AH KS KH / "])
def test_a_validator_written_with_pythons_own_operators_is_refused(deal):
    log = log_of(f"{deal}Ann asks Ben for AD: yes", players="Ann, Ben", deck="ranks A K")

    def with_and(hands, ask):
        return hands.at_least(ask.seat, 1) and hands.not_(hands.at_least(ask.seat, 1))

    with pytest.raises(TypeError, match="use &"):
        referee.audit(log, validators=[Validator("mine", Asking, with_and)])
    never = Validator("mine", Asking, lambda hands, ask: hands.at_least(ask.seat, 1) & ~hands.at_least(ask.seat, 1))
    always = Validator("mine", Asking, lambda hands, ask: hands.at_least(ask.seat, 1) | ~hands.at_least(ask.seat, 1))
    assert [referee.audit(log, validators=[rule]).charged["Ann"] for rule in (never, always)] == [0, 1]


def test_you_and_me_are_spoken_of_as_pronouns():
    (found,) = report_of(
        "You asks Me for AS: no / Me asks Cat for KS: no / Cat asks Me for AS: yes", players="You, Me, Cat"
    ).infractions
    assert found.accusation == "I kept A♠ back when you asked for it."
    assert found.reasons[0].text.startswith("Line 4: I hand A♠ to Cat, and nobody has given it to me")
    assert found.consequence == "I pay 1 chip each to you and Cat."


@pytest.mark.parametrize("game", ["authors", "go-fish", "literature"])
def test_no_lesson_or_reason_is_ungrammatical_about_you_or_me(game):
    deck = {"sets": {name: [f"{name}{number}" for number in (1, 2, 3, 4)] for name in "xyz"}}
    rules = {"deal": 2} if game == "go-fish" else {}
    log = referee.simulate(
        game, ["You", "Me", "Cat", "Dan"], cheating=0.2, hands=True, moves=10, rules=rules, deck=deck
    ).log
    view, report = referee.knowledge(log, viewer="Cat"), referee.audit(log)
    texts = [lesson.text for lesson in referee.lessons(log, hindsight=True)] + [
        found.explanation for found in report.infractions
    ]
    texts += [reason for player in ("You", "Me") for name in view.keys for reason in view.why(player, name)]
    assert not re.findall(
        r"\bMe\b|[a-z,] You\b|\b(?:[Yy]ou|I) (?:has|is|does|asks|hands|draws)\b|[Yy]ou's", "\n".join(texts)
    )
