"""Books as they leave play: in the open, by themselves, or somewhere in a gap."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.position import Position
from referee.asking.steps import BOOKED, NOTHING, Lot, Shed
from referee.engine.amounts import Number, capped, highest, lowest, same
from referee.engine.conditions import Term, all_of, not_
from referee.engine.unknowns import Reading
from referee.english import counted, does, opening
from referee.events import Book, Cards, Deal, Gap
from referee.family.outcome import Ending, Scoresheet
from referee.family.sight import Sight
from referee.model.log import Log
from referee.model.records import player_of


class BookCount(NamedTuple):
    """How many books have left by themselves: at least so many `by_rank` and `by_seat`; and in all, at `most`."""

    by_rank: Mapping[tuple[int, str], int]
    by_seat: Sequence[int]
    most: int


class Books(Position):
    def __init__(self, log: Log, sight: Sight, reading: Reading) -> None:
        super().__init__(log, sight, reading)
        self._automatic = self.rules.show_books == "automatic"
        self._gone: Mapping[str, Number] = {}
        """By rank, the books that have left play, less those of `out_of_play`."""
        self._left: Mapping[tuple[int, str], Number] = {}
        """By seat and rank, the books that have left that hand by themselves."""
        self._left_in_all: Mapping[int, Number] = dict.fromkeys(self.story.seats, 0)
        """The same by seat alone, as a running total."""
        self._lines_for: tuple[tuple[int, str], ...] = ()
        """The seat and rank of each line that records such a book."""
        self._counted: Mapping[int, Counter[str]] = {}
        """How many of each rank a seat holds, while the log has named every card that came to it."""
        self._most_books: int | None = None
        """The most that have been made in all, if that is known better than the hands' sizes show."""
        dealt = takewhile(lambda event: isinstance(event, Deal), log.events) if self._automatic else ()
        self._awaited = {seat for deal in dealt if sight.sees(seat := self.seats[player_of(deal) or ""])}
        """The seats whose books wait for the line that records their deal."""
        for seat in self.story.seats if self._automatic else ():
            ranks = () if seat in self._awaited else self.deck.ranks
            self._shed_books(seat, ranks, self.story.slots[seat].size, was_empty=True)

    def _shed_dealt_books(self, seat: int, cards: Cards | None = None) -> None:
        if seat in self._awaited:
            self._awaited = self._awaited - {seat}
            self._count_ranks(seat, cards)
            self._shed_books(seat, self.deck.ranks, self.story.slots[seat].size, was_empty=True)

    def _lacks_dealt_books(self, seat: int, cards: Cards) -> bool:
        """Whether this first hand is short by whole books, which have left it by themselves."""
        short = self.story.slots[seat].size - len(cards)
        return self._automatic and short > 0 and any(short % self.book_size(rank) == 0 for rank in self.deck.ranks)

    def _count_ranks(self, seat: int, whole_hand: Cards | None) -> None:
        """The seat's hand is just this; or, for None, no longer known."""
        self._counted = {other: ranks for other, ranks in self._counted.items() if other != seat}
        if whole_hand is not None and self._automatic:
            self._counted = {**self._counted, seat: Counter(map(self.deck.rank_of, whole_hand))}

    def _adjust_count(self, seat: int, rank: str, cards: int) -> None:
        if seat in self._counted:
            self._counted = {
                **self._counted,
                seat: Counter({**self._counted[seat], rank: self._counted[seat][rank] + cards}),
            }

    def standing(self) -> Scoresheet:
        outcome, unrecorded = self.outcome, self._unrecorded_books()
        if not unrecorded or outcome.ending is Ending.STOPPED or not outcome.finished:
            return outcome
        books = counted(unrecorded, "set" if self.rules.teams else "book")
        winner = "" if outcome.winners else " They could change who wins, so no winner is named."
        return replace(outcome, notes=[*outcome.notes, f"Up to {books} went unrecorded, and pay nothing.{winner}"])

    def _unrecorded_books(self) -> int:
        if self._most_books is not None:
            return max(self._most_books - sum(map(len, self.outcome.books)), 0)
        if not self._gone:
            return 0
        in_play = sum(map(lowest, [*self.turns.sizes, self.turns.stock])) + len(self.out_of_play)
        room = max(len(self.deck.cards) - in_play, 0) // min(self._book_sizes)
        return min(sum(map(highest, self._gone.values())), room)

    def _lay_down(self, seat: int, book: Book) -> None:
        self._put_aside(book.rank, book.cards)
        unnamed = {self.deck.places[book.rank][0]: Lot((), self.book_size(book.rank))}
        self._move(seat, BOOKED, self.story.lots(book.cards) if book.cards else unnamed)
        if seat in self._may_still_book:
            self._decide()

    def _after_book(self, seat: int, made: Term) -> None:
        """Under some rules, the turn moves if the asker has `made` a book."""
        if seat != self._last_asker:
            return
        if self.rules.after_book == "left":
            self.turns.end_turn_of(seat, all_of((made, not_(self._went_on))))
        elif self.rules.after_book == "asker" and self._has_hit:
            self.turns.go_to({seat: made})
        self._has_hit = False

    def _put_aside(self, rank: str, cards: Cards | None = None) -> None:
        whole, size = self.deck.sets[rank], self.book_size(rank)
        self.out_of_play += cards or (whole if size == len(whole) else (rank,) * size)

    def _shed(self, seat: int, rank: str, unit: int, most: int) -> Number:
        """The seat parts with all the groups of this size that it holds of the rank. Returns how many."""
        groups = self.unknowns.number(question := self._question(("sheds", seat, rank)), most)
        self.story.shed |= {question}
        self.story.shed_from(self.deck.places[rank][0], Shed(self.at, seat, unit, groups * unit))
        return groups

    def _shrink(self, seat: int, cards: Number) -> None:
        self.turns.sizes[seat] = self.unknowns.named(self.turns.sizes[seat] - cards)
        self._emptied(seat, by_book=cards > 0)

    # Books that leave by themselves

    def _shed_books(self, seat: int, ranks: Iterable[str], gained: int, *, was_empty: bool = False) -> None:
        """The seat has gained up to this many cards of these ranks, and any book that they make leaves."""
        if not self._automatic:
            return
        sizes = self._book_sizes
        most = gained // min(sizes) if was_empty else gained
        made = {rank: self._shed_rank(seat, rank, most) for rank in ranks if not self._is_used_up(rank)}
        books = capped(sum(made.values()), most)
        if min(sizes) == max(sizes):
            cards = books * min(sizes)
        else:
            cards = capped(sum(number * self.book_size(rank) for rank, number in made.items()), most * max(sizes))
        self._left_in_all = {**self._left_in_all, seat: self._left_in_all[seat] + books}
        self._after_book(seat, books > 0)
        self._shrink(seat, cards)
        without_a_book = sum(size - 1 for size in sizes)
        self.turns.sizes[seat] = capped(self.turns.sizes[seat], without_a_book)

    def _shed_rank(self, seat: int, rank: str, most: int) -> Number:
        """Returns how many books of the rank leave the hand, which is no more than `most`."""
        size, in_rank = self.book_size(rank), self.books_in(rank)
        if seat not in self._counted:
            books = self._shed(seat, rank, size, min(highest(self.turns.sizes[seat]) // size, in_rank, most))
        elif books := max(self._counted[seat][rank], 0) // size:
            self._adjust_count(seat, rank, -books * size)
            self.story.shed_from(self.deck.places[rank][0], Shed(self.at, seat, size, books * size))
        if highest(books):
            self._left = {**self._left, (seat, rank): capped(self._left.get((seat, rank), 0) + books, in_rank)}
            self._gone = {**self._gone, rank: capped(self._gone.get(rank, 0) + books, in_rank)}
            self._score_shed_books(seat, rank)
        return books

    @cached_property
    def _book_sizes(self) -> tuple[int, ...]:
        """One for each rank."""
        return tuple(map(self.book_size, self.deck.ranks))

    def books_in(self, rank: str) -> int:
        """How many books its cards make."""
        return len(self.deck.sets[rank]) // self.book_size(rank)

    def _is_used_up(self, rank: str) -> bool:
        return sum(books.count(rank) for books in self.outcome.books) >= self.books_in(rank)

    def _has_unwritten_book(self, seat: int, rank: str) -> Term:
        """Whether more books of the rank have left the seat's hand than there are lines for."""
        in_gaps = self._gone.get(rank, 0) if any(type(event) is Gap for event, _, _ in self.entries) else 0
        return self._left.get((seat, rank), 0) + in_gaps > self._lines_for.count((seat, rank))

    def _confirm_book(self, seat: int, rank: str) -> None:
        """A line records a book that has left by itself, perhaps in a gap."""
        never_made = opening(f"{does(self.players[seat], 'has')} made no such book by then.")
        self._require(self._has_unwritten_book(seat, rank), never_made)
        self._lines_for += ((seat, rank),)
        self._score_shed_books(seat, rank)
        self._check_end()

    def _score_shed_books(self, seat: int, rank: str) -> None:
        certain = max(lowest(self._left.get((seat, rank), 0)), self._lines_for.count((seat, rank)))
        for _ in range(certain - self.outcome.books[seat].count(rank)):
            self._score(seat, rank)
            self._put_aside(rank)
            self._gone = {**self._gone, rank: self._gone.get(rank, 0) - 1}
            if self.ended_at is not None and self._may_still_book:
                self._decide()

    def books_that_left(self) -> Mapping[tuple[int, str], Number]:
        return self._left

    def books_that_left_in_all(self) -> Mapping[int, Number]:
        return self._left_in_all

    def books_made(self) -> Number:
        """By everyone, whether or not the log shows by whom."""
        return sum(self._gone.values(), sum(map(len, self.outcome.books)))

    def take_as_made(self, count: BookCount, ending: Ending | None, gone_out: Sequence[int]) -> None:
        """Score books that a replay alone cannot place, and end the game if they do. No entry can follow."""
        scored = self.outcome.books
        for (seat, rank), books in count.by_rank.items():
            for _ in range(books - scored[seat].count(rank)):
                self._score(seat, rank)
        if not self.rules.counts_points:
            for seat, books in enumerate(count.by_seat):
                for _ in range(books - len(scored[seat])):
                    self._score(seat, None)
        self._most_books = count.most
        self.outcome.ending = self.outcome.ending or ending
        if self.outcome.ending not in (None, Ending.STOPPED, Ending.FORFEIT):
            self._name_winners(gone_out)
            if self.rules.wins == "first-out" and not gone_out:
                self.outcome.winners = []

    # Gaps

    def _scatter(self) -> None:
        """Deal afresh all the cards in play, less any books that were made meanwhile."""
        turns, deck, unknowns = self.turns, self.deck, self.unknowns
        lost, gone = zip(*map(self._lose_books, deck.ranks), strict=True)
        most = len(deck.cards) - len(self.out_of_play)
        sizes = [unknowns.number(self._question(("holds", seat)), most) for seat in self.story.seats]
        stock = unknowns.number(self._question("stock"), highest(turns.stock))
        fits = all_of((stock <= turns.stock, same(sum([*sizes, *lost], stock), sum(turns.sizes, turns.stock))))
        self._require(fits, "The cards in play do not add up.")
        turns.sizes, turns.stock = sizes, stock
        self.story.scatter(self.at, sizes, lost, gone)
        self._counted = {}
        for seat in self.story.seats:
            self._shed_books(seat, deck.ranks, 0)

    def _lose_books(self, rank: str) -> tuple[Number, Lot | None]:
        """The cards of the rank that leave play in a gap; and, if that is known, all that have left by its end."""
        size, number = self.book_size(rank), self.deck.places[rank][0]
        aside = self.story.lots(self.out_of_play).get(number, NOTHING)
        recorded, books = aside.size // size, self.books_in(rank)
        before = self._gone.get(rank, 0) + recorded
        after = self.unknowns.number(self._question(("books", rank)), books) if recorded < books else recorded
        self.unknowns.require(self.at, after >= before)
        self._gone = {**self._gone, rank: after - recorded}
        gone = Lot(aside.named, after * size - len(aside.named)) if isinstance(after, int) else None
        return (after - before) * size, gone
