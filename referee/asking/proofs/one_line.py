"""The shortest proof of a certainty: one line that settles it, with nothing since that could have changed it."""

from referee.asking.proofs.premises import Certainty, ViewerPremises
from referee.asking.steps import Answering, Arrive, Asking, Handover, Maybe, Scatter, Seen, Shed, Show
from referee.engine.worlds import Offence


def settling_step(premises: ViewerPremises, certainty: Certainty) -> Handover | Show | Seen | Offence | None:
    """The latest step that showed the card, or the offence that a fair ask or answer rules out. None if there is none.

    It walks back through the rank's script, and gives up at anything that could have moved the card unseen.
    """
    replay, (seat, name, holds, now) = premises.replay, certainty
    rank, card = replay.deck.places[name]
    drew_since = parted_since = False
    for step in reversed(replay.story.scripts[rank]):
        is_deal = type(step) is Seen and step.slot == step.seat  # The log may record that at any line.
        if step.at > now.at and not is_deal:
            continue
        if isinstance(step, Handover | Show | Seen):
            owner = step.taker if isinstance(step, Handover) else step.seat
            shows_card = _shows_card(step, card, replay.deck.set_sizes[rank])
            shows_rank = card is None and step.lot.size > 0 and owner == seat
            if shows_card or shows_rank:
                return step if holds == (owner == seat) else None
            if not isinstance(step, Handover):
                continue
            may_have_left = step.seat == seat and (card is None or step.lot.unnamed > 0)
            may_have_come = step.taker == seat and step.lot.unnamed > 0
            if may_have_left if holds else may_have_come:
                return None
            parted_since = parted_since or may_have_left
        elif isinstance(step, Maybe | Shed | Scatter):
            return None
        elif isinstance(step, Arrive):
            drew_since = drew_since or step.seat == seat
        elif isinstance(step, Asking | Answering) and step.seat == seat and (holds or not drew_since):
            for rule in premises.rule_book[type(step)]:
                if rule.shows(step, card, replay.rules) is holds:
                    offence = Offence(step.at, seat, rule.kind, replay.deck.ranks[rank])
                    # With the hand unchanged, what is certain now was so then, and the line was no lie.
                    may_be_a_lie = (drew_since or parted_since) and offence in premises.suspects
                    return None if may_be_a_lie else offence
    return None


def later_sighting(premises: ViewerPremises, certainty: Certainty) -> Handover | Show | None:
    """With hindsight, the next step that shows the card in the seat's hand, if it cannot have come there since."""
    replay, (seat, name, holds, now) = premises.replay, certainty
    rank, card = replay.deck.places[name]
    if not holds or card is None:
        return None
    for step in replay.story.scripts[rank]:
        if step.at <= now.at:
            continue
        if isinstance(step, Handover | Show) and _shows_card(step, card, replay.deck.set_sizes[rank]):
            return step if step.seat == seat else None
        if isinstance(step, Maybe | Shed | Scatter) or (isinstance(step, Arrive) and step.seat == seat):
            return None
        if isinstance(step, Handover) and step.taker == seat and step.lot.unnamed:
            return None
    return None


def _shows_card(step: Handover | Show | Seen, card: int | None, set_size: int) -> bool:
    return step.lot.size == set_size or card in step.lot.named
