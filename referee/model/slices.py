"""Part of a log, cut so that it cannot fine anyone whom the whole log leaves innocent.

Two things could make it do so. Play before the slice moved cards, so a gap must stand for it. And a correction or a
waiver outside the slice may say that a move inside it is not to be trusted, so then nobody vouches for the slice.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.errors import LogError
from referee.events import Confirm, Correct, Deal, Event, Gap, Judgement, Ruling
from referee.model.game import Game

_ONLY_DOUBTS = "So the slice counts as kept by hand, and what it proves is only in doubt."


class Slice(NamedTuple):
    events: Sequence[Event]
    lines: Sequence[int]
    notes: list[str]
    is_trusted: bool
    """Whether it is as good a record as the log that it was cut from."""


def opening(events: Sequence[Event], lines: Sequence[int], stop: int) -> Slice:
    """The first so many events, just as they were written."""
    second_thoughts = [
        (move, line)
        for event, line in zip(events[stop:], lines[stop:], strict=True)
        for move in _reconsidered_by([event])
        if move <= stop
    ]
    if not second_thoughts:
        return Slice(events[:stop], lines[:stop], [], is_trusted=True)
    move, line = min(second_thoughts)
    cut_off = f"line {line}, which corrects or waives move {move}"
    for at in range(move - 1, stop):
        if _fines_by_itself(events[at]):
            raise LogError(
                f"the slice would keep the decision at line {lines[at]} and cut off {cut_off}, so it could fine an "
                f"innocent player. End it before line {lines[at]}, or after line {line}."
            )
    note = f"This slice cuts off {cut_off}. {_ONLY_DOUBTS}"
    return Slice(events[:stop], lines[:stop], [note], is_trusted=False)


def excerpt(game: Game, entries: Sequence[tuple[Event, int, int]], moves: range, gap_line: int) -> Slice:
    """A gap, and then the play of these `moves`, from among the log's corrected `entries`.

    The moves get new numbers, so whatever refers to a move by its number is applied or left out.
    """
    if not game.counts(Gap):
        subject = "the score" if game.header.kept == "score" else game.name
        raise LogError(
            f"a log of {subject} cannot be followed from the middle. Start the slice at 0, or look at the events "
            f"themselves, as log.events[{moves.start - 1}:]."
        )
    inside = [(event, line) for event, move, line in entries if move in moves]
    play = [(event, line) for event, line in inside if not isinstance(event, Deal | Judgement)]
    notes = [f"This is a slice, and a gap stands for all of the log up to line {gap_line}."]
    if len(play) < len(inside):
        notes.append("The slice has only the play, with no deal, ruling, confirm or settling up.")
    has_waiver = any(_reconsidered_by(event for event, _, _ in entries))
    if has_waiver:
        notes.append(f"The whole log waives a penalty. {_ONLY_DOUBTS}")
    events = [Gap(), *(event for event, _ in play)]
    return Slice(events, [gap_line, *(line for _, line in play)], notes, is_trusted=not has_waiver)


def _reconsidered_by(events: Iterable[Event]) -> Iterator[int]:
    """The moves that these events correct, or waive a penalty for."""
    for event in events:
        if isinstance(event, Correct):
            yield from event.moves
            yield from _reconsidered_by(event.to)
        elif isinstance(event, Ruling) and event.decision == "waive":
            yield event.move


def _fines_by_itself(event: Event) -> bool:
    """Whether it can cost somebody chips even in a log that was kept by hand."""
    if isinstance(event, Correct):
        return any(map(_fines_by_itself, event.to))
    return isinstance(event, Confirm) or (isinstance(event, Ruling) and event.decision == "impose")
