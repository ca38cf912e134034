"""The ledger: chips, wins, books and losses, added up over many games."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from datetime import date
from functools import partial
from typing import Any, NamedTuple, Unpack

from referee.english import counted
from referee.errors import LogError
from referee.family.outcome import Purpose
from referee.formats.reading import Options
from referee.model.log import Log
from referee.model.offence_kinds import offence_in_words
from referee.model.validator import Validator, checked_validators
from referee.shown import Shown
from referee.verdict.archive import Source, game_name
from referee.verdict.audit import audit
from referee.verdict.history import History, history_of
from referee.verdict.ledger import settle, still_owed
from referee.verdict.report import Report, Transfer
from referee.verdict.served import is_served
from referee.verdict.words import how_to_mend, points_of

COLUMNS = "game", "status", "player", "chips", "running", "date", "wins", "books", "lost"
"""The keys of a ledger's rows."""


class GameLine(NamedTuple):
    """One game of a ledger.

    `books` and `lost` are empty in a game without any. `uncounted` has the notes on results that do not count.
    `points` are each player's or team's, where the game is not won by the number of books.
    """

    name: str
    status: str
    chips: dict[str, int]
    date: str | None
    finished: bool
    winners: list[str]
    books: dict[str, int]
    lost: dict[str, int]
    uncounted: list[str]
    points: dict[str, int]


class Ledger(Shown):
    """Many games, added up. Get one from `ledger`.

    `games` are in the order of play. By player, it has the net `chips`, the games `played`, the `wins`, the `books`,
    the lives or letters `lost`, the `offences` by kind, and the `doubts`. `settled` are the debts that the logs record
    as paid. `errors` has the message for each game that cannot be read, and so is left out.
    `notes` say what was assumed, and which games count for less than they seem to.
    """

    def __init__(self, history: History[Any]) -> None:
        self._roster, self._name, self._with_paths = history.roster, history.name, history.with_paths
        self.notes = list(history.notes)
        self.errors: list[str] = []
        self.games: list[GameLine] = []
        self.chips: dict[str, int] = {}
        self.settled: list[Transfer] = []
        self.played = Counter[str]()
        self.wins = Counter[str]()
        self.books = Counter[str]()
        self.lost = Counter[str]()
        self.offences: dict[str, Counter[str]] = {}
        self.doubts = Counter[str]()
        """For each player, the doubts in which they are accused. These are no offences, and move no chips."""

    def add(self, source: str | None, number: int, report: Report) -> GameLine:
        name = game_name(source, number, report.id)
        known_as = {player: self._roster.known_as(player) for player in report.players}
        self.games.append(game := _line_for(name, report, known_as))
        for player, net in game.chips.items():
            self.chips[player] = self.chips.get(player, 0) + net
            self.offences.setdefault(player, Counter())
            self.played[player] += 1
        self.settled += [Transfer(known_as[paid.payer], known_as[paid.payee], paid.chips) for paid in report.settled]
        self.wins.update(game.winners)
        self.books.update(game.books)
        self.lost.update(game.lost)
        for infraction in report.infractions:
            self.offences[known_as[infraction.player]][infraction.kind] += 1
        for doubt in report.doubts:
            self.doubts.update({known_as[offence.player] for offence in doubt.offences})
        for player in {payment.payer for payment in report.payments if payment.purpose is Purpose.UNPINNED}:
            self.offences[known_as[player]]["not pinned down"] += 1
        as_named = game._replace(name=self._name(source, number, report.id))
        self.notes += _caveats(as_named, report, source if self._with_paths else None)
        return game

    @property
    def for_chips(self) -> bool:
        return bool(self.settled) or any(any(game.chips.values()) for game in self.games)

    def counts(self) -> dict[str, Counter[str]]:
        """By its heading, each count that these games have."""
        scores = {name: count for name, count in (("Books", self.books), ("Lost", self.lost)) if count}
        return {"Games": self.played, "Wins": self.wins, **scores}

    def offences_of(self, player: str) -> str:
        counts = self.offences[player].most_common()
        return ", ".join(f"{offence_in_words(kind)} ({count})" for kind, count in counts) or "none"

    @property
    def standings(self) -> list[str]:
        """The players by wins, then chips, then books."""
        return sorted(self.chips, key=lambda player: (-self.wins[player], -self.chips[player], -self.books[player]))

    @property
    def owed(self) -> dict[str, int]:
        """Each player's chips, less what has been settled. Whoever owes has a negative number."""
        return still_owed(self.chips, self.settled)

    @property
    def settlement(self) -> tuple[Transfer, ...]:
        """The few payments that settle what is still owed."""
        return settle(self.owed)

    def running(self) -> Iterator[tuple[GameLine, dict[str, int]]]:
        """Each game, with its players' totals after it."""
        totals = Counter[str]()
        for game in self.games:
            totals.update(game.chips)
            yield game, {player: totals[player] for player in game.chips}

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield a row for each player of each game, with the `running` total of chips. It suits `pandas.DataFrame`."""
        for game, totals in self.running():
            for player, net in game.chips.items():
                score = int(player in game.winners), game.books.get(player), game.lost.get(player)
                cells = game.name, game.status, player, net, totals[player], game.date, *score
                yield dict(zip(COLUMNS, cells, strict=True))

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries and lists, ready for JSON."""
        counts = {"played": self.played, "wins": self.wins, "books": self.books, "lost": self.lost}
        counts["doubts"] = self.doubts
        return {
            "games": [game._asdict() for game in self.games],
            "chips": self.chips,
            "offences": {player: dict(kinds) for player, kinds in self.offences.items()},
            "settlement": [transfer.to_dict() for transfer in self.settlement],
            **{key: {player: count[player] for player in self.chips} for key, count in counts.items()},
            "settled": [transfer.to_dict() for transfer in self.settled],
            "owed": self.owed,
        }

    def __repr__(self) -> str:
        return f"<Ledger of {self.extent()}>"

    def extent(self) -> str:
        """`12 games and 4 players; 1 unreadable`."""
        unreadable = f"; {len(self.errors)} unreadable" if self.errors else ""
        return f"{counted(len(self.games), 'game')} and {counted(len(self.chips), 'player')}{unreadable}"


def ledger(
    sources: Iterable[Source],
    executor: Executor | None = None,
    *,
    validators: Iterable[Validator] = (),
    since: date | str | None = None,
    ahead: int | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Unpack[Options],
) -> Ledger:
    """Add up the wins, books, chips and offences of many games, and say who pays whom.

    It takes what `audit_many` takes. With `since`, only the games dated on or after that day count. `progress` is told
    how many games are done. A game that cannot be read is left out, and named in the ledger's `errors`.

    >>> referee.ledger(["examples/first.txt", "examples/first.txt"]).chips
    {'Ann': 2, 'Ben': -6, 'Cat': 2, 'Dan': 2}
    """
    work = partial(audit_as_played, validators=checked_validators(validators))
    with closing(history_of(work, sources, executor, since, ahead, progress, options)) as history:
        found = Ledger(history)
        for source, number, report in history:
            if isinstance(report, LogError):
                found.errors.append(str(report))
            else:
                found.add(source, number, report)
    return found


def audit_as_played(log: Log, validators: Iterable[Validator] = ()) -> Report:
    """A table fines only for what everyone at it saw, so its games are judged so here too, and the totals agree."""
    return audit(log, public=is_served(log.header), validators=validators)


def _caveats(game: GameLine, report: Report, source: str | None) -> Iterator[str]:
    """Why the game counts for less than its log says."""
    yield from (f"{game.name}: {note}" for note in game.uncounted)
    if report.status in ("impossible", "undecided"):
        moved = "its chips may be incomplete" if report.payments else "it moves no chips"
        remedy = f" {how_to_mend(source)}" if report.conflict else ""
        yield f"{game.name} is {report.summary()}, so {moved}.{remedy}"
    if report.doubts:
        doubts = counted(len(report.doubts), "doubt")
        yield f"{game.name} has {doubts}, which nobody has confirmed, so no fine is counted. Audit it to see why."


def _line_for(name: str, report: Report, known_as: Mapping[str, str]) -> GameLine:
    """An impossible game counts for nothing, since any of its lines may be the slip."""
    chips = {known_as[player]: net for player, net in report.chips.items()}
    if report.status == "impossible":
        return GameLine(name, report.status, chips, report.date, False, [], {}, {}, [], {})
    books = {known_as[player]: len(made) for player, made in report.books.items()}
    return GameLine(
        name,
        report.status,
        chips,
        report.date,
        report.finished,
        winners=[known_as[player] for player in report.winners],
        books=books if any(books.values()) else {},
        lost={known_as[player]: lost for player, lost in (report.lost or {}).items()},
        uncounted=list(report.uncounted),
        points={known_as.get(side, side): points for side, points in points_of(report).items()},
    )
