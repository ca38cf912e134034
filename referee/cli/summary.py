"""What matters in a game's lessons, in a screen or two."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.cli.common import say, show
from referee.cli.lessons import print_caveat, print_lesson
from referee.display.layout import Grid
from referee.display.lessons import lesson_lines, numbers_lines
from referee.english import called, listed, whom, whose
from referee.events import Ask
from referee.study.summary import most_revealing, summarise, to_look_at
from referee.study.summary_words import summed_up

if TYPE_CHECKING:
    from referee.family.lesson import Lesson
    from referee.model.log import Log

_BESIDE_THE_POINT = ("opening", "information", "suggests", "told")


def print_summaries(log: Log, lessons: Sequence[Lesson], players: Sequence[str], *, numbers: bool) -> None:
    """Each player's game in a sentence or two, and then the few moves that are worth another look."""
    for player in players:
        own, words = [lesson for lesson in lessons if lesson.player == player], summed_up(lessons, log, player)
        say("Your game" if len(players) == 1 else f"To {whom(player)}", style="bold")
        say(words.plain, indent=2)
        if numbers and words.numbers:
            say(words.numbers, indent=2)
        for lesson in to_look_at(own):
            if numbers:
                show(numbers_lines(lesson, without=_BESIDE_THE_POINT, indent=2))
            else:
                show([next(lesson_lines(lesson, player, indent=2))])
        say()


def print_most_revealing(lessons: Sequence[Lesson], viewer: str | None, *, numbers: bool) -> None:
    """Where no move was a mistake, those that gave most away; and for a viewer, those that told that player most."""
    if not any(lesson.is_mistake for lesson in lessons):
        own = most_revealing(lesson for lesson in lessons if viewer in (None, lesson.player))
        _print_some("The moves that gave most away", own, viewer, numbers=numbers)
    if viewer:
        others = most_revealing((lesson for lesson in lessons if lesson.player != viewer), viewer)
        _print_some(f"The others' moves that told {whom(called(viewer, viewer))} most", others, viewer, numbers=numbers)


def _print_some(heading: str, lessons: Sequence[Lesson], viewer: str | None, *, numbers: bool) -> None:
    if lessons:
        say(heading, style="bold")
        for lesson in lessons:
            print_lesson(lesson, viewer, numbers=numbers, indent=2)
        say()


def print_totals(log: Log, lessons: Sequence[Lesson], players: Sequence[str]) -> None:
    summaries = summarise(lessons, players)
    if Ask not in log.game.rules.events:
        table = Grid("", "Exchanges", "Bits given away")
        for row in summaries:
            table.add_row(row.player, row.moves, f"{row.bits_given_away:.1f}")
        show([table])
        return
    table = Grid("", "Asks", "Hits", "Expected hits", "Bits given away", "Mistakes")
    for row in summaries:
        expected, mistakes = (f"{row.expected_hits:.1f}", str(len(row.mistakes))) if row.judged else ("?", "?")
        table.add_row(row.player, row.moves, row.hits, expected, f"{row.bits_given_away:.1f}", mistakes)
    show([table])
    unjudged = [f"{row.moves - row.judged} of {whose(row.player)}" for row in summaries if row.judged < row.moves]
    if unjudged:
        say(f"An ask is judged only if the asker's hand is known. That leaves out {listed(unjudged)}.")
    say("Expected hits go by the rules alone. A bit halves the number of deals that are possible.", style="dim")
    if not all(lesson.exact for lesson in lessons):
        say("Some chances and bits are estimates, so their last digit may be off.", style="dim")
    print_caveat(log.game)
