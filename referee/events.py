"""The header and the events of a log, as frozen values.

Players are given by name and cards as `AS` or `10H`. Where asks name a rank, a bare rank such as `7`
may stand for a card of unknown suit. A `Log` checks its events against its header.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec

from referee import limits

FORMAT = 2
"""The version of the log format that this release writes. It reads every earlier one too."""

Cards = tuple[str, ...]
Count = Annotated[int, msgspec.Meta(ge=0, le=limits.DECK_SIZE)]
Chips = Annotated[int, msgspec.Meta(ge=0, le=limits.CHIPS)]
CallName = Literal["kemps", "stop-kemps", "double-kemps", "my-ship-sails", "cut", "counter-kemps"]
Kept = Literal["complete", "by-hand", "score"]
Move = Annotated[int, msgspec.Meta(ge=1)]


class Header(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """The first record of a log: the game, the players in clockwise order, and how the log was `kept`.

    `validators` has the kinds of any rules of the table's own. They are only names, and no code is run for them.
    """

    game: str
    players: Sequence[str]
    format: int = FORMAT
    dealer: str | None = None
    rules: dict[str, Any] = {}
    deck: str | dict[str, Any] | None = None
    hand_sizes: dict[str, Count] | Sequence[Count] | None = None
    id: str | int | None = None
    title: str | None = None
    date: str | None = None
    meta: Any = None
    kept: Kept = "complete"
    nicknames: dict[str, str] | None = None
    validators: Sequence[str] | None = None

    def __post_init__(self) -> None:
        # A list is kept as a tuple, so that the header stays as it was made, and equals one that was read.
        for field in ("players", "hand_sizes", "validators"):
            value = getattr(self, field)
            if isinstance(value, list):
                msgspec.structs.force_setattr(self, field, tuple(value))


class BaseEvent(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    tag_field="event",
    omit_defaults=True,
    repr_omit_defaults=True,
    forbid_unknown_fields=True,
):
    """What every event has: `meta`, a place for the user's own data."""

    meta: Any = None


# Every game


class Deal(BaseEvent, frozen=True, tag="deal"):
    """The whole hand that a player was dealt, seen by that player alone."""

    player: str
    cards: Cards


class Hand(BaseEvent, frozen=True, tag="hand"):
    """A player's whole hand now, seen by that player alone."""

    player: str
    cards: Cards


class Reveal(BaseEvent, frozen=True, tag="reveal"):
    """Cards shown to everyone: the player's whole hand, unless `partial`."""

    player: str
    cards: Cards
    partial: bool = False


class Skip(BaseEvent, frozen=True, tag="skip"):
    """A player loses the turn, say to a clock."""

    player: str


class End(BaseEvent, frozen=True, tag="end"):
    """The game stops here. With `forfeit`, the best of the other players win; otherwise nobody does."""

    forfeit: str | None = None


class Result(BaseEvent, frozen=True, tag="result"):
    """The winners and books as the source of the log announced them. A mismatch with the replay becomes a note.

    In an asking game that is `kept` as a score, it counts.
    """

    winners: tuple[str, ...] | None = None
    books: dict[str, Count] | None = None


class Ruling(BaseEvent, frozen=True, tag="ruling"):
    """A person's decision to waive or impose the penalty for what a player did at an earlier move."""

    move: Move
    player: str
    decision: Literal["waive", "impose"]
    reason: str
    kind: str | None = None
    rank: str | None = None


class Correct(BaseEvent, frozen=True, tag="correct"):
    """Replay as if the events in `to` stood in the place of an earlier move. With none, it is struck.

    `strike` is a second move that goes at the same time, so that one correction can put two moves in order.
    """

    move: Move
    to: tuple[Event, ...]
    strike: Move | None = None

    @property
    def moves(self) -> tuple[int, ...]:
        """The moves that it replaces."""
        return (self.move,) if self.strike is None else (self.move, self.strike)


class Confirm(BaseEvent, frozen=True, tag="confirm"):
    """A person vouches for the lines that prove the doubts at a move, or only one player's, or with neither all."""

    move: Move | None = None
    player: str | None = None


class SettleUp(BaseEvent, frozen=True, tag="settle-up"):
    """A player pays off a debt, of this game or of earlier ones. It changes what is owed, and not what was won."""

    player: str
    to: str
    chips: Annotated[int, msgspec.Meta(ge=1, le=limits.DEBT)]


class Outcome(BaseEvent, frozen=True, tag="outcome"):
    """Decides a deal whose hands are not shown, and ends it. Each loser loses one life or letter, or `lives`."""

    winners: tuple[str, ...] | None = None
    losers: tuple[str, ...] | None = None
    lives: Count | None = None


# Asking games


class Ask(BaseEvent, frozen=True, tag="ask", rename={"wanted": "for"}):
    """An ask for a card or a rank, and its answer: the cards handed over, or how many.

    Where nobody remembers just what was asked for, `wanted` is `some A` for a card of that rank, or `?` for any.
    In Python, `got` may also be False for a miss, and True for a hit unless several cards could have passed.
    """

    player: str
    target: str
    wanted: str
    got: Cards | Count

    @property
    def handed(self) -> Cards:
        """The cards handed over, however `got` gave them."""
        return (self.wanted,) * self.got if isinstance(self.got, int) else self.got


class Draw(BaseEvent, frozen=True, tag="draw"):
    """A card taken from the stock: which, if known, and whether everyone saw it."""

    player: str
    card: str | None = None
    shown: bool = False


class Book(BaseEvent, frozen=True, tag="book"):
    """A book shown and laid aside. For pairs, `cards` says which, if known."""

    player: str
    rank: str
    cards: Cards | None = None


class Give(BaseEvent, frozen=True, tag="give"):
    """Cards handed over late, face up: "oh, I did have it"."""

    player: str
    to: str
    cards: Cards


class Claim(BaseEvent, frozen=True, tag="claim"):
    """A claim in Literature: who holds each card of a set, and, where that was wrong, who did.

    In place of `holders` it may have just its `outcome`, and in place of `player` the members of a `team`.
    """

    player: str | None = None
    set: str = ""
    holders: dict[str, str] | None = None
    actual: dict[str, str] | None = None
    outcome: Literal["right", "wrong", "misplaced"] | None = None
    team: tuple[str, ...] | None = None

    @property
    def claimants(self) -> tuple[str, ...]:
        """Whoever may have made it."""
        return (self.player,) if self.player else self.team or ()

    @property
    def true_holders(self) -> dict[str, str]:
        """Who held each card, if that is recorded."""
        return (self.holders or {}) | (self.actual or {})


class PassTurn(BaseEvent, frozen=True, tag="pass-turn"):
    """In Literature, a player who is out of cards names the teammate who goes on."""

    player: str
    to: str


class Counts(BaseEvent, frozen=True, tag="counts"):
    """How many cards some or all of the players hold now."""

    cards: dict[str, Count]


class Gap(BaseEvent, frozen=True, tag="gap"):
    """Any amount of lawful play is missing here."""


# Exchange and passing games


class Spare(BaseEvent, frozen=True, tag="spare"):
    """The spare hand is turned up, or swept and replaced; or the card that starts a discard pile is turned up."""

    cards: Cards


class Swap(BaseEvent, frozen=True, tag="swap"):
    """An exchange with the spare. There is no `take` when the spare was face down.

    A `give` of None is the whole hand, for the whole spare, with no card named.
    """

    player: str
    give: Cards | None
    take: Cards | None = None


class Take(BaseEvent, frozen=True, tag="take"):
    """The player takes the top card of the discard pile."""

    player: str
    card: str


class Discard(BaseEvent, frozen=True, tag="discard"):
    """The player puts a card face up on the discard pile."""

    player: str
    card: str


class Pass(BaseEvent, frozen=True, tag="pass"):
    """A turn on which the player does nothing."""

    player: str


class Knock(BaseEvent, frozen=True, tag="knock"):
    """The player stands on the hand, and play draws to its end."""

    player: str


class Buy(BaseEvent, frozen=True, tag="buy"):
    """The player takes the top card of the stock and puts one under it."""

    player: str
    give: str | Cards | None = None
    take: str | Cards | None = None


class Barter(BaseEvent, frozen=True, tag="barter"):
    """The player trades one card, face down, with the neighbour on the left."""

    player: str
    give: str | Cards | None = None
    take: str | Cards | None = None


class PassCards(BaseEvent, frozen=True, tag="pass-cards"):
    """Everyone passes one card to the left. `cards` has those that are known, by who passed them."""

    cards: dict[str, str] = {}


class Call(BaseEvent, frozen=True, tag="call"):
    """A call that ends the deal if it is right. With more than two sides, `against` names an opponent.

    `cut` and `counter-kemps` are other words for `stop-kemps`, and a `Log` holds them as that.
    """

    player: str
    call: CallName
    against: str | None = None


class Signal(BaseEvent, frozen=True, tag="signal"):
    """A player signals four of a kind, or follows another's signal."""

    player: str


class Round(BaseEvent, frozen=True, tag="round"):
    """The next deal of the match."""

    dealer: str | None = None


Event = (
    Deal | Hand | Reveal | Skip | End | Result | Ruling | Correct | Confirm | SettleUp | Outcome
    | Ask | Draw | Book | Give | Claim | PassTurn | Counts | Gap
    | Spare | Swap | Take | Discard | Pass | Knock | Buy | Barter | PassCards | Call | Signal | Round
)  # fmt: skip

Judgement = Ruling | Confirm | SettleUp
"""What a person says about the play or its chips, and is no part of it."""

COMMON_EVENTS: frozenset[type[Event]] = frozenset(
    {Deal, Hand, Reveal, Skip, End, Result, Ruling, Correct, Confirm, SettleUp, Outcome}
)
EVENT_TYPES: dict[str, type[Event]] = {kind.__struct_config__.tag: kind for kind in Event.__args__}


def name_of(event: Event | type[Event]) -> str:
    """The event's name in a log: `ask`, `pass-cards`."""
    return str(event.__struct_config__.tag)
