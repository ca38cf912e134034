"""The replay of an asking game: public state in, the story of the cards out."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Self

from referee.asking.draws import Draws
from referee.asking.moves import asks_with, certain_books, possible_asks
from referee.asking.procedure import wrong_card, wrong_target
from referee.asking.story import BOOKED, NOTHING, Answering, Asking, Lot
from referee.asking.turns import gathered
from referee.engine.amounts import Amount, highest, lowest, same
from referee.engine.conditions import all_of, any_of, not_
from referee.engine.unknowns import Reading
from referee.english import counted, does, whom
from referee.events import Ask, Book, Claim, Deal, Draw, Event, Give, Hand, Reveal, Skip
from referee.family.replay import Intent
from referee.model.log import Entry


class Stage(IntEnum):
    """How far an ask has got. A lesson takes the stages one at a time."""

    TURN_TAKEN, BOOKS_DUE, ASKED, ANSWERED = range(4)


class AskingReplay(Draws):
    """Replays Authors, Go Fish, Literature and their variants."""

    _stage = Stage.ANSWERED

    def lawful_moves(self) -> list[Event | Intent]:
        seats = self.story.seats
        moves: list[Event | Intent] = [draw for player in self.players if self._is_in_order(draw := Draw(player))]
        books = certain_books(self)
        moves += [Book(self.players[seat], rank) for seat, rank in books if self.may_book(seat)]
        for seat in seats if self.rules.teams and not self.outcome.finished else ():
            if self.rules.claim == "any-time" or seat in self.turns.to_claim():
                moves += self.claims_open(seat)
        for seat in self.to_act():
            ahead = self.before_ask(seat, Stage.BOOKS_DUE)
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
        breaches = [wrong_target(self.players[seat], name, self.turns, self.game) for name in self.players]
        return [other for other, breach in enumerate(breaches) if breach is None or breach.when is not True]

    def before_ask(self, seat: int, stage: Stage) -> Self:
        """A copy at the moment before this seat's next ask, whatever that will be."""
        ahead, player = self.copy(), self.players[seat]
        ahead.go_into(self.next_entry(Ask(player, player, self.deck.cards[0], 0)), stage)
        return ahead

    def read_as(self, reading: Reading) -> Self:
        """A replay of the same entries, as far as the same stage, in which these answers are given."""
        twin = type(self)(self._log, self.sight, self._supplied, reading)
        if self._stage is Stage.ANSWERED:
            return twin.apply_all(self.entries)
        twin.apply_all(self.entries[:-1]).go_into(self.entries[-1], self._stage)
        return twin

    def _asks(self, seat: int, names: Iterable[str]) -> list[Intent]:
        targets = self.names(self.targets(seat))
        return [Intent(Ask, self.players[seat], name, target) for name in names for target in targets]

    def _is_in_order(self, event: Event) -> bool:
        ahead = self.copy()
        ahead.apply(self.next_entry(event))
        return (ahead.outcome.breaches, ahead.outcome.flaw) == (self.outcome.breaches, self.outcome.flaw)

    def _on_ask(self, ask: Ask) -> None:
        self._take_turn(ask)
        self.story.pause(self.at)
        self._put_question(ask)
        self._give_answer(ask)

    def go_into(self, entry: Entry, stage: Stage) -> None:
        """Take an ask as far as one of its stages, from wherever the last call left it."""
        ask = entry.event
        assert isinstance(ask, Ask)
        if self._stage is Stage.ANSWERED:
            self.pass_over(entry)
            self._take_turn(ask)
        if stage >= Stage.BOOKS_DUE:
            self.story.pause(self.at)
        if stage >= Stage.ASKED and self._stage is not Stage.ASKED:
            self._put_question(ask)
        if stage is Stage.ANSWERED:
            self._give_answer(ask)
        self._stage = stage

    def _take_turn(self, ask: Ask) -> None:
        seat, turns = self.seats[ask.player], self.turns
        plainly_due = turns.open_to.get(seat) is True and len(turns.open_to) == 1 and (turns.sizes[seat] > 0) is True
        if turns.debts or not plainly_due or self.perhaps_over is not False or self.ended_at is not None:
            self._come_to(seat, "asked", self.deck.rank_of(ask.wanted))
        if not self.story.all_dealt:
            self._next_ask()
        self._last_asker, self._may_still_book = seat, ()

    def _put_question(self, ask: Ask) -> None:
        seat, target = self.seats[ask.player], self.seats[ask.target]
        rank, card = self.deck.places[ask.wanted]
        self.story.scripts[rank].append(Asking(self.at, seat, target, card))
        if seat == target or self.rules.teams:
            self.breach(seat, wrong_target(ask.player, ask.target, self.turns, self.game), self.deck.ranks[rank])

    def _give_answer(self, ask: Ask) -> None:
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
            turns.open_to = {turns.after_miss(seat, target): True}
            if not self.story.all_dealt and self.ended_at is None:
                turns.owe(seat, 1, {ask.wanted: True})
            return
        if not plain_hit:
            self.check_cards(ask.handed)
            self.breach(target, wrong_card(ask, self.game), self.deck.ranks[rank])
        turns.open_to = {seat: True}
        self._move(target, seat, lots)

    def _on_give(self, give: Give) -> None:
        self.too_late(give.player, "handed cards over")
        self.check_cards(give.cards)
        giver, taker = self.seats[give.player], self.seats[give.to]
        self._excuse(taker)
        self._let_time_pass()
        self._catch_up(giver)
        self.turns.also_open_to(taker)
        self._move(giver, taker, self.story.lots(give.cards))

    def _on_skip(self, skip: Skip) -> None:
        seat, turns = self.seats[skip.player], self.turns
        on_turn = any_of((turns.open_to.get(seat, False), turns.to_act().get(seat, False)))
        if on_turn is False:
            skipped = f"{does(skip.player, 'is')} skipped out of turn"
            self.note(f"{skipped}, so play may go on as it was or from that seat's left.")
        self._let_time_pass()
        turns.open_to = gathered((other, all_of((when, not_(on_turn)))) for other, when in turns.open_to.items())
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
        self._catch_up(seat, len(event.cards) if whole else None)
        self.check_cards(event.cards)
        if whole:
            self._count(seat, len(event.cards), "the line lists")
        self.story.show(self.at, seat, event.cards, whole=whole)

    _on_reveal = _on_hand

    def _count(self, seat: int, cards: int, source: str) -> None:
        size = self.turns.sizes[seat]
        has = counted(size, "card") if isinstance(size, int) else f"{lowest(size)} to {highest(size)} cards"
        self._require(same(size, cards), f"By then {does(self.players[seat], 'has')} {has}, and {source} {cards}.")
        if isinstance(size, Amount):
            self.turns.sizes[seat] = cards
            self._check_end()

    # Books and claims

    def _on_book(self, book: Book) -> None:
        seat, size = self.seats[book.player], self.book_size(book.rank)
        if not self.story.all_dealt:
            self._catch_up(seat)
        same_moment = self.may_book(seat) and self._last_asker in (None, seat)
        if same_moment or not self.too_late(book.player, "laid down a book", book.rank):
            self._score(seat, book.rank)
        self._booked(seat, book.rank)
        whole = self.deck.sets[book.rank]
        self.out_of_play += book.cards or (whole if size == len(whole) else (book.rank,) * size)
        self.check_cards(book.cards or ())
        lots = self.story.lots(book.cards) if book.cards else {self.deck.places[book.rank][0]: Lot((), size)}
        self._move(seat, BOOKED, lots)
        if seat in self._may_still_book:
            self._decide()

    def _on_claim(self, claim: Claim) -> None:
        seat, turns, due = self.seats[claim.claimants[0]], self.turns, self.turns.to_claim()
        own_turn, scorer = self.rules.claim == "own-turn", self._scorer(claim)
        if not self.too_late(claim.claimants[0], "claimed", claim.set):
            if own_turn:
                self._judge_turn(seat, "claimed", due, claim.set)
            if scorer is not None:
                self._score(scorer, claim.set)
        if own_turn or list(due) == [seat]:
            turns.open_to = {seat: True}
        elif scorer == seat:
            turns.also_open_to(seat)
        truth = claim.true_holders
        self.out_of_play += tuple(truth)
        for holder in dict.fromkeys(truth.values()):
            self._move(self.seats[holder], BOOKED, self.story.lots(card for card in truth if truth[card] == holder))
