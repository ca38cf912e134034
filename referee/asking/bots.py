"""Bots for the asking games. A bot is told only what its seat sees, and differs from the others only in
what it makes of that."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from referee.asking.replay import AskingReplay
from referee.asking.stalemate import Progress, progress_of
from referee.events import Ask, Book, Claim, Deal, Draw, Event, Give
from referee.family.dealer import Turn
from referee.family.offers import OpenMove, ask_move, move_for
from referee.family.sight import Sight
from referee.model.log import Log

_PATIENCE = 24
"""Misses in a row after which a team player gives up on asking, and claims on a guess."""


class Bot:
    """Asks at random. It expects the log to name every card that it is dealt, draws or is handed."""

    def __init__(self, log: Log, player: str, random: Random) -> None:
        self.player, self.seat, self.random = player, log.game.seats[player], random
        self.replay = AskingReplay(log, Sight(self.seat))
        self.deck, self.players = log.game.deck, log.players
        self.hand: set[str] = set()
        self._misses = 0

    def belief(self, seat: int, name: str) -> float:
        """How likely the bot thinks it that another seat holds a card, or a card of a rank."""
        return 0.5 if self.replay.turns.sizes[seat] else 0.0

    def observe(self, event: Event) -> None:
        self.replay.apply(self.replay.next_entry(event))
        self._notice(self.replay.entries[-1].event)

    def _notice(self, event: Event) -> None:
        """Take in an event, as this seat saw it."""
        match event:
            case Deal() if event.player == self.player:
                self.hand = set(event.cards)
            case Draw(card=str(card)) if event.player == self.player:
                self.hand.add(card)
            case Ask():
                self._misses = 0 if event.got else self._misses + 1
                self._pass(event.handed, event.player)
            case Give():
                self._pass(event.cards, event.to)
            case Book() | Claim():
                self.hand.difference_update(self.replay.out_of_play)

    def _pass(self, cards: tuple[str, ...], taker: str) -> None:
        self.hand = self.hand.union(cards) if taker == self.player else self.hand.difference(cards)

    def choose(self, turn: Turn) -> OpenMove:
        """Out of cards, it hands the turn to whoever has most."""
        if turn.matter == "pass-turn":
            passes = {self.replay.seats[move.target]: move for move in turn.moves if move.target}
            return passes[max(passes, key=lambda seat: self.replay.cards_held(seat) or 0)]
        return self.move()

    def move(self) -> OpenMove:
        """To break off a tug of war, it lets half of its moves go at random, unless it is one card short of a book."""
        best = self._best_move()
        if progress_of(self.replay) is Progress.USUAL:
            return best
        rank = self.deck.rank_of(best.wanted or "")
        held = sum(self.deck.rank_of(card) == rank for card in self.hand)
        if held + 1 >= self.replay.book_size(rank) or self.random.random() < 0.5:
            return best
        return self.random.choice(self.replay.asks_open(self.seat, self.hand))

    def _best_move(self) -> OpenMove:
        deck, ranks = self.deck, Counter(map(self.deck.rank_of, self.hand))
        asks = self.replay.asks_open(self.seat, self.hand)
        by_target = ((seat, ask) for seat, name in enumerate(self.players) for ask in asks if ask.target == name)
        options = [(seat, ask.wanted) for seat, ask in by_target if ask.wanted]
        self.random.shuffle(options)
        scores = [0.0 if name in self.hand else self.belief(target, name) for target, name in options]
        if self.replay.rules.teams:
            chance, claim = self._best_claim()
            if chance == 1 or not options or self._misses > _PATIENCE:
                return move_for(claim, self.replay.game)
        merits = [self._merit(p, at, deck.rank_of(name), ranks) for p, (at, name) in zip(scores, options, strict=True)]
        target, name = options[merits.index(max(merits))]
        return ask_move(self.player, self.players[target], name)

    def _merit(self, chance: float, target: int, rank: str, held: Counter[str]) -> tuple[float, ...]:
        """How good an ask is. `held` is how many of each rank the bot has."""
        return (chance,)

    def _best_claim(self) -> tuple[float, Claim]:
        replay, sets = self.replay, self.replay.sets_in_play()
        claims = [self._placed(rank, replay.side_of(self.seat)) for rank in sets]
        for rank in sets if replay.rules.challenge else ():
            if self.hand.isdisjoint(self.deck.sets[rank]):
                claims.append(self._placed(rank, replay.opponents_of(self.seat)))
        return max(claims, key=lambda claim: claim[0])

    def _placed(self, rank: str, team: Sequence[int]) -> tuple[float, Claim]:
        """The likeliest claim that names only these seats, with its chance."""
        chance, holders = 1.0, {}
        for card in self.deck.sets[rank]:
            odds = {mate: self.belief(mate, card) if mate != self.seat else 0.0 for mate in team}
            holder = self.seat if card in self.hand else max(odds, key=odds.__getitem__)
            chance *= 1 if card in self.hand else odds[holder]
            holders[card] = self.players[holder]
        return chance, Claim(self.player, rank, holders)


class RememberingBot(Bot):
    """Remembers who was seen with what and who denied what, as an attentive player does, but does not count."""

    def __init__(self, log: Log, player: str, random: Random) -> None:
        super().__init__(log, player, random)
        self._has: list[set[str]] = [set() for _ in self.players]
        self._lacks: list[set[str]] = [set() for _ in self.players]

    def belief(self, seat: int, name: str) -> float:
        if not self._could_have(seat, name):
            return 0.0
        if name in self._has[seat]:
            return 1.0
        others = [other for other in range(len(self.players)) if other not in (seat, self.seat)]
        in_a_hand = not self.deck.is_rank(name) and not self.replay.turns.stock
        if in_a_hand and not any(self._could_have(other, name) for other in others):
            return 1.0
        return 0.5 if self.deck.rank_of(name) in self._has[seat] else 0.25

    def _could_have(self, seat: int, name: str) -> bool:
        return bool(self.replay.turns.sizes[seat]) and name not in self._lacks[seat]

    def _merit(self, chance: float, target: int, rank: str, held: Counter[str]) -> tuple[float, ...]:
        stuck = self._misses > len(self.players)  # Then it tries its other ranks too.
        return chance, 0 if stuck else held[rank]

    def _notice(self, event: Event) -> None:
        super()._notice(event)
        seats = self.replay.seats
        match event:
            case Ask():
                asker, target = seats[event.player], seats[event.target]
                self._note(target, event.wanted, holds=False)
                if not self.replay.rules.ask_without_rank:
                    self._note(asker, self.deck.rank_of(event.wanted), holds=True)
                if not self.replay.rules.ask_held and not self.deck.is_rank(event.wanted):
                    self._note(asker, event.wanted, holds=False)
                if event.got and self.replay.rules.give == "one":
                    self._lacks[target].discard(event.wanted)
                self._seen_with(asker, event.handed)
            case Give():
                self._seen_with(seats[event.to], event.cards)
            case Draw():
                drawer = seats[event.player]
                self._lacks[drawer] = set(self.replay.out_of_play)
                self._seen_with(drawer, (event.card,) if event.card else ())
            case Book() | Claim():
                self._seen_with(None, self.replay.out_of_play)
                player, rank = (
                    (event.player, event.rank) if isinstance(event, Book) else (event.claimants[0], event.set)
                )
                self._has[seats[player]].discard(rank)

    def _seen_with(self, owner: int | None, cards: Sequence[str]) -> None:
        for card in cards:
            for seat in range(len(self.players)):
                self._note(seat, card, holds=seat == owner)
            if owner is not None:
                self._note(owner, self.deck.rank_of(card), holds=True)

    def _note(self, seat: int, name: str, *, holds: bool) -> None:
        (self._has if holds else self._lacks)[seat].add(name)
        (self._lacks if holds else self._has)[seat].discard(name)


class CountingBot(RememberingBot):
    """Works out the odds from its seat, so it takes every sure card and never makes a hopeless ask."""

    def __init__(self, log: Log, player: str, random: Random) -> None:
        from referee.asking.odds.tracker import Tracker

        super().__init__(log, player, random)
        self._tracker = Tracker(self.replay)

    def belief(self, seat: int, name: str) -> float:
        return self._tracker.chance(seat, name)

    def _merit(self, chance: float, target: int, rank: str, held: Counter[str]) -> tuple[float, ...]:
        """Simply the likeliest ask loses to mere memory: it opens ranks that others then collect, and the odds
        do not know that players ask for what they have most of. So ranks in play come first."""
        if self.replay.rules.bare_ranks:
            return (chance,)
        return chance == 1, chance > 0, rank in self._has[target], held[rank], round(chance, 9)


class CoachedBot(CountingBot):
    """Makes the coach's best move. It does without the exact odds, which the coach's own reckoning comes near."""

    def __init__(self, log: Log, player: str, random: Random) -> None:
        from referee.asking.coach.seat import Seat

        super().__init__(log, player, random)
        self._coached = Seat(log, self.seat)

    def observe(self, event: Event) -> None:
        super().observe(event)
        self._coached.observe(event)

    def _best_move(self) -> OpenMove:
        return self._coached.best_move(*self._coached.weigh(self.hand, self.belief))


LEVELS: dict[str, type[Bot]] = {"random": Bot, "remembering": RememberingBot, "exact": CountingBot, "coach": CoachedBot}
