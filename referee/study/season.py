"""A season: the accounts, the screen and each player's progress, from one reading of the games."""

from collections import defaultdict
from contextlib import closing
from typing import Any, NamedTuple

from referee.errors import LogError
from referee.events import Ask
from referee.family.outcome import Ending
from referee.model.log import Log
from referee.study.progress import GradedGame, Losses, Progress, graded, losses_in
from referee.verdict.accounts import Accounts, caveats
from referee.verdict.archive import Worked, game_name
from referee.verdict.audit import audit
from referee.verdict.history import History
from referee.verdict.report import Report
from referee.verdict.screen import COPY, Examination, Screener, Screening, examine


class Studied(NamedTuple):
    report: Report
    examination: Examination
    losses: Losses


class Season(NamedTuple):
    """`notes` say which games count for less, or more, than they seem to. `progress` is None without the coach."""

    accounts: Accounts
    screening: Screening
    progress: list[Progress] | None
    notes: list[str]

    @property
    def errors(self) -> list[str]:
        return [game.error for game in self.screening.unused if game.error]

    def progress_by_game(self) -> dict[str, list[Progress]]:
        by_game = defaultdict(list)
        for progress in self.progress or ():
            by_game[progress.game].append(progress)
        return by_game

    def about_progress(self) -> str:
        if not self.progress:
            return "No game could be graded. That takes a finished asking game, in which a player's hand is known."
        unfitted = any(not progress.fitted for progress in self.progress)
        return (
            "Each figure is the books, or sets, that a player's moves lost in a game, against the coach's best moves. "
            "Lower is better. Only finished games in which the hand is known count. They are estimates, from a model "
            "of play that was fitted on bots, not people."
            + " Nothing was fitted for some of the rules in force, so there a simple rule stands in."
            * unfitted
        )

    def to_dict(self) -> dict[str, Any]:
        return self.accounts.to_dict() | {
            "standings": self.accounts.standings(),
            "screen": self.screening.to_dict(),
            "progress": None if self.progress is None else [progress.to_dict() for progress in self.progress],
            "notes": self.notes,
        }


def study(log: Log, *, coach: bool) -> Studied:
    report = audit(log)
    played_out = report.finished and not report.conflict and report.ending not in (Ending.STOPPED, Ending.FORFEIT)
    has_asks = log.game.counts(Ask) and any(isinstance(event, Ask) for event, _, _ in log.entries)
    return Studied(report, examine(log), losses_in(log) if coach and played_out and has_asks else Losses({}))


def season_of(history: History[Studied], *, coach: bool) -> Season:
    accounts, notes, unfitted = Accounts(history.roster), list(history.notes), set[tuple[str, str]]()
    known_as = history.roster.known_as
    careers: defaultdict[tuple[str, str], list[GradedGame]] = defaultdict(list)
    with closing(Screener()) as screener:
        for source, number, game in history:
            if isinstance(game, LogError):
                screener.add(Worked(source, number, game))
                continue
            players = tuple(map(known_as, game.examination.players))
            screener.add(Worked(source, number, game.examination._replace(players=players)))
            report, name = game.report, game_name(source, number, game.report.id)
            notes += caveats(accounts.add(name, report), report, source)
            for player, losses in game.losses.by_player.items():
                key = known_as(player), report.game
                careers[key].append(graded(name, report.date, losses))
                if not game.losses.fitted:
                    unfitted.add(key)
        screening = screener.result()
    if copies := sum(game.reason == COPY for game in screening.unused):
        notes.append(f"The screen passes over repeated games ({copies:,}), but the standings count each copy.")
    progress = [Progress(*key, key not in unfitted, own) for key, own in careers.items()]
    return Season(accounts, screening, sorted(progress, key=lambda one: one.mean) if coach else None, notes)
