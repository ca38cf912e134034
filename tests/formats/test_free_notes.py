"""Model-written notes, with no change beyond a header: each is read as it was meant, or refused at the right lines."""

import json

import pytest
from support.helpers import ROOT, error_of

import referee
from referee.events import Ask, Draw

FOLDER = ROOT / "tests" / "samples" / "free_notes"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))

# By log, how the quotation of each refused line starts, and a part of the cause.
REFUSED = {
    "06": [("• Ben lays down four 5s", "If it is only a remark")],
    "18": [("Priya claims high diamonds", 'not clear from "mixes" on')],
    "20": [("Isla asks Finn for queens", "how many"), ("Daddy asks Isla for 9s", "how many")],
    "26": [("Sophie asked Elena", "If it is only a remark")],
    "30": [("* Rosa → Henry: any 5s?", "how many")],
}


def notes_and_labels(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8"), json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def with_header(text, labels):
    """The header has only what the notes lack."""
    header = [f"game: {labels['game']}"]
    if "\nPlayers:" not in text:
        header.append(f"players: {', '.join(labels['players'])}")
    nicknames = [f"{nickname} = {player}" for player, own in labels["nicknames"].items() for nickname in own]
    if nicknames:
        header.append(f"nicknames: {', '.join(nicknames)}")
    return "\n".join([*header, "", text])


def play_of(log):
    """The events, less two differences that mean nothing: `got` as 0 or as no cards, and a due draw left out."""
    play = []
    for before, event in zip((None, *log.events), log.events, strict=False):
        if isinstance(event, Ask) and not event.got:
            play.append((event.player, event.target, event.wanted, "miss"))
        elif not (isinstance(before, Ask) and not before.got and event == Draw(before.player)):
            play.append(event)
    return play


@pytest.mark.parametrize("name", [name for name in NAMES if name not in REFUSED])
def test_notes_are_read_as_they_were_meant(name):
    text, labels = notes_and_labels(name)
    meant = referee.parse(with_header("\n".join(labels["means"]), labels))
    assert play_of(referee.parse(with_header(text, labels))) == play_of(meant)


@pytest.mark.parametrize("name", REFUSED)
def test_only_the_unclear_lines_are_refused(name):
    error = error_of(with_header(*notes_and_labels(name)))
    for fault, (start, cause) in zip((error, *error.others), REFUSED[name], strict=True):
        assert fault.cause.startswith(f'cannot read "{start}') and cause in fault.cause


@pytest.mark.parametrize("name", ["01", "02", "03", "10", "13", "15", "19"])
def test_the_header_that_is_drafted_has_their_game_and_players(name):
    text, labels = notes_and_labels(name)
    header = error_of(text).header
    assert (header["game"], sorted(header["players"].split(", "))) == (labels["game"], sorted(labels["players"]))
