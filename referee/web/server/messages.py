"""What the API takes and gives. Its OpenAPI description is made from these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec

from referee.events import Kept
from referee.family.forms import Blank, Form
from referee.family.lesson import Move
from referee.live.edits import How
from referee.live.recap import Recap
from referee.model.values import Record
from referee.verdict.report import Suggestion, Transfer
from referee.web.server.tally import Tally

Role = Literal["host", "seat", "onlooker"]
Place = Annotated[int, msgspec.Meta(ge=0)]
Ordinal = Annotated[int, msgspec.Meta(ge=1)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=60)]
ScoreKind = Literal["books", "sets", "points", "cards", "lives", "letters", "chips", "wins"]


class Body(Record, frozen=True, forbid_unknown_fields=True):
    """What a request holds. A key that is not known is an error."""


class Dealing(Body, frozen=True):
    """The server deals. `bots` has the level of each player who is one, and the others get links.

    A bot takes each opportunity to cheat with the chance `cheating`, and waits `pace` seconds before it moves.
    """

    bots: dict[str, str] = msgspec.field(default_factory=dict)
    coach: bool = True
    cheating: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    pace: Seconds = 1.5


class NewTable(Body, frozen=True):
    """The header of a log. The last player deals by default, and a house rule may be given as it would be typed."""

    game: str
    players: tuple[str, ...]
    dealer: str | None = None
    rules: dict[str, Any] = msgspec.field(default_factory=dict)
    deck: str | dict[str, Any] | None = None
    kept: Kept = "complete"
    dealt: Dealing | None = None


class Numbered(Body, frozen=True):
    """`move` is the number that the request expects to get: the view's `next`. `game` is checked too, if given."""

    move: Ordinal
    game: Ordinal | None = None


class NextMove(Numbered, frozen=True, kw_only=True):
    """An event, as an object or a sentence of a log. A seat sends what one of its view's `forms` makes: a move
    without what comes of it, or `{"event": "call-out", "against": BOT}`.

    With `questions`, an entry that would fine someone or that clashes is held back, and the view has a question.
    """

    entry: str | dict[str, Any]
    questions: bool = False


class Edit(Numbered, frozen=True, kw_only=True):
    """A change to the move at `place`. To `change` it, or to `insert` a move before it, takes an `entry`.

    It is recorded as a correction, and held back with a question if it clashes. An entry that is held back already,
    for a clash or a fine, is tried again after it.
    """

    place: Place
    how: How
    entry: str | dict[str, Any] | None = None


class DoubtRaised(Numbered, frozen=True, kw_only=True):
    """One of the report's doubts, counted from 0."""

    doubt: Place


class AnswerGiven(Body, frozen=True):
    """The `id` of the question that waits, and the value of one of its taps."""

    question: str
    answer: str | int


class GameChosen(Body, frozen=True):
    """What can differ from game to game of an evening. It is given as for a new table."""

    game: str
    rules: dict[str, Any] = msgspec.field(default_factory=dict)
    deck: str | dict[str, Any] | None = None
    kept: Kept = "complete"


class Rematch(Body, frozen=True):
    """`game` is the number that the new game expects to get. Without `choices`, it is the same game again."""

    game: Ordinal
    choices: GameChosen | None = None


class SettlingUp(Body, frozen=True):
    """The `payments` that have been made, each as the `settlement` has it."""

    payments: Annotated[tuple[Transfer, ...], msgspec.Meta(min_length=1)]


class SettledWrongly(Body, frozen=True):
    """The `game` and the `move` that record a payment."""

    game: Ordinal
    move: Ordinal


class Pacing(Body, frozen=True):
    """The `seconds` that a bot waits before it moves, and whether the bots are `paused`. What is left out stays."""

    seconds: Seconds | None = None
    paused: bool | None = None


class Problem(Record, frozen=True):
    """Why nothing was done. For a log, `line` is where, and `others` are its other faults.

    If the log lacks its game or players, `header` has a draft of them, by key, for a person to check.
    """

    error: str
    line: int | None = None
    clashes_with: Sequence[int] = ()
    others: Sequence[Problem] = ()
    header: dict[str, str] | None = None


class Caller(Record, frozen=True):
    """Whose key it is. The host's opens every table. Seats count from 0."""

    role: Role
    table: str | None = None
    seat: int | None = None


class HouseRule(Record, frozen=True):
    """`usual` is the preset's value, as it would be typed. Without `choices`, the value is typed.

    `labels` has each of the choices in words.
    """

    key: str
    label: str
    usual: str
    choices: Sequence[str]
    labels: Sequence[str]


class GameOnOffer(Record, frozen=True):
    """A preset. The first of its `decks` and of the ways it can be `kept` are the usual ones.

    It `has_chips` if its own rules move some. `levels` are those of its bots.
    """

    name: str
    title: str
    summary: str
    players: Sequence[int]
    decks: Sequence[str]
    kept: Sequence[Kept]
    levels: Sequence[str]
    has_chips: bool
    rules: Sequence[HouseRule]


class TableListed(Record, frozen=True):
    """A table is an evening: one party's games, each in a log of its own.

    `title` is that of the latest game, and `titles` has each that was played. `date` is the day of the first game, and
    `last_date` that of the latest. `began` is the moment at which the table was made, if its log says.
    """

    id: str
    title: str
    players: Sequence[str]
    date: str | None
    games: int
    dealt: Dealing | None
    titles: Sequence[str]
    last_date: str | None
    began: str | None


class UnusedFile(Record, frozen=True):
    """A file of the folder that cannot be used, and why. `closes` is the table that cannot open until it is mended."""

    name: str
    reason: str
    closes: str | None


class About(TableListed, frozen=True):
    """What stays the same in one game, whose number is `game` and whose `title` this has.

    That is the `choices` that made it, its `rules` in sentences, and how to draw the cards of its `deck`.
    """

    game: int
    choices: GameChosen
    rules: Sequence[str]
    deck: dict[str, Any]


class Invitation(Record, frozen=True):
    """A link, the key in it, and its QR code as a `data:` address. `player` is null for onlookers."""

    player: str | None
    key: str
    link: str
    qr: str


class MoveSeen(Record, frozen=True):
    """An event that stands, as this key may see it. Several can share a `move`, but each has its own `place`."""

    move: int
    line: int
    place: int
    text: str
    event: dict[str, Any]


class ToUndo(Record, frozen=True):
    """The last move that stands. It may be a correction, which is not among the moves that are listed.

    `text` also tells any corrections that would be taken back with it, since they are possible only together.
    """

    move: int
    text: str


class Pace(Record, frozen=True):
    """A bot waits so many `seconds` before it moves. While they are `paused`, one moves only at a step."""

    seconds: float
    paused: bool


class Score(Record, frozen=True):
    """What decides the game, as it stands for one player: a `figure` such as "2" or "DON", and its `unit` in words."""

    kind: ScoreKind
    figure: str
    unit: str


class PlayerShown(Record, frozen=True):
    """`chips` are for this game, and `total` for the evening. `losses` says what is left of lives or letters.

    `cards` is the size of a hand that the server has dealt. Each `team` has a number, from 1.
    """

    name: str
    to_act: bool
    books: Sequence[str | None] | None
    losses: str | None
    chips: int
    total: int
    score: Score
    team: int | None = None
    cards: int | None = None
    bot: bool = False


class OpenQuestion(Record, frozen=True):
    """`blank` is asked, on these `grounds` and `findings`. A doubt `rests_on` some moves, as they were written.

    While it `holds` an entry, no other is taken.
    """

    id: str
    blank: Blank
    holds: bool
    grounds: Sequence[str]
    findings: Sequence[dict[str, Any]]
    rests_on: Sequence[str]


class LogText(Record, frozen=True):
    """A file as text, with the lines that a verdict cites. That of a workbook is not `editable`: it is no log."""

    text: str
    editable: bool


class MendedLog(Record, frozen=True):
    """The likeliest `slips` of a log, and the `log` in the typed notation, with their corrections at its end.

    A log that is possible has no slips. `log` is null if no mend was found.
    """

    slips: Sequence[Suggestion]
    log: str | None


class Hint(Record, frozen=True):
    """One of the coach's moves, and the same in plain words. Its numbers are estimates.

    In an exchange or a passing game there is one hint, which is a rule of thumb, and has no `move`.
    """

    text: str
    move: Move | None


class HowToPlay(Record, frozen=True):
    """The `rules` in five lines, and a line on the `seating` that names any partners."""

    rules: Sequence[str]
    seating: str


class DealEnded(Record, frozen=True):
    """The last deal that is over: its `number`, who lost or won it, and `why`, if the log shows that."""

    number: int
    outcome: str
    why: str


class TableView(Record, frozen=True, kw_only=True):
    """A table as one key sees it. `next` is the number of the next move, and `game` counts the evening's games.

    `moves` are the last few, and `fines` tell what has just been proven. `forms` are the entries that are open to
    this key. `waivers` go with the verdict's findings, in order, and `reversals` with its rulings. `to_undo` is
    what an undo would take back. `settlement` is for the whole `evening`.
    `version` rises with each change, until the table is opened anew.

    Where the cards are dealt, the `spare` has null for a card that is face down. A seat gets its `hand`, the same in
    `groups` that belong together, its `worth` at a showdown, and a `cue` where the forms do not say what is at stake.
    """

    version: int
    game: int
    next: int
    finished: bool
    headline: str
    players: Sequence[PlayerShown]
    moves: Sequence[MoveSeen]
    fines: Sequence[str]
    verdict: dict[str, Any]
    settlement: Sequence[Transfer]
    settling: str
    evening: Tally
    deal_ended: DealEnded | None
    stock: int | None = None
    spare: Sequence[str | None] = ()
    spare_name: str = ""
    pace: Pace | None = None
    recap: Recap | None = None
    player: str | None = None
    cue: str = ""
    hand: Sequence[str] | None = None
    groups: Sequence[Sequence[str]] = ()
    worth: str = ""
    last_ask: int | None = None
    last_move: int | None = None
    question: OpenQuestion | None = None
    forms: Sequence[Form] = ()
    waivers: Sequence[Form | None] = ()
    reversals: Sequence[Form | None] = ()
    to_undo: ToUndo | None = None
    may: Sequence[Literal["undo", "edit", "rematch", "review", "log", "hint", "pace", "settle"]] = ()


EncodedView = Annotated[bytes, TableView]
