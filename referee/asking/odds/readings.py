"""Odds across the readings of a log that leaves some of the play open."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from math import factorial

import numpy as np

from referee.asking.encoding import worlds_of
from referee.asking.odds.tracker import Odds, Tracker
from referee.asking.replay import AskingReplay
from referee.engine import search
from referee.engine.amounts import highest
from referee.engine.arrays import Floats
from referee.engine.sampling import chances
from referee.engine.solver import OutOfWork
from referee.engine.unknowns import Question, Reading, readings
from referee.errors import KnowledgeError

MOST_READINGS = 32


class Mixer:
    """Works out the odds for each reading that has the fewest offences, and weighs each by its worlds."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._trackers: dict[frozenset[tuple[Question, int]], Tracker] = {}

    def odds(self, replay: AskingReplay) -> Odds:
        """Raises `KnowledgeError` if there is no world, or too many readings."""
        if not replay.unknowns.questions:
            return self._odds_of(replay, {}, self._trackers)
        offences, found = self._readings(replay)
        earlier, self._trackers = self._trackers, {}
        parts, weights = [], []
        for reading in found:
            parts.append(self._odds_of(read := replay.read_as(reading), reading, earlier))
            # A world has the whole stock in order, however much of it is drawn.
            orders = factorial(highest(read.turns.stock)) / factorial(highest(replay.turns.stock))
            weights.append(parts[-1].worlds * orders)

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

    def _readings(self, replay: AskingReplay) -> tuple[int, list[dict[Question, int]]]:
        worlds, questions = worlds_of(replay)[0], replay.unknowns.questions
        offences = search.fewest_in_possible_log(worlds, replay.lines)
        try:
            each = readings(worlds, [*worlds.up_to(), *search.at_most(worlds, offences)], questions)
            found = list(islice(each, MOST_READINGS + 1))
        except OutOfWork:
            raise KnowledgeError("the solver's limit was reached before the readings of the log were known.") from None
        if len(found) > MOST_READINGS:
            raise KnowledgeError(f"the log can be read in over {MOST_READINGS} ways, which is the limit for odds.")
        return offences, sorted(found, key=lambda reading: list(reading.values()))
