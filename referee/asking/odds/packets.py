"""Shortens a rank's script by merging the draws that it cannot tell apart into *packets*.

Whether a player breaks a rule depends on that player's own cards alone. Between two steps that concern a seat, its hand
only grows. So it does not matter which draw brought which card, and of the pauses for a book in that stretch, the last
finds whatever the others would.

For example, Ann is dealt seven cards and draws twice, and only then asks or is asked for kings. To the kings those
three slots are one packet of nine cards, so a king has one place to come from in her hand, not three. Had she been
asked for kings between the draws, there would be a packet of eight and a packet of one.

The short script numbers its packets in place of the slots, and does not say when they arrived. So it is often the same
from one move to the next, and for several ranks and viewers, who can then share one table.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.steps import BOOKED, Arrive, Drawing, Handover, Maybe, Pause, Scatter, Seen, Step, every_step
from referee.asking.story import Story

_UNTIMED = -1


class Packet(NamedTuple):
    """Slots of one seat, and how many cards they hold together."""

    slots: tuple[int, ...]
    room: int


def in_packets(
    story: Story, rank: int, apart: Mapping[int, Hashable] | None = None
) -> tuple[Sequence[Step], list[Packet]]:
    """The rank's script with one `Arrive` for each packet; and the packets. A slot in none has no card of the rank.

    `apart` has a label for each slot, and slots with different labels are never merged.
    """
    script = story.scripts[rank]
    sightings = [step for step in script if type(step) is Seen]
    filled = {step.slot for step in sightings if step.lot.size}
    empty = {step.slot for step in sightings} - filled
    judged = every_step(script) if not story.is_plain else script
    # A step that names a slot must be able to tell it from the others.
    alone = filled | {step.slot for step in judged if type(step) is Drawing}
    steps: list[Step] = []
    packets: list[Packet] = []
    packet_of: dict[int, int] = {}
    # For each seat, the slots that have arrived since the last step that concerned it.
    waiting: list[list[int]] = [[] for _ in story.seats]
    # For each seat that has a pause waiting, how many of its slots came before the last one.
    paused: dict[int, int] = {}
    in_play = story.deck.set_sizes[rank]

    def arrive(seat: int, slots: Sequence[int]) -> None:
        groups: dict[Hashable, list[int]] = {}
        for slot in slots:
            own_label = slot if slot in alone else None
            groups.setdefault((own_label, apart[slot] if apart else None), []).append(slot)
        for group in groups.values():
            packet_of[group[0]] = len(packets)
            steps.append(_arrival(seat, len(packets)))
            packets.append(Packet(tuple(group), sum([story.slots[slot].size for slot in group])))

    def catch_up(seat: int) -> None:
        slots, waiting[seat] = waiting[seat], []
        early = paused.pop(seat, None)
        if early is not None:
            arrive(seat, slots[:early])
            steps.append(_pause(seat))
        arrive(seat, slots[early:])

    for step in script:
        if type(step) is Arrive:
            if step.slot not in empty and (in_play > 0 or step.slot in alone):
                waiting[step.seat].append(step.slot)
        elif type(step) is Pause:
            if in_play > 0:
                for seat in step.seats:
                    paused[seat] = len(waiting[seat])
        elif not ((type(step) is Seen or type(step) is Drawing) and step.slot in empty):
            for seat in _concerned(step, story):
                catch_up(seat)
            steps.append(_renumbered(step, packet_of))
            if type(step) is Handover and step.taker == BOOKED:
                in_play -= step.lot.size
    for seat in story.seats:
        catch_up(seat)
    return tuple(steps), packets


@cache
def _arrival(seat: int, packet: int) -> Arrive:
    return Arrive(_UNTIMED, seat, packet)


@cache
def _pause(seat: int) -> Pause:
    return Pause(_UNTIMED, (seat,))


def _renumbered(step: Step, packet_of: Mapping[int, int]) -> Step:
    if type(step) is Seen or type(step) is Drawing:
        return replace(step, slot=packet_of.get(step.slot, -1))
    if type(step) is Maybe:  # The tables try every option, whatever its condition.
        return Maybe(step.at, tuple((True, tuple(_renumbered(s, packet_of) for s in some)) for _, some in step.options))
    return step


def _concerned(step: Step, story: Story) -> Iterable[int]:
    """The seats whose hands the step looks at or changes."""
    if isinstance(step, Maybe | Pause | Scatter):
        return story.seats
    return (step.seat, step.taker) if type(step) is Handover and step.taker != BOOKED else (step.seat,)
