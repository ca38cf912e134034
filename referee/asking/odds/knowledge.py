"""Knowledge in an asking game, and the watcher who gains it event by event."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from referee.asking.odds import certainty
from referee.asking.odds.reasons import Reasoner
from referee.asking.odds.tracker import Odds, Tracker
from referee.asking.replay import AskingReplay
from referee.asking.story import Seen
from referee.errors import KnowledgeError
from referee.events import Cards, Draw, Hand, Reveal
from referee.family.knowledge import Knowledge
from referee.family.sight import Sight
from referee.model.log import Entry, Log


class AskingWatcher:
    """Sees a game from one seat, from none, or with hindsight. A seat is given its own cards, as far as the
    whole log records or proves them, and no others."""

    def __init__(self, log: Log, sight: Sight, seed: int = 0) -> None:
        self.log, self.sight = log, sight
        self.supplied: Mapping[int, Cards] = {}
        if sight.seat is not None or sight.everything:
            whole = AskingReplay(log)
            whole.apply_all(log.entries)
            seats = whole.story.seats if sight.seat is None else [sight.seat]
            self.supplied = {slot: cards for seat in seats for slot, cards in certainty.own_cards(whole, seat).items()}
        self.replay = AskingReplay(log, sight, self.supplied)
        self._tracker = Tracker(self.replay, seed)

    def apply(self, entry: Entry) -> None:
        self.replay.apply(entry)

    def view(self, line: int) -> AskingKnowledge:
        """Raises `KnowledgeError` if the seat's own hand is not known, or the log is impossible."""
        if missing := self.missing():
            raise KnowledgeError(missing)
        return AskingKnowledge(self, line, self._tracker.odds())

    def missing(self) -> str | None:
        """Why the seat's hand is not known now, if it is not."""
        seat, replay = self.sight.seat, self.replay
        if seat is None:
            return None
        player, entries = replay.players[seat], replay.entries
        seen = {step.slot for step in replay.story.scripts[0] if type(step) is Seen}
        for number, slot in reversed(list(enumerate(replay.story.slots))):
            if slot.seat != seat or number in seen:
                continue
            if any(_shows_whole_hand(entry, player) for entry in entries[max(slot.at, 0) :]):
                return None
            if slot.at < 0:
                return (
                    f"{player}'s hand is not recorded, and does not follow from the log. "
                    f'Add "{player} holds ..." before the first move.'
                )
            when = "at" if isinstance(entries[slot.at].event, Draw) else "before"
            return (
                f"the card that {player} drew {when} line {entries[slot.at].line} is not recorded, "
                f'and does not follow from the log. Name it, as in "{player} draws {replay.deck.cards[0]}".'
            )
        return None


def _shows_whole_hand(entry: Entry, player: str) -> bool:
    event = entry.event
    return isinstance(event, Hand | Reveal) and event.player == player and not getattr(event, "partial", False)


class AskingKnowledge(Knowledge):
    def __init__(self, watcher: AskingWatcher, line: int, odds: Odds) -> None:
        replay, seat = watcher.replay, watcher.sight.seat
        viewer = None if seat is None else replay.players[seat]
        super().__init__(
            replay.game,
            line,
            viewer,
            exact=odds.exact,
            error=odds.error,
            deals=odds.worlds if replay.story.all_dealt else None,
        )
        self.worlds, self.offences = odds.worlds, odds.offences
        self.sizes = tuple(replay.turns.sizes)
        self._watcher, self._entries, self._of_rank = watcher, len(replay.entries), odds.of_rank
        self._lists: dict[int, list[list[float]]] = {}

    def chance_at(self, seat: int, name: str) -> float:
        rank, card = self.game.deck.places[name]
        if rank not in self._lists:
            self._lists[rank] = self._of_rank(rank).tolist()
        return self._lists[rank][seat][-1 if card is None else card]

    def in_stock(self, rank: str) -> float:
        """The chance that some card of the rank is still in the stock."""
        return self.chance_at(len(self.game.players), rank)

    @cached_property
    def replay(self) -> AskingReplay:
        """A replay that stands at this line; the watcher's own may have gone on."""
        watcher = self._watcher
        replay = AskingReplay(watcher.log, watcher.sight, watcher.supplied)
        replay.apply_all(watcher.replay.entries[: self._entries])
        return replay

    @cached_property
    def _reasoner(self) -> Reasoner:
        return Reasoner(self.replay, self.offences, self.chance_at)

    def _why(self, seat: int, name: str, holds: bool) -> list[str]:
        return list(self._reasoner.why(seat, name, holds))
