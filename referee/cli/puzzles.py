"""`referee puzzles`: print puzzles, or write a worksheet."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import referee
from referee import limits, progress_line
from referee.cli import common
from referee.cli.common import emit, say, show
from referee.english import counted, whom
from referee.errors import LogError
from referee.formats.writing import check_not_an_input
from referee.model.presets import preset_name

_USUAL_COUNT = 6


def puzzles(
    source: Annotated[
        str, typer.Argument(metavar="[GAME|FILE]", help="A game's name; or a log, for puzzles from its own positions.")
    ] = "authors",
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="reveals, holder, book or cheat. By default, a mix.")
    ] = None,
    level: Annotated[
        int | None, typer.Option(metavar="1-5", help="How hard. By default, a mix, easiest first.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(
            "--count", "-n", min=1, max=limits.PUZZLES, metavar="N", help="How many. By default 6, or all of a log's."
        ),
    ] = None,
    player: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="Who solves them; in a log, whose moves to use.")
    ] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Print the answers and their proofs too.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="SHEET.html", help="Write a worksheet, with the answers on a page apart."
        ),
    ] = None,
    as_json: common.Json = False,
    seed: Annotated[int, typer.Option(min=0, help="Another number gives other puzzles.")] = 0,
    deck: common.DeckName = None,
    rule: common.HouseRules = None,
    game: common.GameName = None,
    players: common.Players = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Set puzzles in deduction, each with its proof: made up for a game, or found in a log of your own."""
    from referee.display.puzzles import puzzle_lines

    if output and as_json:
        raise LogError("-o writes a worksheet, and --json prints JSON. Choose one, and use > to save the JSON.")
    if output:
        check_not_an_input(output, [source])
        if output.suffix.lower() not in (".html", ".htm"):
            raise LogError(
                f"a worksheet is a web page, so call it {output.stem}.html. A browser can print that to PDF."
            )
    if _is_a_file(source):
        log = common.load(source, common.options(game, players, rule, phrases, kept), validators=None)
        stream = referee.puzzles(log, kind=kind, level=level, player=player, seed=seed, deck=common.deck_of(deck))
    else:
        rules, cards, count = common.house_rules(rule), common.deck_of(deck), count or _USUAL_COUNT
        stream = referee.puzzles(
            game or source, kind=kind, level=level, player=player, seed=seed, rules=rules, deck=cards
        )
    found = list(progress_line.counting(islice(stream, count), "Setting puzzles", count))
    found.sort(key=lambda puzzle: puzzle.origin or puzzle.level)  # A log's keep their order.
    if not found:
        whose_moves = f" for {whom(player)}" if player else ""
        say(f"This log has no such puzzles{whose_moves}. For made-up ones, give the name of a game.", aside=True)
    elif as_json:
        for puzzle in found:
            emit(puzzle.to_dict())
    elif output:
        referee.worksheet(found).save(output)
        say(f"Wrote {counted(len(found), 'puzzle')} to {output}. Open it in any browser, and print it.")
    else:
        show(puzzle_lines(found, answers=answers))
        if not answers:
            say("Add --answers for the answers and their proofs.", style="dim", aside=True)


def _is_a_file(source: str) -> bool:
    """A game's name wins over a file's. What is neither is taken for whichever it looks like, for the error's sake."""
    try:
        preset_name(source)
    except LogError:
        return source == "-" or Path(source).exists() or bool(Path(source).suffix) or len(Path(source).parts) > 1
    return False
