"""The replay of a passing game."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.english import does, verb
from referee.events import Call, Event, PassCards, Signal
from referee.family.procedure import out_of_turn
from referee.family.sight import Sight
from referee.matches.offences import FALSE_CALL
from referee.matches.replay import MatchReplay, Score, Unscored
from referee.matches.scene import Faces, Passage, Test
from referee.matches.showdown import rank_hands
from referee.model.match_rules import PassingRules


class PassingReplay(MatchReplay):
    rules: PassingRules

    def start_deal(self) -> None:
        self._calls: tuple[Test, ...] = ()
        """The calls since the last pass, or the first signal."""
        self._played_past: tuple[tuple[Test, ...], ...] = ()
        """Earlier calls, pass by pass. Play went on, so they are taken as wrong unless shown to be right."""
        self._signalled: tuple[int, ...] = ()

    def to_act(self) -> list[int]:
        if self.said or (self.rules.calls and not self.may_pass()):
            return []
        return [seat for seat in self.in_play if seat not in self._signalled]

    def may_pass(self) -> bool:
        """Cards go round until a signal, an outcome, or a call that is known to be right."""
        hands = (self.scene.faces(self.scene.tests[call]) for call in self._calls)
        over = self._signalled or self.stopped or self.said
        return not (over or any(self.scene.has(hand, self.rules.goal) is True for hand in hands))

    def end_play(self) -> None:
        self.ended_at = self.at if self.ended_at is None else self.ended_at

    def open_moves(self) -> Iterator[tuple[Event, Test | None]]:
        if self.may_pass():
            yield PassCards(), None
        for seat in self.in_play:
            yield from ((move, self._test(self.at + 1, seat)) for move in self.claims_of(seat))

    def claims_of(self, seat: int) -> Sequence[Call | Signal]:
        """How the seat can say that the goal is reached."""
        return [] if self.said or seat in self._signalled else self.calls_of(seat) or [Signal(self.players[seat])]

    def _test(self, at: int, seat: int) -> Test | None:
        """Whoever follows a signal claims nothing."""
        return None if self._signalled else Test(at, seat, FALSE_CALL, self.rules.goal)

    def seen(self, event: Event, sight: Sight) -> Event:
        if isinstance(event, PassCards):
            return replace(event, cards={p: card for p, card in event.cards.items() if self.sees_passed_card(sight, p)})
        return super().seen(event, sight)

    def _on_pass_cards(self, event: PassCards) -> None:
        if not self.may_pass():
            for player in event.cards:
                self.too_late(player, "passed a card")
            if not event.cards:
                self.note("cards are passed after the deal has ended.")
        elif self._calls:
            self._played_past, self._calls, self.ended_at = (*self._played_past, self._calls), (), None
        self.check_cards(tuple(event.cards.values()))
        cards = dict.fromkeys(self.in_play) | {self.seats[player]: card for player, card in event.cards.items()}
        self.scene.exchange(self.at, *(Passage.of_one(seat, self.left_of(seat), cards[seat]) for seat in sorted(cards)))

    def _on_call(self, event: Call | Signal) -> None:
        test = self._test(self.at, self.seats[event.player])
        if test and ((self._calls and not self.said) or not self.too_late(event.player, "called")):
            self._calls += (test,)
            self.scene.test(test)
            self.end_play()

    def _on_signal(self, signal: Signal) -> None:
        seat = self.seats[signal.player]
        self.breach(seat, out_of_turn(signal.player, "signalled", self.names(self.in_play)))
        if seat in self.in_play and seat not in self._signalled:
            self._on_call(signal)
            self._signalled += (seat,)

    def _hand_at(self, call: Test) -> Faces:
        return self.worked_out(self.scene.tests[call], call.at, call.seat)

    def _is_right(self, call: Test) -> bool | None:
        if self.oracle.is_offence(self.scene, call):
            return False
        return self.scene.has(self._hand_at(call), call.shape) is True or None

    def rules_out(self, said: Score) -> bool:
        false_callers = {call.seat for call in self._calls if self._is_right(call) is False}
        return not false_callers.isdisjoint(said.winners)

    def score_of_play(self) -> Score | Unscored | None:
        if not self.rules.calls:
            return self._score_signals(self._calls[0]) if self._calls else None
        earlier = ([call for call in calls if self._is_right(call)] for calls in self._played_past)
        return self._score_calls(next(filter(None, earlier), self._calls))

    def _score_signals(self, first: Test) -> Score | Unscored:
        signals, takes = does(self.players[first.seat], "signals"), verb(self.players[first.seat], "takes")
        if self.oracle.is_offence(self.scene, first):
            return Score(f"{signals} without {first.shape.name}, and {takes} a letter.", (), [first.seat])
        if len(last := [seat for seat in self.in_play if seat not in self._signalled] or self._signalled[-1:]) > 1:
            return Unscored()
        return Score(f"{signals} first, and {does(self.names(last), 'is')} last to follow.", [first.seat], last)

    def _score_calls(self, calls: Sequence[Test]) -> Score | Unscored | None:
        hands = {}
        for call in calls:
            if (right := self._is_right(call)) is None:
                return Unscored([call.seat])
            if right:
                hands[self.players[call.seat]] = self.cards_of(self._hand_at(call)) or []
                if self.rules.tie == "first-call":
                    break
        if not hands:
            return None
        ranking = rank_hands(self.rules, hands, self.players, self.dealer)
        return Score(ranking.why, [self.seats[player] for player in ranking[0]])
