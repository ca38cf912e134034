"""The replay of an exchange game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import TypeVar

from msgspec.structs import replace

from referee.events import (
    Barter,
    Buy,
    Call,
    Cards,
    Correct,
    Discard,
    Draw,
    Event,
    Hand,
    Knock,
    Pass,
    Reveal,
    Skip,
    Spare,
    Swap,
    Take,
)  # fmt: skip
from referee.family.outcome import Purpose, Stake
from referee.family.own_rules import not_applied
from referee.family.procedure import Breach, out_of_turn
from referee.family.sight import PUBLIC, Sight
from referee.matches.offences import UNSHOWN_HAND, early_knock, illegal_exchange
from referee.matches.own_rules import MovesSoFar, Seating, breach_of
from referee.matches.replay import MatchReplay, Score, Unscored
from referee.matches.scene import DISCARDS, SPARE, UNDER_THE_STOCK, Passage, Test, Tokens
from referee.matches.scoring import (
    FinalHands,
    doubled_for_knocker,
    objection_for_knocker,
    score_call,
    score_showdown,
    showdown_rules_out,
    stakes_of,
)
from referee.model.judged_moves import NotRecorded, PublicMove
from referee.model.log import Entry
from referee.model.match_rules import ExchangeRules
from referee.model.offence_kinds import OffenceKind
from referee.model.records import words_in
from referee.model.validator import Validator

ExchangeMove = Pass | Knock | Swap | Buy | Barter | Draw | Take | Discard
Judged = ExchangeMove | Call
"""What a user's validator can be on."""
M = TypeVar("M", bound=Event)
_PLAIN = (Buy, Barter, Pass, Knock)
_DEEDS: dict[type, str] = {
    Pass: "passed",
    Knock: "knocked",
    Swap: "swapped",
    Buy: "bought",
    Barter: "bartered",
    Draw: "drew",
    Take: "took the discard",
    Discard: "discarded",
    Call: "called",
}


class ExchangeReplay(MatchReplay):
    rules: ExchangeRules

    def start_deal(self) -> None:
        self.turn = self.left_of(self.dealer)
        self.face_down = self.rules.spare in ("offered", "dealer")
        self.last_turns: frozenset[int] | None = None
        """After a knock, the seats that have yet to take their last turn."""
        self.knocker: int | None = None
        self.may_still_knock: int | None = None
        """The seat that has just exchanged, where the rules let it knock as well."""
        self.sweep_due = False
        self._passes = self._bought = 0
        self._untested, self._shown = frozenset(self.in_play), frozenset[int]()
        self._final: dict[int, Tokens] = {}
        self._turns_taken = (0,) * len(self.players)
        self._passed_over: frozenset[int] = frozenset()
        """The seats that have lost a turn to somebody who moved out of turn."""
        self._so_far = MovesSoFar()
        if self.rules.spare_size:
            self.scene.fill(self.at, SPARE, self.rules.spare_size)

    def to_act(self) -> list[int]:
        return [seat for seat in self.in_play if self.ended_at is None and (seat == self.turn or not self.rules.turns)]

    def offered_to(self) -> int | None:
        """Who may now take the spare unseen."""
        if not self.face_down or self._passes >= len(self.in_play):
            return None
        return self.dealer if self.rules.spare == "dealer" else self.turn

    @property
    def _on_offer(self) -> bool:
        """Whether the spare is still going round face down."""
        return self.rules.spare == "offered" and self.offered_to() is not None

    def _is_dealers_choice(self, move: ExchangeMove) -> bool:
        """Whether it takes or leaves the unseen spare before the first turn."""
        his = self.face_down and self.rules.spare == "dealer" and self.seats[move.player] == self.dealer
        return his and (isinstance(move, Pass) or self._is_whole(move))

    def _is_whole(self, move: Event) -> bool:
        size = self.rules.hand_size
        return isinstance(move, Swap) and (move.take is None or len(move.give or ()) == len(move.take) == size)

    def seen(self, event: Event, sight: Sight) -> Event:
        match event:
            case Buy(player) if not sight.sees(self.seats[player]):
                return replace(event, give=None, take=None)
            case Barter(player) if not self.sees_passed_card(sight, player):
                return replace(event, give=None, take=None)
            case Swap() if self.face_down:
                followed = self.ended_at is None and self.outcome.whole
                if self._on_offer or self._is_dealers_choice(event) or not followed:
                    return self._face_down(event, sight)
            case Correct() if self.rules.spare != "face-up":  # The spare may have been face down at that move.
                event = replace(event, to=tuple(self._face_down(inner, sight) for inner in event.to))
        return super().seen(event, sight)

    def _face_down(self, event: Event, sight: Sight) -> Event:
        hidden = isinstance(event, Swap) and self._is_whole(event) and not sight.sees(self.seats[event.player])
        return replace(event, take=None) if hidden else event

    # What is lawful

    def open_moves(self) -> Iterator[tuple[Event, Test | None]]:
        for seat in self.in_play if self.ended_at is None else ():
            if self.holds(seat, self.rules.closing_hand) and len(self.scene.places[seat]) == self.rules.hand_size:
                yield Reveal(self.players[seat], self.scene.known(seat)), None
            test = self._test(self.at + 1, seat)
            for move in self.keeping_own_rules(self.moves_of(seat)):
                yield move, None if self._is_dealers_choice(move) else test
            yield from ((call, None) for call in self.keeping_own_rules(self.calls_of(seat)))

    def moves_of(self, seat: int) -> list[ExchangeMove]:
        """What the seat may do in the eyes of the table. `?` stands for a card that is not known."""
        player = self.players[seat]
        # Swaps of one size are all judged alike, so the first stands for the rest.
        kinds: list[Sequence[ExchangeMove]] = [self.swaps(seat, size) for size in sorted(set(self.rules.exchange))]
        if seat == self.offered_to():
            kinds = [[Swap(player, self._as_named(seat))]]
        kinds += [[kind(player)] for kind in _PLAIN if kind in self.rules.events]
        return [move for moves in kinds if moves and not any(self._breaches(moves[0])) for move in moves]

    def swaps(self, seat: int, size: int) -> list[Swap]:
        gives, takes = (dict.fromkeys(combinations(self._as_named(place), size)) for place in (seat, SPARE))
        return [Swap(self.players[seat], give, take) for give in gives for take in takes]

    def _as_named(self, place: int) -> Cards:
        return tuple(sorted(card or "?" for card in self.scene.faces(self.scene.places[place])))

    def _breaches(self, move: ExchangeMove) -> Iterator[Breach | None]:
        rules, choice = self.rules, self._is_dealers_choice(move)
        # Without a spare, a neighbour who will not barter knocks.
        refusal = rules.spare == "none" and type(move) is Knock and self.seats[move.player] == self.left_of(self.turn)
        as_well = type(move) is Knock and self.seats[move.player] == self.may_still_knock
        if rules.turns and not (choice or refusal or as_well):
            yield out_of_turn(move.player, _DEEDS[type(move)], [self.players[self.turn]])
        yield early_knock(move, on_offer=self._on_offer)
        offered = choice or self._on_offer
        sizes = (rules.hand_size,) if offered and self._is_whole(move) else rules.exchange
        if isinstance(move, Swap) and move.give is None:
            move = replace(move, give=self._as_named(self.seats[move.player]))
        yield illegal_exchange(move, sizes, may_pass=rules.may_pass or offered or bool(self.last_turns))

    def _test(self, at: int, seat: int) -> Test | None:
        top = self.rules.top_hand
        return Test(at, seat, UNSHOWN_HAND, top) if top and seat in self._untested else None

    # A user's own rules

    def apply(self, entry: Entry) -> None:
        move = entry.event
        if not (self.game.validators and isinstance(move, Judged) and self.ended_at is None and self.outcome.whole):
            super().apply(entry)
            return
        seen, round = self.seen(move, PUBLIC), self._round_of(move)
        super().apply(entry)  # Only this shows whether the log leaves out half a turn before the move.
        public = self._so_far.next_move(seen, move.player, len(self.scenes), round)
        for validator in self._validators_on(move):
            try:
                self.breach(self.seats[move.player], self._own_breach(validator, public, self.at))
            except NotRecorded:
                self.note(not_applied(validator))
        self._so_far = self._so_far.plus(self.at, public)

    def keeping_own_rules(self, moves: Sequence[M]) -> Sequence[M]:
        """Those of the moves that could come next without breaking one."""
        return [move for move in moves if not self.own_rule_against(move)] if self.game.validators else moves

    def own_rule_against(self, move: Event) -> Breach | None:
        if not isinstance(move, Judged) or not self._validators_on(move) or "?" in words_in(move):
            return None
        public = self._so_far.next_move(self.seen(move, PUBLIC), move.player, len(self.scenes), self._round_of(move))
        for validator in self._validators_on(move):
            with suppress(NotRecorded):
                if breach := self._own_breach(validator, public, self.at + 1):
                    return breach
        return None

    def _validators_on(self, move: Judged) -> list[Validator]:
        return [validator for validator in self.game.validators if validator.on is type(move)]

    def _own_breach(self, validator: Validator, move: PublicMove, at: int) -> Breach | None:
        seating = Seating(self.game.name, tuple(self.names(self.in_play)), self.players[self.dealer], self.rules)
        return breach_of(validator, seating, move, _DEEDS[validator.on], self.where(at))

    def _round_of(self, move: Judged) -> int | None:
        """A knock straight after an exchange, where that is allowed, belongs to the same turn.

        For a player who was passed over it is not known, since that turn may or may not count.
        """
        seat = self.seats[move.player]
        if seat in self._passed_over:
            return None
        if type(move) is Knock and seat == self.may_still_knock:
            return self._turns_taken[seat]
        return self._turns_taken[seat] + 1

    # Turns

    def _take_turn(self, move: ExchangeMove) -> bool:
        """Judge a move, and say whether it is a turn of the deal."""
        if self.too_late(move.player, _DEEDS[type(move)]):
            return False
        for breach in self._breaches(move):
            self.breach(self.seats[move.player], breach)
            if breach and breach.kind == OffenceKind.OUT_OF_TURN:
                self._passed_over |= self._due_before(self.seats[move.player])
        choice = self._is_dealers_choice(move)
        if self.face_down and not self._on_offer:
            self.face_down, self._passes = False, 0
        if not choice:
            for test in filter(None, (self._test(self.at, seat) for seat in self.in_play)):
                self.scene.test(test)
            self._untested = frozenset()
        return not choice

    def _due_before(self, mover: int) -> set[int]:
        """The seats whose turns come before this one's."""
        count = len(self.players)
        return {seat for seat in self.in_play if (seat - self.turn) % count < (mover - self.turn) % count}

    def _end_turn(self, player: str, *, passed: bool = False, exchanged: bool = False) -> None:
        seat = self.seats[player]
        may_knock = exchanged and self.rules.knock == "after-swap" and self.last_turns is None
        self.may_still_knock = seat if may_knock else None
        if self.game.validators:
            self._turns_taken = tuple(turns + (other == seat) for other, turns in enumerate(self._turns_taken))
        self.turn, self._passes = self.left_of(seat), (self._passes % len(self.in_play) + 1) if passed else 0
        if self.last_turns is not None:
            self.last_turns -= {seat}
            if not self.last_turns:
                self.end_play()
        elif self._passes == len(self.in_play) and self.rules.may_pass and self.rules.turns:
            self._sweep_if_due(())
            self.sweep_due = True
            if self.scene.stock < self.rules.hand_size:
                self.end_play()

    def end_play(self) -> None:
        if self.ended_at is None:
            self.ended_at = self.at
            self._final = {seat: self.scene.remember(seat) for seat in self.in_play}

    def _on_pass(self, event: Pass) -> None:
        if self._take_turn(event):
            self._end_turn(event.player, passed=True)

    def _on_skip(self, event: Skip) -> None:
        if self.ended_at is None:
            self._end_turn(event.player, passed=True)

    def _on_knock(self, knock: Knock) -> None:
        if self._take_turn(knock):
            self.face_down = False
            if self.last_turns is None:
                self.knocker = self.seats[knock.player]
                self.last_turns = frozenset(() if self.rules.spare == "none" else self.in_play)
            self._end_turn(knock.player)

    def _on_call(self, call: Call) -> None:
        if not self.too_late(call.player, "called"):
            self.end_play()

    def _on_reveal(self, event: Hand | Reveal) -> None:
        self._on_hand(event)
        seat = self.seats[event.player]
        if self.ended_at is None and len(event.cards) == len(self.scene.places[seat]):
            self._shown |= {seat}
            if self.holds(seat, self.rules.closing_hand) or (self.rules.ranking and self._shown >= set(self.in_play)):
                self.end_play()

    # The score

    def _final_hands(self) -> FinalHands:
        assert self.ended_at is not None
        return {seat: self.worked_out(hand, self.ended_at, seat) for seat, hand in self._final.items()}

    def score_of_play(self) -> Score | Unscored | None:
        if self.ended_at is None:
            return None
        if isinstance(end := self.entries[self.ended_at].event, Call):
            return score_call(self, end, self._final_hands())
        return score_showdown(self, self.rules, self._final_hands(), self.knocker) if self.rules.ranking else None

    def rules_out(self, said: Score) -> bool:
        return bool(self.rules.ranking) and showdown_rules_out(
            self, self.rules, self._final_hands(), said, self.knocker
        )

    def with_knockers_loss(self, score: Score) -> Score:
        if self.rules.knocker == "always-two" and self.knocker is not None and self.knocker in score.losers:
            return doubled_for_knocker(self, score, self.knocker)
        return score

    def objection_to(self, said: Score) -> str | None:
        return None if self.knocker is None else objection_for_knocker(self, self.rules, said, self.knocker)

    def stakes_for(self, winners: Sequence[int], losers: Sequence[int]) -> Sequence[Stake]:
        assert self.ended_at is not None
        seats = sorted(self.in_play, key=lambda seat: (seat <= self.dealer, seat))
        return stakes_of(self.rules, seats, winners, losers, self.entries[self.ended_at].line)

    # The spare

    def _on_spare(self, spare: Spare) -> None:
        scene, size = self.scene, self.rules.hand_size
        known = set(scene.known(SPARE))
        # Unless a new spare is due, one that has all the cards known to be in the old one is the old one.
        if not known <= set(spare.cards) or (self.sweep_due and len(known) < size):
            if self.rules.turns and not self.sweep_due:
                self.note("the spare is replaced, though the rules do not call for that.")
            self._sweep()
        self.check_cards(spare.cards, "The spare has", len(scene.places[SPARE]) or size)
        scene.show(self.at, SPARE, spare.cards)
        if self.face_down:
            self.turn = self.left_of(self.dealer)
        self.face_down, self.sweep_due, self._passes = False, False, 0

    def _sweep(self) -> None:
        if self.scene.stock < self.rules.hand_size:
            self.outcome.refute(self.at, "By then the stock has too few cards for a new spare.")
        self.scene.exchange(self.at, Passage(SPARE, DISCARDS, hidden=len(self.scene.places[SPARE])))
        self.scene.fill(self.at, SPARE, self.rules.hand_size)

    def _sweep_if_due(self, taken: Cards) -> None:
        due, self.sweep_due = self.sweep_due, False
        if due and taken and set(taken) <= set(self.scene.known(SPARE)):
            self.note("all had passed, but play goes on with the old spare.")
        elif due:
            self.note("all had passed and the log shows no new spare, so one is taken to have been dealt.")
            self._sweep()

    def _on_swap(self, swap: Swap) -> None:
        seat, is_turn = self.seats[swap.player], self._take_turn(swap)
        if self.face_down and not self._is_whole(swap):
            self.note("the log does not show the spare being turned up, and it is taken to have been.")
        if is_turn:
            self._sweep_if_due(swap.take or ())
        give, take, places = swap.give or (), swap.take or (), self.scene.places
        self.check_cards(give + take)
        laid_down = 0 if give else len(places[seat])
        picked_up = min(len(give) + laid_down, len(places[SPARE])) if swap.take is None else 0
        self.scene.exchange(self.at, Passage(seat, SPARE, give, laid_down), Passage(SPARE, seat, take, picked_up))
        self.face_down, self._shown = False, self._shown - {seat}
        # A hand that was not dealt must be shown only under `show_31`.
        self._untested = self._untested | {seat} if self.rules.show_31 else self._untested - {seat}
        if is_turn:
            self._end_turn(swap.player, exchanged=True)

    # Trading

    def top_of_stock(self) -> int:
        """A bought card passes through a place of its own, so that a name for it is a name for the top card."""
        turned_over = 0 if self.scene.stock else len(self.scene.cards) - self.rules.hand_size * len(self.in_play)
        return UNDER_THE_STOCK - self._bought + turned_over

    def _on_buy(self, buy: Buy) -> None:
        seat, is_turn, top = self.seats[buy.player], self._take_turn(buy), self.top_of_stock()
        if self.scene.stock:
            self.scene.fill(self.at, top, 1)
        self.scene.exchange(self.at, Passage.of_one(top, seat, buy.take))
        self.scene.exchange(self.at, Passage.of_one(seat, UNDER_THE_STOCK - self._bought, buy.give))
        self._bought, self._shown = self._bought + 1, self._shown - {seat}
        if is_turn:
            if seat != self.dealer and not self.rules.lives:
                self.outcome.stakes.append(Stake([seat], self.dealer, 1, Purpose.BOUGHT_CARD, self.line))
            self._end_turn(buy.player, exchanged=True)

    def _on_barter(self, barter: Barter) -> None:
        seat, is_turn = self.seats[barter.player], self._take_turn(barter)
        left = self.left_of(seat)
        self.scene.exchange(self.at, Passage.of_one(seat, left, barter.give), Passage.of_one(left, seat, barter.take))
        self._shown -= {seat, left}
        if is_turn:
            self._end_turn(barter.player, exchanged=True)
