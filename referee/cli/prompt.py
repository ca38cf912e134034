"""Lines from the user: with completion in a terminal, and plainly from a pipe."""

import sys
from collections.abc import Callable, Iterable

from referee.cli.common import say
from referee.user_text import printable


class Prompt:
    def __init__(self, words: Iterable[str]) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._read: Callable[[str], str] = _terminal(list(words)) if self.interactive else _pipe

    def read(self, label: str) -> str | None:
        """The next line; None at the end of the input, or after Ctrl-C or Ctrl-D."""
        try:
            return self._read(printable(label)).strip()
        except (EOFError, KeyboardInterrupt):
            return None


def _terminal(words: list[str]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    completer = WordCompleter(words, ignore_case=True, WORD=True)
    return PromptSession[str](completer=completer, complete_while_typing=False, reserve_space_for_menu=3).prompt


def _pipe(label: str) -> str:
    line = sys.stdin.buffer.readline().decode(errors="replace").lstrip("\ufeff")
    if not line:
        raise EOFError
    say((label, "dim"), line.strip())
    return line
