"""The teacher of an exchange or passing game: what each exchange gave away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import log2, perm

from referee.english import called, does, in_words, opening, subject, whom, whose
from referee.events import Barter, Buy, Discard, PassCards, Swap
from referee.family.lesson import Lesson, Remark, in_bits, newly_certain, plainly_worded, worded
from referee.family.sight import PUBLIC, Sight
from referee.matches.knowledge import MatchKnowledge, MatchWatcher
from referee.matches.rankings import RANKINGS, best_suit
from referee.matches.replay import MatchReplay
from referee.model.log import Entry
from referee.model.narration import tell
from referee.model.suits import SUIT_NAMES

_InTheOpen = Swap | Discard


class MatchTeacher:
    """Teaches from the public's replay. Only a `private` remark names a card, of those that `sight` saw."""

    moves = ()

    def __init__(self, public: MatchReplay, sight: Sight, seed: int, *, others: bool = False) -> None:
        self.watchers = {PUBLIC: MatchWatcher(public, seed)}
        self._replay, self._sight, self._deck = public, sight, public.deck
        self._viewer = None if sight.seat is None else public.players[sight.seat]
        self._taught = public.players if sight.seat is None or others else (public.players[sight.seat],)

    def pass_over(self, entry: Entry) -> None:
        self.watchers[PUBLIC].apply(entry)

    def movers_hand(self, entry: Entry) -> list[str]:
        return []

    def teach(self, entry: Entry) -> list[Lesson]:
        (event, _, line), watcher = entry, self.watchers[PUBLIC]
        public, private = (self._replay.seen(event, sight) for sight in (PUBLIC, self._sight))
        taught = isinstance(event, _InTheOpen | Buy | Barter) and event.player in self._taught
        before = watcher.view(line) if taught and isinstance(event, _InTheOpen) and self._replay.outcome.whole else None
        watcher.apply(entry)
        if isinstance(private, PassCards):
            return [self._pass(player, card, line) for player, card in private.cards.items() if player in self._taught]
        if isinstance(event, _InTheOpen) and before:
            after = watcher.view(line)
            lesson, told = self._swap(event, before, after)
            outcome = partial(self._now_known, event.player, self._sure_cards(event.player, after))
        elif isinstance(event, Buy | Barter) and taught:
            lesson = Lesson(line=line, player=event.player, bits=0.0)
            both = f"Only {subject(self._left_of(event.player))} saw the cards, and each now knows one of the other's."
            told = [both if isinstance(event, Barter) else "Nobody else saw either card."]
            outcome = partial(self._who_saw, event)
        else:
            return []
        remarks = [Remark("move", f"{tell(public, self._deck)}."), *(Remark("information", text) for text in told)]
        if private != public:
            remarks.append(Remark("private", f"Unseen by the table: {tell(private, self._deck)}."))
        to_mover = f"{tell(private, self._deck, event.player)}: {outcome(event.player)}."
        plain = [Remark("move", f"{tell(public, self._deck, self._viewer)}: {outcome(self._viewer)}.")]
        plain.append(Remark("information", f"{opening(outcome(self._viewer))}."))
        plain.append(Remark("judgement", f"{opening(outcome(event.player))}."))
        if private != public:
            plain.append(Remark("private", f"{tell(private, self._deck, event.player)}."))
        return [plainly_worded(worded(lesson, remarks), [to_mover], plain)]

    def _sure_cards(self, player: str, view: MatchKnowledge) -> list[str]:
        return [card for card in self._deck.cards if view.chance_at(self._replay.seats[player], card) == 1]

    def _now_known(self, player: str, cards: Sequence[str], reader: str | None) -> str:
        name = called(player, reader)
        if not cards:
            return f"the table is sure of none of {whose(name)} cards"
        if len(cards) == self._replay.rules.hand_size:
            return f"now everyone knows {whose(name)} whole hand, {self._deck.show_all(cards)}"
        return f"now everyone knows that {does(name, 'has')} {self._deck.show_all(cards)}"

    def _who_saw(self, trade: Buy | Barter, reader: str | None) -> str:
        if isinstance(trade, Buy):
            return "nobody else sees either card"
        return f"only {does(called(self._left_of(trade.player), reader), 'sees')} the two cards"

    def _swap(self, swap: _InTheOpen, before: MatchKnowledge, after: MatchKnowledge) -> tuple[Lesson, list[str]]:
        seat, deck = self._replay.seats[swap.player], self._deck
        told = list(self._known(swap.player, self._sure_cards(swap.player, after)))
        laid_down = (swap.card,) if isinstance(swap, Discard) else swap.give or ()
        news = [card for card in laid_down if before.chance_at(seat, card) < 1]
        if bits := _surprise(before, seat, news):
            told.append(f"Laying down {deck.show_all(news)} gave away {in_bits(bits)}.")
        learned, exact = newly_certain(before, after), before.exact and after.exact
        return Lesson(line=after.line, player=swap.player, bits=bits, learned=learned, exact=exact), told

    def _known(self, player: str, cards: Sequence[str]) -> Iterator[str]:
        deck, has, scale = self._deck, does(player, "has"), RANKINGS.get(self._replay.rules.ranking)
        if len(cards) == self._replay.rules.hand_size:
            worth = f": {scale.worth(cards).name}" if scale else ""
            yield f"The table knows all of {whose(player)} hand, {deck.show_all(cards)}{worth}."
        elif not cards:
            yield f"The table knows none of {whose(player)} cards."
        else:
            yield f"The table knows that {has} {deck.show_all(cards)}."
            ((rank, alike),) = Counter(map(deck.rank_of, cards)).most_common(1)
            ((suit, suited),) = Counter(card[-1] for card in cards).most_common(1)
            if alike > 1:
                yield f"So {has} {deck.some(rank, alike)} at least."
            if suited > 1 and scale:
                amount = f"{best_suit(cards)[0]} in" if scale.adds_up_suits else in_words(suited)
                yield f"So {has} {amount} {SUIT_NAMES[suit]} at least."

    def _pass(self, player: str, card: str, line: int) -> Lesson:
        left = self._left_of(player)
        passes = opening(f"{does(player, 'passes')} a card to {whom(left)}.")
        knows = f"{does(player, 'knows')} that {does(left, 'has')} {self._deck.show(card)}, until the next pass."
        remarks = [Remark("move", passes), Remark("private", f"Only {subject(left)} saw it. {opening(knows)}")]
        lesson = worded(Lesson(line=line, player=player, bits=0.0), remarks)
        taker, shown = called(left, player), self._deck.show(card)
        to_mover = f"You pass {shown} to {whom(taker)}: until the next pass, you know that {does(taker, 'has')} it."
        seen = f"{does(called(player, self._viewer), 'passes')} a card to {whom(called(left, self._viewer))}."
        return plainly_worded(lesson, [to_mover], [Remark("move", opening(seen)), Remark("private", to_mover)])

    def _left_of(self, player: str) -> str:
        return self._replay.players[self._replay.left_of(self._replay.seats[player])]


def _surprise(before: MatchKnowledge, seat: int, cards: Sequence[str]) -> float | None:
    """Minus log2 of the chance that the seat held these cards, where that is known."""
    scene = before.replay.scene
    if len(cards) == 1:
        chance = before.chance_at(seat, cards[0])
    elif before.exact or not cards:
        chance = perm(scene.unknown(seat), len(cards)) / perm(len(scene.unseen()), len(cards))
    else:
        return None
    return abs(log2(chance)) if chance else None
