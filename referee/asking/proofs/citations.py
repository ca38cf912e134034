"""What a line of an asking game shows, in words: the premises of a proof, before anything is drawn from them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from referee.asking.offences import Charges, HiddenOffence
from referee.asking.proofs.techniques import technique_of_line
from referee.asking.replay import AskingReplay
from referee.asking.steps import BOOKED, Handover, Seen, Show
from referee.engine.worlds import Offence
from referee.english import does, listed, opening, subject, verb, whom, whose
from referee.events import Ask, Deal, Draw, Hand, Reveal
from referee.family.reasons import Reason, Technique, citing, inferred
from referee.model.narration import tell
from referee.model.offence_kinds import OffenceKind
from referee.model.records import is_whole_hand
from referee.model.vague import is_vague

Sighting = Seen | Show | Handover
_HANDS = {Deal: "deal", Hand: "hand", Reveal: "shown hand"}


class Citations(Charges):
    def __init__(self, replay: AskingReplay, own: Sequence[HiddenOffence] = ()) -> None:
        super().__init__(replay, own)
        self.replay, self.story, self.numbering = replay, replay.story, replay.numbering

    def cite(self, at: int, text: str, technique: Technique) -> Reason:
        """`Line 5: ` and the text."""
        return citing(self.numbering, self.entries[at].line, f"{text}.", technique)

    def name_of(self, at: int) -> str:
        """`line 5`."""
        return self.numbering.name(self.entries[at].line)

    # Lines that may be unfair, as a verdict cites them

    def if_fair(self, at: int, offences: Iterable[Offence]) -> Reason:
        """What the line shows, and what it would mean if it had none of those offences that are at it."""
        own = [offence for offence in offences if offence.at == at]
        if not own:
            return self.cite(at, self.fact(at), Technique.RECORD)
        condition, technique = f"is fair only if {self._innocence_of(own)}", technique_of_line(own)
        if self.sightings(at):
            return self.cite(at, f"{self.fact(at)}. The {self.numbering.unit} {condition}", technique)
        return citing(self.numbering, self.entries[at].line, f"{condition}.", technique, joint=" ")

    def fact(self, at: int, offence: Offence | None = None) -> str:
        """What an event shows of the cards, if need be only of an offence's rank."""
        event, deck = self.entries[at].event, self.deck
        if isinstance(event, Ask) and event.got and not is_vague(event.wanted, deck):
            return opening(f"{does(event.target, 'hands')} {deck.show_all(event.handed)} to {whom(event.player)}")
        if not (offence and offence.rank and is_whole_hand(event)):
            return tell(event, deck)
        hand = opening(f"{whose(event.player)} {_HANDS[type(event)]}")
        cards = [card for card in event.cards if deck.rank_of(card) == offence.rank]
        if not cards:
            return f"{hand} has {deck.some(offence.rank, 0)}"
        only = "" if self.about_one_card(offence) else f" and no other {deck.one(offence.rank)}"
        return f"{hand} has {deck.show_all(cards)}{only}"

    # Lines that a viewer takes as fair

    def as_fair(self, at: int, offences: Sequence[Offence]) -> Reason:
        """A line, and what follows since it has none of these offences. With none, where it took any cards."""
        told = tell(self.entries[at].event, self.deck)
        if not offences:
            return self.cite(at, told + self._where_cards_went(at), Technique.RECORD)
        meaning, technique = self._innocence_of(offences), technique_of_line(offences)
        if all(offence.kind == OffenceKind.UNSHOWN_BOOK for offence in offences):
            return self.cite(at, f"play goes on with no book shown, so {meaning}", technique)
        return self.cite(at, f"{told}. By the rules, {meaning}", technique)

    def _innocence_of(self, offences: Sequence[Offence]) -> str:
        """What was so at one line, if it had none of these offences."""
        deniers = [self.charge(offence) for offence in offences if self.about_one_card(offence)]
        others = [self.innocence(offence) for offence in offences if not self.about_one_card(offence)]
        if len(deniers) == 2 and not self.deck.is_rank(deniers[0].ask.wanted):
            return ", and ".join([f"neither {deniers[0].who} nor {deniers[1].who} had {deniers[0].card}", *others])
        return listed(map(self.innocence, offences))

    def _where_cards_went(self, at: int) -> str:
        handovers = [step for _, step in self.sightings(at) if type(step) is Handover]
        if len(handovers) != 1:
            return ""
        (step,) = handovers
        to = "out of play" if step.taker == BOOKED else f"to {whom(self.players[step.taker])}"
        return f". So {'it' if step.lot.size == 1 else 'they'} went from {whose(self.players[step.seat])} hand {to}"

    # Private cards

    def private_card(self, step: Seen, name: str) -> Reason:
        """That a seat was dealt or drew the card, or some cards of the rank."""
        player = self.players[step.seat]
        cards = self.deck.some(name, step.lot.size) if self.deck.is_rank(name) else self.deck.show(name)
        if step.slot == step.seat:
            return inferred(Technique.RECORD, opening(f"{does(player, 'was')} dealt {cards}."))
        return inferred(Technique.RECORD, opening(f"{subject(player)} drew {cards} {self.when_drawn([step.slot])}."))

    def private_cards(self, seat: int, rank: int) -> Reason:
        """All that the seat was dealt and drew of a rank, as far as the replay knows."""
        deck, player, name = self.deck, self.players[seat], self.deck.ranks[rank]
        seen = {step.slot: step for step in self.story.scripts[rank] if type(step) is Seen and step.seat == seat}

        def shown(step: Seen) -> str:
            return deck.show_all([deck.card_at(rank, card) for card in step.lot.named] + [name] * step.lot.unnamed)

        deeds = []
        if deal := seen.pop(seat, None):
            cards = f"{shown(deal)} and no other {deck.one(name)}" if deal.lot.size else deck.some(name, 0)
            deeds.append(f"{verb(player, 'was')} dealt {cards}")
        if seen:
            drawn = listed(f"{shown(step)} {self.when_drawn([slot])}" for slot, step in seen.items() if step.lot.size)
            all_seen = len(seen) == sum(slot.seat == seat and slot.at >= 0 for slot in self.story.slots)
            cards = f"{drawn} and no other {deck.one(name)}" if drawn else deck.some(name, 0)
            deeds.append(f"drew {cards}{'' if all_seen else ' in the draws that the log names'}")
        return inferred(Technique.RECORD, opening(f"{subject(player)} {', and '.join(deeds)}."))

    def when_drawn(self, slots: Iterable[int]) -> str:
        """`at lines 8 and 12`, and for draws that the log leaves out, `before line 9`."""
        lines: dict[str, list[int]] = {}
        for slot in slots:
            event, _, line = self.entries[self.story.slots[slot].at]
            lines.setdefault("at" if isinstance(event, Draw) else "before", []).append(line)
        return listed(f"{when} {self.numbering.names(some)}" for when, some in lines.items())

    # The cards that an event shows

    def sightings(self, at: int) -> list[tuple[int, Sighting]]:
        """The steps in which an event shows some cards, each with its rank."""
        return self._sightings.get(at, [])

    def ranks_shown(self, at: int) -> list[str]:
        return [self.deck.ranks[rank] for rank, _ in self.sightings(at)]

    def cards_named(self, rank: int, step: Sighting) -> list[str]:
        cards = self.deck.sets[self.deck.ranks[rank]]
        return list(cards) if step.lot.size == len(cards) else [cards[card] for card in step.lot.named]

    @cached_property
    def _sightings(self) -> dict[int, list[tuple[int, Sighting]]]:
        found: dict[int, list[tuple[int, Sighting]]] = {}
        for rank, script in enumerate(self.story.scripts):
            for step in script:
                if (type(step) is Handover or type(step) is Seen or type(step) is Show) and step.lot.size:
                    found.setdefault(step.at, []).append((rank, step))
        return found
