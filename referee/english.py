"""Small pieces of wording that every layer shares."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], word: str = "and") -> str:
    """`Ann, Ben and Cat`."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(number: int, noun: str, many: str | None = None) -> str:
    """`1 chip`, `3 chips`."""
    return f"{number} {noun if number == 1 else many or plural(noun)}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("x") else "s")


def in_words(number: int) -> str:
    """`no`, `one` and so on up to `ten`, then digits."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def from_words(word: str) -> int | None:
    """The small number that digits or a word such as `two` stand for."""
    word = word.casefold()
    if word.isascii() and word.isdigit() and len(word) < 8:
        return int(word)
    return _NUMBERS.index(word) if word in _NUMBERS else None


def lines_named(lines: Iterable[int], unit: str = "line") -> str:
    """`line 5`, `lines 5 and 7`."""
    numbers = sorted(set(lines))
    return f"{unit}{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def some_lines_named(lines: Iterable[int], unit: str = "line") -> str:
    """The same for any number of lines: the first eight, and how many more there are."""
    numbers = sorted(set(lines))
    return lines_named(numbers[:8], unit) + (f" (and {len(numbers) - 8} more)" if len(numbers) > 8 else "")


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


# People. A player called You, Me or I is spoken of with that pronoun, so "You pay" and "Ben asks me".


class _Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    irregular: Mapping[str, str]


_YOU = _Pronoun("you", "you", "your", {"is": "are", "was": "were"})
_ME = _Pronoun("I", "me", "my", {"is": "am", "was": "was"})
_PRONOUNS = {"you": _YOU, "me": _ME, "i": _ME}
_OPENING_PRONOUN = re.compile(r"(?:you|your|my)\b(?![-'])")


def called(player: str, reader: str | None) -> str:
    """What a player is called in words addressed to `reader`, who is "you". So another of that name is quoted."""
    if player == reader:
        return "you"
    return f'"{player}"' if reader is not None and player.lower() == "you" else player


def subject(player: str) -> str:
    """`Ann`, `you`, `I`."""
    return pronoun.subject if (pronoun := _PRONOUNS.get(player.lower())) else player


def whom(player: str) -> str:
    """`Ann`, `you`, `me`."""
    return pronoun.object if (pronoun := _PRONOUNS.get(player.lower())) else player


def whose(player: str) -> str:
    """`Ann's`, `your`, `my`."""
    return pronoun.possessive if (pronoun := _PRONOUNS.get(player.lower())) else f"{player}'s"


def verb(players: str | Sequence[str], third_person: str) -> str:
    """A verb, given as it goes with `Ann`, in the form that goes with these players: `asks` or `ask`."""
    names = [players] if isinstance(players, str) else players
    pronoun = _PRONOUNS.get(names[0].lower()) if len(names) == 1 else _YOU  # Several go as "you" does.
    if pronoun is None:
        return third_person
    if third_person == "has":
        return "have"
    return pronoun.irregular.get(third_person) or re.sub(r"(?<=ss|sh|ch)es$|(?<=o)es$|s$", "", third_person)


def does(players: str | Sequence[str], third_person: str) -> str:
    """`Ann asks`, `you ask`, `Ann and I ask`."""
    names = [players] if isinstance(players, str) else players
    return f"{listed(map(subject, names))} {verb(names, third_person)}"


def opening(clause: str) -> str:
    """The clause as it opens a sentence: a pronoun gets its capital, and a name stays as it was typed."""
    return capitalised(clause) if _OPENING_PRONOUN.match(clause) else clause
