"""What fills each `{slot}` of a pattern, in one game.

A slot's value may be a `LogError`. It is raised only if the rest of the line bears that match out.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from referee import limits
from referee.english import from_words
from referee.errors import LogError
from referee.formats.card_lists import is_run_together
from referee.formats.grammar.guards import guards_for
from referee.formats.grammar.line import DOTS, MARKS, Line, keys_of
from referee.formats.grammar.names import Names
from referee.model.spelling import Speller
from referee.model.vague import vague_in

Filled = Iterator[tuple[int, Hashable]]

PEOPLE = (
    *("player", "target", "name", "holder", "true holder", "spoiler"),
    *("winner", "winning team", "loser", "losing team"),
)
CARDS = ("wanted", "rank", "card", "drawn", "cards", "true cards", "other cards")
AMOUNTS = ("amount", "bare amount")
_NEVER_AFTER_A_MARK = ("query", "rest")
_VAGUE_STARTS = ("?", "some", "something", "anything", "one", "a", "an", "unknown")
_IN_A_LIST = frozenset(",;|[]()&") | {"and", "the", "a", "an", ""}
_LONGEST_SUITED_NAME = 4
_SUBJECTS = {"he": "he", "she": "she", "they": "they"}
_OBJECTS = {"him": "he", "her": "she", "them": "they"}


class Misfit(LogError):
    """The words fit a pattern, but cannot mean what it means. Another reading of them may still stand."""


class FarFetched(Misfit):
    """A misfit that says little of what was meant, and so is reported only if there is no other."""


class TypedAmount(NamedTuple):
    """A number or a list of cards, as typed, and its position."""

    text: str
    start: int


class Slots:
    def __init__(self, spell: Speller, names: Names) -> None:
        self._spell, self._deck, self._names = spell, spell.deck, names
        self._longest = _LONGEST_SUITED_NAME
        if not self._deck.suited or self._deck.rank_word == "set":
            titles = (*self._deck.places, *self._deck.other_names)
            self._longest = max(self._longest, *(len(keys_of(title)) + 1 for title in titles))
        self._fillers: dict[str, Callable[[Line, int], Filled]] = {
            **dict.fromkeys(PEOPLE, names.at),
            **dict.fromkeys(("card", "drawn"), self._card),
            **dict.fromkeys(("cards", "true cards", "other cards"), self._cards),
            **dict.fromkeys(AMOUNTS, self._amount),
            **dict.fromkeys(("number", "lives", "move"), _number),
            "wanted": self._wanted,
            "rank": self._rank,
            "pronoun": partial(_pronoun, _SUBJECTS),
            "asked as subject": partial(_pronoun, _SUBJECTS),
            "asked as object": partial(_pronoun, _OBJECTS),
            "article": _article,
            "query": _query,
            "rest": _rest,
        }
        self._guards = guards_for(names)

    def fill(self, slot: str, line: Line, at: int) -> Filled:
        if slot in self._guards:
            yield at, self._guards[slot](line, at)
            return
        reach = line.reach(at)
        for start in reach[:1] if slot in _NEVER_AFTER_A_MARK else reach:
            yield from self._fillers[slot](line, start)

    def _spans(self, line: Line, start: int, longest: int | None = None) -> Iterator[tuple[int, str]]:
        """Each run of words from here that could be one name, with its end."""
        is_plain = line.keys[start] not in MARKS
        for end in range(start + 1, min(start + (longest or self._longest), line.end) + 1):
            key, text = line.keys[end - 1], line.source(start, end)
            if key in ("?", DOTS) or (self._deck.suited and key in MARKS and key not in ("", "-")):
                is_plain = False
            if text in self._deck.places or (is_plain and key not in MARKS):
                yield end, text

    def named_cards(self, line: Line, start: int) -> Iterator[tuple[int, str]]:
        """Those of the spans that name a card or a rank."""
        find = self._deck.names.find
        for end, text in self._spans(line, start):
            name = find(text)
            # An article is the pattern's to match, or `b a k` would be "Ben, a king" as well as "Ben, Ann, king".
            has_article = line.keys[start] == "a" and end > start + 1 and find(line.source(start + 1, end)) == name
            if name and (not has_article or text.lower() == name.lower()):
                yield end, text

    def _cards_or_parts(self, line: Line, start: int) -> Iterator[tuple[int, str]]:
        """The same, and at the prompt also the spans that are part of a title, unless a player's name starts them."""
        whole = dict(self.named_cards(line, start))
        yield from whole.items()
        if not self._deck.names.takes_parts:
            return
        starts_with_a_name = any(self._names.at(line, start))
        parts = {
            end: text
            for end, text in self._spans(line, start)
            if end not in whole and (end == start + 1 or not starts_with_a_name) and self._deck.names.is_part(text)
        }
        # `mr` is no card in `mr block`. But `nich` is one in `nich n`, where the last word may be the answer.
        sure_ends = [*whole, *(end for end in parts if not line.is_grammar[end - 1])]
        yield from ((end, text) for end, text in parts.items() if end >= max(sure_ends, default=0))

    def _spelt(self, spell: Callable[[str], str], line: Line, start: int, *, as_rank: bool) -> Filled:
        """Each card or rank from here. One of the wrong kind, or a part of several titles, is a misfit."""
        for end, text in self._cards_or_parts(line, start):
            try:
                yield end, spell(_unshouted(text, line) if as_rank else text)
            except LogError as error:
                # The `b` and the `n` of `b huck n` are in many titles, but were hardly meant for one.
                is_another_word = end == start + 1 and (line.is_grammar[start] or any(self._names.at(line, start)))
                is_far_fetched = is_another_word and not self._deck.names.find(text)
                yield end, (FarFetched if is_far_fetched else Misfit)(error.cause)

    def _card(self, line: Line, start: int) -> Filled:
        return self._spelt(self._spell.card, line, start, as_rank=False)

    def _rank(self, line: Line, start: int) -> Filled:
        return self._spelt(self._spell.rank, line, start, as_rank=True)

    def _wanted(self, line: Line, start: int) -> Filled:
        by_rank = self._spell.rules.bare_ranks
        yield from self._spelt(self._spell.wanted, line, start, as_rank=by_rank)
        if line.keys[start] not in _VAGUE_STARTS:
            return
        spans = [(start + 1, "?")] if line.keys[start] == "?" else self._spans(line, start, self._longest + 4)
        for end, text in spans:
            try:
                vague = vague_in(text, self._deck, by_rank=by_rank)
            except LogError as error:
                if end == line.end or line.keys[end] in MARKS:
                    yield end, Misfit(error.cause)
                continue
            if vague:
                yield end, vague

    def _cards(self, line: Line, start: int) -> Filled:
        ends = self._ends_of_a_list(line, start) or [end for end, _ in self._cards_or_parts(line, start)]
        for end in ends:
            yield end, line.source(start, end)

    def _amount(self, line: Line, start: int) -> Filled:
        times = line.keys[start].removeprefix("x").removesuffix("x")
        if times.isdigit() and times != line.keys[start]:
            yield start + 1, TypedAmount(times, start)
        for end in self._ends_of_a_list(line, start):
            yield end, TypedAmount(line.source(start, end), start)

    def _ends_of_a_list(self, line: Line, start: int) -> list[int]:
        """Where a list of cards and numbers may end: as late as it can, or before a comma or the like."""
        ends: list[int] = []
        at = start
        while at < line.end:
            key = line.keys[at]
            end = max((end for end, _ in self.named_cards(line, at)), default=None)
            if end is None and ((key != "no" and from_words(key) is not None) or is_run_together(key, self._deck)):
                end = at + 1
            if end:
                ends.append(end)
            elif key not in _IN_A_LIST or (at == start and key not in ("the", "a", "an")):
                break
            if len(ends) > 2 * limits.DECK_SIZE:
                raise LogError(f"this list is over the limit of {limits.DECK_SIZE} cards.")
            at = end or at + 1
        return [end for end in ends if end == ends[-1] or line.keys[end] in _IN_A_LIST]


def _unshouted(text: str, line: Line) -> str:
    """Among words in capitals, `7S` is sevens, as `7s` is."""
    return text.lower() if _shouts(line) else text


def _shouts(line: Line) -> bool:
    """Whether a whole word is in capitals, and not only initials and cards."""
    return any(word.isalpha() and word.isupper() and len(word) > 2 for word in line.text.split())


def _number(line: Line, start: int) -> Filled:
    number = from_words(line.keys[start])
    if number is not None and line.keys[start] != "no":
        yield start + 1, number


def _pronoun(forms: Mapping[str, str], line: Line, start: int) -> Filled:
    if line.keys[start] in forms:
        yield start + 1, forms[line.keys[start]]


def _article(line: Line, start: int) -> Filled:
    """A capital `A` is an ace, unless the whole line is in capitals. So is the `a` of `for a: 2`."""
    if line.keys[start + 1 : start + 2] in ([":"], [","]):
        return
    word = line.source(start, start + 1)
    if word == "a" or line.keys[start] == "an" or (word == "A" and line.text.isupper() and _shouts(line)):
        yield start + 1, True


def _query(line: Line, start: int) -> Filled:
    """The question mark that ends a question. After a colon or in brackets, it is a doubt."""
    at = line.next_word(start)
    if line.keys[at : at + 1] == ["?"] and not {":", "(", "[", "-", "="} & set(line.keys[start:at]):
        yield at + 1, True


def _rest(line: Line, start: int) -> Filled:
    yield line.end, line.source(start, line.end)
