"""A dealer for the asking games: holds the real cards, answers asks, and writes down all that happens."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from referee.asking.bots import Bot, RememberingBot
from referee.asking.replay import AskingReplay
from referee.events import Ask, Book, Claim, Deal, Draw, Event
from referee.family.replay import Intent
from referee.model.log import Log


class Dealer:
    """Runs one game. At each opportunity to cheat, a player takes it with the chance `cheating`."""

    def __init__(self, log: Log, random: Random, bots: Mapping[str, Bot], cheating: float = 0.0) -> None:
        self.game, self.deck, self.players = log.game, log.game.deck, log.players
        self.random, self.bots, self.cheating = random, bots, cheating
        self.replay, self.rules = AskingReplay(in_the_open(log)), log.game.asking_rules
        self.events: list[Event] = []
        self.stock = random.sample(self.deck.cards, len(self.deck.cards))
        self.hands = [[self.stock.pop() for _ in range(size)] for size in self.game.hand_sizes(self.replay.dealer)]
        self._sitting_on: set[tuple[int, str]] = set()
        for player, hand in zip(self.players, self.hands, strict=True):
            self._record(Deal(player, tuple(self.deck.in_order(hand))))
        for seat in range(len(self.players)):
            self.show_books(seat)

    def next_seat(self) -> int | None:
        """Make any refills that are due, and say whose move it is; None if the game is over."""
        while not self.replay.outcome.finished:
            route = self.replay.turns.routes()[0]
            if not route.refills:
                return route.seat
            seat = route.refills[0]
            for _ in range(min(self.rules.refills, len(self.stock))):
                self._draw(seat)
            self.show_books(seat)
        return None

    def play_bot(self, seat: int) -> None:
        if self.show_books(seat, all_of_them=self._has_only_books(seat)):
            return
        move = self.bots[self.players[seat]].move()
        if isinstance(move, Intent) and self._cheats():
            names: Sequence[str] = self.deck.ranks
            if not self.rules.bare_ranks:
                names = [*self.hands[seat], *self.random.sample(self.deck.cards, 4)]
            target = self.players[self.random.choice(self.replay.targets(seat))]
            move = move._replace(target=target, wanted=self.random.choice(names))
        self.play(seat, move)

    def play(self, seat: int, move: Intent | Claim) -> None:
        if isinstance(move, Claim):
            actual = {card: self.players[self._take(card)] for card in self.deck.sets[move.set]}
            self._record(replace(move, actual=None if actual == move.holders else actual))
            return
        assert move.target is not None
        hand = self.hands[self.game.seats[move.target]]
        cards = [card for card in self.deck.in_order(hand) if self.deck.answers(card, move.wanted)]
        if self.rules.give == "one":
            cards = self.random.sample(cards, min(len(cards), 1))
        if cards and self._cheats():
            cards = cards[: self.random.randrange(len(cards))]
        for card in cards:
            hand.remove(card)
        self.hands[seat] += cards
        self._record(Ask(self.players[seat], move.target, move.wanted, tuple(cards)))
        if seat in self.replay.turns.debts:
            self._draw(seat, move.wanted)
        self.show_books(seat)

    def _take(self, card: str) -> int:
        seat = next(seat for seat, hand in enumerate(self.hands) if card in hand)
        self.hands[seat].remove(card)
        return seat

    def _draw(self, seat: int, wanted: str | None = None) -> None:
        self.hands[seat].append(card := self.stock.pop())
        lucky = self.rules.is_lucky(completes_book=self._has_book(seat, self.deck.rank_of(card)))
        shown = lucky and wanted is not None and self.deck.answers(card, wanted) and not self._cheats()
        self._record(Draw(self.players[seat], card, shown))

    def show_books(self, seat: int, *, all_of_them: bool = False) -> bool:
        """Lay down the seat's books, but for those that it sits on. Says whether there were any."""
        before = len(self.events)
        for rank in () if self.rules.teams else self.deck.ranks:
            while self._has_book(seat, rank) and self.replay.may_book(seat):
                if not all_of_them and self._sits_on(seat, rank):
                    self._sitting_on.add((seat, rank))
                    break
                size = self.replay.book_size(rank)
                cards = tuple(self.deck.in_order(self._of_rank(seat, rank)[:size]))
                self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
                self._sitting_on.discard((seat, rank))
                self._record(Book(self.players[seat], rank, None if size == len(self.deck.sets[rank]) else cards))
        return len(self.events) > before

    def _sits_on(self, seat: int, rank: str) -> bool:
        if self.rules.show_books == "optional" or (seat, rank) in self._sitting_on:
            return self.random.random() < 0.4
        return self.rules.show_books == "at-once" and self._cheats()

    def _of_rank(self, seat: int, rank: str) -> list[str]:
        return [card for card in self.hands[seat] if card in self.deck.sets[rank]]

    def _has_book(self, seat: int, rank: str) -> bool:
        return len(self._of_rank(seat, rank)) >= self.replay.book_size(rank)

    def _has_only_books(self, seat: int) -> bool:
        return all(self._has_book(seat, self.deck.rank_of(card)) for card in self.hands[seat])

    def _cheats(self) -> bool:
        return self.random.random() < self.cheating

    def _record(self, event: Event) -> None:
        self.events.append(event)
        self.replay.apply(self.replay.next_entry(event))
        for bot in self.bots.values():
            bot.observe(event)


def in_the_open(log: Log) -> Log:
    """The game as a dealer runs it. Books that would leave by themselves are shown, so the hands' sizes stay known."""
    if log.game.asking_rules.show_books != "automatic":
        return log
    return Log(replace(log.header, rules=log.header.rules | {"show_books": "at-once"}))


def play_game(log: Log, random: Random, cheating: float, moves: int) -> list[Event]:
    bots = {player: RememberingBot(in_the_open(log), player, random) for player in log.players}
    dealer = Dealer(log, random, bots, cheating)
    for _ in range(moves):
        if (seat := dealer.next_seat()) is None:
            break
        dealer.play_bot(seat)
    return dealer.events
