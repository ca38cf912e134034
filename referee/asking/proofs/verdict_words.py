"""The proofs of a verdict, as steps: the lines that they cite, and what is drawn from those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from referee.asking.proofs.citations import Citations
from referee.asking.proofs.count_words import count_the_cards, named, no_room, they_include, too_many
from referee.asking.proofs.pigeonhole import Count, slots_by_seat
from referee.asking.proofs.techniques import technique_within_rank
from referee.asking.proofs.tracing import traced
from referee.engine.worlds import Offence
from referee.english import counted, listed, whom
from referee.family.reasons import Reason, Technique, folded_if_long, inferred
from referee.model.offence_kinds import PROCEDURE

_SHORT_COUNT = 10
"""A count with more lines than this is told hand by hand, or rank by rank."""


def _supposed(offences: Sequence[Offence]) -> str:
    """What a verdict's proof supposes of the moves, and finds that it cannot."""
    return "fair" if offences else "as written"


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
            (offence,) = offences
            then = f"at {self._citations.name_of(offence.at)}, {self._citations.guilt(offence)}"
            gist = f"Follow the {deck.many(ranks[0])} from hand to hand: {then}."
            return folded_if_long(traced(self._citations, offence, evidence), gist)
        technique = technique_within_rank(offences, len(self._story.seats))
        cards = listed(f"the {deck.some(rank, len(deck.sets[rank]))}" for rank in dict.fromkeys(ranks))
        if not offences and (card := self._card_in_both(evidence)):
            closing = f"Nothing between them takes {deck.show(card)} from the one place to the other."
        elif card := self._card_that_all_deny(offences):
            closing = f"But {deck.show(card)} had to be in one of those hands."
        else:
            closing = f"No way of placing {cards} makes all of that true."
        gist = f"There is no way for {cards} to lie that makes every move {_supposed(offences)}."
        return folded_if_long([*self._lines(offences, evidence), inferred(technique, closing)], gist)

    def by_search(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Reason]:
        """A proof for which no plain argument was found."""
        if self._story.is_plain:
            slots = zip(self._citations.players, slots_by_seat(self._story, evidence[-1]), strict=True)
            sizes = listed(f"{sum(place.room for place in own)} for {whom(player)}" for player, own in slots)
            closing = f"With the number of cards that each player was dealt and drew ({sizes}), these cannot all be so."
        else:
            closing = "However the cards lay, and whatever the log leaves open, these cannot all be so."
        gist = f"Every way to deal the cards was tried, and none makes every move {_supposed(offences)}."
        return folded_if_long([*self._lines(offences, evidence), inferred(Technique.SEARCH, closing)], gist)

    def by_count(self, offences: Sequence[Offence], evidence: Sequence[int], count: Count) -> list[Reason]:
        cards = [card for some in count.cards.values() for card in some]
        if len(evidence) <= _SHORT_COUNT:
            steps = [*self._lines(offences, evidence), they_include(self._citations, cards)]
        elif first_seen := self._first_seen(cards, evidence):
            steps = list(self._hand_by_hand(offences, evidence, cards, first_seen))
        else:
            steps = list(self._rank_by_rank(offences, evidence, count))
        steps = [inferred(Technique.COUNT, count_the_cards(self._citations, count)), *steps, too_many(count)]
        return folded_if_long(steps, f"If every move were {_supposed(offences)}, {no_room(self._citations, count)}.")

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
            yield they_include(citations, rest, "So besides those that turned up, those cards")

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
            steps = [*self._lines(offences, lines.get(rank, ())), they_include(self._citations, some)]
            yield from named(f"The {self._deck.many(rank)}", steps)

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
