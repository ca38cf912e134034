"""The replay of an asking game: public state in, the story of the cards out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from referee.asking import claims
from referee.asking.draws import Draws
from referee.asking.procedure import out_of_turn, wrong_card, wrong_target
from referee.asking.story import BOOKED, NOTHING, Answering, Asking, Lot, Story
from referee.asking.turns import Debt, Route, Turns
from referee.events import Ask, Book, Cards, Claim, Deal, Draw, End, Give, Hand, Reveal, Skip
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, Sight
from referee.model.asking_rules import AskingRules
from referee.model.log import Entry, Log
from referee.model.spelling import book_size


class AskingReplay(Replay):
    """Replays Authors, Go Fish, Literature and their variants.

    `sight` says whose private cards go into the story. `supplied` gives the contents of slots that the
    log does not record, by number.
    """

    def __init__(self, log: Log, sight: Sight = EVERYTHING, supplied: Mapping[int, Cards] | None = None) -> None:
        super().__init__(log)
        supplied = supplied or {}
        assert isinstance(self.game.rules, AskingRules)
        self.rules = self.game.rules
        self.sight = sight
        sizes = self.game.hand_sizes(self.dealer)
        self.story = Story(self.deck, sizes)
        first = (self.dealer + self.rules.first_seat) % len(sizes)
        self.turns = Turns(self.rules, sizes, self.story.stock, first)
        self.out_of_play: list[str] = []
        """The cards booked or claimed, or their bare ranks where the log does not say which."""
        for slot in supplied.keys() & self.story.seats:
            self.story.see(-1, slot, supplied[slot])
        self._draws = Draws(self, supplied)
        self._last_asker: int | None = None
        self._may_still_book: Sequence[int] = ()
        self._booked_out: list[int] = []
        if self.rules.teams:
            self._count_sets()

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
        if not self.story.all_dealt:
            self._draws.next_ask()
        self._last_asker, self._may_still_book = seat, ()

    def _take_turn_the_long_way(self, ask: Ask, seat: int) -> None:
        turns, rank = self.turns, self.deck.rank_of(ask.wanted)
        routes = turns.routes()
        self._draws.assume(list(turns.debts))
        if self.too_late(ask.player, "asked", rank):
            return
        due = list(dict.fromkeys(route.seat for route in routes))
        self.breach(seat, "out-of-turn", out_of_turn(ask.player, "asked", due, self.game), rank)
        route = next((route for route in routes if route.seat == seat), routes[0] if routes else Route(seat))
        turns.debts = {other: Debt(cards) for other, cards in route.refills}
        self._draws.assume(list(turns.debts))
        if turns.sizes[seat] == 0 and self.rules.refills:  # Play goes on from whoever acted.
            turns.debts = {seat: Debt(self.rules.refills)}
            self._draws.assume([seat])

    def put_question(self, ask: Ask) -> None:
        seat, target = self.seats[ask.player], self.seats[ask.target]
        rank, card = self.deck.places[ask.wanted]
        self.story.pause(self.at)
        self.story.scripts[rank].append(Asking(self.at, seat, target, card))
        if seat == target or self.rules.teams:
            self.breach(seat, "wrong-target", wrong_target(ask, self.turns, self.game), self.deck.ranks[rank])

    def give_answer(self, ask: Ask) -> None:
        seat, target, turns = self.seats[ask.player], self.seats[ask.target], self.turns
        rank, card = self.deck.places[ask.wanted]
        # The plain hit is most of any long log, and is worth a shortcut.
        plain_hit = ask.got == (ask.wanted,)
        if plain_hit and card is not None:
            lots = {rank: Lot((card,))}
        else:
            lots = self.story.lots(ask.handed) if ask.got else {}
        if seat != target:
            self.story.scripts[rank].append(Answering(self.at, target, card, lots.get(rank, NOTHING)))
        if not lots:
            turns.open_to = (target if self.rules.after_miss == "asked" else turns.left_of(seat),)
            if turns.stock > 0 and self.ended_at is None:
                turns.debts[seat] = Debt(1, ask.wanted)
            return
        if not plain_hit:
            self.check_cards(ask.handed)
            self.breach(target, "wrong-card", wrong_card(ask, turns, self.game), self.deck.ranks[rank])
        turns.open_to = (seat,)
        self._move(target, seat, lots)

    def _move(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        sizes = self.turns.sizes
        for rank, lot in lots.items():
            self.story.move(self.at, giver, taker, rank, lot)
            sizes[giver] -= (cards := lot.size)
            if taker != BOOKED:
                sizes[taker] += cards
        if sizes[giver] <= 0:
            if taker == BOOKED:
                self._booked_out.append(giver)
            self.check_end()

    def _on_give(self, give: Give) -> None:
        self.too_late(give.player, "handed cards over")
        self.check_cards(give.cards)
        taker = self.seats[give.to]
        self.turns.also_open_to(taker)
        self._draws.excuse(taker)
        self._move(self.seats[give.player], self.seats[give.to], self.story.lots(give.cards))

    def _on_skip(self, skip: Skip) -> None:
        seat, turns = self.seats[skip.player], self.turns
        if seat in turns.open_to or seat in turns.to_act():
            turns.open_to = (turns.left_of(seat),)
        else:
            self.note(f"{skip.player} is skipped out of turn, so play may go on as it was or from that seat's left.")
            turns.also_open_to(turns.left_of(seat))

    # Hands and draws

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        if self.sight.sees(seat):
            self.check_cards(deal.cards, f"The deal gives {deal.player}", self.story.slots[seat].size)
            self.story.see(self.at, seat, deal.cards)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat, whole = self.seats[event.player], isinstance(event, Hand) or not event.partial
        if not whole and len(event.cards) == 1:
            self._draws.shown(seat, event.cards[0])
        if whole and len(event.cards) > self.turns.sizes[seat]:
            self._draws.assume_any_due(seat)
        if isinstance(event, Reveal) or self.sight.sees(seat):
            size = self.turns.sizes[seat] if whole else None
            self.check_cards(event.cards, f"By then {event.player} has", size)
            self.story.show(self.at, seat, event.cards, whole=whole)

    _on_reveal = _on_hand

    def _on_draw(self, draw: Draw) -> None:
        self._draws.record(draw)
        self.check_end()

    # Books and claims

    def _on_book(self, book: Book) -> None:
        seat, size = self.seats[book.player], book_size(self.game, book.rank)
        if self.turns.debts or self.turns.sizes[seat] == 0:
            self._draws.assume_any_due(seat)
        if self.may_book(seat) or not self.too_late(book.player, "laid down a book", book.rank):
            self.outcome.books[seat].append(book.rank)
            reason = f"book of {self.deck.many(book.rank)}"
            self.outcome.payments += self.collect(seat, self.rules.book_chips, reason, self.line)
        self._draws.booked(seat, book.rank)
        whole = self.deck.sets[book.rank]
        self.out_of_play += book.cards or (whole if size == len(whole) else [book.rank] * size)
        self.check_cards(book.cards or ())
        lots = self.story.lots(book.cards) if book.cards else {self.deck.places[book.rank][0]: Lot((), size)}
        self._move(seat, BOOKED, lots)
        if seat in self._may_still_book:
            self._name_winners()

    def _on_claim(self, claim: Claim) -> None:
        seat, turns, due = self.seats[claim.player], self.turns, claims.on_turn(self.turns)
        own_turn, scorer = self.rules.claim == "own-turn", claims.scorer(claim, self.seats, turns)
        if not self.too_late(claim.player, "claimed", claim.set):
            if own_turn:
                self.breach(seat, "out-of-turn", out_of_turn(claim.player, "claimed", due, self.game), claim.set)
            if scorer is not None:
                self.outcome.books[scorer].append(claim.set)
                self._count_sets()
        if own_turn or due == [seat]:
            turns.open_to = (seat,)
        elif scorer == seat:
            turns.also_open_to(seat)
        truth = claims.true_holders(claim)
        self.out_of_play += truth
        for holder in dict.fromkeys(truth.values()):
            self._move(self.seats[holder], BOOKED, self.story.lots(card for card in truth if truth[card] == holder))

    def _count_sets(self) -> None:
        self.outcome.scores = {" & ".join(self.players[team::2]): self._score_of(team) for team in (0, 1)}

    def _score_of(self, seat: int) -> int:
        return sum(len(self.outcome.books[mate]) for mate in (self.turns.team_of(seat) if self.rules.teams else [seat]))

    # The end

    def check_end(self) -> None:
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
        best = max(map(self._score_of, seats))
        return [seat for seat in seats if self._score_of(seat) == best]

    def opponents_of(self, seat: int) -> list[int]:
        return self.turns.team_of(seat + 1) if self.rules.teams else super().opponents_of(seat)

    def assumptions(self) -> list[str]:
        return self._draws.notes()
