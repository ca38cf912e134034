"""Who is who over many games, when one log's player is another log's nickname."""

from referee.english import listed
from referee.events import Header
from referee.model.game import FIRST_PERSON
from referee.user_text import folded


class Roster:
    """Names are one person's if they differ only in case, or if a header gives one as a nickname of the other.

    To join two people would charge one for the other's offences, so a nickname in any doubt joins nobody.
    Every name in here is folded.
    """

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._tables: set[frozenset[str]] = set()
        self._meanings: dict[str, dict[str, None]] = {}
        """By nickname, the players for whom it has stood, in order."""
        self._joined_to: dict[str, str] = {}

    def add(self, header: Header) -> None:
        self._tables.add(frozenset(map(folded, header.players)))
        for player in header.players:
            self._spellings.setdefault(folded(player), player)
        for nickname, player in (header.nicknames or {}).items():
            if folded(nickname) not in FIRST_PERSON:  # "Me" is whoever kept that log.
                self._meanings.setdefault(folded(nickname), {})[folded(player)] = None

    def join_nicknames(self) -> list[str]:
        """Call this once every header is added. Returns a note on each nickname that is also a player's name."""
        notes = []
        for nickname, players in self._meanings.items():
            people = list(dict.fromkeys(map(self.known_as, players)))
            if nickname not in self._spellings or people == [self.known_as(nickname)]:
                continue
            name = self._spellings[nickname]
            if len(people) > 1:
                notes.append(f"{name} is a nickname of {listed(people)}, so {name}'s own games are counted apart.")
            elif self._have_met(nickname, people[0]):
                notes.append(f"{name} is a nickname of {people[0]}, but they sat at one table, so are counted apart.")
            else:
                self._joined_to[self._person(nickname)] = self._person(people[0])
                notes.append(f"{name} is counted as {people[0]}, since a log gives that nickname.")
        return notes

    def known_as(self, player: str) -> str:
        """The one name under which this player is counted."""
        return self._spellings[self._person(player)]

    def _person(self, player: str) -> str:
        name = folded(player)
        while name in self._joined_to:
            name = self._joined_to[name]
        return name

    def _have_met(self, one: str, other: str) -> bool:
        both = {self._person(one), self._person(other)}
        return any(both <= set(map(self._person, table)) for table in self._tables)
