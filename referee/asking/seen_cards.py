"""The cards that have been seen to come into a hand. Where asks name a rank, the odds do not tell their suits."""

from referee.asking.replay import AskingReplay
from referee.asking.steps import Arrive, Handover, Maybe, Pause, Scatter, Seen, Shed, Show, every_step


def cards_seen(replay: AskingReplay, seat: int, rank: str, last: int | None = None) -> list[str]:
    """The cards of a rank that the replay has seen come into a hand, and not leave it by the event `last`."""
    named, count, slots = set[int](), 0, set[int]()
    for step in replay.story.scripts[replay.deck.places[rank][0]]:
        if last is not None and step.at > last:
            break
        match step:
            case Arrive() | Pause():  # Most steps are these.
                pass
            case Seen() if step.seat == seat and step.slot not in slots:
                named, count, slots = named.union(step.lot.named), count + step.lot.size, slots | {step.slot}
            case Handover() if step.taker == seat:
                named, count = named.union(step.lot.named), count + step.lot.size
            case Handover() if step.seat == seat:
                named = set() if step.lot.unnamed else named.difference(step.lot.named)
                count = max(count - step.lot.size, len(named))
            case Show() if step.seat == seat:
                named = (set() if step.whole else named).union(step.lot.named)
                count = max(0 if step.whole else count, step.lot.size, len(named))
            case Shed() if step.seat == seat and step.unit < len(replay.deck.sets[rank]):
                named, count = set(), count % step.unit
            case Maybe() if any(type(inner) is Handover for inner in every_step([step])):
                named, count = set(), 0
            case Scatter():
                named, count = set(), 0
    return [replay.deck.sets[rank][card] for card in sorted(named)] + [rank] * (count - len(named))
