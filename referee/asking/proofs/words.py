"""Proofs about asking games, in sentences about cards and lines."""

from collections.abc import Sequence
from functools import cached_property

from referee.asking.proofs.crowding import STOCK, Crowd
from referee.asking.replay import AskingReplay
from referee.asking.story import BOOKED, Arrive, Move, Seen, Show
from referee.english import counted, in_words, listed
from referee.events import Ask, Deal, Hand, Reveal
from referee.family.outcome import Offence
from referee.model.narration import asked_for, tell
from referee.model.spelling import book_size

_LINE_BY_LINE = 10
"""A counting argument with more lines than this is told hand by hand instead."""


class Words:
    def __init__(self, replay: AskingReplay) -> None:
        self.game, self.deck, self.story = replay.game, replay.deck, replay.story
        self.entries, self.players = replay.entries, replay.players

    def accusation(self, offence: Offence) -> str:
        player, event, deck = self.players[offence.seat], self.entries[offence.at].event, self.deck
        rank = offence.rank or ""
        if offence.kind == "unshown-book":
            return f"{player} held a book of {deck.many(rank)} and had not shown it"
        if offence.kind == "unshown-draw":
            return f"{player} drew the {deck.one(rank)} just asked for and did not show it"
        assert isinstance(event, Ask)
        wanted = asked_for(event.wanted, deck)
        if offence.kind == "asked-held-card":
            return f"{player} asked {event.target} for {wanted} while holding it"
        if offence.kind == "asked-without-rank":
            return f"{player} asked {event.target} for {wanted} without holding any {deck.one(rank)}"
        if offence.kind == "withheld-card":
            them = wanted if deck.is_rank(event.wanted) else "it"
            return f"{player} kept {deck.show(event.wanted)} back when {event.player} asked for {them}"
        return f"{player} broke the rule {offence.kind} when {event.player} asked {event.target} for {wanted}"

    def innocence(self, offence: Offence) -> str:
        """What must have been so if the offence did not happen."""
        player, event, deck = self.players[offence.seat], self.entries[offence.at].event, self.deck
        rank = offence.rank or ""
        if offence.kind == "unshown-book":
            return f"{player} had no new book of {deck.many(rank)}"
        if offence.kind == "unshown-draw":
            return f"{player} did not draw the {deck.one(rank)} asked for"
        assert isinstance(event, Ask)
        if offence.kind == "asked-without-rank":
            return f"{player} had {deck.some(rank, 1)}"
        if offence.kind not in ("asked-held-card", "withheld-card"):
            return f"{player} kept the rule {offence.kind}"
        if deck.is_rank(event.wanted):
            return f"{player} had no {'more ' if event.got else ''}{deck.many(rank)}"
        return f"{player} did not have {deck.show(event.wanted)}"

    def reasons(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[str]:
        """The steps of a proof in which the sizes of the hands play no part."""
        if len(offences) == 1:
            return self._infraction(offences[0], evidence)
        steps = self._suppositions(offences, evidence)
        ranks = list(dict.fromkeys([o.rank for o in offences if o.rank] or self._ranks_in(evidence[-1])))
        if not offences and (card := self._card_in_all(evidence)):
            return [*steps, f"No line between them takes {self.deck.show(card)} from the one place to the other."]
        if card := self._card_that_all_deny(offences):
            return [*steps, f"But {self.deck.show(card)} had to be in one of those hands."]
        cards = listed(f"the {self.deck.some(rank, len(self.deck.sets[rank]))}" for rank in ranks)
        return [*steps, f"However {cards} lay, these cannot all be so."]

    def counting_reasons(self, offences: Sequence[Offence], evidence: Sequence[int], crowd: Crowd | None) -> list[str]:
        """The steps of a proof that comes down to the sizes of the hands."""
        if crowd is None:
            closing = "With the number of cards that each player was dealt and drew, these cannot all be so."
            return [*self._suppositions(offences, evidence), closing]
        names = listed((self.players[seat] for seat in crowd.seats if seat != STOCK), "or")
        drew = any(slot.seat in crowd.seats and 0 <= slot.at <= evidence[-1] for slot in self.story.slots)
        places = [f"been dealt to{' or drawn by' if drew else ''} {names}"] if names else []
        places += ["stayed in the stock"] if STOCK in crowd.seats else []
        where, cards = ", or ".join(places), counted(len(crowd.cards), "card")
        dealt = self._first_seen(crowd, evidence) if len(evidence) > _LINE_BY_LINE else {}
        if not dealt:
            steps = self._suppositions(offences, evidence)
            return [
                *steps,
                f"Then {cards} ({self.deck.show_all(crowd.cards)}) must have {where}, "
                f"but there was room for only {crowd.room}.",
            ]
        steps = []
        for seat in sorted({seat for seat, _ in dealt.values()}):
            own = [f"{self.deck.show(card)} ({self._line(at)})" for card, (to, at) in dealt.items() if to == seat]
            steps.append(
                f"{counted(len(own), 'card')} first turned up with {self.players[seat]}, at these lines: "
                f"{', '.join(own)}."
            )
        cited = {at for _, at in dealt.values()} - {offence.at for offence in offences}
        steps += self._suppositions(offences, [at for at in evidence if at not in cited])
        rest = [card for card in crowd.cards if card not in dealt]
        besides = f", along with {self.deck.show_all(rest)}," if rest else ""
        return [
            *steps,
            f"Then those cards{besides} must have {where}. That is {cards}, and there was room for only {crowd.room}.",
        ]

    def _first_seen(self, crowd: Crowd, evidence: Sequence[int]) -> dict[str, tuple[int, int]]:
        """The crowd's cards that the evidence traces to a deal, each with the seat and the event, in order."""
        first: dict[str, tuple[int, int]] = {}
        for at in range(evidence[-1] + 1) if self.story.all_dealt else ():
            for rank, step in self._steps_at(at):
                if step.lot.unnamed and step.lot.size < self.deck.set_sizes[rank]:
                    return {}
                for card in self._named_by(rank, step):
                    first.setdefault(card, (step.seat, at))
        return {card: (seat, at) for card, (seat, at) in first.items() if card in crowd.cards and at in evidence}

    def _suppositions(self, offences: Sequence[Offence], evidence: Sequence[int]) -> list[str]:
        """Line by line: what innocence would mean, and what the log shows."""
        steps = []
        for at in evidence:
            if fair := [self.innocence(offence) for offence in offences if offence.at == at]:
                steps.append(f"Line {self._line(at)} is fair only if {listed(fair)}.")
            if not fair or self._ranks_in(at):
                steps.append(f"Line {self._line(at)}: {self._fact(at)}.")
        return steps

    def _infraction(self, offence: Offence, evidence: Sequence[int]) -> list[str]:
        assert offence.rank is not None
        rank, steps = offence.rank, []
        for at in evidence:
            if at != offence.at or rank in self._ranks_in(at):
                steps.append(
                    f"Line {self._line(at)}: {self._fact(at, rank, offence.kind)}{self._bearing(at, offence)}."
                )
        player, line = self.players[offence.seat], self._line(offence.at)
        if offence.kind == "asked-without-rank":
            steps.append(f"That leaves no {self.deck.one(rank)} that {player} could have held at line {line}.")
        elif offence.kind == "unshown-book":
            cards = self.deck.some(rank, book_size(self.game, rank))
            first = not any(isinstance(entry.event, Ask) for entry in self.entries[: offence.at])
            since = "the first of the game" if first else "and not at the ask before"
            steps.append(f"So {player} had {cards} by the ask at line {line}, {since}.")
        elif not any(f", so {player} had" in step for step in steps):
            steps.append(f"So at line {line}, {self._guilt(offence)}.")
        return steps

    def _guilt(self, offence: Offence) -> str:
        player, event = self.players[offence.seat], self.entries[offence.at].event
        if offence.kind == "unshown-draw":
            return f"the card that {player} drew can only have been {self.deck.some(offence.rank or '', 1)}"
        if offence.kind not in ("asked-held-card", "withheld-card") or not isinstance(event, Ask):
            return f"{player} broke the rule however the other cards lay"
        if self.deck.is_rank(event.wanted) and event.got:
            return f"{player} had more {self.deck.many(event.wanted)} than were handed over"
        return f"{player} had {self.deck.show(event.wanted)}"

    def _fact(self, at: int, rank: str | None = None, kind: str = "") -> str:
        """What an event shows of the cards, if need be only of one rank."""
        event = self.entries[at].event
        if isinstance(event, Ask) and event.got:
            return f"{event.target} hands {self.deck.show_all(event.handed)} to {event.player}"
        if isinstance(event, Deal | Hand | Reveal) and rank and not getattr(event, "partial", False):
            cards = [card for card in event.cards if self.deck.rank_of(card) == rank]
            whose = {Deal: "deal", Hand: "hand", Reveal: "shown hand"}[type(event)]
            if not cards:
                return f"{event.player}'s {whose} has {self.deck.some(rank, 0)}"
            only = "" if kind in ("asked-held-card", "withheld-card") else f" and no other {self.deck.one(rank)}"
            return f"{event.player}'s {whose} has {self.deck.show_all(cards)}{only}"
        return tell(event, self.game)

    def _bearing(self, at: int, offence: Offence) -> str:
        """How a line bears on where the cards were at the time of the offence, as the end of a sentence."""
        rank = self.deck.places[offence.rank or ""][0]
        script, line = self.story.scripts[rank], self._line(offence.at)
        step = next((step for step in script if step.at == at and isinstance(step, Seen | Show | Move)), None)
        if step is None or at == offence.at:
            return ""
        between = [other for other in script if min(at + 1, offence.at) <= other.at < max(at, offence.at)]
        moves = [other for other in between if isinstance(other, Move)]
        cards = self._cards_of(step, rank, offence)
        still = [card for card in cards if not any(move.lot.unnamed or card in move.lot.named for move in moves)]
        shown = self.deck.show_all(self.deck.card_at(rank, card) for card in still)
        which = shown if len(still) < step.lot.size else "it" if len(still) == 1 else "them"
        if at < offence.at:
            stays = still and getattr(step, "taker", 0) != BOOKED and at + 1 < offence.at
            return f", and nothing moves {which} before line {line}" if stays else ""
        if isinstance(step, Seen):
            return ""
        player = self.players[step.seat]
        draws = sum(isinstance(other, Arrive) and other.seat == step.seat for other in between)
        if still and not draws:
            them = "it" if len(still) == 1 else "them"
            return f", and nobody has given {which} to {player} since line {line}, so {player} had {them} then"
        gained = sum(move.lot.size for move in moves if move.taker == step.seat)
        lost = sum(move.lot.size for move in moves if move.seat == step.seat)
        if (before := step.lot.size + lost - gained - draws) <= 0:
            return ""
        since = [f"been given {in_words(gained) if gained else 'none'}"]
        since += [f"parted with {in_words(lost)}"] if lost else []
        since += [f"drawn {counted(draws, 'card')}"] if draws else []
        least = self.deck.some(self.deck.ranks[rank], before)
        return f". From line {line} on, {player} has {listed(since)}, so {player} had at least {least} before it"

    def _cards_of(self, step: Seen | Show | Move, rank: int, offence: Offence) -> Sequence[int]:
        """The named cards of a step that matter to the offence."""
        size, event = self.deck.set_sizes[rank], self.entries[offence.at].event
        if self.game.rules.bare_ranks:
            return ()
        cards = range(size) if step.lot.size == size else step.lot.named
        if offence.kind in ("asked-held-card", "withheld-card") and isinstance(event, Ask):
            return [card for card in cards if card == self.deck.places[event.wanted][1]]
        return cards

    def _steps_at(self, at: int) -> list[tuple[int, Seen | Show | Move]]:
        """What an event shows of the cards, by rank."""
        return self._sightings.get(at, [])

    @cached_property
    def _sightings(self) -> dict[int, list[tuple[int, Seen | Show | Move]]]:
        found: dict[int, list[tuple[int, Seen | Show | Move]]] = {}
        for rank, script in enumerate(self.story.scripts):
            for step in script:
                if isinstance(step, Seen | Show | Move) and step.lot.size:
                    found.setdefault(step.at, []).append((rank, step))
        return found

    def _named_by(self, rank: int, step: Seen | Show | Move) -> list[str]:
        cards = self.deck.sets[self.deck.ranks[rank]]
        return list(cards) if step.lot.size == len(cards) else [cards[card] for card in step.lot.named]

    def _ranks_in(self, at: int) -> list[str]:
        return [self.deck.ranks[rank] for rank, _ in self._steps_at(at)]

    def _card_that_all_deny(self, offences: Sequence[Offence]) -> str | None:
        """The card, if the offences are all about holding that one, and take in every player."""
        cards = {getattr(self.entries[offence.at].event, "wanted", "") for offence in offences}
        about_holding = all(offence.kind in ("asked-held-card", "withheld-card") for offence in offences)
        everyone = len({offence.seat for offence in offences}) == len(self.players)
        return (
            cards.pop() if about_holding and everyone and len(cards) == 1 and not self.game.rules.bare_ranks else None
        )

    def _card_in_all(self, evidence: Sequence[int]) -> str | None:
        """The card that both lines of a two-line clash name."""
        named = [{card for rank, step in self._steps_at(at) for card in self._named_by(rank, step)} for at in evidence]
        common = set.intersection(*named) if len(named) == 2 else set()
        return common.pop() if len(common) == 1 else None

    def _line(self, at: int) -> int:
        return self.entries[at].line
