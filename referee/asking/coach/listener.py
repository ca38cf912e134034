"""Follows the public story of a game, and weighs each lot that each hand could hold.

What a player did bears on that player's own cards alone, so a world's weight is a product with one factor for each
seat and rank. Each factor is kept by the forward algorithm of a hidden Markov model, whose state is the lot held: a
card that comes or goes is a transition matrix, and what the player says or chooses is a likelihood. `beliefs` then
makes the factors agree with each other.

There are two likelihoods. The rules weigh a lot by whether it was lawful. The *habits* weigh it by how often a player
who held so many chose as this one did: people open the ranks that they hold most of. So an ask for a king all but
strikes out the lots with no king, and favours those with three over those with one.

There are habits for each of a few *styles* of player, and a seat's weights are kept for them all, so that a bluffer who
has been found out is believed less.
"""

import copy
from collections.abc import Hashable, Iterable
from typing import Self

import numpy as np

from referee.asking.coach.lots import UNLIKELY, drawing, gaining, innocence, lots_of
from referee.asking.coach.signs import Signs
from referee.asking.position import Position
from referee.asking.steps import (
    BOOKED,
    Answering,
    Arrive,
    Asking,
    Drawing,
    Handover,
    Lot,
    Maybe,
    Pause,
    Scatter,
    Seen,
    Shed,
    Show,
    Step,
)  # fmt: skip
from referee.asking.story import Story
from referee.engine.arrays import Floats


class Listener:
    """`habits[occasion, status, style, count]` is the factor for holding `count` of a rank that has that status.

    `signs` defines occasions and statuses. Style 0 reads nothing into a choice, and so weighs by the rules alone.
    """

    def __init__(self, position: Position, habits: Floats) -> None:
        self._rules, self._sizes = position.rules, position.deck.set_sizes
        self._rivals = [position.opponents_of(seat) for seat in position.story.seats]
        self.lots = lots_of(max(self._sizes), self._rules.bare_ranks)
        self.habits = habits
        self._innocence: dict[Hashable, Floats] = {}
        self._start()

    def _start(self) -> None:
        lots, styles = self.lots, self.habits.shape[2]
        self.weights: Floats = np.tile(lots.empty, (len(self._rivals) + 1, len(self._sizes), styles, 1))
        """By place, rank, style and lot. After the seats comes the place for cards that are out of play."""
        for rank, size in enumerate(self._sizes):
            if size < lots.size:  # A short set is a full one whose last cards are out of play.
                self.weights[BOOKED, rank] = lots.like(Lot(tuple(range(size, lots.size))))
        self.signs = Signs(self._rivals, self._sizes)
        self._followed: list[list[Step]] = [[] for _ in self._sizes]
        self._before_draw: dict[tuple[int, int], tuple[int, Floats]] = {}
        """By seat and rank, the last slot drawn and the weights before it, to redo the draw if its card is shown."""

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.weights, twin.signs = self.weights.copy(), self.signs.copy()
        twin._followed, twin._before_draw = list(self._followed), dict(self._before_draw)
        return twin

    def catch_up(self, story: Story) -> None:
        """Take in what the story has gained since the last call. If it has been rewritten, start again."""
        if any(heard != script[: len(heard)] for heard, script in zip(self._followed, story.scripts, strict=True)):
            self._start()
        news = []
        for rank, script in enumerate(story.scripts):
            done = len(self._followed[rank])
            if len(script) > done:
                news += [(step.at, type(step) is not Arrive, rank, step) for step in script[done:]]
                self._followed[rank] = list(script)
        # An ask is weighed by how all the ranks stood then, so the scripts are merged by time, with arrivals first.
        news.sort(key=lambda item: item[:2])
        for _, _, rank, step in news:
            self._notice(rank, step, story)
            self._weigh(self.weights[:, rank], rank, step, story)

    def likelihood(self, seat: int, rank: int) -> Floats:
        """By rank, style and lot: how far the seat's choosing this rank now would speak for it."""
        by_count = self.habits[self.signs.occasion(seat, rank), self.signs.choice(seat, rank)]
        return by_count.take(self.lots.counts, -1, mode="clip")

    def _notice(self, rank: int, step: Step, story: Story) -> None:
        """Weigh an ask by the habits, and keep the signs up to date."""
        if type(step) is Asking:
            self.weights[step.seat] *= self.likelihood(step.seat, rank)
            self.signs.ask(rank, step)
        elif type(step) is Handover:
            self.signs.move(rank, step)
        elif type(step) is Seen and step.lot.size:
            self.signs.gain(rank, step.seat, step.lot.named, step.lot.size)
        elif type(step) is Scatter and rank == 0:
            self.signs = Signs(self._rivals, self._sizes)

    def _weigh(self, weights: Floats, rank: int, step: Step, story: Story) -> None:
        """Change the weights of one rank, which are by place, style and lot."""
        lots = self.lots
        match step:
            case Asking() | Answering():
                weights[step.seat] *= self._lawful(rank, step)
            case Pause():
                for seat in step.seats:
                    weights[seat] *= self._lawful(rank, Pause(step.at, (seat,)))
            case Handover():
                self._before_draw.pop((step.seat, rank), None)
                self._before_draw.pop((step.taker, rank), None)
                weights[step.seat] = weights[step.seat] @ gaining(lots, step.lot).T
                weights[step.taker] = weights[step.taker] @ gaining(lots, step.lot)
            case Arrive():
                before = weights[step.seat].copy()
                self._before_draw[step.seat, rank] = step.slot, before
                weights[step.seat] = before @ drawing(lots, story.slots[step.slot].size)
            case Seen() | Drawing():
                slot, before = self._before_draw.get((step.seat, rank), (None, weights))
                if slot == step.slot:
                    weights[step.seat] = self._drawn(before, rank, step, weights[step.seat])
            case Show():
                weights[step.seat] *= np.where(lots.like(step.lot, whole=step.whole), 1, UNLIKELY)
            case _:
                self._weigh_open_step(weights, rank, step, story)

    def _drawn(self, before: Floats, rank: int, step: Seen | Drawing, after: Floats) -> Floats:
        """A hand's weights, now that more is known of its last draw."""
        if isinstance(step, Seen):
            return before @ gaining(self.lots, step.lot)
        # The card was not shown. Take out the weight of having drawn what was asked for, where that had to be shown.
        wanted = Lot((), 1) if step.card is None else Lot((step.card,))
        unlawful = before @ gaining(self.lots, wanted) * (1 - self._lawful(rank, step))
        return np.maximum(after - unlawful, after * UNLIKELY)

    def _weigh_open_step(self, weights: Floats, rank: int, step: Step, story: Story) -> None:
        """Where the log leaves the play open, each hand allows for all that may have happened to it."""
        lots = self.lots
        match step:
            case Maybe():
                options = [self._after(weights, rank, steps, story) for _, steps in step.options]
                weights[:] = np.mean([weights, *options], 0)
            case Shed():
                groups = lots.adding(lots.counts % step.unit == 0)
                weights[step.seat] = weights[step.seat] @ groups.T * (lots.counts < step.unit)
                weights[BOOKED] = np.minimum(weights[BOOKED] @ groups, 1)
            case Scatter():
                weights[:BOOKED] = lots.empty
                weights[BOOKED] = np.minimum(weights[BOOKED] @ lots.adding(self._could_be_lost(rank, step)), 1)
                weights[:] = self._after(weights, rank, step.arrivals, story)

    def _could_be_lost(self, rank: int, gap: Scatter) -> Floats:
        counts, book = self.lots.counts, self._rules.cards_in_book(self._sizes[rank])
        return (counts == gap.lost if isinstance(gap.lost, int) else counts % book == 0).astype(float)

    def _after(self, weights: Floats, rank: int, steps: Iterable[Step], story: Story) -> Floats:
        weights = weights.copy()
        for step in steps:
            self._weigh(weights, rank, step, story)
        return weights

    def _lawful(self, rank: int, step: Asking | Answering | Pause | Drawing) -> Floats:
        """By lot, 1 if the step is lawful for a player who holds it, and otherwise next to 0."""
        key: tuple[Hashable, ...] = (type(step), self._sizes[rank])
        if not isinstance(step, Pause):
            key += (step.card, step.lot if isinstance(step, Answering) else None)
        if key not in self._innocence:
            self._innocence[key] = innocence(self.lots, self._sizes[rank], self._rules, step)
        return self._innocence[key]
