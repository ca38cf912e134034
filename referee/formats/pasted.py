"""What Markdown, mail, chats and terminals put round a line that is copied from them."""

import re

from referee.user_text import INVISIBLE

STRING = r'(?<!\\)"(?:[^"\\]|\\.)*+"'
"""Text in double quotes, as in JSON."""

_CLOCK = r"\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:\s?[ap]\.?m\b\.?)?(?:Z|[+-]\d\d:?\d\d| UTC| GMT)?"
_DAY = (
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}|today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
    r"|(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(?: \d\d?)?(?:,? \d{4})?"
)
_MOMENT = rf"(?:(?:{_DAY})(?:,? at |,? |T))?{_CLOCK}(?:, (?:{_DAY}))?"
_TIME = rf"(?:\[{_MOMENT}\]|\({_MOMENT}\)|{_MOMENT})"
_MARKS = re.compile(f"({STRING})|([\xa0\u202f])|{INVISIBLE}")
_FENCE = re.compile(r"^\s*(?:(?:```+|~~~+) ?[\w-]*\s*$|```)|```\s*$")
_QUOTE = re.compile(r"\s*(?:>+(?:\s+|$|(?=[^\W_]|[\[{|#`])))+")


def unmarked(text: str) -> str:
    """The text without invisible marks or no-break spaces. Those in quotes are the user's own data, and stay."""
    return text if text.isascii() else _MARKS.sub(lambda match: match[1] or " " * len(match[2] or ""), text)


def unfenced(line: str) -> str:
    if "`" not in line and "~~~" not in line:
        return line
    return re.sub(r"^\s*`([^`]+)`\s*$", r"\1", _FENCE.sub("", line))


def unwrapped(line: str) -> str:
    """The line without invisible marks, the `>` of a quotation, or the backticks round code."""
    line = unmarked(line)
    if ">" in line and (quote := _QUOTE.match(line)):
        line = line[quote.end() :]
    return unfenced(line)


def untimed(text: str) -> str:
    """The text without a time before it: `[8:01 PM]`, `25/12/2026, 20:01 -`."""
    if not re.search(r"\d:\d\d", text):
        return text
    return re.sub(rf"(?i)^{_TIME}(?:\s[-–—|]|:)?(?:\s+|$)", "", text)


def chat_heading(text: str) -> str | None:
    """The name in a line such as `Ann — Today at 8:01 PM`, which some chats put above each message."""
    match = re.fullmatch(rf"(?i)(.{{1,100}}?)(?:\s[-–—]|,)?\s+{_TIME}", text) if re.search(r"\d:\d\d", text) else None
    return match[1] if match else None


def as_shown(line: str) -> str:
    """A line as a terminal showed it: without colour codes, and without what a backspace erased."""
    line = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b]*\x07|\x07", "", line)
    if "\b" not in line:
        return line
    shown: list[str] = []
    for char in line:
        if char == "\b":
            del shown[-1:]
        else:
            shown.append(char)
    return "".join(shown)
