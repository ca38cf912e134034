"""`referee odds`, `teach`, `advise` and `review`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import emit, grid, say, show, text
from referee.english import lines_named, opening, subject, whom, whose
from referee.errors import LogError
from referee.events import Ask
from referee.family.chances import cell, percent
from referee.formats.writing import saving
from referee.model.narration import asked_for
from referee.study.summary import summarise
from referee.user_text import quoted

if TYPE_CHECKING:
    from referee.family.knowledge import Knowledge
    from referee.family.lesson import Lesson
    from referee.model.log import Log


def odds(
    file: common.File,
    at: common.At = None,
    viewer: common.Viewer = None,
    why: Annotated[
        tuple[str, str] | None, typer.Option(metavar="PLAYER CARD", help="Explain why this is certain.")
    ] = None,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Show the chance that each player holds each card."""
    log = common.load(file, common.options(game, players, rule, phrases))
    with common.progress_bar() as bar:
        bar.add_task("Counting", total=None)
        view = referee.knowledge(log, at, viewer, seed=seed)
        reasons = view.why(*why) if why else None
    if as_json:
        emit(view.to_dict() | ({"why": reasons} if reasons else {}))
    elif reasons:
        for reason in reasons:
            say(reason)
    else:
        print_odds(view)


def print_odds(view: Knowledge) -> None:
    say(view.caption(), style="bold")
    if not (rows := view.rows()):
        say("No cards are left in anyone's hand. Choose an earlier line with --at.")
        return
    table = grid("", *view.game.players)
    for label, chances in rows:
        table.add_row(text(label), *(text(cell(c), {1.0: "bold green", 0.0: "dim"}.get(c, "")) for c in chances))
    show(table)
    say('"yes" and "·" are proofs that a player does and does not hold it.', style="dim")


def teach(
    file: common.File,
    viewer: common.Viewer = None,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Show only the asks with a mistake.")] = False,
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="Use every hand, to say what each player learned.")
    ] = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Say what each move gave away, and what would have been better."""
    from referee.study.lessons import lessons_by_entry

    log = common.load(file, common.options(game, players, rule, phrases))
    with common.progress_bar() as bar:
        by_entry = bar.track(
            lessons_by_entry(log, viewer, seed, hindsight=hindsight),
            len(log.entries),
            description="Working out each move",
        )
        lessons = [lesson for some in by_entry for lesson in some]
    shown = [lesson for lesson in lessons if lesson.mistakes or not mistakes]
    if as_json:
        emit([lesson.to_dict() for lesson in shown])
        return
    for lesson in shown:
        print_lesson(lesson)
    if not lessons:
        say("There is nothing to teach: no ask or exchange was seen. For face-down cards, add --as or --hindsight.")
        return
    if shown:
        say()
    print_summary(log, lessons, [log.game.player(viewer)] if viewer else log.players)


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


def advise(
    file: common.File,
    at: common.At = None,
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="By default, whoever's turn it is.")
    ] = None,
    what_if: Annotated[
        str | None, typer.Option(metavar="ASK", help='Give the lesson of one ask: "Ben for AS".')
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many asks to list.")] = 8,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Rank the asks open to the player whose turn it is, or try one out."""
    log = common.load(file, common.options(game, players, rule, phrases))
    if what_if:
        target, found, wanted = what_if.partition(" for ")
        if not found:
            raise LogError(f'write --what-if like "Ben for AS", not {quoted(what_if)}.')
        answers = referee.what_if(log, target, wanted, at, viewer, seed=seed)
        if as_json:
            emit(answers.to_dict())
            return
        for answer in answers.answers:
            print_lesson(answer.lesson, f"{percent(answer.chance)}: ")
        if not answers.from_own_hand:
            say("The asker's hand is not known, so these chances are the table's.", style="dim")
        return
    ranked = referee.advice(log, at, viewer, seed=seed)[:top]
    if as_json:
        emit([option.to_dict() for option in ranked])
    elif not ranked:
        say("There is no lawful ask: lay down a book, or claim a set.")
    else:
        table = grid(f"{opening(subject(ranked[0].player))} could ask", "Chance", "Gives away", "")
        for option in ranked:
            bits = "" if option.ask_bits is None else f"{option.ask_bits:.1f} bits"
            ask = f"{opening(whom(option.target))} for {asked_for(option.wanted, log.game.deck)}"
            table.add_row(*map(text, (ask, percent(option.chance), bits, "a sure book" if option.sure_book else "")))
        show(table)


def review(
    file: common.File,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE.html", help="The page to write.")],
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Write a page that steps through the game. It is one file, and works offline."""
    from referee.web.review import review_page

    common.check_not_an_input(output, [file])
    log = common.load(file, common.options(game, players, rule, phrases))
    with common.progress_bar() as bar:
        task = bar.add_task("Working out each position")
        page = review_page(log, seed, lambda done, total: bar.update(task, completed=done, total=total))
    with saving(output) as saved:
        saved.write(page.encode())
    say(f"Wrote {output} ({len(page.encode()) / 1000:,.0f} kB). Open it in any browser.")
