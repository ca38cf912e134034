"""Another program's output, read with a phrase book."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.meanings import Meanings
from referee.formats.pasted import as_shown
from referee.formats.phrase_book import NAME_FIELDS, Match, PhraseBook
from referee.formats.phrase_order import Matched, as_played
from referee.formats.phrase_players import in_alternate_seats
from referee.model.log import Log
from referee.model.presets import PRESETS, preset_name
from referee.user_text import folded, quoted


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    assert context.phrases
    for first, game in games_in(map(as_shown, lines), _Starts(context.phrases)):
        yield partial(read, game, context, first)


class _Starts:
    """Sees each line in turn. Where one ends the `start` of a new game, it says how many lines earlier that began."""

    def __init__(self, book: PhraseBook) -> None:
        self._book, self._has_begun = book, False
        self._lengths = sorted({phrase.lines for phrase in book.phrases if "start" in phrase.actions}, reverse=True)
        self._latest: deque[str] = deque(maxlen=book.most_lines)

    def __call__(self, line: str) -> int | None:
        if not self._lengths:
            return None
        self._latest.append(line)
        length = next(filter(self._ends_a_start_of, self._lengths), None)
        if length and self._has_begun:
            return length - 1
        if not self._has_begun:
            match = self._book.match(line)
            self._has_begun = bool(length or (match and match.is_play))
        return None

    def _ends_a_start_of(self, length: int) -> bool:
        first, *following = list(self._latest)[-length:]
        match = self._book.match(first, following)
        return match is not None and "start" in match.actions and match.lines == length


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    book, draft = context.phrases, Draft(context, first)
    assert book
    draft.notes += book.notes
    matched = as_played(_matches(lines, book, draft), draft)
    _set_header(draft, book, [match for _, match in matched if match.is_play])
    meanings = Meanings(draft, book)
    for number, match in matched:
        with draft.faults.at(number):
            if "note" in match.actions:
                draft.pass_over(f"passed over, as the phrase book says of {quoted(match.phrase)}.", number)
            elif "repeat" in match.actions:
                meanings.repeat(match, number)
            else:
                meanings.take(match, number)
    meanings.finish()
    draft.lines = list(accumulate(draft.lines, max))  # They must not go back, though an answer was moved.
    return draft.finish()


def _matches(lines: Sequence[str], book: PhraseBook, draft: Draft) -> Iterator[Matched]:
    """Each line that has a meaning, with its number. The program's words for players are put into their names."""
    names = {folded(word): player for word, player in book.settings.names.items()}
    next_line = draft.first_line
    for number, line in draft.numbered(lines):
        if number < next_line:
            continue
        at = number - draft.first_line
        match = book.match(line, lines[at + 1 : at + book.most_lines])
        if match is None:
            _report_unmatched(line, number, book, draft)
            continue
        next_line = number + match.lines
        renamed = {key: names.get(folded(text), text) for key, text in match.fields.items() if key in NAME_FIELDS}
        if match.actions:
            yield Matched(number, match._replace(fields=match.fields | renamed))


def _report_unmatched(line: str, number: int, book: PhraseBook, draft: Draft) -> None:
    too_long = f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for matching a phrase."
    is_long = len(line) > limits.PHRASE_LENGTH
    if book.settings.unmatched == "note":
        draft.pass_over(too_long if is_long else "matched no phrase, and ignored.", number)
    else:
        no_phrase = f'no phrase matches {quoted(line.strip())}. Add one, or list it under "ignore".'
        draft.faults.add(LogError(too_long if is_long else no_phrase), number)


def _set_header(draft: Draft, book: PhraseBook, play: Sequence[Match]) -> None:
    settings, context = book.settings, draft.context
    game, players = context.game or settings.game, context.players or settings.players
    if not players:
        players = _players_in(play, game)
        if 2 < len(players) <= limits.PLAYERS:
            draft.notes.append(f"The phrase book lists no players, so their seats are a guess: {listed(players)}.")
    header = {"game": game, "players": list(players), "deck": settings.deck}
    if kept := context.kept or settings.kept:
        header["kept"] = kept
    draft.set_header(header | {"rules": settings.rules | dict(context.rules)}, draft.first_line)


def _players_in(play: Sequence[Match], game: str) -> list[str]:
    """In the order in which they first move. Whoever is asked, or answers, may sit anywhere."""
    moves = [match for match in play if match.actions[0] not in ("hit", "miss")]
    named = [match.fields[key] for key in ("player", "target") for match in (*moves, *play) if key in match.fields]
    spellings: dict[str, str] = {}
    for name in named:
        spellings.setdefault(folded(name), name)
    seats = list(spellings)
    if getattr(PRESETS[preset_name(game)], "teams", False):
        asks = [
            match.fields for match in play if "ask" in match.actions and {"player", "target"} <= match.fields.keys()
        ]
        seats = in_alternate_seats(seats, [(folded(ask["player"]), folded(ask["target"])) for ask in asks]) or seats
    return [spellings[seat] for seat in seats]
