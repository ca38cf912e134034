"""A user's validators, as hidden offences of an asking game."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from referee.asking import known, steps
from referee.asking.hands import Hands, Whereabouts, term_of
from referee.asking.offences import Charge, HiddenOffence, in_force
from referee.asking.position import Position
from referee.engine.conditions import Condition, Term
from referee.engine.worlds import Offence
from referee.english import capitalised, subject, whom
from referee.events import Ask, Gap
from referee.family.case import Proof
from referee.family.own_rules import consult, not_applied
from referee.family.reasons import Technique, inferred
from referee.model.judged_moves import Answering, Asking, Earlier, EarlierAsk, NotRecorded
from referee.model.narration import asked_for
from referee.model.vague import is_vague, rank_asked
from referee.model.validator import Validator
from referee.user_text import quoted

_CITED_ONE_BY_ONE = 3
_OPEN = Condition("open")
"""A condition that may hold or not, and that no solver is ever asked about."""


def own_offences(position: Position) -> list[OwnOffence]:
    """The game's validators, ready to judge the asks of this replay, and the next."""
    validators = position.game.validators_in_force
    if not validators:
        return []
    history = _History(position)
    return [OwnOffence(validator, position, history) for validator in validators]


def rehearse(position: Position, own: Sequence[OwnOffence], to_come: Iterable[tuple[str, steps.Step]] = ()) -> None:
    """Find out which of the rules name cards, on the steps so far and on some `to_come`, each with its rank.

    A validator cannot branch on a condition, so it puts the same questions to every back end. Most only count cards,
    and are then judged as quickly as the built-in rules.
    """
    if not own:
        return
    scripts = zip(position.deck.ranks, position.story.scripts, strict=True)
    so_far = [(rank, step) for rank, script in scripts for step in steps.every_step(script)]
    for rank, step in (*so_far, *to_come):
        for rule in own:
            if isinstance(step, rule.on) and not rule.names_cards:
                rule.broken(cards := _Anywhere(rank), step)
                rule.names_cards = cards.was_asked_for_a_card


def only_world_under(position: Position, own: Sequence[OwnOffence]) -> known.OnlyWorld | None:
    """Where asks name a rank, tracing lets any suit stand in for one that is unknown, and a validator could tell."""
    if position.rules.bare_ranks and any(rule.names_cards for rule in own):
        return None
    return known.only_world(position.story, position.rules, in_force(position.rules, own))


class _History:
    """Where a replay's asks and gaps are among its entries."""

    def __init__(self, position: Position) -> None:
        self._entries, self._deck = position.entries, position.deck
        self._asks = [at for at, entry in enumerate(self._entries) if type(entry.event) is Ask]
        self._gaps = [at for at, entry in enumerate(self._entries) if type(entry.event) is Gap]

    def before(self, at: int, looked_at: set[int]) -> Earlier[EarlierAsk]:
        """The asks before an entry. Each one that is read is added to `looked_at`."""
        last_gap = max((gap for gap in self._gaps if gap < at), default=-1)
        since = self._asks[bisect_left(self._asks, last_gap) : bisect_left(self._asks, at)]
        return Earlier(since, partial(self._read, looked_at), is_whole=last_gap < 0)

    def ask_at(self, at: int) -> Ask:
        ask = self._entries[at].event
        assert isinstance(ask, Ask)
        return ask

    def _read(self, looked_at: set[int], at: int) -> EarlierAsk:
        looked_at.add(at)
        ask = self.ask_at(at)
        wanted = None if is_vague(ask.wanted, self._deck) else ask.wanted
        return EarlierAsk(ask.player, ask.target, wanted, rank_asked(ask.wanted, self._deck), len(ask.handed))


class OwnOffence(HiddenOffence):
    on: type[steps.Asking | steps.Answering]

    def __init__(self, validator: Validator, position: Position, history: _History) -> None:
        self.kind, self.on = validator.kind, steps.Asking if validator.on is Asking else steps.Answering
        self._validator, self._position, self._history = validator, position, history
        self._looked_at: defaultdict[int, set[int]] = defaultdict(set)
        """For each ask that it has judged, the earlier ones that it read."""
        self._not_judged: set[int] = set()
        """The asks at which it looked back at play that the log does not record."""

    def broken(self, hands: Whereabouts, step: steps.Asking | steps.Answering) -> Term:
        ask, game = self._as_given(hands.rank, step), self._position.game
        try:
            return consult(self._validator, Hands(hands, game), ask, term_of, partial(self._where, ask, step.at))
        except NotRecorded:
            self._not_judged.add(step.at)
            return False

    def _as_given(self, rank: str, step: steps.Asking | steps.Answering) -> Asking | Answering:
        """What is wanted comes from the step, since for a vague ask each reading of the log has its own."""
        players, earlier = self._position.players, self._history.before(step.at, self._looked_at[step.at])
        wanted = rank if step.card is None else self._position.deck.sets[rank][step.card]
        if isinstance(step, steps.Asking):
            return Asking(players[step.seat], players[step.target], wanted, rank, earlier, step.seat, step.card)
        ask = self._history.ask_at(step.at)
        answer = Answering(ask.player, ask.target, wanted, rank, earlier, step.seat, step.card)
        answer.got, answer.lot = len(ask.handed), step.lot
        return answer

    def _where(self, ask: Asking | Answering, at: int) -> str:
        position = self._position
        deed = f"{subject(ask.player)} asked {whom(ask.target)} for {asked_for(ask.wanted, position.deck)}"
        return f"{position.where(at)}, when {deed}"

    def notes(self) -> list[str]:
        if not self._not_judged:
            return []
        position = self._position
        lines = position.numbering.some_names(position.entries[at].line for at in self._not_judged)
        return [f"{capitalised(lines)}: {not_applied(self._validator)}"]

    def with_earlier_asks(self, proof: Proof, offences: Iterable[Offence]) -> Proof:
        """The asks that the rule looked back at are evidence too, so a `confirm` has to vouch for them."""
        earlier = sorted({at for found in offences if found.kind == self.kind for at in self._looked_at[found.at]})
        position = self._position
        if len(earlier) <= _CITED_ONE_BY_ONE:
            reasons = [position.cite(at) for at in earlier if at not in proof.evidence]
        else:
            lines = position.numbering.some_names(position.entries[at].line for at in earlier)
            reasons = [inferred(Technique.RECORD, f"The rule {quoted(self.kind)} looks back at the asks of {lines}.")]
        return Proof(proof.at, sorted({*proof.evidence, *earlier}), [*reasons, *proof.reasons])

    def accusation(self, charge: Charge) -> str:
        ask, wanted = charge.ask, asked_for(charge.ask.wanted, charge.deck)
        said = self._validator.accusation(player=ask.player, target=ask.target, wanted=wanted)
        return said or f"{charge.who} broke the rule {quoted(self.kind)} when {charge.asking}"

    def innocence(self, charge: Charge) -> str:
        return f"{charge.who} kept the rule {quoted(self.kind)}"

    def guilt(self, charge: Charge) -> str:
        return f"{charge.who} must have broken the rule {quoted(self.kind)}"


class FromOneHand:
    """One rank, as a player sees it who looks only at their own hand.

    A rule comes out as True only if it is broken whatever the others hold. So to keep a move off the list for that
    gives no card away.
    """

    def __init__(self, position: Position, rank: str, seat: int, hand: Iterable[str]) -> None:
        deck = position.deck
        self.rank, self._seat, self._size = rank, seat, len(deck.sets[rank])
        self._own = position.story.lots(hand).get(deck.places[rank][0], steps.NOTHING)

    def holds(self, seat: int, card: int) -> Term:
        if card in self._own.named:
            return seat == self._seat
        if seat == self._seat and not self._own.unnamed:
            return False
        return _OPEN

    def at_least(self, seat: int, number: int) -> Term:
        if seat == self._seat:
            return self._own.size >= number
        if 0 < number <= self._size - self._own.size:
            return _OPEN
        return number <= 0


class _Anywhere:
    """One rank, of which nothing is known."""

    def __init__(self, rank: str) -> None:
        self.rank, self.was_asked_for_a_card = rank, False

    def holds(self, seat: int, card: int) -> Term:
        self.was_asked_for_a_card = True
        return _OPEN

    def at_least(self, seat: int, number: int) -> Term:
        return _OPEN
