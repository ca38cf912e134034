"""The replay of a passing game."""

from __future__ import annotations

from collections.abc import Sequence

from referee.events import Call, PassCards, Signal
from referee.matches.replay import MatchReplay, Score
from referee.matches.scene import Passage, Test, Token
from referee.matches.showdown import rank_hands
from referee.model.match_rules import PassingRules


class PassingReplay(MatchReplay):
    rules: PassingRules

    def cards_in_play(self) -> Sequence[str]:
        if not self.rules.word:
            return self.deck.cards
        return [card for rank in self.deck.ranks[: len(self.in_play)] for card in self.deck.sets[rank]]

    def start_deal(self) -> None:
        self.calls: list[Test] = []
        """The calls since the last pass, or the first signal."""
        self._played_past: list[list[Test]] = []
        """Earlier calls, pass by pass. Play went on, so they are taken as wrong unless shown to be right."""
        self.signalled: list[int] = []

    def to_act(self) -> list[int]:
        if self.rules.word:
            return [seat for seat in self.in_play if seat not in self.signalled]
        return [] if self._won_by() else list(self.in_play)

    def _on_pass_cards(self, event: PassCards) -> None:
        if self.signalled or self._won_by() or self.stopped:
            for player in event.cards:
                self.too_late(player, "passed a card")
            if not event.cards:
                self.note("cards are passed after the deal has ended.")
        elif self.ended_at is not None and self.calls:
            self._played_past.append(self.calls)
            self.calls, self.ended_at = [], None
        self.check_cards(tuple(event.cards.values()))
        passages = []
        for seat in sorted({*self.in_play, *(self.seats[player] for player in event.cards)}):
            card, taker = event.cards.get(self.players[seat]), self.left_of(seat)
            seen = card and (self.sight.sees(seat) or self.sight.sees(taker))
            passages.append(Passage(seat, taker, (card,)) if card and seen else Passage(seat, taker, hidden=1))
        self.scene.exchange(self.at, passages)

    def _on_call(self, event: Call | Signal) -> None:
        if self.ended_at is not None and not self.calls and self.too_late(event.player, "called"):
            return
        self.calls.append(Test(self.at, self.seats[event.player], "false-call", self.rules.goal, must=True))
        self.scene.test(self.calls[-1])
        self.ended_at = self.at if self.ended_at is None else self.ended_at

    def _on_signal(self, signal: Signal) -> None:
        seat = self.seats[signal.player]
        if seat not in self.in_play:
            self.breach(seat, "out-of-turn", f"{signal.player} signalled, but is out of the game.")
        elif seat not in self.signalled:
            if not self.signalled:
                self._on_call(signal)
            self.signalled.append(seat)

    def _hand_at(self, call: Test) -> list[Token]:
        return self.worked_out(self.scene.tests[call], call.at, call.seat)

    def _is_right(self, call: Test) -> bool | None:
        right = self.scene.has(self.scene.tests[call], call.shape)
        if not isinstance(right, bool):
            right = self.scene.has(self._hand_at(call), call.shape)
        if isinstance(right, bool):
            return right
        return False if self.oracle.is_offence(self.scene, call) else None

    def _won_by(self) -> list[Test]:
        """The calls that are known to be right."""
        return [call for call in self.calls if self.scene.has(self.scene.tests[call], call.shape) is True]

    def score(self) -> Score | str | None:
        if self.rules.word:
            return self._score_signals() if self.calls else None
        earlier = ([call for call in calls if self._is_right(call)] for calls in self._played_past)
        return self._score_calls(next(filter(None, earlier), self.calls))

    def _score_signals(self) -> Score | str:
        first = self.calls[0].seat
        if self._is_right(self.calls[0]) is False:
            return Score(f"{self.players[first]} signals without four of a kind, and takes a letter.", (), [first])
        last = [seat for seat in self.in_play if seat not in self.signalled] or self.signalled[-1:]
        if len(last) > 1:
            return "it does not show who was last to signal"
        return Score(
            f"{self.players[first]} signals first, and {self.players[last[0]]} is last to follow.", [first], last
        )

    def _score_calls(self, calls: Sequence[Test]) -> Score | str | None:
        hands = {}
        for call in calls:
            right = self._is_right(call)
            if right is None:
                return self.waiting_for([call.seat])
            if right:
                hands[self.players[call.seat]] = self.cards_of(self._hand_at(call)) or []
                if self.rules.tie == "first-call":
                    break
        if not hands:
            return None
        ranking = rank_hands(self.rules, hands, self.players, self.players[self.dealer])
        return Score(ranking.why, [self.seats[player] for player in ranking[0]])
