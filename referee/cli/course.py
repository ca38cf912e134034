"""The course at a prompt."""

from referee.cli.common import say, show
from referee.cli.quiz import Answered, Quiz
from referee.display.course import example_parts, idea_lines, stars, step_list_lines, step_title
from referee.english import from_words
from referee.family.puzzle import Puzzle
from referee.study.course.progress import Answer
from referee.study.course.progress_file import ProgressFile
from referee.study.course.steps import Step

COMMANDS = {
    "example": "see the worked example again",
    "steps": "list the steps, with your stars",
    "step": "go to another step, as in: step 4",
}


class CoursePrompt:
    """Takes one learner from puzzle to puzzle, until the quiz is `Stopped`."""

    def __init__(self, quiz: Quiz, file: ProgressFile, seed: int) -> None:
        self._quiz, self._file, self._seed = quiz, file, seed
        self._progress = file.progress
        self._course = file.progress.course
        self._working_on: Step | None = None

    def run(self, first: Step | None) -> None:
        """By default it starts at the first step that is not yet passed."""
        say((f"{self._course.title}. ", "bold"), self._course.welcome)
        if any(record.asked for record in self._progress.records.values()):
            say(f"Welcome back, {self._file.learner}!")
            show(step_list_lines(self._progress))
        else:
            say(f"Hello, {self._file.learner}! Solve {self._course.in_a_row} puzzles in a row to pass each step.")
        self._begin(first or self._progress.first_open())
        while True:
            self._ask_one()

    def _begin(self, step: Step | None) -> None:
        """With no step, it is mixed practice."""
        self._working_on = step
        say()
        if step is None:
            say(f"{self._file.learner}, you have passed every step. You are a card detective!", style="bold green")
            say("From here on the puzzles are mixed. To try it in a game: referee play")
            return
        show([step_title(self._course, step), *idea_lines(step)])
        if not self._progress.records[step.name].asked:
            self._work_through(step)

    def _work_through(self, step: Step) -> None:
        say()
        say("An example", style="bold")
        for part in example_parts(step):
            show(part)
            self._quiz.pause()

    def _ask_one(self) -> None:
        step = self._progress.next_step(self._working_on)
        record = self._progress.records[step.name]
        puzzle = step.puzzle(record.asked, self._seed)
        say()
        if step is self._working_on:
            say(("Your turn  ", "bold"), self._stars(step))
        elif self._working_on:
            say(f"{self._course.words.comeback} {step.title}", style="bold")
        else:
            say(step.title, style="bold")
        answered = self._quiz.ask(puzzle)
        if isinstance(answered, Answered):
            self._mark(step, puzzle, answered)
        else:
            self._obey(answered, step)

    def _mark(self, step: Step, puzzle: Puzzle, answered: Answered) -> None:
        record = self._progress.records[step.name]
        number, was_passed = record.asked, record.passed
        self._file.record(Answer(step.name, answered.result))
        self._quiz.reply(puzzle, answered, number)
        note = self._course.words.of(answered.result).note
        if note and step is self._working_on and not was_passed:
            say(note, style="dim")
        is_won = record.passed and not was_passed
        if is_won:
            say()
            say(self._stars(step), (f"  You have passed step {self._course.number_of(step)}!", "bold green"))
        self._quiz.pause()
        if is_won and step is self._working_on:
            self._begin(self._progress.first_open())

    def _obey(self, command: str, step: Step) -> None:
        word, _, rest = command.partition(" ")
        steps, number = self._course.steps, from_words(rest)
        if word == "example":
            show(idea_lines(step))
            self._work_through(step)
        elif number and number <= len(steps):
            self._begin(steps[number - 1])
        else:
            show(step_list_lines(self._progress))
            say(f"To go to one, type step and its number, from 1 to {len(steps)}.", style="dim")
            self._quiz.pause()

    def _stars(self, step: Step) -> tuple[str, str]:
        shown = stars(self._progress.records[step.name].streak, self._course.in_a_row)
        return shown.text, shown.style
