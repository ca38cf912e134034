"""A header for a log that has none, drafted from its lines. It is only ever offered, for a person to check."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from referee import limits
from referee.errors import LogError
from referee.events import Header
from referee.formats.grammar.line import MARKS, Line
from referee.formats.grammar.phrases import vocabulary
from referee.formats.grammar.remarks import REMARKS
from referee.formats.grammar.situation import Situation
from referee.formats.sentences import Sentences
from referee.model.cards import STANDARD
from referee.model.decks import deck_from
from referee.model.game import Game
from referee.model.presets import PRESETS
from referee.user_text import folded

_EXAMPLE_PLAYERS = ("Ann", "Ben", "Cat")
_LINES_TRIED = 15
_LONGEST_LINE = 200
_VERBS = ("asks", "draws", "passes", "knocks", "buys", "barters", "calls", "signals", "wins", "loses", "lose")
_BEFORE_A_NAME = ("asks", "asked", "ask", ">", "→", "to")
_END_OF_A_SENTENCE = re.compile(r"(?<=[.!]) ")
_NUMBER_OR_BULLET = re.compile(r"^\W*(?:\d+\W+)?")


def guessed_header(lines: Sequence[str], game: object, players: object) -> dict[str, str]:
    """`game` and `players` are what the header says, if anything."""
    lines = [part[:_LONGEST_LINE] for line in lines for part in _parts_of(line)][: limits.LOOK_AHEAD]
    names = [str(name) for name in players] if isinstance(players, list) else _players_in(lines)
    names = names if len(names) > 1 else list(_EXAMPLE_PLAYERS)
    return {"game": str(game or _likeliest_game(lines, names)), "players": ", ".join(names)}


def _parts_of(line: str) -> list[str]:
    """A paragraph's sentences, or else the whole line."""
    return _END_OF_A_SENTENCE.split(line) if len(line) > _LONGEST_LINE else [line]


def _likeliest_game(lines: Sequence[str], players: Sequence[str]) -> str:
    """The game in which the most lines can be read; of those, one that the notes name; and of those the first."""
    words = set(re.findall(r"\w+", folded(" ".join(lines))))
    sample = [*lines[:_LINES_TRIED], *lines[_LINES_TRIED:][-_LINES_TRIED:]]

    def fit(name: str) -> tuple[int, bool]:
        return _lines_read(sample, name, players), words.issuperset(name.removeprefix("go-").split("-"))

    return max(PRESETS, key=fit)


def _lines_read(lines: Sequence[str], name: str, players: Sequence[str]) -> int:
    try:
        game = Game(Header(name, tuple(players)))
    except LogError:
        return -1
    sentences, situation, read = Sentences(game), Situation(game), 0
    for line in lines:
        with suppress(LogError):
            reading = sentences.reading(sentences.unnumbered(line)[1], situation, [])
            situation.hear(reading.said)
            read += len([sentences.spell(event) for event in reading.events])
    return read


def _players_in(texts: Sequence[str]) -> list[str]:
    """The words that stand where names do: first those that start lines, in the order in which they first do."""
    lines = [Line(_NUMBER_OR_BULLET.sub("", text), REMARKS, vocabulary()) for text in texts]
    found = _without_strangers([list(_names_in(line)) for line in lines if _could_be_a_move(line)])
    in_order = [*(names[0] for names in found if names), *(name for names in found for name in names[1:2])]
    times = Counter(map(folded, in_order))
    spellings = {folded(name): name for name in reversed(in_order)}
    # In a long log, a word that comes only once is more likely a slip or a remark.
    keys = [key for key in times if times[key] > 1 or len(found) < _LINES_TRIED]
    whole = [next((other for other in keys if other != key and other.startswith(key)), key) for key in keys]
    names = [spellings[key] for key in dict.fromkeys(whole)][: limits.PLAYERS]
    return [name.title() if name.islower() else name for name in names]


def _without_strangers(found: Sequence[list[str]]) -> Sequence[list[str]]:
    """A line that shares none of its names with another is a title, unless no line does."""
    lines_with = Counter(name for names in found for name in set(map(folded, names)))
    return [names for names in found if any(lines_with[folded(name)] > 1 for name in names)] or found


def _could_be_a_move(line: Line) -> bool:
    """Whether it has a card or a move's verb, and more than a title would of the grammar's words."""
    words = [word for word in line.words if word not in MARKS]
    known = [word for word in words if word in vocabulary() or _is_a_card(word) or len(word) == 1]
    if not any(_is_a_card(word) or word in _VERBS for word in words) or words[0] in ("game", "go"):
        return False
    most_unknown = max(4 if "asks" in words else 2, len(words) // 3)
    return len(words) - len(known) <= most_unknown


def _names_in(line: Line) -> Iterator[str]:
    at = line.next_word(0)
    first = at
    while at < line.end:
        end = at + 1
        is_placed = at == first or line.words[at - 1] in _BEFORE_A_NAME
        if _is_unknown(line, at) or (is_placed and len(line.keys[at]) == 1 and line.keys[at].isalpha()):
            # `Mary Ann asks`, but not `Mary Ann 7 no`.
            if is_placed and _is_unknown(line, end) and line.words[end + 1 : end + 2] in (["asks"], ["asked"], ["for"]):
                end += 1
            yield line.source(at, end)
        at = end


def _is_unknown(line: Line, at: int) -> bool:
    return (
        at < line.end
        and line.keys[at].isalnum()
        and line.words[at] not in vocabulary()
        and not _is_a_card(line.keys[at])
    )


def _is_a_card(word: str) -> bool:
    """Or a word of a card's name, in the deck of any game."""
    return word.isdigit() or STANDARD.names.find(word) is not None or word in _WORDS_OF_CARDS


_WORDS_OF_CARDS = {
    word + ending
    for rules in PRESETS.values()
    for name in deck_from(rules.deck).places
    for word in folded(name).split()
    for ending in ("", "s")
} | {"spade", "heart", "diamond", "club"}
