"""An asking game of which only the score was kept: its books or claims, their totals, or just who won."""

from collections.abc import Iterator, Mapping, Sequence

from referee.asking.scoring import Scoring
from referee.engine.solver import Work
from referee.engine.worlds import Offence, Worlds
from referee.english import counted, does, listed, whom, whose
from referee.events import Book, Claim, End, Gap, Judgement, Outcome, Result
from referee.family.case import Case, Proof
from referee.family.kept_score import is_score, play_ignored
from referee.family.offers import OpenMove, claim_move, move_for
from referee.family.outcome import Ending, Purpose, Scoresheet
from referee.family.sight import Sight
from referee.model.log import Entry, Log


class ScoreReplay(Scoring):
    """Lines of a score come in any order, so the winners are worked out last. Only an `end` stops the count."""

    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        self._room = {rank: len(cards) // self.book_size(rank) for rank, cards in self.deck.sets.items()}
        self._unit = "set" if self.rules.teams else "book"
        self._left = sum(self._room.values())
        """How many books or sets the log has yet to account for."""
        self._laid_down: tuple[tuple[str, int], ...] = ()
        """Each rank and each card that was named in a book or a claim, with its line."""
        self._named: tuple[list[int], int] | None = None
        """The winners that the log names, and the line."""
        self._last_scored = -1
        self._end: End | None = None
        self._totalled = self._has_gap = False

    def apply(self, entry: Entry) -> None:
        if is_score(entry.event):
            super().apply(entry)
            self._last_scored = self._last_scored if isinstance(entry.event, Judgement) else self.at
        else:
            self.pass_over(entry)
            self._has_gap = self._has_gap or isinstance(entry.event, Gap)

    def to_act(self) -> list[int]:
        return []

    def lawful_moves(self) -> list[OpenMove]:
        if self.standing().finished:
            return []
        ranks = [rank for rank, room in self._room.items() if len(self._lines_of(rank)) < room]
        moves = [
            claim_move(player, rank) if self.rules.teams else move_for(Book(player, rank), self.game)
            for player in self.players
            for rank in ranks
        ]
        return moves + [move_for(Outcome((player,)), self.game) for player in self.players]

    # Books and claims

    def _on_book(self, book: Book) -> None:
        self.check_cards(cards := book.cards or ())
        self._lay_down(book.rank, [card for card in cards if not self.deck.is_rank(card)])
        if not self.too_late(book.player, "laid down a book", book.rank):
            self._score(self.seats[book.player], book.rank)

    def _on_claim(self, claim: Claim) -> None:
        self._lay_down(claim.set, ())
        if not self.too_late(claim.claimants[0], "claimed", claim.set):
            self._score_claim(claim)

    def _lay_down(self, rank: str, cards: Sequence[str]) -> None:
        if len(lines := self._lines_of(rank)) >= self._room[rank]:
            self.outcome.refute(
                self.at, f"All the {self.deck.many(rank)} were laid down at {self.numbering.names(lines)}."
            )
        for card in filter(self._lines_of, cards):
            self.outcome.refute(
                self.at, f"{self.deck.show(card)} was laid down at {self.numbering.names(self._lines_of(card))}."
            )
        self._laid_down += tuple((name, self.line) for name in (rank, *cards))
        self._account_for(1)

    def _lines_of(self, name: str) -> list[int]:
        return [line for other, line in self._laid_down if other == name]

    def _account_for(self, books: int) -> None:
        self._left -= books
        if self._left < 0:
            total = sum(self._room.values())
            made = counted(total - self._left, self._unit)
            self.outcome.refute(self.at, f"That makes {made}, and the deck has only {total}.")

    # Results

    def _on_result(self, result: Result) -> None:
        if result.books and (objection := next(self._objections(result.books), None)):
            self.outcome.leave_uncounted(f"{self.numbering.label(self.line)}:", objection)
            return
        for player, books in (result.books or {}).items():
            self._top_up(self.seats[player], books)
        self._totalled = self._totalled or bool(result.books)
        if result.winners:
            self._on_outcome(Outcome(result.winners))

    def _top_up(self, seat: int, books: int) -> None:
        """Add the books of unknown rank that bring the seat to its total."""
        more = books - len(self.outcome.books[seat])
        self._account_for(more)
        self.outcome.books[seat] += [None] * more
        self._collect(seat, more * self.rules.book_chips, Purpose.BOOK)
        self._write_scores()

    def _objections(self, books: Mapping[str, int]) -> Iterator[str]:
        if missing := [whom(player) for player in self.players if player not in books]:
            yield f"it leaves out the {self._unit}s of {listed(missing)}. Give every player's, even if 0"
        for player, number in books.items():
            if self.rules.books_differ_in_points and number > len(self.outcome.books[self.seats[player]]):
                each = "claim" if self.rules.teams else "book"
                yield f"{self._unit}s differ in points, and it does not say which were won. Write each {each}"
            if number < len(self.outcome.books[self.seats[player]]):
                yield f"the lines above it give {whom(player)} more {self._unit}s"

    def _on_outcome(self, outcome: Outcome) -> None:
        winners = sorted({mate for player in outcome.winners or () for mate in self.side_of(self.seats[player])})
        if self._named and self._named[0] != winners:
            self.outcome.refute(
                self.at,
                f"{self.numbering.label(self._named[1])} names another winner. Name all who tie on one line, "
                "and start each game with its own header.",
            )
        elif self._named:
            earlier = self.numbering.name(self._named[1])
            self.note(f"{earlier} says the same, and it counts once. Start each game with its own header.")
        self._named = self._named or (winners, self.line)

    def _on_end(self, event: End) -> None:
        """Who wins by a forfeit is left to `standing`, since totals may follow."""
        if not self.standing().finished:
            self._end, self.ended_at = event, self.at
        elif event.forfeit:
            self.note(f"the game was already over, so {whose(event.forfeit)} forfeit changes nothing.")

    # Who wins

    def standing(self) -> Scoresheet:
        final = self.copy()
        del final.entries[self._last_scored + 1 :]  # So that a bonus is not cited by the line of a later ruling.
        final._decide()
        return final.outcome

    def assumptions(self) -> list[str]:
        return play_ignored(self.entries)

    def _decide(self) -> None:
        outcome, rules = self.outcome, self.rules
        if self._end:
            super()._on_end(self._end)
        elif self._named and self._may_have_won(self._named[0]):
            self._award(self._named[0])
            return
        elif not self._left or (self._totalled and rules.ends_when_out):
            outcome.ending = Ending.FIRST_OUT if self._left else Ending.ALL_BOOKS
            self._name_winners()
            if rules.wins == "first-out":
                outcome.winners = []
        elif rules.ends == "majority" and self._has_majority(self._unclaimed()):
            outcome.ending = Ending.MAJORITY
            self._name_winners()
        elif self._totalled:
            outcome.notes.append(f"The game is not finished, with {counted(self._left, self._unit)} not accounted for.")
        if self._named and self._named[0] != outcome.winners:
            why = "the game was stopped" if self._end else f"the {self._unit}s do not allow it"
            said = does(self.names(self._named[0]), "wins")
            outcome.leave_uncounted(f"{self.numbering.label(self._named[1])} says that {said}, but", why)
        elif rules.ends_when_out and self.entries and not (self._end or outcome.winners):
            outcome.notes.append('The books do not show how this game ended. Name the winner, as in "Ann wins".')

    def _unclaimed(self) -> list[str]:
        """Totals do not say which sets they are of, so then any will do: they all score the same."""
        return [rank for rank in self.deck.ranks if not self._lines_of(rank)][: max(self._left, 0)]

    def _may_have_won(self, winners: Sequence[int]) -> bool:
        """Whether the books that are not accounted for could give just these seats the most."""
        if self.rules.wins == "first-out":
            return True
        scores = {self.side_of(seat)[0]: self._score_of(seat) for seat in range(len(self.players))}
        needed = max(score + (side not in winners) for side, score in scores.items())
        left = 0 if self._totalled and self.rules.ends_when_out else self._left
        return sum(needed - score for side, score in scores.items() if side in winners) <= self._most_points_in(left)

    def _award(self, winners: list[int]) -> None:
        outcome, rules = self.outcome, self.rules
        outcome.ending = Ending.FIRST_OUT if self._left and rules.ends_when_out else Ending.ALL_BOOKS
        if rules.wins == "first-out":
            self._name_winners()
        else:
            for seat in winners:
                self._collect(seat, rules.bonus, Purpose.MOST_BOOKS)
        outcome.winners = winners
        if self._left and rules.book_chips and not rules.ends_when_out:
            outcome.notes.append(f"No chips are paid for {counted(self._left, 'book')} that the log leaves out.")

    def _unrecorded_books(self) -> int:
        return max(self._left, 0) if self._has_gap and not self._totalled else 0


class ScoreCase(Case):
    """Nothing hidden is judged, so there is nothing to solve or to prove."""

    def __init__(self, log: Log, sight: Sight) -> None:
        self.replay = ScoreReplay(log, sight).apply_all(log.entries)

    def known_offences(self) -> list[Offence]:
        return []

    def encode(self, worlds: Worlds) -> None:
        """What cannot have happened, the replay has refuted."""

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        raise AssertionError("a score has no hidden offence")

    def accusation(self, offence: Offence) -> str:
        return self.replay.outcome.breaches[offence]
