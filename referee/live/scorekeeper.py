"""Keeping score on a shared screen, where a slip of the pen must move no chips.

What comes of one entry is a *dialogue*: a generator that yields replies. After a question, it is sent the next line.
"""

from collections.abc import Collection, Generator, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from referee.engine.solver import OutOfWork
from referee.english import from_words, listed, whom
from referee.errors import LogError, RefereeError
from referee.events import Ask, Book, Correct, Counts, Draw, Event, Gap
from referee.formats.decoding import split_lines
from referee.formats.sentences import without_comment
from referee.live import evening, replies, shorthand
from referee.live.given import event_for
from referee.live.guide import TableSentences
from referee.live.mends import Mend, mends_for_clash, mends_for_doubts, put_before
from referee.live.news import News, all_but
from referee.live.replies import Command, Question, Recorded, Refused, Reply, Waiting
from referee.live.table import ClashError, Table
from referee.model.offence_kinds import OffenceKind
from referee.verdict.report import Doubt

T = TypeVar("T")
Dialogue = Generator[Reply, str, T]

_COMMANDS = {command.value: command for command in Command}
_COMMANDS |= {"standings": Command.SCORE, "?": Command.HELP, "exit": Command.QUIT, "q": Command.QUIT}
_JUST_LOOKING = (Command.SCORE, Command.REPORT, Command.MOVES, Command.ODDS, Command.HELP)
_YES, _NO, _SLIP = ("y", "yes"), ("n", "no"), ("slip", "that was a slip", "undo")
_ONE_WORD_ENTRIES = ("had", "draw", "gap", "...", "…")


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
        self.question: Question | None = None
        self._dialogue: Dialogue[None] | None = None
        self._reader = TableSentences(table.log.game)
        self._offered: list[Book] = []

    def enter(self, entry: str) -> list[Reply]:
        """Take one line: the answer to a question, or the next entry."""
        if len(split_lines(entry.strip())) > 1:
            return [Refused(LogError("an entry is one line."))]
        if entry.lstrip().startswith("#"):
            return []
        entry = without_comment(entry)
        if self.attended and self.question:
            command = _COMMANDS.get(_word(entry))
            if command is Command.QUIT:
                return [*self.withdraw(), command]
            if command and command in _JUST_LOOKING:
                return [command, Waiting.STILL_HELD]
        return self._run(entry)

    def withdraw(self) -> list[Reply]:
        """Drop the question that waits, if any, and the entry that hangs on it."""
        match self.question:
            case replies.HeldBack() | replies.WhoMoved() | replies.BookFirst() | replies.WhichMend(clash=ClashError()):
                said: list[Reply] = [Waiting.WITHDRAWN]
            case _:
                said = []
        self.question = self._dialogue = None
        return said

    def _run(self, line: str) -> list[Reply]:
        """Go on with the dialogue, or start one, as far as its next question."""
        asked, dialogue, said = self.question, self._dialogue or self._take(line), list[Reply]()
        self.question = self._dialogue = None
        try:
            reply = dialogue.send(line) if asked else next(dialogue)
            while not isinstance(reply, Question):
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
            seen, news = table.seen, table.undo()
            assert isinstance(news.event, Correct)
            self._offered = []
            yield replies.TakenBack([entry.event for entry in seen if entry.move == news.event.move])
            yield Recorded(news)
        elif command is Command.CONFIRM:
            yield replies.Confirmed(table.confirm())
        elif command is Command.REMATCH:
            yield from self._rematch()
        elif command:
            yield command
        elif entry:
            doubts = table.report().doubts
            yield from self._submit((yield from self._meant_by(entry)))
            if self.attended:
                yield from self._settle(doubts)
                yield from self._offer_books()

    def _meant_by(self, entry: str) -> Dialogue[Event]:
        to_act = self.table.to_act()
        try:
            event = self._read(entry, to_act)
        except shorthand.UnnamedMover as unclear:
            if not (self.attended and unclear.players):
                raise
            event = self._read(entry, [(yield from self._who_moved(unclear.players))])
        if self.attended and isinstance(event, Ask) and event.player == event.target:
            turn = f"The turn is with {listed(map(whom, to_act), 'or')}" if to_act else "It is nobody's turn"
            raise LogError(f"nobody asks themselves. {turn}, so start with the player who is asked.")
        if isinstance(event, Draw) and event.card:  # What is typed on a shared screen is shown.
            return replace(event, shown=True)
        return event

    def _read(self, entry: str, to_act: Sequence[str]) -> Event:
        log, (word, _, rest) = self.table.log, entry.partition(" ")
        if Ask in log.game.rules.events and (word.lower() == "had" or _word(entry) == "i did have it"):
            return shorthand.late_give(rest if word.lower() == "had" else "", log)
        return self._reader.spell(event_for(shorthand.expand(entry, log, to_act), log, self._reader))

    def _submit(self, event: Event, *, vouched_for: bool = False) -> Dialogue[None]:
        """Record the event, once any question about it is answered."""
        try:
            news = self.table.check(event)
        except ClashError as clash:
            if not self.attended:
                raise
            yield from self._mend(replies.WhichMend(mends_for_clash(self.table, event, clash.conflict), clash))
            return
        if self.attended and (in_order := (yield from self._book_first(news))):
            for step in in_order:
                yield from self._submit(step)
        elif news.accuses and not vouched_for:
            yield from self._hold(news)
        else:
            yield Recorded(self.table.record(news.event))

    # Questions

    def _hold(self, news: News) -> Dialogue[None]:
        lets_stand = ("", *_NO, "confirm")
        entries = _ONE_WORD_ENTRIES if self.attended else (*_ONE_WORD_ENTRIES, *_COMMANDS)
        word = yield from _answer(replies.HeldBack(news), (*lets_stand, *_YES, *_SLIP, *entries))
        if word in (*_YES, *_SLIP):
            raise _Withdraws
        yield Recorded(self.table.record(news.event), was_held=True)
        if word not in lets_stand:
            raise _GoesOn

    def _who_moved(self, players: Sequence[str]) -> Dialogue[str]:
        """After a miss, the turn stays with the asker only by luck."""
        last = self.table.seen[-1].event if self.table.seen else None
        others = [player for player in players if not (isinstance(last, Ask) and player == last.player)]
        question = replies.WhoMoved(players, others[0] if len(others) == 1 else None)
        while (word := _word((yield question))) not in _SLIP:
            with suppress(LogError):
                if player := shorthand.player_among(word, players) if word else question.usual:
                    return player
            if " " in word:
                yield Waiting.WITHDRAWN
                raise _GoesOn
        raise _Withdraws

    def _book_first(self, news: News) -> Dialogue[Sequence[Event]]:
        """If the entry only seems to show a book kept back, as the two were typed in the wrong order: the right one."""
        event, unshown = news.event, [s for s in news.suspects if s.kind == OffenceKind.UNSHOWN_BOOK]
        if isinstance(event, Book) and (
            moves := [s.move for s in unshown if s.player == event.player and s.rank == event.rank]
        ):
            question = replies.BookFirst(event, max(moves))
            in_order: Sequence[Event] = [put_before(self.table, max(moves), event)]
        elif isinstance(event, Ask) and (
            books := [Book(s.player, s.rank or "") for s in unshown if s.move == news.move]
        ):
            question, in_order = replies.BookFirst(books[0], None), [books[0], event]
        else:
            return ()
        while not self._agrees(word := _word((yield question)), question.book):
            if word in _SLIP:
                raise _Withdraws
            if word in _NO:
                return ()
        return in_order

    def _offer_books(self) -> Dialogue[None]:
        """Ask once about each book that is certain. A miss moves no card, so it is not worth a search."""
        last = self.table.log.events[-1]
        if isinstance(last, Ask) and not last.got:
            return
        with suppress(OutOfWork):
            while books := [book for book in self.table.books_due() if book not in self._offered]:
                self._offered.append(books[0])
                word = _word((yield replies.BookDue(books[0])))
                if not word or self._agrees(word, books[0]):
                    self._offered.pop()
                    yield from self._submit(books[0])
                elif word not in _NO:
                    raise _GoesOn

    def _agrees(self, word: str, book: Book) -> bool:
        """Whether the answer is a yes, or the book itself."""
        if word in (*_YES, "book"):
            return True
        with suppress(LogError):
            return self._read(f"{book.player} {word}" if word.startswith("book") else word, ()) == book
        return False

    def _settle(self, earlier: Sequence[Doubt]) -> Dialogue[None]:
        """Ask for the count that would settle the new doubts; or, if none would, for the line that is missing."""
        doubts = all_but(self.table.report().doubts, earlier)
        counts = {}
        for player, cards in {player: n for doubt in doubts for player, n in doubt.count.items()}.items():
            question = replies.CountWanted(player, cards)
            word = yield from _answer(question, ("", *_SLIP, *_COMMANDS, *_ONE_WORD_ENTRIES), numbers=True)
            if (number := from_words(word)) is None:
                self._leave(word)
                return
            counts[player] = number
        if counts:
            yield from self._submit(Counts(counts), vouched_for=True)
        elif mends := mends_for_doubts(self.table, doubts):
            yield from self._mend(replies.WhichMend(mends))

    def _mend(self, question: replies.WhichMend) -> Dialogue[None]:
        if question.clash and not question.mends:
            raise question.clash
        mends: dict[str, Mend] = {str(number): mend for number, mend in enumerate(question.mends, 1)}
        mends |= {"gap": mend for mend in question.mends if isinstance(mend.events[0], Gap)}
        word = yield from _answer(question, ("", *mends, *_SLIP, *_ONE_WORD_ENTRIES))
        if word in mends:
            for event in mends[word].events:
                yield from self._submit(event)
        elif not question.clash:
            self._leave(word)
        elif word in ("", *_SLIP):
            raise _Withdraws
        else:
            yield Waiting.WITHDRAWN
            raise _GoesOn

    def _leave(self, word: str) -> None:
        """The doubt is left open, unless the entry that raised it was a slip."""
        if word in _SLIP:
            raise _GoesOn(Command.UNDO)
        if word:
            raise _GoesOn

    def _rematch(self) -> Dialogue[None]:
        last = self.table
        if self.attended and not last.report().finished:
            word = _word((yield replies.Unfinished()))
            if word in ("", *_NO):
                return
            if word not in _YES:
                raise _GoesOn
        self.table, self._offered = evening.rematch(last), []
        last.close()
        yield replies.NextGame(last)


def _answer(question: Question, words: Collection[str], *, numbers: bool = False) -> Dialogue[str]:
    """Ask until the line is one of the words, or is long enough to be another entry."""
    while True:
        word = _word((yield question))
        if word in words or " " in word or (numbers and word.isascii() and word.isdigit()):
            return word


def _word(entry: str) -> str:
    return entry.lower() if entry.startswith("...") else entry.lower().rstrip(".!")
