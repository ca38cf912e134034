"""The public state of an asking game: the hands' sizes, the turn, and whether it is over."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from referee.asking.scoring import Scoring
from referee.asking.steps import BOOKED, Lot
from referee.asking.story import Story
from referee.asking.turns import Turns, gathered
from referee.engine.conditions import Term, all_of, any_of, not_
from referee.engine.unary import Circuit
from referee.engine.unknowns import Question, Reading, Unknowns
from referee.engine.worlds import Offence
from referee.events import End
from referee.family.outcome import Ending
from referee.family.procedure import Breach, out_of_turn
from referee.family.sight import Sight
from referee.model.log import Log


class Position(Scoring):
    def __init__(self, log: Log, sight: Sight, reading: Reading) -> None:
        super().__init__(log, sight)
        self._log = log
        sizes = self.game.hand_sizes(self.dealer)
        # Where any draw may make a book and empty a hand, the simplex is lost among the cases.
        needs_unary = self.rules.show_books == "automatic" and sum(sizes) < len(self.deck.cards)
        unknowns = Unknowns(reading, Circuit() if needs_unary else None)
        self.story = Story(self.deck, sizes, unknowns, due_on_own_turn=self.rules.must_claim)
        self.turns = Turns(
            self.rules, sizes, self.story.stock, (self.dealer + self.rules.first_seat) % len(sizes), self.story.unknowns
        )
        self.out_of_play: tuple[str, ...] = ()
        """The cards booked or claimed, or their bare ranks where the log does not say which."""
        self.askable: dict[tuple[str, Lot], list[str]] = {}
        """A cache of what a hand may ask for with just these cards of a rank. Only the rules bear on that."""
        self._last_asker: int | None = None
        self._has_hit = False
        """Whether the last ask was a hit, and no book has followed it yet."""
        self._went_on: Term = False
        """Since the last ask, the turn has gone on as far as a refill."""
        self._may_still_book: Sequence[int] = ()
        self._booked_out: Mapping[int, Term] = {}
        self._moment: Hashable = None
        """Which part of the event in hand has been reached, to tell its questions apart."""
        self.open_breaches: Mapping[Offence, Breach] = {}
        """The offences of procedure that happened in some readings of the log, as far as a replay can tell."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.story = self.story.copy()
        twin.turns = self.turns.copy(twin.story.unknowns)
        return twin

    def to_act(self) -> list[int]:
        return [] if self.outcome.finished else list(self.turns.to_act())

    def cards_held(self, seat: int) -> int | None:
        cards = self.turns.size_after_draws(seat)
        return cards if isinstance(cards, int) else None

    @property
    def unknowns(self) -> Unknowns:
        return self.story.unknowns

    def _question(self, about: Hashable) -> Question:
        return Question(self.at, (self._moment, about))

    def breach(self, seat: int, breach: Breach | None, rank: str | None = None) -> None:
        if breach is None or breach.when is True:
            super().breach(seat, breach, rank)
        elif breach.when is not False:
            offence = Offence(self.at, seat, breach.kind, rank)
            self.open_breaches = {**self.open_breaches, offence: breach}
            self.unknowns.offences.append((offence, breach.when))

    def may_book(self, seat: int) -> bool:
        """Whether a book by this seat would still count."""
        return self.ended_at is None or seat in self._may_still_book

    def sets_in_play(self) -> list[str]:
        """The sets that the log does not show to have been claimed."""
        return [rank for rank, cards in self.deck.sets.items() if cards[0] not in self.out_of_play]

    def _move(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        sizes = self.turns.sizes
        for rank, lot in lots.items():
            self.story.move(self.at, giver, taker, rank, lot)
            sizes[giver] -= (cards := lot.size)
            if taker != BOOKED:
                sizes[taker] += cards
        if (sizes[giver] <= 0) is not False:
            self._emptied(giver, by_book=taker == BOOKED)

    def _emptied(self, seat: int, *, by_book: Term) -> None:
        """The seat has parted with cards, which may have been its last."""
        out = all_of((by_book, self.turns.sizes[seat] <= 0))
        self._booked_out = gathered([*self._booked_out.items(), (seat, out)])
        self._check_end()

    def _require(self, condition: Term, otherwise: str) -> None:
        """The event in hand can only have happened if the condition holds."""
        if condition is False:
            self.outcome.refute(self.at, otherwise)
        else:
            self.unknowns.require(self.at, condition)

    def _judge_turn(self, seat: int, deed: str, due: Mapping[int, Term], rank: str | None) -> None:
        others = {other: when for other, when in due.items() if other != seat}
        if (lawful := due.get(seat, False)) is not True and (
            breach := out_of_turn(self.players[seat], deed, self.names(others))
        ):
            self.breach(seat, breach._replace(when=all_of((not_(lawful), any_of(others.values())))), rank)

    # The end

    def _check_end(self) -> None:
        if self.ended_at is not None:
            return
        endings = self.endings()
        self.perhaps_over = self.unknowns.named_condition(any_of((self.perhaps_over, *endings.values())))
        if self.perhaps_over is True:
            self.outcome.ending = next(ending for ending, when in endings.items() if when is True)
            self.ended_at = self.at
            # The asker's books belong to the same moment, as do all that were dealt.
            self._may_still_book = self.story.seats if self._last_asker is None else (self._last_asker,)
            self._decide()

    def endings(self) -> dict[Ending, Term]:
        turns, ends = self.turns, self.rules.ends
        will_draw = any_of((bool(self.rules.refills) and turns.stock > 0, *map(turns.owes, turns.debts)))
        no_cards = all_of((*(size <= 0 for size in turns.sizes), not_(will_draw)))
        return {
            Ending.FIRST_OUT: self.rules.ends_when_out and any_of(self.gone_out().values()),
            Ending.ALL_BOOKS: len(self.out_of_play) >= len(self.deck.cards) or no_cards,
            Ending.MAJORITY: ends == "majority" and self._has_majority(self.sets_in_play()),
            Ending.STOCK_EMPTY: ends == "first-out-or-stock" and turns.stock <= 0,
        }

    def gone_out(self) -> Mapping[int, Term]:
        if self.rules.ends == "first-out-by-book":
            return self._booked_out
        return {seat: all_of((size <= 0, not_(self.turns.owes(seat)))) for seat, size in enumerate(self.turns.sizes)}

    def _decide(self) -> None:
        self._name_winners([seat for seat, when in self.gone_out().items() if when is True])

    def _on_end(self, event: End) -> None:
        super()._on_end(event)
        self._may_still_book = ()
