"""A first draft of a phrase book: a program's lines grouped by shape, for a person to label."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from textwrap import wrap

from referee import limits
from referee.english import counted, listed
from referee.errors import LogError
from referee.formats.pasted import as_shown, untimed, unwrapped
from referee.formats.phrase_book import ACTIONS, IGNORE, MOST_FIELDS, UNLABELLED, plain
from referee.formats.phrase_players import guess_players
from referee.formats.phrase_roles import Roles
from referee.formats.phrase_shapes import Kind, Line, Shape, shaped
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck
from referee.model.decks import deck_from
from referee.model.presets import PRESETS
from referee.user_text import printable, quoted

_SAMPLES = 5
_LONGEST_COMMENT = 150
_LINES_FOR_NAMES = 2_000
_OWNERS = {"your": "you", "my": "i"}
_OWNED = re.compile(r"\b(your|my) (?:\w+ )?(?:hand|cards|books|pairs|turn|score)\b", re.IGNORECASE)
_A_HALF_SUIT = re.compile(r"\b(?:low|high|minor|major)(?:er)?[ _-](?:club|diamond|heart|spade)", re.IGNORECASE)


def draft_phrases(
    lines: Iterable[str], game: str, deck_name: str | None, players: Sequence[str], notes: list[str]
) -> str:
    """The text of a phrase book in which no phrase has a meaning yet.

    It reads no more lines than one game can have. Without `players`, it guesses them, and says so; or, if it
    is unsure, raises `LogError`.
    """
    rules, texts = PRESETS[game], _texts(lines)
    deck, in_teams = deck_from(deck_name or rules.deck), isinstance(rules, AskingRules) and rules.teams
    if not in_teams and any(map(_A_HALF_SUIT.search, texts.values())):
        notes.append(f"Some lines name half-suits, which {game} does not have. For those, give --game literature.")
    names = list(players) or _guessed(texts.values(), deck)
    shape_of = cache(partial(shaped, names=names, deck=deck, has_claims=in_teams))
    shaped_lines = [Line(number, text, *shape_of(text)) for number, text in texts.items()]
    printed = {name for line in shaped_lines for name in line.of_kind(Kind.NAME)}
    if unseen := [quoted(name) for name in names if name not in printed]:
        notes.append(
            f"No line has {listed(unseen, 'or')}. Give --players as the program prints them, capitals and all."
        )
    roles = Roles(shaped_lines, deck)
    seats = names if players or len(names) == 2 else roles.in_order_of_play(names)
    if in_teams:
        seats = _in_teams(seats, roles, notes, guessed=not players)
    top = _top({"game": game, "deck": deck_name}, seats, guessed=not players)
    entries = (_entry(number, shape, roles, names) for number, shape in enumerate(roles.by_shape, 1))
    return "\n".join([*top, *entries])


def _texts(lines: Iterable[str]) -> dict[int, str]:
    """Those that are not blank, by number, as a phrase would see them."""
    texts = {}
    for number, line in enumerate(islice(lines, limits.EVENTS), 1):
        text = plain(untimed(unwrapped(as_shown(line)).strip()))
        if len(text) > limits.PHRASE_LENGTH:
            cause = f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for a phrase."
            raise LogError(cause, line=number)
        if text:
            texts[number] = text
    if not texts:
        raise LogError("there are no lines to draft phrases from.")
    return texts


def _guessed(texts: Iterable[str], deck: Deck) -> list[str]:
    """A wrong name would spoil every pattern that it is in, so there is no draft on a doubtful guess."""
    players, is_sure = guess_players(islice(texts, _LINES_FOR_NAMES), deck)
    if is_sure:
        return players
    fix = "Give their names as it prints them, clockwise"
    if len(players) < 2:
        raise LogError(f'it is not clear who plays. {fix}, like --players "Ann, Ben".')
    raise LogError(f'it is not clear who plays. {fix}. Perhaps, in some order: --players "{", ".join(players)}"')


def _in_teams(players: list[str], roles: Roles, notes: list[str], *, guessed: bool) -> list[str]:
    """In the wrong seats, honest players would seem to ask their teammates."""
    seats = roles.in_two_teams(players)
    if guessed and seats is None:
        fix = f'Give their names so that the teams alternate. The players seem to be: --players "{", ".join(players)}"'
        raise LogError(f"it is not clear who is in which team. {fix}")
    if guessed and seats:
        return seats
    if seats and seats != players:
        notes.append(f"The teams must sit alternately. Going by who asks whom, that is: {', '.join(seats)}.")
    return players


def _top(header: Mapping[str, str | None], players: Sequence[str], *, guessed: bool) -> Iterator[str]:
    yield f'# A draft. In each key, put the meaning in place of "{UNLABELLED}": ask-1, hit-book-2, repeat-ask-3.'
    yield from (f"# {line}" for line in wrap(f"The meanings are {listed([*ACTIONS, IGNORE])}.", 110))
    yield "# The fields are a guess, so check them too. In an answer, {player} asked and {target} was asked."
    yield from (f"{key} = {_string(value)}" for key, value in header.items() if value)
    if guessed:
        yield "# The players and their seats are a guess. List them clockwise, or draft again with --players."
    yield f"players = [{', '.join(map(_string, players))}]"
    yield f"\n[rules]\n# Where the program differs from `referee rules {header['game']}`, say so here.\n\n[phrases]"


def _entry(number: int, shape: Shape, roles: Roles, players: Sequence[str]) -> str:
    lines, fields = roles.by_shape[shape], _within_the_limit(roles.fields(shape))
    comments = [f"{counted(len(lines), 'line')}, first at line {lines[0].number}: {lines[0].text}"]
    samples = []
    for at, names in enumerate(fields):
        values = list(dict.fromkeys(line.slots[at] for line in lines))
        samples.append(f"{' '.join(names)}: {', '.join(values[:_SAMPLES])}")
    comments += ["; ".join(dict.fromkeys(samples))] if samples else []
    described = "".join(f"# {printable(comment)[:_LONGEST_COMMENT]}\n" for comment in comments)
    value = _string(_pattern(shape, fields))
    if ("player",) not in fields and (owner := _owner(lines[0].text, players)):
        value = f"{{text = {value}, player = {_string(owner)}}}"
    entry = f"{described}{UNLABELLED}-{number} = {value}\n"
    if roles.is_printed_twice(shape):
        entry += "# It is always printed twice. If it is a move, label this like it; if not, take this out.\n"
        entry += f"repeat-{UNLABELLED}-{number} = {value}\n"
    return entry


def _within_the_limit(fields: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """If there are too many, the last that is kept takes in the rest of the line."""
    kept = list(fields)
    if sum(map(len, kept)) <= MOST_FIELDS:
        return kept
    while sum(map(len, kept)) >= MOST_FIELDS:
        kept.pop()
    return [*kept, ("any",)]


def _pattern(shape: Shape, fields: Sequence[tuple[str, ...]]) -> str:
    words = [re.sub(r"\{\w*\}", "{any}", text) for text in shape.words]
    slots = [" ".join(f"{{{name}}}" for name in names) for names in fields]
    end = words[-1] if len(fields) == len(shape.kinds) else ""
    return "".join(text + slot for text, slot in zip(words, slots, strict=False)) + end


def _owner(text: str, players: Sequence[str]) -> str | None:
    """`Your hand` is that of the player `You`. Without a player, it would go to whoever asked last."""
    owned = _OWNED.search(text)
    return next((player for player in players if owned and player.casefold() == _OWNERS[owned[1].casefold()]), None)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
