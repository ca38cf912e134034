"""The replay of an asking game: public state in, the story of the cards out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from referee.english import counted
from referee.events import Ask, Book, Cards, Claim, Deal, Draw, End, Give, Hand, Reveal, Skip
from referee.games.asking import procedure
from referee.games.asking.rules import AskingRules
from referee.games.asking.story import BOOKED, NOTHING, Answering, Asking, Drawing, Lot, Story
from referee.games.asking.turns import Debt, Route, Turns
from referee.games.replay import Replay
from referee.games.sight import EVERYTHING, Sight
from referee.games.spelling import book_size
from referee.log import Entry, Log


class AskingReplay(Replay):
    """Replays Authors, Go Fish, Literature and their variants.

    `sight` says whose private cards go into the story. `supplied` gives the contents of slots that the
    log does not record, by number.
    """

    def __init__(self, log: Log, sight: Sight = EVERYTHING, supplied: Mapping[int, Cards] | None = None) -> None:
        super().__init__(log)
        assert isinstance(self.game.rules, AskingRules)
        self.rules = self.game.rules
        self.sight = sight
        sizes = self.game.hand_sizes(self.dealer)
        self.story = Story(self.deck, sizes)
        first = (self.dealer + self.rules.first_seat) % len(sizes)
        self.turns = Turns(self.rules, sizes, self.story.stock, first)
        self.out_of_play: list[str] = []
        """The cards booked or claimed, or their bare ranks where the log does not say which."""
        self._supplied = supplied or {}
        for slot in self._supplied.keys() & self.story.seats:
            self.story.see(-1, slot, self._supplied[slot])
        self._last_asker: int | None = None
        self._may_still_book: Sequence[int] = ()
        self._omitted: list[int] = []
        self._drawn_early: dict[int, tuple[int, str | None]] = {}
        self._unshown: tuple[Drawing, str] | None = None
        self._excused: dict[int, Debt] = {}
        self._lucky_if_booked: tuple[int, str] | None = None
        self._booked_out: list[int] = []
        self._sets_won = [0, 0]
        if self.rules.teams:
            self._score()

    def to_act(self) -> list[int]:
        return [] if self.outcome.finished else self.turns.to_act()

    def may_book(self, seat: int) -> bool:
        """Whether a book by this seat would still count."""
        return self.ended_at is None or seat in self._may_still_book

    # An ask has three stages, which a lesson takes one at a time.

    def begin_ask(self, entry: Entry) -> None:
        """Come to the moment before an ask: any draws that the log left out are made."""
        self.pass_over(entry)
        assert isinstance(entry.event, Ask)
        self._take_turn(entry.event)

    def _on_ask(self, ask: Ask) -> None:
        self._take_turn(ask)
        self.put_question(ask)
        self.give_answer(ask)

    def _take_turn(self, ask: Ask) -> None:
        seat, turns = self.seats[ask.player], self.turns
        if turns.debts or seat not in turns.open_to or turns.sizes[seat] <= 0 or self.ended_at is not None:
            self._take_turn_the_long_way(ask, seat)
        if self._drawn_early or self._excused:
            self._drawn_early, self._excused = {}, {}
        self._last_asker, self._may_still_book, self._lucky_if_booked = seat, (), None

    def _take_turn_the_long_way(self, ask: Ask, seat: int) -> None:
        turns, rank = self.turns, self.deck.rank_of(ask.wanted)
        routes = turns.routes()
        self._pay_debts(list(turns.debts))
        if self.too_late(ask.player, "asked", rank):
            return
        due = list(dict.fromkeys(route.seat for route in routes))
        self.breach(seat, "out-of-turn", procedure.out_of_turn(ask.player, "asked", due, self.game), rank)
        route = next((route for route in routes if route.seat == seat), routes[0] if routes else Route(seat))
        turns.debts = {other: Debt(cards) for other, cards in route.refills}
        self._pay_debts(list(turns.debts))
        if turns.sizes[seat] == 0 and self.rules.refills:  # Play goes on from whoever acted.
            turns.debts = {seat: Debt(self.rules.refills)}
            self._pay_debts([seat])

    def put_question(self, ask: Ask) -> None:
        seat, target = self.seats[ask.player], self.seats[ask.target]
        rank, card = self.deck.places[ask.wanted]
        self.story.pause(self.at)
        self.story.scripts[rank].append(Asking(self.at, seat, target, card))
        if seat == target or self.rules.teams:
            self.breach(seat, "wrong-target", procedure.wrong_target(ask, self.turns, self.game), self.deck.ranks[rank])

    def give_answer(self, ask: Ask) -> None:
        seat, target, turns = self.seats[ask.player], self.seats[ask.target], self.turns
        rank, card = self.deck.places[ask.wanted]
        lots = self.story.lots(handed := ask.handed) if ask.got else None
        if seat != target:
            self.story.scripts[rank].append(
                Answering(self.at, target, card, lots.get(rank, NOTHING) if lots else NOTHING)
            )
        if not lots:
            turns.open_to = (target if self.rules.after_miss == "asked" else turns.left_of(seat),)
            if turns.stock > 0 and self.ended_at is None:
                turns.debts[seat] = Debt(1, ask.wanted)
            return
        if handed != (ask.wanted,):
            self.check_cards(handed)
            self.breach(target, "wrong-card", procedure.wrong_card(ask, turns, self.game), self.deck.ranks[rank])
        turns.open_to = (seat,)
        self._move(target, seat, lots)

    def _move(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        sizes = self.turns.sizes
        for rank, lot in lots.items():
            self.story.move(self.at, giver, taker, rank, lot)
            sizes[giver] -= lot.size
            if taker != BOOKED:
                sizes[taker] += lot.size
        if sizes[giver] <= 0:
            if taker == BOOKED:
                self._booked_out.append(giver)
            self._check_end()

    def _on_give(self, give: Give) -> None:
        self.too_late(give.player, "handed cards over")
        self.check_cards(give.cards)
        taker = self.seats[give.to]
        self.turns.also_open_to(taker)
        if self.turns.debts.get(taker, Debt(0)).wanted and not self._omitted:
            # So far the log has had every draw, so if none follows, the miss was put right before it.
            self._excused = {taker: self.turns.debts.pop(taker)}
        self._move(self.seats[give.player], self.seats[give.to], self.story.lots(give.cards))

    def _on_skip(self, skip: Skip) -> None:
        seat, turns = self.seats[skip.player], self.turns
        if seat in turns.open_to or seat in turns.to_act():
            turns.open_to = (turns.left_of(seat),)
        else:
            self.note(f"{skip.player} is skipped out of turn, so play may go on as it was or from that seat's left.")
            turns.also_open_to(turns.left_of(seat))

    # Hands

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        if self.sight.sees(seat):
            self.check_cards(deal.cards, f"The deal gives {deal.player}", self.story.slots[seat].size)
            self.story.see(self.at, seat, deal.cards)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat, whole = self.seats[event.player], isinstance(event, Hand) or not event.partial
        if not whole and len(event.cards) == 1:
            self._show_draw_late(seat, event.cards[0])
        if whole and len(event.cards) > self.turns.sizes[seat]:
            self._draw_before_showing(seat)
        if isinstance(event, Reveal) or self.sight.sees(seat):
            size = self.turns.sizes[seat] if whole else None
            self.check_cards(event.cards, f"By then {event.player} has", size)
            self.story.show(self.at, seat, event.cards, whole=whole)

    _on_reveal = _on_hand

    # Draws

    def _on_draw(self, draw: Draw) -> None:
        seat, turns = self.seats[draw.player], self.turns
        if seat in self._excused:
            turns.debts[seat] = self._excused.pop(seat)
        seen = (draw.card,) if draw.card and (draw.shown or self.sight.sees(seat)) else ()
        due = not self.too_late(draw.player, "drew") and (seat in turns.debts or turns.start_refill(seat))
        if not due and seat in self._drawn_early:
            slot, wanted = self._drawn_early.pop(seat)
            self._omitted.pop()
            self.story.show(self.at, seat, seen, whole=False)  # It was drawn after the book, so it was not in it.
        else:
            cards, wanted = turns.debts.pop(seat, Debt(1))
            if cards > 1:
                turns.debts[seat] = Debt(cards - 1)
            if not due and self.ended_at is None:
                self.breach(seat, "extra-draw", f"{draw.player} drew a card when no draw was due.")
                turns.also_open_to(seat, turns.left_of(seat))
            slot = self._draw(seat)
        if seen:
            self.story.see(self.at, slot, seen)
        if wanted and self.rules.lucky_draw != "none":
            self._judge_luck(draw, slot, wanted)
        self._check_end()

    def _judge_luck(self, draw: Draw, slot: int, wanted: str) -> None:
        seat, (rank, card) = self.seats[draw.player], self.deck.places[wanted]
        if not draw.shown:
            self.story.scripts[rank].append(step := Drawing(self.at, seat, slot, card))
            self._unshown = step, wanted
        elif draw.card and wanted in (draw.card, self.deck.rank_of(draw.card)):
            if self.rules.lucky_draw == "any":
                self.turns.open_to = (seat,)
            elif self.rules.show_books == "optional":
                self.turns.also_open_to(seat)
            else:
                self._lucky_if_booked = seat, self.deck.ranks[rank]

    def _show_draw_late(self, seat: int, card: str) -> None:
        """To show the card asked for on the very next line is to show the draw."""
        if self._unshown and (self._unshown[0].at, self._unshown[0].seat) == (self.at - 1, seat):
            step, wanted = self._unshown
            if wanted in (card, self.deck.rank_of(card)):
                self.story.scripts[self.deck.places[wanted][0]].remove(step)
                self.turns.also_open_to(seat)

    def _draw(self, seat: int) -> int:
        if self.turns.stock <= 0:
            self.outcome.refute(self.at, "The stock is empty by then, so there is no card to draw.")
        self.turns.stock -= 1
        self.turns.sizes[seat] += 1
        slot = self.story.draw(self.at, seat)
        if slot in self._supplied:
            self.story.see(self.at, slot, self._supplied[slot])
        return slot

    def _pay_debts(self, seats: Sequence[int]) -> None:
        """Make the draws that the rules require of these seats and the log leaves out."""
        for seat in seats:
            cards, wanted = self.turns.debts.pop(seat)
            for _ in range(min(cards, self.turns.stock) if self.ended_at is None else 0):
                self._drawn_early[seat] = self._draw(seat), wanted
                self._omitted.append(self.line)
                if wanted and self.rules.lucky_draw != "none":
                    self.turns.also_open_to(seat)
                self._check_end()

    def _draw_before_showing(self, seat: int) -> None:
        if self.ended_at is None and (seat in self.turns.debts or self.turns.start_refill(seat)):
            self._pay_debts([seat])

    # Books and claims

    def _on_book(self, book: Book) -> None:
        seat, size = self.seats[book.player], book_size(self.game, book.rank)
        if self.turns.debts or self.turns.sizes[seat] == 0:
            self._draw_before_showing(seat)
        if self.may_book(seat) or not self.too_late(book.player, "laid down a book", book.rank):
            self.outcome.books[seat].append(book.rank)
            reason = f"book of {self.deck.many(book.rank)}"
            self.outcome.payments += self.collect(seat, self.rules.book_chips, reason, self.line)
        if self._lucky_if_booked == (seat, book.rank):
            self.turns.open_to = (seat,)
        whole = self.deck.sets[book.rank]
        self.out_of_play += book.cards or (whole if size == len(whole) else [book.rank] * size)
        self.check_cards(book.cards or ())
        lots = self.story.lots(book.cards) if book.cards else {self.deck.places[book.rank][0]: Lot((), size)}
        self._move(seat, BOOKED, lots)
        if seat in self._may_still_book:
            self._name_winners()

    def _on_claim(self, claim: Claim) -> None:
        seat, turns = self.seats[claim.player], self.turns
        late = self.too_late(claim.player, "claimed", claim.set)
        due = turns.to_act()
        if not all(any(turns.sizes[mate] for mate in turns.team_of(team)) for team in (0, 1)):
            due = [mate for other in due for mate in turns.team_of(other)]
        if self.rules.claim == "own-turn" and not late:
            self.breach(seat, "out-of-turn", procedure.out_of_turn(claim.player, "claimed", due, self.game), claim.set)
        actual = claim.holders | (claim.actual or {})
        opponents = [other for other in self.opponents_of(seat) if self.players[other] in actual.values()]
        if not opponents and actual != claim.holders and self.rules.misplaced == "opponents":
            opponents = [turns.left_of(seat)]
        scorer = opponents[0] if opponents else seat if actual == claim.holders else None
        if scorer is not None and not late:
            self.outcome.books[scorer].append(claim.set)
            self._sets_won[scorer % 2] += 1
            self._score()
        if self.rules.claim == "own-turn" or due == [seat]:
            turns.open_to = (seat,)
        elif scorer == seat:
            turns.also_open_to(seat)
        self.out_of_play += actual
        for holder in dict.fromkeys(actual.values()):
            self._move(self.seats[holder], BOOKED, self.story.lots(card for card in actual if actual[card] == holder))

    def _score(self) -> None:
        self.outcome.scores = {" & ".join(self.players[team::2]): self._sets_won[team] for team in (0, 1)}

    # The end

    def _check_end(self) -> None:
        sizes, ends = self.turns.sizes, self.rules.ends
        if self.ended_at is not None:
            return
        over = not any(sizes) and not (self.turns.stock > 0 and (self.rules.refills or self.turns.debts))
        if ends != "all-books":
            over = over or bool(self._gone_out()) or (ends == "first-out-or-stock" and self.turns.stock == 0)
        if over:
            self.outcome.finished, self.ended_at = True, self.at
            # The asker's books belong to the same moment, as do all that were dealt.
            self._may_still_book = self.story.seats if self._last_asker is None else (self._last_asker,)
            self._name_winners()

    def _gone_out(self) -> list[int]:
        if self.rules.ends == "first-out-by-book":
            return self._booked_out
        return [seat for seat, size in enumerate(self.turns.sizes) if size == 0 and seat not in self.turns.debts]

    def _name_winners(self) -> None:
        out = self._gone_out() if self.rules.wins == "first-out" else []
        self.outcome.winners = self.leaders(out or self.story.seats)
        paid = [payment for payment in self.outcome.payments if payment.reason != "most books"]
        for seat in self.leaders(self.story.seats):
            paid += self.collect(seat, self.rules.bonus if self.outcome.books[seat] else 0, "most books", self.line)
        self.outcome.payments = paid

    def _on_end(self, event: End) -> None:
        super()._on_end(event)
        self._may_still_book = ()

    def leaders(self, seats: Sequence[int]) -> list[int]:
        teams, books = self.rules.teams, self.outcome.books
        scores = {seat: self._sets_won[seat % 2] if teams else len(books[seat]) for seat in seats}
        return [seat for seat in seats if scores[seat] == max(scores.values())]

    def opponents_of(self, seat: int) -> list[int]:
        return self.turns.team_of(seat + 1) if self.rules.teams else super().opponents_of(seat)

    def assumptions(self) -> list[str]:
        if not self._omitted:
            return []
        return [
            f"The log leaves out {counted(len(self._omitted), 'draw')} that the rules require, the first before "
            f"line {self._omitted[0]}. Each is taken as made, and could have been any card."
        ]
