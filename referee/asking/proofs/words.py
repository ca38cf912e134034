"""Proofs about asking games, in sentences about cards and lines."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.offences import Charges, HiddenOffence
from referee.asking.proofs.crowding import STOCK, Crowd
from referee.asking.replay import AskingReplay
from referee.asking.steps import BOOKED, Arrive, Handover, Maybe, Scatter, Seen, Shed, Show
from referee.engine.worlds import Offence
from referee.english import counted, does, in_words, listed, opening, subject, whom, whose
from referee.events import Ask, Deal, Draw, Hand, Reveal
from referee.family.reasons import Reason
from referee.model.narration import tell
from referee.model.offence_kinds import PROCEDURE
from referee.model.records import is_whole_hand
from referee.model.vague import is_vague

_LINE_BY_LINE = 10
"""A counting argument with more lines than this is told hand by hand, or rank by rank."""


class _Bearing(NamedTuple):
    """The end of a sentence, and the seat that it shows to have had the cards at the time, if any."""

    text: str = ""
    had_it: int | None = None


class Words(Charges):
    def __init__(self, replay: AskingReplay, own: Sequence[HiddenOffence] = ()) -> None:
        super().__init__(replay, own)
        self.game, self.story, self.numbering = replay.game, replay.story, replay.numbering

    def reasons(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Reason]:
        """The steps of a proof in which the sizes of the hands play no part."""
        if any(offence.kind in PROCEDURE for offence in offences) or not (offences or self._ranks_in(evidence[-1])):
            return self.counting_reasons(offences, evidence, None)
        if len(offences) == 1:
            return self._infraction(offences[0], evidence)
        steps = self._suppositions(offences, evidence)
        ranks = list(dict.fromkeys([o.rank for o in offences if o.rank] or self._ranks_in(evidence[-1])))
        if not offences and (card := self._card_in_all(evidence)):
            return [
                *steps,
                Reason(f"Nothing between them takes {self.deck.show(card)} from the one place to the other."),
            ]
        if card := self._card_that_all_deny(offences):
            return [*steps, Reason(f"But {self.deck.show(card)} had to be in one of those hands.")]
        cards = listed(f"the {self.deck.some(rank, len(self.deck.sets[rank]))}" for rank in ranks)
        return [*steps, Reason(f"However {cards} lay, these cannot all be so.")]

    def counting_reasons(
        self, offences: Sequence[Offence], evidence: Sequence[int], crowd: Crowd | None
    ) -> list[Reason]:
        """The steps of a proof that comes down to the sizes of the hands."""
        if crowd is None:
            sizes = listed(
                f"{self._cards_got(seat, evidence[-1])} for {whom(p)}" for p, seat in self.game.seats.items()
            )
            closing = f"With the number of cards that each player was dealt and drew ({sizes}), these cannot all be so."
            if not self.story.is_plain:
                closing = "However the cards lay, and whatever the log leaves open, these cannot all be so."
            return [*self._suppositions(offences, evidence), Reason(closing)]
        where, cards = ", or ".join(self._places(crowd, evidence[-1])), counted(len(crowd.cards), "card")
        room = f"there was room for only {crowd.room}"
        dealt = self._first_seen(crowd, evidence) if len(evidence) > _LINE_BY_LINE else {}
        if not dealt:
            closing = f"Then {cards} ({self.deck.show_all(crowd.cards)}) must have {where}, but {room}."
            if len(evidence) > _LINE_BY_LINE:
                return [*self._rank_by_rank(offences, evidence, crowd, where), Reason(f"That is {cards}, and {room}.")]
            return [*self._suppositions(offences, evidence), Reason(closing)]
        steps = []
        for seat in sorted({seat for seat, _ in dealt.values()}):
            numbers = {card: self.numbering.number(self._line(at)) for card, (to, at) in dealt.items() if to == seat}
            own = [f"{self.deck.show(card)} ({number})" for card, number in numbers.items()]
            turned_up = f"{counted(len(own), 'card')} first turned up with {whom(self.players[seat])}"
            steps.append(Reason(f"{turned_up}, at these {self.numbering.unit}s: {', '.join(own)}."))
        cited = {at for _, at in dealt.values()} - {offence.at for offence in offences}
        steps += self._suppositions(offences, [at for at in evidence if at not in cited])
        rest = [card for card in crowd.cards if card not in dealt]
        besides = f", along with {self.deck.show_all(rest)}," if rest else ""
        return [*steps, Reason(f"Then those cards{besides} must have {where}. That is {cards}, and {room}.")]

    def _cards_got(self, seat: int, last: int) -> int:
        return sum(slot.size for slot in self.story.slots if slot.seat == seat and slot.at <= last)

    def _places(self, crowd: Crowd, last: int) -> Iterator[str]:
        """Where the crowd's cards must have come, as in `been dealt to Ann`."""
        for seat in crowd.seats if crowd.slots else ():
            player, slots = whom(self.players[seat]), [self.story.slots[number] for number in crowd.slots]
            if seat in crowd.slots:
                yield f"been dealt to {player}"
            if draws := [self.entries[slot.at] for slot in slots if slot.seat == seat and slot.at >= 0]:
                when = "at" if all(isinstance(draw.event, Draw) for draw in draws) else "at or just before"
                yield f"been drawn by {player} {when} {self.numbering.names(draw.line for draw in draws)}"
        names = listed((whom(self.players[seat]) for seat in crowd.seats if seat != STOCK), "or")
        if names and not crowd.slots:
            drew = any(slot.seat in crowd.seats and 0 <= slot.at <= last for slot in self.story.slots)
            yield f"{'been dealt to or drawn by' if drew else 'been dealt to'} {names}"
        if STOCK in crowd.seats:
            yield "stayed in the stock"

    def _rank_by_rank(
        self, offences: Sequence[Offence], evidence: Sequence[int], crowd: Crowd, where: str
    ) -> Iterator[Reason]:
        """A named step for each rank in the crowd, after any lines that bear on none of them or on several."""
        cards: dict[str, list[str]] = {}
        for card in crowd.cards:
            cards.setdefault(self.deck.rank_of(card), []).append(card)
        lines: dict[str | None, list[int]] = {}
        for at in evidence:
            ranks = {offence.rank for offence in offences if offence.at == at}.union(self._ranks_in(at)) & cards.keys()
            lines.setdefault(ranks.pop() if len(ranks) == 1 else None, []).append(at)
        yield from self._suppositions(offences, lines.get(None, ()))
        yield Reason(f"Count the cards that must have {where}.")
        for rank, some in cards.items():
            so = Reason(f"They include {self.deck.show_all(some)}.")
            for reason in (*self._suppositions(offences, lines.get(rank, ())), so):
                yield replace(reason, step=f"The {self.deck.many(rank)}")

    def _first_seen(self, crowd: Crowd, evidence: Sequence[int]) -> dict[str, tuple[int, int]]:
        """The crowd's cards that the evidence traces to a deal, each with the seat and the event, in order."""
        first: dict[str, tuple[int, int]] = {}
        for at in range(evidence[-1] + 1) if self.story.all_dealt else ():
            for rank, step in self.steps_at(at):
                if step.lot.unnamed and step.lot.size < self.deck.set_sizes[rank]:
                    return {}
                for card in self._named_by(rank, step):
                    first.setdefault(card, (step.seat, at))
        return {card: (seat, at) for card, (seat, at) in first.items() if card in crowd.cards and at in evidence}

    def _suppositions(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Reason]:
        """Line by line: what innocence would mean, and what the log shows."""
        steps = []
        for at in evidence:
            line = self._line(at)
            label = self.numbering.label(line)
            if fair := [self.innocence(offence) for offence in offences if offence.at == at]:
                steps.append(Reason(f"{label} is fair only if {listed(fair)}.", line))
            if not fair or self._ranks_in(at):
                steps.append(Reason(f"{label}: {self._fact(at)}.", line))
        return steps

    def _infraction(self, offence: Offence, evidence: Sequence[int]) -> list[Reason]:
        steps, said = [], False
        for at in evidence:
            if at != offence.at or offence.rank in self._ranks_in(at):
                bearing, line = self._bearing(at, offence), self._line(at)
                steps.append(Reason(f"{self.numbering.label(line)}: {self._fact(at, offence)}{bearing.text}.", line))
                said = said or (bearing.had_it == offence.seat and self.about_one_card(offence))
        guilt = self.guilt(offence)
        return steps if said else [*steps, Reason(f"So at {self.numbering.name(self._line(offence.at))}, {guilt}.")]

    def _fact(self, at: int, offence: Offence | None = None) -> str:
        """What an event shows of the cards, if need be only of an offence's rank."""
        event, deck = self.entries[at].event, self.deck
        if isinstance(event, Ask) and event.got and not is_vague(event.wanted, deck):
            return opening(f"{does(event.target, 'hands')} {deck.show_all(event.handed)} to {whom(event.player)}")
        if not (offence and offence.rank and is_whole_hand(event)):
            return tell(event, deck)
        hand = opening(f"{whose(event.player)} { {Deal: 'deal', Hand: 'hand', Reveal: 'shown hand'}[type(event)] }")
        if not (cards := [card for card in event.cards if deck.rank_of(card) == offence.rank]):
            return f"{hand} has {deck.some(offence.rank, 0)}"
        only = "" if self.about_one_card(offence) else f" and no other {deck.one(offence.rank)}"
        return f"{hand} has {deck.show_all(cards)}{only}"

    def _bearing(self, at: int, offence: Offence) -> _Bearing:
        """How a line bears on where the cards were at the time of the offence."""
        rank = self.deck.places[offence.rank or ""][0]
        script, then = self.story.scripts[rank], self.numbering.name(self._line(offence.at))
        step = next((step for step in script if step.at == at and isinstance(step, Seen | Show | Handover)), None)
        if step is None or at == offence.at:
            return _Bearing()
        between = [other for other in script if min(at + 1, offence.at) <= other.at < max(at, offence.at)]
        if any(isinstance(other, Maybe | Shed | Scatter) for other in between):
            return _Bearing()
        moves = [other for other in between if isinstance(other, Handover)]
        cards = self._cards_of(step, rank, offence)
        still = [card for card in cards if not any(move.lot.unnamed or card in move.lot.named for move in moves)]
        them = "it" if len(still) == 1 else "them"
        shown = self.deck.show_all(self.deck.card_at(rank, card) for card in still)
        which = shown if len(still) < step.lot.size else them
        if at < offence.at:
            stays = still and not (isinstance(step, Handover) and step.taker == BOOKED) and at + 1 < offence.at
            return _Bearing(f", and nothing moves {which} before {then}" if stays else "")
        if isinstance(step, Seen):
            return _Bearing()
        player = self.players[step.seat]
        draws = sum(isinstance(other, Arrive) and other.seat == step.seat for other in between)
        if still and not draws:
            nobody = f"nobody has given {which} to {whom(player)} since {then}"
            return _Bearing(f", and {nobody}, so {subject(player)} had {them} then", step.seat)
        gained = sum(move.lot.size for move in moves if move.taker == step.seat)
        lost = sum(move.lot.size for move in moves if move.seat == step.seat)
        if (before := step.lot.size + lost - gained - draws) <= 0:
            return _Bearing()
        since = [f"been given {in_words(gained) if gained else 'none'}"]
        since += [f"parted with {in_words(lost)}"] if lost else []
        since += [f"drawn {counted(draws, 'card')}"] if draws else []
        least = f"{subject(player)} had at least {self.deck.some(self.deck.ranks[rank], before)}"
        return _Bearing(f". From {then} on, {does(player, 'has')} {listed(since)}, so {least} before it", step.seat)

    def _cards_of(self, step: Seen | Show | Handover, rank: int, offence: Offence) -> Sequence[int]:
        """The named cards of a step that matter to the offence."""
        size, event = self.deck.set_sizes[rank], self.entries[offence.at].event
        if self.game.rules.bare_ranks:
            return ()
        cards = range(size) if step.lot.size == size else step.lot.named
        if self.about_one_card(offence) and isinstance(event, Ask) and not is_vague(event.wanted, self.deck):
            return [card for card in cards if card == self.deck.places[event.wanted][1]]
        return cards

    def steps_at(self, at: int) -> list[tuple[int, Seen | Show | Handover]]:
        """What an event shows of the cards, by rank."""
        return self._sightings.get(at, [])

    @cached_property
    def _sightings(self) -> dict[int, list[tuple[int, Seen | Show | Handover]]]:
        found: dict[int, list[tuple[int, Seen | Show | Handover]]] = {}
        for rank, script in enumerate(self.story.scripts):
            for step in script:
                if isinstance(step, Seen | Show | Handover) and step.lot.size:
                    found.setdefault(step.at, []).append((rank, step))
        return found

    def _named_by(self, rank: int, step: Seen | Show | Handover) -> list[str]:
        cards = self.deck.sets[self.deck.ranks[rank]]
        return list(cards) if step.lot.size == len(cards) else [cards[card] for card in step.lot.named]

    def _ranks_in(self, at: int) -> list[str]:
        return [self.deck.ranks[rank] for rank, _ in self.steps_at(at)]

    def _card_that_all_deny(self, offences: Sequence[Offence]) -> str | None:
        """The card, if the offences are all about holding that one, and take in every player."""
        everyone = len({offence.seat for offence in offences}) == len(self.players)
        if self.game.rules.bare_ranks or not (everyone and all(map(self.about_one_card, offences))):
            return None
        cards = {self.charge(offence).ask.wanted for offence in offences}
        return cards.pop() if len(cards) == 1 and cards <= self.deck.places.keys() else None

    def _card_in_all(self, evidence: Sequence[int]) -> str | None:
        """The card that both lines of a two-line clash name."""
        named = [{card for rank, step in self.steps_at(at) for card in self._named_by(rank, step)} for at in evidence]
        common = set.intersection(*named) if len(named) == 2 else set()
        return common.pop() if len(common) == 1 else None

    def _line(self, at: int) -> int:
        return self.entries[at].line
