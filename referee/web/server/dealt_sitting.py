"""A game whose cards the server holds: what a seat and the host may do to it, and how fast its bots move."""

from random import Random

from msgspec.structs import replace

from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Correct, PassCards, SettleUp, name_of
from referee.live.call_out import CALL_OUT
from referee.live.dealt_table import DealtTable
from referee.live.table import Table
from referee.web.server.messages import (
    AnswerGiven,
    Caller,
    Dealing,
    DoubtRaised,
    Edit,
    NextMove,
    Numbered,
    Pace,
    Pacing,
)
from referee.web.server.refusals import Forbidden, OutOfDate, Refusal
from referee.web.server.sitting import Sitting

DEALT_MOVES_STAND = "a move with dealt cards cannot be taken back or changed, since its answer has been seen."


class DealtSitting(Sitting):
    """Its `pace` starts as the table was set up, and is not written down."""

    def __init__(self, table: Table, dealing: Dealing) -> None:
        super().__init__(table)
        self.dealing, self.pace = dealing, Pace(dealing.pace, paused=False)
        self.dealt = DealtTable(table, dealing.bots, Random(), dealing.cheating)

    @property
    def state(self) -> tuple[object, ...]:
        return *super().state, self.dealt.steps, self.pace

    def follow(self, last: Sitting) -> None:
        if isinstance(last, DealtSitting):
            self.pace = replace(last.pace, paused=False)

    def move(self, caller: Caller, move: NextMove) -> None:
        if caller.seat is None:
            self._rule(move)
        elif self.is_earlier:
            raise OutOfDate(f"the next game has begun, so a move for game {self.game} was not recorded.")
        else:
            self._play(self.table.log.players[caller.seat], move)

    def undo(self, numbered: Numbered) -> None:
        raise Refusal(DEALT_MOVES_STAND)

    def edit(self, edit: Edit) -> None:
        raise Refusal(DEALT_MOVES_STAND)

    def ask_about(self, raised: DoubtRaised) -> None:
        raise OutOfDate("there is no such doubt.")

    def answer(self, given: AnswerGiven) -> None:
        raise OutOfDate("no question is open.")

    def record_aside(self, *events: SettleUp | Correct) -> None:
        for event in events:
            self.dealt.announce(event)

    def _rule(self, move: NextMove) -> None:
        event = self._read(move.entry)
        if not self.dealt.may_announce(event):
            raise Forbidden("where the cards are dealt, the host may only make a ruling, strike one, or stop the game.")
        self._expect(move)
        self.dealt.announce(event)

    def _play(self, player: str, move: NextMove) -> None:
        entry, events = move.entry, self.table.log.game.rules.events
        kinds = [*(name_of(kind) for kind in self.dealt.dealing.choices if kind in events), CALL_OUT]
        if isinstance(entry, str) or entry.get("event") not in kinds:
            names = listed((f'"{kind}"' for kind in kinds), "or")
            raise Forbidden(f"in this game, a seat sends an object whose event is {names}.")
        if entry.get("player", player) != player:
            raise Forbidden("a seat can move only for itself.")
        self._expect(move)
        if entry["event"] == CALL_OUT:
            if not isinstance(accused := entry.get("against"), str):
                raise LogError('a call-out needs the key "against": the name of a bot.')
            self.dealt.call_out(player, self.table.log.game.player(accused))
            return
        mover = {} if entry["event"] == name_of(PassCards) else {"player": player}
        unanswered = {"got": 0} if entry["event"] == name_of(Ask) else {}
        self.dealt.play(self._read(entry | mover | unanswered), player)

    # The bots

    @property
    def has_a_pace(self) -> bool:
        """Whether there are bots that still have moves to make."""
        return bool(self.dealing.bots) and not (self.dealt.game.over or self.is_earlier)

    @property
    def bot_waits(self) -> float | None:
        """The seconds that a bot takes over the move that is due. None if it is not to move by itself."""
        return self.pace.seconds if self.dealt.game.bot_is_due and not self.pace.paused else None

    def play_bot(self) -> None:
        if self.bot_waits is not None:
            self.dealt.play_bot()

    def set_pace(self, wanted: Pacing) -> None:
        self.pace = Pace(
            self.pace.seconds if wanted.seconds is None else wanted.seconds,
            self.pace.paused if wanted.paused is None else wanted.paused,
        )

    def step(self, numbered: Numbered) -> None:
        """One bot moves, and then they stay paused."""
        self._expect(numbered)
        if self.is_earlier or not self.dealt.game.bot_is_due:
            raise OutOfDate("it is no bot's turn.")
        self.pace = replace(self.pace, paused=True)
        self.dealt.play_bot()


def dealt(sitting: Sitting) -> DealtSitting:
    """For what can be asked only where the server deals."""
    if not isinstance(sitting, DealtSitting):
        raise Refusal("this table has real cards, and no bots.")
    return sitting
