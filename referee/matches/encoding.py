"""One deal of an exchange or passing game as a formula: a Boolean for each card in each place."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from referee import limits
from referee.engine.conditions import Condition, Term, all_of, any_of, at_least_of, exactly_of, not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.matches.scene import STOCK, Exchange, Passage, Scene, Sighting, Test
from referee.model.shapes import Shape

Contents = dict[str, Term]
"""The cards that a place might hold, each with the condition that it does."""


class Oracle:
    """Answers what the tokens of a scene leave open. At its limit, it says that it does not know."""

    def __init__(self) -> None:
        self._work = Work(limits.SOLVER_WORK // 10)

    def is_offence(self, scene: Scene, test: Test) -> bool:
        """Whether the test fails in every world."""
        if isinstance(verdict := scene.verdicts()[test], bool):
            return verdict
        SceneEncoding(worlds := Worlds(self._work), scene)
        innocent = worlds.innocence.get(test.offence)
        with suppress(OutOfWork):
            return innocent is not None and not worlds.allow([*worlds.up_to(), innocent])
        return False

    def hand(self, scene: Scene, at: int, seat: int) -> list[str] | None:
        """The seat's hand after an event, if it is the same in every world."""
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
        self._worlds, self._scene = worlds, scene
        self.places = defaultdict[int, Contents](dict, {STOCK: dict.fromkeys(scene.cards, True)})
        self.history: dict[int, dict[int, Contents]] = {}
        """Where they lay after each event."""
        self._had_shape: dict[int, Term] = {}
        self._sizes = Counter[int]()
        self._surplus = defaultdict[int, list[Term]](list)
        """For each place, the ways in which covered events could have left it with one card too many."""
        steps = [step for step in scene.steps if last is None or step.at <= last]
        tests = [step for step in steps if isinstance(step, Test)]
        # Until something is seen, cards moved face down leave every arrangement as possible as it was.
        unseen = not any(isinstance(step, Sighting) and step.as_dealt for step in steps)
        for step in steps:
            if isinstance(step, Sighting):
                unseen = False
                self._show(step)
            elif isinstance(step, Test):
                unseen = False
                self._test(step)
            elif not (unseen and _is_shuffle(step)):
                unseen = unseen and step.at == scene.at
                self._exchange(step)
                for seat, shape in dict.fromkeys((test.seat, test.shape) for test in tests if test.at > step.at):
                    self._state_what_follows(step.at, seat, shape)
            self.history[step.at] = dict(self.places)

    def contrary(self, seat: int, cards: Iterable[str], *, holds: bool) -> Condition:
        """The assumption that it is not so that the seat `holds` one of the cards."""
        held = any_of(self.places[seat].get(card, False) for card in cards)
        return self._worlds.name(not_(held) if holds else held)

    def _show(self, step: Sighting) -> None:
        hand = (self.history[self._scene.at] if step.as_dealt else self.places).get(step.place, {})
        absent = [not_(held) for card, held in hand.items() if card not in step.cards] if step.whole else []
        self._worlds.fact(step.at, all_of([*(hand.get(card, False) for card in step.cards), *absent]))
        if not self._worlds.covering and hand == self.places.get(step.place):
            if step.whole:
                self.places[step.place] = {}
            for card in step.cards:
                self._put(card, {step.place: True})

    def _exchange(self, step: Exchange) -> None:
        moving = [(passage, self._leaving(step.at, passage)) for passage in step.passages]
        for passage, cards in moving:
            self.places[passage.giver] = self._without(self.places[passage.giver], cards)
            self._sizes[passage.giver] -= passage.hidden or len(cards)
            self._sizes[passage.taker] += passage.hidden or len(cards)
        for passage, cards in moving:
            hand = self.places[passage.taker]
            arrived = {card: self._named(any_of((hand.get(card, False), new))) for card, new in cards.items()}
            self.places[passage.taker] = hand | arrived
        for passage in step.passages:
            for card in passage.cards:
                self._put(card, self._whereabouts(step.at, passage.taker))

    def _leaving(self, at: int, passage: Passage) -> Contents:
        hand = self.places[passage.giver]
        if passage.hidden:
            return self._choose(at, hand, passage.hidden)
        self._worlds.fact(at, all_of(hand.get(card, False) for card in passage.cards))
        if self._worlds.covering:
            self._surplus[passage.giver] += [not_(hand.get(card, False)) for card in passage.cards]
        return dict.fromkeys(passage.cards, True)

    def _test(self, test: Test) -> None:
        def at_least(cards: frozenset[str], number: int) -> Term:
            return at_least_of((self.places[test.seat].get(card, False) for card in sorted(cards)), number)

        now = self._named(test.shape.met(at_least, all_of, any_of))
        self._state_what_follows(test.at, test.seat, test.shape)
        self._worlds.blame(test.offence, test.rule.committed(now, self._had_shape.get(test.seat, False)))
        self._had_shape[test.seat] = now

    def _state_what_follows(self, at: int, seat: int, shape: Shape) -> None:
        """A full hand has no room for other cards, beyond its surplus. The solver is slow to see that after passes."""
        hand, no_room = self.places[seat], [not_(room) for room in self._surplus[seat]]
        for cards, number in (quota for form in shape.forms for quota in form):
            if number == self._sizes[seat]:
                full = at_least_of((held for card, held in hand.items() if card in cards), number)
                others = [held for card, held in hand.items() if card not in cards]
                too_many = at_least_of([*others, *no_room], len(no_room) + 1)
                self._worlds.given(at, not_(all_of((full, too_many))))

    def _choose(self, at: int, hand: Contents, number: int) -> Contents:
        """Some cards of the hand, this many."""
        chosen: Contents = {card: self._worlds.flag() for card in hand}
        within = [any_of((not_(chosen[card]), held)) for card, held in hand.items()]
        self._worlds.given(at, all_of([*within, exactly_of(chosen.values(), number)]))
        return chosen

    def _without(self, hand: Contents, gone: Contents) -> Contents:
        left = hand | {card: self._named(all_of((hand[card], not_(gone[card])))) for card in hand if card in gone}
        return {card: held for card, held in left.items() if held is not False}

    def _whereabouts(self, at: int, taker: int) -> Mapping[int, Term]:
        """Where a card lies that has moved: with the taker, or in any one place if the event is covered."""
        if not self._worlds.covering:
            return {taker: True}
        somewhere = {place: self._worlds.flag() for place in self.places}
        self._worlds.always(not_(at_least_of(somewhere.values(), 2)))
        self._worlds.fact(at, somewhere[taker])
        for place in somewhere.keys() - {taker}:
            self._surplus[place].append(somewhere[place])
        return somewhere

    def _put(self, card: str, whereabouts: Mapping[int, Term]) -> None:
        self.places |= {place: {c: hand[c] for c in hand if c != card} for place, hand in self.places.items()}
        for place, there in whereabouts.items():
            self.places[place][card] = there

    def _named(self, condition: Term) -> Term:
        return self._worlds.name(condition) if isinstance(condition, Condition) and " " in condition else condition


def _is_shuffle(step: Exchange) -> bool:
    """Whether all cards move face down, and each place gets as many as it gives."""
    given = sorted((passage.giver, passage.hidden) for passage in step.passages)
    taken = sorted((passage.taker, passage.hidden) for passage in step.passages)
    return given == taken and not any(passage.cards for passage in step.passages)
