"""A dealer for the exchange and passing games, which writes down every card."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from referee.english import does, opening, whom
from referee.errors import LogError
from referee.events import (
    Barter,
    Buy,
    Call,
    Cards,
    Deal,
    Discard,
    Draw,
    End,
    Event,
    Hand,
    Judgement,
    Knock,
    Pass,
    PassCards,
    Reveal,
    Round,
    Signal,
    Spare,
    Swap,
    Take,
)  # fmt: skip
from referee.family.dealer import Announcement, Dealer, Dealing, Middle, Turn, Tutor
from referee.family.offers import OpenMove, event_of, move_for
from referee.family.own_rules import not_allowed
from referee.family.sight import EVERYTHING
from referee.matches.bots import MatchBot, Matter, RandomBot, partings, shuffled
from referee.matches.exchange import ExchangeMove, ExchangeReplay
from referee.matches.hints import rule_of_thumb
from referee.matches.passing import PassingReplay
from referee.matches.pile import PileReplay
from referee.matches.replay import MatchReplay
from referee.matches.replays import replay_of
from referee.matches.scene import SPARE
from referee.matches.scoring import called_on
from referee.matches.shorthand import check_held, how_to_move, move_in
from referee.matches.turn_forms import fan, turn_forms
from referee.model.log import Log

T = TypeVar("T")
_DEALS_FOR_CHIPS = 3
_LONGEST_DEAL = 300
_SIGN_GETS_THROUGH = 0.75
"""The chance that a partner sees the sign for four of a kind before an opponent does."""
_FALSE_ALARM = 0.005
"""The chance that a player without it seems to make the sign."""


Play = Generator[Turn, OpenMove, T]
"""A stretch of play. It yields each turn that someone has to decide, and is sent the move."""


class MatchDealer(Dealer):
    """The replay holds the hands and says what is lawful. A card is chosen only when it leaves the stock.

    A hand that is won is shown, called or signalled for its player. Where all move at once, they choose one after
    another, and nothing is written until the last has. A log that a dealer wrote can be taken up after any of its
    lines, since a crash may have cut it there.
    """

    replay: MatchReplay
    bots: Mapping[str, MatchBot]

    def __init__(self, log: Log, random: Random, bots: Mapping[str, MatchBot], cheating: float = 0.0) -> None:
        super().__init__(log, random, cheating)
        self.replay = replay_of(log.before(1), EVERYTHING)
        self.bots, self.breaks = bots, [0]
        for event in log.events:
            self._record(event)
        self._match = self._rest_of_match()
        self._due: Turn | None = None
        if self._is_as_a_dealer_left_it():
            self._due = next(self._match, None)
        elif not self._is_over():
            raise LogError("the game cannot be taken up, because a dealer could not have written it.", log.source)

    def _is_as_a_dealer_left_it(self) -> bool:
        """A dealer names each hand before play goes on, and lets the cards decide a deal."""
        replay = self.replay
        if replay.said:
            return False
        unnamed = [seat for seat in replay.in_play if replay.scene.unknown(seat)]
        moves = [move for move in self._since(replay.scene.at + 1) if not isinstance(move, Deal | Judgement)]
        if not (unnamed and moves):
            return True
        last = moves[-1]
        return isinstance(last, Swap) and last.take is None and replay.names(unnamed) == [last.player]

    def _since(self, at: int | None) -> list[Event]:
        """The events from that entry on; none if there is no such entry yet."""
        return [] if at is None else [entry.event for entry in self.replay.entries[at:]]

    def next_seat(self) -> int | None:
        return None if self._due is None else self.game.seats[self._due.player]

    def turn_of(self, seat: int) -> Turn:
        return self._due if self._due and seat == self.next_seat() else self._turn(seat)

    @property
    def stock(self) -> Sequence[str]:
        return self.replay.scene.unseen()

    @property
    def middle(self) -> Middle:
        replay, events = self.replay, self.replay.rules.events
        if not isinstance(replay, ExchangeReplay):
            return Middle()
        stock = replay.scene.stock if Draw in events or Buy in events else None
        if not replay.rules.spare_size:
            return Middle(stock)
        face_up = replay.scene.known(SPARE)
        spare = [*face_up, *[None] * replay.scene.unknown(SPARE)]
        return Middle(stock, spare, "Discard" if Take in events else "Spare")

    def checked(self, move: OpenMove) -> OpenMove:
        turn = self._due
        assert turn is not None
        self._check_turn(move.player or turn.player, [self.next_seat()])
        for card in move.give:
            check_held(card, turn)
        if move.event == "swap":
            move = self._in_full(move, turn)
        if move not in turn.moves:
            self._check_own_rules(move)
            raise LogError(f"you cannot do that now. {how_to_move(turn)}")
        return move

    def _check_own_rules(self, move: OpenMove) -> None:
        replay = self.replay
        if self.game.validators and isinstance(replay, ExchangeReplay):
            breach = replay.own_rule_against(event_of(move, self.game))
            if breach:
                raise LogError(not_allowed(breach.accusation))

    def _in_full(self, swap: OpenMove, turn: Turn) -> OpenMove:
        """The swap as it is offered: with every card named, and in order."""
        give, take = swap.give or turn.hand, swap.take or turn.spare
        if missing := [card for card in take if card not in turn.spare]:
            there = f"{self.deck.show(missing[0])} is not in the spare" if turn.spare else "no spare is face up"
            raise LogError(f"{there}. {how_to_move(turn)}")
        return move_for(Swap(turn.player, tuple(sorted(give)), tuple(sorted(take)) or None), self.game)

    def play(self, seat: int, move: OpenMove) -> None:
        try:
            self._due = self._match.send(move)
        except StopIteration:
            self._due = None

    def play_bot(self, seat: int) -> None:
        turn = self.turn_of(seat)
        self.play(seat, self._foul(seat, turn) or self.bots[turn.player].choose(turn))

    def _foul(self, seat: int, turn: Turn) -> OpenMove | None:
        """If the bot cheats now: it throws back the card that it has just taken, or swaps a forbidden number."""
        if turn.matter not in (Matter.TURN, Matter.LAST_TURN, Matter.DISCARD) or self.random.random() >= self.cheating:
            return None
        if turn.matter == Matter.DISCARD:
            card = next((card for card in turn.hand if card not in partings(turn)), turn.hand[0])
            return move_for(Discard(turn.player, card), self.game)
        replay = self.replay
        assert isinstance(replay, ExchangeReplay)
        forbidden = [size for size in range(1, len(turn.hand) + 1) if size not in replay.rules.exchange]
        swaps = replay.swaps(seat, forbidden[0]) if forbidden and Swap in replay.rules.events else []
        return move_for(self.random.choice(swaps), self.game) if swaps else None

    def before_last_move_of(self, player: str) -> int | None:
        if any(move.event == "buy" and move.take for move in self.turn_of(self.game.seats[player]).moves):
            return len(self.events)
        chosen = (at for at, event in enumerate(self.events) if _was_chosen_by(player, event, self.replay))
        return max(chosen, default=None)

    def announce(self, event: Announcement) -> None:
        super().announce(event)
        if isinstance(event, End):
            self._due = None

    def _record(self, event: Event) -> None:
        """In a simulation of a match, each event counts as a move."""
        super()._record(event)
        self.breaks.append(len(self.events))

    def _turn(self, seat: int, matter: str = "", moves: Iterable[Event] = (), cue: str = "") -> Turn:
        known, offers = self.replay.scene.known, [move_for(move, self.game) for move in moves]
        return Turn(self.game, self.players[seat], known(seat), offers, known(SPARE), matter, cue)

    def _is_over(self) -> bool:
        """After a whole match, or three deals of a game that has no end of its own."""
        outcome = self.replay.standing()
        has_run_its_course = self.replay.stopped or bool(outcome.lost) or len(outcome.deals) >= _DEALS_FOR_CHIPS
        return outcome.finished and has_run_its_course

    def _rest_of_match(self) -> Play[None]:
        replay = self.replay
        while not replay.stopped:
            self._name_hands()
            if isinstance(replay, PassingReplay):
                yield from self._passing(replay)
            elif isinstance(replay, ExchangeReplay):
                yield from self._taking_turns(replay) if replay.rules.turns else self._racing(replay)
            if self._is_over():
                return
            self._record(Round())

    # Taking turns

    def _taking_turns(self, replay: ExchangeReplay) -> Play[None]:
        has_sat_on_it = self._is_as_stored and _with_closing_hands(replay)
        sits_on_it = self.cheating and (has_sat_on_it or self.random.random() < max(self.cheating, 0.5))
        while replay.ended_at is None:
            if isinstance(replay, PileReplay) and (seat := replay.discarding) is not None:
                move = yield self._turn(seat, Matter.DISCARD, _unavoidable(replay, seat), "Which card do you discard?")
                self._record(event_of(move, self.game))
                continue
            holders = _with_closing_hands(replay)
            if holders and not (sits_on_it and all(name in self.bots for name in replay.names(holders))):
                self._reveal([holders[0], *replay.opponents_of(holders[0])])
                return
            if (offered := replay.offered_to()) is not None:
                yield from self._offer_spare(replay, offered)
            elif replay.sweep_due or replay.scene.unknown(SPARE):
                self._record(Spare(self._draw(replay.rules.spare_size)))
            elif (last := replay.may_still_knock) is not None and (yield from self._knocks_as_well(replay, last)):
                self._record(Knock(self.players[last]))
            elif moves := replay.keeping_own_rules(replay.moves_of(replay.turn)):
                self._record((yield from self._exchange(replay, replay.turn, moves)))
            else:
                self._skip(replay.turn)
        if not replay.stopped:
            self._reveal(replay.in_play)

    def _offer_spare(self, replay: ExchangeReplay, seat: int) -> Play[None]:
        move = yield self._turn(seat, Matter.GAMBLE, _unavoidable(replay, seat), "The spare is face down.")
        self._record(event_of(move, self.game))
        self._name_hands()

    def _knocks_as_well(self, replay: ExchangeReplay, seat: int) -> Play[bool]:
        """A pass here is no move, and is not written down."""
        player = self.players[seat]
        if replay.own_rule_against(Knock(player)):
            return False
        move = yield self._turn(seat, Matter.GAMBLE, [Knock(player), Pass(player)], "Do you knock as well?")
        return move.event == "knock"

    def _exchange(self, replay: ExchangeReplay, seat: int, lawful_moves: Iterable[Event]) -> Play[Event]:
        """An ordinary turn."""
        moves: list[Event] = []
        for lawful in lawful_moves:
            moves += self._barters(seat) if isinstance(lawful, Barter) else [lawful]
        matter, cue = (Matter.LAST_TURN, "This is your last turn.") if replay.last_turns else (Matter.TURN, "")
        move = yield self._turn(seat, matter, moves, cue)
        if move.event == "buy":
            return (yield from self._buy(replay, seat))
        if move.event == "barter":
            return (yield from self._barter(replay, seat, move.give))
        if move.event == "draw":
            return Draw(self.players[seat], self._draw(1)[0])
        return event_of(move, self.game)

    def _buy(self, replay: ExchangeReplay, seat: int) -> Play[Event]:
        """The player sees the card that is bought before putting one under the stock."""
        bought = replay.scene.known(replay.top_of_stock()) or self._draw(1)
        hand, cue = replay.scene.known(seat) + bought, f"You buy {self.deck.show_all(bought)}. "
        buys = [Buy(self.players[seat], (card,), bought) for card in hand]
        move = yield self._turn(seat, Matter.PARTING, buys, cue + "Which card goes under the stock?")._replace(
            hand=hand
        )
        return event_of(move, self.game)

    def _barter(self, replay: ExchangeReplay, seat: int, give: Cards) -> Play[Event]:
        """A neighbour who will not barter must knock."""
        player, left = self.players[seat], self.replay.left_of(seat)
        refusal, cue = Knock(self.players[left]), opening(f"{does(player, 'offers')} to barter with you.")
        reply = yield self._turn(left, Matter.BARTER, [*self._barters(left), *replay.keeping_own_rules([refusal])], cue)
        return Barter(player, give, reply.give) if reply.give else refusal

    def _barters(self, seat: int) -> list[Event]:
        return [Barter(self.players[seat], (card,)) for card in self.replay.scene.known(seat)]

    # Racing

    def _racing(self, replay: ExchangeReplay) -> Play[None]:
        """There are no turns, so each player gets two chances at each spare, in an order drawn by lot."""
        people = [seat for seat in replay.in_play if self.players[seat] not in self.bots]
        # A game that is taken up goes on with the same spare, and the people, if there are any, get the chance at it.
        waiting = (people or list(replay.in_play)) if replay.scene.known(SPARE) else []
        while replay.ended_at is None:
            if not waiting:
                if replay.scene.known(SPARE) and replay.scene.stock < replay.rules.hand_size:
                    return
                self._record(Spare(self._draw()))
                waiting = shuffled(replay.in_play, self.random) * 2
            seat = waiting.pop(0)
            yield from self._grab(replay, seat)
            if replay.ended_at is None and (self._has_goal(seat) or self.random.random() < _FALSE_ALARM):
                yield from self._sign(replay, seat)
        if isinstance(call := replay.entries[replay.ended_at].event, Call):
            self._reveal(replay.side_of(called_on(replay, call)[0]))

    def _grab(self, replay: ExchangeReplay, seat: int, cue: str = "", invited: Call | None = None) -> Play[None]:
        """A person's pass is written down, so that it can be taken back. A bot's is not."""
        calls = replay.keeping_own_rules(replay.calls_of(seat))
        turn = self._turn(seat, Matter.RACE, [*_unavoidable(replay, seat), *calls], cue)
        move = yield turn._replace(invited=move_for(invited, self.game) if invited and invited in calls else None)
        if move.event != "pass" or turn.player not in self.bots:
            self._record(event_of(move, self.game))

    def _sign(self, replay: ExchangeReplay, seat: int) -> Play[None]:
        """The seat makes the secret sign, or seems to, and someone sees it and may call."""
        own_side = self.random.random() < _SIGN_GETS_THROUGH
        callers = replay.side_of(seat) if own_side else replay.opponents_of(seat)
        calls = [call for caller in callers for call in replay.calls_of(caller) if seat in called_on(replay, call)]
        doubles = [call for call in calls if replay.rules.calls[call.call] == "both"]
        sure = [c for c in doubles if c.player != replay.players[seat] and self._has_goal(replay.seats[c.player])]
        call = self.random.choice(sure or [call for call in calls if call not in doubles])
        cue = f"{'Your partner' if own_side else 'An opponent'}, {self.players[seat]}, seems to make a sign."
        yield from self._grab(replay, replay.seats[call.player], cue, call)

    def _has_goal(self, seat: int) -> bool:
        return self.replay.holds(seat, self.replay.rules.goal)

    # Passing

    def _passing(self, replay: PassingReplay) -> Play[None]:
        self._follow_calls(replay)  # A game that is taken up may have stopped at one.
        if not replay.may_pass():
            return
        for _ in range(_LONGEST_DEAL):
            for seat in shuffled(replay.in_play, self.random):
                if self._has_goal(seat) or self._bluffs(seat):
                    self._record(replay.claims_of(seat)[0])
                    self._follow_calls(replay)
                    if not replay.may_pass():
                        return
            cards = {}
            for seat in replay.in_play:
                player, left = self.players[seat], self.players[replay.left_of(seat)]
                passes = [PassCards({player: card}) for card in replay.scene.known(seat)]
                move = yield self._turn(seat, Matter.PARTING, passes, f"Which card do you pass to {whom(left)}?")
                cards[player] = move.give[0]
            self._record(PassCards(cards))

    def _bluffs(self, seat: int) -> bool:
        return self.random.random() < self.cheating / 5 and self.players[seat] in self.bots and not self._is_as_stored

    def _follow_calls(self, replay: PassingReplay) -> None:
        """Whoever has called shows the hand. A signal is first followed by the others, in an order drawn by lot."""
        calls = (event for event in self._since(replay.ended_at) if isinstance(event, Call | Signal))
        callers = [replay.seats[call.player] for call in calls]
        if callers and not replay.rules.calls:
            for seat in shuffled(
                [seat for seat in replay.opponents_of(callers[0]) if seat not in callers], self.random
            ):
                self._record(Signal(self.players[seat]))
            callers = callers[:1]
        self._reveal(callers)

    # Cards

    def _draw(self, number: int | None = None) -> Cards:
        cards = self.random.sample(self.stock, number or self.replay.rules.hand_size)
        return tuple(self.deck.in_order(cards))

    def _name_hands(self) -> None:
        """Choose the cards of each hand that has just been dealt, or taken face down from the spare."""
        replay = self.replay
        for seat in filter(replay.scene.unknown, replay.in_play):
            is_swapped = any(isinstance(event, Swap) for event in self._since(replay.scene.at + 1))
            self._record((Hand if is_swapped else Deal)(self.players[seat], self._draw()))

    def _reveal(self, seats: Iterable[int]) -> None:
        """A hand is shown once."""
        for seat in seats:
            player, lately = self.players[seat], self._since(self.replay.ended_at)
            if not any(isinstance(event, Reveal) and event.player == player for event in lately):
                self._record(Reveal(player, tuple(self.deck.in_order(self.replay.scene.known(seat)))))


def _with_closing_hands(replay: ExchangeReplay) -> list[int]:
    return [seat for seat in replay.in_play if replay.holds(seat, replay.rules.closing_hand)]


def _unavoidable(replay: ExchangeReplay, seat: int) -> Sequence[Event]:
    """The choices of a player who cannot be skipped. If a user's own rules forbid them all, one must still be made."""
    moves = replay.moves_of(seat)
    return replay.keeping_own_rules(moves) or moves


def _was_chosen_by(player: str, event: Event, replay: MatchReplay) -> bool:
    if isinstance(replay, PassingReplay):  # Calls and signals are made for the players.
        return isinstance(event, PassCards) and player in event.cards
    return isinstance(event, ExchangeMove | Call) and event.player == player


def _bot(log: Log, player: str, level: str, random: Random) -> MatchBot:
    return (RandomBot if level == "random" else MatchBot)(log.game, random)


def _tutor(log: Log, seat: int) -> Tutor:
    from referee.matches.tutor import MatchTutor  # It needs numpy, and a game between bots does not.

    return MatchTutor(log, seat)


DEALING = Dealing(
    as_run=lambda log: log,
    dealer=MatchDealer,
    player=_bot,
    has_coach=False,
    move_in=move_in,
    how_to_move=how_to_move,
    rule_of_thumb=rule_of_thumb,
    tutor=_tutor,
    choices=(Swap, Draw, Take, Discard, Buy, Barter, PassCards, Pass, Knock, Call),
    forms=turn_forms,
    fan=fan,
)
