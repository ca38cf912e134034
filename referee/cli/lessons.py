"""Lessons, as people read them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.cli.common import grid, say, show, text
from referee.english import lines_named, opening, subject, whose
from referee.events import Ask
from referee.study.summary import summarise

if TYPE_CHECKING:
    from referee.family.lesson import Lesson
    from referee.model.log import Log


def print_lesson(lesson: Lesson, label: str | None = None) -> None:
    first, *rest = lesson.remarks
    judgement = "".join(f" {remark.text}" for remark in rest if remark.topic == "judgement")
    say((f"Line {lesson.line}: " if label is None else label, "bold"), first.text, judgement)
    for remark in rest:
        if remark.topic == "mistake":
            say(f"! {remark.text}", style="yellow", indent=2)
        elif remark.topic != "judgement":
            say(remark.text, indent=2)


def print_summary(log: Log, lessons: list[Lesson], players: tuple[str, ...] | list[str]) -> None:
    summaries = summarise(lessons, players)
    if Ask not in log.game.rules.events:
        table = grid("", "Exchanges", "Bits given away")
        for row in summaries:
            table.add_row(*map(text, (row.player, row.moves, f"{row.bits_given_away:.1f}")))
        show(table)
        return
    table = grid("", "Asks", "Hits", "Expected", "At best", "Bits given away", "Mistakes")
    for row in summaries:
        judged = (f"{row.expected_hits:.1f}", f"{row.best_hits:.1f}") if row.judged else ("?", "?")
        mistakes = len(row.mistakes) if row.judged else "?"
        table.add_row(*map(text, (row.player, row.moves, row.hits, *judged, f"{row.bits_given_away:.1f}", mistakes)))
    show(table)
    say("Expected: the sum of the asks' chances. At best: the same for the best ask at each turn.", style="dim")
    for row in summaries:
        if row.judged < row.moves:
            say(
                f"{opening(whose(row.player))} hand is not known for {row.moves - row.judged} of the asks, "
                "so those are not judged."
            )
        if row.mistakes:
            say(f"{opening(subject(row.player))} should look again at {lines_named(row.mistakes)}.")
    if not all(lesson.exact for lesson in lessons):
        say("Some chances and bits are sampled, so their last digit may be off.", style="dim")
