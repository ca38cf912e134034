"""The replay of an asking game: its lawful moves, and looking ahead."""

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum
from itertools import product
from typing import Self

from referee.asking.moves import asks_with, certain_books, own_rule_against, possible_asks
from referee.asking.play import Play
from referee.asking.procedure import wrong_target
from referee.engine.unknowns import Reading
from referee.events import Ask, Book, Draw, Event, PassTurn
from referee.family.offers import OpenMove, ask_move, claim_move, move_for
from referee.model.log import Entry


class Stage(IntEnum):
    """How far an ask has got. A lesson takes the stages one at a time."""

    TURN_TAKEN, BOOKS_DUE, ASKED, ANSWERED = range(4)


class AskingReplay(Play):
    """Replays Authors, Go Fish, Literature and their variants."""

    stage = Stage.ANSWERED

    def lawful_moves(self) -> list[OpenMove]:
        events: list[Event] = [draw for player in self.players if self._is_in_order(draw := Draw(player))]
        events += [Book(self.players[seat], rank) for seat, rank in certain_books(self) if self.may_book(seat)]
        moves = [move_for(event, self.game) for event in events]
        for seat in self.story.seats if self.rules.teams and not self.outcome.finished else ():
            if self.rules.claim == "any-time" or seat in self.turns.to_claim():
                moves += [claim_move(self.players[seat], name) for name in self.sets_in_play()]
            moves += [move_for(event, self.game) for event in self.passes_open(seat)]
        for seat in self.to_act():
            ahead = self.before_ask(seat, Stage.BOOKS_DUE)
            if not ahead.outcome.finished:
                moves += self._asks(seat, possible_asks(ahead, seat, ahead.targets(seat)))
        return moves

    def asks_open(self, seat: int, hand: Collection[str]) -> list[OpenMove]:
        """The asks that this hand allows the seat."""
        return self._asks(seat, self.lawful_asks(seat, hand))

    def lawful_asks(self, seat: int, hand: Collection[str]) -> Iterator[tuple[str, int]]:
        """The same as names and targets, one at a time."""
        asks = product(asks_with(self, hand), self.targets(seat))
        if not self.game.validators:
            return asks
        forbids = self.own_rule_against(seat, hand)
        return (ask for ask in asks if not forbids(*ask))

    def own_rule_against(self, seat: int, hand: Collection[str]) -> Callable[[str, int], str | None]:
        """For the ask that is under way, or else the next."""
        return own_rule_against(self, self.at + (self.stage is Stage.ANSWERED), seat, hand)

    def passes_open(self, seat: int) -> list[PassTurn]:
        """The ways in which the seat may name who goes on."""
        if PassTurn not in self.rules.events or self.outcome.finished or seat not in self.turns.open_to:
            return []
        passes = (PassTurn(self.players[seat], other) for other in self.players if other != self.players[seat])
        return list(filter(self._is_in_order, passes))

    def targets(self, seat: int) -> list[int]:
        """Whom the seat may ask."""
        breaches = [wrong_target(self.players[seat], name, self.turns, self.game) for name in self.players]
        return [other for other, breach in enumerate(breaches) if breach is None or breach.when is not True]

    def before_ask(self, seat: int, stage: Stage) -> Self:
        """A copy at the moment before this seat's next ask, whatever that will be."""
        ahead, player = self.copy(), self.players[seat]
        ahead.go_into(self.next_entry(Ask(player, player, self.deck.cards[0], 0)), stage)
        return ahead

    def read_as(self, reading: Reading) -> Self:
        """A replay of the same entries, as far as the same stage, in which these answers are given."""
        twin = type(self)(self._log, self.sight, self._supplied, {**self.story.unknowns.reading, **reading})
        if self.stage is Stage.ANSWERED:
            return twin.apply_all(self.entries)
        twin.apply_all(self.entries[:-1]).go_into(self.entries[-1], self.stage)
        return twin

    def _asks(self, seat: int, asks: Iterable[tuple[str, int]]) -> list[OpenMove]:
        return [ask_move(self.players[seat], self.players[target], name) for name, target in asks]

    def _is_in_order(self, event: Event) -> bool:
        ahead = self.copy()
        ahead.apply(self.next_entry(event))
        return (ahead.outcome.breaches, ahead.outcome.flaw) == (self.outcome.breaches, self.outcome.flaw)

    def go_into(self, entry: Entry, stage: Stage) -> None:
        """Take an ask as far as one of its stages, from wherever the last call left it."""
        ask = entry.event
        assert isinstance(ask, Ask)
        seat, target = self.seats[ask.player], self.seats[ask.target]
        if self.stage is Stage.ANSWERED:
            self.pass_over(entry)
            self._take_turn(ask, seat)
        if stage >= Stage.BOOKS_DUE:
            self.story.pause(self.at, seat)
        if stage >= Stage.ASKED and self.stage is not Stage.ASKED:
            self._put_question(ask, seat, target)
        if stage is Stage.ANSWERED:
            self._give_answer(ask, seat, target)
        self.stage = stage
