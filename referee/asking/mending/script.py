"""What each entry does to each rank, in steps that do not depend on where the entry stands.

So the same ask has the same steps anywhere in any version of a log, and its edges are worked out once. A step that
cannot be put so is left out. That only adds worlds, and the solver has the last word on such logs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from referee.asking.mending.states import DEALT, JUST_DRAWN
from referee.asking.replay import AskingReplay
from referee.asking.steps import (
    BOOKED,
    Arrive,
    Drawing,
    Handover,
    Lot,
    Maybe,
    Pause,
    Scatter,
    Seen,
    Shed,
    Step,
    steps_of_ask,
)
from referee.asking.story import Story
from referee.events import Ask, Deal, Draw, Event
from referee.family.sight import EVERYTHING
from referee.model.log import Entry, Log
from referee.model.vague import ANYTHING

Steps = tuple[Step, ...]
Effects = Mapping[int, Sequence[Steps]]
"""For each rank that an event bears on, its steps. A vague ask has several series, of which one happens."""


class Translator:
    """Gives the steps of any event of one game."""

    def __init__(self, log: Log) -> None:
        self.game = log.game
        self._rules = log.game.asking_rules
        self._start = AskingReplay(log.replaying(()), EVERYTHING)
        self._known: dict[object, Effects] = {}

    def effects(self, event: Event) -> Effects:
        """Those of an event that is only supposed. They are what it would do as the first of a game."""
        key = (event.player, event.target, event.wanted, event.got) if type(event) is Ask else repr(event)
        if key not in self._known:
            self._known[key] = self._plain_ask(event) or self._replayed(event)
        return self._known[key]

    def _plain_ask(self, event: Event) -> Effects | None:
        """Most supposed events are asks, and need no replay."""
        if not isinstance(event, Ask) or event.wanted not in self.game.deck.places:
            return None
        rank, card = self.game.deck.places[event.wanted]
        lots = self._start.story.lots(event.handed)
        if lots.keys() - {rank}:
            return None
        seat, target = self.game.seats[event.player], self.game.seats[event.target]
        return {rank: [self.placeless(steps_of_ask(0, seat, target, card, lots.get(rank, Lot())))]}

    def _replayed(self, event: Event) -> Effects:
        replay = self._start.copy()
        replay.apply(Entry(event, 1, 2))
        return Script(replay, self).effects[0]

    def placeless(self, steps: Iterable[Step]) -> Steps:
        """The steps without their place in the log. Where books leave by themselves, that follows each gain."""
        found: list[Step] = []
        gainers = []
        for step in steps:
            if isinstance(step, Arrive | Drawing):
                step = replace(step, slot=JUST_DRAWN)
            if isinstance(step, Arrive):
                gainers.append(step.seat)
            elif isinstance(step, Handover) and step.taker != BOOKED:
                gainers.append(step.taker)
            found.append(replace(step, at=0))
        return (*found, *self.sheddings(gainers))

    def sheddings(self, seats: Iterable[int]) -> Steps:
        if self._rules.show_books != "automatic":
            return ()
        return tuple(Shed(0, seat, self._rules.book_size or 0, 1) for seat in seats)

    def pause(self, event: Event) -> Steps:
        """What an event does to every rank: before an ask, books are due."""
        if type(event) is not Ask or self._rules.show_books != "at-once":
            return ()
        if self._rules.must_claim:
            return (Pause(0, (self.game.seats[event.player],)),)
        return (Pause(0, self._start.story.seats),)


class Script:
    """The steps of a replayed log, entry by entry.

    `arrivals` has the draws that the log leaves out just before each entry, which are the same for every rank.
    """

    def __init__(self, replay: AskingReplay, translator: Translator) -> None:
        self._translator, self._story = translator, replay.story
        self.events = [entry.event for entry in replay.entries]
        self.arrivals: list[Steps] = [()] * len(self.events)
        self.effects: list[dict[int, Sequence[Steps]]] = [{} for _ in self.events]
        self.gaps: defaultdict[int, dict[int, Scatter]] = defaultdict(dict)
        """By entry and rank."""
        self._play_starts = next((at for at, e in enumerate(self.events) if not isinstance(e, Deal)), len(self.events))
        self._drawn = {slot.at: number for number, slot in enumerate(self._story.slots)}
        """By entry, the last slot that arrives there."""
        self._take_arrivals(self._story)
        for rank, script in enumerate(self._story.scripts):
            own = (step for step in script if type(step) is not Pause and not self._is_apart(step))
            for at, steps in groupby(own, lambda step: step.at):
                self._take(rank, at, list(steps))

    def _take_arrivals(self, story: Story) -> None:
        if self._play_starts < len(self.events):
            self.arrivals[self._play_starts] = self._translator.sheddings(story.seats)
        for step in story.scripts[0]:
            if type(step) is Arrive and step.at >= 0 and self._is_apart(step):
                self.arrivals[step.at] += self._translator.placeless([step])

    def _is_apart(self, step: Step) -> bool:
        """Whether the step is no part of its entry: a deal, a draw left out, or a book that leaves by itself."""
        if type(step) is Arrive:
            return step.at < 0 or not isinstance(self.events[step.at], Draw)
        return type(step) is Shed and not self._translator.game.asking_rules.teams

    def _take(self, rank: int, at: int, steps: Sequence[Step]) -> None:
        event, first = self.events[at], steps[0]
        if isinstance(first, Scatter):
            self.gaps[at][rank] = first
        elif isinstance(first, Maybe) and isinstance(event, Ask):
            series = [self._translator.placeless(option) for _, option in first.options]
            self.effects[at][rank] = [*series, ()] if event.wanted == ANYTHING else series
        elif kept := self._translator.placeless(self._usable(steps)):
            self.effects[at][rank] = [kept]

    def _usable(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Seen) and step.slot in self._story.seats:
                if step.at < self._play_starts:
                    yield replace(step, slot=DEALT)
            elif isinstance(step, Seen | Drawing):
                if step.slot == self._drawn.get(step.at) and self._story.slots[step.slot].unknown is None:
                    yield replace(step, slot=JUST_DRAWN)
            elif isinstance(step, Shed):
                yield replace(step, cards=0 if step.cards == 0 else 1)
            elif not isinstance(step, Maybe):
                yield step

    @property
    def is_whole(self) -> bool:
        """Whether a log without a stock, whose play is plain, has lost no step here."""
        return not any(isinstance(event, Deal) for event in self.events[self._play_starts :])
