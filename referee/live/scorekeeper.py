"""Keeping score on a shared screen, where a slip of the pen must move no chips.

What comes of one entry is a *dialogue*: a generator that yields replies. After a question, it is sent the next line.
"""

from collections.abc import Container, Generator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from referee.engine.solver import OutOfWork
from referee.english import listed, whom
from referee.errors import LogError, RefereeError
from referee.events import Ask, Book, Correct, Draw, Event, Gap, Judgement
from referee.family.forms import usual_mover
from referee.formats.decoding import split_lines
from referee.formats.grammar.situation import UnnamedMover
from referee.formats.sentences import without_comment
from referee.live import evening, replies
from referee.live.entries import Entries
from referee.live.given import event_for
from referee.live.late_give import late_give
from referee.live.mends import (
    Mend,
    evidence_at,
    evidence_for,
    late_book,
    mends_for_clash,
    mends_for_doubt,
)
from referee.live.news import News, all_but
from referee.live.replies import Command, Query, Recorded, Refused, Reply, Waiting
from referee.live.table import ClashError, Table
from referee.model.game import Game
from referee.model.log import Log
from referee.verdict.report import Doubt

T = TypeVar("T")
Dialogue = Generator[Reply, str, T]

_COMMANDS = {command.value: command for command in Command}
_COMMANDS |= {"standings": Command.SCORE, "?": Command.HELP, "exit": Command.QUIT, "q": Command.QUIT}
_JUST_LOOKING = (Command.SCORE, Command.REPORT, Command.MOVES, Command.ALL_MOVES, Command.ODDS, Command.HELP)
_YES, _NO, _SLIP = ("y", "yes"), ("n", "no"), ("slip", "that was a slip", "undo")
_IT_HAPPENED = (replies.HAPPENED, "it happened")


class _GoesOn(Exception):
    """The line is no answer but the next entry, so the dialogue is over. `entry` is what it stands for."""

    def __init__(self, entry: str = "") -> None:
        self.entry = entry


class _Withdraws(Exception):
    """The entry in hand is dropped."""


class Scorekeeper:
    """Takes what is typed at a table, and says what came of it. `question` is the one that waits, if any.

    Only an `attended` table asks anything but whether an offence was a slip: a script cannot answer.
    """

    def __init__(self, table: Table, *, attended: bool = False) -> None:
        self.table, self.attended = table, attended
        self.question: Query | None = None
        self._dialogue: Dialogue[None] | None = None
        self._reader = Entries(table.log.game)
        self._declined: list[Book] = []

    def enter(self, entry: str) -> list[Reply]:
        """Take one line: the answer to a question, or the next entry."""
        if len(split_lines(entry.strip())) > 1:
            return [Refused(LogError("an entry is one line."))]
        if entry.lstrip().startswith("#"):
            return []
        entry = without_comment(entry)
        if self.attended and self._dialogue:
            command = _COMMANDS.get(_word(entry))
            if command is Command.QUIT:
                return [*self.withdraw(), command]
            if command and command in _JUST_LOOKING:
                return [command, Waiting.STILL_HELD]
            if self.takes_a_correction_first and (correction := self._correction_in(entry)):
                return self.correct(correction)
        return self._run(entry)

    def enter_move(self, move: str | Mapping[str, Any] | Event) -> list[Reply]:
        """Take what can only be the next entry: it is no answer, and no command. A question that waits is dropped."""
        return [*self.withdraw(), *self._run("", self._take_move(move))]

    def correct(self, correction: Correct) -> list[Reply]:
        """Put an earlier move right. An entry that is held back may be true, so it is then tried again."""
        match self.question:
            case replies.HeldBack(_, held):
                pass
            case replies.WhichMend(_, _, event):
                held = [event]
            case _:
                return self.enter_move(correction)
        question, dialogue = self.question, self._dialogue
        self.question = self._dialogue = None
        moves = len(self.table.log.events)
        said = self._run("", self._with_follow_up(self._correct_and_submit(correction, held)))
        if self.question is None and len(self.table.log.events) == moves:  # It was refused, so the entry still waits.
            self.question, self._dialogue = question, dialogue
            said.append(Waiting.STILL_HELD)
        return said

    def offer_books(self) -> list[Reply]:
        """Ask about any book that is certain, as after an entry."""
        return self._run("", self._offer_books())

    def ask_about(self, doubt: Doubt) -> list[Reply]:
        """Ask again about a doubt that was left open. A question that waits is dropped."""
        return [*self.withdraw(), *self._run("", self._settle([doubt]))]

    @property
    def holds_an_entry(self) -> bool:
        """Whether an entry is not yet recorded, because it hangs on the question."""
        match self.question:
            case replies.HeldBack() | replies.WhoMoved() | replies.BookFirst() | replies.WhichMend():
                return True
        return False

    @property
    def takes_a_correction_first(self) -> bool:
        """Whether the entry that is held back may be at odds with an earlier move, which `correct` can put right."""
        return isinstance(self.question, replies.HeldBack | replies.WhichMend)

    def withdraw(self) -> list[Reply]:
        """Drop the question that waits, if any, and the entry that hangs on it."""
        said: list[Reply] = [Waiting.WITHDRAWN] if self.holds_an_entry else []
        self.question = self._dialogue = None
        return said

    def _run(self, line: str, new: Dialogue[None] | None = None) -> list[Reply]:
        """Go on with the dialogue, or start one, as far as its next question."""
        asked, dialogue, said = self.question, self._dialogue or new or self._take(line), list[Reply]()
        self.question = self._dialogue = None
        try:
            reply = next(dialogue) if asked is None else dialogue.send(line)
            while not isinstance(reply, Query):
                said.append(reply)
                reply = next(dialogue)
            self.question, self._dialogue = reply, dialogue
            said.append(Waiting.STILL_HELD if reply is asked else reply)
        except StopIteration:
            pass
        except _GoesOn as over:
            said += self._run(over.entry or line)
        except _Withdraws:
            said.append(Waiting.WITHDRAWN)
        except (RefereeError, OSError) as error:
            said.append(Refused(error))
        return said

    # Entries

    def _take(self, entry: str) -> Dialogue[None]:
        table, command = self.table, _COMMANDS.get(entry.lower())
        if command is Command.UNDO:
            yield from self._undo()
        elif command is Command.DOUBTS and not table.verdict.plain.doubts:
            yield Waiting.NO_DOUBT
        elif command is Command.DOUBTS and self.attended:
            yield from self._settle(table.verdict.plain.doubts)
        elif command is Command.CONFIRM:
            yield replies.Confirmed(table.confirm())
        elif command is Command.REMATCH:
            yield from self._rematch()
        elif command:
            yield command
        elif entry:
            yield from self._take_move(entry)

    def _undo(self) -> Dialogue[None]:
        table = self.table
        moves, news = table.all_to_undo(), table.undo()
        self._declined = []
        for move in moves:
            yield replies.TakenBack(move, table.replay.seen(table.log.events[move - 1], table.replay.sight))
        yield Recorded(news)
        if self.attended:  # If that was the answer about a doubt, another can now be given.
            yield from self._settle(news.plain_doubts)

    def _take_move(self, move: str | Mapping[str, Any] | Event) -> Dialogue[None]:
        event = yield from self._meant_by(move)
        yield from self._with_follow_up(self._submit(event))

    def _with_follow_up(self, recording: Dialogue[None]) -> Dialogue[None]:
        """Once something is recorded, ask about the doubts that it raises and the books that it makes certain."""
        doubts = self.table.verdict.plain.doubts
        yield from recording
        if self.attended:
            yield from self._settle(all_but(self.table.verdict.plain.doubts, doubts))
            yield from self._offer_books()

    def _correct_and_submit(self, correction: Correct, held: Sequence[Event]) -> Dialogue[None]:
        if isinstance(held[-1], Correct):  # Two changes may be possible only together.
            yield from self._submit(*held, correction)
        else:
            yield from self._submit(correction)
            yield from self._submit(*held)

    def _correction_in(self, entry: str) -> Correct | None:
        with suppress(LogError):
            event = self._read(entry, self.table.to_act())
            return event if isinstance(event, Correct) else None
        return None

    def _meant_by(self, entry: str | Mapping[str, Any] | Event) -> Dialogue[Event]:
        if not isinstance(entry, str):
            return self._reader.spell(event_for(entry, self.table.log, self._reader))
        to_act = self.table.to_act()
        event = (yield from self._by_whoever_can(entry, to_act)) if self.attended else self._read(entry, to_act)
        if isinstance(event, Draw) and event.card:  # What is typed on a shared screen is shown.
            return replace(event, shown=True)
        return event

    def _by_whoever_can(self, entry: str, to_act: Sequence[str]) -> Dialogue[Event]:
        """Where the entry names no mover, whom it asks may settle that. Otherwise the scorekeeper must."""
        game = self.table.log.game
        try:
            event = self._read(entry, to_act)
        except UnnamedMover:
            if self.table.verdict.plain.finished:
                raise
            readings = {player: self._read(entry, [player]) for player in to_act or game.players}
            players = [player for player in readings if not _asks_own_side(readings[player], game)] or list(readings)
            event = readings[players[0] if len(players) == 1 else (yield from self._who_moved(players))]
        if isinstance(event, Ask) and event.player == event.target:
            turn = f"The turn is with {listed(map(whom, to_act), 'or')}" if to_act else "It is nobody's turn"
            raise LogError(f"nobody can ask themselves. {turn}. Name the player who is asked.")
        return event

    def _read(self, entry: str, to_act: Sequence[str]) -> Event:
        log, (word, _, rest) = self.table.log, entry.partition(" ")
        if Ask in log.game.rules.events and (word.lower() == "had" or _word(entry) == "i did have it"):
            return late_give(rest if word.lower() == "had" else "", log)
        return self._reader.event(entry, log, to_act)

    def _submit(self, *events: Event) -> Dialogue[None]:
        """Record the events together, once any question about them is answered."""
        try:
            news = self.table.check(*events)
        except ClashError as clash:
            mends = mends_for_clash(self.table, events[0], clash) if self.attended and len(events) == 1 else []
            if not mends:
                raise
            yield from self._mend(replies.WhichMend(mends, clash, events[0], evidence_at(self.table, clash.lines)))
            return
        if self.attended and len(events) == 1 and (in_order := (yield from self._book_first(news))):
            for step in in_order:
                yield from self._submit(step)
        elif news.accuses and not _is_a_decision(news.event, self.table.log):
            yield from self._hold(news, events)
        else:
            yield Recorded(self.table.record(*events))

    # Questions

    def _answer(self, question: Query, words: Container[str]) -> Dialogue[str]:
        """Ask until the line is one of the words, a slip, or the next entry."""
        while (word := _word(line := (yield question))) not in words and word not in _SLIP:
            if not self.attended:
                if " " in word or word in (*_COMMANDS, "had", "draw", "gap"):
                    break
                continue
            try:
                self._read(line, self.table.log.players[:1])
                break
            except LogError as error:
                if " " in word:
                    yield Refused(error)
        return word

    def _hold(self, news: News, events: Sequence[Event]) -> Dialogue[None]:
        lets_stand = ("", *_NO, "confirm")
        lines = {line for found in (*news, *news.disputes) for line in found.evidence}
        question = replies.HeldBack(news, events, evidence_at(self.table, lines))
        word = yield from self._answer(question, (*lets_stand, *_YES, "had"))
        if word in (*_YES, *_SLIP):
            raise _Withdraws
        yield Recorded(self.table.record(*events), was_held=True)
        if word not in lets_stand:
            raise _GoesOn

    def _who_moved(self, players: Sequence[str]) -> Dialogue[str]:
        question = replies.WhoMoved(players, usual_mover(players, self.table.seen))
        while (word := _word((yield question))) not in _SLIP:
            with suppress(LogError):
                if player := self._reader.names.starting_with(word, players) if word else question.usual:
                    return player
            if " " in word:
                yield Waiting.WITHDRAWN
                raise _GoesOn
        raise _Withdraws

    def _book_first(self, news: News) -> Dialogue[Sequence[Event]]:
        """If the entry shows a book kept back only because the two were typed in the wrong order: the right order."""
        if not (late := late_book(self.table, news)):
            return ()
        question = replies.BookFirst(late.book, late.move)
        while not self._agrees(word := _word((yield question)), late.book):
            if word in _SLIP:
                raise _Withdraws
            if word in _NO:
                return ()
        return late.in_order

    def _agrees(self, word: str, book: Book) -> bool:
        """Whether the answer is a yes, or the book itself."""
        return word in (*_YES, "book") or self._book_in(word, book.player) == book

    def _book_in(self, word: str, player: str) -> Book | None:
        """The book that an answer names, if any. Unless it says otherwise, it is this player's."""
        with suppress(LogError):
            event = self._read(f"{player} {word}" if word.startswith("book") else word, ())
            return event if isinstance(event, Book) else None
        return None

    def _offer_books(self) -> Dialogue[None]:
        """Ask once about each book that is certain. Where no card was seen to move, that is not worth a search."""
        match self.table.seen[-1].event if self.table.seen else None:
            case Ask(got=0 | []) | Draw(card=None) | Gap():
                return
        with suppress(OutOfWork):
            while book := next((due for due in self.table.books_due() if due not in self._declined), None):
                word = yield from self._answer(replies.BookDue(book), ("", "book", *_YES, *_NO, Command.REMATCH))
                if not word or self._agrees(word, book):
                    yield from self._submit(book)
                    continue
                self._declined.append(book)
                _pass_over(word)

    def _settle(self, doubts: Sequence[Doubt]) -> Dialogue[None]:
        """Ask once about each doubt, unless the answer about an earlier one has cleared it."""
        for asked_about in doubts:
            others = all_but(self.table.verdict.plain.doubts, [asked_about])
            for doubt in all_but(self.table.verdict.plain.doubts, others):
                yield from self._ask_what_happened(doubt)

    def _ask_what_happened(self, doubt: Doubt) -> Dialogue[None]:
        mends = mends_for_doubt(self.table, doubt)
        wrong, missing = [mend for mend in mends if not mend.missing], [mend for mend in mends if mend.missing]
        choices = _numbered([*wrong, *missing])
        evidence = evidence_for(self.table, doubt)
        stretch = evidence_at(self.table, range(evidence[min(evidence)].line, evidence[max(evidence)].line + 1))
        question = replies.WhatHappened(doubt, evidence, stretch, wrong, missing)
        answers = ("", *_IT_HAPPENED, *choices, Command.REMATCH)
        word = yield from self._answer(question, answers)
        while word in _SLIP and word != Command.UNDO:  # That does not say which move it was, and the last may be true.
            word = yield from self._answer(question, answers)
        if word in _IT_HAPPENED:
            yield Recorded(self.table.record(doubt.confirm))
        elif word in choices:
            yield from self._submit(*choices[word].events)
        else:
            _pass_over(word)

    def _mend(self, question: replies.WhichMend) -> Dialogue[None]:
        choices, waiting = _numbered(question.mends), question.held
        word = yield from self._answer(question, ("", *choices))
        if word in choices and choices[word].events:
            yield from self._submit(*choices[word].events)
        elif question.lacks_a_book and (book := self._book_in(word, question.lacks_a_book)) and book != waiting:
            yield from self._submit(book)
            yield from self._submit(waiting)
        elif word in ("", *choices, *_SLIP):  # An entry that only repeats the last is mended by dropping it.
            raise _Withdraws
        else:
            yield Waiting.WITHDRAWN
            raise _GoesOn

    def _rematch(self) -> Dialogue[None]:
        last = self.table
        if self.attended and not last.verdict.plain.finished:
            word = yield from self._answer(replies.Unfinished(), ("", *_YES, *_NO))
            if word not in _YES:
                _pass_over("" if word in _SLIP else word)
                return
        self.table, self._declined = evening.rematch(last), []
        last.close()
        yield replies.NextGame(last)


def _numbered(mends: Sequence[Mend]) -> dict[str, Mend]:
    """By the words that choose them."""
    choices = {str(number): mend for number, mend in enumerate(mends, 1)}
    if mends and isinstance(mends[-1].missing, Gap):
        choices["gap"] = choices["..."] = mends[-1]
    return choices


def _is_a_decision(event: Event, log: Log) -> bool:
    """Whether it is a ruling or a confirm, or takes one back. Whoever enters that means the chips to move."""
    if isinstance(event, Correct) and not event.to:
        return all(isinstance(log.events[move - 1], Judgement) for move in event.moves)
    return isinstance(event, Judgement)


def _asks_own_side(event: Event, game: Game) -> bool:
    seats = game.seats
    return isinstance(event, Ask) and seats[event.target] in game.rules.side_of(seats[event.player], len(seats))


def _pass_over(word: str) -> None:
    """A question about what is recorded already gets no answer. A slip takes back the entry that raised it."""
    if word in _SLIP:
        raise _GoesOn(Command.UNDO)
    if word not in ("", *_NO):
        raise _GoesOn


def _word(entry: str) -> str:
    return entry if entry == "..." else entry.lower().rstrip(".!")
