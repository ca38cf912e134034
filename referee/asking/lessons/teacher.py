"""The teacher of an asking game: watches from every side at once, and makes a lesson of each ask."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log2

from msgspec.structs import replace

from referee.asking.lessons import choices
from referee.asking.lessons import words as lesson_words
from referee.asking.odds.knowledge import AskingKnowledge, AskingWatcher
from referee.asking.replay import AskingReplay
from referee.events import Ask
from referee.family.lesson import Lesson, Opening, Option, newly_certain
from referee.family.sight import PUBLIC, Sight
from referee.model.log import Entry, Log

Views = dict[int, AskingKnowledge]


class Teacher:
    """With `only`, the teacher looks at no other hand, and unless `every_ask` teaches no other seat's asks."""

    def __init__(self, log: Log, only: int | None = None, seed: int = 0, *, every_ask: bool = False) -> None:
        self._taught = log.players if only is None or every_ask else (log.players[only],)
        self.public = AskingWatcher(log, PUBLIC, seed)
        self.replay = self.public.replay
        seats = range(len(log.players)) if only is None else [only]
        self.seats = {seat: AskingWatcher(log, Sight(seat), seed) for seat in seats}
        self.options: list[Option] = []
        """The asks that were open at the last lesson, best first."""
        self._safe: set[Opening] = set()

    def pass_over(self, entry: Entry) -> None:
        self._everywhere(lambda replay: replay.apply(entry))

    def teach(self, entry: Entry) -> list[Lesson]:
        """Take in the entry, and give its lesson if it has one."""
        ask, line, replay = entry.event, entry.line, self.replay
        if not isinstance(ask, Ask) or ask.player not in self._taught:
            self.pass_over(entry)
            return []
        seat = replay.seats[ask.player]
        self._everywhere(lambda replay: replay.begin_ask(entry))
        before, seats_before = self.public.view(line), self._seat_views(line)
        lesson = Lesson(line=line, player=ask.player, target=ask.target, wanted=ask.wanted, hit=bool(ask.got))
        lesson = self._judged(lesson, ask, seats_before.get(seat))
        within_reach = set(self._sure_books(before, seats_before))
        self._everywhere(lambda replay: replay.put_question(ask))
        asked = self.public.view(line)
        self._everywhere(lambda replay: replay.give_answer(ask))
        after, seats_after = self.public.view(line), self._seat_views(line)
        learned = newly_certain(before, after)
        told = {other: bits(view, seats_after[other]) for other, view in seats_before.items() if other != seat}
        if replay.rules.teams:
            openings = list(self._newly_safe(after, seats_after))
        else:
            openings = [
                o for o in self._sure_books(after, seats_after) if o not in within_reach and o.player != ask.player
            ]
        lesson = replace(
            lesson,
            bits=bits(before, after),
            ask_bits=bits(before, asked),
            learned=learned,
            gave_away=newly_certain(before, asked),
            told={replay.players[other]: amount for other, amount in told.items() if amount is not None},
            openings=tuple(openings),
            exact=all(view.exact for view in (before, asked, after, *seats_before.values())),
        )
        news = {
            replay.players[other]: newly_certain(seats_before[other], seats_after[other])
            for other in told
            if replay.rules.teams
        }
        return [replace(lesson, text=lesson_words.text(lesson, ask, replay, news))]

    def _judged(self, lesson: Lesson, ask: Ask, view: AskingKnowledge | None) -> Lesson:
        self.options = [] if view is None else choices.options(view, self.replay, self.replay.seats[ask.player])
        if view is None:
            return lesson
        return replace(
            lesson,
            chance=view.chance_at(self.replay.seats[ask.target], ask.wanted),
            best=next(iter(self.options), None),
            mistakes=tuple(choices.mistakes(ask, view, self.replay, self.options)),
        )

    def _sure_books(self, public: AskingKnowledge, views: Views) -> Iterator[Opening]:
        """Where a seat's hand is not known, what the public knows is the least that it does."""
        for seat, player in enumerate(self.replay.players):
            yield from (
                Opening(player, rank) for rank in choices.sure_books(views.get(seat, public), self.replay, seat)
            )

    def _newly_safe(self, public: AskingKnowledge, views: Views) -> Iterator[Opening]:
        for seat, player in enumerate(self.replay.players):
            for rank in choices.safe_claims(views.get(seat, public), self.replay, seat):
                if (opening := Opening(player, rank)) not in self._safe:
                    self._safe.add(opening)
                    yield opening

    def _seat_views(self, line: int) -> Views:
        return {seat: watcher.view(line) for seat, watcher in self.seats.items() if not watcher.missing()}

    def _everywhere(self, step: Callable[[AskingReplay], None]) -> None:
        for watcher in (self.public, *self.seats.values()):
            step(watcher.replay)


def bits(before: AskingKnowledge, after: AskingKnowledge) -> float | None:
    """Minus log2 of the chance that `before` gave to what came next; None if it gave it none."""
    if after.offences > before.offences:
        return None
    return max(log2(before.worlds / after.worlds), 0.0)
