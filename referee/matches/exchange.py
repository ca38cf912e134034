"""The replay of an exchange game."""

from __future__ import annotations

from collections.abc import Sequence

from referee.asking.procedure import out_of_turn
from referee.english import counted, listed
from referee.events import Barter, Buy, Call, Cards, Knock, Pass, Skip, Spare, Swap
from referee.family.outcome import Payment
from referee.matches import stakes
from referee.matches.replay import MatchReplay, Score
from referee.matches.scene import DISCARDS, SPARE, UNDER_THE_STOCK, Passage, Test, Token
from referee.matches.showdown import rank_hands
from referee.model import shapes
from referee.model.match_rules import ExchangeRules


class ExchangeReplay(MatchReplay):
    rules: ExchangeRules

    def start_deal(self) -> None:
        self.turn = self.left_of(self.dealer)
        self.face_down = self.rules.spare in ("offered", "dealer")
        self.last_turns: set[int] | None = None
        """After a knock, the seats that have yet to take their last turn."""
        self.passes = 0
        self._sweep_due = False
        self._untested = set(self.in_play) if self.rules.top_hand else set()
        self._shown: set[int] = set()
        self._final: dict[int, list[Token]] = {}
        self._call: Call | None = None
        self._bought = 0
        if self.rules.spare != "none":
            self.scene.fill(self.at, SPARE, self.rules.hand_size)

    def to_act(self) -> list[int]:
        return [] if self.ended_at is not None else list(self.in_play) if self.rules.partners else [self.turn]

    @property
    def all_passed(self) -> bool:
        return self.passes >= len(self.in_play)

    def may_pass(self) -> bool:
        return self.rules.may_pass or self.face_down or self.last_turns is not None

    def may_swap(self) -> Sequence[int]:
        """How many cards may be swapped now."""
        return (self.rules.hand_size,) if self.face_down else self.rules.exchange

    # Turns

    def _take_turn(self, player: str, deed: str, *, or_seat: int | None = None) -> bool:
        """Begin a turn, and say whether it is within the deal."""
        if self.too_late(player, deed):
            return False
        if self.face_down and (self.rules.spare == "dealer" or self.all_passed):
            self._face_the_spare()
        if shape := self.rules.top_hand:
            for seat in sorted(self._untested):
                self.scene.test(Test(self.at, seat, "unshown-hand", shape, must=False))
            self._untested.clear()
        seat = self.seats[player]
        if seat != or_seat:
            self.breach(seat, "out-of-turn", out_of_turn(player, deed, self.to_act(), self.game))
        return True

    def _end_turn(self, player: str, *, passed: bool = False) -> None:
        seat = self.seats[player]
        self.turn, self.passes = self.left_of(seat), (self.passes % len(self.in_play) + 1) if passed else 0
        if self.last_turns is not None:
            self.last_turns.discard(seat)
            if not self.last_turns:
                self._end_play()
        elif self.all_passed and self.rules.may_pass and not self.rules.partners:
            self._sweep_if_due(())
            self._sweep_due = True
            if self.scene.stock < self.rules.hand_size:
                self._end_play()

    def _end_play(self) -> None:
        self.ended_at = self.at
        self._final = {seat: self.scene.remember(seat) for seat in self.in_play}

    def _is_dealers_choice(self, player: str) -> bool:
        return self.face_down and self.rules.spare == "dealer" and self.seats[player] == self.dealer

    def _on_pass(self, event: Pass) -> None:
        if self._is_dealers_choice(event.player):
            self.face_down = False
        elif self._take_turn(event.player, "passed"):
            if not self.may_pass():
                self.breach(
                    self.seats[event.player],
                    "illegal-exchange",
                    f"{event.player} passed, which is allowed only after a knock.",
                )
            self._end_turn(event.player, passed=True)

    def _on_skip(self, event: Skip) -> None:
        if self.ended_at is None:
            self._end_turn(event.player, passed=True)

    def _on_knock(self, knock: Knock) -> None:
        seat, trading = self.seats[knock.player], self.rules.spare == "none"
        # Without a spare, a neighbour who will not barter knocks.
        if not self._take_turn(knock.player, "knocked", or_seat=self.left_of(self.turn) if trading else None):
            return
        if self.face_down:
            self.breach(seat, "out-of-turn", f"{knock.player} knocked before the spare had been taken or turned up.")
            self.face_down = False
        if self.last_turns is None:
            self.last_turns = set() if trading else set(self.in_play)
        self._end_turn(knock.player)

    def _on_call(self, call: Call) -> None:
        if not self.too_late(call.player, "called"):
            self._call = call
            self._end_play()

    def shown_to_all(self, seat: int) -> None:
        self._shown.add(seat)
        top = self.rules.top_hand
        if (top and self.scene.has(self.scene.hand(seat), top) is True) or (
            self._shown >= set(self.in_play) and not self.rules.partners
        ):
            self._end_play()

    # The spare

    def _on_spare(self, spare: Spare) -> None:
        scene, size = self.scene, self.rules.hand_size
        known = set(scene.known(SPARE))
        # Unless a new spare is due, one that has all the cards known to be in the old one is the old one.
        if not known <= set(spare.cards) or (self._sweep_due and len(known) < size):
            if not (self.rules.partners or self._sweep_due):
                self.note("the spare is replaced, though the rules do not call for that.")
            self._sweep()
        self.check_cards(spare.cards, "The spare has", len(scene.hand(SPARE)) or size)
        scene.show(self.at, SPARE, spare.cards)
        if self.face_down:
            self.turn = self.left_of(self.dealer)
        self.face_down, self._sweep_due, self.passes = False, False, 0

    def _face_the_spare(self) -> None:
        self.face_down, self.passes = False, 0

    def _sweep(self) -> None:
        if self.scene.stock < self.rules.hand_size:
            self.outcome.refute(self.at, "By then the stock has too few cards for a new spare.")
        self.scene.exchange(self.at, [Passage(SPARE, DISCARDS, hidden=len(self.scene.hand(SPARE)))])
        self.scene.fill(self.at, SPARE, self.rules.hand_size)

    def _sweep_if_due(self, taken: Cards) -> None:
        if not self._sweep_due:
            return
        self._sweep_due = False
        if taken and set(taken) <= set(self.scene.known(SPARE)):
            self.note("all had passed, but play goes on with the old spare.")
        else:
            self.note("all had passed and the log shows no new spare, so one is taken to have been dealt.")
            self._sweep()

    def _on_swap(self, swap: Swap) -> None:
        seat, give = self.seats[swap.player], swap.give or ()
        size = len(give) or len(self.scene.hand(seat))
        unseen = swap.take is None or size == self.rules.hand_size
        dealers_choice = self._is_dealers_choice(swap.player) and unseen
        in_time = not dealers_choice and self._take_turn(swap.player, "swapped")
        if self.face_down and not unseen:
            self.note("the log does not show the spare being turned up, and it is taken to have been.")
            self.face_down = False
        if in_time:
            self._sweep_if_due(swap.take or ())
        if in_time or dealers_choice:
            self.breach(seat, "illegal-exchange", self._illegal(swap, size))
        self.check_cards(give + (swap.take or ()))
        take = swap.take if not self.face_down or self.sight.sees(seat) else None
        taken = len(swap.take) if swap.take is not None else min(size, len(self.scene.hand(SPARE)))
        passages = [self._passage(seat, SPARE, give, size), self._passage(SPARE, seat, take, taken)]
        self.scene.exchange(self.at, passages)
        self.face_down = False
        self._shown.discard(seat)
        # A hand that was not dealt must be shown only under `show_31`.
        (self._untested.add if self.rules.show_31 else self._untested.discard)(seat)
        if in_time:
            self._end_turn(swap.player)

    def _illegal(self, swap: Swap, size: int) -> str | None:
        given = counted(size, "card")
        if swap.take is not None and len(swap.take) != size:
            return f"{swap.player} gave {given} and took {len(swap.take)}."
        if size not in self.may_swap():
            return f"{swap.player} swapped {given}, where the rules allow {listed(self.may_swap(), 'or')}."
        return None

    @staticmethod
    def _passage(giver: int, taker: int, cards: str | Cards | None, number: int = 1) -> Passage:
        return Passage(giver, taker, tuple(cards)) if cards else Passage(giver, taker, hidden=number)

    # Trading

    def _on_buy(self, buy: Buy) -> None:
        seat, scene = self.seats[buy.player], self.scene
        in_time = self._take_turn(buy.player, "bought")
        give, take = (buy.give, buy.take) if self.sight.sees(seat) else (None, None)
        # The card passes through a place of its own, so that a name given for it is a name for the top card.
        under = UNDER_THE_STOCK - self._bought
        if scene.stock:
            scene.fill(self.at, top := under, 1)
        else:
            top = under + len(scene.cards) - self.rules.hand_size * len(self.in_play)
        scene.exchange(self.at, [self._passage(top, seat, take)])
        scene.exchange(self.at, [self._passage(seat, under, give)])
        self._bought += 1
        self._shown.discard(seat)
        if in_time:
            if seat != self.dealer:
                self.outcome.payments.append(
                    Payment(buy.player, self.players[self.dealer], 1, "bought a card", self.line)
                )
            self._end_turn(buy.player)

    def _on_barter(self, barter: Barter) -> None:
        seat = self.seats[barter.player]
        neighbour, in_time = self.left_of(seat), self._take_turn(barter.player, "bartered")
        give, take = (barter.give, barter.take) if self.sight.sees(seat) or self.sight.sees(neighbour) else (None, None)
        self.scene.exchange(self.at, [self._passage(seat, neighbour, give), self._passage(neighbour, seat, take)])
        self._shown -= {seat, neighbour}
        if in_time:
            self._end_turn(barter.player)

    # Scoring

    def score(self) -> Score | str | None:
        if self.ended_at is None:
            return None
        self._final = {seat: self.worked_out(hand, self.ended_at, seat) for seat, hand in self._final.items()}
        return self._score_call(self._call) if self._call else self._score_showdown(self.entries[self.ended_at].line)

    def _holders_of(self, shape: shapes.Shape | None) -> list[int]:
        return [seat for seat, hand in self._final.items() if shape and self.scene.has(hand, shape) is True]

    def _score_showdown(self, line: int) -> Score | str:
        rules, players = self.rules, self.players
        if rules.lives and (winners := self._holders_of(shapes.THREE_ACES)):
            losers = [seat for seat in self.in_play if seat not in winners]
            return Score(f"{players[winners[0]]} has 32, so everyone else loses a life.", winners, losers)
        hands = {players[seat]: cards for seat, hand in self._final.items() if (cards := self.cards_of(hand))}
        # Where 31 must be shown at once, a hand that stays hidden is no 31.
        decided = not rules.lives and rules.stakes == "pool" and self._holders_of(rules.top_hand)
        if not hands or (len(hands) < len(self._final) and not decided):
            return self.waiting_for([seat for seat in self._final if players[seat] not in hands])
        ranking = rank_hands(rules, hands, players, players[self.dealer])
        best, worst = ([self.seats[player] for player in place] for place in (ranking[0], ranking[-1]))
        from_left = sorted(
            hands.keys() | {players[seat] for seat in self.in_play},
            key=lambda p: (self.seats[p] - self.dealer - 1) % len(players),
        )
        lowest = (
            f"{listed(ranking[-1])} {'is' if len(worst) == 1 else 'are'} worst, with {ranking.hands[ranking[-1][0]]}."
        )
        if rules.lives:
            lost = self.outcome.lost or []
            if len(ranking) == 1 and all(lost[seat] >= rules.lives for seat in worst):
                return Score("All would go out together, so nobody loses a life.")
            return Score(lowest, best if len(ranking) > 1 else (), worst)
        if rules.stakes == "worst-pays":
            return Score(
                f"{ranking.why} {lowest}", best, (), list(stakes.worst_pays(from_left, ranking[-1], "worst hand", line))
            )
        return Score(ranking.why, best, (), list(stakes.pool(from_left, ranking[0], rules.ante, "the pool", line)))

    def side_of(self, seat: int) -> list[int]:
        return sorted({seat, (seat + len(self.players) // 2) % len(self.players)})

    def opponents_of(self, seat: int) -> list[int]:
        own = self.side_of(seat) if self.rules.partners else [seat]
        return [other for other in self.in_play if other not in own]

    def is_over(self, still_in: Sequence[int]) -> bool:
        return len(still_in) < len(self.players) if self.rules.partners else super().is_over(still_in)

    def _score_call(self, call: Call) -> Score | str:
        seat = self.seats[call.player]
        own, others = self.side_of(seat), self.opponents_of(seat)
        if call.call == "kemps":
            in_question = [mate for mate in own if mate != seat]
        else:
            in_question = others = self.side_of(self.seats[call.against]) if call.against else others
        has = {other: self.scene.has(self._final[other], shapes.FOUR_OF_A_KIND) for other in in_question}
        called = f'{call.player} calls "{call.call.replace("-", " ")}"'
        if holders := [self.players[other] for other in has if has[other] is True]:
            return Score(f"{called}, and {holders[0]} has four of a kind.", own, others)
        if unknown := [other for other in has if has[other] is not False]:
            return self.waiting_for(unknown)
        names = listed(self.players[other] for other in has)
        return Score(f"{called}, but {names} {'does' if len(has) == 1 else 'do'} not have four of a kind.", (), own)
