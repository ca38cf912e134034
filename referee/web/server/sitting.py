"""One game at a table, and who may do what to it. Its methods block, and are called one at a time."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable

from referee.events import Correct, Event, SettleUp
from referee.formats.sentences import Sentences
from referee.live import replies
from referee.live.edits import edited
from referee.live.given import event_for
from referee.live.pad.questions import answers_to, blank_for
from referee.live.scorekeeper import Scorekeeper
from referee.live.table import Table
from referee.model.evening import Evening
from referee.web.server.messages import AnswerGiven, Caller, DoubtRaised, Edit, NextMove, Numbered
from referee.web.server.refusals import Forbidden, OutOfDate, Refusal


class Sitting(ABC):
    """Its table is public, so that no verdict gives a hand away. It `is_earlier` once the next game has begun."""

    def __init__(self, table: Table) -> None:
        self.table, self.is_earlier = table, False
        self.game = Evening.of(table.log.header).game

    @property
    def state(self) -> tuple[object, ...]:
        """It differs after any change that shows."""
        return self.is_earlier, len(self.table.log.events)

    def follow(self, last: "Sitting") -> None:  # noqa: B027
        """Take over from the game before whatever is not in a log."""

    @abstractmethod
    def move(self, caller: Caller, move: NextMove) -> None: ...

    @abstractmethod
    def undo(self, numbered: Numbered) -> None: ...

    @abstractmethod
    def edit(self, edit: Edit) -> None: ...

    @abstractmethod
    def ask_about(self, raised: DoubtRaised) -> None: ...

    @abstractmethod
    def answer(self, given: AnswerGiven) -> None: ...

    @abstractmethod
    def record_aside(self, *events: SettleUp | Correct) -> None:
        """Write down debts that are paid, or strike one. That is no part of the play, and asks no question."""

    def _read(self, entry: str | dict[str, object]) -> Event:
        reader = Sentences(self.table.log.game)
        return reader.spell(event_for(entry, self.table.log, reader))

    def _expect(self, numbered: Numbered) -> None:
        if numbered.game not in (None, self.game):
            raise OutOfDate(f"the table is at game {self.game}, so a move for game {numbered.game} was not recorded.")
        if numbered.move != (due := len(self.table.log.events) + 1):
            raise OutOfDate(f"the next move is number {due}, so this one, sent as {numbered.move}, was not recorded.")


class ScoredSitting(Sitting):
    """People hold real cards, and the host writes down what they do. Each question gets a new `question_id`."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.keeper = Scorekeeper(table, attended=True)
        self._heed(self.keeper.offer_books() if table.log.events else ())

    @property
    def state(self) -> tuple[object, ...]:
        return *super().state, self.keeper.question and self.question_id

    def move(self, caller: Caller, move: NextMove) -> None:
        if caller.role != "host":
            raise Forbidden("only the host keeps the score.")
        self._expect(move)
        if move.questions:
            self._heed(self.keeper.enter_move(move.entry))
        else:
            self.table.record(move.entry)
            self.keeper.withdraw()

    def undo(self, numbered: Numbered) -> None:
        self._expect(numbered)
        self.keeper.withdraw()
        self._heed(self.keeper.enter(replies.Command.UNDO))

    def edit(self, edit: Edit) -> None:
        if self.keeper.takes_a_correction_first:
            super()._expect(edit)
        else:
            self._expect(edit)
        event = None if edit.entry is None else self._read(edit.entry)
        self._heed(self.keeper.correct(edited(self.table.log, edit.place, edit.how, event)))

    def ask_about(self, raised: DoubtRaised) -> None:
        self._expect(raised)
        doubts = self.table.verdict.plain.doubts
        if raised.doubt >= len(doubts):
            raise OutOfDate("there is no such doubt.")
        self._heed(self.keeper.ask_about(doubts[raised.doubt]))

    def answer(self, given: AnswerGiven) -> None:
        if not self.keeper.question or given.question != self.question_id:
            raise OutOfDate("that question is no longer open.")
        blank, answer = blank_for(self.keeper.question, self.table.log.game), str(given.answer)
        if answer not in answers_to(blank):
            raise Refusal("that is not one of the answers to this question.")
        self._heed(self.keeper.enter(answer))

    def record_aside(self, *events: SettleUp | Correct) -> None:
        self._refuse_if_held_back()
        self.table.record(*events)
        self.keeper.withdraw()

    def _expect(self, numbered: Numbered) -> None:
        super()._expect(numbered)
        self._refuse_if_held_back()

    def _refuse_if_held_back(self) -> None:
        if self.keeper.holds_an_entry:
            raise OutOfDate("an entry is held back. Answer the question about it first.")

    def _heed(self, said: Iterable[replies.Reply]) -> None:
        self.question_id = secrets.token_hex(8)
        for reply in said:
            if isinstance(reply, replies.Refused):
                raise reply.error
