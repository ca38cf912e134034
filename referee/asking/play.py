"""What each event of an asking game does to the position, and adds to the story of the cards."""

from collections.abc import Mapping, Sequence

from referee.asking.draws import Draws
from referee.asking.procedure import needless_pass, wrong_card, wrong_successor, wrong_target
from referee.asking.steps import BOOKED, NOTHING, Answering, Asking, Lot, steps_of_ask
from referee.asking.turns import gathered
from referee.engine.amounts import Amount, highest, lowest, same
from referee.engine.conditions import Term, all_of, any_of, implies, not_
from referee.engine.unknowns import Question
from referee.english import counted, does, whom
from referee.events import Ask, Book, Cards, Claim, Counts, Deal, Event, Gap, Give, Hand, PassTurn, Reveal, Skip
from referee.model.log import Entry
from referee.model.vague import rank_asked

ONLY_PASSES_THE_TURN = "only passes the turn"
"""A reading that says this of a vague miss takes nothing from it about the cards."""


class Play(Draws):
    def pass_over(self, entry: Entry) -> Event:
        if self._awaited and not isinstance(entry.event, Deal):
            for seat in sorted(self._awaited):
                self._shed_dealt_books(seat)
        return Draws.pass_over(self, entry)

    def _on_ask(self, ask: Ask) -> None:
        seat, target = self.seats[ask.player], self.seats[ask.target]
        self._take_turn(ask, seat)
        self.story.pause(self.at, seat)
        self._put_question(ask, seat, target)
        self._give_answer(ask, seat, target)

    def _take_turn(self, ask: Ask, seat: int) -> None:
        turns = self.turns
        plainly_due = turns.open_to.get(seat) is True and len(turns.open_to) == 1 and (turns.sizes[seat] > 0) is True
        if turns.debts or not plainly_due or self.perhaps_over is not False or self.ended_at is not None:
            self._come_to(seat, "asked", rank_asked(ask.wanted, self.deck))
        if not self.story.all_dealt or self._after_gap:
            self._next_ask()
        self._last_asker, self._may_still_book = seat, ()

    def _put_question(self, ask: Ask, seat: int, target: int) -> None:
        if place := self.deck.places.get(ask.wanted):
            self.story.scripts[place[0]].append(Asking(self.at, seat, target, place[1]))
        if seat == target or self.rules.teams:
            breach = wrong_target(ask.player, ask.target, self.turns, self.game)
            self.breach(seat, breach, rank_asked(ask.wanted, self.deck))

    def _give_answer(self, ask: Ask, seat: int, target: int) -> None:
        if not (place := self.deck.places.get(ask.wanted)):
            self._ask_vaguely(ask, seat, target)
            return
        rank, card = place
        if ask.got == (ask.wanted,) and card is not None and seat != target and not self._automatic:
            self._plain_hit(seat, target, rank, card)
            return
        lots = self.story.lots(ask.handed) if ask.got else {}
        if seat != target:
            self.story.scripts[rank].append(Answering(self.at, target, card, lots.get(rank, NOTHING)))
        if not lots:
            self._miss(seat, target, {ask.wanted: True})
            return
        self.check_cards(ask.handed)
        self.breach(target, wrong_card(ask, self.game), self.deck.ranks[rank])
        self._hit(seat)
        self._hand_over(target, seat, lots)

    def _plain_hit(self, seat: int, target: int, rank: int, card: int) -> None:
        """Just the card asked for is handed over. That is most of any long log, and is worth a shortcut."""
        lot, turns = Lot((card,)), self.turns
        self.story.scripts[rank].append(Answering(self.at, target, card, lot))
        self.story.move(self.at, target, seat, rank, lot)
        self._hit(seat)
        turns.sizes[seat] += 1
        turns.sizes[target] -= 1
        if (turns.sizes[target] <= 0) is not False:
            self._emptied(target, by_book=False)

    def _hit(self, seat: int) -> None:
        self.turns.open_to = {self.turns.after_hit(seat): True}
        self._has_hit = True

    def _miss(self, seat: int, target: int, wanted: Mapping[str, Term]) -> None:
        self.turns.open_to = dict.fromkeys(self.turns.after_miss(seat, target), True)
        self._has_hit = False
        if not self.story.all_dealt and self.ended_at is None:
            self.turns.owe(seat, 1, wanted)

    def _hand_over(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        self._move(giver, taker, lots)
        if self._automatic:
            for rank, lot in lots.items():
                self._adjust_count(giver, self.deck.ranks[rank], -lot.size)
                self._adjust_count(taker, self.deck.ranks[rank], lot.size)
            self._shed_books(taker, [self.deck.ranks[rank] for rank in lots], sum(lot.size for lot in lots.values()))

    def _ask_vaguely(self, ask: Ask, seat: int, target: int) -> None:
        """Each reading fills in what was asked for."""
        deck, sizes, number, rank = self.deck, self.turns.sizes, len(ask.handed), rank_asked(ask.wanted, self.deck)
        if self.unknowns.reading.get(Question(self.at, ONLY_PASSES_THE_TURN)):
            self._miss(seat, target, {})
            return
        ranks = (rank,) if rank else deck.ranks
        wanted = self._any_name(ranks)
        for rank in ranks:
            options = []
            for name in filter(wanted.__contains__, (rank, *deck.sets[rank])):
                card, lot = deck.places[name][1], self.story.lots([name] * number).get(deck.places[name][0], NOTHING)
                options.append((wanted[name], steps_of_ask(self.at, seat, target, card, lot)))
            self.story.add(deck.places[rank][0], options)
            if number:
                self.story.gain(deck.places[rank][0], seat)
        if not number:
            self._miss(seat, target, wanted)
            return
        self.breach(target, wrong_card(ask, self.game), rank_asked(ask.wanted, deck))
        self._hit(seat)
        sizes[target] -= number
        sizes[seat] += number
        self._emptied(target, by_book=False)
        self._count_ranks(target, None)
        self._count_ranks(seat, None)
        self._shed_books(seat, ranks, number)

    def _any_name(self, ranks: Sequence[str]) -> dict[str, Term]:
        """Each thing of these ranks that an ask could name, with the condition that it is the one."""
        which_rank = self.unknowns.number(self._question("rank"), len(ranks) - 1)
        is_rank = {rank: same(which_rank, number) for number, rank in enumerate(ranks)}
        if self.rules.bare_ranks:
            return is_rank
        sets, question = self.deck.sets, self._question("card")
        which_card = self.unknowns.number(question, max(len(sets[rank]) for rank in ranks) - 1)
        if not self.rules.has_luck:  # Otherwise it bears on the next draw, and so on the turn.
            self.story.within_rank |= {question}
        self.unknowns.require(self.at, all_of(implies(is_rank[r], which_card <= len(sets[r]) - 1) for r in ranks))
        return {
            card: all_of((is_rank[rank], same(which_card, i))) for rank in ranks for i, card in enumerate(sets[rank])
        }

    def _on_give(self, give: Give) -> None:
        self.too_late(give.player, "handed cards over")
        self.check_cards(give.cards)
        giver, taker = self.seats[give.player], self.seats[give.to]
        self._let_time_pass()
        self._catch_up(giver)
        self._excuse(taker)
        self._hand_over_late(giver, taker, self.story.lots(give.cards))

    def _hand_over_late(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        """Play may go on as it was, or as it would have after the hit."""
        turns = self.turns
        turns.also_open_to(taker)
        if "left" in (self.rules.after_hit, self.rules.after_book):
            turns.also_open_to(turns.left_of(taker))
        self._hand_over(giver, taker, lots)

    def _on_skip(self, skip: Skip) -> None:
        seat, turns = self.seats[skip.player], self.turns
        on_turn = any_of((turns.open_to.get(seat, False), turns.to_act().get(seat, False)))
        if on_turn is False:
            skipped = f"{does(skip.player, 'is')} skipped out of turn"
            self.note(f"{skipped}, so play may go on as it was or from that seat's left.")
        self._let_time_pass()
        self._has_hit = False  # A book that is laid down from now on cannot take the turn back.
        turns.open_to = gathered((other, all_of((when, not_(on_turn)))) for other, when in turns.open_to.items())
        turns.also_open_to(turns.left_of(seat))

    # Hands

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        slot = self.story.slots[seat]
        if self._lacks_dealt_books(seat, deal.cards):
            self._shed_dealt_books(seat)
            self._show_whole_hand(seat, deal.cards)
            return
        self.check_cards(deal.cards, f"The deal gives {whom(deal.player)}", None if slot.unknown else slot.size)
        self.story.see(self.at, seat, deal.cards)
        self._shed_dealt_books(seat, deal.cards)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat, whole = self.seats[event.player], isinstance(event, Hand) or not event.partial
        if not whole and len(event.cards) == 1:
            self._shown(seat, event.cards[0])
        self._catch_up(seat, len(event.cards) if whole else None)
        if whole:
            self._show_whole_hand(seat, event.cards)
        else:
            self.check_cards(event.cards)
            self.story.show(self.at, seat, event.cards, whole=False)

    _on_reveal = _on_hand

    def _show_whole_hand(self, seat: int, cards: Cards) -> None:
        self.check_cards(cards)
        self._count(seat, len(cards), "the line lists")
        self._count_ranks(seat, cards)
        self.story.show(self.at, seat, cards, whole=True)

    def _on_counts(self, counts: Counts) -> None:
        sizes = {self.seats[player]: cards for player, cards in counts.cards.items()}
        for seat, cards in sorted(sizes.items()):
            self._catch_up(seat, cards)
        for seat, cards in sizes.items():
            self._count(seat, cards, "the count is")

    def _count(self, seat: int, cards: int, source: str) -> None:
        size = self.turns.sizes[seat]
        has = counted(size, "card") if isinstance(size, int) else f"{lowest(size)} to {highest(size)} cards"
        self._require(same(size, cards), f"By then {does(self.players[seat], 'has')} {has}, and {source} {cards}.")
        if isinstance(size, Amount):
            self.turns.sizes[seat] = cards
            self._check_end()

    def _on_gap(self, _: Gap) -> None:
        if self.ended_at is None:
            self.turns.debts.clear()
            self._scatter()
            self._next_ask()
            self.turns.open_to, self._last_asker, self._after_gap = dict.fromkeys(self.story.seats, True), None, True
            self._check_end()

    # Books and claims

    def _on_book(self, book: Book) -> None:
        seat = self.seats[book.player]
        if book.cards:
            self.check_cards(book.cards)
        if self._automatic:
            # Unless the line is about a book that has left already, it may be about one that a refill brought.
            is_new = not_(self._has_unwritten_book(seat, book.rank))
            self._start_refill(seat, all_of((is_new, self.turns.sizes[seat] <= 0, not_(self.turns.owes(seat)))))
            self._pay(seat, len(self.deck.cards))
            self._confirm_book(seat, book.rank)
            return
        if not self.story.all_dealt:
            self._catch_up(seat)
        same_moment = self.may_book(seat) and self._last_asker in (None, seat)
        if same_moment or not self.too_late(book.player, "laid down a book", book.rank):
            self._score(seat, book.rank)
        self._booked(seat, book.rank)
        self._after_book(seat, True)
        self._lay_down(seat, book)

    def _on_claim(self, claim: Claim) -> None:
        turns, due, own_turn = self.turns, self.turns.to_claim(), self.rules.claim == "own-turn"
        seats = [self.seats[player] for player in claim.claimants]
        if claim.player:
            late = self.too_late(claim.player, "claimed", claim.set)
            if own_turn and not late:
                self._judge_turn(seats[0], "claimed", due, claim.set)
        elif (late := self.ended_at is not None) or (own_turn and due.keys().isdisjoint(seats)):
            self.note("the claim is out of order, and the log does not say whose it was.")
        if not late:
            self._score_claim(claim)
        on_turn = any_of(due.get(seat, False) for seat in seats)
        if own_turn:
            turns.open_to = gathered(
                (seat, len(seats) == 1 or implies(on_turn, due.get(seat, False))) for seat in seats
            )
        elif list(due) == seats:
            turns.open_to = dict.fromkeys(seats, True)
        if self.rules.result_of(claim, self.seats) == "won":
            self._after_right_claim(seats)
        self._put_aside(claim.set)
        if not (truth := claim.true_holders):
            self._claim_unseen(claim, self.side_of(seats[0]))
        for holder in dict.fromkeys(truth.values()):
            self._move(self.seats[holder], BOOKED, self.story.lots(card for card in truth if truth[card] == holder))
        self._check_end()

    def _after_right_claim(self, claimants: Sequence[int]) -> None:
        may_take_turn = claimants if self.rules.claim == "any-time" else ()
        for seat in self.side_of(claimants[0]) if self.rules.after_claim == "team" else may_take_turn:
            self.turns.also_open_to(seat)

    def _on_pass_turn(self, event: PassTurn) -> None:
        seat, to, turns = self.seats[event.player], self.seats[event.to], self.turns
        if not self.too_late(event.player, "passed the turn"):
            self.breach(seat, needless_pass(event, turns, self.game))
            self.breach(seat, wrong_successor(event, turns, self.game))
        turns.open_to = {to: True}

    def _claim_unseen(self, claim: Claim, team: Sequence[int]) -> None:
        """The set leaves play from whoever holds it. Unless the claim was wrong or a challenge, that is the team."""
        size, wrong, rules = self.book_size(claim.set), claim.outcome == "wrong", self.rules
        anyone = wrong or (rules.challenge and claim.outcome == "right")
        cards = [self._shed(seat, claim.set, 1, size if anyone or seat in team else 0) for seat in self.story.seats]
        with_team = sum(cards[seat] for seat in team)
        if anyone and not wrong:
            self.unknowns.require(self.at, any_of((with_team <= 0, with_team >= size)))
        elif wrong and not (rules.challenge or rules.misplaced == "opponents"):
            self.unknowns.require(self.at, with_team <= size - 1)
        if self._gone or self.out_of_play.count(self.deck.sets[claim.set][0]) > 1:  # It must still be in play.
            self.unknowns.require(self.at, same(sum(cards), size))
        for seat, number in enumerate(cards):
            self._shrink(seat, number)
