"""Puzzles from the positions of a game that was really played."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from referee.asking.odds.knowledge import AskingKnowledge, AskingWatcher
from referee.asking.odds.readings import TooOpenError
from referee.asking.puzzles import book, cheat, holder, reveals
from referee.asking.puzzles.viewpoint import Viewpoint
from referee.asking.puzzles.wanted import Wanted
from referee.asking.replay import AskingReplay
from referee.asking.seen_cards import cards_seen
from referee.asking.steps import Seen
from referee.errors import KnowledgeError
from referee.events import Ask, Deal, Event, Hand, Header, Judgement, Result
from referee.family.puzzle import Kind, Puzzle
from referee.family.replay import is_unseen
from referee.family.sight import PUBLIC, Sight
from referee.model.log import Entry, Log
from referee.model.vague import is_vague


class _Memory:
    """Follows a log, and keeps what one viewer saw of it as a log of its own."""

    def __init__(self, log: Log, viewer: str | None) -> None:
        self._viewer = viewer
        self.watcher = AskingWatcher(log, PUBLIC if viewer is None else Sight(log.game.seats[viewer]))
        header = log.header
        # Whatever else a header has is the user's own, and may name hidden cards.
        self._table = Log(
            Header(
                header.game,
                header.players,
                dealer=log.dealer,
                rules=header.rules,
                deck=header.deck,
                hand_sizes=header.hand_sizes,
            )
        )
        self._events: list[Event] = []

    def apply(self, entry: Entry) -> None:
        self.watcher.apply(entry)
        event = self.watcher.replay.entries[-1].event
        if not (is_unseen(event) or isinstance(event, Judgement | Result | Deal)):
            self._events.append(replace(event, meta=None))

    def viewpoint(self) -> Viewpoint:
        """The viewer's hand must be known. Where only the rest of the log tells what was drawn, the hand is noted."""
        replay, viewer = self.watcher.replay, self._viewer
        if viewer is None:
            return Viewpoint(self._table.extended(*self._events), None)
        seen = self._table.extended(*_own_deal(replay, viewer), *self._events)
        viewpoint = Viewpoint(seen, viewer)
        if self.watcher.turned_to(viewpoint.replay).missing():
            hand = [card for rank in replay.deck.ranks for card in cards_seen(replay, replay.seats[viewer], rank)]
            viewpoint = Viewpoint(seen.extended(Hand(viewer, tuple(hand))), viewer)
        return viewpoint


def _own_deal(replay: AskingReplay, viewer: str) -> list[Deal]:
    """Whether the log records it or only proves it; none, if it does neither."""
    seat, deck, cards = replay.seats[viewer], replay.deck, list[str]()
    for rank, script in enumerate(replay.story.scripts):
        lots = [step.lot for step in script if type(step) is Seen and step.slot == seat]
        for lot in lots[-1:]:
            cards += [deck.card_at(rank, card) for card in sorted(lot.named)] + [deck.ranks[rank]] * lot.unnamed
    return [Deal(viewer, tuple(cards))] if cards else []


class OwnGame:
    """Goes through a log once. A position gives at most one puzzle of each kind, and none is asked twice."""

    def __init__(self, log: Log, players: Collection[str], level: int | None, random: Random) -> None:
        self._log, self._players, self._wanted, self._random = log, players, Wanted(level), random
        self._asked: set[tuple[object, ...]] = set()
        self._has_caught = False

    def puzzles(self, kinds: Collection[Kind], *, needs_hands: bool) -> Iterator[Puzzle]:
        """If it `needs_hands`, it raises `KnowledgeError` where no player's hand is ever known."""
        public = _Memory(self._log, None)
        seats = {player: _Memory(self._log, player) for player in self._players if {"book", "holder"} & set(kinds)}
        unknown_hands = []
        for entry in self._log.entries:
            ask = entry.event if isinstance(entry.event, Ask) and entry.event.player in self._players else None
            found: list[Puzzle] = []
            if ask and seats:
                unknown_hands.append(seats[ask.player].watcher.missing())
                if not unknown_hands[-1]:
                    found += self._before_asking(seats[ask.player], ask, kinds)
            for memory in (public, *seats.values()):
                memory.apply(entry)
            if ask and "reveals" in kinds:
                found += self._gave_away(public, ask)
            if "cheat" in kinds:
                found += self._caught(public)
            yield from (replace(puzzle, origin=entry.line) for puzzle in found)
        if needs_hands and unknown_hands and all(unknown_hands):
            raise KnowledgeError(unknown_hands[0])

    def _before_asking(self, memory: _Memory, ask: Ask, kinds: Collection[Kind]) -> list[Puzzle]:
        known = _fair_knowledge(memory.watcher)
        if known is None or is_vague(ask.wanted, known.game.deck):
            return []
        found = []
        takes_a_risk = known.chance_at(known.game.seats[ask.target], ask.wanted) < 1
        if "book" in kinds and takes_a_risk and book.sure_ranks(known):
            found += self._first_new(book.puzzles_at(memory.viewpoint(), self._wanted, self._random))
        if "holder" in kinds:
            found += self._first_new(holder.puzzles_at(memory.viewpoint(), self._wanted, self._random))
        return found

    def _gave_away(self, public: _Memory, ask: Ask) -> list[Puzzle]:
        if is_vague(ask.wanted, self._log.game.deck) or _fair_knowledge(public.watcher) is None:
            return []
        viewpoint = public.viewpoint()
        return list(islice(filter(None, reveals.puzzles_at(viewpoint, self._wanted, self._random)), 1))

    def _caught(self, public: _Memory) -> list[Puzzle]:
        if self._has_caught or _fair_knowledge(public.watcher) is not None:
            return []
        found = self._first_new(cheat.puzzles_at(public.viewpoint(), self._wanted, self._random))
        self._has_caught = bool(found)
        return found

    def _first_new(self, puzzles: Iterable[Puzzle | None]) -> list[Puzzle]:
        for puzzle in filter(None, puzzles):
            key = puzzle.kind, puzzle.viewer, puzzle.card, getattr(puzzle.answer, "rank", None)
            if key not in self._asked:
                self._asked.add(key)
                return [puzzle]
        return []


def _fair_knowledge(watcher: AskingWatcher) -> AskingKnowledge | None:
    """None once somebody must have cheated, since no later ask then proves anything; or if the log is too open."""
    try:
        known = watcher.view(watcher.replay.line)
    except TooOpenError:
        return None
    return None if known.offences else known
