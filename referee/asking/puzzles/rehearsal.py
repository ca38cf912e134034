"""Short random games on a small deck, in which puzzles are then sought.

Most openings prove nothing but what their last ask says. So the players here keep coming back to one rank, whose
clues then pile up.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from referee.asking.dealer import Dealer, in_the_open
from referee.asking.puzzles.viewpoint import Viewpoint
from referee.events import Ask, Deal, Header
from referee.family.offers import OpenMove, ask_move
from referee.family.puzzle import PuzzleGame
from referee.family.replay import is_unseen
from referee.family.sight import Sight
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck
from referee.model.log import Log
from referee.model.presets import PRESETS
from referee.user_text import folded

MOST_MOVES = 14
_NAMES = "Ann", "Ben", "Cat", "Dan"
_FEWEST_CARDS = 12
_CHEATING = 0.4
"""The chance that the cheat takes an opportunity."""
_FAVOUR = 4


def small_table(game: PuzzleGame, random: Random, solver: str | None, *, is_for_a_claim: bool) -> Log:
    """A log without events: three or four players, among them any `solver`, and a few of the game's sets."""
    rules = PRESETS[game.name].with_house_rules(game.house_rules)
    assert isinstance(rules, AskingRules)
    seats = random.choice([count for count in (3, 3, 4) if count in rules.player_counts])
    players = [name for name in _NAMES if folded(name) != folded(solver or "")][: seats - bool(solver)]
    if solver:
        players.insert(random.randrange(seats), solver)
    # With one partner there is only one way to claim a set, so a choice of claims takes a third set.
    sets = _some_sets(game.deck, random, fewest=3 if is_for_a_claim else 2)
    cards, house_rules = sum(len(game.deck.sets[rank]) for rank in sets), dict(game.house_rules)
    if rules.deal != "all":
        # The stock is as large as a hand; or it has only what is left over, as late in a game.
        house_rules["deal"] = cards // (seats + 1 if seats == 3 and random.random() < 0.7 else seats)
    header = Header(
        game.name, tuple(players), dealer=random.choice(players), rules=house_rules, deck=_described(game.deck, sets)
    )
    return in_the_open(Log(header))


def _some_sets(deck: Deck, random: Random, fewest: int) -> list[str]:
    """Just enough to give each player a few cards. They are in the deck's order."""
    ranks = random.sample(deck.ranks, len(deck.ranks))
    count = fewest
    while count < len(ranks) and sum(len(deck.sets[rank]) for rank in ranks[:count]) < _FEWEST_CARDS:
        count += 1
    return deck.in_order(ranks[:count])


def _described(deck: Deck, ranks: Sequence[str]) -> dict[str, Any]:
    """As a header's `deck`."""
    if deck.suited and all(Deck.of_ranks([rank]).sets[rank] == deck.sets[rank] for rank in ranks):
        return {"ranks": list(ranks)}
    return {"sets": {rank: list(deck.sets[rank]) for rank in ranks}}


class Style(NamedTuple):
    """How the players choose. An ask is `focus` times as likely if it is for the chosen rank, and `hits` times as
    likely if it would get something."""

    asks: int
    focus: float
    hits: float


class Cast(NamedTuple):
    """The `viewer` and the `cheat`, if any; and a player who `gathers` the chosen rank, and is dealt most of it.

    A cheat breaks a rule at most once. One who gathers does so by not showing the book.
    """

    viewer: str | None
    cheat: str | None = None
    gathers: str | None = None


class Position(NamedTuple):
    """After an ask: the viewpoint `at_the_ask`, the one that is `settled` by its draws and books, and who is next."""

    at_the_ask: Viewpoint
    settled: Viewpoint
    on_turn: str


class Rehearsal(Dealer):
    """One such game."""

    def __init__(self, table: Log, cast: Cast, style: Style, random: Random) -> None:
        self._table, self._cast, self._style = table, cast, style
        self._rank = random.choice(table.game.deck.ranks)
        self._asked: set[tuple[str | None, str | None]] = set()
        """Who has been asked for what, and not got it since. Nobody asks them for it again."""
        self._has_cheated = False
        deals = self._stacked_deal(cast.gathers, random) if cast.gathers else ()
        super().__init__(table.extended(*deals), random, bots={})

    def _stacked_deal(self, gatherer: str, random: Random) -> list[Deal]:
        """The gatherer lacks a card or two of the rank, and any partner has one of those."""
        game, deck = self._table.game, self._table.game.deck
        sizes = dict(zip(game.players, game.hand_sizes(game.seats[self._table.dealer]), strict=True))
        cards = random.sample(deck.sets[self._rank], len(deck.sets[self._rank]))
        hands: dict[str, list[str]] = {player: [] for player in game.players}
        for player in sorted(game.side_of(gatherer), key=lambda player: player != gatherer):
            share = len(cards) - random.choice((1, 2)) if player == gatherer else random.choice((1, 2))
            hands[player] = [cards.pop() for _ in range(min(share, sizes[player], len(cards)))]
        rest = [card for card in deck.cards if not any(card in hand for hand in hands.values())]
        random.shuffle(rest)
        for player, hand in hands.items():
            hand += [rest.pop() for _ in range(sizes[player] - len(hand))]
        return [Deal(player, tuple(deck.in_order(hand))) for player, hand in hands.items()]

    def positions(self) -> Iterator[Position]:
        """Play the game. With a cheat, the positions start once the rule is broken."""
        viewer = self._cast.viewer
        sight = Sight(None if viewer is None else self.game.seats[viewer])
        seen, taken, seat = self._table, 0, self.next_seat()
        for _ in range(self._style.asks):
            if seat is None or not self._make_an_ask(seat):
                return
            seat = self.next_seat()
            events = [self.replay.seen(event, sight) for event in self.events[taken:]]
            seen, taken = seen.extended(*(event for event in events if not is_unseen(event))), len(self.events)
            if seat is None or len(seen.events) > MOST_MOVES:
                return
            if self._cast.cheat is None or self._has_cheated:
                last_ask = max(move for event, move, _ in seen.entries if isinstance(event, Ask))
                at_the_ask = Viewpoint(seen.before(last_ask + 1), viewer)
                yield Position(at_the_ask, Viewpoint(seen, viewer), self.players[seat])

    def _make_an_ask(self, seat: int) -> bool:
        """False if the seat has none that makes sense."""
        asks = self.replay.asks_open(seat, self.hands[seat])
        # A cheat has a chance at every ask, and would seldom get as far as an answer if all of those were taken.
        if self.random.random() < 0.5 and self._cheats(seat):
            asks = [ask for ask in self._asks_for_the_rank(seat) if ask not in asks] or asks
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
        on_the_rank, hits = self.deck.rank_of(ask.wanted or "") == self._rank, self._would_hit(ask)
        weight = (self._style.focus if on_the_rank else 1) * (self._style.hits if hits else 1)
        if ask.target != self._cast.gathers:
            return weight
        # The gatherer should keep the rank, and get the turn back.
        return weight / _FAVOUR if on_the_rank and hits else weight * (1 if hits else _FAVOUR)

    def _would_hit(self, ask: OpenMove) -> bool:
        return any(self.deck.answers(card, ask.wanted or "") for card in self.hands[self.game.seats[ask.target or ""]])

    def _asks_for_the_rank(self, seat: int) -> list[OpenMove]:
        names = [self._rank] if self.rules.bare_ranks else self.deck.sets[self._rank]
        targets = self.replay.names(self.replay.targets(seat))
        return [ask_move(self.players[seat], target, name) for target in targets for name in names]

    # The dealer asks these at each chance to cheat.

    def _cheats(self, seat: int) -> bool:
        if self.players[seat] != self._cast.cheat or self._has_cheated or self._cast.gathers:
            return False
        self._has_cheated = self.random.random() < _CHEATING
        return self._has_cheated

    def _sits_on(self, seat: int, rank: str) -> bool:
        sits = self.players[seat] == self._cast.cheat == self._cast.gathers and rank == self._rank
        self._has_cheated = self._has_cheated or sits
        return sits
