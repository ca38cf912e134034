"""Plays one deal of a match through, many times at once, with its hidden moves made at random.

This is likelihood weighting, with the shuffle put off. As in a scene, the cards dealt are nameless tokens. When the log
first shows a card, one of the nameless tokens in that place becomes it, and the sample's weight is multiplied by the
number that it could have been. The cards that are never shown are dealt to the remaining tokens at the end.

For example, Ann is dealt three cards and discards the ace of spades. A real shuffle would seldom have given it to her.
Here every sample does, with its weight multiplied by 3.

Once a card has a token, a sample in which that token is not where the log next shows it has the weight 0. Nothing looks
ahead, so this is quick, but few samples survive if known cards move unseen and turn up again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial, reduce
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints, Mask
from referee.matches.scene import STOCK, Exchange, Passage, Scene, Sighting, Test

_NAMELESS = -1


class Shuffles:
    """`offences` has each sample's number of offences, and `log_weights` the logarithm of its weight.

    At the test in `within`, if there is one, the hand is held to those cards.
    """

    def __init__(
        self, scene: Scene, within: Mapping[Test, frozenset[str]], random: np.random.Generator, samples: int
    ) -> None:
        self._scene, self._random, self._each = scene, random, np.arange(samples)
        self._numbers = {card: number for number, card in enumerate(scene.cards)}
        # [token, sample]: the card that it is. A token is passed about as its index in the flattened array, which is
        # `number * samples + sample`, so that one `take` looks up a hand in all the samples.
        self._names = np.full((len(scene.cards), samples), _NAMELESS)
        # For each place, its tokens as [row, sample]; and for each card that has been shown, its token by sample.
        self._places = defaultdict[int, Ints](lambda: np.empty((0, samples), np.int64))
        self._tokens: dict[str, Ints] = {}
        self._dealt = 0
        self.log_weights: Floats = np.zeros(samples)
        tested: list[tuple[Test, Ints]] = []
        for step in scene.steps_as_they_happened():
            if isinstance(step, Sighting):
                for card in step.cards:
                    self._find(self._places[step.place], card)
            elif isinstance(step, Exchange):
                # All the cards leave before any arrives, so that none is passed on in the same move.
                for taker, tokens in [(passage.taker, self._take(passage)) for passage in step.passages]:
                    self._places[taker] = np.vstack([self._places[taker], *tokens])
            else:
                tested.append((step, self._places[step.seat]))
        # Hands can be tested only once every token has a name.
        held_to = ((hand, within[test]) for test, hand in tested if test in within)
        self._name_the_rest(*next(held_to, (self._places[STOCK], None)))
        self.offences, had = np.zeros(samples, np.int64), dict[int, Any]()
        for test, hand in tested:
            has = self._has(test, hand)
            self.offences += test.rule.condition(has, had.get(test.seat, np.False_))
            had[test.seat] = has

    def held(self, seats: Iterable[int]) -> Mask:
        """Who holds what at the end, indexed [seat, card, sample]."""
        hands = [self._names.take(self._places[seat]) for seat in seats]
        held = np.zeros((len(hands), *self._names.shape), bool)
        for cards, hand in zip(held, hands, strict=True):
            cards.ravel()[hand * len(self._each) + self._each] = True
        return held

    def _take(self, passage: Passage) -> list[Ints]:
        """Take the cards from their giver. Gives, for each, its token by sample."""
        if passage.giver == STOCK:
            first, self._dealt = self._dealt, self._dealt + passage.hidden
            return [number * len(self._each) + self._each for number in range(first, self._dealt)]
        hand, taken = self._places[passage.giver].copy(), []
        for card in (*passage.cards, *[None] * passage.hidden):
            row = self._find(hand, card) if card else self._random.integers(len(hand), size=len(self._each))
            taken.append(hand[row, self._each])
            hand[row, self._each] = hand[-1]  # The last row fills the hole.
            hand = hand[:-1]
        self._places[passage.giver] = hand
        return taken

    def _find(self, hand: Ints, card: str) -> Ints:
        """By sample, the row of the hand that is the card. The weight is multiplied by the rows that could be."""
        known = card in self._tokens
        fits = (hand == self._tokens[card]) if known else (self._names.take(hand) == _NAMELESS)
        so_far = np.array(list(accumulate(fits.view(np.uint8))))  # Quicker than `cumsum` over so few rows.
        self._weigh(so_far[-1])
        # The row chosen is the first at which the running count exceeds a uniform draw.
        draw = 0 if known else self._random.random(len(self._each)) * so_far[-1]
        rows: Ints = (so_far[:-1] <= draw).sum(0)
        if not known:
            self._tokens[card] = hand[rows, self._each]
            self._names.ravel()[self._tokens[card]] = self._numbers[card]
        return rows

    def _name_the_rest(self, hand: Ints, within: frozenset[str] | None) -> None:
        """Deal the cards that the log never shows. With `within`, this hand is held to those cards."""
        unseen, each = [number for card, number in self._numbers.items() if card not in self._tokens], self._each
        open_places = self._names.take(hand) == _NAMELESS
        # Each nameless token takes its sample's next shuffled card. `used` counts, by sample, those that have gone.
        dealt, used = self._shuffled(unseen), np.zeros_like(each)
        for names in self._names:
            nameless = names == _NAMELESS
            np.copyto(names, dealt.take(used * len(each) + each, mode="clip"), where=nameless)
            used += nameless
        if within is None:
            return
        # Each open place swaps its card for one that suits, and the weight is the chance that it had one anyway.
        suits = np.array([card in within for card in self._scene.cards])
        suiting = [number for number in unseen if suits[number]]
        wanted, used, names = self._shuffled(suiting), np.zeros_like(each), self._names.ravel()
        for tokens, is_open in zip(hand, open_places, strict=True):
            card = np.where(is_open, wanted.take(used * len(each) + each, mode="clip"), names[tokens])
            holder = (self._names == card).argmax(0) * len(each) + each
            names[holder] = names[tokens]
            names[tokens] = card
            self._weigh(np.where(is_open, (len(suiting) - used).clip(0) / (len(unseen) - used).clip(1), suits[card]))
            used += is_open

    def _shuffled(self, cards: list[int]) -> Ints:
        """An order of the cards for each sample, as [position, sample].

        A sample with no weight may draw more than there are. So there is always one, and readers clip their indices.
        """
        return self._random.permuted(np.tile(cards or [0], (len(self._each), 1)), axis=1).T.copy()

    def _weigh(self, factors: NDArray[Any]) -> None:
        with np.errstate(divide="ignore"):
            self.log_weights += np.log(factors, dtype=float)

    def _has(self, test: Test, hand: Ints) -> Any:
        """By sample, whether the hand has the test's shape; or one bool, if that is the same for all."""
        scene = self._scene
        has = scene.has(scene.faces(scene.tests[test]), test.shape)
        if isinstance(has, bool):
            return np.bool_(has)
        names = self._names.take(hand)

        def at_least(cards: frozenset[str], number: int) -> Any:
            chosen = np.array([card in cards for card in scene.cards], np.uint8)
            return np.False_ if chosen.sum() < number else chosen.take(names).sum(0, np.uint8) >= number

        return test.shape.met(at_least, partial(reduce, np.logical_and), partial(reduce, np.logical_or))
