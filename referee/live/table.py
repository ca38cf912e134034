"""A game refereed as it is played."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from referee import limits
from referee.english import counted, lines_named
from referee.errors import LogError, TableError, exported
from referee.events import Book, Claim, Correct, Event, Header, Kept, name_of
from referee.families import family_of
from referee.family.offers import OpenMove
from referee.family.reasons import in_brief
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, PUBLIC
from referee.formats import jsonl, typed_writer
from referee.formats.json_values import check_nesting
from referee.formats.sentences import Sentences
from referee.formats.typed_header import names_in
from referee.formats.writing import FORMS_BY_SUFFIX, dumps
from referee.live.given import Given, event_for, is_before_play
from referee.live.journal import Journal
from referee.live.judge import Judge
from referee.live.news import News
from referee.live.recovery import recover
from referee.live.unconfirmed import CONFIRMATION, MARK, still_standing
from referee.model import python_errors
from referee.model.log import Entry, Log
from referee.model.validator import Validator, rules_named
from referee.shown import Shown
from referee.verdict.report import Conflict, Report, Suggestion
from referee.verdict.verdict import Verdict
from referee.verdict.words import perhaps


class HeaderFields(TypedDict, total=False):
    """What a new table's header may say besides the game and the players. The `deck` may be a TOML file."""

    format: int
    dealer: str | None
    rules: Mapping[str, Any]
    deck: str | os.PathLike[str] | Mapping[str, Any] | None
    hand_sizes: Mapping[str, int] | Sequence[int] | None
    id: str | int | None
    title: str | None
    date: str | None
    meta: Any
    kept: Kept
    nicknames: Mapping[str, str] | None


@exported
class ClashError(LogError):
    """An event is refused because it would make the log impossible. `lines` are those that it clashes with.

    `conflict` has the reasons and the suggestions; it is None where they would give a hand away. Each of the `mends`
    is all the slips of one way to let the event in.
    """

    def __init__(
        self,
        cause: str,
        source: str | None = None,
        line: int | None = None,
        lines: Iterable[int] = (),
        conflict: Conflict | None = None,
        mends: Sequence[Sequence[Suggestion]] = (),
    ) -> None:
        super().__init__(cause, source, line)
        self.lines, self.conflict, self.mends = tuple(lines), conflict, mends

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.source, self.line, self.lines, self.conflict, self.mends)


class Table(Shown):
    """A live game, kept in an ordinary log file that only grows. Get one from `create` or `open`.

    An event is on disk before `record` returns. One table at a time may have a file open, and threads
    may share a table. With `public`, it proves only what everyone at the table saw. With `cite_moves`, its
    sentences say "move 8" and not "line 9", for people who never see the file. `notices` says if anything
    was set aside on opening, or may have been cut short.

    >>> with referee.Table.create("friday.txt", "authors", ["Ann", "Ben", "Cat"], dealer="Cat") as table:
    ...     table.record("Ann asks Ben for AS: no")
    ...     table.record("Ben asks Ann for AS: yes").chips
    []
    {'Ann': -2, 'Ben': 1, 'Cat': 1}
    """

    def __init__(self, log: Log, journal: Journal | None, *, typed: bool, lines: int, public: bool, work: int) -> None:
        self.notices: list[str] = []
        self._journal, self._typed, self._lines, self._closed = journal, typed, lines, False
        self._lock = threading.RLock()
        self._sight, self._work = PUBLIC if public else EVERYTHING, work
        self._sentences = Sentences(log.game)
        self._judge, self._full_judge = Judge(self._sight, work), Judge(EVERYTHING, work)
        self._verdict = self._reported = self._judge.verdict(log)
        self._unconfirmed: list[int] = []
        self._checked: Verdict | None = None
        self._spotter = family_of(log.game).scorekeeping.book_spotter()

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str] | None,
        game: str,
        players: Sequence[str],
        *,
        public: bool = False,
        cite_moves: bool = False,
        validators: Iterable[Validator] = (),
        work: int = limits.SOLVER_WORK,
        **header: Unpack[HeaderFields],
    ) -> Self:
        """Start a game in a new file, or with `path` None in memory. A path that ends in .txt gets the
        typed notation. Other keywords, such as `dealer` and `rules`, go into the header. So do the names of
        the `validators`, which are rules of your own."""
        fields: dict[str, Any] = dict(header)
        if isinstance(deck := header.get("deck"), str | os.PathLike) and os.fspath(deck).endswith(".toml"):
            from referee.formats.deck_file import read_deck

            fields["deck"] = read_deck(Path(deck))
        source = None if path is None else os.fspath(path)
        names = names_in(players) if isinstance(players, str) else python_errors.in_seat_order(players)
        log = Log(Header(game, names, **fields), source=source, header_lines={"game": 0}).cited_by_move(cite_moves)
        log = log.starting_under(validators)
        if path is None:
            return cls(log, None, typed=False, lines=1, public=public, work=work)
        form = FORMS_BY_SUFFIX.get(Path(path).suffix.lower(), "jsonl")
        if form not in ("jsonl", "text") or Path(path).suffix == ".gz":
            raise TableError(f"a table keeps its game in a .jsonl or a .txt file, not in {Path(path).name}.")
        text, journal = dumps(log, "text" if form == "text" else "jsonl"), Journal(Path(path), create=True)
        try:
            if journal.content:
                raise FileExistsError(f"{path} already has a game in it. Open it, or choose another name.")
            journal.append(text.encode())
            return cls(log, journal, typed=form == "text", lines=text.count("\n"), public=public, work=work)
        except BaseException:
            journal.close()
            raise

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        *,
        public: bool = False,
        cite_moves: bool = False,
        kept: Kept | None = None,
        validators: Iterable[Validator] = (),
        work: int = limits.SOLVER_WORK,
    ) -> Self:
        """Resume the game in a file of JSON Lines or of the typed notation. `kept` is for a header that does not say.

        A last line that was torn by a crash is moved to a file beside it, with a sentence in `notices`. If
        it still reads as a move it is kept, and no penalty is charged from there on until you `confirm` it.
        `notices` also says if the `validators` are not those under which the game was begun.
        """
        journal = Journal(Path(path), create=False)
        try:
            log, typed, lines, notices, unconfirmed = recover(journal, kept)
            log = log.under(validators).cited_by_move(cite_moves)
            table = cls(log, journal, typed=typed, lines=lines, public=public, work=work)
            table._doubt(unconfirmed)
        except BaseException:
            journal.close()
            raise
        table.notices += [*notices, *log.game.missing_rules, *_rules_not_named(log)]
        return table

    def _doubt(self, lines: list[int]) -> None:
        """If anyone is accused or fined from the first of these lines on, report the game as it stood before it."""
        self._unconfirmed = lines
        if lines:
            start = self.log.before(self.log.lines.index(lines[0]) + 1)
            before = Judge(self._sight, self._work).verdict(start)
            news = News(before, self._verdict)
            if news.accuses or news.fined:
                self._reported = before

    @property
    def log(self) -> Log:
        """The game so far."""
        return self._verdict.log

    @property
    def seen(self) -> Sequence[Entry]:
        """The entries that stand, as this table saw them: with `public`, without any private card."""
        return self.replay.entries

    @property
    def dealer(self) -> str:
        """Who dealt the cards in play."""
        return self.log.players[self.replay.dealer]

    @property
    def public(self) -> bool:
        """Whether it proves only what everyone saw."""
        return self._sight == PUBLIC

    def report(self) -> Report:
        """The verdict so far: what `audit` says of the file, unless an unconfirmed line holds it back."""
        return self._reported.report

    @property
    def verdict(self) -> Verdict:
        """What `report` comes from. Its `plain` report needs no search for slips.

        :meta private:
        """
        return self._reported

    def to_act(self) -> list[str]:
        """The players whose turn it may be."""
        return self.replay.names(self.replay.to_act())

    def legal(self) -> list[OpenMove]:
        """The moves open now. Where hands are not known, those that could be lawful. Claims come last."""
        return sorted(self.replay.lawful_moves(), key=lambda move: move.event == name_of(Claim))

    def books_due(self) -> list[Book]:
        """The books that are certainly held, unless someone has broken a rule unseen."""
        replay = self.replay
        if self.verdict.plain.conflict:
            return []
        with self._lock:
            books = self._spotter(replay, self._verdict.findings.fewest)
        return [Book(replay.players[seat], rank) for seat, rank in books]

    def allows(self, *events: Event) -> bool:
        """Whether the log would still be possible after these events, as far as this table can see."""
        with self._lock:
            return self._judge.verdict(self.log.extended(*events), self._verdict).plain.conflict is None

    def check(self, event: Given, *more: Given) -> News:
        """What `record` would return or raise, without changing anything."""
        with self._lock:
            self._checked = self._judged([event, *more])
            return self._news(self._checked)

    def record(self, event: Given, *more: Given) -> News:
        """Add an event, given as a sentence, an object or a dictionary, and return what it newly proves.

        It also takes a move from `legal`, or from the coach. The table then answers an ask or a claim itself, if the
        log fixes who holds the cards. With `more`, all are recorded or none, and only the log that they leave must be
        possible.

        An illegal move is recorded, and play stands. Raises `LogError` for an event that cannot be read,
        `ClashError` for one that would make the log impossible, and `OSError` if the file cannot be
        written. It raises `TableError` if another program has changed the file, or if anyone would be
        accused or fined while a line is unconfirmed. Then nothing has changed.
        """
        with self._lock:
            self._check_open()
            verdict = self._judged([event, *more])
            news = self._news(verdict)
            self._write(self._lines_for(verdict.log))
            self._verdict = self._reported = verdict
            self._unconfirmed = still_standing(self._unconfirmed, verdict.log)
            return news

    def confirm(self) -> News:
        """Vouch for the lines that `notices` says may have been cut short, and return what that proves."""
        with self._lock:
            self._check_open()
            if not self._unconfirmed:
                doubts = self._reported.plain.doubts
                hint = f' To confirm a doubt, name its move: "{doubts[-1].confirm}".' if doubts else ""
                raise LogError(f"no line is waiting to be confirmed.{hint}")
            news = News(self._reported, self._verdict)
            self._write([CONFIRMATION])
            self._reported, self._unconfirmed = self._verdict, []
            return news

    def to_undo(self) -> int | None:
        """The move that `undo` would take back: the last that stands, if any does."""
        return next(reversed(self._standing()), None)

    def all_to_undo(self) -> list[int]:
        """That move, and then any corrections before it that are possible only together with it.

        :meta private:
        """
        with self._lock:
            standing, events = self._standing(), self.log.events
            moves = standing[-1:]
            for earlier in reversed(standing[:-1]):
                are_corrections = all(isinstance(events[move - 1], Correct) for move in (earlier, moves[-1]))
                if not are_corrections or not self._is_impossible(self.log.before(moves[-1])):
                    break
                moves.append(earlier)
            # The file may have come impossible, and each correction is then a step of its own.
            if len(moves) > 1 and self._is_impossible(self.log.before(moves[-1])):
                return moves[:1]
            return moves

    def _standing(self) -> list[int]:
        standing: list[int] = []
        for move, event in enumerate(self.log.events, 1):
            if isinstance(event, Correct) and not event.to and tuple(standing[-1:]) == event.moves:
                standing.pop()
            else:
                standing.append(move)
        return standing

    def undo(self) -> News:
        """Take back the last event that stands, by recording a correction that strikes it.

        Corrections that are possible only together are taken back together.
        """
        with self._lock:
            moves = self.all_to_undo()
            if not moves:
                raise LogError("there is nothing to undo.")
            return self.record(*(Correct(move, ()) for move in moves))

    def close(self) -> None:
        """Let go of the file. The table can still be read."""
        with self._lock:
            self._closed = True
            if self._journal:
                self._journal.close()

    def __repr__(self) -> str:
        return f"<Table of {self.log.game.name}: {counted(len(self.log), 'event')}; {self.verdict.plain.summary()}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def replay(self) -> Replay:
        """The position, as this table sees it. It is not to be changed.

        :meta private:
        """
        return self._verdict.findings.case.replay

    def _check_open(self) -> None:
        if self._closed:
            raise TableError("the table is closed.")

    def _write(self, lines: Sequence[str]) -> None:
        if self._journal:
            text = "".join(f"{line}\n" for line in lines)
            if not self._journal.content.endswith((b"\n", b"\r")):
                text = f"{MARK if self._lines in self._unconfirmed else ''}\n{text}"
            self._journal.append(text.encode())
        self._lines, self._checked = self._lines + len(lines), None

    def _news(self, verdict: Verdict) -> News:
        news = News(self._reported, verdict)
        if (news.accuses or news.fined) and (lines := still_standing(self._unconfirmed, verdict.log)):
            raise TableError(
                f"{lines_named(lines)} may have been cut short, and nobody is accused or fined until you "
                '"confirm" or correct that.'
            )
        return news

    def _judged(self, given: Sequence[Given]) -> Verdict:
        if self._checked and self._checked.log.events[len(self.log.events) :] == tuple(given):
            return self._checked
        log = self.log
        for line, event in enumerate(given, self._lines + 1):
            log = self._extended(log, event, line)
        verdict = deciding = self._judge.verdict(log, self._verdict)
        has_secrets = self._sight != EVERYTHING and tuple(verdict.findings.case.replay.entries) != log.entries
        if has_secrets and not verdict.plain.conflict:
            deciding = self._full_judge.verdict(log)
        # A file that came impossible can only be mended, and that may take several corrections.
        if deciding.plain.conflict and not (isinstance(log.events[-1], Correct) and self._is_impossible(self.log)):
            raise _refusal(deciding, secret=deciding is not verdict)
        return verdict

    def _is_impossible(self, log: Log) -> bool:
        return self._full_judge.verdict(log).plain.conflict is not None

    def _extended(self, log: Log, given: Given, line: int) -> Log:
        move = len(log) + 1
        try:
            log = log.extended(event_for(given, log, self._sentences), lines=[line])
            if self._journal:
                self._check_readable(log.events[-1])
        except LogError as error:
            is_from_python = not isinstance(given, str | Mapping | OpenMove)
            fault = python_errors.in_event(error, given, move) if is_from_python else error
            raise LogError(fault.cause, log.source, line, field=fault.field, place=fault.place) from None
        return log

    def _check_readable(self, event: Event) -> None:
        """Nothing may be written that is over a reader's limits."""
        line = jsonl.line_for(event)
        if len(line) > limits.LINE_LENGTH // 2:
            raise LogError(f"the event is over the limit of {limits.LINE_LENGTH // 2:,} characters.")
        check_nesting(line)

    def _lines_for(self, longer: Log) -> list[str]:
        """Those of the events by which the log has grown."""
        lines = []
        for move in range(len(self.log.events) + 1, len(longer.events) + 1):
            event = longer.events[move - 1]
            if self._typed:
                before_play = is_before_play(longer.before(move))
                lines.append(typed_writer.line_for(event, self._sentences, before_play=before_play))
            else:
                lines.append(jsonl.line_for(event))
        return lines


def _rules_not_named(log: Log) -> list[str]:
    """The file only grows, so its header cannot be brought up to date."""
    kinds = [rule.kind for rule in log.game.validators if rule.kind not in (log.header.validators or ())]
    if not kinds:
        return []
    return [
        f"The game was not begun under {rules_named(kinds)}. The earlier moves are now judged by that too, "
        "and the file will not say so."
    ]


def _refusal(verdict: Verdict, *, secret: bool) -> ClashError:
    log, conflict = verdict.log, verdict.plain.conflict if secret else verdict.report.conflict
    assert conflict
    others = [line for line in conflict.lines if line != log.last_line]
    clash = f"it clashes with {log.numbering.names(others)}" if others else "it cannot have happened"
    cause = f"not recorded, because {clash}."
    if secret:
        return ClashError(cause, log.source, log.last_line, others)
    reasons = [reason.text for reason in in_brief(conflict.reasons, log.numbering)]
    own_slips = [perhaps(slip) for slip in conflict.suggestions if slip.line == log.last_line and conflict.slips == 1]
    cause = " ".join([cause, *reasons, *own_slips])
    return ClashError(cause, log.source, log.last_line, others, conflict, verdict.mends)
