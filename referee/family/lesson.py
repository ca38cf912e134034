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

PLAIN_WORDS = 45
"""The most words in a plain lesson."""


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
    `read` is just the chance, and `loss` only orders the moves by a simple rule.

    `text` is the move's sentence in a typed log, less the answer. `why` tells its player, with no figures, why it beats
    the next idea, or else what is wrong with it. `plain` is the move and its reason as a hint, and `numbers` has the
    figures, each with its label.
    """

    event: Literal["ask", "claim"]
    player: str
    wanted: str | None = field(default=None, name="wanted")
    chance: float
    read: float
    loss: float
    why: str
    fitted: bool
    plain: str = ""
    numbers: str = ""

    @property
    def grade(self) -> "Grade | None":
        """The grade that it would get if it were made."""
        return grade_of(self.loss) if self.fitted else None

    def __str__(self) -> str:
        return self.plain


Grade = Literal["inaccuracy", "mistake", "blunder"]
GRADES: dict[Grade, float] = {"blunder": 1.0, "mistake": 0.5, "inaccuracy": 0.25}
"""The least loss that earns each, worst first."""


def grade_of(loss: float) -> Grade | None:
    return next((grade for grade, least in GRADES.items() if loss >= least), None)


def rounded_loss(loss: float) -> float:
    """A loss as it is shown: the nearest tenth that earns the same grade. So 0.47 is 0.4, since 0.5 is a mistake."""
    nearest = round(loss, 1)
    if grade_of(nearest) == grade_of(loss):
        return nearest
    return round(nearest + (0.1 if loss > nearest else -0.1), 1)


def counted_once(stakes: Sequence[Mapping[str, float]]) -> list[float]:
    """What each of one side's moves cost, given each one's loss by rank, if no book is lost twice.

    A chance that is passed over is often still there to be passed over again. So a rank costs only the most that any
    one move lost in it, which is never more than its one book, and the cost goes to that move.
    """
    costs = [0.0] * len(stakes)
    for rank in dict.fromkeys(rank for shares in stakes for rank in shares):
        losses = [shares.get(rank, 0.0) for shares in stakes]
        costs[losses.index(max(losses))] += min(max(losses), 1.0)
    return costs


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
    """What one move gave away, and whether it was a good one. The manual's page on odds explains each field.

    It is worded twice. `plain` speaks to the mover and has no figures, and `text` has them all. `plain_remarks` and
    `remarks` are the same in parts, for a reader who may not see every hand.
    """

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
    stakes: dict[str, float] = field(default_factory=dict)
    luck: float | None = None
    plain: str = ""
    plain_remarks: tuple[Remark, ...] = ()

    @property
    def broke_a_rule(self) -> bool:
        return any(mistake.kind == "illegal" for mistake in self.mistakes)

    @property
    def is_mistake(self) -> bool:
        """Whether the move has a grade, or broke a rule. Passing over a sure card often costs nothing.

        Where the coach grades nothing, a miss is a mistake if the rules alone prove that the coach's move was better.
        """
        if self.grade or self.broke_a_rule:
            return True
        best, kinds = self.coach, {mistake.kind for mistake in self.mistakes}
        if best is None or best.fitted or self.hit:
            return False
        return ("hopeless" in kinds and best.chance > 0) or ("sure-book-missed" in kinds and best.chance == 1)

    def plain_for(self, reader: str | None = None) -> list[str]:
        """The plain lesson, a line or two, for its mover or by default; or for the viewer whom it was made for."""
        if reader in (None, self.player):
            return [self.plain, *(remark.text for remark in self.plain_remarks if remark.topic == "opening")]
        return [remark.text for remark in self.plain_remarks if remark.topic in ("move", "told", "opening")]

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


def plainly_worded(lesson: Lesson, to_mover: Iterable[str], remarks: Iterable[Remark]) -> Lesson:
    """The lesson with its plain words. `to_mover` are wordings, fullest first, of which the first to fit is taken."""
    plain = ""
    for plain in to_mover:
        if len(plain.split()) <= PLAIN_WORDS:
            break
    return replace(lesson, plain=plain, plain_remarks=tuple(remarks))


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
