"""`referee audit`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from referee import limits, progress_line
from referee.cli import common, exits
from referee.cli.common import complain, say, show
from referee.display.reports import STATUS_STYLES, report_lines
from referee.english import lines_named
from referee.verdict import words
from referee.verdict.archive import Audited, JsonLine, Source, audit_as_json, audit_many, game_name
from referee.verdict.report import Report
from referee.verdict.workers import start_workers

# With many games, the first of these that any game has sets the exit code.
_EXIT_CODES = {
    "unreadable": exits.UNREADABLE,
    "impossible": exits.IMPOSSIBLE,
    "undecided": exits.UNDECIDED,
    "infractions": exits.INFRACTIONS,
    "doubtful": exits.DOUBTFUL,
    "clean": exits.CLEAN,
}
_SUMMARY = {"infractions": "with infractions", "doubtful": "with doubts"}
_MANY = "For archives"
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, max=256, help="Processes to use.", rich_help_panel=_MANY)]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use a running Dask cluster.", rich_help_panel=_MANY)
]


def audit(
    files: common.Files,
    as_json: common.Json = False,
    ledger: Annotated[bool, typer.Option("--ledger", help="List every payment.")] = False,
    steps: common.Steps = False,
    public: Annotated[bool, typer.Option("--public", help="Use only what the whole table saw.")] = False,
    work: Annotated[
        int, typer.Option(min=1, metavar="STEPS", help="The solver's limit for one game.")
    ] = limits.SOLVER_WORK,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Find who broke a rule, prove it, and settle the chips.

    Exits 0 for clean, 1 for infractions, 2 for unreadable input, 3 for impossible, 4 for undecided, and 5 for doubts
    that nobody has confirmed.
    """
    given, own = common.options(game, players, rule, phrases, kept), common.validators_in(validators)
    with progress_line.task("Auditing"), start_workers(jobs, scheduler) as (executor, workers):
        sources, ahead = sources_of(files), 8 * workers
        if as_json:
            lines = audit_as_json(sources, executor, public=public, validators=own, work=work, ahead=ahead, **given)
            statuses = _print_json(lines)
        else:
            games = audit_many(sources, executor, public=public, validators=own, work=work, ahead=ahead, **given)
            statuses = _print_text(games, ledger, steps)
    if statuses.total() > 1:
        counts = [f"{statuses[status]:,} {_SUMMARY.get(status, status)}" for status in _EXIT_CODES if statuses[status]]
        say(f"{statuses.total():,} games: {', '.join(reversed(counts))}.", style="bold", aside=as_json)
    raise exits.Finished(next(code for status, code in _EXIT_CODES.items() if statuses[status]))


def sources_of(files: Iterable[str]) -> list[Source]:
    return [common.standard_input() if file == "-" else file for file in files]


def name_of(game: Audited) -> str:
    return game_name(game.source, game.number, game.report.id if game.report else None)


def _print_json(lines: Iterator[JsonLine]) -> Counter[str]:
    first = list(islice(lines, 2))
    if len(first) == 1 and first[0].error:
        complain(str(first[0].error))
    statuses = Counter[str]()
    for line in progress_line.counting(chain(first, lines), "Auditing"):
        statuses[line.status] += 1
        sys.stdout.write(line.text + "\n")
    return statuses


def _print_report(report: Report, ledger: bool, steps: bool) -> None:
    show(report_lines(report, payments=ledger, steps=steps))
    proven = *report.infractions, *report.disputes, *report.doubts, report.conflict
    if not steps and any(reason.gist for found in proven if found for reason in found.reasons):
        say(common.HOW_TO_UNFOLD, style="dim")


def _print_text(games: Iterator[Audited], ledger: bool, steps: bool) -> Counter[str]:
    """One game is told in full, and several briefly."""
    first = list(islice(games, 2))
    if len(first) == 1:
        if first[0].report:
            _print_report(first[0].report, ledger, steps)
        else:
            complain(str(first[0].error))
        return Counter([first[0].status])
    statuses = Counter[str]()
    for game in progress_line.counting(chain(first, games), "Auditing"):
        statuses[game.status] += 1
        _print_briefly(game)
    return statuses


def _print_briefly(game: Audited) -> None:
    report = game.report
    if report is None:
        say(f"{name_of(game)}: ", ("unreadable", "magenta"))
        details = str(game.error).split("\n")
    else:
        say(f"{name_of(game)}: ", (report.summary(), STATUS_STYLES[report.status]))
        details = [f"Line {found.line}: {found.accusation}" for found in report.infractions]
        for doubt in report.doubts:
            details.append(f"In doubt, {lines_named(words.lines_in_doubt([doubt]))}: {words.in_brief(doubt)}")
        if report.conflict:
            details.append(f"{report.conflict.headline} {words.how_to_mend(game.source)}")
        details += [f"Note: {note}" for note in report.notes]
    for detail in details:
        say(detail, indent=2)
