"""Works out who plays, from a program's lines and before any of them has a meaning.

A player is whoever does what players do: "Ann asks", "Ben's hand". Words that merely take each other's place will not
do, since "High" and "Low" or "Success" and "Failure" do that too. Where the evidence does not all agree, it is unsure.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee import limits
from referee.english import from_words
from referee.model.cards import Deck
from referee.model.suits import SUIT_NAMES

_SEAT = r"(?:(?i:player|bot|cpu|computer|seat|agent|ai)[ _]?#?(?:\d+|(?<= )[A-H])|\b[Pp]\d+)\b"
_TOKEN = re.compile(rf"{_SEAT}|'s\b|[^\W\d][\w-]*(?:'(?!s\b)\w+)?|\d\w*|\S")
_SURELY_ASKS = ("asks", "asked", "asking", "requests", "requested", "wants")
ASKS = (*_SURELY_ASKS, "ask", "request")
_DOES = (*ASKS, "draw", "draws", "drew", "fishes", "fished", "gives", "gave", "swaps", "knocks")
_OWNS = ("hand", "turn", "cards", "books")
_PRONOUNS = frozenset(("you", "i"))
_COMMON_WORDS = """
    a an the this that any some no not yes ok he she it they we him her them me us his their its my your who whom which
    what whose and or but so then now also just again first next last please do does did is are am was were be been has
    have had can cannot can't could must may will would should to for from of in on at by with if when about go fish
    nobody everyone someone anyone other another each player players team card cards hand turn round game deck stock
    pile pool pond ocean lake book books set rank suit high low major minor red black lucky success failure true false
    none info debug warning error
"""
_NO_NAMES = {*_COMMON_WORDS.split(), *_DOES, *SUIT_NAMES.values(), *(suit[:-1] for suit in SUIT_NAMES.values())}
_LONGEST_NAME = 3
"""In words."""


class Guess(NamedTuple):
    """The likeliest players, in the order in which they appear or of their numbers."""

    players: list[str]
    is_sure: bool


def guess_players(texts: Iterable[str], deck: Deck) -> Guess:
    lines = [_Line(text, deck) for text in dict.fromkeys(texts)]
    doers = _spellings(name for line in lines for name in line.doers(_DOES, _OWNS))
    seats = _seats(lines, doers)
    asked = _spellings(name for line in lines for name in line.asked() if not _is_miscut(name, doers))
    players, others = doers | seats, dict(asked)
    if not players:
        ends = list(_ends(lines))
        players = _spellings(name for firsts, seconds in ends for name in firsts if name in seconds)
        others |= _spellings(name for firsts, seconds in ends for name in (*firsts, *seconds))
    everyone = others | _spellings(_in_their_places(lines, players)) | players
    # A "Dealer" who only gives, or the first word of "Invalid request", may be no player.
    askers = _spellings(name for line in lines for name in line.doers(_SURELY_ASKS))
    all_take_part = not askers or players.keys() <= {*askers, *asked, *seats, *_PRONOUNS}
    is_sure = len(everyone) == len(players) and all_take_part and _are_alike(list(players.values()))
    return Guess([everyone[key] for key in _in_order(everyone, lines)][: limits.PLAYERS], is_sure)


def _seats(lines: Sequence["_Line"], doers: Collection[str]) -> dict[str, str]:
    """Names such as "Player 1", where there are several of a kind."""
    named = _spellings(name for line in lines for name in line.names())
    seats = {key: name for key, name in named.items() if re.fullmatch(_SEAT, name) and not _is_miscut(name, doers)}
    of_kind = Counter(map(_kind_of_seat, seats))
    return {key: name for key, name in seats.items() if of_kind[_kind_of_seat(key)] > 1}


def _is_miscut(name: str, doers: Collection[str]) -> bool:
    """If plain "Computer" plays, then "give Computer 2 cards" names no seat."""
    return bool(re.fullmatch(_SEAT, name)) and _kind_of_seat(name.casefold()) in doers


def _in_order(names: Collection[str], lines: Sequence["_Line"]) -> list[str]:
    if all(re.fullmatch(_SEAT, name) for name in names):
        return sorted(names, key=lambda seat: (len(seat), seat))
    whole = f" {' '.join(word for line in lines for word in line.folded)} "
    return sorted(names, key=lambda name: whole.find(f" {name} "))


def in_alternate_seats(players: Sequence[str], asks: Iterable[tuple[str, str]]) -> list[str] | None:
    """A seating for two teams, if who asks whom shows them. This is the two-colouring of that graph.

    Within a team the order is kept. None if anyone's team is left open, or the asks fit no two teams of one size.
    """
    opponents: dict[str, set[str]] = defaultdict(set)
    for asker, asked in asks:
        opponents[asker].add(asked)
        opponents[asked].add(asker)
    team_of = dict.fromkeys(players[:1], 0)
    waiting = list(team_of)
    while waiting:
        player = waiting.pop()
        for opponent in opponents[player]:
            if opponent not in team_of:
                team_of[opponent] = 1 - team_of[player]
                waiting.append(opponent)
            elif team_of[opponent] == team_of[player]:
                return None
    first, second = ([player for player in players if team_of.get(player) == team] for team in (0, 1))
    if not 2 * len(first) == 2 * len(second) == len(players):
        return None
    return [player for pair in zip(first, second, strict=True) for player in pair]


def _are_alike(players: Sequence[str]) -> bool:
    """Whether they could be all the players of one game, with none named twice and no other word among them."""
    if not 2 <= len(players) <= limits.PLAYERS:
        return False
    if len(players) > 2 and not _PRONOUNS.isdisjoint(map(str.casefold, players)):
        return False  # "You" may be one of the others.
    return len({name.islower() for name in players}) == 1


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name by its folded form, as it is first spelt with a capital."""
    found: dict[str, str] = {}
    for name in names:
        known = found.setdefault(name.casefold(), name)
        if known.islower():
            found[name.casefold()] = name
    return found


def _kind_of_seat(seat: str) -> str:
    return re.split(r"[\W\d_]", seat)[0]


class _Line:
    def __init__(self, text: str, deck: Deck) -> None:
        self._deck = deck
        self._words: list[str] = _TOKEN.findall(text)
        self.folded = [word.casefold() for word in self._words]

    def names(self) -> list[str]:
        """The words that look like names."""
        return [word for word in self._words if self._looks_like_a_name(word)]

    def shape(self) -> tuple[str | None, ...]:
        """The words, with None for each of `names`, and with all cards and numbers alike."""
        return tuple(
            None if self._looks_like_a_name(word) else "#" if self._is_value(word) else word for word in self._words
        )

    def doers(self, verbs: Collection[str], things: Collection[str] = ()) -> Iterator[str]:
        """Whoever stands before one of these verbs, or owns one of these things."""
        for at, (word, after) in enumerate(pairwise([*self.folded, ""])):
            if word in verbs or (word == "'s" and after in things):
                before = self._words[:at]
                if word == "asking":
                    before = before[:-1]
                if name := self._name_at_start(before[::-1]):
                    yield " ".join(reversed(name))

    def asked(self) -> Iterator[str]:
        for at, word in enumerate(self.folded):
            if word in ASKS or word == "from":
                name = " ".join(self._name_at_start(self._words[at + 1 :]))
                # After "from" or "requests", a word in lower case is seldom a name.
                if name and (word.startswith("ask") or not name.islower()):
                    yield name

    def _name_at_start(self, words: Sequence[str]) -> list[str]:
        """A seat, a word in lower case, or a run of words with capitals."""
        if not words or not self._could_be_a_name(words[0]):
            return []
        name = [words[0]]
        for word in words[1:_LONGEST_NAME]:
            if not (self._is_part_of_a_name(name[-1]) and self._is_part_of_a_name(word)):
                break
            name.append(word)
        return name

    def _is_part_of_a_name(self, word: str) -> bool:
        stands_alone = word.casefold() in _PRONOUNS or re.fullmatch(_SEAT, word)
        return self._looks_like_a_name(word) and not stands_alone

    def _looks_like_a_name(self, word: str) -> bool:
        return self._could_be_a_name(word) and (not word.islower() or any(map(str.isdigit, word)))

    def _could_be_a_name(self, word: str) -> bool:
        if word in ("Will", "May"):
            return True
        return word[0].isalpha() and word.casefold() not in _NO_NAMES and not self._is_value(word)

    def _is_value(self, word: str) -> bool:
        return word[0].isdigit() or from_words(word.casefold()) is not None or self._deck.names.find(word) is not None


def _columns(lines: Sequence[_Line]) -> Iterator[list[list[str]]]:
    """For each kind of line, the names in each of its places that varies."""
    alike: dict[tuple[str | None, ...], list[list[str]]] = defaultdict(list)
    for line in lines:
        alike[line.shape()].append(line.names())
    for rows in alike.values():
        columns = (list(dict.fromkeys(column)) for column in zip(*rows, strict=True))
        yield [column for column in columns if len(column) > 1]


def _ends(lines: Sequence[_Line]) -> Iterator[list[list[str]]]:
    """For lines in no known words, such as "Ann > Ben 7": the two columns of names, if some name is in both."""
    for columns in _columns(lines):
        if len(columns) == 2 and not set(columns[0]).isdisjoint(columns[1]):
            yield columns


def _in_their_places(lines: Sequence[_Line], players: dict[str, str]) -> list[str]:
    """Other words that stand where players do, in more than one place. "Nobody wins" or "Total: 9" is just one."""
    words_of_names = {word for name in players for word in (name, *name.split())}
    places = Counter[str]()
    for columns in _columns(lines):
        for column in columns:
            others = [name for name in column if name.casefold() not in words_of_names]
            if len(others) < len(column):
                places.update(others)
    return [name for name, number in places.items() if number > 1]
