"""The replay of an asking game: public state in, the story of the cards out."""

from collections.abc import Iterable
from typing import Self

from referee.asking import claims
from referee.asking.draws import Draws
from referee.asking.moves import asks_with, certain_books, possible_asks
from referee.asking.procedure import wrong_card, wrong_target
from referee.asking.story import BOOKED, NOTHING, Answering, Asking, Lot
from referee.asking.turns import Debt, Route
from referee.english import does, whom
from referee.events import Ask, Book, Claim, Deal, Draw, Event, Give, Hand, Reveal, Skip
from referee.family.procedure import out_of_turn
from referee.family.replay import Intent
from referee.model.log import Entry


class AskingReplay(Draws):
    """Replays Authors, Go Fish, Literature and their variants."""

    def lawful_moves(self) -> list[Event | Intent]:
        seats = self.story.seats
        moves: list[Event | Intent] = [draw for player in self.players if self._is_in_order(draw := Draw(player))]
        books = certain_books(self)
        moves += [Book(self.players[seat], rank) for seat, rank in books if self.may_book(seat)]
        for seat in seats if self.rules.teams and not self.outcome.finished else ():
            if self.rules.claim == "any-time" or seat in claims.on_turn(self.turns):
                moves += self.claims_open(seat)
        for seat in self.to_act():
            ahead = self.before_ask(seat)
            moves += ahead._asks(seat, () if ahead.outcome.finished else possible_asks(ahead, seat))
        return moves

    def asks_open(self, seat: int, hand: Iterable[str]) -> list[Intent]:
        """The asks that this hand allows the seat."""
        return self._asks(seat, asks_with(self, hand))

    def claims_open(self, seat: int) -> list[Intent]:
        in_play = [rank for rank, cards in self.deck.sets.items() if cards[0] not in self.out_of_play]
        return [Intent(Claim, self.players[seat], rank) for rank in in_play if self.rules.teams]

    def targets(self, seat: int) -> list[int]:
        """Whom the seat may ask."""
        player = self.players[seat]
        return [other for name, other in self.seats.items() if not wrong_target(player, name, self.turns, self.game)]

    def before_ask(self, seat: int) -> Self:
        """A copy at the moment before this seat's next ask, whatever that will be."""
        ahead, player = self.copy(), self.players[seat]
        ahead.begin_ask(self.next_entry(Ask(player, player, self.deck.cards[0], 0)))
        return ahead

    def _asks(self, seat: int, names: Iterable[str]) -> list[Intent]:
        targets = self.names(self.targets(seat))
        return [Intent(Ask, self.players[seat], name, target) for name in names for target in targets]

    def _is_in_order(self, event: Event) -> bool:
        ahead = self.copy()
        ahead.apply(self.next_entry(event))
        return (ahead.outcome.breaches, ahead.outcome.flaw) == (self.outcome.breaches, self.outcome.flaw)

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
            self._next_ask()
        self._last_asker, self._may_still_book = seat, ()

    def _take_turn_the_long_way(self, ask: Ask, seat: int) -> None:
        turns, rank = self.turns, self.deck.rank_of(ask.wanted)
        routes = turns.routes()
        self._assume(list(turns.debts))
        if self.too_late(ask.player, "asked", rank):
            return
        due = list(dict.fromkeys(route.seat for route in routes))
        self.breach(seat, out_of_turn(ask.player, "asked", self.names(due)), rank)
        route = next((route for route in routes if route.seat == seat), routes[0] if routes else Route(seat))
        turns.debts = {other: Debt(cards) for other, cards in route.refills}
        self._assume(list(turns.debts))
        if turns.sizes[seat] == 0 and self.rules.refills:  # Play goes on from whoever acted.
            turns.debts = {seat: Debt(self.rules.refills)}
            self._assume([seat])

    def put_question(self, ask: Ask) -> None:
        seat, target = self.seats[ask.player], self.seats[ask.target]
        rank, card = self.deck.places[ask.wanted]
        self.story.pause(self.at)
        self.story.scripts[rank].append(Asking(self.at, seat, target, card))
        if seat == target or self.rules.teams:
            self.breach(seat, wrong_target(ask.player, ask.target, self.turns, self.game), self.deck.ranks[rank])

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
            self.breach(target, wrong_card(ask, self.game), self.deck.ranks[rank])
        turns.open_to = (seat,)
        self._move(target, seat, lots)

    def _on_give(self, give: Give) -> None:
        self.too_late(give.player, "handed cards over")
        self.check_cards(give.cards)
        taker = self.seats[give.to]
        self.turns.also_open_to(taker)
        self._excuse(taker)
        self._move(self.seats[give.player], self.seats[give.to], self.story.lots(give.cards))

    def _on_skip(self, skip: Skip) -> None:
        seat, turns = self.seats[skip.player], self.turns
        if seat in turns.open_to or seat in turns.to_act():
            turns.open_to = (turns.left_of(seat),)
        else:
            self.note(
                f"{does(skip.player, 'is')} skipped out of turn, so play may go on as it was or from that seat's left."
            )
            turns.also_open_to(turns.left_of(seat))

    # Hands

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        self.check_cards(deal.cards, f"The deal gives {whom(deal.player)}", self.story.slots[seat].size)
        self.story.see(self.at, seat, deal.cards)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat, whole = self.seats[event.player], isinstance(event, Hand) or not event.partial
        if not whole and len(event.cards) == 1:
            self._shown(seat, event.cards[0])
        if whole and len(event.cards) > self.turns.sizes[seat]:
            self._assume_any_due(seat)
        self.check_cards(event.cards, f"By then {does(event.player, 'has')}", self.turns.sizes[seat] if whole else None)
        self.story.show(self.at, seat, event.cards, whole=whole)

    _on_reveal = _on_hand

    # Books and claims

    def _on_book(self, book: Book) -> None:
        seat, size = self.seats[book.player], self.book_size(book.rank)
        if self.turns.debts or self.turns.sizes[seat] == 0:
            self._assume_any_due(seat)
        if self.may_book(seat) or not self.too_late(book.player, "laid down a book", book.rank):
            self._score(seat, book.rank)
        self._booked(seat, book.rank)
        whole = self.deck.sets[book.rank]
        self.out_of_play += book.cards or (whole if size == len(whole) else (book.rank,) * size)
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
                self.breach(seat, out_of_turn(claim.player, "claimed", self.names(due)), claim.set)
            if scorer is not None:
                self._score(scorer, claim.set)
        if own_turn or due == [seat]:
            turns.open_to = (seat,)
        elif scorer == seat:
            turns.also_open_to(seat)
        truth = claim.true_holders
        self.out_of_play += tuple(truth)
        for holder in dict.fromkeys(truth.values()):
            self._move(self.seats[holder], BOOKED, self.story.lots(card for card in truth if truth[card] == holder))
