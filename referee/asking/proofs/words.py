"""The proofs that `prover` finds, as steps: the lines that they cite, and what is drawn from those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from referee.asking.proofs.citations import Citations, Sighting
from referee.asking.proofs.pigeonhole import Count, slots_by_seat
from referee.asking.proofs.premises import Certainty, Moment, ViewerPremises
from referee.asking.proofs.rank_solver import Premise, event_of
from referee.asking.proofs.techniques import technique_within_rank
from referee.asking.proofs.tracing import traced
from referee.asking.steps import MOVING, Seen
from referee.engine.worlds import Offence
from referee.english import counted, does, listed, opening, subject, whom, whose
from referee.family.knowledge import holding
from referee.family.reasons import Argument, Reason, Technique, inferred
from referee.model.offence_kinds import PROCEDURE

_SHORT_COUNT = 10
"""A verdict's count with more lines than this is told hand by hand, or rank by rank."""
_SHORT_SEARCH = 6
"""More lines than this, with no plain argument to join them, are folded into one step."""


# The parts of a count, whatever it proves


def _count_the_cards(citations: Citations, count: Count) -> str:
    """`Count the cards in Ann's hand.` The places may be hands, deals, draws and the stock."""
    names = []
    last = max(place.at for place in count.places)
    by_then = slots_by_seat(citations.story, last)
    for seat, player in enumerate(citations.players):
        slots = [place.slot for place in count.places if place.seat == seat]
        draws = [slot for slot in slots if slot is not None and slot != seat]
        parts = [name for name, slot in (("hand", None), ("deal", seat)) if slot in slots]
        if len(draws) > 2 and len(slots) == len(by_then[seat]):
            parts.append(f"draws up to {citations.name_of(last)}")
        elif draws:
            parts.append(f"{'draws' if len(draws) > 1 else 'draw'} {citations.when_drawn(draws)}")
        if parts:
            names.append(f"{whose(player)} {' and '.join(parts)}")
    if any(place.seat is None for place in count.places):
        of_hands = all(place.slot is None for place in count.places)
        names.append("the stock" if of_hands else "what is left of the stock")
    return f"Count the cards in {listed(names)}."


def _they_include(citations: Citations, cards: Iterable[str], lead_in: str = "So they") -> Reason:
    return inferred(Technique.COUNT, f"{lead_in} include {citations.deck.show_all(cards)}.")


def _too_many(count: Count, *, spare_offences: bool = False) -> Reason:
    cards = counted(count.size, "card")
    if spare_offences:
        cards += f", or at least {count.size - count.avoidable} with any further offence that the log forces"
    return inferred(Technique.COUNT, f"That makes {cards}, and there was room for only {count.room}.")


def _folded(name: str, reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons as one named step."""
    return [replace(reason, step=name) for reason in reasons]


class VerdictWords:
    """Each proof supposes that none of the `offences` happened, and cites the events that are its `evidence`."""

    def __init__(self, citations: Citations) -> None:
        self._citations, self._deck, self._story = citations, citations.deck, citations.story

    def without_count(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Reason]:
        """A proof in which the sizes of the hands play no part."""
        deck = self._deck
        ranks = [offence.rank for offence in offences if offence.rank] or self._citations.ranks_shown(evidence[-1])
        if any(offence.kind in PROCEDURE for offence in offences) or not (offences or ranks):
            return self.by_search(offences, evidence)
        if len(offences) == 1:
            return traced(self._citations, offences[0], evidence)
        technique = technique_within_rank(offences, len(self._story.seats))
        if not offences and (card := self._card_in_both(evidence)):
            closing = f"Nothing between them takes {deck.show(card)} from the one place to the other."
        elif card := self._card_that_all_deny(offences):
            closing = f"But {deck.show(card)} had to be in one of those hands."
        else:
            cards = listed(f"the {deck.some(rank, len(deck.sets[rank]))}" for rank in dict.fromkeys(ranks))
            closing = f"However {cards} lay, these cannot all be so."
        return [*self._lines(offences, evidence), inferred(technique, closing)]

    def by_search(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Reason]:
        """A proof for which no plain argument was found."""
        if self._story.is_plain:
            slots = zip(self._citations.players, slots_by_seat(self._story, evidence[-1]), strict=True)
            sizes = listed(f"{sum(place.room for place in own)} for {whom(player)}" for player, own in slots)
            closing = f"With the number of cards that each player was dealt and drew ({sizes}), these cannot all be so."
        else:
            closing = "However the cards lay, and whatever the log leaves open, these cannot all be so."
        return [*self._lines(offences, evidence), inferred(Technique.SEARCH, closing)]

    def by_count(self, offences: Sequence[Offence], evidence: Sequence[int], count: Count) -> list[Reason]:
        cards = [card for some in count.cards.values() for card in some]
        if len(evidence) <= _SHORT_COUNT:
            steps = [*self._lines(offences, evidence), _they_include(self._citations, cards)]
        elif first_seen := self._first_seen(cards, evidence):
            steps = list(self._hand_by_hand(offences, evidence, cards, first_seen))
        else:
            steps = list(self._rank_by_rank(offences, evidence, count))
        return [inferred(Technique.COUNT, _count_the_cards(self._citations, count)), *steps, _too_many(count)]

    def _hand_by_hand(
        self,
        offences: Sequence[Offence],
        evidence: Sequence[int],
        cards: Sequence[str],
        first_seen: Mapping[str, tuple[int, int]],
    ) -> Iterator[Reason]:
        """One sentence for all the cards that first turned up in a hand, and then the other lines."""
        citations, numbering = self._citations, self._citations.numbering
        for seat in sorted({seat for seat, _ in first_seen.values()}):
            own = [
                f"{self._deck.show(card)} ({numbering.number(citations.entries[at].line)})"
                for card, (holder, at) in first_seen.items()
                if holder == seat
            ]
            turned_up = f"{counted(len(own), 'card')} first turned up with {whom(citations.players[seat])}"
            yield inferred(Technique.TRACING, f"{turned_up}, at these {numbering.unit}s: {', '.join(own)}.")
        cited = {at for _, at in first_seen.values()} - {offence.at for offence in offences}
        yield from self._lines(offences, [at for at in evidence if at not in cited])
        if rest := [card for card in cards if card not in first_seen]:
            yield _they_include(citations, rest, "So besides those that turned up, they")

    def _rank_by_rank(self, offences: Sequence[Offence], evidence: Sequence[int], count: Count) -> Iterator[Reason]:
        """A named step for each rank in the count, after any lines that bear on none of them or on several."""
        cards = {self._deck.ranks[rank]: some for rank, some in count.cards.items()}
        lines: dict[str | None, list[int]] = {}
        for at in evidence:
            ranks = {offence.rank for offence in offences if offence.at == at}.union(self._citations.ranks_shown(at))
            ranks.intersection_update(cards)
            lines.setdefault(ranks.pop() if len(ranks) == 1 else None, []).append(at)
        yield from self._lines(offences, lines.get(None, ()))
        for rank, some in cards.items():
            steps = [*self._lines(offences, lines.get(rank, ())), _they_include(self._citations, some)]
            yield from _folded(f"The {self._deck.many(rank)}", steps)

    def _first_seen(self, cards: Sequence[str], evidence: Sequence[int]) -> dict[str, tuple[int, int]]:
        """Those of the cards that the evidence traces to a deal, each with its seat and event, in order.

        With no stock, whoever is first seen with a card was dealt it, unless some cards have moved unnamed.
        """
        if not self._story.all_dealt:
            return {}
        first: dict[str, tuple[int, int]] = {}
        for at in range(evidence[-1] + 1):
            for rank, step in self._citations.sightings(at):
                if step.lot.unnamed and step.lot.size < self._deck.set_sizes[rank]:
                    return {}
                for card in self._citations.cards_named(rank, step):
                    first.setdefault(card, (step.seat, at))
        return {card: (seat, at) for card, (seat, at) in first.items() if card in cards and at in evidence}

    def _lines(self, offences: Sequence[Offence], events: Iterable[int]) -> list[Reason]:
        return [self._citations.if_fair(at, offences) for at in events]

    def _card_that_all_deny(self, offences: Sequence[Offence]) -> str | None:
        """The card, if the offences are all about holding that one, and take in every player."""
        citations = self._citations
        everyone = len({offence.seat for offence in offences}) == len(citations.players)
        if citations.replay.rules.bare_ranks or not (everyone and all(map(citations.about_one_card, offences))):
            return None
        cards = {citations.charge(offence).ask.wanted for offence in offences}
        return cards.pop() if len(cards) == 1 and cards <= self._deck.places.keys() else None

    def _card_in_both(self, evidence: Sequence[int]) -> str | None:
        """The card that both lines of a two-line conflict name."""
        if len(evidence) != 2:
            return None
        citations = self._citations
        first, second = (
            {card for rank, step in citations.sightings(at) for card in citations.cards_named(rank, step)}
            for at in evidence
        )
        common = first & second
        return common.pop() if len(common) == 1 else None


class CertaintyWords:
    """Each proof stops short of its conclusion, which `Knowledge.why` and the pages draw in their own ways."""

    def __init__(self, premises: ViewerPremises) -> None:
        self._premises, self._replay, self._deck = premises, premises.replay, premises.replay.deck
        self._citations = Citations(premises.replay)

    def one_line(self, step: Sighting | Offence, name: str) -> Reason:
        if isinstance(step, Offence):
            return self._citations.as_fair(step.at, [step])
        if isinstance(step, Seen) and self._premises.is_private(step):
            return self._citations.private_card(step, name)
        return self._replay.cite(step.at)

    def empty_hand(self, seat: int) -> Argument:
        no_cards = opening(f"{does(self._replay.players[seat], 'has')} no cards.")
        return Argument([inferred(Technique.RECORD, no_cards)], says_it=True)

    def held_by_another(self, held: Certainty, why: Argument) -> list[Reason]:
        if held.seat == self._replay.sight.seat:
            return [inferred(Technique.RECORD, opening(f"{self._stated(held)}."))]
        if why.says_it:
            return why.reasons
        return [*why.reasons, inferred(Technique.TRACING, f"So {self._stated(held)}.")]

    def within_rank(self, certainty: Certainty, needed: Sequence[Premise], offences: int) -> list[Reason]:
        """The premises, and what leads from them to the conclusion. They allow for so many `offences` in the rank."""
        deck, rank = self._deck, self._deck.rank_of(certainty.name)
        reasons = self._cited(needed) + self._allowance(needed, rank, offences)
        technique = self._technique(certainty, needed)
        speaks_for_itself = len(reasons) == 1 and technique is Technique.TRACING
        reasons += self._nothing_moves(certainty, needed)
        if speaks_for_itself:
            return reasons
        if technique is Technique.OTHER_HANDS and self._replay.story.all_dealt and not deck.is_rank(certainty.name):
            closing = f"That rules out every other hand for {deck.show(certainty.name)}."
        else:
            closing = f"The deck has {deck.some(rank, len(deck.sets[rank]))}, and no other way to place them fits."
        return [*reasons, inferred(technique, closing)]

    def _technique(self, certainty: Certainty, needed: Sequence[Premise]) -> Technique:
        seat, name, holds, _ = certainty
        fair = [premise for premise in needed if isinstance(premise, Offence)]
        own = [private[0] for private in map(self._premises.private_cards_of, needed) if private]
        # The proof supposes the contrary: that the seat lacks the card, or that it has one of the rank.
        technique = technique_within_rank(
            fair,
            len(self._replay.players),
            lacking=[seat] if holds else [],
            having=[seat] if not holds and self._deck.is_rank(name) else [],
            own=own,
        )
        # To rule out other hands or cards leaves a card in a hand. It takes one more step to say who lacks what.
        if not holds and not self._deck.is_rank(name) and technique is not Technique.TRACING:
            return Technique.CHAIN
        return technique

    def _nothing_moves(self, certainty: Certainty, needed: Sequence[Premise]) -> list[Reason]:
        """With hindsight, that the first later line that is cited speaks for the position too, if so."""
        now, script = certainty.now.at, self._replay.story.scripts[self._deck.places[certainty.name][0]]
        later = [at for at in map(event_of, needed) if now < at < len(self._replay.entries)]
        if not later or any(isinstance(step, MOVING) and now < step.at < min(later) for step in script):
            return []
        card, line = self._deck.one(self._deck.rank_of(certainty.name)), self._citations.name_of(min(later))
        return [inferred(Technique.TRACING, f"No {card} changes hands between this position and {line}.")]

    def by_count(
        self, certainty: Certainty, count: Count, grounds: Mapping[int, Sequence[Premise]], used: int
    ) -> list[Reason]:
        """`grounds` has the premises of each rank's cards. The supposition has `used` so many of the spare offences."""
        deck, own_rank, spare = self._deck, self._deck.rank_of(certainty.name), self._premises.spare_offences
        player, had = self._replay.players[certainty.seat], "did not have" if certainty.holds else "had"
        supposed = f"Suppose that {subject(player)} {had} {deck.show(certainty.name)} {self._when(certainty.now)}."
        reasons = [inferred(Technique.COUNT, f"{supposed} {_count_the_cards(self._citations, count)}")]
        if used:
            needs = f"That needs {counted(used, 'more offence')} with {deck.many(own_rank)}"
            reasons.append(
                inferred(Technique.FEWEST_OFFENCES, f"{needs}, which leaves {spare - used or 'none'} to spare.")
            )
        for number, needed in grounds.items():
            rank = deck.ranks[number]
            offences = self._fewest_in(rank) + (used if rank == own_rank else 0)
            lead_in = "On that supposition, they" if rank == own_rank else "So they"
            steps = self._cited(needed) + self._allowance(needed, rank, offences)
            steps.append(_they_include(self._citations, count.cards[number], lead_in))
            reasons += _folded(f"The {deck.many(rank)}", steps)
        return [*reasons, _too_many(count, spare_offences=used < spare)]

    def by_elimination(self, certainty: Certainty, proofs: Iterable[tuple[Certainty, list[Reason]]]) -> list[Reason]:
        """From the proof that each other seat lacks the card."""
        reasons = []
        for lacks, steps in proofs:
            so = inferred(Technique.OTHER_HANDS, f"So {self._stated(lacks)}.")
            reasons += _folded(f"Not with {whom(self._replay.players[lacks.seat])}", [*steps, so])
        closing = f"Every card was dealt, and {self._deck.show(certainty.name)} is in no book."
        return [*reasons, inferred(Technique.OTHER_HANDS, closing)]

    def by_search(
        self, now: Moment, needed: Sequence[Premise], *, needs_sizes: bool, needs_few_offences: bool
    ) -> list[Reason]:
        closing = []
        if needs_sizes:
            sizes = zip(self._replay.players, now.sizes, strict=True)
            known = listed(f"{size} for {whom(player)}" for player, size in sizes if isinstance(size, int))
            which = f": {self._when(now)}, {known}" if known else ""
            closing.append(f"No other way to place the cards fits the sizes of the hands{which}.")
        if needs_few_offences:
            forced = counted(self._premises.fewest, "offence")
            closing.append(f"Anything else needs more than the {forced} that the log forces.")
        lines = self._cited(needed)
        reasons = [*lines, inferred(Technique.SEARCH, " ".join(closing) or "No other way to place the cards fits.")]
        return _folded(f"{len(lines)} facts together", reasons) if len(lines) > _SHORT_SEARCH else reasons

    def since_last_gap(self) -> list[Reason]:
        return [inferred(Technique.SEARCH, "It is so in every deal that fits the log since its last gap.")]

    def _cited(self, needed: Sequence[Premise]) -> list[Reason]:
        """The premises in words: private cards, and then each line once, in order."""
        private, lines = [], []
        for at in sorted(set(map(event_of, needed))):
            if seat_and_rank := self._premises.private_cards_of(at):
                private.append(self._citations.private_cards(*seat_and_rank))
            else:
                fair = [premise for premise in needed if isinstance(premise, Offence) and premise.at == at]
                lines.append(self._citations.as_fair(at, fair))
        return private + lines

    def _allowance(self, needed: Sequence[Premise], rank: str, offences: int) -> list[Reason]:
        """If some of the premises are suspect, the step which says that at most so many of them are false."""
        suspects = self._premises.suspects.intersection(needed)
        if not suspects:
            return []
        where = self._replay.numbering.names(self._replay.entries[suspect.at].line for suspect in suspects)
        most = counted(offences, "offence")
        if offences < self._fewest_in(rank) + self._premises.spare_offences:
            text = f"Allow for {most if offences else 'no offence'} at {where}, for now."
        else:
            beyond = f"More than {most}" if offences else "An offence"
            forced = counted(self._premises.fewest, "offence")
            text = f"{beyond} at {where} would take the log past the {forced} that it forces."
        return [inferred(Technique.FEWEST_OFFENCES, text)]

    def _fewest_in(self, rank: str) -> int:
        solver = self._premises.rank_solver(self._deck.places[rank][0])
        return solver.fewest_offences if solver else 0

    def _stated(self, certainty: Certainty) -> str:
        return holding(self._replay.players[certainty.seat], certainty.name, self._deck, holds=certainty.holds)

    def _when(self, now: Moment) -> str:
        return "at the start" if now.at < 0 else f"after {self._replay.numbering.name(now.line)}"
