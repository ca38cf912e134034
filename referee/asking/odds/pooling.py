"""Shortens a rank's script by pooling the draws that it cannot tell apart.

Whether a player breaks a rule depends on that player's own cards alone. Between two steps that concern
a seat, its hand only grows, so it does not matter which draw brought which card, and only the last of
the pauses in that stretch can find anything that the others would.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from referee.asking.odds.ways import Pool
from referee.asking.steps import BOOKED, Arrive, Drawing, Handover, Lapse, Maybe, Pause, Scatter, Seen, Step
from referee.asking.story import Story


class Pooled(NamedTuple):
    script: list[Step]
    pools: dict[int, Pool]
    """By the slot that stands for the pool in the script."""


def pooled(story: Story, script: Sequence[Step], apart: Mapping[int, Hashable] | None = None) -> Pooled:
    """The script with one `Arrive` for each pool. Slots with different values in `apart` are never pooled."""
    empty = {step.slot for step in script if type(step) is Seen and not step.lot.size}
    empty -= {step.slot for step in script if type(step) is Seen and step.lot.size}
    alone = {step.slot for step in script if type(step) is Seen or type(step) is Drawing}
    result = Pooled([], {})
    waiting: dict[int, list[Arrive | Pause]] = {seat: [] for seat in story.seats}

    def arrive(steps: Sequence[Arrive | Pause]) -> None:
        groups: dict[Hashable, list[Arrive]] = {}
        for step in steps:
            if type(step) is Arrive:
                groups.setdefault((step.slot in alone and step.slot + 1, (apart or {}).get(step.slot)), []).append(step)
        for group in groups.values():
            slots = tuple(step.slot for step in group)
            result.pools[slots[0]] = Pool(slots, sum(story.slots[slot].size for slot in slots))
            result.script.append(group[0])

    def catch_up(seat: int) -> None:
        steps, waiting[seat] = waiting[seat], []
        last_pause = max((i for i, step in enumerate(steps) if type(step) is Pause), default=-1)
        arrive(steps[: last_pause + 1])
        result.script.extend(steps[last_pause : last_pause + 1] if last_pause >= 0 else ())
        arrive(steps[last_pause + 1 :])

    for step in script:
        if isinstance(step, Arrive | Seen | Drawing) and step.slot in empty:
            continue
        if type(step) is Arrive:
            waiting[step.seat].append(step)
        elif isinstance(step, Pause):
            for seat in step.seats:
                waiting[seat].append(Pause(step.at, (seat,)))
        else:
            for seat in _concerned(step, story):
                catch_up(seat)
            result.script.append(step)
    for seat in story.seats:
        catch_up(seat)
    return result


def _concerned(step: Step, story: Story) -> Iterable[int]:
    if isinstance(step, Maybe | Pause | Scatter | Lapse):
        return story.seats
    return {step.seat, step.taker if type(step) is Handover else step.seat} - {BOOKED}
