"""`referee convert`, `referee simulate` and `referee schema`."""

import json
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

import typer
from msgspec.structs import replace

from referee import progress_line
from referee.cli import common
from referee.cli.common import say
from referee.errors import LogError
from referee.formats import typed_header, writing
from referee.formats.schema import json_schema
from referee.formats.writing import check_not_an_input
from referee.model.log import Log


class FormChoice(StrEnum):
    JSONL, TEXT, CSV, TSV, XLSX = "jsonl", "text", "csv", "tsv", "xlsx"


Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")]
To = Annotated[FormChoice | None, typer.Option(help="By default, what the output's name suggests, or jsonl.")]


def convert(
    file: common.File,
    output: Output = None,
    to: To = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Write a log as JSON Lines, in the typed notation or as a spreadsheet."""

    def logs() -> Iterable[Log]:
        for pending in common.games_in(file, common.options(game, players, rule, phrases, kept)):
            yield (log := pending())
            for note in log.notes:
                say(f"Note: {note}", style="dim", aside=True)

    if output:
        check_not_an_input(output, [file])
    _write(progress_line.counting(logs(), "Converting"), output, to)


def simulate(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="A name from `referee games`.")] = "authors",
    players: Annotated[str, typer.Option(metavar="N|NAMES", help="A number, or names with commas.")] = "4",
    seed: common.Seed = 0,
    cheating: Annotated[float, typer.Option(min=0, max=1, help="The chance of cheating at each opportunity.")] = 0.0,
    hands: Annotated[bool, typer.Option("--hands", help="Record the private cards too.")] = False,
    moves: Annotated[int | None, typer.Option(min=0, help="Stop each game after so many moves.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games, with seeds counting up.")] = 1,
    truth: Annotated[bool, typer.Option("--truth", help="List the real offences in the header's meta.")] = False,
    rule: common.HouseRules = None,
    deck: common.DeckName = None,
    output: Output = None,
    to: To = None,
) -> None:
    """Play games with bots, honest or cheating, and write their logs."""
    from referee.study.simulation import simulate as play

    who = int(players) if players.isdecimal() and len(players) < 9 else typed_header.names_in(players)
    rules, cards = common.house_rules(rule), common.deck_of(deck)

    def logs() -> Iterable[Log]:
        for number in range(seed, seed + games):
            log, _, offences = play(
                game, who, seed=number, cheating=cheating, hands=hands, moves=moves, rules=rules, deck=cards
            )
            known = [{"move": o.move, "player": o.player, "kind": o.kind, "rank": o.rank} for o in offences]
            yield Log(
                replace(log.header, id=number if games > 1 else None, meta={"offences": known} if truth else None),
                log.events,
            )

    _write(progress_line.counting(logs(), "Playing", games), output, to)


def schema() -> None:
    """Print the JSON Schema of a log's lines."""
    print(json.dumps(json_schema(), indent=2))


def _write(logs: Iterable[Log], output: Path | None, to: FormChoice | None) -> None:
    form = cast(writing.Form | None, to)
    if output and not form and output.suffix.lower() in (".xls", ".ods"):
        raise LogError(f"a spreadsheet is written as .xlsx, .csv or .tsv, and not as {output}.")
    if output:
        writing.write_all(logs, output, form)
    elif form == "xlsx":
        raise LogError("a workbook needs a file. Add -o NAME.xlsx.")
    else:
        sys.stdout.buffer.writelines(writing.dumps(log, form or "jsonl").encode() for log in logs)
