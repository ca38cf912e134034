"""Running chips over many games."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.family.outcome import Purpose
from referee.user_text import folded
from referee.verdict.ledger import settle
from referee.verdict.report import Report, Transfer


class GameLine(NamedTuple):
    name: str
    status: str
    chips: dict[str, int]


class Accounts:
    """Players are the same across games if their names are, whatever the case."""

    def __init__(self) -> None:
        self.games: list[GameLine] = []
        self.chips: dict[str, int] = {}
        self.played = Counter[str]()
        self.wins = Counter[str]()
        self.offences: dict[str, Counter[str]] = {}
        self._names: dict[str, str] = {}

    def add(self, name: str, report: Report) -> None:
        known_as = {player: self._names.setdefault(folded(player), player) for player in report.players}
        chips = {known_as[player]: net for player, net in report.chips.items()}
        self.games.append(GameLine(name, report.status, chips))
        for player, net in chips.items():
            self.chips[player] = self.chips.get(player, 0) + net
            self.offences.setdefault(player, Counter())
            self.played[player] += 1
        if report.status != "impossible":
            self.wins.update(known_as[player] for player in report.winners)
        for infraction in report.infractions:
            self.offences[known_as[infraction.player]][infraction.kind] += 1
        for player in {payment.payer for payment in report.payments if payment.purpose is Purpose.UNPINNED}:
            self.offences[known_as[player]]["not pinned down"] += 1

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
        yield ["game", "status", "player", "chips", "running"]
        for game, totals in self.running():
            for player, net in game.chips.items():
                yield [game.name, game.status, player, net, totals[player]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": [game._asdict() for game in self.games],
            "chips": self.chips,
            "offences": {player: dict(kinds) for player, kinds in self.offences.items()},
            "settlement": [transfer.to_dict() for transfer in self.settlement()],
        }
