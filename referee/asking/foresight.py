"""What later asks show about earlier hands, if everyone plays fair.

Where four of a kind make a book, a rank that is asked for at move 40 was not booked before move 40. So whoever asked
for it at move 10 held it from then until 40, or until he handed it over, and all that while his hand was not empty.
"""

from collections import defaultdict
from collections.abc import Iterator

from referee.asking.holdings import RuleBook
from referee.asking.offences import AskedWithoutRank
from referee.asking.replay import AskingReplay
from referee.asking.steps import Asking, Handover, Maybe, Scatter, Step


class Foresight:
    """Moments are the indexes of the log's entries, and mean just before that entry's cards move."""

    def __init__(self, written: AskingReplay, rule_book: RuleBook) -> None:
        self.askers_hold_the_rank = any(isinstance(rule, AskedWithoutRank) for rule in rule_book[Asking])
        """Whether that is a rule. A house rule may lift it, and a user's own may take its place."""
        self._last_ask_for: dict[str, int] = {}
        self._holds_a_card: dict[int, set[int]] = defaultdict(set)
        if not self.askers_hold_the_rank:
            return
        for rank, script in zip(written.deck.ranks, written.story.scripts, strict=True):
            asks = [step.at for step in script if type(step) is Asking]
            if asks and written.books_in(rank) == 1:
                self._last_ask_for[rank] = asks[-1]
                for seat, moments in _holdings(script, asks[-1]):
                    self._holds_a_card[seat].update(moments)

    def is_unbooked(self, rank: str, moment: int) -> bool:
        return moment <= self._last_ask_for.get(rank, -1)

    def has_cards(self, seat: int, moment: int) -> bool:
        return moment in self._holds_a_card[seat]


def _holdings(script: list[Step], last_ask: int) -> Iterator[tuple[int, range]]:
    """Each seat that asked for the rank, with the moments after that at which it must still have held it."""
    since: dict[int, int] = {}
    for step in script:
        if step.at >= last_ask:
            break
        if type(step) is Asking:
            since.setdefault(step.seat, step.at)
        elif type(step) is Handover and step.seat in since:
            yield step.seat, range(since.pop(step.seat) + 1, step.at + 1)
        elif isinstance(step, Maybe | Scatter):
            yield from ((seat, range(at + 1, step.at + 1)) for seat, at in since.items())
            since = {}
    yield from ((seat, range(at + 1, last_ask + 1)) for seat, at in since.items())
