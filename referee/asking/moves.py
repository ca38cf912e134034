"""Which asks and books the hidden cards allow. It is the offences' own conditions that say so."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from referee.asking import known
from referee.asking.encoding import worlds_of
from referee.asking.holdings import C, Holdings, RuleBook
from referee.asking.offences import Charge, in_force
from referee.asking.own_rules import FromOneHand, only_world_under, own_offences, rehearse
from referee.asking.position import Position
from referee.asking.steps import NOTHING, Asking, Lot
from referee.engine import search
from referee.engine.conditions import not_
from referee.engine.worlds import Offence
from referee.events import Ask, Book
from referee.model.asking_rules import AskingRules


def asks_with(position: Position, hand: Iterable[str]) -> list[str]:
    """The cards or ranks that a player with this hand may name. A bare rank in it is a card of unknown suit."""
    lots, names = position.story.lots(hand), []
    for index, rank in enumerate(position.deck.ranks):
        lot = lots.get(index, NOTHING)
        if position.rules.must_claim and lot.size >= position.book_size(rank):
            return []
        if (rank, lot) not in position.askable:
            one_hand = _OneHand(rank, len(position.deck.sets[rank]), position.rules, lot)
            asks = _fair_asks(position, [one_hand], 0, [0], in_force(position.rules))
            position.askable[rank, lot] = [name for (name, _), fair in asks if fair]
        names += position.askable[rank, lot]
    return names


def own_rule_against(position: Position, at: int, seat: int, hand: Collection[str]) -> Callable[[str, int], str | None]:
    """A function of a name and a target. It gives the accusation, if that ask as the entry `at` would break a rule of
    the user's own whatever the others hold.
    """
    deck, own = position.deck, own_offences(position)

    @cache
    def cards_of(rank: str) -> FromOneHand:
        return FromOneHand(position, rank, seat, hand)

    def accusation(name: str, target: int) -> str | None:
        rank = deck.rank_of(name)
        cards, step = cards_of(rank), Asking(at, seat, target, deck.places[name][1])
        for rule in own:
            if rule.on is Asking and rule.broken(cards, step) is True:
                ask = Ask(position.players[seat], position.players[target], name, 0)
                return rule.accusation(Charge(ask.player, rank, ask, deck))
        return None

    return accusation


def possible_asks(position: Position, seat: int, targets: Sequence[int]) -> list[tuple[str, int]]:
    """What the seat, at the moment before its ask, could name and to whom, without owing more than it must already."""
    rules, own = position.rules, own_offences(position)
    rule_book = in_force(rules, own)
    rehearse(position, own, _every_ask(position, seat, targets))
    if world := only_world_under(position, own):
        if any((offence.at, offence.seat) == (position.at, seat) for offence in world.offences):
            return []  # A book is overdue.
        return [ask for ask, fair in _fair_asks(position, world.hands, seat, targets, rule_book) if fair]
    worlds, encoding = worlds_of(position, name_all=not rules.bare_ranks, own=own)
    asks = dict(_fair_asks(position, encoding.hands.values(), seat, targets, rule_book))
    # Only a user's rule can tell one target from another, so most of the conditions are the same.
    named = {fair: worlds.name(fair) for fair in dict.fromkeys(asks.values())}
    past: dict[tuple[Offence, ...], int] = {
        (offence,): 1 for offence in worlds.innocence if offence.seat == seat and offence.at < position.at
    }
    no_more = search.at_most(worlds, max(search.least(worlds, past)), seat)
    possible = search.possible_among(worlds, [*worlds.up_to(), *no_more], named.values())
    return [ask for ask, fair in asks.items() if named[fair] in possible]


def _every_ask(position: Position, seat: int, targets: Sequence[int]) -> Iterator[tuple[str, Asking]]:
    """Each with its rank."""
    for rank, cards in position.deck.sets.items():
        for card, target in product([None] if position.rules.bare_ranks else range(len(cards)), targets):
            yield rank, Asking(position.at, seat, target, card)


def certain_books(position: Position) -> list[tuple[int, str]]:
    """The seats and ranks of the books that are held in every world with the fewest offences."""
    story, rules = position.story, position.rules
    if Book not in rules.events:
        return []
    if world := known.only_world(story, rules, in_force(rules)):
        return [(seat, hands.rank) for seat in story.seats for hands in world.hands if hands.has_book(seat)]
    worlds, encoding = worlds_of(position)
    lacking = {
        worlds.name(not_(hands.has_book(seat))): (seat, hands.rank)
        for seat in story.seats
        for hands in encoding.hands.values()
    }
    fewest = search.at_most(worlds, search.fewest_in_possible_log(worlds, position.lines))
    possible = search.possible_among(worlds, [*worlds.up_to(), *fewest], lacking)
    return [book for condition, book in lacking.items() if condition not in possible]


def _fair_asks(
    position: Position, ranks: Iterable[Holdings[C]], seat: int, targets: Sequence[int], rule_book: RuleBook
) -> Iterator[tuple[tuple[str, int], C]]:
    """Each card or rank and each target, with the condition under which the seat may make that ask."""
    deck = position.deck
    for hands in ranks:
        for name in (hands.rank,) if position.rules.bare_ranks else deck.sets[hands.rank]:
            for target in targets:
                step = Asking(position.at, seat, target, deck.places[name][1])
                kept = (hands.not_(rule.broken(hands, step)) for rule in rule_book[Asking])
                yield (name, target), hands.all_of(*kept)


class _OneHand(known.KnownHoldings):
    """What one player holds of a rank."""

    def __init__(self, rank: str, size: int, rules: AskingRules, lot: Lot) -> None:
        super().__init__(rank, rules, [None] * size, [])
        self._lot = lot

    def holds(self, seat: int, card: int) -> bool:
        return card in self._lot.named

    def at_least(self, seat: int, number: int) -> bool:
        return self._lot.size >= number
