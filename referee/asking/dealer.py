"""A dealer for the asking games: holds the real cards, answers asks, and writes down all that happens."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from referee.asking.bots import Bot, RememberingBot
from referee.asking.procedure import wrong_target
from referee.asking.replay import AskingReplay
from referee.english import listed, whom
from referee.errors import LogError
from referee.events import (
    Ask,
    Book,
    Claim,
    Correct,
    Deal,
    Draw,
    End,
    Event,
    Judgement,
    PassTurn,
    Result,
    Reveal,
    Ruling,
    Skip,
)
from referee.family.replay import Intent
from referee.model.log import Log


class Dealer:
    """Runs one game. At each opportunity to cheat, a bot takes it with the chance `cheating`. A person never does.

    A log without events gets a fresh deal. Any other is taken up where it stopped, and must name every card that was
    dealt, drawn or handed over. The stock is then shuffled again, and the `bots`, which must be new, are told all
    that has happened. `events` starts with those of the log, and goes on with any draw or book that was still due.
    """

    def __init__(self, log: Log, random: Random, bots: Mapping[str, Bot], cheating: float = 0.0) -> None:
        self.game, self.deck, self.players = log.game, log.game.deck, log.players
        self.random, self.bots, self.cheating = random, bots, cheating
        self.replay, self.rules = AskingReplay(in_the_open(log)), log.game.asking_rules
        self.events: list[Event] = []
        self.stock = random.sample(self.deck.cards, len(self.deck.cards))
        self.hands: list[list[str]] = [[] for _ in self.players]
        self._sitting_on: set[tuple[int, str]] = set()
        if log.events:
            self._take_up(log)
        self._deal()
        for seat in range(len(self.players)):
            self.show_books(seat)

    def _deal(self) -> None:
        """Give a hand to each player who has had none."""
        dealt = {event.player for event in self.events if isinstance(event, Deal)}
        for seat, size in enumerate(self.game.hand_sizes(self.replay.dealer)):
            if self.players[seat] not in dealt:
                self.hands[seat] = [self.stock.pop() for _ in range(size)]
                self._record(Deal(self.players[seat], tuple(self.deck.in_order(self.hands[seat]))))

    def _take_up(self, log: Log) -> None:
        first = log.events[: len(self.players)]
        if len({event.player for event in first if isinstance(event, Deal)}) < len(first):
            raise LogError("a game can be taken up only if its log starts with every hand.", log.source, log.lines[0])
        for event, line in zip(log.events, log.lines, strict=True):
            followed = self._follow(event)
            if followed:
                self._record(event)
            if not followed or self.replay.outcome.flaw:
                cause = "the game cannot be taken up, because a dealer could not have written this line."
                raise LogError(cause, log.source, line)
        for seat in list(self.replay.turns.debts):
            self._draw_all(seat)

    def _draw_all(self, seat: int) -> None:
        """Make the draws that the seat owes."""
        while self.replay.turns.owes(seat):
            self._draw(seat, next(iter(self.replay.turns.debts[seat].missed), None))

    def _follow(self, event: Event) -> bool:
        """Move the cards as an event of the log did. False if it does not name them, or they are not there."""
        hands = dict(zip(self.players, self.hands, strict=True))
        match event:
            case Deal(player, cards):
                return _moved(cards, self.stock, hands[player])
            case Draw(player, str(card)):
                return _moved([card], self.stock, hands[player])
            case Ask(player, target):
                return _moved(event.handed, hands[target], hands[player])
            case Book(player, rank, cards):
                return _moved(cards or self.deck.sets[rank], hands[player], [])
            case Claim(holders=dict()):
                return all(_moved([card], hands[holder], []) for card, holder in event.true_holders.items())
        return isinstance(event, Judgement | End | Result | Reveal | Skip | PassTurn) or self.strikes_a_ruling(event)

    def strikes_a_ruling(self, event: Event) -> bool:
        """That is the only correction that a dealt game can have."""
        if not isinstance(event, Correct) or event.to:
            return False
        return all(move <= len(self.events) and isinstance(self.events[move - 1], Ruling) for move in event.moves)

    def announce(self, event: Ruling | Correct | End | Reveal) -> None:
        """Write down something that moves no card."""
        self._record(event)

    def next_seat(self) -> int | None:
        """Make any refills that are due, and say whose move it is; None if the game is over."""
        while not self.replay.outcome.finished:
            turns = self.replay.turns
            if debtors := [seat for seat in turns.debts if turns.owes(seat)]:
                self._draw_all(debtors[0])
                self.show_books(debtors[0])
                continue
            route = turns.routes()[0]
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
        if isinstance(move, Claim) and self.rules.must_claim and self._cheats(seat):
            move = self._any_ask(seat) or move
        elif isinstance(move, Intent) and self._cheats(seat):
            names: Sequence[str] = self.deck.ranks
            if not self.rules.bare_ranks:
                names = [*self.hands[seat], *self.random.sample(self.deck.cards, 4)]
            target = self.players[self.random.choice(self.replay.targets(seat))]
            move = move._replace(target=target, wanted=self.random.choice(names))
        self.play(seat, move)
        if isinstance(move, Claim) and (passes := self.replay.passes_open(seat)) and self.random.random() < 0.5:
            self._record(self.random.choice(passes))

    def _any_ask(self, seat: int) -> Intent | None:
        """An ask that would be lawful if the seat held no whole set."""
        hand = [card for card in self.hands[seat] if not self._has_book(seat, self.deck.rank_of(card))]
        return next(iter(self.replay.asks_open(seat, hand)), None)

    def check(self, seat: int, move: Intent | Claim) -> None:
        """Raise `LogError` for a person's move that the rules forbid. Its words give away nothing of another hand."""
        replay, player, hand = self.replay, self.players[seat], self.hands[seat]
        if replay.outcome.finished:
            raise LogError("the game is over.")
        if seat not in (due := self.claimants() if isinstance(move, Claim) else [self.next_seat()]):
            names = (self.players[other] for other in due if other is not None)
            raise LogError(f"the turn is with {listed(map(whom, names), 'or')}.")
        if isinstance(move, Claim):
            if Intent(Claim, player, move.set) not in replay.claims_open(seat):
                raise LogError(f"{move.set} has been claimed already.")
            own_team = move.holders and set(move.holders.values()) <= set(replay.names(replay.side_of(seat)))
            if not (own_team or (self.rules.challenge and replay.is_challenge(move))):
                challenge = ", and a challenge who of the other" if self.rules.challenge else ""
                raise LogError(f"a claim says who of your own team holds each card{challenge}.")
        elif breach := wrong_target(player, move.target or player, replay.turns, self.game):
            raise LogError(f"that is not allowed: {breach.accusation}.")
        elif move.wanted not in self.deck.places:
            raise LogError("say just what you ask for.")
        elif self.rules.must_claim and any(self._has_book(seat, rank) for rank in self.deck.ranks):
            raise LogError("you hold a whole set, and must claim it first.")
        elif move not in replay.asks_open(seat, hand):
            needs = f"you need {self.deck.show(self.deck.rank_of(move.wanted))} to ask for that."
            raise LogError("you hold that card yourself." if move.wanted in hand else needs)

    def claimants(self) -> list[int]:
        """The seats that may claim a set now."""
        if not self.rules.teams or self.replay.outcome.finished:
            return []
        return list(range(len(self.players)) if self.rules.claim == "any-time" else self.replay.turns.to_claim())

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
        if cards and self._cheats(self.game.seats[move.target]):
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
        shown = lucky and wanted is not None and self.deck.answers(card, wanted) and not self._cheats(seat)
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
            return self.random.random() < 0.4 and self.players[seat] in self.bots
        return self.rules.show_books == "at-once" and self._cheats(seat)

    def _of_rank(self, seat: int, rank: str) -> list[str]:
        return [card for card in self.hands[seat] if card in self.deck.sets[rank]]

    def _has_book(self, seat: int, rank: str) -> bool:
        return len(self._of_rank(seat, rank)) >= self.replay.book_size(rank)

    def _has_only_books(self, seat: int) -> bool:
        return all(self._has_book(seat, self.deck.rank_of(card)) for card in self.hands[seat])

    def _cheats(self, seat: int) -> bool:
        return self.random.random() < self.cheating and self.players[seat] in self.bots

    def _record(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Correct):  # It strikes a ruling, which was no part of the play.
            return
        self.replay.apply(self.replay.next_entry(event))
        for bot in self.bots.values():
            bot.observe(event)


def _moved(cards: Iterable[str], source: list[str], destination: list[str]) -> bool:
    for card in cards:
        if card not in source:
            return False
        source.remove(card)
        destination.append(card)
    return True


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
