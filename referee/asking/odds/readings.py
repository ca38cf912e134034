"""Odds across the readings of a log that leaves some of the play open.

A *reading* answers all that is open, such as whether a draw was made. No world is in two readings, so by the law of
total probability a chance is the mean of its chances in the readings, weighted by their worlds. If one reading has 30
worlds and a chance of 1, and another has 10 and a chance of 0, the chance is 3/4.

The solver lists the readings, and each is replayed as a plain log, with a `Tracker` of its own.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from math import factorial

import numpy as np

from referee.asking.encoding import worlds_of
from referee.asking.odds.tracker import Odds, Tracker
from referee.asking.play import ONLY_PASSES_THE_TURN
from referee.asking.replay import AskingReplay
from referee.asking.steps import BOOKED, Arrive, Handover, Scatter, Seen
from referee.asking.story import Slot, Story
from referee.engine import search
from referee.engine.amounts import Amount, highest
from referee.engine.arrays import Floats
from referee.engine.solver import OutOfWork
from referee.engine.tally import chances
from referee.engine.unknowns import Question, Reading, readings
from referee.english import does
from referee.errors import KnowledgeError
from referee.events import Ask, Counts, Draw, Gap, Hand, Reveal
from referee.model.vague import rank_asked

MOST_READINGS = 32


class Mixture:
    """Works out the odds for each reading that has the fewest offences, and weighs each by its worlds."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._gave_up_at: int | None = None
        """The event at which the readings were found to be too many."""
        self._trackers: dict[frozenset[tuple[Question, int]], Tracker] = {}
        self._without_misses: Mixture | None = None

    def odds(self, replay: AskingReplay) -> Odds:
        """Raises `KnowledgeError` if there is no world, or too many readings.

        A miss for `?` has a reading for each rank, and tells next to nothing. So where the readings are too many, such
        misses only pass the turn. That adds worlds and loses none.
        """
        try:
            return self._over_readings(replay)
        except TooOpenError:
            misses = _unnamed_misses(replay)
            if not misses:
                raise
        self._without_misses = self._without_misses or Mixture(self.seed)
        looser = replay.read_as({Question(at, ONLY_PASSES_THE_TURN): 1 for at in misses})
        odds = self._without_misses._over_readings(looser)
        return odds._replace(exact=False, passed_over=tuple(replay.entries[at].line for at in misses))

    def _over_readings(self, replay: AskingReplay) -> Odds:
        questions = _questions_that_matter(replay.story)
        if not questions:
            return self._odds_of(replay, {}, self._trackers)
        offences, found = self._readings(replay, questions)
        earlier, self._trackers = self._trackers, {}
        parts, weights = [], []
        for reading in found:
            read = replay.read_as(reading)
            read.story = _since_last_gap(read.story)
            parts.append(self._odds_of(read, reading, earlier))
            # A world has the whole stock in order, however much of it is drawn.
            weights.append(parts[-1].worlds * (factorial(read.story.stock) / factorial(highest(replay.turns.stock))))

        def of_rank(rank: int) -> Floats:
            each = np.array([part.of_rank(rank) for part in parts])
            return chances(np.array(weights), each.reshape(len(parts), -1)).reshape(each.shape[1:])

        exact, error = all(part.exact for part in parts), max(part.error for part in parts)
        return Odds(cache(of_rank), sum(weights), offences, exact, error)

    def _odds_of(
        self, replay: AskingReplay, reading: Reading, earlier: Mapping[frozenset[tuple[Question, int]], Tracker]
    ) -> Odds:
        key = frozenset(reading.items())
        tracker = self._trackers[key] = earlier.get(key) or Tracker(replay, self.seed)
        if tracker.replay is not replay:
            tracker.follow(replay)
        return tracker.odds()

    def _readings(self, replay: AskingReplay, questions: Mapping[Question, Amount]) -> tuple[int, list[Reading]]:
        """The fewest offences, and the readings that have so few."""
        # Without a new count of the cards, it is not worth trying again.
        counted_at = [
            at for at, (event, _, _) in enumerate(replay.entries) if isinstance(event, Counts | Hand | Reveal | Gap)
        ]
        if self._gave_up_at is None or self._gave_up_at < max(counted_at, default=-1):
            worlds = worlds_of(replay)[0]
            offences = search.fewest_in_possible_log(worlds, replay.lines)
            with suppress(OutOfWork):
                each = readings(worlds, [*worlds.up_to(), *search.at_most(worlds, offences)], questions)
                found = list(islice(each, MOST_READINGS + 1))
                if len(found) <= MOST_READINGS:
                    self._gave_up_at = None
                    return offences, sorted(found, key=lambda reading: list(reading.values()))
            self._gave_up_at = replay.at
        raise TooOpenError(_what_is_needed(replay, questions))


def _unnamed_misses(replay: AskingReplay) -> list[int]:
    """The misses for `?` after which no card was shown, for that would name what was asked for."""
    events = [entry.event for entry in replay.entries]
    return [
        at
        for at, (event, following) in enumerate(zip(events, [*events[1:], None], strict=True))
        if isinstance(event, Ask) and not event.got and rank_asked(event.wanted, replay.deck) is None
        if not (isinstance(following, Draw) and following.shown)
    ]


class TooOpenError(KnowledgeError):
    """The log can be read in too many ways for odds."""


def _what_is_needed(replay: AskingReplay, questions: Iterable[Question]) -> str:
    first = min(question.at for question in questions)
    line = replay.entries[first].line if first >= 0 else 1
    if unknown := [player for player, seat in replay.seats.items() if isinstance(replay.turns.sizes[seat], Amount)]:
        return (
            f"the odds need to know how many cards {does(unknown, 'holds')}, which is open from line {line} on. "
            f'Count them, and add "counts: {", ".join(f"{player} N" for player in unknown)}".'
        )
    return (
        f"from line {line} on, the log can be read in over {MOST_READINGS} ways, which is the limit for odds. "
        'Name the books made and the ranks asked for; or write "..." and the counts, to start afresh.'
    )


def _last_gap(story: Story) -> int:
    if not story.has_holes:
        return -1
    return max((step.at for step in story.scripts[0] if type(step) is Scatter), default=-1)


def _questions_that_matter(story: Story) -> dict[Question, Amount]:
    """Those that the tables of ways cannot allow for by themselves."""
    unknowns, gap = story.unknowns, _last_gap(story)
    sizes_matter = unknowns.facts or unknowns.offences or any(slot.unknown for slot in story.slots)
    allowed_for = story.within_rank if sizes_matter else story.within_rank | story.shed
    return {key: amount for key, amount in unknowns.questions.items() if key.at >= gap and key not in allowed_for}


def _since_last_gap(story: Story) -> Story:
    """The same story, begun with the gap's own deal. The cards out of play by then make a slot of their own."""
    at = _last_gap(story)
    if at < 0:
        return story
    since, aside = story.copy(), len(story.slots)
    since.all_dealt, since.unknowns.offences, gone = False, [], 0
    for rank, script in enumerate(story.scripts):
        start, gap = next((i, step) for i, step in enumerate(script) if type(step) is Scatter and step.at == at)
        assert gap.gone is not None
        gone += gap.gone.size
        first = gap.arrivals[0].slot
        later = [step for step in script[start + 1 :] if type(step) is not Seen or step.slot >= first]
        setting_aside = Arrive(at, 0, aside), Seen(at, 0, aside, gap.gone), Handover(at, 0, BOOKED, gap.gone)
        since.scripts[rank] = [*setting_aside, *gap.arrivals, *later]
    # The slots from before the gap stay, empty, so that the later ones keep their numbers.
    since.slots = [*(Slot(at, slot.seat, 0) for slot in story.slots[:first]), *story.slots[first:], Slot(at, 0, gone)]
    return since
