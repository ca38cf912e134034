"""Which unreadable lines above the first move may be passed over as titles, and which are meant for moves."""

import re

from referee.errors import LogError
from referee.formats.grammar.line import MARKS, Line
from referee.formats.grammar.names import Named
from referee.formats.sentences import A_MOVE, Sentences
from referee.formats.sheet_columns import is_column_row, meanings

_ANSWERS = frozenset(("yes", "no", "nope", "yep", "y", "n", "?", "✓", "✔", "✅", "✗", "✘", "❌"))
_PLAY = frozenset(("got", "gets", "took", "takes", "gave", "tried", "wanted", "wants", "miss", "missed", "drew"))
_DOUBTS_THE_DEALER = frozenset(("?", "next", "last", "no", "not", "wait", "or", "think", "maybe", "probably", "sorry"))
_BEFORE_A_RANK = ("for", "any", "a", "your")
_AFTER_A_NAME_IN_A_TITLE = ("'s", "v", "vs", "versus", "and", "+", "against")
_WHO_DEALT = re.compile(r"[-*•( ]*(?P<dealer>.{1,100}?) (?:deals|dealt|is dealing|is (?:the )?dealer)\b[.,;!) ]*", re.I)
_PARTS_OF_AN_ASK = ["asker", "asked", "card", "answer"]
_SETTINGS = ("dealer", "deck", "kept", "nicknames", "hand_sizes")


def could_be_play(text: str, sentences: Sentences) -> bool:
    """Whether it has a move's verb, or starts with a player and goes on, or has two signs of play.

    Those are a card with a player or an answer, and a card or a player with a word such as `got`.
    """
    if A_MOVE.search(text):
        return True
    line = sentences.line(text[:500])
    words = [at for at in range(line.end) if line.keys[at] not in MARKS]
    names = [at for at in words if _names_a_player(line, at, sentences)]
    has_answer = not _ANSWERS.isdisjoint(line.words)
    has_card = any(_names_a_card(line, at, words, names, sentences) for at in words)
    if (has_card and (names or has_answer)) or ((has_card or names) and not _PLAY.isdisjoint(line.words)):
        return True
    if not names or names[0] != words[0]:
        return False
    others = [at for at in words if at not in names]
    return bool(others) and line.keys[others[0]] not in _AFTER_A_NAME_IN_A_TITLE


def is_own_key(text: str, sentences: Sentences) -> bool:
    """Whether a line such as `venue: home` is no move, as `Ann: Ben, any sevens? No` is."""
    key, value = re.split("[:=]", text, maxsplit=1)
    line = sentences.line(key)
    if line.is_over(0) or A_MOVE.search(text) or sentences.unnumbered(text)[0] is not None:
        return False
    if _names_a_player(line, line.next_word(0), sentences) and len(line.keys) < 2:
        return False
    line = sentences.line(value[:500])
    words = list(range(line.end))
    tells_of_a_card = not _PLAY.isdisjoint(line.words) and any(
        _names_a_card(line, at, words, [], sentences) for at in words
    )
    is_answered = value[-1:].isdigit() or not _ANSWERS.isdisjoint(line.words) or tells_of_a_card
    return not could_be_play(text if is_answered else key, sentences) and not sentences.game.find_player(
        key.strip("-*• ")
    )


def names_columns(text: str) -> bool:
    """Whether it is the likes of `Asker  Asked  Card  Result`, over moves that are lined up with spaces."""
    cells = _cells(text)
    return is_column_row(cells) and None not in meanings(cells)


def check_order_of_columns(text: str) -> None:
    """The lines below are read as sentences, so the columns must come in the order of one."""
    columns = [column for column in meanings(_cells(text)) if column not in ("number", "comment")]
    if columns != [part for part in _PARTS_OF_AN_ASK if part in columns]:
        raise LogError(
            "columns that are lined up with spaces must be asker, asked, card and answer, in that order. "
            "For any others, put commas or tabs between the cells."
        )


def _cells(text: str) -> list[str]:
    """A wide space separates the cells if there is one, since a name may be `Asked for`."""
    return re.split(r"\s{2,}", text) if "  " in text else text.split()


def dealer_in(text: str, sentences: Sentences) -> tuple[str | None, str]:
    """Who dealt, if the line starts like `Dad deals`; and the rest of it."""
    match = _WHO_DEALT.match(text)
    dealer = sentences.game.find_player(match["dealer"]) if match else None
    return (dealer, text[match.end() :]) if match and dealer else (None, text)


def check_dealer_is_sure(rest: str, sentences: Sentences) -> None:
    """`rest` is what follows `Dad deals`, which `next time` or `I think` takes back."""
    if not _DOUBTS_THE_DEALER.isdisjoint(sentences.line(rest[:500]).words):
        raise LogError('this may not say who dealt this game. Write "dealer:" and the name, or start it with #.')


def setting_in(text: str, sentences: Sentences) -> str | None:
    """The key of a header line that lacks its colon, as `book size 2` does."""
    words = "_".join(key for key in sentences.line(text[:500]).keys if key not in MARKS) + "_"
    keys = [key for key in (*_SETTINGS, *sentences.game.rules.house_rules) if words.startswith(f"{key}_")]
    return max(keys, key=len, default=None)


def _names_a_player(line: Line, at: int, sentences: Sentences) -> bool:
    named = [named for _, named in sentences.names.at(line, at)]
    is_an_article = line.source(at, at + 1) == "a"
    return bool(named) and named != [Named(None)] and not is_an_article


def _names_a_card(line: Line, at: int, words: list[int], names: list[int], sentences: Sentences) -> bool:
    """A bare number or letter counts only where a rank would stand, since titles have dates and numbers too."""
    before = max((word for word in words if word < at), default=None)
    for _, text in sentences.slots.named_cards(line, at):
        is_bare = text.isdigit() or len(text) == 1 or text in ("as", "ah", "ad", "th")
        if not is_bare or before in names or (before is not None and line.keys[before] in _BEFORE_A_RANK):
            return True
    return False
