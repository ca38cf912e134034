"""The verdict on one game, as frozen values."""

from typing import Any, Literal, NamedTuple, Self

from referee.english import counted
from referee.errors import RefereeError, exported
from referee.events import Correct, Event
from referee.family.outcome import DealResult, Ending, Purpose
from referee.family.reasons import Reason
from referee.family.slips import SlipKind
from referee.model.log import Log
from referee.model.numbering import BY_LINE, Numbering
from referee.model.offence_kinds import KindName
from referee.model.values import Record, Row
from referee.shown import Shown

Status = Literal["clean", "doubtful", "infractions", "impossible", "undecided"]


class Suspect(Row, frozen=True):
    """An offence that may have happened."""

    line: int
    move: int
    player: str
    kind: KindName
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

    def __str__(self) -> str:
        return self.explanation


class Dispute(Row, frozen=True):
    """At least one of the suspects happened, but the log does not show which. Each has one of the `accusations`."""

    suspects: tuple[Suspect, ...]
    proven_at: int
    evidence: tuple[int, ...]
    explanation: str
    accusations: tuple[str, ...]
    reasons: tuple[Reason, ...]
    decided: bool = False
    """Whether a ruling has imposed or waived one of the suspects."""

    def __str__(self) -> str:
        return self.explanation


class Suggestion(Row, frozen=True, kw_only=True):
    """One slip that the log may have, at `line`. `text` says it in words.

    `player` is who moved, and `rank` what the move was about; it is None if any rank would fit. A `missing` move has
    the event to `insert` before the line, and a `miswritten` line has `old` where it should have `new`.

    `correct` is the sentence that puts it right when added at the end of the log, and `correction` is the same as an
    event. A public audit leaves both empty if they would have to repeat a private card.
    """

    kind: SlipKind
    line: int
    player: str | None
    rank: str | None
    text: str
    correct: str
    correction: Correct | None
    insert: Event | None = None
    old: str | None = None
    new: str | None = None


class Doubt(Row, frozen=True, kw_only=True):
    """What a log kept by hand proves as it is written. It is not charged until a person confirms it.

    It has the fields of an `Infraction`, and `consequence` says what would be paid. A dispute is one doubt, with
    `suspects` and their `accusations`; a field in which they differ is None.

    `confirm` is the sentence that confirms it when added at the end of the log. `unless` has up to three single slips
    that would clear it, and `count` the cards that the log gives the accused, where it says.
    """

    line: int | None
    move: int | None
    player: str | None
    kind: KindName | None
    rank: str | None
    suspects: tuple[Suspect, ...] = ()
    accusations: tuple[str, ...] = ()
    proven_at: int
    evidence: tuple[int, ...]
    explanation: str
    accusation: str
    reasons: tuple[Reason, ...]
    consequence: str
    confirm: str
    unless: tuple[Suggestion, ...] = ()
    count: dict[str, int | None]

    @property
    def offences(self) -> tuple[Suspect, ...]:
        """The one offence that is in doubt, or the suspects of a dispute."""
        if self.suspects:
            return self.suspects
        assert self.line and self.move and self.player and self.kind
        return (Suspect(self.line, self.move, self.player, self.kind, self.rank),)

    def __str__(self) -> str:
        return self.explanation


class Conflict(Record, frozen=True):
    """The lines of an impossible log that cannot all be true.

    `slips` is how many slips were found to mend the log, or None if no mend was found. If one is enough, each of the
    `suggestions` would do. Otherwise there is one suggestion, which is the first of them.
    `explanation` is the `headline`, the `reasons` and the suggestions, a line to each.
    """

    lines: tuple[int, ...]
    explanation: str
    headline: str
    reasons: tuple[Reason, ...]
    suggestions: tuple[Suggestion, ...] = ()
    slips: int | None = None

    def __str__(self) -> str:
        return self.explanation


class Decision(Row, frozen=True):
    """A ruling as it was applied: made at `line`, about `move`. It `stands` unless a later one replaces it."""

    line: int
    move: int
    player: str
    decision: Literal["waive", "impose"]
    reason: str
    kind: str | None
    rank: str | None
    stands: bool = True

    def speaks_of(self, suspect: Suspect) -> bool:
        """Whether it is about that offence. A ruling that names no kind or rank takes in every one."""
        is_same_move = (self.move, self.player) == (suspect.move, suspect.player)
        return is_same_move and self.kind in (None, suspect.kind) and self.rank in (None, suspect.rank)


class Payment(Row, frozen=True, gc=False, rename={"payer": "from", "payee": "to"}):
    """Chips that one player pays another, and why: `reason` is the `purpose` in words."""

    payer: str
    payee: str
    chips: int
    reason: str
    line: int | None
    purpose: Purpose


class Transfer(Row, frozen=True, rename={"payer": "from", "payee": "to"}):
    """One of the few payments that settle up."""

    payer: str
    payee: str
    chips: int


class Variant(NamedTuple):
    """Header `settings`, each with its value as it is typed, and their `effect`, such as "this log is clean"."""

    settings: tuple[tuple[str, str], ...]
    effect: str

    @property
    def note(self) -> str:
        settings = " and ".join(f"`{key}: {value}`" for key, value in self.settings)
        return f"With {settings} {self.effect}."


class Origin(NamedTuple):
    """What printing a report needs of its log: the file, how events are cited, and the titles of any themed cards.

    `variants` are those that the report's last notes name, for a page to word in its own way.
    """

    source: str | None = None
    numbering: Numbering = BY_LINE
    titles: tuple[str, ...] = ()
    variants: tuple[Variant, ...] = ()


class Report(Shown, Record, frozen=True, kw_only=True, dict=True):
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
    if_confirmed: dict[str, int]
    payments: tuple[Payment, ...]
    settlement: tuple[Transfer, ...]
    settled: tuple[Transfer, ...] = ()
    notes: tuple[str, ...]
    uncounted: tuple[str, ...] = ()

    def raise_for_status(self) -> None:
        """Raise `VerdictError`, with the explanations, unless the log is clean."""
        if self.status != "clean":
            raise VerdictError(self)

    def summary(self) -> str:
        """The verdict in a few words."""
        if self.status == "impossible":
            return f"impossible at line {self.impossible_at}"
        if self.status in ("clean", "undecided"):
            return self.status
        found = {
            "proven infraction": self.infractions,
            "dispute": [dispute for dispute in self.disputes if not dispute.decided],
            "decided dispute": [dispute for dispute in self.disputes if dispute.decided],
            "doubt": self.doubts,
        }
        return ", ".join(counted(len(some), noun) for noun, some in found.items() if some) or "an offence is certain"

    def __repr__(self) -> str:
        return f"<Report of {self.game}: {self.summary()}>"

    @property
    def _origin(self) -> Origin:
        """It is no field, since the same game has the same report wherever it is kept."""
        origin: Origin = vars(self).get("origin", Origin())
        return origin

    def _from(self, log: Log, variants: tuple[Variant, ...] = ()) -> Self:
        vars(self)["origin"] = Origin(log.source, log.numbering, log.game.deck.titles, variants)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), vars(self)


@exported
class VerdictError(RefereeError):
    """Raised by `Report.raise_for_status`. `report` is the whole verdict."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        report = self.report
        findings = [f"Line {found.line}: {found.explanation}" for found in report.infractions]
        findings += [dispute.explanation for dispute in report.disputes]
        findings += [f"In doubt: {doubt.explanation}" for doubt in report.doubts]
        findings += [report.conflict.explanation] if report.conflict else []
        return "\n".join([report.summary(), *(finding.replace("\n", "\n  ") for finding in findings)])
