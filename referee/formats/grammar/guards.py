"""Slots that take no word. Their value says whether the words around them give a phrase another sense."""

from collections.abc import Callable
from functools import partial

from referee.formats.grammar.line import MARKS, Line
from referee.formats.grammar.names import Names
from referee.formats.grammar.remarks import JOINING_WORDS

Guard = Callable[[Line, int], bool]

LATER = frozenset(("then", "again", "next", "after"))
"""The joining words that may start another move."""

OBJECTIONS = {
    "not oh no": '"oh no" could be the answer, or only dismay. Write the answer by itself.',
    "not denying": "this may say what did not happen. Leave that out, or put a comma after the answer.",
    "not later": "the second answer could be that of another ask. Write each ask in full.",
    "not after but": 'what follows "but" could be the claim, or the truth. Put "actually" before the truth.',
    "not addressed": "a player who is only spoken to may not be the one who moves. Leave out that name.",
}
"""Why a match does not stand, if one of these guards is true in it. The others are for its phrase to weigh."""

_DENIED_BY_NO = ("draw", "drawing", "pick", "fish", "fishing", "miss", "fail", "book", "books", "show", "skip")
_AFTER_DOES_NOT = ("either", "this", "too", "as", "also")
_BEFORE_AN_ADDRESS = ("yes", "yeah", "yep", "no", "nope")


def guards_for(names: Names) -> dict[str, Guard]:
    return {
        "not oh no": _ends_oh_no,
        "not denying": _denies_what_follows,
        "not later": _is_later,
        "not after but": _follows_but,
        "not addressed": partial(_is_addressed, names),
        "after a conjunction": _follows_a_conjunction,
        "may correct": _may_correct,
    }


def _passed_over(line: Line, at: int) -> list[str]:
    """The marks and remarks from here to the next word."""
    return line.words[at : line.next_word(at)]


def _ends_oh_no(line: Line, at: int) -> bool:
    return line.words[max(at - 2, 0) : at] == ["oh", "no"]


def _denies_what_follows(line: Line, at: int) -> bool:
    """Whether the word that ends here is no answer, as in `no draw`, `didn't draw` and `didn't miss`."""
    if at == line.end or line.next_word(at) != at:
        return False
    word = line.words[at]
    if line.words[at - 1] == "no":
        return word in _DENIED_BY_NO or (word == "draws" and line.is_over(at + 1))
    return line.is_grammar[at] and len(word) > 1 and word not in _AFTER_DOES_NOT


def _is_later(line: Line, at: int) -> bool:
    """`yes, then yes`."""
    return not LATER.isdisjoint(_passed_over(line, at))


def _follows_but(line: Line, at: int) -> bool:
    """`Cat 5C 6C but Ben had 7C`."""
    return "but" in _passed_over(line, at)


def _follows_a_conjunction(line: Line, at: int) -> bool:
    """In `Ann asked Ben for it but had it`, the subject is still Ann."""
    return _passed_over(line, at)[-1:] in (["and"], ["but"])


def _may_correct(line: Line, at: int) -> bool:
    """Whether what starts here follows `sorry`, or a sentence that starts with `No,`."""
    return "sorry" in _passed_over(line, at) or line.words[max(at - 2, 0) : at + 1] == [".", "no", ","]


def _is_addressed(names: Names, line: Line, at: int) -> bool:
    """The player of `Thanks Ben. Dan, any sevens?` or `Well done Cat` is spoken to, and is the subject of nothing."""
    start = line.next_word(at)
    if start in (0, line.end):
        return False
    before = line.words[start - 1]
    follows_a_remark = start > at and before.isalpha() and before not in MARKS | JOINING_WORDS
    is_greeted = follows_a_remark or before in _BEFORE_AN_ADDRESS
    for end, _ in names.at(line, start):
        is_last = line.is_over(end)
        ends_a_sentence = not is_last and line.keys[end] in (".", "!") and len(line.keys[end - 1]) > 1
        if ends_a_sentence or (is_greeted and (is_last or line.keys[end] == ",")):
            return True
    return False
