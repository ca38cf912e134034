"""Chips, wins, books and losses, added up over many games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from referee.english import counted
from referee.family.outcome import Purpose
from referee.verdict.ledger import settle
from referee.verdict.report import Report, Transfer
from referee.verdict.roster import Roster
from referee.verdict.words import how_to_mend


class GameLine(NamedTuple):
    """`books` and `lost` are empty in a game without any. `uncounted` has the notes on results that do not count."""

    name: str
    status: str
    chips: dict[str, int]
    date: str | None
    finished: bool
    winners: list[str]
    books: dict[str, int]
    lost: dict[str, int]
    uncounted: list[str]


class Accounts:
    """The `roster` says which players are the same across games."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.games: list[GameLine] = []
        self.chips: dict[str, int] = {}
        self.played = Counter[str]()
        self.wins = Counter[str]()
        self.books = Counter[str]()
        self.lost = Counter[str]()
        self.offences: dict[str, Counter[str]] = {}
        self.doubts = Counter[str]()
        """For each player, the doubts in which they are accused. These are no offences, and move no chips."""

    def add(self, name: str, report: Report) -> GameLine:
        known_as = {player: self._roster.known_as(player) for player in report.players}
        self.games.append(game := _line_for(name, report, known_as))
        for player, net in game.chips.items():
            self.chips[player] = self.chips.get(player, 0) + net
            self.offences.setdefault(player, Counter())
            self.played[player] += 1
        self.wins.update(game.winners)
        self.books.update(game.books)
        self.lost.update(game.lost)
        for infraction in report.infractions:
            self.offences[known_as[infraction.player]][infraction.kind] += 1
        for doubt in report.doubts:
            self.doubts.update({known_as[offence.player] for offence in doubt.offences})
        for player in {payment.payer for payment in report.payments if payment.purpose is Purpose.UNPINNED}:
            self.offences[known_as[player]]["not pinned down"] += 1
        return game

    @property
    def for_chips(self) -> bool:
        return any(any(game.chips.values()) for game in self.games)

    def counts(self) -> dict[str, Counter[str]]:
        """By its heading, each count that these games have."""
        scores = {name: count for name, count in (("Books", self.books), ("Lost", self.lost)) if count}
        return {"Games": self.played, "Wins": self.wins, **scores}

    def offences_of(self, player: str) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in self.offences[player].most_common()) or "none"

    def standings(self) -> list[str]:
        """The players by wins, then chips, then books."""
        return sorted(self.chips, key=lambda player: (-self.wins[player], -self.chips[player], -self.books[player]))

    def settlement(self) -> tuple[Transfer, ...]:
        return settle(self.chips)

    def running(self) -> Iterator[tuple[GameLine, dict[str, int]]]:
        """Each game, with its players' totals after it."""
        totals = Counter[str]()
        for game in self.games:
            totals.update(game.chips)
            yield game, {player: totals[player] for player in game.chips}

    def rows(self) -> Iterator[list[str | int]]:
        """A row for each player of each game, with the running total, under a row of column names."""
        yield ["game", "status", "player", "chips", "running", "date", "wins", "books", "lost"]
        for game, totals in self.running():
            for player, net in game.chips.items():
                score: list[str | int] = [counts.get(player, "") for counts in (game.books, game.lost)]
                won = int(player in game.winners)
                yield [game.name, game.status, player, net, totals[player], game.date or "", won, *score]

    def to_dict(self) -> dict[str, Any]:
        counts = {"played": self.played, "wins": self.wins, "books": self.books, "lost": self.lost}
        counts["doubts"] = self.doubts
        return {
            "games": [game._asdict() for game in self.games],
            "chips": self.chips,
            "offences": {player: dict(kinds) for player, kinds in self.offences.items()},
            "settlement": [transfer.to_dict() for transfer in self.settlement()],
            **{key: {player: count[player] for player in self.chips} for key, count in counts.items()},
        }


def caveats(game: GameLine, report: Report, source: str | None) -> Iterator[str]:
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
        return GameLine(name, report.status, chips, report.date, False, [], {}, {}, [])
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
    )
