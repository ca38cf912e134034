"""`referee screen`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import common, exits
from referee.cli.audit import Jobs, Scheduler, sources_of, with_progress
from referee.cli.common import emit, grid, say, show, text
from referee.verdict.archive import for_each_game
from referee.verdict.workers import start_workers

if TYPE_CHECKING:
    from referee.verdict.screen import Screening

Everything = Annotated[bool, typer.Option("--all", help="Go into every player, and name every game that is left out.")]
_NAMED = 5


def screen(
    files: common.Files,
    everything: Everything = False,
    as_json: common.Json = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Find who seems to see hidden cards, over many games, without accusing a good player.

    A flag is no infraction, so it exits 0; or 2 if a game cannot be read.
    """
    from referee.verdict.screen import examine, screening_of

    given = common.options(game, players, rule, phrases, kept)
    with start_workers(jobs, scheduler) as (executor, workers):
        games = for_each_game(examine, sources_of(files), executor, 8 * workers, **given)
        screening = screening_of(with_progress(games, "Screening"))
    errors = [unused.error for unused in screening.unused if unused.error]
    for error in errors:
        common.complain(error)
    if as_json:
        emit(screening.to_dict())
    elif screening:
        print_screening(screening, everything)
    raise exits.Finished(exits.UNREADABLE if errors else exits.CLEAN)


def print_screening(screening: Screening, everything: bool) -> None:
    from referee.verdict import screen_words as words

    say(words.headline(screening), style="bold")
    if screening.used:
        say()
        table = grid("", *words.COLUMNS, "")
        table.columns[-1].justify = "left"
        for player, result in screening.items():
            reading = text(words.reading(result), "bold yellow" if result.flagged else "")
            table.add_row(text(player), *map(text, words.figures(result)), reading)
        show(table)
    for player, result in screening.items():
        if result.asks and (everything or words.is_notable(result)):
            say()
            say(f"{player}: {words.reading(result)}", style="bold")
            for sentence in words.account(result):
                say(sentence, indent=2)
            if result.weightiest:
                say("The asks that weigh most:", indent=2)
            for hit in result.weightiest:
                say(words.cited(hit), indent=4)
    for heading, names in words.left_out(screening):
        say()
        say(f"{heading}:")
        for name in names if everything else names[:_NAMED]:
            say(name, indent=2)
        if len(names) > _NAMED and not everything:
            say(f"and {len(names) - _NAMED:,} more, which --all names", style="dim", indent=2)
    if remedy := words.remedy(screening):
        say(remedy)
    if meaning := words.meaning(screening):
        say()
        say(" ".join(meaning), style="dim")
