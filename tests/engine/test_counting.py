"""The count of worlds, against a product of polynomials in whole numbers."""

from collections import Counter
from itertools import product
from operator import add
from random import Random

import numpy as np
import pytest

from referee.asking.coach.lots import lots_of
from referee.engine.counting import Factor, Product
from referee.engine.sampling import Pick, Sampler
from referee.engine.spectrum import Spectrum


def ways_to_fill(ranks, room):
    ways = Counter({(0,) * len(room): 1})
    for rank in ranks:
        earlier, ways = ways, Counter()
        for (used, count), (share, weight) in product(earlier.items(), rank.items()):
            ways[tuple(map(add, used, share))] += count * weight
    return ways


def check_against_whole_numbers(ranks, room):
    counted = Product(
        [Factor(np.array([(*s, 0) for s in r]), np.array([*r.values()], float)) for r in ranks], [*room, 0]
    )
    worlds = ways_to_fill(ranks, room)[room]
    assert counted.count() == pytest.approx(worlds, rel=1e-11, abs=0)
    for number, (rank, weights) in enumerate(zip(ranks, counted.share_weights(), strict=True) if worlds else ()):
        others = ways_to_fill(ranks[:number] + ranks[number + 1 :], room)
        chances = [weight * others[tuple(np.subtract(room, share).tolist())] / worlds for share, weight in rank.items()]
        assert (weights / weights.sum()).tolist() == pytest.approx(chances, rel=1e-7, abs=0)


@pytest.fixture
def answers(monkeypatch):
    """Whether each spectrum gave its parts."""
    given, parts = [], Spectrum.parts

    def noted(spectrum):
        found = parts(spectrum)
        given.append(found is not None)
        return found

    monkeypatch.setattr(Spectrum, "parts", noted)
    return given


def test_random_products_are_counted_right_and_a_zero_is_exact(answers):
    shares = [share for share in product(range(4), repeat=4) if sum(share) == 3]
    for random in map(Random, range(30)):
        sizes = [random.choice([1, 2, 12, 20, 20]) for _ in range(7)]
        ranks = [{share: random.randint(1, 24) for share in random.sample(shares, size)} for size in sizes]
        room = tuple(map(sum, zip(*(random.choice(list(rank)) for rank in ranks), strict=True)))
        check_against_whole_numbers(ranks, room)
    assert True in answers and False in answers


@pytest.mark.parametrize("room", [(7, 7, 8, 6), (7, 7, 7, 7), (8, 8, 6, 6)])
def test_a_count_that_only_parity_forbids_is_zero(room):
    pairs = {share: 3 for share in product((0, 2, 4), repeat=4) if sum(share) == 4}
    check_against_whole_numbers([pairs] * 7, room)


@pytest.mark.parametrize("size", range(2, 8))
def test_two_lots_join_in_every_way_that_shares_no_card(size):
    first, second = np.random.default_rng(size).random((2, 3, 2, 2**size))
    expected = np.zeros_like(first)
    for one, other in product(range(2**size), repeat=2):
        if not one & other:
            expected[..., one | other] += first[..., one] * second[..., other]
    assert lots_of(size, False).join(first, second) == pytest.approx(expected)


@pytest.mark.parametrize("samples", [1, 3, 8])
def test_a_batch_of_any_size_weighs_its_samples_rightly(samples):
    """Two chains share two picks, and each must end with one. Their states are 0 and 1, and 2 and 3; 4 is dead."""
    pick = Pick(np.array([1, 4, 3, 4, 4]))
    sampler = Sampler(np.array([0, 2, 4]), [pick, pick], np.array([0.0, 1, 0, 1, 0]))
    _, log_weights = sampler.batch(np.random.default_rng(0), samples)
    assert np.exp(log_weights) == pytest.approx([2] * samples, rel=1e-4)
