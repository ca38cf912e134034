"""The five hidden offences, each written once for known and unknown hands alike."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from referee.asking.holdings import Hands, Validator
from referee.asking.story import Answering, Asking, Drawing, Pause, Step
from referee.model.asking_rules import AskingRules

C = TypeVar("C")


def asked_held_card(hands: Hands[C], ask: Asking) -> C:
    assert ask.card is not None
    return hands.holds(ask.seat, ask.card)


def asked_without_rank(hands: Hands[C], ask: Asking) -> C:
    return hands.not_(hands.at_least(ask.seat, 1))


def withheld_card(hands: Hands[C], answer: Answering) -> C | bool:
    if answer.card is not None:
        return answer.card not in answer.lot.named and hands.holds(answer.seat, answer.card)
    satisfied = hands.rules.give == "one" and answer.lot.size > 0
    return not satisfied and hands.at_least(answer.seat, answer.lot.size + 1)


def unshown_book(hands: Hands[C], pause: Pause) -> C:
    (seat,) = pause.seats
    held = hands.at_least(seat, hands.book_size)
    return hands.all_of(held, hands.not_(hands.overdue[seat])) if seat in hands.overdue else held


def unshown_draw(hands: Hands[C], draw: Drawing) -> C:
    lucky = hands.drew(draw.slot, draw.card)
    if hands.rules.lucky_draw == "book":
        return hands.all_of(lucky, hands.at_least(draw.seat, hands.book_size))
    return lucky


def in_force(rules: AskingRules, extra: Iterable[Validator] = ()) -> dict[type[Step], Sequence[Validator]]:
    """The validators that these rules call for, and a user's own, by the step that they judge."""
    standard: list[tuple[bool, Validator]] = [
        (rules.ask == "card" and not rules.ask_held, Validator("asked-held-card", Asking, asked_held_card)),
        (not rules.ask_without_rank, Validator("asked-without-rank", Asking, asked_without_rank)),
        (True, Validator("withheld-card", Answering, withheld_card)),
        (rules.show_books == "at-once", Validator("unshown-book", Pause, unshown_book)),
        (rules.lucky_draw != "none", Validator("unshown-draw", Drawing, unshown_draw)),
    ]
    by_step: dict[type[Step], Any] = {Asking: [], Answering: [], Pause: [], Drawing: []}
    for validator in [validator for applies, validator in standard if applies]:
        by_step[validator.on].append(validator)
    for validator in extra:
        if validator.on not in (Asking, Answering):
            raise ValueError(f"the validator for {validator.kind} must be on Asking or Answering")
        by_step[validator.on].append(validator)
    return by_step
