"""Lines from the user: with completion in a terminal, and plainly from a pipe."""

import sys
from collections import deque
from collections.abc import Callable, Iterable

from referee import progress_line
from referee.cli.common import say
from referee.english import counted
from referee.formats.decoding import split_lines
from referee.user_text import printable


def in_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


class Prompt:
    def __init__(self, words: Iterable[str]) -> None:
        self.interactive = in_a_terminal()
        self._read: Callable[[str], str] = _terminal(list(words)) if self.interactive else _pipe
        self._waiting: deque[str] = deque()
        self._put_off: deque[str] = deque()

    def read(self, label: str) -> str | None:
        """The next line; None at the end of the input, or after Ctrl-C or Ctrl-D.

        A pasted block comes line by line, less its blank lines, which would answer questions not yet seen.
        """
        if self._waiting:
            return _echoed(label, self._waiting.popleft())
        if self._put_off:
            say(f"{counted(len(self._put_off), 'pasted line')} to go. Press Enter to go on.", style="yellow")
        try:
            with progress_line.paused():
                block = self._read(printable(label)).strip()
        except (EOFError, KeyboardInterrupt):
            return None
        first, *rest = map(str.strip, split_lines(block))
        self._waiting.extend(filter(None, rest))
        if not block:
            self._waiting, self._put_off = self._put_off, deque()
        return first if self.interactive and not rest else _echoed(label, first)

    def put_off_the_rest(self) -> None:
        """Keep what is left of a pasted block until an empty line, so that the user can step in first."""
        if self.interactive:
            self._waiting, self._put_off = deque(), self._waiting + self._put_off


def _echoed(label: str, line: str) -> str:
    say((label, "dim"), line)
    return line


def _terminal(words: list[str]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    from referee.live.titles import completions

    class FromAnyWord(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
            return (Completion(name, -typed) for name, typed in completions(document.text_before_cursor, words))

    return PromptSession[str](completer=FromAnyWord(), complete_while_typing=False, reserve_space_for_menu=3).prompt


def _pipe(_label: str) -> str:
    line = sys.stdin.buffer.readline().decode(errors="replace").lstrip("\ufeff")
    if not line:
        raise EOFError
    return line
