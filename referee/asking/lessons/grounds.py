"""Why one ask comes before another: the facts of a position that favour it. `reasons` puts them into words.

The coach orders asks by a network, which gives no reasons. So two asks are set side by side, and each *ground* is a
test of one way in which they differ. The first that favours the better ask is given. The order of the tests is that of
how much each usually weighs, and where none holds, the coach can only say that the ask tends to do better.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from referee.asking.coach.signs import Signs
from referee.asking.lessons import choices
from referee.asking.odds.knowledge import AskingKnowledge
from referee.engine.arrays import Floats, Ints
from referee.family.advice import NO_DIFFERENCE, takes_whole_rank

FAR_LIKELIER = 0.15
"""A difference in chance that comes before most other reasons, and that a reason for the other ask must admit."""
_FAR_EASIER = 1.25
TIE = 1e-4
"""Figures that are closer than this differ only by rounding."""


class Option(NamedTuple):
    """A lawful ask. `read` is its chance as it is shown, and `held` is how many of its rank the mover has."""

    target: int
    wanted: str
    rank: str
    chance: float
    read: float
    held: int
    loss: float


class Threat(NamedTuple):
    """A rival is in this rank, and everyone saw some of its cards go to the `holder`, who is of the mover's side."""

    rank: str
    holder: int


class Ground(Enum):
    """Each is said of the better ask, beside the worse."""

    SURE_BOOK = auto()
    """It starts a run of sure asks that makes a book."""
    SURE_CARD = auto()
    POSSIBLE = auto()
    """It may hit, and the other cannot."""
    LIKELIER = auto()
    SAFER_MISS = auto()
    """A miss of the other gives the turn to a rival who has cards to take, and a miss of this one does not."""
    DOUBTFUL_FIRST = auto()
    """Both are cards of one book, and this is the harder."""
    CONTESTED = auto()
    """The table knows that the mover has this rank, and a rival has it too."""
    SECRET = auto()
    """The other would show a rank that the table does not know of, and this shows none, or a shorter one."""
    NEARER_BOOK = auto()
    EASIER_BOOK = auto()
    """The rest of its rank is likelier to be found."""
    WORTH_MORE = auto()
    """Its book scores more points."""
    QUIETER = auto()
    """The table knows already that the mover lacks this card, and not the other."""
    SIGNAL = auto()
    """It shows a partner, who may be in the set, that the mover lacks a card. The other shows nothing of the kind."""
    UNFINISHED = auto()
    """The other is likelier, but would put a card on show without making a book."""
    NEXT_PLAYER = auto()
    """They differ only in who is asked, and so in who plays after a miss."""
    EVEN = auto()
    HUNCH = auto()
    """None of the above."""


class Grounds:
    """`view` is the mover's own, and `table` gives the public's when it is first needed, since that takes a count.

    `read` is by seat, rank and name, and `held` by rank. Without `signs`, nothing is said of who was seen to do what.
    """

    def __init__(
        self,
        view: AskingKnowledge,
        table: Callable[[], AskingKnowledge],
        read: Floats,
        held: Ints,
        signs: Signs | None,
        *,
        fitted: bool,
    ) -> None:
        self.fitted = fitted
        self.view, self._count_table, self._read, self._held, self._signs = view, table, read, held, signs
        self._replay, self._deck, self._rules = view.replay, view.game.deck, view.replay.rules
        self.seat = view.replay.sight.seat or 0
        self._side, self._rivals = view.replay.side_of(self.seat), view.replay.opponents_of(self.seat)

    def option(self, target: int, wanted: str, loss: float) -> Option:
        rank, name = self._deck.places[wanted]
        chance, read = self.view.chance_at(target, wanted), float(self._read[target, rank, name or 0])
        return Option(target, wanted, self._deck.ranks[rank], chance, read, int(self._held[rank]), loss)

    def between(self, better: Option, worse: Option) -> Ground:
        if self.makes_sure_book(better) and not self.makes_sure_book(worse):
            return Ground.SURE_BOOK
        if better.chance == 1 > worse.chance:
            return Ground.SURE_CARD
        if better.chance > 0 == worse.chance:
            return Ground.POSSIBLE
        if better.read >= worse.read + FAR_LIKELIER:
            return Ground.LIKELIER
        if self._is_doubtful_first(better, worse):
            return Ground.DOUBTFUL_FIRST
        found = self._by_network(better, worse) if self.fitted else self._by_simple_rule(better, worse)
        return found or Ground.HUNCH

    def _by_simple_rule(self, better: Option, worse: Option) -> Ground | None:
        """It weighs nothing but a whole book's chance and points, so no other ground would be its real one."""
        if self._is_easier(better, worse, by=1 + TIE):
            return Ground.EASIER_BOOK
        if better.read > worse.read + TIE:
            return Ground.LIKELIER
        if better.chance > 0 and self._rules.points_for(better.rank) > self._rules.points_for(worse.rank):
            return Ground.WORTH_MORE
        if worse.loss - better.loss < TIE:
            return Ground.EVEN
        return Ground.NEARER_BOOK if self._is_nearer(better, worse) else None

    def _by_network(self, better: Option, worse: Option) -> Ground | None:
        if self.makes_sure_book(better) and worse.loss - better.loss < NO_DIFFERENCE:
            return Ground.EVEN
        if self._is_safer(better, worse):
            return Ground.SAFER_MISS
        if self._keeps_secret(better, worse):
            return Ground.SECRET
        if better.chance > 0 and self.rival_in(better.rank) is not None and self.rival_in(worse.rank) is None:
            return Ground.CONTESTED
        if self._is_nearer(better, worse):
            return Ground.NEARER_BOOK
        if self._is_easier(better, worse, by=_FAR_EASIER):
            return Ground.EASIER_BOOK
        if better.read >= worse.read + NO_DIFFERENCE:
            return Ground.LIKELIER
        return self._lesser(better, worse)

    def _lesser(self, better: Option, worse: Option) -> Ground | None:
        """The grounds that count only where the asks are otherwise much alike."""
        far_likelier = worse.read >= better.read + FAR_LIKELIER
        is_even = worse.loss - better.loss < NO_DIFFERENCE and not far_likelier
        if is_even and better.chance > 0:
            return Ground.EVEN
        if self._would_show_lack(worse) and not (self._would_show_lack(better) or self._would_show(better.rank)):
            return Ground.QUIETER
        if self._would_show_lack(better) and not self._would_show_lack(worse) and self._partner_may_have(better.rank):
            return Ground.SIGNAL
        if far_likelier and self._would_lie_exposed(worse):
            return Ground.UNFINISHED
        if better.wanted == worse.wanted and worse.chance < 1 and self.next_player(better) != self.next_player(worse):
            return Ground.NEXT_PLAYER
        return Ground.EVEN if is_even else None

    # The facts that the words need too

    def makes_sure_book(self, option: Option) -> bool:
        return option.chance == 1 and option.rank in self._sure_books

    def completes_book(self, option: Option) -> bool:
        return self._short_by(option) <= 1

    def has_asked(self, seat: int, rank: str) -> bool:
        """Only where an ask shows the rank. Otherwise it is no reason for anything."""
        if not self._signs or self._rules.ask_without_rank:
            return False
        return bool(self._signs.asked[seat, self._deck.places[rank][0]])

    def next_player(self, option: Option) -> int:
        """After a miss. The coach was fitted only for rules that leave no choice about that."""
        (seat,) = self._replay.turns.after_miss(self.seat, option.target)
        return seat

    def threat_from(self, rival: int) -> Threat | None:
        return self._threats.get(rival)

    def rival_in(self, rank: str) -> int | None:
        """A rival who surely has some of a rank that the table knows the mover to hold."""
        rival = next((seat for seat in self._rivals if self.view.chance_at(seat, rank) == 1), None)
        return rival if rival is not None and self._table.chance_at(self.seat, rank) == 1 else None

    # The rest

    @cached_property
    def _table(self) -> AskingKnowledge:
        return self._count_table()

    @cached_property
    def _sure_books(self) -> list[str]:
        return choices.sure_books(self.view, self.seat)

    @cached_property
    def _threats(self) -> dict[int, Threat]:
        """By rival, the rank in which most of the side's cards lie on show."""
        if not self._signs:
            return {}
        showing, threats = self._signs.showing[self._side], dict[int, Threat]()
        for number in np.argsort(showing.max(0), kind="stable"):
            rank, holder = self._deck.ranks[number], self._side[showing[:, number].argmax()]
            if showing[:, number].any() and self.view.chance_at(holder, rank) == 1:
                threats |= {seat: Threat(rank, holder) for seat in self._rivals if self.view.chance_at(seat, rank) == 1}
        return threats

    @cached_property
    def _ease(self) -> dict[str, float]:
        """By rank, the chance of finding each card at the first try, multiplied together."""
        found = np.maximum(self._read[self._rivals].max(0), self._read[self._side].sum(0)).tolist()
        return {
            rank: prod(row[: len(cards)]) for row, (rank, cards) in zip(found, self._deck.sets.items(), strict=True)
        }

    def _short_by(self, option: Option) -> int:
        return self._replay.book_size(option.rank) - option.held

    def _is_doubtful_first(self, better: Option, worse: Option) -> bool:
        needs_every_card = takes_whole_rank(better.rank, self.view.game)
        same_book = better.rank == worse.rank and better.wanted != worse.wanted and needs_every_card
        return same_book and better.chance > 0 and better.read <= worse.read - NO_DIFFERENCE

    def _keeps_secret(self, better: Option, worse: Option) -> bool:
        if better.rank == worse.rank or not self._would_show(worse.rank):
            return False
        return worse.held > better.held or not self._would_show(better.rank)

    def _is_nearer(self, better: Option, worse: Option) -> bool:
        return better.chance > 0 and better.held > worse.held and self._short_by(better) < self._short_by(worse)

    def _is_easier(self, better: Option, worse: Option, *, by: float) -> bool:
        if self._rules.bare_ranks or not all(takes_whole_rank(one.rank, self.view.game) for one in (better, worse)):
            return False  # Then there are no particular cards that must all be found.
        return better.chance > 0 and self._ease[better.rank] > by * self._ease[worse.rank]

    def _is_safer(self, better: Option, worse: Option) -> bool:
        risky = worse.chance < 1 and self.threat_from(self.next_player(worse)) is not None
        return risky and self.threat_from(self.next_player(better)) is None

    def _would_show(self, rank: str) -> bool:
        return not self._rules.ask_without_rank and self._table.chance_at(self.seat, rank) < 1

    def _would_show_lack(self, option: Option) -> bool:
        shows = not (self._rules.bare_ranks or self._rules.ask_held)
        return shows and self._table.chance_at(self.seat, option.wanted) > 0

    def _would_lie_exposed(self, option: Option) -> bool:
        """Whether a hit would surely leave the side short of the book."""
        if self._rules.bare_ranks:  # There is no telling how many cards it would bring.
            return False
        rest = [card for card in self._deck.sets[option.rank] if card != option.wanted]
        with_side = sum(any(self.view.chance_at(mate, card) == 1 for mate in self._side) for card in rest)
        return with_side + 1 < self._replay.book_size(option.rank)

    def _partner_may_have(self, rank: str) -> bool:
        return any(self.view.chance_at(mate, rank) for mate in self._side if mate != self.seat)
