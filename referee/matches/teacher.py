"""The teacher of an exchange or passing game: what each exchange gave away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log2, perm

from referee.asking.lessons.words import in_bits
from referee.english import in_words
from referee.events import Barter, Buy, PassCards, Swap
from referee.family.lesson import Lesson, newly_certain
from referee.family.sight import PUBLIC
from referee.matches.knowledge import HandKnowledge, HandWatcher
from referee.matches.rankings import RANKINGS, best_suit
from referee.model.cards import Deck
from referee.model.log import Entry, Log
from referee.model.narration import tell
from referee.model.suits import SUIT_NAMES


class HandTeacher:
    """With `only`, just that seat's exchanges are taught, and no other private card is told."""

    def __init__(self, log: Log, only: int | None = None, seed: int = 0) -> None:
        self.public = HandWatcher(log, PUBLIC, seed)
        self.replay, self.deck = self.public.replay, log.game.deck
        self._taught = log.players if only is None else (log.players[only],)

    def teach(self, entry: Entry) -> list[Lesson]:
        """Take in the entry, and give its lessons."""
        event, line = entry.event, entry.line
        if isinstance(event, Swap) and self.replay.outcome.whole and event.player in self._taught:
            before = self.public.view(line)
            self.public.apply(entry)
            return [self._swap(event, line, before, self.public.view(line))]
        self.public.apply(entry)
        if isinstance(event, Buy | Barter) and event.player in self._taught:
            return [Lesson(line=line, player=event.player, bits=0.0, text=self._trade(event))]
        if isinstance(event, PassCards):
            return [self._pass(player, card, line) for player, card in event.cards.items() if player in self._taught]
        return []

    def _swap(self, swap: Swap, line: int, before: HandKnowledge, after: HandKnowledge) -> Lesson:
        seat, deck = self.replay.seats[swap.player], self.deck
        known = deck.in_order(card for card in deck.cards if after.chance_at(seat, card) == 1)
        news = [card for card in swap.give or () if before.chance_at(seat, card) < 1]
        lines = [f"{tell(swap, self.replay.game, secrets=False)}."]
        if len(known) == self.replay.rules.hand_size:
            worth = f": {RANKINGS[self.replay.rules.ranking](known).name}" if self.replay.rules.ranking else ""
            lines.append(f"The table knows all of {swap.player}'s hand, {deck.show_all(known)}{worth}.")
        elif known:
            lines.append(f"The table knows that {swap.player} has {deck.show_all(known)}.")
            lines += self._strengths(swap.player, known, deck)
        else:
            lines.append(f"The table knows none of {swap.player}'s cards.")
        if bits := _surprise(before, seat, news):
            lines.append(f"Laying down {deck.show_all(news)} gave away {in_bits(bits)}.")
        learned = newly_certain(before, after)
        exact = before.exact and after.exact
        return Lesson(line=line, player=swap.player, bits=bits, learned=learned, exact=exact, text="\n".join(lines))

    def _strengths(self, player: str, known: Sequence[str], deck: Deck) -> Iterator[str]:
        ((rank, alike),) = Counter(map(deck.rank_of, known)).most_common(1)
        ((suit, suited),) = Counter(card[-1] for card in known).most_common(1)
        ranking = self.replay.rules.ranking
        if alike > 1:
            yield f"So {player} has {deck.some(rank, alike)} at least."
        if suited > 1 and ranking in ("thirty-one", "schwimmen", "commerce"):
            yield f"So {player} has {best_suit(known)[0]} in {SUIT_NAMES[best_suit(known)[1]]} at least."
        elif suited > 1 and ranking:
            yield f"So {player} has {in_words(suited)} {SUIT_NAMES[suit]} at least."

    def _trade(self, trade: Buy | Barter) -> str:
        neighbour = self.replay.players[self.replay.left_of(self.replay.seats[trade.player])]
        seen = (
            "Nobody else saw either card."
            if isinstance(trade, Buy)
            else f"Only {neighbour} saw the cards, and each now knows one of the other's."
        )
        return f"{tell(trade, self.replay.game)}.\n{seen}"

    def _pass(self, player: str, card: str, line: int) -> Lesson:
        neighbour = self.replay.players[self.replay.left_of(self.replay.seats[player])]
        shown = self.deck.show(card)
        text = (
            f"{player} passes {shown} to {neighbour}.\nOnly {neighbour} saw it. "
            f"{player} knows that {neighbour} has {shown}, until the next pass."
        )
        return Lesson(line=line, player=player, bits=0.0, text=text)


def _surprise(before: HandKnowledge, seat: int, cards: Sequence[str]) -> float | None:
    """Minus log2 of the chance that the seat held these cards, where that is known."""
    if len(cards) == 1:
        chance = before.chance_at(seat, cards[0])
    elif before.exact or not cards:
        chance = perm(before.unknown[seat], len(cards)) / perm(before.unseen, len(cards))
    else:
        return None
    return abs(log2(chance)) if chance else None
