"""`referee learn`: take the course, solve puzzles from a game of your own, or write either as a page."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from referee import progress_line
from referee.cli import common
from referee.cli.common import say
from referee.cli.prompt import in_a_terminal
from referee.errors import LogError
from referee.formats.writing import check_not_an_input
from referee.model.log import Log
from referee.model.presets import PRESETS
from referee.user_text import folded, has_controls

if TYPE_CHECKING:
    from referee.cli.quiz import Quiz
    from referee.study.course.steps import Course

_COURSE = "For the course at a prompt"


def learn(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A log, for puzzles from that game in place of the course.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="Who is learning. Each name has its own progress.", rich_help_panel=_COURSE)
    ] = None,
    progress: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Keep the progress here, and not with your settings.", rich_help_panel=_COURSE
        ),
    ] = None,
    step: Annotated[int | None, typer.Option(metavar="N", help="Start at this step.", rich_help_panel=_COURSE)] = None,
    player: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="In a log, whose moves the puzzles are about.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PAGE.html", help="Write it as one page, which works offline."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Another number gives other puzzles.")] = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Learn to work out who has which card: a course of ten short steps, with puzzles."""
    if file or output:
        _refuse({"--name": name, "--progress": progress, "--step": step}, "is only for the course at a prompt")
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise LogError(f"-o writes a web page, so give it a name like {output.stem or 'course'}.html.")
    if file:
        if file in PRESETS and not Path(file).exists():
            raise LogError(f"the course takes no game's name. Try: referee learn, or: referee puzzles {file}")
        if output:
            check_not_an_input(output, [file])
        elif file == "-":
            raise LogError("your answers come from standard input, so the log cannot. Name its file.")
        log = common.load(file, common.options(game, players, rule, phrases, kept), validators=None)
        _own_game(log, player, output, seed)
        return
    of_a_log = {"--as": player, "--game": game, "--players": players, "--rule": rule, "--phrases": phrases}
    _refuse(of_a_log | {"--kept": kept}, "is only for puzzles from a log")
    if output:
        _write_course(output, seed)
    else:
        _take_course(name, progress, step, seed)


def _refuse(options: dict[str, object], why: str) -> None:
    for flag, value in options.items():
        if value is not None:
            raise LogError(f"{flag} {why}. Leave it out.")


def _own_game(log: Log, player: str | None, output: Path | None, seed: int) -> None:
    from referee.cli.quiz import ask_in_turn
    from referee.study.course.own_game import best_puzzles
    from referee.study.course.steps import the_course
    from referee.study.practice import person_in
    from referee.web.learn.page import own_game_page

    player = player or person_in(log)
    if output:
        own_game_page(log, player, seed).save(output)
        say(f"Wrote {output}. Open it in any browser.")
    else:
        ask_in_turn(best_puzzles(log, player, seed), the_course().words)


def _write_course(output: Path, seed: int) -> None:
    from referee.web.learn.page import course_page

    with progress_line.task("Setting each step's puzzles") as steps:
        page = course_page(seed, steps.update)
    page.save(output)
    say(f"Wrote {output} ({page.size}). It opens in any browser, and needs nothing else.")


def _take_course(name: str | None, path: Path | None, first: int | None, seed: int) -> None:
    from referee.cli.course import COMMANDS, CoursePrompt
    from referee.cli.quiz import Quiz, Stopped
    from referee.study.course.progress_file import open_progress
    from referee.study.course.steps import the_course

    course = the_course()
    if first is not None and not 1 <= first <= len(course.steps):
        raise LogError(f"the course has steps 1 to {len(course.steps)}, and no step {first}.")
    quiz = Quiz(course.words, COMMANDS)
    with suppress(Stopped):
        if name is None and path is None and in_a_terminal():
            name = _asked_name(quiz, course)
        learner = _checked_name(name or "", course)
        path = path or _usual_file(learner)
        with open_progress(path, course, learner) as kept:
            if name and folded(learner) != folded(kept.learner):
                raise LogError(f"this is the progress of {kept.learner}, not {learner}. Name another file.", str(path))
            for fault in kept.faults:
                say(f"Note: {fault} The line is left in the file, and does not count.", style="yellow", aside=True)
            with suppress(Stopped):
                CoursePrompt(quiz, kept, seed).run(course.steps[first - 1] if first else None)
        say(f"Your progress is saved in {path}.")


def _asked_name(quiz: Quiz, course: Course) -> str:
    while True:
        try:
            return _checked_name(quiz.read("What is your name? "), course)
        except LogError as error:
            common.complain(error.cause)


def _checked_name(name: str, course: Course) -> str:
    name = " ".join(name.split()) or course.default_name
    if has_controls(name) or len(name) > course.name_length:
        raise LogError(f"a name has at most {course.name_length} letters, and no control characters.")
    return name


def _usual_file(learner: str) -> Path:
    """With the user's settings, so that it is found from any folder. Names that differ never share a file."""
    folder = Path(typer.get_app_dir("referee"))
    folder.mkdir(parents=True, exist_ok=True)
    safe = "".join(char if char.isalnum() else quote(char, safe="") for char in folded(learner))
    return folder / f"progress-{safe}.jsonl"
