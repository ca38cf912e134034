"""The proofs of a viewer's certainties, as steps: the lines that they cite, and what is drawn from those."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from referee.asking.proofs.citations import Citations
from referee.asking.proofs.count_words import count_the_cards, named, no_room, they_include, too_many
from referee.asking.proofs.deductions import ByCount, Deduction, OneLine, WithinRank, lines_of, shared_premises
from referee.asking.proofs.premises import Certainty, Moment, ViewerPremises
from referee.asking.proofs.rank_solver import Premise, event_of
from referee.asking.proofs.techniques import technique_within_rank
from referee.asking.steps import MOVING, Handover, Seen, Show
from referee.engine.worlds import Offence
from referee.english import counted, does, in_words, listed, opening, subject, whom
from referee.family.knowledge import holding
from referee.family.reasons import Argument, Reason, Technique, folded_if_long, inferred
from referee.model.offence_kinds import OffenceKind

_IN_ONE_STEP = {Technique.CHAIN: 3, Technique.SEARCH: 9}
"""How many steps it counts for to say only that nothing else fits, since the reader is left to work out why."""


class Worded(NamedTuple):
    """A proof's steps; its `gist`; and what follows `afterwards`, which is never folded away."""

    steps: list[Reason]
    gist: str = ""
    afterwards: tuple[Reason, ...] = ()
    says_it: bool = False

    @property
    def length(self) -> int:
        last = self.steps[-1].technique or Technique.RECORD
        return len(self.steps) - 1 + steps_in(last) + len(self.afterwards)

    def argument(self) -> Argument:
        to_come = len(self.afterwards) + (not self.says_it)
        return Argument([*folded_if_long(self.steps, self.gist, to_come=to_come), *self.afterwards], self.says_it)


def steps_in(closing: Technique) -> int:
    return _IN_ONE_STEP.get(closing, 1)


class CertaintyWords:
    """Each proof stops short of its conclusion, which `Knowledge.why` and the pages draw in their own ways."""

    def __init__(self, premises: ViewerPremises) -> None:
        self._premises, self._replay, self._deck = premises, premises.replay, premises.replay.deck
        self._citations = Citations(premises.replay)

    def worded(self, certainty: Certainty, deduction: Deduction, cited: Collection[int] = ()) -> Worded:
        """It leaves out the lines that are `cited` already."""
        match deduction:
            case OneLine(step):
                line = [] if step.at in cited else [self._one_line(deduction, certainty.name)]
                if isinstance(step, Handover | Show) and step.at > certainty.now.at:
                    card, later = self._deck.show(certainty.name), self._citations.name_of(step.at)
                    line.append(inferred(Technique.TRACING, f"Nothing moves {card} between this position and {later}."))
                return Worded(line)
            case WithinRank():
                return self._within_rank(certainty, deduction, cited)
            case ByCount():
                return self._by_count(certainty, deduction, cited)

    def _one_line(self, deduction: OneLine, name: str) -> Reason:
        step = deduction.step
        if isinstance(step, Offence):
            return self._citations.as_fair(step.at, [step])
        if isinstance(step, Seen) and self._premises.is_private(step):
            return self._citations.private_card(step, name)
        return self._replay.cite(step.at)

    def empty_hand(self, seat: int) -> Worded:
        no_cards = opening(f"{does(self._replay.players[seat], 'has')} no cards.")
        return Worded([inferred(Technique.RECORD, no_cards)], says_it=True)

    def held_by_another(self, held: Certainty, why: Worded) -> Worded:
        if held.seat == self._replay.sight.seat:
            return Worded([inferred(Technique.RECORD, opening(f"{self._stated(held)}."))])
        if why.says_it:
            return why._replace(says_it=False)
        return why._replace(afterwards=(inferred(Technique.TRACING, f"So {self._stated(held)}."),))

    def _within_rank(self, certainty: Certainty, deduction: WithinRank, cited: Collection[int]) -> Worded:
        deck, rank = self._deck, self._deck.rank_of(certainty.name)
        needed, offences, technique = deduction
        allowance = self._allowance(needed, rank, offences)
        reasons = self._cited(needed, cited) + allowance + self._nothing_moves(certainty, needed)
        if len(lines_of(needed)) == 1 and not allowance and technique is Technique.TRACING:
            return Worded(reasons)  # The line speaks for itself.
        cards = deck.some(rank, len(deck.sets[rank]))
        closing = f"The deck has {cards}, and no other way to place them fits."
        gist = f"Follow the {cards} through the moves, and no other way to place them fits."
        if not deck.is_rank(certainty.name):
            if technique is Technique.OTHER_HANDS and self._replay.story.all_dealt:
                closing = f"That rules out every other hand for {deck.show(certainty.name)}."
                gist = f"The moves rule out every other hand for {deck.show(certainty.name)}."
            elif self._is_the_card_left(certainty, deduction):
                player, others = self._replay.players[certainty.seat], in_words(len(deck.sets[rank]) - 1)
                closing = gist = opening(
                    f"{subject(player)} had {deck.some(rank, 1)}, and it was none of the other {others}."
                )
        return Worded([*reasons, inferred(technique, closing)], gist)

    def _is_the_card_left(self, certainty: Certainty, deduction: WithinRank) -> bool:
        """Whether the proof is just that the seat's own ask showed a card of the rank, which can only be this one."""
        if (
            deduction.technique is not Technique.OTHER_CARDS
            or len(self._deck.sets[self._deck.rank_of(certainty.name)]) < 3
        ):
            return False
        fair = [premise for premise in deduction.needed if isinstance(premise, Offence)]
        return any(
            offence.kind == OffenceKind.ASKED_WITHOUT_RANK and offence.seat == certainty.seat for offence in fair
        )

    def technique(self, certainty: Certainty, needed: Sequence[Premise]) -> Technique:
        """Of the step that draws the certainty from these premises of one rank."""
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

    def _by_count(self, certainty: Certainty, deduction: ByCount, cited: Collection[int]) -> Worded:
        count, grounds, used = deduction
        deck, own_rank, spare = self._deck, self._deck.rank_of(certainty.name), self._premises.spare_offences
        player, had = self._replay.players[certainty.seat], "did not have" if certainty.holds else "had"
        supposed = f"{subject(player)} {had} {deck.show(certainty.name)}"
        lead = f"Suppose that {supposed} {self._when(certainty.now)}. {count_the_cards(self._citations, count)}"
        reasons = [inferred(Technique.COUNT, lead)]
        if used:
            needs = f"That needs {counted(used, 'more offence')} with {deck.many(own_rank)}"
            reasons.append(
                inferred(Technique.FEWEST_OFFENCES, f"{needs}, which leaves {spare - used or 'none'} to spare.")
            )
        # A line that bears on several ranks comes before them all.
        shared = shared_premises(deduction.parts)
        reasons += self._cited(shared, cited)
        cited = {*cited, *lines_of(shared)}
        for number, needed in grounds.items():
            rank = deck.ranks[number]
            offences = self._fewest_in(rank) + (used if rank == own_rank else 0)
            lead_in = "If so, those cards" if rank == own_rank else "So those cards"
            steps = self._cited(needed, cited) + self._allowance(needed, rank, offences)
            steps.append(they_include(self._citations, count.cards[number], lead_in))
            reasons += named(f"The {deck.many(rank)}", steps)
        reasons.append(too_many(count, spare_offences=used < spare))
        return Worded(reasons, f"If {supposed}, {no_room(self._citations, count)}.")

    def by_elimination(self, certainty: Certainty, proofs: Mapping[Certainty, Deduction]) -> Worded:
        """From the proof that each other seat lacks the card. The lines that several of those need come first."""
        shared = shared_premises(part for deduction in proofs.values() for part in deduction.parts)
        reasons, card = self._cited(shared), self._deck.show(certainty.name)
        for lacks, deduction in proofs.items():
            steps = self.worded(lacks, deduction, lines_of(shared)).steps
            so = inferred(Technique.OTHER_HANDS, f"So {self._stated(lacks)}.")
            reasons += named(f"Not with {whom(self._replay.players[lacks.seat])}", [*steps, so])
        reasons.append(inferred(Technique.OTHER_HANDS, f"Every card was dealt, and {card} is in no book."))
        full = [whom(self._replay.players[lacks.seat]) for lacks, how in proofs.items() if isinstance(how, ByCount)]
        counting = f", for {listed(full)} by counting the cards" if full else ""
        return Worded(reasons, f"{card} is in somebody's hand, and every other hand is ruled out{counting}.")

    def by_search(
        self, now: Moment, needed: Sequence[Premise], *, needs_sizes: bool, needs_few_offences: bool
    ) -> Worded:
        closing = []
        if needs_sizes:
            sizes = zip(self._replay.players, now.sizes, strict=True)
            known = listed(f"{size} for {whom(player)}" for player, size in sizes if isinstance(size, int))
            which = f": {self._when(now)}, {known}" if known else ""
            closing.append(f"No other way to place the cards fits the sizes of the hands{which}.")
        if needs_few_offences:
            forced = counted(self._premises.fewest, "offence")
            closing.append(f"Anything else needs more than the {forced} that the log forces.")
        last = inferred(Technique.SEARCH, " ".join(closing) or "No other way to place the cards fits.")
        sizes_too = " and the sizes of the hands" if needs_sizes else ""
        gist = f"Every other way to place the cards was tried, and none fits the moves{sizes_too}."
        return Worded([*self._cited(needed), last], gist)

    def since_last_gap(self) -> Worded:
        return Worded([inferred(Technique.SEARCH, "It is so in every deal that fits the log since its last gap.")])

    def _cited(self, needed: Sequence[Premise], already: Collection[int] = ()) -> list[Reason]:
        """The premises in words: private cards, and then each line once, in order."""
        private, lines = [], []
        for at in sorted(lines_of(needed).difference(already)):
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
