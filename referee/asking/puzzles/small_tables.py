"""The table for a made puzzle: three or four players, and as few of the game's sets as will do."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from msgspec.structs import replace

from referee.asking.dealer import in_the_open
from referee.asking.puzzles.styles import Style
from referee.events import Header
from referee.family.puzzle import PuzzleError, PuzzleGame
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck
from referee.model.log import Log
from referee.user_text import folded

_NAMES = "Ann", "Ben", "Cat", "Dan"
_FEWEST_CARDS = 12
_FEWEST_IN_A_HAND = 2
_SETS_FOR_PAIRS = 6
_WITH_A_STOCK = 0.7
"""In a game that has one, the chance that three players leave a stock. Otherwise it has run out, as late in a game."""


def small_table(game: PuzzleGame, style: Style, solver: str | None, random: Random) -> Log:
    """A log without events. The `solver`, if there is one, is among its players."""
    rules = game.rules
    assert isinstance(rules, AskingRules)
    has_short_hands = bool(style.short_hands and solver and rules.deal == "all")
    seats = len(_NAMES) if rules.teams or has_short_hands else random.choice(style.seats)
    players = [name for name in _NAMES if folded(name) != folded(solver or "")][: seats - bool(solver)]
    if solver:
        players.insert(random.randrange(seats), solver)
    gathers = bool(solver and style.solver_lacks)
    # Among few ranks, nearly every hand would be dealt a pair.
    sets = _some_sets(game.deck, random, fewest=_SETS_FOR_PAIRS if rules.book_size == 2 else 2 + gathers)
    sizes = [len(game.deck.sets[rank]) for rank in sets]
    if sum(sizes) < len(_NAMES) * _FEWEST_IN_A_HAND:
        raise PuzzleError(f"puzzles need a deck of at least {len(_NAMES) * _FEWEST_IN_A_HAND} cards, not {sum(sizes)}.")
    house_rules = dict(game.house_rules)
    if rules.deal != "all":
        has_stock = seats == 3 and random.random() < _WITH_A_STOCK
        house_rules["deal"] = 3 if rules.book_size == 2 else sum(sizes) // (seats + has_stock)
    deck = _described(game.deck, sets)
    header = Header(game.name, tuple(players), dealer=random.choice(players), rules=house_rules, deck=deck)
    if gathers and rules.teams:
        # With one partner there is only one way to claim a set. So the solver needs most of two, to choose between.
        own = min(2 * max(min(sizes) - random.choice(style.solver_lacks), 1), sum(sizes) - seats + 1)
        others = _shared_out(sum(sizes) - own, seats - 1, random)
        header = replace(header, hand_sizes=tuple(own if player == solver else next(others) for player in players))
    elif has_short_hands:
        short = max(sum(sizes) // 2 // (seats - 1), 1)
        own = sum(sizes) - short * (seats - 1)
        header = replace(header, hand_sizes=tuple(own if player == solver else short for player in players))
    return in_the_open(Log(header))


def _some_sets(deck: Deck, random: Random, fewest: int) -> list[str]:
    """Just enough to give each player a few cards. They are in the deck's order."""
    ranks = random.sample(deck.ranks, len(deck.ranks))
    # Jokers among playing cards would make a deck of them read as titles, with no suit signs.
    ranks.sort(key=lambda rank: deck.suited and any(deck.show(card) == card for card in deck.sets[rank]))
    count = fewest
    while count < len(ranks) and sum(len(deck.sets[rank]) for rank in ranks[:count]) < _FEWEST_CARDS:
        count += 1
    return deck.in_order(ranks[:count])


def _described(deck: Deck, ranks: Sequence[str]) -> dict[str, Any]:
    """As a header's `deck`."""
    if deck.suited and all(Deck.of_ranks([rank]).sets[rank] == deck.sets[rank] for rank in ranks):
        return {"ranks": list(ranks)}
    return {"sets": {rank: list(deck.sets[rank]) for rank in ranks}}


def _shared_out(cards: int, hands: int, random: Random) -> Iterator[int]:
    """Random sizes, none of them 0. A small hand is easy to count."""
    cuts = [0, *sorted(random.sample(range(1, cards), hands - 1)), cards]
    return (later - earlier for earlier, later in pairwise(cuts))
