"""Which other choices were just like the one that an asker made.

Some choices are alike if their names could be shuffled among the cards that the asker has not seen, and leave
unchanged both all that the asker saw and every earlier test of that asker. Then whoever does not peek is as likely
to have named one as another. Nothing here looks at an ask's answer. Like choices have never changed hands, so they
lie where they were dealt or drawn.
"""

from abc import ABC, abstractmethod
from collections import defaultdict

IN_STOCK = -1
Holders = list[list[int | None]]
"""By rank and card, the seat that has been dealt or has drawn it so far; or None, where the log does not show."""


class Likeness(ABC):
    def __init__(self, holders: Holders) -> None:
        self.holders = holders
        self.exposed: set[int] = set()
        """The ranks that something has given away, or may have."""

    @abstractmethod
    def choose(self, seat: int, rank: int, card: int | None) -> list[int]:
        """Take in an ask. Gives the like choices in the deck's order, this one among them; or none."""

    @abstractmethod
    def may_hold(self, seat: int, rank: int, choice: int) -> bool:
        """Whether an ask for one of those choices would, or for all the log shows could, find it with this seat."""


class LikeCards(Likeness):
    """The cards of one rank that the asker lacks and has not named, until someone else asks in that rank.

    Another's ask may give away more than the card that it names: a player who takes the suits in order holds those
    that were passed over.
    """

    def __init__(self, holders: Holders) -> None:
        super().__init__(holders)
        self._openers: dict[int, int] = {}
        self._named: defaultdict[int, set[int | None]] = defaultdict(set)

    def choose(self, seat: int, rank: int, card: int | None) -> list[int]:
        if self._openers.setdefault(rank, seat) != seat:
            self.exposed.add(rank)
        if rank in self.exposed:
            return []
        named = self._named[rank]
        alike = [other for other, holder in enumerate(self.holders[rank]) if holder != seat and other not in named]
        named.add(card)
        return alike if card in alike else []

    def may_hold(self, seat: int, rank: int, choice: int) -> bool:
        return self.holders[rank][choice] in (seat, None)


class LikeRanks(Likeness):
    """The ranks that nobody has mentioned, and of which the asker holds equally many.

    A draw can even up two ranks of which only one took part in an earlier test. They stay unlike, since that test
    has looked at where the one lies.

    If `wary`, the others may go through their ranks in order, so that an ask for nines denies all that are higher.
    Then ranks are alike only if none that another has asked for lies between them. The deck's first rank is like no
    other, since aces are high to some and low to others.
    """

    def __init__(self, holders: Holders, *, wary: bool) -> None:
        super().__init__(holders)
        self._wary = wary
        self._asked: list[tuple[int, int]] = []
        self._last_test: dict[tuple[int, int], int] = {}

    def choose(self, seat: int, rank: int, card: int | None) -> list[int]:
        self._asked.append((seat, rank))
        if rank in self.exposed:
            return []
        fences = {0, *(asked for asker, asked in self._asked if asker != seat)} if self._wary else ()

        def looks(other: int) -> tuple[object, ...]:
            cards, stretch = self.holders[other], sum(fence < other for fence in fences)
            return len(cards), cards.count(seat), self._last_test.get((seat, other)), stretch

        own = looks(rank)
        alike = [other for other in range(len(self.holders)) if other not in self.exposed and looks(other) == own]
        self._last_test |= {(seat, other): len(self._asked) for other in alike}
        self.exposed.add(rank)
        return alike

    def may_hold(self, seat: int, rank: int, choice: int) -> bool:
        return seat in self.holders[choice]
