"""Why a move is good or bad, in a player's words. Each clause is a fact of the position, or is marked as a guess."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.asking.coach.signs import Signs
from referee.asking.odds.knowledge import AskingKnowledge
from referee.engine.amounts import highest
from referee.engine.arrays import Ints
from referee.english import does, in_words, opening, subject, verb, whom, whose
from referee.family.chances import percent, roughly
from referee.family.knowledge import holding

_TELLING = 0.08
"""How far reading the asks must move a chance for that to be a reason."""


class Risk(NamedTuple):
    """The rank that a move does most harm to, and whether the best move was in that rank."""

    rank: int
    was_best: bool


class Reasons:
    def __init__(self, view: AskingKnowledge, held: Ints, signs: Signs | None, sure_books: Collection[str]) -> None:
        self._view, self._signs, self._sure_books = view, signs, sure_books
        self._replay, self._deck, self._seat = view.replay, view.game.deck, view.replay.sight.seat or 0
        self._player = view.replay.players[self._seat]
        self._held: dict[str, int] = dict(zip(self._deck.ranks, held.tolist(), strict=True))

    def for_ask(self, target: int, wanted: str, read: float, risk: Risk | None, can_wait: Collection[str]) -> str:
        """`risk` is None for an ask that is as good as the best. `can_wait` are sure cards that it comes before."""
        rank, name = self._deck.rank_of(wanted), self._replay.players[target]
        if (chance := self._view.chance_at(target, wanted)) == 1:
            clauses = [self._sure(name, wanted, rank)]
        elif chance == 0:
            clauses = [f"{holding(name, wanted, self._deck, holds=False)}, so this can only miss"]
        else:
            clauses = [self._doubtful(target, rank, chance, read)]
        if risk:
            clauses += [self._harm(risk, target, rank, may_miss=chance < 1)]
        elif chance == 0:
            clauses += [self._use_of_a_miss(wanted, rank)]
        elif can_wait and read < 0.9:
            clauses += [f"the doubtful card comes first, as {self._deck.show_all(can_wait)} can wait"]
        return f"{opening('; '.join(clauses))}."

    def for_claim(self, rank: str, holders: Mapping[str, str], chance: float, read: float, *, can_ask: bool) -> str:
        cards, seats, side = self._deck.many(rank), self._replay.seats, self._replay.side_of(self._seat)
        if chance == 1:
            return opening(f"{subject(self._player)} can place all the {cards} for certain.")
        if lost := [card for card in holders if not any(self._view.chance_at(mate, card) for mate in side)]:
            return f"The other team has {self._deck.show_all(lost)}, so this claim is wrong."
        places = {card: self._view.chance_at(seats[holder], card) for card, holder in holders.items()}
        weakest = min(places, key=places.__getitem__)
        if places[weakest] == 0:
            return opening(f"{holding(holders[weakest], weakest, self._deck, holds=False)}, so this claim is wrong.")
        if chance == 0:
            return f"No deal that fits the play puts the {cards} like this, so this claim is wrong."
        doubtful = [card for card, place in places.items() if place < 1]
        guess = self._deck.show_all(doubtful) if len(doubtful) < 3 else f"{in_words(len(doubtful))} of the {cards}"
        last = "" if can_ask else "; no ask is left to make"
        return f"This guesses at {guess}, and is right {roughly(read)} of the time{last}."

    def _own(self, rank: str) -> str:
        return f"{does(self._player, 'has')} {self._deck.some(rank, self._held[rank])}"

    def _has_asked(self, seat: int, rank: str) -> bool:
        return bool(self._signs and self._signs.asked[seat, self._deck.places[rank][0]])

    def _sure(self, target: str, wanted: str, rank: str) -> str:
        surely = f"{subject(target)} surely {verb(target, 'has')}"
        if rank not in self._sure_books:
            return f"{self._own(rank)}, and {surely} {'at least one' if wanted == rank else self._deck.show(wanted)}"
        sure = f"{surely} {self._deck.show(wanted)}"
        if self._held[rank] + 1 >= self._replay.book_size(rank):
            return f"{sure}, which completes the {'set' if self._replay.rules.teams else 'book'}"
        return f"{sure}, and {subject(self._player)} can gather the {self._deck.many(rank)} without a miss"

    def _doubtful(self, target: int, rank: str, chance: float, read: float) -> str:
        name, cards, own, about = self._replay.players[target], self._deck.many(rank), self._own(rank), roughly(read)
        opener = self._signs.openers.get(self._deck.places[rank][0]) if self._signs else self._seat
        if opener is None:
            last = ", one short of a book" if 1 < self._held[rank] == self._replay.book_size(rank) - 1 else ""
            return f"{own}{last}, and this opens the {self._deck.rank_word}; the chance is {about}"
        if self._has_asked(target, rank) and read >= chance + _TELLING:
            deed = "opened the" if opener == target else "asked for"
            return (
                f"{own}, and {subject(name)} {deed} {cards}, which lifts the chance from {percent(chance)} to {about}"
            )
        if abs(read - chance) >= _TELLING:
            way = "lift" if read > chance else "lower"
            return f"{own}, and the asks so far {way} the chance from {percent(chance)} to {about}"
        if self._view.chance_at(target, rank) == 1:
            return f"{own}, and {subject(name)} must have some; the chance is {about}"
        return f"{own}, and the chance is {about}"

    def _use_of_a_miss(self, wanted: str, rank: str) -> str:
        if self._replay.rules.teams:
            return f"it shows {whose(self._player)} team that {self._deck.show(wanted)} is wanted"
        if self._has_asked(self._seat, rank):
            return f"it shows none of {whose(self._player)} other cards"
        return "no other ask promises much more"

    def _harm(self, risk: Risk, target: int, asked: str, *, may_miss: bool) -> str:
        rank = self._deck.ranks[risk.rank]
        cards = self._deck.many(rank)
        if rank == asked and (risk.was_best or self._has_asked(self._seat, rank) or not self._signs):
            return f"another ask does more for the {cards}" if risk.was_best else f"it does little for the {cards}"
        if rank == asked:
            return f"it draws attention to {whose(self._player)} {cards}"
        if not may_miss:
            return f"the {cards} matter more"
        movers = self._replay.turns.after_miss(self._seat, target)
        mover = max(movers, key=lambda seat: self._view.chance_at(seat, rank))
        if self._view.chance_at(mover, rank) < 1 or mover in self._replay.side_of(self._seat):
            return f"a miss leaves the {cards} to others" if risk.was_best else f"a miss puts the {cards} at risk"
        name = self._replay.players[mover]
        gives = "is likely to give" if self._replay.rules.has_luck and highest(self._replay.turns.stock) else "gives"
        threat = f"{does(name, 'has')} {self._deck.show(rank)}{self._exposed(risk.rank)}"
        return f"a miss {gives} the turn to {whom(name)}, and {threat}"

    def _exposed(self, rank: int) -> str:
        """The cards of the mover's side that the whole table has seen it take."""
        if not self._signs or self._replay.rules.bare_ranks:
            return ""
        seat = max(self._replay.side_of(self._seat), key=self._signs.showing[:, rank].__getitem__)
        seen, name = int(self._signs.showing[seat, rank]), self._replay.players[seat]
        cards = "card" if seen == 1 else in_words(seen)
        return f" and can take the {cards} that everyone saw go to {whom(name)}" if seen else ""
