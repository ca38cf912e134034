"""`referee phrases`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from referee import progress_line
from referee.cli import common
from referee.cli.files import Output
from referee.formats import sources, typed_header
from referee.formats.decoding import lines_of, unpacked
from referee.formats.phrase_draft import draft_phrases
from referee.model.decks import deck_from
from referee.model.presets import preset_name


def phrases(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A program's output; - is standard input.")],
    output: Output = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="The game that it plays.")] = "go-fish",
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help="As it prints them. Needed where they are not plain to see.")
    ] = None,
    deck: Annotated[str | None, typer.Option("--deck", metavar="DECK", help="A deck's name.")] = None,
) -> None:
    """Draft a phrase book from a program's output, for you to label."""
    name, source = preset_name(game), "<stdin>" if file == "-" else file
    if deck:
        deck_from(deck)  # A wrong name is no fault of the file.
    with sources.blaming(source), common.standard_input() if file == "-" else Path(file).open("rb") as stream:
        notes: list[str] = []
        lines = lines_of(unpacked(stream), notes)
        with progress_line.task("Drafting"):
            draft = draft_phrases(lines, name, deck, typed_header.names_in(players or ""), notes)
    for note in notes:
        common.say(f"Note: {note}", style="dim", aside=True)
    if output is None:
        sys.stdout.buffer.write(draft.encode())
        return
    with output.open("x", encoding="utf-8") as book:  # A book that is there already may have been labelled.
        book.write(draft)
    audit = shlex.join(["referee", "audit", file, "--phrases", str(output)])
    common.say(f"Wrote {output}. Label each phrase, then: {audit}", aside=True)
