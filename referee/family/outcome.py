"""What the replay of any game yields, without looking at a hidden card."""

from typing import NamedTuple

import msgspec


class Offence(NamedTuple):
    """One breach of a rule. `at` is the index of its event in `Log.entries`."""

    at: int
    seat: int
    kind: str
    rank: str | None = None


class Payment(msgspec.Struct, frozen=True, gc=False, rename={"payer": "from", "payee": "to"}):
    """Chips that one player pays another, and why."""

    payer: str
    payee: str
    chips: int
    reason: str
    line: int | None = None


class DealResult(msgspec.Struct, frozen=True):
    """One deal of a match, which ended at `line`. `losers` each lost a life or took a letter."""

    line: int
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    explanation: str


class Flaw(NamedTuple):
    """An event that cannot have happened, whoever held what. `others` are earlier events it clashes with."""

    at: int
    explanation: str
    others: tuple[int, ...] = ()


class Outcome(msgspec.Struct):
    """The public result of a game so far."""

    books: list[list[str]]
    finished: bool = False
    winners: list[int] = []
    payments: list[Payment] = []
    breaches: dict[Offence, str] = {}
    """The offences that anyone at the table could see, each with its explanation."""
    flaw: Flaw | None = None
    whole: bool = True
    """False if the replay could not follow the log to its end."""
    notes: list[str] = []
    scores: dict[str, int] | None = None
    lost: list[int] | None = None
    deals: list[DealResult] = []

    def refute(self, at: int, explanation: str, *others: int) -> None:
        """Record that the event at `at` cannot have happened. The first such event stands."""
        self.flaw = self.flaw or Flaw(at, explanation, others)
