"""What one viewer can know at one line."""

from abc import ABC, abstractmethod
from functools import cached_property
from math import log2
from typing import Any, Protocol

from referee.english import does, some_lines_named, subject
from referee.errors import KnowledgeError
from referee.family.chances import percent
from referee.family.reasons import Argument, in_brief
from referee.family.replay import Replay
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.log import Entry, Log
from referee.model.validator import rules_named
from referee.shown import Shown


class Knowledge(Shown, ABC):
    """The chance that each player holds each card, after `line`, as `viewer` (None for the public) can know it.

    Every deal that fits what the viewer saw, with the fewest offences, is equally likely. A chance of 0
    or 1 is a proof. If not `exact`, the others are sampled, and `error` is the largest 95% half-width.
    `deals` is how many deals are left, where no stock leaves that open. `passed_over` has the lines of any misses
    for `?` that were taken only to pass the turn, because there were too many ways to fill them in.
    """

    passed_over: tuple[int, ...] = ()
    replay: Replay

    def __init__(
        self, game: Game, line: int, viewer: str | None, *, exact: bool, error: float, deals: float | None
    ) -> None:
        self.game = game
        self.line = line
        self.viewer = viewer
        self.exact = exact
        self.error = error
        self.deals = deals

    @abstractmethod
    def chance_at(self, seat: int, name: str) -> float:
        """The chance for a card, or for at least one card of a rank, in standard spelling."""

    @abstractmethod
    def argument(self, seat: int, name: str, holds: bool) -> Argument:
        """Why the seat certainly does, or does not, hold it."""

    @property
    def bits(self) -> float | None:
        """How much is still hidden: log2 of `deals`."""
        return None if self.deals is None else log2(self.deals)

    @property
    def ignored_rules(self) -> tuple[str, ...]:
        """The kinds of the table's own rules. Odds take only the built-in ones as evidence."""
        return ignored_rules(self.game)

    @property
    def keys(self) -> tuple[str, ...]:
        """What `odds` has a chance for: cards, or ranks where asks name a rank."""
        return self.game.deck.ranks if self.game.rules.bare_ranks else self.game.deck.cards

    @cached_property
    def odds(self) -> dict[str, dict[str, float]]:
        """Per player and card, the chance of holding it now."""
        return {
            player: {name: self.chance_at(seat, name) for name in self.keys} for player, seat in self.game.seats.items()
        }

    def chance(self, player: str, card: str) -> float:
        """The chance that the player holds the card; for a rank, at least one card of it."""
        return self.chance_at(*self._cell(player, card))

    def why(self, player: str, card: str, *, steps: bool = False) -> list[str]:
        """The chain of lines behind a certainty, in sentences. For a mere chance, one sentence says so.

        More than eight are folded into one that gives the argument, unless all the `steps` are asked for.
        """
        seat, name = self._cell(player, card)
        player, chance, deck = self.game.players[seat], self.chance_at(seat, name), self.game.deck
        if 0 < chance < 1:
            return [f"It is not certain: the chance that {does(player, 'has')} {deck.show(name)} is {percent(chance)}."]
        reasons, says_it = self.argument(seat, name, chance == 1)
        conclusion = [] if says_it else [f"So {holding(player, name, deck, holds=chance == 1)}."]
        shown = reasons if steps else in_brief(reasons, self.replay.numbering)
        return [reason.text for reason in shown] + conclusion

    def _cell(self, player: str, card: str) -> tuple[int, str]:
        deck = self.game.deck
        name = (self.game.rules.bare_ranks and deck.names.find_rank(card)) or deck.names.lookup(card)
        if self.game.rules.bare_ranks and not deck.is_rank(name):
            raise KnowledgeError(f"in this game the odds are by rank: ask about {deck.rank_of(name)}, not {name}.")
        return self.game.seats[self.game.player(player)], name

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries, ready for JSON."""
        odds = {player: dict(row) for player, row in self.odds.items()}
        fields = ("exact", "error", "deals", "bits")
        place = {"line": self.line, "viewer": self.viewer, "odds": odds, "passed_over": list(self.passed_over)}
        return place | {key: getattr(self, key) for key in fields} | {"ignored_rules": list(self.ignored_rules)}

    def caption(self) -> str:
        who = subject(self.viewer) if self.viewer else "everyone"
        how = "exact" if self.exact else f"sampled, within ±{self.error:.1%} at 95%"
        if self.passed_over:
            leaving_out = f"leaving out the unnamed misses at {some_lines_named(self.passed_over)}"
            how = f"{how}, and {leaving_out}" if self.error else leaving_out
        left = f"; {_so_many_deals(self.deals)} left, {self.bits:.1f} bits" if self.deals else ""
        unused = f", without regard to {rules_named(self.ignored_rules)}" if self.ignored_rules else ""
        return f"What {who} can know after line {self.line} ({how}{left}){unused}"

    def rows(self) -> list[tuple[str, list[float]]]:
        """Each card that might be in a hand, as people read it, with its chance for each player."""
        deck = self.game.deck
        rows = [
            (deck.many(key) if deck.is_rank(key) else deck.show(key), [row[key] for row in self.odds.values()])
            for key in self.keys
        ]
        return [(label, chances) for label, chances in rows if any(chances)]

    def __repr__(self) -> str:
        return f"<Knowledge of {self.viewer or 'the public'} after line {self.line}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


def ignored_rules(game: Game) -> tuple[str, ...]:
    """Those that the log names, and those that were supplied with it."""
    supplied = [validator.kind for validator in game.validators]
    return tuple(dict.fromkeys([*(game.header.validators or ()), *supplied]))


def holding(player: str, name: str, deck: Deck, *, holds: bool) -> str:
    """`Ann has A♠`, `Ann does not have A♠`, `Ann has no aces`."""
    if holds:
        return f"{does(player, 'has')} {deck.show(name)}"
    if deck.is_rank(name):
        return f"{does(player, 'has')} {deck.some(name, 0)}"
    return f"{does(player, 'does')} not have {deck.show(name)}"


class Watcher(Protocol):
    """Follows a game, seeing only what its sight allows."""

    @property
    def replay(self) -> Replay: ...

    def apply(self, entry: Entry) -> None: ...

    def missing(self) -> str | None:
        """Why the viewer's own hand is not known now, if it is not."""

    def view(self, line: int) -> Knowledge:
        """Raises `KnowledgeError` if the viewer's own hand is not known, or the log is impossible."""


def entries_up_to(log: Log, at: int | None) -> tuple[int, list[Entry]]:
    """The line meant, by default the last, and the entries as far as it."""
    at = log.last_line if at is None else at
    if at < 1 or (log.events and at > log.last_line):
        raise KnowledgeError(f"there is no line {at}: this game ends at line {log.last_line}.")
    return at, [entry for entry in log.entries if entry.line <= at]


def _so_many_deals(deals: float) -> str:
    if deals >= 1e7:
        return f"{deals:.2g} deals".replace("e+", "×10^").replace("^0", "^")
    return "1 deal" if round(deals) == 1 else f"{deals:,.0f} deals"
