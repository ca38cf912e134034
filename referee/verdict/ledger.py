"""Chips: net amounts, and the few payments that settle them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from referee.verdict.report import Payment, Transfer

_SEARCHED = 12
"""Up to this many players, groups that can settle among themselves are looked for."""


def net_chips(players: Iterable[str], payments: Iterable[Payment]) -> dict[str, int]:
    chips = dict.fromkeys(players, 0)
    for payment in payments:
        chips[payment.payer] -= payment.chips
        chips[payment.payee] += payment.chips
    return chips


def still_owed(chips: Mapping[str, int], settled: Iterable[Transfer]) -> dict[str, int]:
    """What each player is owed, or if negative owes, once the `settled` debts are taken off the `chips` won."""
    owed = dict(chips)
    for transfer in settled:
        owed[transfer.payer] += transfer.chips
        owed[transfer.payee] -= transfer.chips
    return owed


def settle(chips: Mapping[str, int]) -> tuple[Transfer, ...]:
    """Payments that bring everyone's net to zero: at most one fewer than there are players in each
    group that can settle by itself."""
    left = {player: net for player, net in chips.items() if net}
    return tuple(transfer for group in _groups(left) for transfer in _settle_group(group))


def _groups(chips: dict[str, int]) -> Iterator[dict[str, int]]:
    """Takes out subsets that sum to zero, the smallest first. Each saves a payment.

    With +1, -1, +2 and -2, the two pairs settle in two payments, where one group of four might take three.
    """
    largest = len(chips) // 2 if len(chips) <= _SEARCHED else 0
    for size in range(2, largest + 1):
        for players in combinations(list(chips), size):
            if all(player in chips for player in players) and not sum(chips[player] for player in players):
                yield {player: chips.pop(player) for player in players}
    yield chips


def _settle_group(chips: dict[str, int]) -> Iterator[Transfer]:
    """Greedy: the largest debtor pays the largest creditor, which leaves at least one of them square."""
    while any(chips.values()):
        payer, payee = min(chips, key=chips.__getitem__), max(chips, key=chips.__getitem__)
        amount = min(-chips[payer], chips[payee])
        chips[payer] += amount
        chips[payee] -= amount
        yield Transfer(payer, payee, amount)
