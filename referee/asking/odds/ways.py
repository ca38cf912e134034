"""For one rank, a table of every way its cards could have been dealt and drawn: inference by enumeration.

Each *row* is one way. It says which packet each card came from, where the card is now, and how many offences that way
needs. The steps of the rank's script strike out rows, move their cards, or add to their offences. A packet is a hand as
dealt or, with a stock, some draws that the script cannot tell apart: see `packets`.

Other ranks care only how many cards this one takes from each packet, which is the row's *share*. So the rows are
grouped by share, and `engine.counting` or `engine.sampling` finds the weight of each share in the whole deal.

For example, a rank of two cards between Ann and Ben has four rows. Ann asks for the rank, so she holds one of it, and
the row in which Ben has both is struck out. That leaves the share (2, 0), with one way, and (1, 1), with two.

For speed, the arrays have the rows along their *last* axis.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, partial, reduce
from itertools import combinations
from math import prod

import numpy as np
from numpy.typing import NDArray

from referee.asking.holdings import Holdings, RuleBook
from referee.asking.steps import BOOKED, Arrive, Handover, Lot, Maybe, Scatter, Seen, Shed, Show
from referee.engine.arrays import Floats, Ints, Mask
from referee.errors import KnowledgeError
from referee.model.asking_rules import AskingRules

MOST_ROWS = 3_000_000
_IN_STOCK = -2
Blame = tuple[int, int, str]
"""An offence: its event, its seat and its kind."""


class WayTable(Holdings[Mask]):
    """Conditions are masks over the rows. Rows with more than `most_offences` are dropped.

    The rank has `size` cards. The script's slots are the numbers of packets, and `rooms` says how many cards each
    holds. Where `suits_matter` is false, it makes no difference which cards a step moves. The cards in `alike` are
    interchangeable, so one row stands for all their orders.
    """

    def __init__(
        self,
        size: int,
        rules: AskingRules,
        rooms: Sequence[int],
        most_offences: int,
        *,
        all_dealt: bool,
        suits_matter: bool,
        alike: Sequence[int] = (),
    ) -> None:
        super().__init__("", size, rules)
        self.rooms, self.most_offences, self.suits_matter = rooms, most_offences, suits_matter
        self._alike = list(alike)
        self._all_dealt = all_dealt
        self._branched = False  # Whether one deal may have several rows.
        self._blamed = False  # Whether rows with too many offences are waiting to be dropped.
        # Both are [card, row]: the packet that the card came from, and where it is now.
        if all_dealt:
            self._origin = self._owner = _every_deal(len(rooms), size)
        else:
            self._origin = self._owner = np.full((size, 1), _IN_STOCK, np.int8)
        self._offences = np.zeros(self._owner.shape[1], np.int16)
        self._blames: dict[Blame, Mask] = {}
        self._shares: Shares | None = None
        for packet, room in enumerate(rooms):
            if all_dealt and room < size:
                self._require(_count(self._origin, packet) <= room)

    def __len__(self) -> int:
        return len(self._offences)

    def copy(self) -> WayTable:
        """The arrays are shared, as no step changes one that it has not made itself."""
        twin = copy.copy(self)
        twin.overdue, twin._shares = dict(self.overdue), None
        return twin

    def holds(self, seat: int, card: int) -> Mask:
        return self._owner[card] == seat  # type: ignore[no-any-return]

    def at_least(self, seat: int, number: int) -> Mask:
        return _count(self._owner, seat) >= number

    def drew(self, slot: int, card: int | None) -> Mask:
        cards = self._origin if card is None else self._origin[card : card + 1]
        return _count(cards, slot) > 0

    def all_of(self, *conditions: Mask) -> Mask:
        return reduce(np.logical_and, conditions, np.ones(len(self._offences), bool))

    def not_(self, condition: Mask) -> Mask:
        return np.logical_not(condition)

    def blame(self, at: int, seat: int, kind: str, condition: Mask) -> None:
        if condition.any():
            self._offences = self._offences + condition
            self._shares, self._blamed = None, True
            if self.most_offences:
                # A new dict, since copies of the table share the old one.
                blame = at, seat, kind
                self._blames = self._blames | {blame: condition | self._blames.get(blame, False)}

    def arrive(self, step: Arrive) -> None:
        if self._all_dealt:
            return
        self._prune()
        packet, room = step.slot, self.rooms[step.slot]
        left = np.full(len(self), room)  # By row, the room still left in the packet.
        for cards in [*([card] for card in range(self.size) if card not in self._alike), self._alike]:
            # A row becomes one for each number of these cards that could come. The first in the stock come first.
            free = self._origin[cards] == _IN_STOCK
            if not free.any():
                continue
            choices = np.minimum(free.sum(0), left) + 1
            _check_rows(int(choices.sum()))
            # With the choices [2, 3], `rows` is [0, 0, 1, 1, 1] and `taken` is [0, 1, 0, 1, 2].
            rows = np.arange(len(self)).repeat(choices)
            taken = np.arange(len(rows)) - (choices.cumsum() - choices)[rows]
            comes = np.zeros((self.size, len(rows)), bool)
            comes[cards] = np.where(free, free.cumsum(0), self.size + 1).take(rows, 1) <= taken
            self._keep(rows)
            self._origin[comes], self._owner[comes] = packet, step.seat
            left = left[rows] - taken

    def see(self, step: Seen) -> None:
        self._require(_has(self._origin, step.slot, step.lot, whole=True))

    def show(self, step: Show) -> None:
        self._require(_has(self._owner, step.seat, step.lot, whole=step.whole))

    def move(self, step: Handover) -> None:
        self._require(_has(self._owner, step.seat, step.lot, whole=False))
        self._owner = self._owner.copy()
        self._owner[list(step.lot.named)] = step.taker
        number = step.lot.unnamed
        if not number:
            return
        held = self._owner == step.seat
        if not self.suits_matter or (held.sum(0) == number).all():
            self._owner[held & (held.cumsum(0) <= number)] = step.taker
            return
        # The log does not say which cards went, so a row becomes one for each choice among those that it holds.
        choices = [list(cards) for cards in combinations(range(self.size), number)]
        rows = [np.flatnonzero(held[cards].all(0)) for cards in choices]
        self._keep(np.concatenate(rows))
        for cards, end, some in zip(choices, np.cumsum([len(some) for some in rows]), rows, strict=True):
            self._owner[cards, end - len(some) : end] = step.taker
        self._merge_rows()

    def open_step(self, step: Maybe | Shed | Scatter, rule_book: RuleBook) -> None:
        if isinstance(step, Maybe):
            self._branch([partial(WayTable.follow, script=steps, rule_book=rule_book) for _, steps in step.options])
            return
        assert isinstance(step, Shed), "odds are worked out from the last gap on, and with no entry missing"
        numbers = [step.cards] if isinstance(step.cards, int) else range(0, self.size + 1, step.unit)
        self._branch([partial(WayTable._shed, step=step, number=number) for number in numbers])

    def _shed(self, step: Shed, number: int) -> None:
        self._require(_count(self._owner, step.seat) // step.unit * step.unit == number)
        if number:
            self.move(Handover(step.at, step.seat, BOOKED, Lot((), number)))

    def _branch(self, options: Sequence[Callable[[WayTable], None]]) -> None:
        """Let each option act on a copy of the table, and keep the rows of them all."""
        tables = [self.copy() for _ in options]
        for table, option in zip(tables, options, strict=True):
            option(table)
        _check_rows(sum(len(table._offences) for table in tables))
        self._origin = np.hstack([table._origin for table in tables])
        self._owner = np.hstack([table._owner for table in tables])
        self._offences = np.hstack([table._offences for table in tables])
        self.overdue = {
            seat: np.hstack([table.overdue.get(seat, np.zeros(len(table._offences), bool)) for table in tables])
            for seat in self.overdue
        }
        self._blames, self._blamed = {}, True
        self._merge_rows()

    def _merge_rows(self) -> None:
        """Keep one of each set of rows that have come to be the same."""
        state = np.vstack([self._origin, self._owner, self._offences, *self.overdue.values()])
        self._keep(np.unique(state, axis=1, return_index=True)[1])
        self._branched = True

    def _require(self, condition: Mask) -> None:
        """Strike out the rows in which the condition fails and, in the same pass, those with too many offences."""
        if self._blamed:
            condition, self._blamed = condition & (self._offences <= self.most_offences), False
        if not condition.all():
            self._keep(np.flatnonzero(condition))

    def _prune(self) -> None:
        if self._blamed:
            self._require(np.ones(1, bool))

    def _keep(self, rows: Ints) -> None:
        """Make these the rows, in this order. One may be given several times."""
        _check_rows(len(rows))
        self._origin, self._owner = self._origin.take(rows, 1), self._owner.take(rows, 1)
        self._offences = self._offences[rows]
        self.overdue = {seat: mask[rows] for seat, mask in self.overdue.items()}
        self._blames = {blame: kept for blame, mask in self._blames.items() if (kept := mask[rows]).any()}
        self._shares = None

    def fewest_offences(self) -> int | None:
        """The fewest offences of any row; None if no row is left."""
        self._prune()
        return int(self._offences.min()) if len(self._offences) else None

    def ways(self, excess: int, seats: int) -> Ways:
        """The rows with at most `excess` more offences than the fewest, summed up."""
        if self._shares is None or self._shares.most_excess != excess:
            self._shares = Shares(
                self._origin, self._offences, self.rooms, excess, self._alike, branched=self._branched
            )
        return Ways(self._shares, self._owner, seats, self._alike, self._blames)


class Shares:
    """A table's rows, grouped by their *share*: how many cards they take from each packet.

    `rows` are those with at most `most_excess` offences above the fewest. For each of them, `share_of` is its share,
    and `row_weights` the ways that it stands for, unless each stands for one.

    `usage` is [share, packet], with a last column for the offences above the fewest. `codes` has each line of that as
    one number, in mixed radix, and `weights` says how many ways there are to take each share.
    """

    def __init__(
        self,
        origin: NDArray[np.int8],
        offences: NDArray[np.int16],
        rooms: Sequence[int],
        most_excess: int,
        alike: list[int],
        *,
        branched: bool,
    ) -> None:
        self.most_excess, self.size = most_excess, len(origin)
        excess = offences - offences.min()
        self.rows = np.flatnonzero(excess <= most_excess)
        self.row_weights: Floats | None = None
        if branched:
            self._count_each_deal_once(origin, excess)
        origin, excess = origin.take(self.rows, 1), excess[self.rows]
        if len(alike) > 1:
            self.row_weights = _orders(origin[alike]) * (1 if self.row_weights is None else self.row_weights)
        radices = [min(room, self.size) + 1 for room in rooms] + [most_excess + 1]
        if prod(radices) >= 2**63:
            raise KnowledgeError("this game has too many hidden draws for its odds to be worked out.")
        self.radices = np.array(radices)
        self.place_values = np.cumprod([1, *radices[:-1]])
        # Each card adds the place value of its packet. One in the stock has the index -2, and adds nothing.
        codes = np.append(self.place_values[:-1], [0, 0])[origin].sum(0) + excess * self.place_values[-1]
        self.codes, self.share_of = np.unique(codes, return_inverse=True)
        self.usage: Ints = self.codes[:, None] // self.place_values % self.radices
        self.weights: Floats = np.bincount(self.share_of, self.row_weights).astype(float)

    @cached_property
    def sparse_usage(self) -> tuple[Ints, Ints]:
        """`usage` as a sparse matrix, with the stock as a last packet.

        Both arrays are [item, share]: a packet that the share takes from, and how many cards. Spare items take none.
        """
        usage = np.vstack([self.usage.T, self.size - self.usage[:, :-1].sum(1)])
        packets = np.argsort(usage == 0, 0, kind="stable")[: np.count_nonzero(usage, 0).max()]
        return packets, np.take_along_axis(usage, packets, 0)

    def _count_each_deal_once(self, origin: NDArray[np.int8], excess: NDArray[np.int16]) -> None:
        """Where the log leaves open which cards moved, a deal has several rows, and they divide its weight."""
        deal = np.unique(origin[:, self.rows], axis=1, return_inverse=True)[1].ravel()
        best = np.full(deal.max() + 1, np.iinfo(np.int16).max)
        np.minimum.at(best, deal, excess[self.rows])
        kept = excess[self.rows] == best[deal]
        self.rows, deal = self.rows[kept], deal[kept]
        self.row_weights = 1 / np.bincount(deal)[deal]


class Ways:
    """A table at one moment: its shares, and where each share leaves the cards."""

    def __init__(
        self, shares: Shares, owner: NDArray[np.int8], seats: int, alike: list[int], blames: Mapping[Blame, Mask]
    ) -> None:
        self.shares = shares
        self._owner, self._seats, self._alike, self._blames = owner, seats, alike, blames

    def all_with(self, holders: Mapping[int, int]) -> Floats:
        """Per share, the fraction of its ways in which each of these cards is with that seat, if all were dealt."""
        shares = self.shares
        placed = reduce(np.logical_and, (self._owner[card] == seat for card, seat in holders.items()))[shares.rows]
        ways = placed if shares.row_weights is None else placed * shares.row_weights
        return np.minimum(np.bincount(shares.share_of, ways) / shares.weights, 1)

    def innocent_of(self, offences: Collection[Blame]) -> Mask:
        """The shares that have a way with none of these offences. A pause with no time stands for any."""
        shares, untimed = self.shares, {(-1, seat, kind) for _, seat, kind in offences}
        innocent = np.ones(len(shares.rows), bool)
        for blame in self._blames.keys() & {*offences, *untimed}:
            innocent &= ~self._blames[blame][shares.rows]
        return np.bincount(shares.share_of, innocent) > 0

    def blames(self, chosen: Mask) -> list[Blame]:
        """The offences that some way of these shares has, if the script leaves nothing open."""
        rows = self.shares.rows[chosen[self.shares.share_of]]
        return [blame for blame, mask in self._blames.items() if mask[rows].any()]

    @cached_property
    def holding(self) -> Floats:
        """Per share, the fraction of its ways in which a place holds a card, indexed [share, place, card].

        The places are the seats, then the stock. After the cards comes "any card of the rank".
        """
        shares, places = self.shares, self._seats + 2
        owner = self._owner.take(shares.rows, 1) % places  # Now the stock, then the books, follow the seats.
        count, cells = len(shares.weights), shares.share_of * places
        ways = np.empty((count, places - 1, len(owner) + 1))
        weights = np.ones(len(cells)) if shares.row_weights is None else shares.row_weights
        for card, place in enumerate(owner):
            ways[:, :, card] = np.bincount(cells + place, weights, count * places).reshape(count, places)[:, :-1]
        if len(self._alike) > 1:
            ways[:, :, self._alike] = ways[:, :, self._alike].mean(2, keepdims=True)
        for place in range(places - 1):
            ways[:, place, -1] = np.bincount(shares.share_of, (owner == place).any(0) * weights, count)
        fractions: Floats = ways / shares.weights[:, None, None]
        fractions[fractions > 1 - 1e-12] = 1  # Rounding aside, a fraction of so few rows is never this near.
        return fractions


def _count(places: NDArray[np.int8], place: int) -> NDArray[np.int8]:
    """By row, the number of cards in the place. `places` is [card, row]."""
    return (places == place).sum(0, dtype=np.int8)  # type: ignore[no-any-return]


def _orders(origin: NDArray[np.int8]) -> Floats:
    """For each row, in how many orders these cards could have come from the same packets: a multinomial coefficient.

    Cards from one packet are adjacent, so it is built up run by run. For the packets 0, 0 and 1 it is 3! / 2! = 3.
    """
    orders, run = np.ones(origin.shape[1]), np.ones(origin.shape[1])
    for card in range(1, len(origin)):
        run = run * (origin[card] == origin[card - 1]) + 1
        orders = orders * (card + 1) / run
    return orders


def _has(places: NDArray[np.int8], place: int, lot: Lot, *, whole: bool) -> Mask:
    """The rows in which the place has the lot; and if `whole`, no other card of the rank."""
    named: Mask = (places[list(lot.named)] == place).all(0)
    if whole:
        return named & (_count(places, place) == lot.size)  # type: ignore[no-any-return]
    return named & (_count(places, place) >= lot.size) if lot.unnamed else named


@lru_cache(maxsize=4)
def _every_deal(seats: int, size: int) -> NDArray[np.int8]:
    _check_rows(seats**size)
    deals = np.indices((seats,) * size, np.int8).reshape(size, -1)
    deals.flags.writeable = False
    return deals


def _check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise KnowledgeError(f"one set could lie in over {MOST_ROWS:,} ways, which is the limit for odds.")
