"""Plays matches of the exchange and passing games, with bots and at most one person, and writes down every card."""

from collections.abc import Generator, Iterable, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeVar

from referee.english import does, opening, whom
from referee.events import (
    Barter,
    Buy,
    Call,
    Cards,
    Deal,
    Discard,
    Draw,
    Event,
    Hand,
    Knock,
    Pass,
    PassCards,
    Reveal,
    Round,
    Spare,
    Swap,
    Take,
)  # fmt: skip
from referee.matches.bots import MatchBot, shuffled
from referee.matches.exchange import ExchangeMove, ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.pile import PileReplay
from referee.matches.replay import MatchReplay
from referee.matches.scene import SPARE
from referee.matches.scoring import called_on

T = TypeVar("T")
_DEALS_FOR_CHIPS = 3
_LONGEST_DEAL = 300
_SIGN_GETS_THROUGH = 0.75
"""The chance that a partner sees the sign for four of a kind before an opponent does."""


class Choice(NamedTuple):
    """What the person has to decide: one of the `moves`, or which of the `cards` to part with. `cue` says why."""

    moves: Sequence[Event] = ()
    cards: Cards = ()
    cue: str = ""
    invited: Call | None = None
    """The call that a sign invites."""


Play = Generator[Event | Choice, Any, T]
"""Yields each event, to be applied to the replay before the next; and each `Choice`, to be sent its answer."""


class MatchDealer:
    """The replay holds the hands and says what is lawful. A card is chosen only when it leaves the stock.

    `person` is the seat that is no bot's. A hand that is won is shown, called or signalled for it.
    """

    def __init__(self, replay: MatchReplay, random: Random, cheating: float = 0.0, person: int | None = None) -> None:
        self._replay, self._random, self._cheating, self._person = replay, random, cheating, person
        self._bot = MatchBot(replay.rules, random)

    def play(self, moves: int) -> list[Event]:
        """Let the bots make so many moves."""
        for event in islice(self.match(), max(moves, 0)):
            assert not isinstance(event, Choice)
            self._replay.apply(self._replay.next_entry(event))
        return [entry.event for entry in self._replay.entries]

    @property
    def is_over(self) -> bool:
        """After a whole match, or three deals of a game that has no end of its own."""
        outcome = self._replay.standing()
        return outcome.finished and (bool(outcome.lost) or len(outcome.deals) >= _DEALS_FOR_CHIPS)

    def match(self) -> Play[None]:
        """The rest of the match, from its start or from any `Choice`."""
        replay = self._replay
        while not self.is_over:
            yield from (Deal(replay.players[s], self._draw()) for s in replay.in_play if replay.scene.unknown(s))
            if isinstance(replay, PassingReplay):
                yield from self._passing(replay)
            elif isinstance(replay, ExchangeReplay):
                yield from self._taking_turns(replay) if replay.rules.turns else self._racing(replay)
            if not self.is_over:
                yield Round()

    # Taking turns

    def _taking_turns(self, replay: ExchangeReplay) -> Play[None]:
        sits_on_it = self._cheating and self._random.random() < max(self._cheating, 0.5)
        while replay.ended_at is None:
            if isinstance(replay, PileReplay) and replay.discarding is not None:
                yield from self._discard(replay, replay.discarding)
                continue
            holders = [seat for seat in replay.in_play if replay.holds(seat, replay.rules.closing_hand)]
            if holders and not sits_on_it:
                yield from self._reveal([holders[0], *replay.opponents_of(holders[0])])
                return
            if (offered := replay.offered_to()) is not None:
                yield from self._offer(offered, replay.moves_of(offered))
            elif replay.sweep_due or replay.scene.unknown(SPARE):
                yield Spare(self._draw(replay.rules.spare_size))
            elif replay.may_still_knock is not None and (yield from self._knocks_as_well(replay.may_still_knock)):
                yield Knock(replay.players[replay.may_still_knock])
            else:
                yield from self._turn(replay, replay.turn)
        yield from self._reveal(replay.in_play)

    def _offer(self, seat: int, moves: Sequence[ExchangeMove]) -> Play[None]:
        move = (yield Choice(moves, cue="The spare is face down.")) if seat == self._person else self._bot.any_of(moves)
        yield move
        if isinstance(move, Swap):
            yield Hand(move.player, self._draw())

    def _knocks_as_well(self, seat: int) -> Play[bool]:
        """A pass here is no move, and is not written down."""
        moves = Knock(player := self._replay.players[seat]), Pass(player)
        move = (yield Choice(moves, cue="Do you knock as well?")) if seat == self._person else self._bot.any_of(moves)
        return isinstance(move, Knock)

    def _turn(self, replay: ExchangeReplay, seat: int) -> Play[None]:
        if seat == self._person:
            move = yield Choice(replay.moves_of(seat), cue="This is your last turn." if replay.last_turns else "")
        else:
            move = self._bots_move(replay, seat)
        if isinstance(move, Buy):
            move = yield from self._buy(replay, seat)
        elif isinstance(move, Barter):
            move = yield from self._barter(seat, replay.left_of(seat))
        elif isinstance(move, Draw):
            move = Draw(move.player, self._draw(1)[0])
        yield move

    def _discard(self, replay: PileReplay, seat: int) -> Play[None]:
        hand, lawful = replay.scene.known(seat), tuple(m.card for m in replay.moves_of(seat) if isinstance(m, Discard))
        if seat == self._person:
            card = yield Choice(cards=lawful, cue="Which card do you discard?")
        elif self._random.random() < self._cheating:
            card = next((card for card in hand if card not in lawful), hand[0])
        else:
            card = self._bot.least_missed(hand, lawful)
        yield Discard(replay.players[seat], card)

    def _bots_move(self, replay: ExchangeReplay, seat: int) -> ExchangeMove:
        hand = replay.scene.known(seat)
        forbidden = [size for size in range(1, len(hand) + 1) if size not in replay.rules.exchange]
        if (
            self._random.random() < self._cheating
            and Swap in replay.rules.events
            and forbidden
            and (swaps := replay.swaps(seat, forbidden[0]))
        ):
            return self._random.choice(swaps)
        moves, needless = replay.moves_of(seat), (Swap, Take, Knock) if replay.last_turns else (Swap, Take)
        better = self._bot.better_swap(hand, moves) or self._bot.better_take(hand, moves)
        return better or self._bot.any_of([move for move in moves if not isinstance(move, needless)])

    def _buy(self, replay: ExchangeReplay, seat: int) -> Play[Buy]:
        take = replay.scene.known(replay.top_of_stock()) or self._draw(1)
        cue = f"You buy {replay.deck.show_all(take)}. Which card goes under the stock?"
        give = yield from self._part_with(seat, replay.scene.known(seat) + take, cue)
        return Buy(replay.players[seat], (give,), take)

    def _barter(self, seat: int, left: int) -> Play[Barter | Knock]:
        player, neighbour, hand_of = self._replay.players[seat], self._replay.players[left], self._replay.scene.known
        offer = Choice(cards=hand_of(seat), cue=f"Which card do you barter with {whom(neighbour)}?")
        give = (yield offer) if seat == self._person else self._random.choice(hand_of(seat))
        reply = Choice([Knock(neighbour)], hand_of(left), opening(f"{does(player, 'offers')} to barter with you."))
        back = (yield reply) if left == self._person else self._random.choice(hand_of(left))
        return back if isinstance(back, Knock) else Barter(player, (give,), (back,))

    # Racing

    def _racing(self, replay: ExchangeReplay) -> Play[None]:
        """There are no turns, so each player gets two chances at each spare, in an order drawn by lot."""
        waiting = [self._person] if self._person is not None and replay.scene.known(SPARE) else []
        while waiting or not replay.scene.known(SPARE) or replay.scene.stock >= replay.rules.hand_size:
            if not waiting:
                yield Spare(self._draw())
                waiting = shuffled(replay.in_play, self._random) * 2
            yield from self._grab(replay, seat := waiting.pop(0))
            if replay.ended_at is None and (replay.holds(seat, replay.rules.goal) or self._random.random() < 0.005):
                yield from self._sign(replay, seat)
            if replay.ended_at is not None and isinstance(call := replay.entries[replay.ended_at].event, Call):
                yield from self._reveal(replay.side_of(called_on(replay, call)[0]))
                return

    def _grab(self, replay: ExchangeReplay, seat: int, cue: str = "", invited: Call | None = None) -> Play[None]:
        if seat == self._person:
            yield (yield Choice([*replay.moves_of(seat), *replay.calls_of(seat)], cue=cue, invited=invited))
        elif swap := self._bot.better_swap(replay.scene.known(seat), replay.moves_of(seat)):
            yield swap

    def _sign(self, replay: ExchangeReplay, seat: int) -> Play[None]:
        """The seat makes the secret sign, or seems to, and someone sees it. A bot who does so calls."""
        own_side = self._random.random() < _SIGN_GETS_THROUGH
        callers = replay.side_of(seat) if own_side else replay.opponents_of(seat)
        calls = [call for caller in callers for call in replay.calls_of(caller) if seat in called_on(replay, call)]
        doubles = [call for call in calls if replay.rules.calls[call.call] == "both"]
        sure = [c for c in doubles if c.player != replay.players[seat] and self._has_goal(replay.seats[c.player])]
        call = self._random.choice(sure or [call for call in calls if call not in doubles])
        if (caller := replay.seats[call.player]) == self._person:
            who = "Your partner" if own_side else "An opponent"
            yield from self._grab(replay, caller, f"{who}, {replay.players[seat]}, seems to make a sign.", call)
        else:
            yield call

    def _has_goal(self, seat: int) -> bool:
        return self._replay.holds(seat, self._replay.rules.goal)

    # Passing

    def _passing(self, replay: PassingReplay) -> Play[None]:
        for _ in range(_LONGEST_DEAL):
            for seat in shuffled(replay.in_play, self._random):
                if replay.holds(seat, replay.rules.goal) or self._random.random() < self._cheating / 5:
                    followers = () if replay.rules.calls else shuffled(replay.opponents_of(seat), self._random)
                    yield from (replay.claims_of(caller)[0] for caller in (seat, *followers))
                    yield from self._reveal([seat])
                    if not replay.may_pass():
                        return
            cards = {}
            for seat in replay.in_play:
                cue = f"Which card do you pass to {whom(replay.players[replay.left_of(seat)])}?"
                cards[replay.players[seat]] = yield from self._part_with(seat, replay.scene.known(seat), cue)
            yield PassCards(cards)

    # Cards

    def _part_with(self, seat: int, cards: Cards, cue: str) -> Play[str]:
        card: str = (yield Choice(cards=cards, cue=cue)) if seat == self._person else self._bot.spared(cards)
        return card

    def _draw(self, number: int | None = None) -> Cards:
        cards = self._random.sample(self._replay.scene.unseen(), number or self._replay.rules.hand_size)
        return tuple(self._replay.deck.in_order(cards))

    def _reveal(self, seats: Iterable[int]) -> list[Reveal]:
        replay = self._replay
        return [Reveal(replay.players[seat], tuple(replay.deck.in_order(replay.scene.known(seat)))) for seat in seats]
