"""Spells a chain out, link by link.

The prover ends a chain with "no other way to place the cards fits", and leaves the reader to see why. A learner needs
the cards placed one at a time. So this searches forwards: it places any card that one easy step can, takes that as
given, and goes on until the fact is reached. Then it drops each link that the rest can do without.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from referee.asking.proofs.rank_solver import Premise, Probe, RankSolver
from referee.asking.replay import AskingReplay
from referee.engine.worlds import Offence
from referee.english import in_words, opening, subject, whom
from referee.family.knowledge import holding
from referee.family.reasons import Reason, Technique, inferred
from referee.model.offence_kinds import OffenceKind


class Statement(NamedTuple):
    """That a seat holds a card of the rank, or for None any of them; or that it does not."""

    seat: int
    card: int | None
    holds: bool = True


class _Link(NamedTuple):
    statement: Statement
    technique: Technique


class Chain:
    """The arguments that some `premises` about one rank allow, at the end of a replay."""

    def __init__(self, replay: AskingReplay, solver: RankSolver, premises: Sequence[Premise]) -> None:
        self._replay, self._solver, self._deck = replay, solver, replay.deck
        fair = [premise for premise in premises if isinstance(premise, Offence)]
        self._asks = [offence for offence in fair if offence.kind == OffenceKind.ASKED_WITHOUT_RANK]
        self._no_books = [offence for offence in fair if offence.kind == OffenceKind.UNSHOWN_BOOK]
        self._plain = [premise for premise in premises if premise not in (*self._asks, *self._no_books)]
        """The cards that were seen, and those that were denied."""

    def steps_to(self, goal: Statement, closing: Technique, known: Collection[Statement] = ()) -> list[Reason] | None:
        """They stop short of the conclusion, and the last has the `closing` technique, which is that of the whole.

        A link that is `known` already is not given again. None if easy steps do not reach the goal, as when
        cases must be tried.
        """
        links: list[_Link] = []
        while self._technique(goal, links) is None:
            link = next(self._next_links(links), None)
            if link is None:
                return None
            links.append(link)
        statements = [link.statement for link in links] + [goal]
        for statement in reversed(statements[:-1]):
            fewer = [other for other in statements if other != statement]
            statements = fewer if self._linked(fewer) else statements
        *lemmas, last = self._linked(statements) or []
        lemmas = [link for link in lemmas if link.statement not in known]
        steps = [inferred(link.technique, f"{self._why(link)} So {self._stated(link.statement)}.") for link in lemmas]
        return [*steps, inferred(closing, self._why(last))]

    def _linked(self, statements: Sequence[Statement]) -> list[_Link] | None:
        """The statements, if each takes just one step from those before it."""
        links: list[_Link] = []
        for statement in statements:
            if (technique := self._technique(statement, links)) is None:
                return None
            links.append(_Link(statement, technique))
        return links

    def _next_links(self, links: Sequence[_Link]) -> Iterator[_Link]:
        placed = {link.statement.card for link in links}
        for card in range(self._solver.size):
            for seat in self._replay.story.seats if card not in placed else ():
                if technique := self._technique(Statement(seat, card), links):
                    yield _Link(Statement(seat, card), technique)

    def _technique(self, statement: Statement, links: Sequence[_Link]) -> Technique | None:
        """The one easy step that proves the statement, given the links so far."""
        solver, now = self._solver, self._replay.at
        given: list[Probe] = [solver.contrary(seat, card, not holds, now) for (seat, card, holds), _ in links]
        probes = [*given, solver.contrary(*statement, now)]
        tries: list[tuple[Technique, Sequence[Offence]]] = [(Technique.OTHER_HANDS, [])]
        if statement.holds:
            tries += [(Technique.OTHER_CARDS, [ask]) for ask in self._asks if ask.seat == statement.seat]
        tries.append((Technique.UNSHOWN_BOOK, self._no_books))
        for technique, more in tries:
            if solver.minimal_conflict([], probes, given=[*self._plain, *more]) is not None:
                return technique
        return None

    def _why(self, link: _Link) -> str:
        (seat, card, holds), technique = link
        deck, rank, player = self._deck, self._solver.rank, self._replay.players[seat]
        if technique is Technique.UNSHOWN_BOOK:
            book = deck.some(rank, self._solver.book_size)
            return f"Any other way, one player would have had {book}, and would have had to show them."
        if technique is Technique.OTHER_CARDS:
            return opening(
                f"{subject(player)} had {deck.some(rank, 1)}, and it was none of the other "
                f"{in_words(self._solver.size - 1)}."
            )
        name = deck.show(self._card(card))
        if not holds:
            return f"That does not leave {name} for {whom(player)}."
        if card is None:
            return f"The other {deck.many(rank)} must be in somebody's hand, and every other hand is ruled out."
        return f"Nobody else can have {name}."

    def _stated(self, statement: Statement) -> str:
        return holding(
            self._replay.players[statement.seat], self._card(statement.card), self._deck, holds=statement.holds
        )

    def _card(self, card: int | None) -> str:
        rank = self._solver.rank
        return rank if card is None else self._deck.sets[rank][card]
