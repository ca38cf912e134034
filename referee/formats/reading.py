"""From text or a file, in any format, to logs."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack, get_args

from referee.english import listed
from referee.errors import LogError
from referee.events import Kept
from referee.formats import sources
from referee.formats.decoding import split_lines
from referee.formats.draft import Context, Pending
from referee.model.log import Log
from referee.model.records import kept_as
from referee.user_text import quoted


class Options(TypedDict, total=False):
    """What a reader can be told about a log that does not say it itself."""

    game: str | None
    players: Sequence[str] | None
    rules: Mapping[str, Any] | None
    phrases: str | os.PathLike[str] | None
    kept: Kept | None


def parse(text: str | bytes, source: str | None = None, **options: Unpack[Options]) -> Log:
    """Read one game from text, in any format. `source` names it in errors.

    `game`, `players`, `rules` and `kept` supply what the header lacks. `phrases` is the path of a phrase
    book, for the output of another program. Raises `LogError`.

    >>> referee.parse("Ann asks Ben for sevens: go fish", game="go-fish", players=["Ann", "Ben"]).events
    (Ask(player='Ann', target='Ben', wanted='7', got=0),)
    """
    context = context_for(options, source)
    if isinstance(text, bytes):
        return only_game(sources.split_bytes(text, context), source)
    return only_game(sources.split_text(split_lines(text), context), source)


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Log:
    """Read the one game in a file, in any format, gzipped or not. The options are those of `parse`.

    >>> referee.read("examples/first.txt")
    <Log of authors: Ann, Ben, Cat, Dan; 3 events>
    """
    return only_game(sources.split_file(Path(path), context_for(options)), os.fspath(path))


def read_all(path: str | os.PathLike[str], **options: Unpack[Options]) -> Iterator[Log]:
    """Yield each game of a file, reading it only as far as needed.

    >>> [log.header.game for log in referee.read_all("examples/first.txt")]
    ['authors']
    """
    for pending in sources.split_file(Path(path), context_for(options)):
        yield pending()


def context_for(options: Options, source: str | None = None) -> Context:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    phrases = None
    if path := options.get("phrases"):
        from referee.formats.phrase_book import PhraseBook

        phrases = PhraseBook.read(Path(path), options.get("game"), options.get("players"))
    return Context(
        source,
        game=options.get("game"),
        players=options.get("players"),
        rules=options.get("rules") or {},
        phrases=phrases,
        kept=checked_kept(options.get("kept")),
    )


def checked_kept(value: str | None) -> Kept | None:
    """What a caller supplies for `kept`, in standard spelling."""
    kept = kept_as(value)
    if value is not None and kept is None:
        raise LogError(f"kept is {listed(get_args(Kept), 'or')}, and not {quoted(value)}.")
    return kept


class SeveralGames(LogError):
    """One game was wanted. The message names the function and the command that take more, which a page leaves out."""


def only_game(games: Iterator[Pending], source: str | None) -> Log:
    log = next(games)()
    if next(games, None) is not None:
        raise SeveralGames("this holds several games. Use read_all or `referee audit`, or split it.", source)
    return log
