"""The one entry that may be missing, as unknowns."""

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from functools import partial

from referee.asking.position import Position
from referee.engine.amounts import same
from referee.engine.conditions import Term, all_of, any_of, implies, not_
from referee.engine.unknowns import Question
from referee.events import Ask, Book, Claim, Event
from referee.model.vague import ANYTHING, SOME


class EntryForm(IntEnum):
    """What the entry is. People forget a book most often, and a miss matters least."""

    BOOK_OR_CLAIM, HIT, MISS = range(3)


class MissingEntry:
    """`place` is 0 if nothing is missing, and otherwise 1 more than the index of the entry that it comes before."""

    def __init__(self, position: Position, places: int) -> None:
        self._game, self._rules, deck, seats = position.game, position.rules, position.deck, position.story.seats
        self.most_cards = max(map(position.book_size, deck.ranks))
        self.most_handed = max(deck.set_sizes) if self._rules.bare_ranks and self._rules.give == "all" else 1
        self.most_cards = max(self.most_cards, self.most_handed)
        highs = {
            "place": places,
            "form": max(EntryForm),
            "mover": seats[-1],
            "target": seats[-1],
            "rank": len(deck.ranks) - 1,
        }
        highs["card"] = 0 if self._rules.bare_ranks else max(deck.set_sizes) - 1
        highs |= {f"from {seat}": self.most_cards for seat in seats}
        self.parts = {part: position.unknowns.number(Question(-1, part), high) for part, high in highs.items()}
        self.place, self.loses = self.parts["place"], [self.parts[f"from {seat}"] for seat in seats]
        self.leaves, self.hits, self.misses = self._each("form", len(EntryForm))
        self.asks = not_(self.leaves)
        self.mover, self.target = self._each("mover", len(seats)), self._each("target", len(seats))
        self.rank, self.card = self._each("rank", len(deck.ranks)), self._each("card", max(deck.set_sizes))
        self.gains = [position.unknowns.number(Question(-1, ("to", seat)), self.most_handed) for seat in seats]
        for condition in self._sense(position):
            position.unknowns.require(-1, condition)

    def _each(self, part: str, values: int) -> list[Term]:
        return [same(self.parts[part], value) for value in range(values)]

    def _sense(self, position: Position) -> Iterator[Term]:
        deck, rules, cards = position.deck, self._rules, sum(self.loses)
        yield implies(self.asks, same(cards, sum(self.gains)))
        yield implies(self.hits, cards > 0)
        yield rules.show_books != "automatic" or self.asks
        for seat, loses in enumerate(self.loses):
            yield implies(self.mover[seat], any_of(self.target[other] for other in position.opponents_of(seat)))
            yield implies(self.gains[seat] > 0, all_of((self.hits, self.mover[seat])))
            yield implies(loses > 0, self.gives(seat))
        for is_rank, rank in zip(self.rank, deck.ranks, strict=True):
            yield implies(is_rank, self.parts["card"] <= len(deck.sets[rank]) - 1)
            yield implies(all_of((is_rank, self.leaves)), same(cards, position.book_size(rank)))

    def gives(self, seat: int) -> Term:
        """The entry may take cards from this hand."""
        books = all_of((self.leaves, self._rules.teams or self.mover[seat]))
        return any_of((books, all_of((self.hits, self.target[seat]))))

    def wanted(self) -> dict[str, Term]:
        """Each card or rank, with the condition that the entry names it."""
        deck = self._game.deck
        names = deck.ranks if self._rules.bare_ranks else deck.cards
        places = {name: deck.places[name] for name in names}
        return {
            name: all_of((self.rank[rank], card is None or self.card[card])) for name, (rank, card) in places.items()
        }

    def event(self, answers: Mapping[str, int], is_open: Collection[str]) -> Event:
        """The entry that these answers describe. An ask names no `rank` or `card` that is just one of many to fit."""
        players, deck, mover = self._game.players, self._game.deck, answers["mover"]
        rank, lost = deck.ranks[answers["rank"]], [answers[f"from {seat}"] for seat in range(len(players))]
        if answers["form"] != EntryForm.BOOK_OR_CLAIM:
            ask = partial(Ask, players[mover], players[answers["target"]])
            if "rank" in is_open or self._rules.bare_ranks:
                return ask(ANYTHING if "rank" in is_open else rank, sum(lost))
            card = deck.sets[rank][answers["card"]]
            return ask(SOME + rank, sum(lost)) if "card" in is_open else ask(card, (card,) * sum(lost))
        if self._rules.teams:
            return Claim(players[mover], rank, outcome="wrong" if any(lost[1 - mover % 2 :: 2]) else "right")
        return Book(players[mover], rank)
