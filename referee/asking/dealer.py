"""A dealer for the asking games: holds the real cards, answers asks, and writes down all that happens."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.bots import LEVELS, Bot
from referee.asking.forbidden import rule_broken
from referee.asking.replay import AskingReplay
from referee.asking.shorthand import how_to_move, move_in
from referee.asking.stalemate import Progress, progress_of
from referee.asking.turn_forms import fan, turn_forms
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
    Skip,
)
from referee.family import dealer
from referee.family.dealer import Dealing, Turn, Tutor
from referee.family.offers import OpenMove, ask_move, event_of, move_for
from referee.model.log import Log


class _Decision(NamedTuple):
    """The seat that play waits for. If it has `passes`, it is to name who goes on, and otherwise to ask or claim."""

    seat: int
    passes: Sequence[PassTurn] = ()


class Dealer(dealer.Dealer):
    """Draws and books are made for everyone.

    A log that is taken up must name every card that was dealt, drawn or handed over. The `bots`, which must be new,
    are told all that has happened. `events` goes on with any draw or book that was still due, but a bot that may be
    sitting on a book keeps it until its turn.
    """

    replay: AskingReplay
    bots: Mapping[str, Bot]

    def __init__(self, log: Log, random: Random, bots: Mapping[str, Bot], cheating: float = 0.0) -> None:
        super().__init__(log, random, cheating)
        self.replay, self.rules, self.bots = AskingReplay(in_the_open(log)), log.game.asking_rules, bots
        self.hands: list[list[str]] = [[] for _ in self.players]
        self._stock = random.sample(self.deck.cards, len(self.deck.cards))
        self._sitting_on: set[tuple[int, str]] = set()
        self._seen_with: dict[str, str] = {}
        """For each card that has changed hands in the open, who got it last."""
        if log.events:
            self._take_up(log)
        self._deal()
        sitting = list(filter(self._may_sit_on_books, range(len(self.players)))) if self._is_as_stored else []
        for seat in range(len(self.players)):
            if seat not in sitting:
                self.show_books(seat)
        self.breaks.append(len(self.events))

    @property
    def stock(self) -> Sequence[str]:
        return self._stock

    @property
    def is_stuck(self) -> bool:
        return progress_of(self.replay) is Progress.STUCK

    def _deal(self) -> None:
        """Give a hand to each player who has had none."""
        dealt = {event.player for event in self.events if isinstance(event, Deal)}
        for seat, size in enumerate(self.game.hand_sizes(self.replay.dealer)):
            if self.players[seat] not in dealt:
                self.hands[seat] = [self._stock.pop() for _ in range(size)]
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
                return _moved(cards, self._stock, hands[player])
            case Draw(player, str(card)):
                return _moved([card], self._stock, hands[player])
            case Ask(player, target):
                return _moved(event.handed, hands[target], hands[player])
            case Book(player, rank, cards):
                return _moved(cards or self.deck.sets[rank], hands[player], [])
            case Claim(holders=dict()):
                return all(_moved([card], hands[holder], []) for card, holder in event.true_holders.items())
        return isinstance(event, Judgement | End | Result | Reveal | Skip | PassTurn) or self.strikes_a_ruling(event)

    def next_seat(self) -> int | None:
        due = self._go_on()
        return None if due is None else due.seat

    def _go_on(self) -> _Decision | None:
        """Make the draws, books and skips that come before the next decision. None if the game is over."""
        while not self.replay.outcome.finished:
            turns = self.replay.turns
            if debtors := [seat for seat in turns.debts if turns.owes(seat)]:
                self._draw_all(debtors[0])
                self.show_books(debtors[0])
                continue
            if passes := self._passes_to_choose_from():
                return _Decision(self.game.seats[passes[0].player], passes)
            route = turns.routes_in_order()[0]
            if not route.refills and self._has_no_lawful_ask(route.seat):
                self._skip(route.seat)
                continue
            if not route.refills:
                return _Decision(route.seat)
            seat = route.refills[0]
            for _ in range(min(self.rules.refills, len(self._stock))):
                self._draw(seat)
            self.show_books(seat)
        return None

    def _has_no_lawful_ask(self, seat: int) -> bool:
        """Whether a user's own rules forbid every ask that the game allows. A player in a team can still claim."""
        if not self.game.validators or self.rules.teams or self._has_only_books(seat):
            return False
        return not any(self.replay.lawful_asks(seat, self.hands[seat]))

    def _passes_to_choose_from(self) -> list[PassTurn]:
        """A person who is left with the turn and no cards names who goes on, if there is a choice."""
        seat = self.replay.turns.holder()
        if seat is None or self.hands[seat] or self.players[seat] in self.bots:
            return []
        passes = self.replay.passes_open(seat)
        return passes if len(passes) > 1 else []

    # What is on offer

    def turn_of(self, seat: int) -> Turn:
        return self._turn(seat, self._go_on())

    def _turn(self, seat: int, due: _Decision | None) -> Turn:
        turn = Turn(self.game, self.players[seat], tuple(self.deck.in_order(self.hands[seat])))
        sets = self.replay.sets_in_play() if seat in self.claimants() else []
        claims = [self._plain_claim(seat, name) for name in sets]
        if due is None or seat != due.seat:
            return turn._replace(moves=claims)
        if due.passes:
            moves = [move_for(event, self.game) for event in due.passes]
            return turn._replace(moves=moves + claims, matter="pass-turn", cue="You are out of cards. Who goes on?")
        asks = self.replay.asks_open(seat, turn.hand)
        return turn._replace(moves=asks + claims, matter="ask" if asks else "claim")

    def _plain_claim(self, seat: int, name: str) -> OpenMove:
        """It names the teammate who was last seen to get each card; or else the one with most cards."""
        player, team = self.players[seat], self.replay.side_of(seat)
        partners = sorted((mate for mate in team if mate != seat), key=lambda mate: -len(self.hands[mate]))
        named = self.replay.names(partners) or [player]
        holders = {}
        for card in self.deck.sets[name]:
            if card in self.hands[seat]:
                holders[card] = player
            else:
                holders[card] = self._seen_with[card] if self._seen_with.get(card) in named else named[0]
        return move_for(Claim(player, name, holders), self.game)

    def claimants(self) -> list[int]:
        """The seats that may claim a set now."""
        if not self.rules.teams or self.replay.outcome.finished:
            return []
        return list(range(len(self.players)) if self.rules.claim == "any-time" else self.replay.turns.to_claim())

    def checked(self, move: OpenMove) -> OpenMove:
        if move.event not in ("ask", "claim", "pass-turn"):
            raise LogError("that is no move to choose: the dealer sees to draws and books.")
        due = self._go_on()
        on_turn = [] if due is None else [due.seat]
        self._check_turn(move.player, self.claimants() if move.event == "claim" else on_turn)
        turn = self._turn(self.game.seats[move.player or ""], due)
        if move.event == "claim":
            self._check_claim(move, turn)
        elif move not in turn.moves:
            raise LogError(self._why_not(move, turn))
        return move

    def _check_claim(self, move: OpenMove, turn: Turn) -> None:
        if move.set not in self.replay.sets_in_play():
            raise LogError(f"{move.set} has been claimed already.")
        named, claim = set((move.holders or {}).values()), Claim(turn.player, move.set, move.holders)
        is_challenge = self.rules.challenge and self.rules.is_challenge(claim, self.game.seats)
        if not (named and (is_challenge or named.issubset(self.game.side_of(turn.player)))):
            challenge = ", and a challenge who of the other" if self.rules.challenge else ""
            raise LogError(f"a claim says who of your own team holds each card{challenge}.")

    def _why_not(self, move: OpenMove, turn: Turn) -> str:
        """The rule that keeps an ask, or a pass of the turn, from being on offer."""
        if turn.matter == "pass-turn":
            return f"you are out of cards. {how_to_move(turn)}"
        if not (move.target and move.wanted):
            return "you name who goes on only when you are out of cards."
        if move.wanted not in self.deck.places:
            return "say just what you ask for."
        return f"{rule_broken(self.replay, move, turn.hand)}."

    def before_last_move_of(self, player: str) -> int | None:
        moves = ((at, event) for at, event in enumerate(self.events) if isinstance(event, Ask | Claim | PassTurn))
        return max((at for at, event in moves if event.player == player), default=None)

    # Moves

    def play_bot(self, seat: int) -> None:
        if not self.show_books(seat, all_of_them=self._has_only_books(seat)):
            move = self._perhaps_foul(seat, self.bots[self.players[seat]].move())
            self.play(seat, move)
            if move.event == "claim" and (passes := self.replay.passes_open(seat)) and self.random.random() < 0.5:
                self._record(self.random.choice(passes))
        self.breaks.append(len(self.events))

    def _perhaps_foul(self, seat: int, move: OpenMove) -> OpenMove:
        """A bot that cheats asks when it should claim, or asks for something that it may not."""
        if move.event == "claim" and self.rules.must_claim and self._cheats(seat):
            hand = [card for card in self.hands[seat] if not self._has_book(seat, self.deck.rank_of(card))]
            return next(iter(self.replay.asks_open(seat, hand)), move)
        if move.event == "ask" and self._cheats(seat):
            names: Sequence[str] = self.deck.ranks
            if not self.rules.bare_ranks:
                names = [*self.hands[seat], *self.random.sample(self.deck.cards, 4)]
            target = self.players[self.random.choice(self.replay.targets(seat))]
            return ask_move(self.players[seat], target, self.random.choice(names))
        return move

    def play(self, seat: int, move: OpenMove) -> None:
        if move.set:
            actual = {card: self.players[self._take(card)] for card in self.deck.sets[move.set]}
            holders = dict(move.holders or {})
            self._record(Claim(move.player, move.set, holders, None if actual == holders else actual))
        elif move.target and move.wanted:
            self._ask(seat, move.target, move.wanted)
        else:
            self._record(event_of(move, self.game))

    def _ask(self, seat: int, target: str, wanted: str) -> None:
        hand = self.hands[self.game.seats[target]]
        cards = [card for card in self.deck.sets.get(wanted, [wanted]) if card in hand]
        if self.rules.give == "one":
            cards = self.random.sample(cards, min(len(cards), 1))
        if cards and self._cheats(self.game.seats[target]):
            cards = cards[: self.random.randrange(len(cards))]
        for card in cards:
            hand.remove(card)
        self.hands[seat] += cards
        self._record(Ask(self.players[seat], target, wanted, tuple(cards)))
        if seat in self.replay.turns.debts:
            self._draw(seat, wanted)
        self.show_books(seat)

    def _take(self, card: str) -> int:
        seat = next(seat for seat, hand in enumerate(self.hands) if card in hand)
        self.hands[seat].remove(card)
        return seat

    def _draw(self, seat: int, wanted: str | None = None) -> None:
        self.hands[seat].append(card := self._stock.pop())
        lucky = self.rules.is_lucky(completes_book=self._has_book(seat, self.deck.rank_of(card)))
        shown = lucky and wanted is not None and self.deck.answers(card, wanted) and not self._cheats(seat)
        self._record(Draw(self.players[seat], card, shown))

    def show_books(self, seat: int, *, all_of_them: bool = False) -> bool:
        """Lay down the seat's books, but for those that it sits on. Says whether there were any."""
        before = len(self.events)
        for rank in () if self.rules.teams else self._ranks_of_books(seat):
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

    def _may_sit_on_books(self, seat: int) -> bool:
        return self.players[seat] in self.bots and (self.rules.show_books == "optional" or self.cheating > 0)

    def _sits_on(self, seat: int, rank: str) -> bool:
        if self.rules.show_books == "optional" or (seat, rank) in self._sitting_on:
            return self.random.random() < 0.4 and self.players[seat] in self.bots
        return self.rules.show_books == "at-once" and self._cheats(seat)

    def _of_rank(self, seat: int, rank: str) -> list[str]:
        return [card for card in self.hands[seat] if card in self.deck.sets[rank]]

    def _has_book(self, seat: int, rank: str) -> bool:
        return len(self._of_rank(seat, rank)) >= self.replay.book_size(rank)

    def _ranks_of_books(self, seat: int) -> list[str]:
        held = Counter(map(self.deck.rank_of, self.hands[seat]))
        return self.deck.in_order(rank for rank, cards in held.items() if cards >= self.replay.book_size(rank))

    def _has_only_books(self, seat: int) -> bool:
        return all(self._has_book(seat, self.deck.rank_of(card)) for card in self.hands[seat])

    def _cheats(self, seat: int) -> bool:
        return self.random.random() < self.cheating and self.players[seat] in self.bots

    def _record(self, event: Event) -> None:
        super()._record(event)
        if isinstance(event, Correct):
            return
        if isinstance(event, Ask):
            self._seen_with.update(dict.fromkeys(event.handed, event.player))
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
    return Log(replace(log.header, rules=log.header.rules | {"show_books": "at-once"})).under(log.game.validators)


def _bot(log: Log, player: str, level: str, random: Random) -> Bot:
    return LEVELS[level](log, player, random)


def _tutor(log: Log, seat: int) -> Tutor:
    from referee.asking.tutor import AskingTutor  # It needs numpy, and a game between bots may not.

    return AskingTutor(log, seat)


DEALING = Dealing(
    as_run=in_the_open,
    dealer=Dealer,
    player=_bot,
    has_coach=True,
    move_in=move_in,
    how_to_move=how_to_move,
    tutor=_tutor,
    choices=(Ask, Claim, PassTurn),
    forms=turn_forms,
    fan=fan,
)
