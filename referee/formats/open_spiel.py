"""OpenSpiel's `go_fish`, as `serialize_game_and_state` writes it.

The file holds only action numbers. What each means depends on the state, so they are played out here by
OpenSpiel's rules, which yields the answers and the books too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from referee import limits
from referee.errors import LogError
from referee.events import Ask, Book, Deal, Draw, Skip
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.pasted import unwrapped
from referee.model.log import Log
from referee.user_text import hint, quoted

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
Actions = Sequence[tuple[int, str]]
"""Each action as it is written, with its line."""


class Parameters(NamedTuple):
    players: int = 2
    ranks: int = 13
    suits: int = 4
    initial_cards: int = -1
    most_books_wins: bool = True
    end_on_first_out: bool = False
    ask_after_empty_draw: bool = True


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    in_state = False

    def starts(line: str) -> int | None:
        nonlocal in_state
        new = in_state and line.strip().startswith(("# Automatically generated", "[Meta]"))
        in_state = not new and (in_state or line.strip() == "[State]")
        return 0 if new else None

    for first, game in games_in(map(unwrapped, lines), starts):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first)
    with draft.faults.at(first):
        play(draft, *sections(draft.numbered(lines), draft))
    draft.faults.raise_any()
    return draft.finish()


def sections(lines: Iterable[tuple[int, str]], draft: Draft) -> tuple[tuple[int, str], Actions]:
    """The game's description and its actions, each with its line."""
    found: dict[str, list[tuple[int, str]]] = {"": []}
    current = found[""]
    for number, line in lines:
        if re.fullmatch(r"\[\w+\]", line := line.strip()):
            current = found.setdefault(line, [])
        elif line.startswith("history="):  # A Python proxy's form. Its pickled copy of the state is never read.
            current += [(number, action.partition(":")[2]) for action in line.partition("=")[2].split(",") if action]
        elif line and not line.startswith(("#", "move_number=", "__dict__=")):
            current.append((number, line))
    if len(found.get("[Game]", ())) != 1 or "[State]" not in found:
        raise LogError("an OpenSpiel file needs a [Game] section of one line, and a [State] section.")
    for section in found.keys() - {"[Game]", "[State]"}:
        for number, line in found[section]:
            if not re.fullmatch(r"Version: \d+", line):
                draft.pass_over("ignored, as it is in neither the [Game] nor the [State] section.", number)
    return found["[Game]"][0], found["[State]"]


def play(draft: Draft, description: tuple[int, str], actions: Actions) -> bool:
    """Fill in the draft, and say whether the game came to its end."""
    line, text = description
    try:
        game = _Game(_parameters(text), draft)
    except LogError as error:
        raise LogError(error.cause, line=line) from None
    for number, action in actions:
        if not re.fullmatch("[0-9]{1,6}", action):
            raise LogError(f"{quoted(action)} is not an action number.", line=number)
        game.apply(int(action), number)
    if game.phase == "deal":
        draft.notes.append("The game was saved before the deal was over, so the log has no cards.")
    draft.set_header(game.header(), line)
    if len({number for number, _ in actions}) < len(actions):
        draft.renumber()
    return game.phase == "over"


def _parameters(text: str) -> Parameters:
    if not (match := re.fullmatch(r"go_fish(?:_proxy)?(?:\((.*)\))?", text)):
        raise LogError(f"the OpenSpiel game is {quoted(text)}, and only go_fish can be read.")
    values: dict[str, Any] = {}
    for setting in filter(None, (match[1] or "").split(",")):
        key, _, value = map(str.strip, setting.partition("="))
        if key not in Parameters._fields:
            raise LogError(f"go_fish has no parameter {quoted(key)}. {hint(key, Parameters._fields)}")
        if key in values:
            raise LogError(f"the parameter {key} is given twice. Keep the right one.")
        switch = isinstance(Parameters._field_defaults[key], bool)
        if not re.fullmatch("true|false" if switch else "-?[0-9]{1,4}", value.lower()):
            raise LogError(f"the parameter {key} is {'True or False' if switch else 'a number'}, not {quoted(value)}.")
        values[key] = value.lower() == "true" if switch else int(value)
    given = Parameters(**values)
    if given.initial_cards == -1:
        given = given._replace(initial_cards=7 if given.players == 2 else 5)
    if min(given.ranks, given.suits, given.initial_cards, given.players - 1) < 1:
        raise LogError("go_fish needs two players or more, and at least one rank, one suit and one card each.")
    if given.players > limits.PLAYERS or given.ranks * given.suits > limits.DECK_SIZE:
        raise LogError(f"the game is over the limit of {limits.PLAYERS} players or of {limits.DECK_SIZE} cards.")
    return given


class _Game:
    def __init__(self, parameters: Parameters, draft: Draft) -> None:
        self.given, self.draft = parameters, draft
        self.players = [f"Player {seat}" for seat in range(parameters.players)]
        self.ordinary = parameters.suits == 4 and parameters.ranks <= len(_RANKS)
        self.ranks = _RANKS[: parameters.ranks] if self.ordinary else [_letter(n) for n in range(parameters.ranks)]
        self.hands = [Counter[str]() for _ in self.players]
        self.dealt: list[list[str]] = [[] for _ in self.players]
        self.dealt_books: list[Book] = []
        self.stock = parameters.ranks * parameters.suits
        self.phase, self.seat, self.wanted = "deal", 0, ""

    def header(self) -> dict[str, Any]:
        given = self.given
        rules: dict[str, Any] = {"deal": given.initial_cards}
        if given.end_on_first_out:
            rules |= {"ends": "first-out-by-book", "wins": "most-books" if given.most_books_wins else "first-out"}
        elif not given.most_books_wins:
            self.draft.notes.append("With these parameters OpenSpiel names no winner. Here most books wins.")
        if not given.ask_after_empty_draw:
            rules["after_refill"] = "pass"
        header: dict[str, Any] = {"game": "go-fish", "players": self.players, "dealer": self.players[-1]}
        header["rules"] = rules
        if not self.ordinary:
            header["deck"] = {"sets": {rank: [f"{rank}-{n + 1}" for n in range(given.suits)] for rank in self.ranks}}
        elif given.ranks < len(_RANKS):
            header["deck"] = {"ranks": list(self.ranks)}
        if self.phase != "deal" and any(len(cards) != given.initial_cards for cards in self.dealt):
            header["hand_sizes"] = [len(cards) for cards in self.dealt]
        return header

    def apply(self, action: int, line: int) -> None:
        target, number = divmod(action, len(self.ranks))
        if self.phase == "over":
            raise LogError("the game is over, and there is another action.", line=line)
        if target >= (len(self.players) if self.phase == "ask" else 1):
            raise LogError(f"{action} is no action of this game when {self.phase} is what comes next.", line=line)
        if self.phase == "deal":
            self._deal(self.ranks[number], line)
            return
        if self.phase == "ask":
            self._ask(target, self.ranks[number], line)
        else:
            self._draw(self.ranks[number], line)
        if self.phase == "ask":
            self._find_asker(line)

    def _deal(self, rank: str, line: int) -> None:
        """Each hand is filled in turn. A book leaves it at once, so four more cards follow, unless the
        book was made by the last card of the whole deal."""
        last = len(self.players) - 1
        self.dealt[self.seat].append(rank)
        self.stock -= 1
        if self.seat == last and self.hands[last].total() + 1 == self.given.initial_cards:
            self.phase = "ask"
        self.dealt_books += self._take(rank, 1)
        if self.phase == "deal":
            self.seat += self.hands[self.seat].total() == self.given.initial_cards
            return
        self.seat = 0
        for player, cards in zip(self.players, self.dealt, strict=True):
            self.draft.add(Deal(player, tuple(cards)), line)
        for book in self.dealt_books:
            self.draft.add(book, line)

    def _ask(self, target: int, rank: str, line: int) -> None:
        got = self.hands[target].pop(rank, 0)
        self.draft.add(Ask(self.players[self.seat], self.players[target], rank, got), line)
        if got:
            for book in self._take(rank, got):
                self.draft.add(book, line)
        elif self.stock > 0:
            self.phase, self.wanted = "fish", rank
        else:
            self._next_seat()

    def _draw(self, rank: str, line: int) -> None:
        lucky = self.phase == "fish" and rank == self.wanted
        goes_on = lucky or (self.phase == "refill" and self.given.ask_after_empty_draw)
        self.draft.add(Draw(self.players[self.seat], rank, shown=lucky), line)
        self.phase, self.stock = "ask", self.stock - 1
        for book in self._take(rank, 1):
            self.draft.add(book, line)
        if not goes_on:
            self._next_seat()

    def _take(self, rank: str, cards: int) -> list[Book]:
        """Add to the hand in play, and give the book that this makes, if any."""
        hand = self.hands[self.seat]
        hand[rank] += cards
        if hand[rank] < self.given.suits:
            return []
        del hand[rank]
        if (self.given.end_on_first_out and not hand) or (self.stock <= 0 and not any(self.hands)):
            self.phase = "over"
        return [Book(self.players[self.seat], rank)]

    def _find_asker(self, line: int) -> None:
        if not self.hands[self.seat]:
            if self.stock > 0:
                self.phase = "refill"
            while self.stock <= 0 and any(self.hands) and not self.hands[self.seat]:
                self._next_seat()
        elif sum(map(bool, self.hands)) == 1:  # There is nobody to ask, so the next player draws.
            self.draft.add(Skip(self.players[self.seat]), line)
            self.phase = "refill"
            self._next_seat()

    def _next_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self.players)


def _letter(rank: int) -> str:
    return chr(ord("a") + rank) if rank < 26 else f"r{rank + 1}"
