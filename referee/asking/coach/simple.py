"""The simple rule, for games that nothing was fitted for: play for the book that is likeliest to come in one run.

Within that rank the doubtful card comes first, since a miss on it gives the least away. Where books score different
points, a doubtful ask counts in proportion to them. A sure one counts in full, since it risks nothing.
"""

import numpy as np

from referee.asking.coach.appraisal import SURE, Appraisal, Asks, Claims
from referee.engine.arrays import Floats, Ints, Mask
from referee.model.asking_rules import AskingRules

_AT_STAKE = 0.4
"""A book that is passed over is often still there at the next turn, so only this much of it counts as lost."""


def appraise(rules: AskingRules, asks: Asks, has: Floats, needed: Ints, live: Mask, points: Ints) -> Appraisal:
    """`has` is [position, seat, rank, name], the chance that an ask would hit.

    `needed` and `live` are [position, rank]: how many more cards the mover needs for a book, and whether the rank is
    still in play. `points` is what each rank's book scores.
    """
    side = rules.side_of(0, has.shape[1])
    ours, chance = has[:, side].sum(1), has[asks]
    if rules.bare_ranks:
        merits = chance / needed[asks.position, asks.rank]
    else:
        merits = chance * _rest_of_run(asks, has, side, needed) * (1 - 0.01 * chance)
    merits *= np.where(chance > SURE, 1, points[asks.rank] / points.max())
    at_rest = ours.mean(-1) * live
    of_asks = at_rest[asks.position]
    of_asks[np.arange(len(merits)), asks.rank] += _AT_STAKE * merits
    open_claims = claims(has, side, live) if rules.teams else None
    return Appraisal(rules, asks, has, of_asks, at_rest, open_claims, of_asks.sum(1))


def claims(has: Floats, side: list[int], live: Mask) -> Claims:
    """Each card is taken to lie where it does whatever the others do."""
    ours = has[:, side]
    return Claims(np.array(side)[ours.argmax(1)], ours.max(1).prod(-1), ours.sum(1).prod(-1), live)


def _rest_of_run(asks: Asks, has: Floats, side: list[int], needed: Ints) -> Floats:
    """For each ask, the chance of finding all the other cards of the book at the first try."""
    others = np.maximum(np.delete(has, side, 1).max(1), has[:, side[1:]].sum(1))[asks.position, asks.rank]
    others[np.arange(len(others)), asks.name] = 0
    likeliest_first = -np.sort(-others)
    wanted = np.arange(others.shape[1]) < needed[asks.position, asks.rank, None] - 1
    return np.where(wanted, np.maximum(likeliest_first, 0.01), 1).prod(1)
