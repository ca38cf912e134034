"""Short ways to write a game in a test."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import referee

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "referee"]


def text_of(moves, game="authors", players="Ann, Ben, Cat, Dan", **header):
    """A typed log. Moves are lines, or separated by ` / `. The last player deals."""
    header = {"game": game, "players": players, "dealer": players.split(", ")[-1]} | header
    lines = [f"{key}: {value if isinstance(value, str) else json.dumps(value)}" for key, value in header.items()]
    return "\n".join([*lines, *(move.strip() for move in moves.replace(" / ", "\n").strip().splitlines())]) + "\n"


def log_of(moves, *args, **header):
    """The same as a log, numbered so that move n is on line n + 1. It is complete unless the header says otherwise."""
    log = referee.parse(text_of(moves, *args, **header), kept="complete")
    return referee.Log(log.header, log.events)


def error_of(text, **options):
    with pytest.raises(referee.LogError) as caught:
        referee.parse(text, "game.txt", **options)
    return caught.value


def moves_of(log):
    """The log's events as typed sentences."""
    return referee.dumps(log, "text").partition("\n\n")[2].splitlines()


def workbook_of(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def report_of(moves, *args, **header):
    return referee.audit(log_of(moves, *args, **header))


def offences(report):
    return [(found.move, found.player, found.kind) for found in report.infractions]


def keys_of(suspects):
    return {(found.line, found.player, found.kind, found.rank) for found in suspects}


def records_of(log):
    return [json.loads(line) for line in referee.dumps(log).splitlines()]


def run(*arguments, input=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    options["env"] = {key: value for key, value in options.get("env", os.environ).items() if key != "COLUMNS"}
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", timeout=120, **options)
