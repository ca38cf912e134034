"""Puzzles at a prompt: one at a time, from the course or from a game of your own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

from referee.cli.common import say, show
from referee.cli.prompt import Prompt
from referee.display.puzzles import question_lines, reply_lines, solution_lines
from referee.english import counted, listed
from referee.family.puzzle import Puzzle
from referee.study.course.steps import Result, Words
from referee.user_text import folded, quoted

COMMANDS = {
    "hint": "the first step of the proof",
    "rules": "the rules that matter",
    "quit": "stop",
}
_QUITTING = ("quit", "exit", "stop", "q")


class Stopped(Exception):
    """The learner has quit, or the input has ended."""


class Answered(NamedTuple):
    choice: int
    result: Result


class Quiz:
    """`commands` are those that the caller obeys, each with its meaning."""

    def __init__(self, words: Words, commands: Mapping[str, str]) -> None:
        self._words, self._commands = words, commands
        self._prompt = Prompt([*commands, *COMMANDS, "help"])
        self._has_explained = False
        self._typed_at_a_pause: str | None = None

    def ask(self, puzzle: Puzzle) -> Answered | str:
        """Show the puzzle, and prompt until it is answered, or one of the caller's commands is typed."""
        if self._typed_at_a_pause:
            command, self._typed_at_a_pause = self._typed_at_a_pause, None
            return command
        show(question_lines(puzzle))
        how = f"Type a letter from A to {LETTERS[len(puzzle.options) - 1]}"
        if not self._has_explained:
            say(f"{how}. Or type {listed([*self._commands, *COMMANDS], 'or')}.", style="dim")
            self._has_explained = True
        if_right: Result = "right"
        while True:
            entry = self.read("> ")
            word = folded(entry).strip(" .)!")
            if (choice := _choice_meant(word, puzzle)) is not None:
                return Answered(choice, if_right if puzzle.options[choice].right else "wrong")
            if self._is_a_command(word):
                return word
            if word == "hint":
                say(("Hint: ", "bold"), puzzle.hint.text)
                if_right = "hinted"
            elif word == "rules":
                for rule in puzzle.rules:
                    say(rule, indent=2)
            elif word in ("help", "?"):
                say(f"{how}, or one of these:")
                for command, meaning in {**self._commands, **COMMANDS}.items():
                    say((f"{command}: ", "bold"), meaning, indent=2)
            else:
                unknown = f"{quoted(entry)} is not one of the choices. " if entry else ""
                say(f"{unknown}{how}, or hint, or help.", style="yellow")

    def reply(self, puzzle: Puzzle, answered: Answered, number: int) -> None:
        """The `number` of the puzzle picks the cheer."""
        cheers, is_wrong = self._words.of(answered.result).cheers, answered.result == "wrong"
        say(cheers[number % len(cheers)], style="bold yellow" if is_wrong else "bold green")
        show(reply_lines(puzzle, answered.choice))
        if is_wrong:
            say("The answer:", style="bold")
            show(solution_lines(puzzle))

    def pause(self) -> None:
        """Give a person time to read. A pipe needs none. A command that is typed here is kept for the next `ask`."""
        if self._prompt.interactive and not self._typed_at_a_pause:
            entry = folded(self.read("Press Enter to go on. "))
            if self._is_a_command(entry):
                self._typed_at_a_pause = entry

    def _is_a_command(self, entry: str) -> bool:
        return entry.partition(" ")[0] in self._commands

    def read(self, label: str) -> str:
        entry = self._prompt.read(label)
        if entry is None or folded(entry) in _QUITTING:
            raise Stopped
        return entry


def _choice_meant(word: str, puzzle: Puzzle) -> int | None:
    """By its letter; or by its words, or their start, if no other choice starts so."""
    letters = list(LETTERS[: len(puzzle.options)].lower())
    if word in letters:
        return letters.index(word)
    labels = [folded(option.label) for option in puzzle.options]
    if word in labels:
        return labels.index(word)
    starting = [index for index, label in enumerate(labels) if label.startswith(f"{word} ")]
    return starting[0] if len(starting) == 1 else None


def ask_in_turn(puzzles: Sequence[Puzzle], words: Words) -> None:
    """The puzzles of one game. They are no part of the course, so nothing is stored."""
    if not puzzles:
        say(words.no_puzzles)
        return
    quiz, results = Quiz(words, {"skip": "go on to the next puzzle"}), []
    with suppress(Stopped):
        for number, puzzle in enumerate(puzzles, 1):
            say((f"Puzzle {number} of {len(puzzles)}", "bold cyan"), (f" ({puzzle.caption})", "dim"))
            answered = quiz.ask(puzzle)
            if isinstance(answered, Answered):
                results.append(answered.result)
                quiz.reply(puzzle, answered, number)
                quiz.pause()
            say()
    if results:
        say(f"You solved {len(results) - results.count('wrong')} of {counted(len(results), 'puzzle')}.", style="bold")
