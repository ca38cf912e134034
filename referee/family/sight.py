"""Whose private cards a replay may look at."""

from typing import NamedTuple


class Sight(NamedTuple):
    """One seat's private cards, nobody's, or all that the log records."""

    seat: int | None = None
    everything: bool = False

    def sees(self, seat: int) -> bool:
        return self.everything or seat == self.seat


EVERYTHING = Sight(everything=True)
PUBLIC = Sight()
