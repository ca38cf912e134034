"""From the lines that a program printed to those that make up its game, in the order of play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.formats.draft import Draft
from referee.formats.phrase_book import ANSWERS, Match

_AFTER_AN_ANSWER = ("book", "draw", "lucky")


class Matched(NamedTuple):
    line: int
    match: Match


def as_played(lines: Iterable[Matched], draft: Draft) -> list[Matched]:
    played: list[Matched] = []
    asked_at: int | None = None  # The place in `played` of an ask that has had no answer.
    for line, match in _without_echoes(lines):
        actions = match.actions if match.is_play else ()
        if "refused" in actions:
            if asked_at is not None:
                draft.pass_over("the program refused this ask, so it is left out.", played[asked_at].line)
                played[asked_at:] = [later for later in played[asked_at + 1 :] if not _repeats_an_ask(later.match)]
            asked_at = None
            continue
        place = len(played)
        if asked_at is not None and actions[:1] in (("hit",), ("miss",)):
            # A program may lay down the book, or draw the card, before it says how the ask came out.
            place = next((at for at in range(asked_at + 1, place) if _follows_an_answer(played[at].match)), place)
            if place < len(played):
                draft.note("this answer is printed after a book or a draw, and is taken to come before that.", line)
        played.insert(place, Matched(line, match))
        if any(action in (*ANSWERS, "gap") for action in actions):
            asked_at = None
        elif "ask" in actions:
            asked_at = place
    return played


def _without_echoes(lines: Iterable[Matched]) -> Iterator[Matched]:
    """Where the book says that a line is printed twice, the second of two in a row adds nothing."""
    awaited = None
    for matched in lines:
        if matched.match == awaited:
            awaited = None
            continue
        if "note" not in matched.match.actions:
            awaited = matched.match if matched.match.is_echoed else None
        yield matched


def _repeats_an_ask(match: Match) -> bool:
    return {"repeat", "ask"} == set(match.actions)


def _follows_an_answer(match: Match) -> bool:
    return match.is_play and match.actions[0] in _AFTER_AN_ANSWER
