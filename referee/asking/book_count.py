"""The books that left in silence, and the end of the game, as far as some worlds all agree on them."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from referee import limits
from referee.asking.books import BookCount
from referee.asking.replay import AskingReplay
from referee.engine.amounts import Number, capped, either, lowest, same
from referee.engine.conditions import Condition, Term
from referee.engine.search import least_values
from referee.engine.solver import OutOfWork
from referee.engine.worlds import Worlds
from referee.family.outcome import Ending, Scoresheet

K = TypeVar("K", bound=Hashable)


class BookCounter:
    """`worlds` are those of the `replay`. The ones that count fit the `assumptions`, and there must be one."""

    def __init__(self, replay: AskingReplay, worlds: Worlds, assumptions: Sequence[Condition]) -> None:
        self._replay, self._worlds = replay, worlds
        self._assumptions = [*worlds.up_to(), *assumptions]
        self._all_books = sum(map(replay.books_in, replay.deck.ranks))
        self._was_cut_short = False

    def outcome(self, written: AskingReplay, grounds: str) -> Scoresheet:
        """That of a replay of the same log, with the count. What a limit leaves open is not counted.

        `grounds` says in a clause which worlds were counted.
        """
        replay = self._replay
        # What decides the game comes first, in case the limit is reached.
        with self._worlds.work.within(limits.COUNTING_WORK):
            endings = self._certain(replay.endings())
            gone_out = self._certain(replay.gone_out()) if Ending.FIRST_OUT in endings else []
            by_seat = self._least(self._books_by_seat())
            most = self._most_books(sum(by_seat.values())) if endings or written.outcome.finished else self._all_books
            by_rank = self._least(replay.books_that_left())
        final = written.copy()
        final.take_as_made(BookCount(by_rank, list(by_seat.values()), most), next(iter(endings), None), gone_out)
        outcome = final.conclude()
        if outcome.books != written.outcome.books:
            outcome.notes.append(f"Books that left in silence are counted where {grounds}.")
        if self._was_cut_short:
            outcome.notes.append("The solver's limit was reached in counting the books, so more may be certain.")
        return outcome

    def _books_by_seat(self) -> dict[int, Number]:
        """It tells the solver too that they add up to the same by rank as by time, which it could not find."""
        replay, by_seat = self._replay, {}
        for seat, over_time in replay.books_that_left_in_all().items():
            by_seat[seat] = sum(books for (owner, _), books in replay.books_that_left().items() if owner == seat)
            self._assumptions.append(self._worlds.name(same(by_seat[seat], capped(over_time, self._all_books))))
        return by_seat

    def _most_books(self, certain: int) -> int:
        if certain == self._all_books:
            return certain
        return self._all_books - self._least({"not made": self._all_books - self._replay.books_made()})["not made"]

    def _least(self, numbers: Mapping[K, Number]) -> dict[K, int]:
        try:
            least = least_values(self._worlds, self._assumptions, numbers)
        except OutOfWork:
            self._was_cut_short = True
            return {key: lowest(number) for key, number in numbers.items()}
        return {key: least[key] for key in numbers}

    def _certain(self, conditions: Mapping[K, Term]) -> list[K]:
        """The keys of those that hold in every world."""
        least = self._least({key: either(condition, 1) for key, condition in conditions.items()})
        return [key for key, holds in least.items() if holds]
