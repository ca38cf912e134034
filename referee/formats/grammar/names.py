"""The players that the words of a line may name: in full, by a nickname, or by the start of either."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from referee.english import listed
from referee.errors import LogError
from referee.formats.grammar.line import MARKS, Line, keys_of
from referee.model.game import FIRST_PERSON, Game
from referee.user_text import folded, quoted, unaccented


class Named(NamedTuple):
    """`short` is the word that stood for the player, if it was not the whole name. No `player` is "I" or "me"."""

    player: str | None
    short: str | None = None
    may_be_an_article: bool = False


class Names:
    """`reserved` are the words that are never taken for the start of a name: `no` is not Noah, nor `me` Megan."""

    def __init__(self, game: Game, reserved: Container[str]) -> None:
        self._game, self._reserved = game, reserved
        self._known_as = {player: player for player in game.players} | game.nicknames
        self._plain = {unaccented(folded(name)): player for name, player in self._known_as.items()}
        self._spellings: dict[str, set[tuple[str, ...]]] = {}
        """By its first word, the words of each name."""
        for keys in filter(None, map(keys_of, self._known_as)):
            self._spellings.setdefault(keys[0], set()).add(keys)

    @property
    def first_words(self) -> set[str]:
        return set(self._spellings)

    @property
    def writer(self) -> str | None:
        """The player who is called "I" or "me", if there is one."""
        players = {self._game.find_player(word) for word in FIRST_PERSON} - {None}
        return players.pop() if len(players) == 1 else None

    def at(self, line: Line, start: int) -> Iterator[tuple[int, Named | LogError]]:
        """Who is named here, and where the name ends. The longest whole name wins."""
        key = line.keys[start]
        for keys in sorted(self._spellings.get(key, ()), key=len, reverse=True):
            end = start + len(keys)
            if tuple(line.keys[start:end]) != keys:
                continue
            word = line.source(start, end)
            player = self._game.find_player(word)
            if player:
                is_whole = word == player or unaccented(folded(word)) == unaccented(folded(player))
                yield end, Named(player, None if is_whole else word)
                return
        if key in FIRST_PERSON and (key in self._reserved or not any(name.startswith(key) for name in self._plain)):
            yield start + 1, Named(None)
        elif key not in MARKS:
            word = line.source(start, start + 1)
            try:
                player = self.starting_with(word)
            except LogError as error:
                yield start + 1, error
                return
            if player:
                yield start + 1, Named(player, word, word == "a" and self._follows_an_article(line, start + 1))

    def _follows_an_article(self, line: Line, at: int) -> bool:
        """Whether the word here is that of `a book` or `a king`; or of `a 7`, if the line has a name in full."""
        word = line.keys[at] if at < line.end else ""
        if word in ("book", "set", "pair", "family"):
            return True
        if word in MARKS or word.endswith("s") or not self._game.deck.names.find_rank(word):
            return False
        return len(word) > 2 or any(len(key) > 1 and key in self._plain for key in line.keys)

    def starting_with(self, word: str, among: Container[str] | None = None) -> str | None:
        """The one player whose name or nickname starts so, if any does. Raises `LogError` if several do."""
        start = unaccented(folded(word))
        plain = {name: player for name, player in self._plain.items() if among is None or player in among}
        if start in plain or not start or start in self._reserved:
            return plain.get(start)
        players = list(dict.fromkeys(player for name, player in plain.items() if name.startswith(start)))
        if len(players) > 1:
            raise LogError(f"{quoted(word)} could be {listed(players, 'or')}. Type more of the name.")
        return players[0] if players else None
