"""Why a move is good or bad, in a player's words. Each clause is a fact of the position, or is marked as a guess."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.asking.coach.signs import Signs
from referee.asking.odds.knowledge import AskingKnowledge
from referee.engine.arrays import Ints
from referee.english import does, in_words, listed, opening, subject, verb, whom, whose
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
        self._view, self._held, self._signs, self._sure_books = view, held, signs, sure_books
        self._replay, self._deck, self._seat = view.replay, view.game.deck, view.replay.sight.seat or 0
        self._player = view.replay.players[self._seat]

    def for_ask(self, target: int, wanted: str, read: float, risk: Risk | None) -> str:
        rank, name = self._deck.rank_of(wanted), self._replay.players[target]
        if (chance := self._view.chance_at(target, wanted)) == 1:
            clauses = [self._sure(name, wanted, rank)]
        elif chance == 0:
            clauses = [f"{holding(name, wanted, self._deck, holds=False)}, so this can only miss"]
        else:
            clauses = [f"{self._own(rank)}, and {self._evidence(target, rank, chance, read)}"]
        if risk:
            clauses += [self._harm(risk, target, rank, may_miss=chance < 1)]
        elif 0 < chance < 1 and (sure := self._sure_cards(rank)):
            clauses += [f"the doubtful card comes first, as {listed(sure)} can wait"]
        return f"{opening('; '.join(clauses))}."

    def for_claim(self, rank: str, holders: Mapping[str, str], chance: float, read: float, *, can_ask: bool) -> str:
        cards, seats = self._deck.many(rank), self._replay.seats
        if chance == 1:
            return opening(f"{subject(self._player)} can place all the {cards} for certain.")
        places = {card: self._view.chance_at(seats[holder], card) for card, holder in holders.items()}
        weakest = min(places, key=places.__getitem__)
        if places[weakest] == 0:
            return opening(f"{holding(holders[weakest], weakest, self._deck, holds=False)}, so this claim is wrong.")
        doubtful = [card for card, place in places.items() if place < 1]
        guess = self._deck.show_all(doubtful) if len(doubtful) < 3 else f"{in_words(len(doubtful))} of the {cards}"
        right = f"is right {roughly(read)} of the time" if chance else "cannot be right"
        return f"This guesses at {guess}, and {right}{'' if can_ask else '; no ask is left to make'}."

    def _own(self, rank: str) -> str:
        return f"{does(self._player, 'has')} {self._deck.some(rank, int(self._held[self._deck.places[rank][0]]))}"

    def _sure(self, target: str, wanted: str, rank: str) -> str:
        surely = f"{subject(target)} surely {verb(target, 'has')}"
        if rank not in self._sure_books:
            return f"{self._own(rank)}, and {surely} {'at least one' if wanted == rank else self._deck.show(wanted)}"
        sure = f"{surely} {self._deck.show(wanted)}"
        if self._held[self._deck.places[rank][0]] + 1 >= self._replay.book_size(rank):
            return f"{sure}, which completes the {'set' if self._replay.rules.teams else 'book'}"
        return f"{sure}, and {subject(self._player)} can gather the {self._deck.many(rank)} without a miss"

    def _evidence(self, target: int, rank: str, chance: float, read: float) -> str:
        name, cards, number = self._replay.players[target], self._deck.many(rank), self._deck.places[rank][0]
        about = roughly(read)
        if self._signs and number not in self._signs.openers:
            return f"this opens the {cards} on a chance of {about}"
        if self._signs and self._signs.asked[target, number] and read >= chance + _TELLING:
            deed = "opened the" if self._signs.openers[number] == target else "asked for"
            return f"{subject(name)} {deed} {cards}, which lifts the chance from {percent(chance)} to {about}"
        if read <= chance - _TELLING:
            return f"the asks so far lower the chance from {percent(chance)} to {about}"
        return f"the chance is {about}"

    def _sure_cards(self, rank: str) -> list[str]:
        rivals = self._replay.opponents_of(self._seat)
        cards = () if self._replay.rules.bare_ranks else self._deck.sets[rank]
        return [self._deck.show(card) for card in cards if any(self._view.chance_at(at, card) == 1 for at in rivals)]

    def _harm(self, risk: Risk, target: int, asked: str, *, may_miss: bool) -> str:
        rank = self._deck.ranks[risk.rank]
        cards = self._deck.many(rank)
        if rank == asked and risk.was_best:
            return f"another ask does more for the {cards}"
        if rank == asked:
            return f"it draws attention to {whose(self._player)} {cards}"
        if not may_miss:
            return f"the {cards} matter more"
        mover = self._replay.turns.after_miss(self._seat, target)
        if self._view.chance_at(mover, rank) < 1 or mover in self._replay.side_of(self._seat):
            return f"a miss leaves the {cards} to others" if risk.was_best else f"a miss puts the {cards} at risk"
        name = self._replay.players[mover]
        turn = f"a miss gives the turn to {whom(name)}, and {does(name, 'has')} {self._deck.show(rank)}"
        return turn + self._exposed(risk.rank)

    def _exposed(self, rank: int) -> str:
        """The cards of the mover's side that the whole table has seen it take."""
        if not self._signs or self._replay.rules.bare_ranks:
            return ""
        seat = max(self._replay.side_of(self._seat), key=self._signs.showing[:, rank].__getitem__)
        seen, name = int(self._signs.showing[seat, rank]), self._replay.players[seat]
        return f" and can take the {in_words(seen)} that everyone saw go to {whom(name)}" if seen else ""
