"""One deal of an exchange or passing game as a formula: a Boolean for each card in each place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from referee import limits
from referee.engine.conditions import Term, all_of, any_of, at_least_of, exactly_of, not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.family.outcome import Offence
from referee.matches.scene import Exchange, Fill, Passage, Scene, Show, Test, offence_in

Holdings = dict[str, Term]
"""The cards that a place might hold, each with the condition that it does."""


class SolverOracle:
    """Answers a replay's questions about a blurred scene. At its limit, it says that it does not know."""

    def __init__(self) -> None:
        self._work = Work(limits.SOLVER_WORK // 10)

    def is_offence(self, scene: Scene, test: Test) -> bool:
        worlds = Worlds(self._work)
        SceneEncoding(worlds, scene)
        innocent = worlds.innocence.get(Offence(test.at, test.seat, test.kind))
        with suppress(OutOfWork):
            return innocent is not None and not worlds.allow([*worlds.up_to(), innocent])
        return False

    def hand(self, scene: Scene, at: int, seat: int) -> list[str] | None:
        worlds = Worlds(self._work)
        history = SceneEncoding(worlds, scene).history
        hand = history[max(time for time in history if time <= at)].get(seat, {})
        cards = {worlds.name(held): card for card, held in hand.items()}
        with suppress(OutOfWork):
            if worlds.allow(worlds.up_to()):
                held = sorted(worlds.true_among(cards))
                if not worlds.allow([*worlds.up_to(), worlds.name(not_(all_of(held)))]):
                    return [cards[name] for name in held]
        return None


class SceneEncoding:
    """States a scene, as far as the event `last`. `places` is where the cards then lie."""

    def __init__(self, worlds: Worlds, scene: Scene, last: int | None = None) -> None:
        self._worlds = worlds
        self.places: dict[int, Holdings] = {}
        self.history: dict[int, dict[int, Holdings]] = {}
        """Where they lay after each event."""
        self._in_stock: Holdings = dict.fromkeys(scene.cards, True)
        self._dealt: dict[int, Holdings] = {}
        self._had_shape: dict[int, Term] = {}
        self._sizes = Counter[int]()
        steps = [step for step in scene.steps if last is None or step.at <= last]
        # Until something is seen, cards moved face down leave every arrangement as possible as it was.
        unseen = not any(isinstance(step, Show) and step.as_dealt for step in steps)
        for step in steps:
            if isinstance(step, Fill):
                self._fill(step)
            elif isinstance(step, Exchange):
                unseen = unseen and _is_shuffle(step)
                if not unseen:
                    self._exchange(step)
            else:
                unseen = False
                self._show(step) if isinstance(step, Show) else self._test(step)
            self.history[step.at] = dict(self.places)

    def holds(self, place: int, card: str) -> Term:
        return self.places.get(place, {}).get(card, False)

    def _fill(self, step: Fill) -> None:
        drawn = self._choose(step.at, self._in_stock, step.cards)
        self._in_stock = self._without(self._in_stock, drawn)
        self._add(step.place, drawn)
        self._sizes[step.place] += step.cards
        self._dealt.setdefault(step.place, drawn)

    def _show(self, step: Show) -> None:
        hand = (self._dealt if step.as_dealt else self.places).get(step.place, {})
        absent = [not_(held) for card, held in hand.items() if card not in step.cards] if step.whole else []
        self._worlds.fact(step.at, all_of([*(hand.get(card, False) for card in step.cards), *absent]))
        if not self._worlds.covering and hand == self.places.get(step.place):
            if step.whole:
                self.places[step.place] = {}
            self._settle(step.cards, step.place)

    def _exchange(self, step: Exchange) -> None:
        moving = [(passage, self._leaving(step.at, passage)) for passage in step.passages]
        for passage, cards in moving:
            self.places[passage.giver] = self._without(self.places.get(passage.giver, {}), cards)
        for passage, cards in moving:
            self._add(passage.taker, cards)
            moved = len(passage.cards) + passage.hidden
            self._sizes.update({passage.taker: moved})
            self._sizes.subtract({passage.giver: moved})
        for passage in step.passages:
            self._loosen(step.at, passage) if self._worlds.covering else self._settle(passage.cards, passage.taker)

    def _leaving(self, at: int, passage: Passage) -> Holdings:
        hand = self.places.get(passage.giver, {})
        if passage.hidden:
            return self._choose(at, hand, passage.hidden)
        self._worlds.fact(at, all_of(hand.get(card, False) for card in passage.cards))
        return dict.fromkeys(passage.cards, True)

    def _test(self, test: Test) -> None:
        def at_least(cards: frozenset[str], number: int) -> Term:
            return at_least_of((self.holds(test.seat, card) for card in sorted(cards)), number)

        now = self._named(test.shape.met(at_least, all_of, any_of))
        if not self._worlds.covering:
            self._state_what_follows(test)
        condition = offence_in(test, now, self._had_shape.get(test.seat, False))
        self._worlds.blame(Offence(test.at, test.seat, test.kind), condition)
        self._had_shape[test.seat] = now

    def _state_what_follows(self, test: Test) -> None:
        """A full hand has no room for another card. The solver would be slow to see that after many passes."""
        hand = self.places.get(test.seat, {})
        for form in test.shape.forms:
            for cards, number in form:
                if number == self._sizes[test.seat]:
                    full = at_least_of((held for card, held in hand.items() if card in cards), number)
                    other = any_of(held for card, held in hand.items() if card not in cards)
                    self._worlds.fact(test.at, not_(all_of((full, other))))

    def _choose(self, at: int, hand: Holdings, number: int) -> Holdings:
        """Some cards of the hand, this many."""
        chosen: Holdings = {card: self._worlds.flag() for card in hand}
        within = [any_of((not_(chosen[card]), held)) for card, held in hand.items()]
        self._worlds.given(at, all_of([*within, exactly_of(chosen.values(), number)]))
        return chosen

    def _without(self, hand: Holdings, gone: Holdings) -> Holdings:
        left = {
            card: self._named(all_of((held, not_(gone[card])))) if card in gone else held for card, held in hand.items()
        }
        return {card: held for card, held in left.items() if held is not False}

    def _add(self, place: int, cards: Holdings) -> None:
        hand = self.places.get(place, {})
        self.places[place] = hand | {
            card: self._named(any_of((hand.get(card, False), new))) for card, new in cards.items()
        }

    def _settle(self, cards: Iterable[str], place: int) -> None:
        """From here on, the cards are known to be in this place and no other."""
        for card in cards:
            self._remove_everywhere(card)
            self._in_stock.pop(card, None)
            self._add(place, {card: True})

    def _loosen(self, at: int, passage: Passage) -> None:
        """Let the cards that moved be in any one place, unless the event is in force."""
        for card in passage.cards:
            self._remove_everywhere(card)
            somewhere = {place: self._worlds.flag() for place in self.places}
            self._worlds.always(not_(at_least_of(somewhere.values(), 2)))
            self._worlds.fact(at, all_of((somewhere[passage.taker], not_(self._in_stock.get(card, False)))))
            for place, there in somewhere.items():
                self._add(place, {card: there})

    def _remove_everywhere(self, card: str) -> None:
        self.places = {place: {c: held for c, held in hand.items() if c != card} for place, hand in self.places.items()}

    def _named(self, condition: Term) -> Term:
        return self._worlds.name(condition) if isinstance(condition, str) and " " in condition else condition


def _is_shuffle(step: Exchange) -> bool:
    """Whether all cards move face down, and each place gets as many as it gives."""
    given = sorted((passage.giver, passage.hidden) for passage in step.passages)
    taken = sorted((passage.taker, passage.hidden) for passage in step.passages)
    return given == taken and not any(passage.cards for passage in step.passages)
