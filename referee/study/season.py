"""A season: the ledger, the screen and each player's progress, from one reading of the games."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, NamedTuple, Unpack

from referee.errors import LogError
from referee.events import Ask
from referee.family.outcome import Ending
from referee.formats.reading import Options
from referee.model.log import Log
from referee.model.validator import Validator, checked_validators
from referee.shown import Shown
from referee.study.progress import GradedGame, Losses, Progress, graded, losses_in
from referee.verdict.accounts import Ledger, audit_as_played
from referee.verdict.archive import Source, Worked, game_title
from referee.verdict.history import History, history_of
from referee.verdict.report import Report
from referee.verdict.screen import COPY, Examination, Screener, Screening, examine


class Studied(NamedTuple):
    report: Report
    examination: Examination
    losses: Losses


@dataclass(frozen=True, repr=False)
class Season(Shown):
    """A season's `ledger`, its `screening` for peeking, and each player's `progress`. Get one from `season`.

    `progress` is None without the coach. `notes` say which games count for less, or more, than they seem to, and
    which are `unreadable`. Those two are for the players, so they have no file's path.
    """

    ledger: Ledger
    screening: Screening
    progress: list[Progress] | None
    notes: list[str]
    unreadable: list[str]

    @property
    def errors(self) -> list[str]:
        """The message for each game that cannot be read, and so is left out."""
        return self.ledger.errors

    def __repr__(self) -> str:
        return f"<Season of {self.ledger.extent()}>"

    def progress_by_game(self) -> dict[str, list[Progress]]:
        by_game = defaultdict(list)
        for progress in self.progress or ():
            by_game[progress.game].append(progress)
        return by_game

    def about_progress(self) -> str:
        if not self.progress:
            return (
                "No game could be graded. That takes a finished asking game, with a deck and rules that the coach "
                "was fitted for, in which a player's hand is known."
            )
        return (
            "Each figure is the books, or sets, that a player's moves lost in a game, against the coach's best moves. "
            "Lower is better. Only finished games in which the hand is known count. They are estimates, from a model "
            "of play that was fitted on bots, not people."
        )

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries and lists, ready for JSON."""
        return self.ledger.to_dict() | {
            "standings": self.ledger.standings,
            "screen": self.screening.to_dict(),
            "progress": None if self.progress is None else [progress.to_dict() for progress in self.progress],
            "notes": self.notes,
        }


def season(
    sources: Iterable[Source],
    executor: Executor | None = None,
    *,
    validators: Iterable[Validator] = (),
    coach: bool = True,
    since: date | str | None = None,
    ahead: int | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Unpack[Options],
) -> Season:
    """Sum up a season: standings, chips, offences, the screen for peeking, and each player's progress.

    It takes what `ledger` takes. The `coach` grades every move, which takes about a second a game.

    >>> referee.season("examples/club.jsonl.gz", coach=False)
    <Season of 10 games and 4 players>
    """
    work = partial(study, coach=coach, validators=checked_validators(validators))
    with closing(history_of(work, sources, executor, since, ahead, progress, options, with_paths=False)) as history:
        return _season_of(history, coach=coach)


def study(log: Log, *, coach: bool, validators: Iterable[Validator] = ()) -> Studied:
    report = audit_as_played(log, validators)
    played_out = report.finished and not report.conflict and report.ending not in (Ending.STOPPED, Ending.FORFEIT)
    has_asks = log.game.counts(Ask) and any(isinstance(event, Ask) for event, _, _ in log.entries)
    return Studied(report, examine(log), losses_in(log) if coach and played_out and has_asks else Losses({}))


def _season_of(history: History[Studied], *, coach: bool) -> Season:
    ledger, unfitted = Ledger(history), set[tuple[str, str]]()
    known_as, unreadable = history.roster.known_as, []
    careers: defaultdict[tuple[str, str], list[GradedGame]] = defaultdict(list)
    with closing(Screener()) as screener:
        for source, number, game in history:
            if isinstance(game, LogError):
                ledger.errors.append(str(game))
                where = f" at line {game.line}" if game.line else ""
                unreadable.append(f"{game_title(source, number)} cannot be read{where}, and is left out.")
                screener.add(Worked(source, number, game))
                continue
            players = tuple(map(known_as, game.examination.players))
            screener.add(Worked(source, number, game.examination._replace(players=players)))
            report, name = game.report, ledger.add(source, number, game.report).name
            for player, losses in game.losses.by_player.items():
                key = known_as(player), report.game
                careers[key].append(graded(name, report.date, losses))
                if not game.losses.fitted:
                    unfitted.add(key)
        screening = screener.result()
    notes = list(ledger.notes)
    if copies := sum(game.reason == COPY for game in screening.unused):
        notes.append(f"The screen passes over repeated games ({copies:,}), but the standings count each copy.")
    progress = [Progress(*key, key not in unfitted, own) for key, own in careers.items()]
    return Season(ledger, screening, sorted(progress, key=lambda one: one.mean) if coach else None, notes, unreadable)
