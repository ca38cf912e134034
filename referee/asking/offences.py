"""The hidden offences. Each record holds one's name, its condition and its wording."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.asking.holdings import C, Holdings
from referee.asking.position import Position
from referee.asking.steps import Answering, Asking, Drawing, Pause, Step
from referee.engine.worlds import Offence
from referee.english import subject, whom
from referee.events import Ask, Event
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck
from referee.model.narration import asked_for
from referee.model.offence_kinds import OffenceKind
from referee.model.vague import ANYTHING, SOME, is_vague


class Charge(NamedTuple):
    """What the wording of an offence is made from."""

    player: str
    rank: str
    event: Event
    deck: Deck
    in_teams: bool = False

    @property
    def who(self) -> str:
        return subject(self.player)

    @property
    def ask(self) -> Ask:
        assert isinstance(self.event, Ask)
        return self.event

    @property
    def card(self) -> str:
        """`A♠`, `an ace`, `the ace asked for`."""
        vague = is_vague(self.ask.wanted, self.deck)
        return f"the {self.deck.one(self.rank)} asked for" if vague else self.deck.show(self.ask.wanted)

    @property
    def asking(self) -> str:
        """`Ann asked Ben for aces`."""
        return f"{subject(self.ask.player)} asked {whom(self.ask.target)} for {asked_for(self.ask.wanted, self.deck)}"


class HiddenOffence(ABC):
    kind: str
    on: type[Step]
    """The step that is judged. Its seat is the offender."""
    names_cards = False
    """Whether it may ask about a card that the log does not name. Then a solver must tell all the cards apart."""

    def applies(self, rules: AskingRules) -> bool:
        return True

    @abstractmethod
    def broken(self, hands: Holdings[Any], step: Any) -> Any:
        """The condition under which the offence happens at the step."""

    def shows(self, step: Any, card: int | None, rules: AskingRules) -> bool | None:
        """Whether a player who is innocent at the step then holds this card, or any of the rank, if that follows."""
        return None

    @abstractmethod
    def accusation(self, charge: Charge) -> str:
        """What the offender did."""

    @abstractmethod
    def innocence(self, charge: Charge) -> str:
        """What must have been so if the offence did not happen."""

    @abstractmethod
    def guilt(self, charge: Charge) -> str:
        """What was so if it did."""


class HoldingWhatWasAsked(HiddenOffence):
    """An offence that consists in holding what was asked for."""

    def innocence(self, charge: Charge) -> str:
        if charge.deck.is_rank(charge.ask.wanted):
            return f"{charge.who} had no {'more ' if charge.ask.got else ''}{charge.deck.many(charge.rank)}"
        return f"{charge.who} did not have {charge.card}"

    def guilt(self, charge: Charge) -> str:
        if charge.deck.is_rank(charge.ask.wanted) and charge.ask.got:
            return f"{charge.who} had more {charge.deck.many(charge.rank)} than were handed over"
        return f"{charge.who} had {charge.card}"


class AskedHeldCard(HoldingWhatWasAsked):
    kind, on = OffenceKind.ASKED_HELD_CARD, Asking

    def applies(self, rules: AskingRules) -> bool:
        return rules.ask == "card" and not rules.ask_held

    def broken(self, hands: Holdings[C], step: Asking) -> C | bool:
        return step.card is not None and hands.holds(step.seat, step.card)

    def shows(self, step: Asking, card: int | None, rules: AskingRules) -> bool | None:
        return False if card == step.card else None

    def accusation(self, charge: Charge) -> str:
        return f"{charge.asking} while holding it"


class AskedWithoutRank(HiddenOffence):
    kind, on = OffenceKind.ASKED_WITHOUT_RANK, Asking

    def applies(self, rules: AskingRules) -> bool:
        return not rules.ask_without_rank

    def broken(self, hands: Holdings[C], step: Asking) -> C:
        return hands.not_(hands.at_least(step.seat, 1))

    def shows(self, step: Asking, card: int | None, rules: AskingRules) -> bool | None:
        return True if card is None else None

    def accusation(self, charge: Charge) -> str:
        return f"{charge.asking} without holding any {charge.deck.one(charge.rank)}"

    def innocence(self, charge: Charge) -> str:
        return f"{charge.who} had {charge.deck.some(charge.rank, 1)}"

    def guilt(self, charge: Charge) -> str:
        return f"there is no {charge.deck.one(charge.rank)} that {charge.who} could have held"


class WithheldCard(HoldingWhatWasAsked):
    kind, on = OffenceKind.WITHHELD_CARD, Answering

    def broken(self, hands: Holdings[C], step: Answering) -> C | bool:
        if step.card is not None:
            return step.card not in step.lot.named and hands.holds(step.seat, step.card)
        return _owes_all(step, hands.rules) and hands.at_least(step.seat, step.lot.size + 1)

    def shows(self, step: Answering, card: int | None, rules: AskingRules) -> bool | None:
        return False if card == step.card and _owes_all(step, rules) else None

    def accusation(self, charge: Charge) -> str:
        ask, deck = charge.ask, charge.deck
        if is_vague(ask.wanted, deck):
            return f"{charge.who} kept back the {deck.one(charge.rank)} that {subject(ask.player)} asked for"
        them = deck.many(ask.wanted) if deck.is_rank(ask.wanted) else "it"
        return f"{charge.who} kept {deck.show(ask.wanted)} back when {subject(ask.player)} asked for {them}"


def _owes_all(answer: Answering, rules: AskingRules) -> bool:
    return rules.give == "all" or not answer.lot.size


class UnshownBook(HiddenOffence):
    kind, on = OffenceKind.UNSHOWN_BOOK, Pause

    def applies(self, rules: AskingRules) -> bool:
        return rules.show_books == "at-once"

    def broken(self, hands: Holdings[C], step: Pause) -> C:
        (seat,) = step.seats
        held = hands.has_book(seat)
        return hands.all_of(held, hands.not_(hands.overdue[seat])) if seat in hands.overdue else held

    def accusation(self, charge: Charge) -> str:
        if charge.in_teams:
            return f"{charge.who} held all the {charge.deck.many(charge.rank)} and asked without claiming them"
        return f"{charge.who} held a book of {charge.deck.many(charge.rank)} and had not shown it"

    def innocence(self, charge: Charge) -> str:
        return f"{charge.who} had no new book of {charge.deck.many(charge.rank)}"

    def guilt(self, charge: Charge) -> str:
        return f"{charge.who} had a book of {charge.deck.many(charge.rank)} that was new at this ask"


class UnshownDraw(HiddenOffence):
    kind, on = OffenceKind.UNSHOWN_DRAW, Drawing

    def applies(self, rules: AskingRules) -> bool:
        return rules.has_luck

    def broken(self, hands: Holdings[C], step: Drawing) -> C:
        drew_it = hands.drew(step.slot, step.card)
        needs_book = not hands.rules.is_lucky(completes_book=False)
        return hands.all_of(drew_it, hands.has_book(step.seat)) if needs_book else drew_it

    def accusation(self, charge: Charge) -> str:
        return f"{charge.who} drew the {charge.deck.one(charge.rank)} just asked for and did not show it"

    def innocence(self, charge: Charge) -> str:
        return f"{charge.who} did not draw the {charge.deck.one(charge.rank)} asked for"

    def guilt(self, charge: Charge) -> str:
        return f"the card that {charge.who} drew can only have been {charge.deck.some(charge.rank, 1)}"


_ALL = AskedHeldCard(), AskedWithoutRank(), WithheldCard(), UnshownBook(), UnshownDraw()


def in_force(rules: AskingRules, own: Iterable[HiddenOffence] = ()) -> dict[type[Step], list[HiddenOffence]]:
    """The offences that these rules know, and a user's own, by the step that they judge."""
    by_step: dict[type[Step], list[HiddenOffence]] = {Asking: [], Answering: [], Pause: [], Drawing: []}
    # One of the user's takes the place of a built-in offence of the same kind.
    for offence in {offence.kind: offence for offence in (*_ALL, *own)}.values():
        if offence.applies(rules):
            by_step[offence.on].append(offence)
    return by_step


class Charges:
    """The offences of one replay that hang on hidden cards or on how the log is read, in words."""

    def __init__(self, replay: Position, own: Iterable[HiddenOffence] = ()) -> None:
        self.deck, self.entries, self.players = replay.deck, replay.entries, replay.players
        self._records = {record.kind: record for record in (*_ALL, *own)}
        self._breaches, self._rules = replay.open_breaches, replay.rules

    def charge(self, offence: Offence) -> Charge:
        event, rank = self.entries[offence.at].event, offence.rank or ""
        if isinstance(event, Ask) and event.wanted == ANYTHING and is_vague(ANYTHING, self.deck):
            event = replace(event, wanted=rank if self._rules.bare_ranks else SOME + rank)
        return Charge(self.players[offence.seat], rank, event, self.deck, self._rules.teams)

    def accusation(self, offence: Offence) -> str:
        breach = self._breaches.get(offence)
        return breach.accusation if breach else self._records[offence.kind].accusation(self.charge(offence))

    def innocence(self, offence: Offence) -> str:
        breach = self._breaches.get(offence)
        return breach.innocence if breach else self._records[offence.kind].innocence(self.charge(offence))

    def guilt(self, offence: Offence) -> str:
        return self._records[offence.kind].guilt(self.charge(offence))

    def about_one_card(self, offence: Offence) -> bool:
        return isinstance(self._records.get(offence.kind), HoldingWhatWasAsked)
