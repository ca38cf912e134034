"""Terminal transcripts of BSD `go-fish`, which show the user's hand and not the computer's.

Each has seven cards, a lucky draw goes on, the first empty hand ends the game, and most books wins. A book
that was dealt is never announced, and shows only in the lists of books.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from referee.errors import LogError
from referee.events import Ask, Book, Deal, Draw, End, Event, Hand, Result
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.pasted import as_shown, unwrapped
from referee.model.log import Log
from referee.user_text import quoted, straightened

_USER, _COMPUTER = "You", "Computer"
_SPEAKERS = {"You": _USER, "Your": _USER, "I": _COMPUTER, "My": _COMPUTER}
_OTHER = {_USER: _COMPUTER, _COMPUTER: _USER}
_RULES = {"deal": 7, "ends": "first-out", "wins": "most-books"}
_START = re.compile(r"(?:.*\? +)?(You|I) get to start\.")
_RANK = "(?:10|[2-9AJQK])"
_LEAVING = re.compile(r"QUIT|.*\^[C\\].*")
_CHATTER = re.compile(
    r"(?:You|I) (?:get another guess|get to ask again|don't have any more cards)!|Would you like instructions.*"
    r"|No cheating!|Guess again\.|Cheater, cheater, pumpkin eater!|Hah! Stupid peasant!|Script started on .*"
)


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    begun = False

    def starts(line: str) -> int | None:
        nonlocal begun
        if not line.rstrip().endswith("get to start."):
            return None
        earlier, begun = 0 if begun else None, True
        return earlier

    for first, game in games_in(map(unwrapped, map(as_shown, lines)), starts):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first)
    transcript = _Transcript(draft)
    for number, line in draft.numbered(lines):
        with draft.faults.at(number):
            transcript.take(" ".join(straightened(line).split()), number)
    if transcript.start is None:
        raise LogError('the transcript has no "get to start" line, so play never began.', context.source, first)
    transcript.close(transcript.start)
    return draft.finish()


class _Transcript:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.start: int | None = None
        self._line, self._over, self._lucky = 0, False, False
        self._ask: tuple[str, str, int] | None = None
        self._missed: tuple[str, str, int] | None = None
        self._listed: dict[str, str] = {}
        self._counts: dict[str, int] = {}

    def take(self, text: str, line: int) -> None:
        self._line = line
        if self.start is None and (start := _START.fullmatch(text)):
            dealer = _OTHER[_SPEAKERS[start[1]]]
            self.draft.set_header({"game": "go-fish", "players": list(_OTHER), "dealer": dealer, "rules": _RULES}, line)
            self.start = line
        elif not text or _CHATTER.fullmatch(text):
            pass
        elif self.start is not None and (found := _handler_for(text)):
            if self._over:
                raise LogError("the game is over, and this line goes on with it.")
            handle, match = found
            handle(self, *(_SPEAKERS.get(group, group) for group in match.groups()))
        else:
            self._foreign(text)

    def _foreign(self, text: str) -> None:
        """A line that the program did not print. It ends a game that was waiting for a rank, or that `script` ends."""
        framing = text.startswith("Script done on ")
        if self.start is not None and not self._over:
            if not framing and (self._ask is None or re.fullmatch(_RANK, self._ask[1])):
                raise LogError(f"go-fish does not print {quoted(text)}. Remove the line, or mend it.")
            self._leave()
        if not framing:
            self.draft.pass_over("ignored, as no part of the game.", self._line)

    def _leave(self) -> None:
        """The user left the program, at the prompt if there is one."""
        line = self._ask[2] if self._ask else self._line
        self._drop_ask()
        self.draft.add(End(), line)
        self.draft.note("the program was left here, so the game has no winner.", line)
        self._over = True

    def _drop_ask(self) -> None:
        if self._ask and self._ask[1] and not _LEAVING.fullmatch(self._ask[1]):
            self.draft.pass_over("the ask has no answer, so it is left out.", self._ask[2])
        self._ask = None

    def _add(self, event: Event) -> None:
        self.draft.add(event, self._line)

    def _unseen_draw(self) -> None:
        """The computer says nothing of an ordinary draw."""
        if self._missed and self._missed[0] == _COMPUTER:
            self.draft.add(Draw(_COMPUTER), self._missed[2])
        self._missed = None

    def _begin_turn(self) -> None:
        unanswered, self._ask = self._ask, None
        if unanswered:
            self.draft.faults.add(LogError("this ask gets no answer. Is a line missing?"), unanswered[2])
        self._unseen_draw()

    def hand(self, cards: str, books: str | None) -> None:
        self._begin_turn()
        self.books(_USER, books or "")
        self._add((Hand if self.draft.events or books else Deal)(_USER, tuple(cards.split())))

    def ask(self, player: str, typed: str | None) -> None:
        self._begin_turn()
        if typed and re.match("I (?:say|have)", typed):
            raise LogError("the transcript lacks what was typed. Record it in a terminal, say with `script`.")
        self._ask = player, (typed or "").upper(), self._line
        if _LEAVING.fullmatch(self._ask[1]):
            self._leave()

    def refused(self) -> None:
        self._ask = None

    def answer(self, target: str, count: str | None, rank: str | None = None) -> None:
        if self._ask is None or self._ask[0] == target or rank not in (None, self._ask[1]):
            raise LogError("this answer does not follow an ask that fits it.")
        (player, wanted, line), self._ask = self._ask, None
        self.draft.add(Ask(player, target, wanted, int(count or 0)), line)
        self._missed = None if count else (player, wanted, self._line)
        if player == _USER and self._listed.get(wanted) == _USER:
            self.draft.header["rules"] = _RULES | {"ask_without_rank": True}
            self.draft.note("go-fish allows an ask for a rank that one has booked, so ask_without_rank is set.", line)

    def draw(self, player: str, rank: str, booked: str | None) -> None:
        self._lucky = self._missed is not None and self._missed[:2] == (player, rank)
        self._missed = None
        self._add(Draw(player, rank, shown=self._lucky or player == _COMPUTER))
        if booked:
            self.book(player, booked)

    def lucky(self, player: str) -> None:
        if self._missed:
            self.draw(player, self._missed[1], None)
        elif not self._lucky:
            raise LogError("this lucky draw does not follow a miss, or a draw of the rank asked for.")

    def book(self, player: str, rank: str) -> None:
        self._add(Book(player, rank))

    def books(self, player: str, ranks: str) -> None:
        self._listed |= dict.fromkeys(re.findall(_RANK, ranks), player)

    def counts(self, computer: str, user: str) -> None:
        self._counts = {_USER: int(user), _COMPUTER: int(computer)}

    def result(self, winner: str | None) -> None:
        self._add(Result((winner,) if winner else tuple(_OTHER), self._counts or None))
        self._over = True

    def close(self, line: int) -> None:
        """Account for what is left over. Books that were dealt go at the given line."""
        self._drop_ask()
        if self._counts and not self._over:
            self._add(Result(None, self._counts))
        made = {event.rank: event.player for event in self.draft.events if isinstance(event, Book)}
        for rank, player in self._listed.items():
            if made.get(rank, player) != player:
                self.draft.notes.append(f"The book of {rank} is listed under the player who did not make it.")
            if rank not in made:
                self.draft.events.insert(0, Book(player, rank))
                self.draft.lines.insert(0, line)
                self.draft.note(f"the book of {rank} is listed and never announced, so it is taken as dealt.", line)


def _handler_for(text: str) -> tuple[Callable[..., None], re.Match[str]] | None:
    return next(((handle, match) for pattern, handle in _LINES if (match := re.fullmatch(pattern, text))), None)


_LINES: list[tuple[str, Callable[..., None]]] = [
    (rf"Your hand is:((?: {_RANK})*)(?: \+ Books? of((?: {_RANK})+))?", _Transcript.hand),
    (rf"(I) ask you for: ({_RANK})\.", _Transcript.ask),
    (r"(You) ask me for:(?: (.*))?", _Transcript.ask),
    (r'(You|I) say "GO FISH!"()', _Transcript.answer),
    (rf"(You|I) have ([1-4]) ({_RANK})(?:'s)?\.", _Transcript.answer),
    (rf"(You|I) drew ({_RANK})(?:\.| and made a book of ({_RANK})'s!)", _Transcript.draw),
    (r"(You|I) drew the guess!", _Transcript.lucky),
    (rf"(You|I) made a book of ({_RANK})'s!", _Transcript.book),
    (rf"(Your|My) books:( none|(?: {_RANK})+)", _Transcript.books),
    (r"I have ([0-9]{1,2}), you have ([0-9]{1,2})\.", _Transcript.counts),
    (r"(?:(You|I) win!!!|Tie!)", _Transcript.result),
    (
        r"You (?:don't have any .*|already have all of those)!|I don't understand!|Entering pro mode\."
        r"|[0-9]+ cards in my hand, [0-9]+ in the pool\.",
        _Transcript.refused,
    ),
]
