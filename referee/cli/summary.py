"""What matters in a game's lessons, in a screen or two."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.cli.common import say, show
from referee.cli.lessons import book_word, imperative, in_books, print_caveat, print_lesson
from referee.display.layout import Grid
from referee.english import counted, listed, opening, subject, whom, whose
from referee.events import Ask
from referee.model.narration import asked_for
from referee.study.summary import Luck, luck_of, most_revealing, summarise

if TYPE_CHECKING:
    from referee.family.lesson import Lesson
    from referee.model.game import Game
    from referee.model.log import Log

_BESIDE_THE_POINT = ("mistake", "opening", "information", "suggests", "told")
_ROOM_FOR_REASONS = 12
"""With more costly moves than this to list, each gets one line."""


def print_costliest(log: Log, lessons: Sequence[Lesson], players: Sequence[str]) -> None:
    """The costliest moves and the luck of those players whose moves were weighed."""
    weighed, game = {lesson.player for lesson in lessons if lesson.loss is not None}, log.game
    summaries = summarise(lessons, [player for player in players if player in weighed])
    graded = {(lesson.player, lesson.line): lesson for lesson in lessons if lesson.grade}
    reasons = sum(len(summary.costliest) for summary in summaries) <= _ROOM_FOR_REASONS
    for player, lines in ((summary.player, summary.costliest) for summary in summaries if summary.costliest):
        say(opening(f"{whose(player)} costliest move{'s' * (len(lines) > 1)}"), style="bold")
        for line in lines:
            if len(players) == 1:
                print_lesson(graded[player, line], without=_BESIDE_THE_POINT, indent=2)
            else:
                _print_briefly(graded[player, line], game, reason=reasons)
        say()
    if sound := [subject(summary.player) for summary in summaries if not summary.costliest]:
        say(opening(f"{listed(sound)} made no move that cost a quarter of a {book_word(game)}."), style="bold")
        say()
    if luck := luck_of(lessons, log):
        say("Play and luck", style="bold")
        for side in luck:
            say(_luck(side, game), indent=2)
        say()


def print_lessons_caveat(lessons: Sequence[Lesson], game: Game) -> None:
    suggestions = (remark for lesson in lessons for remark in lesson.remarks if remark.topic == "suggests")
    if any(lesson.loss is not None for lesson in lessons) or any(suggestions):
        print_caveat(game, "The coach's figures", "the costs come from a simple rule, and luck is not reckoned")


def _print_briefly(lesson: Lesson, game: Game, *, reason: bool) -> None:
    assert lesson.coach and lesson.loss
    better = f"claim {lesson.coach.set}" if lesson.coach.set else imperative(lesson.coach, game)
    cost = f"{lesson.grade}, {in_books(lesson.loss, game)}"
    say((f"Line {lesson.line}", "bold"), f" ({cost}): {_deed(lesson, game)}. Better: {better}.", indent=2)
    if reason:
        say(lesson.coach.why, indent=4)


def _deed(lesson: Lesson, game: Game) -> str:
    if not (lesson.target and lesson.wanted):
        return f"claimed {lesson.set}, {'rightly' if lesson.hit else 'wrongly'}"
    return f"asked {whom(lesson.target)} for {asked_for(lesson.wanted, game.deck)}, a {'hit' if lesson.hit else 'miss'}"


def _luck(luck: Luck, game: Game) -> str:
    expected, cost = round(luck.expected, 1), round(luck.cost, 1)
    rest = luck.made - expected + cost  # So that the figures add up as they are printed.
    moves, cause = "the moves", "luck"
    if luck.weighed != luck.side:
        moves, cause = f"{listed(map(whose, luck.weighed))} moves", "luck and the rest of the team"
    made = opening(f"{listed(map(subject, luck.side))} made {counted(luck.made, book_word(game))}")
    play = f"{moves} cost {cost:.1f}, and {cause} {'won' if rest >= 0 else 'lost'} {abs(rest):.1f}"
    return f"{made}. Playing those cards, the coach would expect {expected:.1f}; {play}."


def print_most_revealing(lessons: Sequence[Lesson], to: str | None = None) -> None:
    if telling := most_revealing(lessons, to):
        say(f"The others' moves that told {whom(to)} most" if to else "The moves that gave most away", style="bold")
        for lesson in telling:
            print_lesson(lesson, indent=2)
        say()


def print_totals(log: Log, lessons: Sequence[Lesson], players: Sequence[str]) -> None:
    summaries = summarise(lessons, players)
    if Ask not in log.game.rules.events:
        table = Grid("", "Exchanges", "Bits given away")
        for row in summaries:
            table.add_row(row.player, row.moves, f"{row.bits_given_away:.1f}")
        show([table])
        return
    table = Grid("", "Asks", "Hits", "Expected hits", "Bits given away", "Costly moves")
    for row in summaries:
        expected, mistakes = (f"{row.expected_hits:.1f}", len(row.mistakes)) if row.judged else ("?", "?")
        table.add_row(row.player, row.moves, row.hits, expected, f"{row.bits_given_away:.1f}", mistakes)
    show([table])
    unjudged = [f"{row.moves - row.judged} of {whose(row.player)}" for row in summaries if row.judged < row.moves]
    if unjudged:
        say(f"An ask is judged only if the asker's hand is known. That leaves out {listed(unjudged)}.")
    if not all(lesson.exact for lesson in lessons):
        say("Some chances and bits are estimates, so their last digit may be off.", style="dim")
