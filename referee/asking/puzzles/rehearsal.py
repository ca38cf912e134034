"""A short random game, in whose positions a puzzle is then sought.

Most openings prove nothing but what their last ask says. So the players here keep coming back to one rank, whose clues
then pile up. The dealer makes the moves, so that all are lawful but for one cheat's.
"""

from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from referee.asking.dealer import Dealer
from referee.asking.puzzles.styles import Style
from referee.asking.puzzles.viewpoint import Viewpoint
from referee.events import Ask, Book, Deal
from referee.family.offers import OpenMove, ask_move
from referee.family.replay import is_unseen
from referee.family.sight import Sight
from referee.model.log import Log

MOST_MOVES = 14
_CHEATING = 0.4
"""The chance that the cheat takes an opportunity."""
_FAVOUR = 4
"""How much likelier an ask is that helps the gatherer along."""


class Position(NamedTuple):
    """After an ask: the viewpoint `at_the_ask`, the one that is `settled` by its draws and books, and who is next."""

    at_the_ask: Viewpoint
    settled: Viewpoint
    on_turn: str


class Rehearsal(Dealer):
    """It is seen by the `viewer`, or by an onlooker. If there is a `cheat`, that player breaks a rule at most once."""

    def __init__(self, table: Log, style: Style, viewer: str | None, cheat: str | None, random: Random) -> None:
        self._table, self._style, self._viewer, self._cheat = table, style, viewer, cheat
        self._rank = random.choice(table.game.deck.ranks)
        self._gatherer = viewer if style.solver_lacks else None
        if style.hides_a_book:
            self._gatherer = cheat
        self._asked: set[tuple[str | None, str | None]] = set()
        """Who has been asked for what, and has not got it since. Nobody asks them for it again."""
        self._has_cheated = False
        deals = self._stacked_deal(self._gatherer, random) if self._gatherer else ()
        super().__init__(table.extended(*deals), random, bots={})

    def _stacked_deal(self, gatherer: str, random: Random) -> list[Deal]:
        """A solver who gathers lacks a card or two of the rank, and any partner has one of those. The rest of that hand
        is of one other rank, as a decoy. A cheat starts with just one card of the rank."""
        game, deck = self._table.game, self._table.game.deck
        sizes = dict(zip(game.players, game.hand_sizes(game.seats[self._table.dealer]), strict=True))
        hands: dict[str, list[str]] = {player: [] for player in game.players}
        left = random.sample(deck.cards, len(deck.cards))

        def give(player: str, cards: Collection[str], most: int) -> None:
            room = sizes[player] - len(hands[player])
            for card in [card for card in left if card in cards][: min(most, room)]:
                hands[player].append(card)
                left.remove(card)

        chosen, partners = deck.sets[self._rank], [player for player in game.side_of(gatherer) if player != gatherer]
        if gatherer == self._cheat:
            give(gatherer, chosen, 1)
        else:
            book = game.asking_rules.cards_in_book(len(chosen))
            share = sizes[gatherer] // 2 if partners else book - random.choice(self._style.solver_lacks)
            give(gatherer, chosen, max(share, 1))
            decoy = deck.sets[random.choice([rank for rank in deck.ranks if rank != self._rank] or deck.ranks)]
            give(gatherer, decoy, game.asking_rules.cards_in_book(len(decoy)) - 1)
        give(gatherer, set(deck.cards) - set(chosen), sizes[gatherer])
        for partner in partners:
            give(partner, chosen, random.choice((1, 2)))
        for player in game.players:
            give(player, deck.cards, sizes[player])
        return [Deal(player, tuple(deck.in_order(hand))) for player, hand in hands.items()]

    def positions(self) -> Iterator[Position]:
        """Play the game, until a hand is empty. With a cheat, the positions start once the rule is broken."""
        if any(isinstance(event, Book) for event in self.events):
            return  # A book that is dealt only makes the deck smaller.
        sight = Sight(None if self._viewer is None else self.game.seats[self._viewer])
        seen, taken, seat = self._table, 0, self.next_seat()
        for _ in range(self._style.asks):
            if seat is None or not all(self.hands) or not self._make_an_ask(seat):
                return
            seat = self.next_seat()
            events = [self.replay.seen(event, sight) for event in self.events[taken:]]
            seen, taken = seen.extended(*(event for event in events if not is_unseen(event))), len(self.events)
            if seat is None or len(seen.events) > MOST_MOVES:
                return
            if self._cheat is None or self._has_cheated:
                last_ask = max(move for event, move, _ in seen.entries if isinstance(event, Ask))
                at_the_ask = Viewpoint(seen.before(last_ask + 1), self._viewer)
                yield Position(at_the_ask, Viewpoint(seen, self._viewer), self.players[seat])

    def _make_an_ask(self, seat: int) -> bool:
        """False if the seat has none that makes sense."""
        asks = self.replay.asks_open(seat, self.hands[seat])
        # A cheat has a chance at every ask, and would seldom get as far as an answer if all of those were taken.
        if self.random.random() < 0.5 and self._cheats(seat):
            asks = [ask for ask in self._every_ask(seat) if ask not in asks] or asks
        asks = [ask for ask in asks if (ask.target, ask.wanted) not in self._asked]
        if not asks:
            return False
        (ask,) = self.random.choices(asks, [self._weight(ask) for ask in asks])
        if self._would_hit(ask):
            self._asked.discard((ask.player, ask.wanted))
        self._asked.add((ask.target, ask.wanted))
        self.play(seat, ask)
        return True

    def _weight(self, ask: OpenMove) -> float:
        style, on_the_rank = self._style, self.deck.rank_of(ask.wanted or "") == self._rank
        weight = style.focus if on_the_rank else 1
        if not self._would_hit(ask):
            return weight * _FAVOUR if ask.target == self._gatherer else weight  # That may give the gatherer the turn.
        weight *= style.hits
        if on_the_rank and ask.player == self._gatherer == self._cheat:
            return weight * _FAVOUR**2
        is_stolen = ask.target == self._gatherer and on_the_rank if self._gatherer else ask.target == self._cheat
        return weight * style.steals if is_stolen else weight

    def _would_hit(self, ask: OpenMove) -> bool:
        hand = self.hands[self.game.seats[ask.target or ""]]
        return any(self.deck.answers(card, ask.wanted or "") for card in hand)

    def _every_ask(self, seat: int) -> list[OpenMove]:
        names = self.deck.ranks if self.rules.bare_ranks else self.deck.cards
        targets = self.replay.names(self.replay.targets(seat))
        return [ask_move(self.players[seat], target, name) for target in targets for name in names]

    # The dealer asks these at each chance to cheat.

    def _cheats(self, seat: int) -> bool:
        if self.players[seat] != self._cheat or self._has_cheated or self._style.hides_a_book:
            return False
        self._has_cheated = self.random.random() < _CHEATING
        return self._has_cheated

    def _sits_on(self, seat: int, rank: str) -> bool:
        sits = self._style.hides_a_book and (self.players[seat], rank) == (self._cheat, self._rank)
        self._has_cheated = self._has_cheated or sits
        return sits
