"""Lessons and the coach's moves, as frozen values."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Protocol

from msgspec import field
from msgspec.structs import replace

from referee.family.knowledge import Knowledge, Watcher
from referee.family.offers import OpenMove
from referee.family.sight import Sight
from referee.model.log import Entry
from referee.model.values import Record, Row
from referee.shown import Shown


class Fact(Record, frozen=True, omit_defaults=True, kw_only=True):
    """A player certainly does, or does not, hold a card, or any card of a rank."""

    player: str
    card: str | None = None
    rank: str | None = None
    holds: bool


class Move(OpenMove, Row, frozen=True, kw_only=True):
    """A lawful ask or claim, as the coach weighs it. It can be played as it is, in a dealt game or at a table.

    `chance` takes only the rules as evidence, and its 0 and 1 are proofs. The rest are estimates: `read` is the chance
    allowing for why people ask, and `loss` is the expected books, or sets, behind the best move. If not `fitted`,
    they come from a simple rule. `text` is the move's sentence in a typed log, less the answer.
    """

    event: Literal["ask", "claim"]
    player: str
    wanted: str | None = field(default=None, name="wanted")
    chance: float
    read: float
    loss: float
    why: str
    fitted: bool


Grade = Literal["inaccuracy", "mistake", "blunder"]
GRADES: dict[Grade, float] = {"blunder": 1.0, "mistake": 0.5, "inaccuracy": 0.25}
"""The least loss that earns each, worst first."""


def grade_of(loss: float) -> Grade | None:
    return next((grade for grade, least in GRADES.items() if loss >= least), None)


class Mistake(Record, frozen=True):
    """Something that the player could have known better at the time."""

    kind: Literal["illegal", "hopeless", "sure-card-passed-over", "sure-book-missed"]
    text: str


class Opening(Record, frozen=True):
    """A book that a player can now take for certain, or in Literature a set that the player can safely claim."""

    player: str
    rank: str


class Remark(Record, frozen=True):
    """One sentence or two of a lesson.

    The `move`, its `information` and what it `suggests` use only what the whole table saw. A `judgement`, a `mistake`,
    a `grade` and what is `private` use the mover's cards, and an `opening` and what others were `told` may use theirs.
    """

    topic: Literal["move", "information", "suggests", "judgement", "mistake", "grade", "private", "opening", "told"]
    text: str


class Lesson(Shown, Row, frozen=True, kw_only=True, rename={"wanted": "for"}):
    """What one move gave away, and whether it was a good one. The manual's page on odds explains each field."""

    line: int
    player: str
    target: str | None = None
    wanted: str | None = None
    hit: bool | None = None
    bits: float | None = None
    ask_bits: float | None = None
    learned: tuple[Fact, ...] = ()
    gave_away: tuple[Fact, ...] = ()
    told: dict[str, float] = field(default_factory=dict)
    openings: tuple[Opening, ...] = ()
    chance: float | None = None
    mistakes: tuple[Mistake, ...] = ()
    exact: bool = True
    remarks: tuple[Remark, ...] = ()
    text: str = ""
    set: str | None = None
    coach: Move | None = None
    loss: float | None = None
    grade: Grade | None = None
    expected: float | None = None

    def __repr__(self) -> str:
        move = f"{self.player}'s move"
        if self.target:
            move = f"{self.player} asks {self.target} for {self.wanted}"
        elif self.set:
            move = f"{self.player} claims {self.set}"
        grade = f"; {self.grade}" if self.grade else ""
        return f"<Lesson of line {self.line}: {move}{grade}>"


class Answer(Record, frozen=True):
    """One way in which an ask could be answered: how many cards it gets, how likely that is, and its lesson."""

    got: int
    chance: float
    lesson: Lesson


class WhatIf(Record, frozen=True):
    """The lessons of an ask not yet made. Chances are the asker's own if `from_own_hand`, else the public's."""

    answers: tuple[Answer, ...]
    from_own_hand: bool
    text: str


class Teacher(Protocol):
    """Makes a lesson of each move. The review page borrows its `watchers`, so no position is worked out twice."""

    @property
    def watchers(self) -> Mapping[Sight, Watcher]:
        """By sight. The public's is always among them."""

    @property
    def moves(self) -> Sequence[Move]:
        """The coach's order of the moves that were open at the last lesson."""

    def teach(self, entry: Entry) -> list[Lesson]:
        """Take in the entry, and give its lessons."""

    def pass_over(self, entry: Entry) -> None:
        """Only take it in."""

    def movers_hand(self, entry: Entry) -> list[str]:
        """The hand from which the coach would weigh this move, if it came next; or no cards."""


def worded(lesson: Lesson, remarks: Iterable[Remark]) -> Lesson:
    """The lesson with its words: a line to each remark, but a judgement follows straight on from the move."""
    remarks = tuple(remarks)
    text = "".join((" " if remark.topic == "judgement" else "\n") + remark.text for remark in remarks)
    return replace(lesson, remarks=remarks, text=text[1:])


def in_bits(bits: float) -> str:
    return f"{bits:.1f} bits"


def newly_certain(before: Knowledge, after: Knowledge) -> tuple[Fact, ...]:
    """What `after` is sure of, and `before` was not."""
    game, facts = after.game, []
    names = dict.fromkeys((*after.keys, *game.deck.ranks))
    for player, seat in game.seats.items():
        for name in names:
            now = after.chance_at(seat, name)
            if now in (0, 1) and now != before.chance_at(seat, name):
                card, rank = (None, name) if game.deck.is_rank(name) else (name, None)
                facts.append(Fact(player=player, card=card, rank=rank, holds=now == 1))
    return tuple(facts)
