"""Shortens a rank's script by pooling the draws that it cannot tell apart.

Whether a player breaks a rule depends on that player's own cards alone. Between two steps that concern
a seat, its hand only grows, so it does not matter which draw brought which card, and only the last of
the pauses in that stretch can find anything that the others would.

The short script numbers its pools in place of the slots, and does not say when they arrived. So it is often
the same from one move to the next, and for several ranks and viewers, who can then share one table.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.steps import BOOKED, Arrive, Drawing, Handover, Maybe, Pause, Scatter, Seen, Step, every_step
from referee.asking.story import Story

_UNTIMED = -1


class Pool(NamedTuple):
    """Slots of one seat, and how many cards they hold together."""

    slots: tuple[int, ...]
    room: int


class Pooled(NamedTuple):
    script: Sequence[Step]
    pools: list[Pool]
    """A slot that is in no pool has no card of the rank."""


def pooled(story: Story, rank: int, apart: Mapping[int, Hashable] | None = None) -> Pooled:
    """The rank's script with one `Arrive` for each pool. Slots with different values in `apart` are never pooled."""
    script = story.scripts[rank]
    sightings = [step for step in script if type(step) is Seen]
    filled = {step.slot for step in sightings if step.lot.size}
    empty = {step.slot for step in sightings} - filled
    judged = every_step(script) if not story.is_plain else script
    alone = filled | {step.slot for step in judged if type(step) is Drawing}
    steps: list[Step] = []
    pools: list[Pool] = []
    pool_of: dict[int, int] = {}
    waiting: list[list[int]] = [[] for _ in story.seats]
    # For each seat that has a pause waiting, how many of its slots came before the last one.
    paused: dict[int, int] = {}
    in_play = story.deck.set_sizes[rank]

    def arrive(seat: int, slots: Sequence[int]) -> None:
        groups: dict[Hashable, list[int]] = {}
        for slot in slots:
            groups.setdefault((slot in alone and slot + 1, apart and apart[slot]), []).append(slot)
        for group in groups.values():
            pool_of[group[0]] = len(pools)
            steps.append(_arrival(seat, len(pools)))
            pools.append(Pool(tuple(group), sum([story.slots[slot].size for slot in group])))

    def catch_up(seat: int) -> None:
        slots, waiting[seat] = waiting[seat], []
        if (early := paused.pop(seat, None)) is not None:
            arrive(seat, slots[:early])
            steps.append(_pause(seat))
        arrive(seat, slots[early:])

    for step in script:
        if type(step) is Arrive:
            if step.slot not in empty and (in_play > 0 or step.slot in alone):
                waiting[step.seat].append(step.slot)
        elif type(step) is Pause:
            for seat in step.seats if in_play > 0 else ():
                paused[seat] = len(waiting[seat])
        elif not ((type(step) is Seen or type(step) is Drawing) and step.slot in empty):
            for seat in _concerned(step, story):
                catch_up(seat)
            steps.append(_renumbered(step, pool_of))
            in_play -= step.lot.size if type(step) is Handover and step.taker == BOOKED else 0
    for seat in story.seats:
        catch_up(seat)
    return Pooled(tuple(steps), pools)


@cache
def _arrival(seat: int, pool: int) -> Arrive:
    return Arrive(_UNTIMED, seat, pool)


@cache
def _pause(seat: int) -> Pause:
    return Pause(_UNTIMED, (seat,))


def _renumbered(step: Step, pool_of: Mapping[int, int]) -> Step:
    if type(step) is Seen or type(step) is Drawing:
        return replace(step, slot=pool_of.get(step.slot, -1))
    if type(step) is Maybe:  # The tables try every option, whatever its condition.
        return Maybe(step.at, tuple((True, tuple(_renumbered(s, pool_of) for s in some)) for _, some in step.options))
    return step


def _concerned(step: Step, story: Story) -> Iterable[int]:
    if isinstance(step, Maybe | Pause | Scatter):
        return story.seats
    return (step.seat, step.taker) if type(step) is Handover and step.taker != BOOKED else (step.seat,)
