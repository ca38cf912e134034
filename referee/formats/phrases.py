"""Another program's output, read with a phrase book."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.meanings import Fields, Meanings
from referee.formats.pasted import as_shown
from referee.formats.phrase_book import PhraseBook
from referee.model.log import Log
from referee.user_text import folded, quoted

_NAMES = "player", "target", "team"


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
    names = {folded(name): player for name, player in book.settings.names.items()}
    matched, next_line = [], first
    for number, line in draft.numbered(lines):
        if number < next_line:
            continue
        if match := book.match(line, lines[number - first + 1 : number - first + book.most_lines]):
            fields, next_line = match.fields, number + match.lines
            fields |= {key: names.get(folded(fields[key]), fields[key]) for key in _NAMES if key in fields}
            matched.append((number, match))
        elif len(line) > limits.PHRASE_LENGTH:
            cause = f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for matching a phrase."
            if book.settings.unmatched == "note":
                draft.pass_over(cause, number)
            else:
                draft.faults.add(LogError(cause), number)
        elif book.settings.unmatched == "note":
            draft.pass_over("matched no phrase, and ignored.", number)
        else:
            draft.faults.add(
                LogError(f'no phrase matches {quoted(line.strip())}. Add one, or list it under "ignore".'), number
            )
    _set_header(draft, book, [match.fields for _, match in matched if match.is_play])
    meanings = Meanings(draft, book)
    for number, match in matched:
        with draft.faults.at(number):
            if "note" in match.actions:
                draft.pass_over(f"passed over, as the phrase book says of {quoted(match.phrase)}.", number)
            elif "repeat" in match.actions:
                meanings.repeat([action for action in match.actions if action != "repeat"], match.fields, number)
            else:
                meanings.take(match.actions, match.fields, number)
    meanings.finish()
    return draft.finish()


def _set_header(draft: Draft, book: PhraseBook, lines: Sequence[Fields]) -> None:
    settings, context = book.settings, draft.context
    players = context.players or settings.players
    if not players:
        named = [fields[key] for key in ("player", "target") for fields in lines if key in fields]
        spellings = {folded(name): name for name in reversed(named)}
        players = [spellings[key] for key in dict.fromkeys(map(folded, named))]
        if 2 < len(players) <= limits.PLAYERS:
            draft.notes.append(f"The seating is taken from the order in which names appear: {listed(players)}.")
    header = {"game": context.game or settings.game, "players": list(players), "deck": settings.deck}
    if kept := context.kept or settings.kept:
        header["kept"] = kept
    draft.set_header(header | {"rules": settings.rules | dict(context.rules)}, draft.first_line)
