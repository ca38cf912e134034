"""The verdict on one game, as frozen values."""

from typing import Literal

from referee.english import counted
from referee.errors import RefereeError
from referee.events import Event
from referee.family.outcome import DealResult, Ending, Purpose
from referee.family.reasons import Reason
from referee.model.values import Record

Status = Literal["clean", "infractions", "impossible", "undecided"]

DISPUTED = "at least one of these happened, though the log does not show which:"


class Suspect(Record, frozen=True):
    """An offence that may have happened."""

    line: int
    move: int
    player: str
    kind: str
    rank: str | None


class Infraction(Suspect, frozen=True):
    """An offence that happened in every deal that fits the log.

    `proven_at` is the first line at which that was so, and `evidence` the lines that it follows from.
    `explanation` is the `accusation`, then the `reasons` why it is certain, a line to each. `consequence` says
    what is paid for it, and why.
    """

    proven_at: int
    evidence: tuple[int, ...]
    explanation: str
    accusation: str
    reasons: tuple[Reason, ...]
    consequence: str


class Dispute(Record, frozen=True):
    """At least one of the suspects happened, but the log does not show which. Each has one of the `accusations`."""

    suspects: tuple[Suspect, ...]
    proven_at: int
    evidence: tuple[int, ...]
    explanation: str
    accusations: tuple[str, ...]
    reasons: tuple[Reason, ...]
    decided: bool = False
    """Whether a ruling has imposed or waived one of the suspects."""


class Suggestion(Record, frozen=True):
    """One change that would make an impossible log possible, or remove a doubt.

    It puts the card or name `new` in place of `old` at `line`, or it is a missing event to `insert` before that line.
    `correct` is the sentence that applies it, when added to the log or typed at the table. In a public audit it is
    empty if it would have to repeat a private card.
    """

    line: int
    old: str | None
    new: str | None
    text: str
    insert: Event | None = None
    correct: str = ""


class Doubt(Suspect, frozen=True):
    """An offence that is not charged, because one entry that is missing from a log kept by hand would explain it.

    `unless` has the likeliest such entries. `count` has the players whose cards to count so as to settle it, each
    with the number that the log gives them if it does, and `to_settle` says so in words.
    `explanation` is the `accusation` and all the rest, a line to each.
    """

    explanation: str
    unless: tuple[Suggestion, ...]
    accusation: str
    count: dict[str, int | None]
    to_settle: str


class Conflict(Record, frozen=True):
    """The lines of an impossible log that cannot all be true.

    `explanation` is the `headline`, the `reasons` and the `suggestions`, a line to each.
    """

    lines: tuple[int, ...]
    explanation: str
    headline: str
    reasons: tuple[Reason, ...]
    suggestions: tuple[Suggestion, ...] = ()


class Decision(Record, frozen=True):
    """A ruling as it was applied: made at `line`, about `move`. It `stands` unless a later one replaces it."""

    line: int
    move: int
    player: str
    decision: Literal["waive", "impose"]
    reason: str
    kind: str | None
    rank: str | None
    stands: bool = True


class Payment(Record, frozen=True, gc=False, rename={"payer": "from", "payee": "to"}):
    """Chips that one player pays another, and why: `reason` is the `purpose` in words."""

    payer: str
    payee: str
    chips: int
    reason: str
    line: int | None
    purpose: Purpose


class Transfer(Record, frozen=True, rename={"payer": "from", "payee": "to"}):
    """One of the few payments that settle up."""

    payer: str
    payee: str
    chips: int


class Report(Record, frozen=True, kw_only=True):
    """What a log proves, and who owes what. The manual's page on verdicts explains each field."""

    id: str | int | None
    date: str | None = None
    game: str
    players: tuple[str, ...]
    status: Status
    complete: bool
    infractions: tuple[Infraction, ...]
    disputes: tuple[Dispute, ...]
    doubts: tuple[Doubt, ...] = ()
    rulings: tuple[Decision, ...]
    charged: dict[str, int]
    fewest_offences: int
    impossible_at: int | None
    conflict: Conflict | None
    finished: bool
    ending: Ending | None
    winners: tuple[str, ...]
    books: dict[str, tuple[str | None, ...]]
    scores: dict[str, int] | None
    lost: dict[str, int] | None
    deals: tuple[DealResult, ...]
    chips: dict[str, int]
    payments: tuple[Payment, ...]
    settlement: tuple[Transfer, ...]
    notes: tuple[str, ...]

    def raise_for_status(self) -> None:
        """Raise `VerdictError`, with the explanations, unless the log is clean."""
        if self.status != "clean":
            raise VerdictError(self)

    def summary(self) -> str:
        """The verdict in a few words."""
        if self.status == "impossible":
            return f"impossible at line {self.impossible_at}"
        if self.status == "infractions":
            found = [(len(self.infractions), "proven infraction"), (len(self.disputes), "dispute")]
            return ", ".join(counted(*pair) for pair in found if pair[0]) or "an offence is certain"
        return f"{self.status}, with {counted(len(self.doubts), 'doubt')}" if self.doubts else self.status


class VerdictError(RefereeError):
    """Raised by `Report.raise_for_status`. `report` is the whole verdict."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        report = self.report
        findings = [f"Line {found.line}: {found.explanation}" for found in report.infractions]
        findings += [dispute.explanation for dispute in report.disputes]
        findings += [report.conflict.explanation] if report.conflict else []
        return "\n".join([report.summary(), *(finding.replace("\n", "\n  ") for finding in findings)])
