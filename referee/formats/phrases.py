"""Another program's output, read with a phrase book."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.meanings import Meanings
from referee.formats.pasted import as_shown
from referee.formats.phrase_book import NAME_FIELDS, Match, PhraseBook
from referee.formats.phrase_players import in_alternate_seats
from referee.model.log import Log
from referee.model.presets import PRESETS, preset_name
from referee.user_text import folded, quoted


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    book, begun = context.phrases, False
    assert book

    def starts(line: str) -> int | None:
        nonlocal begun
        match = book.match(line)
        actions = match.actions if match and match.is_play else ()
        earlier = 0 if begun and "start" in actions else None
        begun = begun or bool(actions)
        return earlier

    has_start = any("start" in phrase.actions for phrase in book.phrases)
    for first, game in games_in(map(as_shown, lines), starts if has_start else lambda _: None):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    book, draft = context.phrases, Draft(context, first)
    assert book
    draft.notes += book.notes
    matched = list(_without_echoes(_matches(lines, book, draft)))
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
    return draft.finish()


def _matches(lines: Sequence[str], book: PhraseBook, draft: Draft) -> Iterator[tuple[int, Match]]:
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
            yield number, match._replace(fields=match.fields | renamed)


def _report_unmatched(line: str, number: int, book: PhraseBook, draft: Draft) -> None:
    too_long = f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for matching a phrase."
    is_long = len(line) > limits.PHRASE_LENGTH
    if book.settings.unmatched == "note":
        draft.pass_over(too_long if is_long else "matched no phrase, and ignored.", number)
    else:
        no_phrase = f'no phrase matches {quoted(line.strip())}. Add one, or list it under "ignore".'
        draft.faults.add(LogError(too_long if is_long else no_phrase), number)


def _without_echoes(matched: Iterable[tuple[int, Match]]) -> Iterator[tuple[int, Match]]:
    """Where the book says that a line is printed twice, the second of two in a row adds nothing."""
    awaited = None
    for number, match in matched:
        if match == awaited:
            awaited = None
            continue
        if "note" not in match.actions:
            awaited = match if match.is_echoed else None
        yield number, match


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
