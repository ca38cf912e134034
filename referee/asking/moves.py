"""Which asks and books the hidden cards allow. It is the offences' own conditions that say so."""

from collections.abc import Iterable, Iterator

from referee.asking import known
from referee.asking.encoding import worlds_of
from referee.asking.holdings import C, Holdings, RuleBook
from referee.asking.offences import in_force
from referee.asking.position import Position
from referee.asking.steps import NOTHING, Asking, Lot
from referee.engine import search
from referee.engine.conditions import not_
from referee.engine.worlds import Offence
from referee.events import Book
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
            asks = _fair_asks(position, [one_hand], 0, in_force(position.rules))
            position.askable[rank, lot] = [name for name, fair in asks if fair]
        names += position.askable[rank, lot]
    return names


def possible_asks(position: Position, seat: int) -> list[str]:
    """What the seat, at the moment before its ask, could name without owing any more than it must already."""
    story, rules = position.story, position.rules
    rule_book = in_force(rules)
    if world := known.only_world(story, rules, rule_book):
        overdue = any((offence.at, offence.seat) == (position.at, seat) for offence in world.offences)
        return [name for name, fair in _fair_asks(position, world.hands, seat, rule_book) if fair and not overdue]
    worlds, encoding = worlds_of(position, name_all=not rules.bare_ranks)
    names = {worlds.name(fair): name for name, fair in _fair_asks(position, encoding.hands.values(), seat, rule_book)}
    past: dict[tuple[Offence, ...], int] = {
        (offence,): 1 for offence in worlds.innocence if offence.seat == seat and offence.at < position.at
    }
    no_more = search.at_most(worlds, max(search.least(worlds, past)), seat)
    possible = search.possible_among(worlds, [*worlds.up_to(), *no_more], names)
    return [name for condition, name in names.items() if condition in possible]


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
    position: Position, ranks: Iterable[Holdings[C]], seat: int, rule_book: RuleBook
) -> Iterator[tuple[str, C]]:
    """Each card or rank, with the condition under which the seat may name it."""
    deck = position.deck
    for hands in ranks:
        for name in (hands.rank,) if position.rules.bare_ranks else deck.sets[hands.rank]:
            step = Asking(position.at, seat, seat, deck.places[name][1])
            yield name, hands.all_of(*(hands.not_(rule.broken(hands, step)) for rule in rule_book[Asking]))


class _OneHand(known.KnownHoldings):
    """What one player holds of a rank."""

    def __init__(self, rank: str, size: int, rules: AskingRules, lot: Lot) -> None:
        super().__init__(rank, rules, [None] * size, [])
        self._lot = lot

    def holds(self, seat: int, card: int) -> bool:
        return card in self._lot.named

    def at_least(self, seat: int, number: int) -> bool:
        return self._lot.size >= number
