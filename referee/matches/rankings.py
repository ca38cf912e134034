"""What a hand is worth, in each game that has a showdown."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee.english import in_words, listed
from referee.model.cards import STANDARD
from referee.model.suits import RANKS, SUIT_NAMES

_HEIGHT = {rank: 14 - number for number, rank in enumerate(RANKS)}
_RANK = {height: rank for rank, height in _HEIGHT.items()} | {1: "A"}
_SUITS_RISING = "DHSC"
_BY_SUIT = "Equal totals rank by suit: clubs, spades, hearts, diamonds."


class Worth(NamedTuple):
    """The greater `key` is the better hand. `name` is how a player would announce it.

    With a `tie_break`, hands that differ only in the last item of the key are level, and that is the rule between them.
    """

    key: tuple[float, ...]
    name: str
    tie_break: str = ""


class Scale(NamedTuple):
    """One way to rank hands."""

    worth: Callable[[Sequence[str]], Worth]
    description: str
    for_beginners: str
    """What to aim for."""
    adds_up_suits: bool = False


def value(card: str) -> int:
    """An ace is 11 and a court card 10."""
    return 11 if card[:-1] == "A" else min(_HEIGHT[card[:-1]], 10)


def _heights(cards: Sequence[str]) -> list[int]:
    return sorted((_HEIGHT[card[:-1]] for card in cards), reverse=True)


def _many(height: int) -> str:
    return STANDARD.many(_RANK[height])


def _spelt(heights: Sequence[int]) -> str:
    return "-".join(_RANK[height] for height in heights)


def best_suit(cards: Sequence[str]) -> tuple[int, str]:
    """The best total in one suit, and that suit; of two that tie, the higher in Schwimmen."""
    totals = dict.fromkeys(reversed(_SUITS_RISING), 0)
    for card in cards:
        totals[card[-1]] += value(card)
    suit = max(totals, key=totals.__getitem__)
    return totals[suit], suit


def _run(heights: Sequence[int]) -> int | None:
    """The top of a run of three, with A-2-3 counted as 3."""
    if list(heights) == [14, 3, 2]:
        return 3
    return heights[0] if heights[0] - 1 == heights[1] == heights[2] + 1 else None


def thirty_one(cards: Sequence[str]) -> Worth:
    heights = _heights(cards)
    if heights[0] == heights[2]:
        return Worth((30.5,), f"30½, three {_many(heights[0])}")
    return one_suit(cards)


def one_suit(cards: Sequence[str]) -> Worth:
    total, suit = best_suit(cards)
    return Worth((total,), f"{total} in {SUIT_NAMES[suit]}")


def schwimmen(cards: Sequence[str]) -> Worth:
    heights, ((total,), name, _) = _heights(cards), thirty_one(cards)
    if heights[2] == 14:
        return Worth((32,), "32, three aces")
    if total == 30.5:
        return Worth((total, heights[0]), name, "The higher three of a kind wins.")
    return Worth((total, _SUITS_RISING.index(best_suit(cards)[1])), name, _BY_SUIT)


def commerce(cards: Sequence[str]) -> Worth:
    heights = _heights(cards)
    ((suit, length),) = Counter(card[-1] for card in cards).most_common(1)
    if heights[0] == heights[2]:
        return Worth((3, heights[0]), f"a tricon of {_many(heights[0])}")
    if length == 3 and (top := _run(heights)):
        return Worth((2, top), f"a sequence, {'3-2-A' if top == 3 else _spelt(heights)} of {SUIT_NAMES[suit]}")
    if length > 1:
        total = sum(value(card) for card in cards if card[-1] == suit)
        name = f"a point of {total} in {in_words(length)} {SUIT_NAMES[suit]}"
        return Worth((1, total, length), name, "A point of three cards beats an equal one of two.")
    best = max(map(value, cards))
    return Worth((0, best), f"three suits, the best card worth {best}")


def brag(cards: Sequence[str]) -> Worth:
    heights, flush = _heights(cards), len({card[-1] for card in cards}) == 1
    high, middle, low = heights
    if high == low:
        return Worth((5, 15 if high == 3 else high), f"three {_many(high)}")
    if top := _run(heights):
        name = f"a {'running flush' if flush else 'run'}, {'A-2-3' if top == 3 else _spelt(heights)}"
        return Worth((4 if flush else 3, 15 if top == 3 else top), name)
    if flush:
        return Worth((2, *heights), f"a flush, {_spelt(heights)}")
    if middle in (high, low):
        odd = high + low - middle
        name = f"a pair of {_many(middle)} with {STANDARD.show(_RANK[odd])}"
        return Worth((1, middle, odd), name, "Equal pairs rank by the odd card.")
    return Worth((0, *heights), f"high card, {_spelt(heights)}")


def poker(cards: Sequence[str]) -> Worth:
    counts, flush = Counter(_heights(cards)), len({card[-1] for card in cards}) == 1
    heights = sorted(counts.elements(), key=lambda height: (-counts[height], -height))
    heights = [5, 4, 3, 2, 1] if heights == [14, 5, 4, 3, 2] else heights
    straight, most = len(counts) == 5 and heights[0] - heights[4] == 4, counts[heights[0]]
    rising = {
        "high card": True,
        "one pair": most == 2,
        "two pairs": len(counts) == 3,
        "three of a kind": most == 3,
        "a straight": straight,
        "a flush": flush,
        "a full house": len(counts) == 2,
        "four of a kind": most == 4,
        "a straight flush": straight and flush,
    }
    level, name = max((level, name) for level, name in enumerate(rising) if rising[name])
    return Worth((level, *heights), f"{name}, {_spelt(heights)}")


def high_cards(cards: Sequence[str]) -> Worth:
    suits = listed(dict.fromkeys(SUIT_NAMES[card[-1]] for card in cards))
    return Worth(tuple(_heights(cards)), f"{_spelt(_heights(cards))} of {suits}")


_ONE_SUIT = "A hand counts its best total in one suit"
_TOTALS = f"{_ONE_SUIT}; three of a kind is 30½"
_ADD_UP = "Collect high cards of one suit, and add them up: aces are 11, and pictures 10."
RANKINGS = {
    "thirty-one": Scale(thirty_one, f"{_TOTALS}.", f"{_ADD_UP} Three of a kind is 30½.", adds_up_suits=True),
    "one-suit": Scale(one_suit, f"{_ONE_SUIT}. Three of a kind is nothing more.", _ADD_UP, adds_up_suits=True),
    "schwimmen": Scale(
        schwimmen,
        f"{_TOTALS}, and three aces 32. {_BY_SUIT}",
        f"{_ADD_UP} Three of a kind is 30½, and three aces 32.",
        adds_up_suits=True,
    ),
    "commerce": Scale(
        commerce,
        "From the top: a tricon, a sequence in one suit, a point, three suits.",
        "Three of a kind is best, then three in a row of one suit, then high cards of one suit.",
        adds_up_suits=True,
    ),
    "brag": Scale(
        brag,
        "From the top: three of a kind, a running flush, a run, a flush, a pair, high card.",
        "Three of a kind is best, then three in a row of one suit, three in a row, three of one suit, and a pair.",
    ),
    "poker": Scale(
        poker,
        "Hands rank as in poker.",
        "Make the best poker hand: collect cards of a kind, five in a row, or five of one suit.",
    ),
    "high-cards": Scale(
        high_cards, "The highest card wins, then the second highest, and so on.", "Collect the highest cards."
    ),
}
