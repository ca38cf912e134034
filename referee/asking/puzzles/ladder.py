"""Which levels each kind of made puzzle has, under some rules and with some deck.

A kind lacks a level if no position has it, or so few that the setter would often give up its search.
"""

from collections.abc import Iterable, Iterator

from referee.family.puzzle import KINDS, LEVELS, Kind
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck

Sort = tuple[Kind, int]


def levels(rules: AskingRules, deck: Deck) -> dict[Kind, tuple[int, ...]]:
    smallest_set = min(deck.set_sizes)
    sorts = set(_sorts(KINDS, LEVELS))
    if rules.book_size == 2 and smallest_set > 2:
        sorts = set(_with_pairs(rules))
    if smallest_set == max(deck.set_sizes) == 2:
        sorts.difference_update(_lacking_in_sets_of_two(rules))
    sorts.difference_update(_lacking_under(rules))
    return {kind: tuple(level for level in LEVELS if (kind, level) in sorts) for kind in KINDS}


def _sorts(kinds: Iterable[Kind], some_levels: Iterable[int]) -> list[Sort]:
    return [(kind, level) for level in some_levels for kind in kinds]


def _lacking_under(rules: AskingRules) -> Iterator[Sort]:
    yield "cheat", 2  # If every hand denies a card, nobody can tell which of them lied.
    if rules.teams or rules.show_books == "optional":
        yield "cheat", 4  # There is no book to hide, and one player's lies seldom make a chain.
    if rules.teams:
        # A partner needs a card to ask with, and nobody sees which. And no opponent has one, to make a chain with.
        yield from _sorts(["book"], [1, 4])
    if rules.bare_ranks:
        # No single card is ever ruled out. And whoever asks has the rank, so an onlooker never rules out all but one.
        yield from _sorts(["reveals"], [2, 3])
        yield from _sorts(["holder", "book"], [3, 4])
    if rules.ask_held and not rules.bare_ranks:
        yield "cheat", 1  # The usual one is an ask for a card that the asker was seen to get.
    if rules.after_hit != "asker":
        yield from _sorts(["book", "cheat"], [4])  # A short game leaves nobody time to gather a rank.
    if rules.ask_without_rank:
        # An ask shows no rank, and level 3 and most chains start from that.
        yield from _sorts(KINDS, [3])
        if rules.bare_ranks:
            yield "book", 1
        else:
            yield from _sorts(["reveals", "holder", "book"], [4])
            yield "cheat", 5


def _with_pairs(rules: AskingRules) -> list[Sort]:
    """A hit makes a pair, which is laid down at once. So clues seldom pile up, and only a few sorts are left."""
    if rules.deal == "all":
        return []  # Nearly every deal has pairs in it, and the setter takes no deal that has.
    if rules.bare_ranks:
        return [*_sorts(KINDS, [1]), ("cheat", 4)]
    return [("reveals", 1), ("holder", 3), ("book", 3), ("cheat", 4)]


def _lacking_in_sets_of_two(rules: AskingRules) -> Iterator[Sort]:
    yield "cheat", 5
    if not rules.bare_ranks:
        yield from _sorts(["holder", "book"], [1])  # A card that is seen to change hands is laid down at once.
        yield from _sorts(["reveals", "holder", "book"], [4])  # Two cards are too few for a chain.
