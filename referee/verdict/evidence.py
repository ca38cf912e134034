"""The evidence against one player, as the fortune of a gambler who bets on each hit at fair odds.

The fortune is a test martingale, or e-process. Against an honest player every bet is fair, so by Ville's
inequality the chance that a fortune of 1 ever grows to x is at most 1/x. The fortune is split at the start among
several stakes, and between betting on every ask and betting only on the asks of one opponent. That mixture is what pays
for the search. At a stake of 0.4, a hit that had one chance in four multiplies a share by 0.6 + 0.4 * 4 = 2.2,
and a miss by 0.6.
"""

from collections.abc import Iterable
from functools import cache
from math import exp, log

STAKES = 0.05, 0.15, 0.4, 0.9
_ON_EVERY_ASK = 0.75
_USUAL_OPPONENTS = 3
"""This many get half of what is kept for single opponents. There is always some left for the next."""
_LARGEST = log(1e300)


def factor(stake: float, hit: bool, chance: float) -> float:
    """What one bet multiplies the fortune by. Its mean is 1 if the ask hits with this chance."""
    return 1 - stake + stake * hit / chance


@cache
def _logs(hit: bool, chance: float) -> tuple[float, ...]:
    return tuple(log(factor(stake, hit, chance)) for stake in STAKES)


class _Purse:
    """A share of the fortune, split evenly among the stakes."""

    __slots__ = "logs", "share", "value"

    def __init__(self, share: float) -> None:
        self.share, self.value, self.logs = share, share, [0.0] * len(STAKES)

    def bet(self, hit: bool, chance: float) -> None:
        self.logs = [before + gain for before, gain in zip(self.logs, _logs(hit, chance), strict=True)]
        self.value = self.share * sum([exp(min(each, _LARGEST)) for each in self.logs]) / len(STAKES)


class Evidence:
    def __init__(self) -> None:
        self._overall = _Purse(1.0)
        self._opponents: dict[str, _Purse] = {}

    def meet(self, opponents: Iterable[str]) -> None:
        """Before a game, give each new opponent a share."""
        if new := [opponent for opponent in opponents if opponent not in self._opponents]:
            met = len(self._opponents)
            self._opponents |= {opponent: _Purse((_left(met) - _left(met + len(new))) / len(new)) for opponent in new}

    def bet(self, targets: Iterable[str], hit: bool, chance: float) -> None:
        """On one ask, which was put to one of these."""
        self._overall.bet(hit, chance)
        for target in targets:
            self._opponents[target].bet(hit, chance)

    def against(self, opponent: str) -> float:
        """From the asks of this opponent alone, less the price of having looked at each."""
        return self._opponents[opponent].value

    @property
    def value(self) -> float:
        single = _left(len(self._opponents)) + sum([purse.value for purse in self._opponents.values()])
        return _ON_EVERY_ASK * self._overall.value + (1 - _ON_EVERY_ASK) * single


def _left(met: int) -> float:
    """The share that is still kept for new opponents, once so many have been met."""
    return _USUAL_OPPONENTS / (_USUAL_OPPONENTS + met)
