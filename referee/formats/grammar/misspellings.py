"""How children, and thumbs, commonly misspell the words of a move.

The list is closed, and has only what can be no other word of a move. Nothing is guessed from likeness: `fine` is
as near to `five` as to `nine`.
"""

import re
from collections.abc import Callable

_MISSPELT_AS = {
    "diamonds": "dimonds daimonds diamons dimons diamands dimands diomonds dymonds",
    "hearts": "harts haerts herts",
    "spades": "spaids spads spaeds spayds",
    "clubs": "clubbs klubs culbs",
    "queen": "quen qeen qween kween quean",
    "queens": "quens qeens qweens kweens queans",
    "jacks": "jaks jax",
    "sixes": "sixs sixis",
    "sevens": "sevins sevns",
    "eight": "eigth eigt",
    "eights": "eigths eigts",
    "asked": "askd askt aksed asekd axed",
    "again": "agen agian agin",
    "gave": "gav gaev gived",
    "said": "sed siad sayed",
    "drew": "drawed",
    "picked": "pickt piked pikt",
    "didnt": "dint dident didint",
}
_MEANT = {wrong: right for right, wrongs in _MISSPELT_AS.items() for wrong in wrongs.split()}
_WORD = re.compile(r"[^\W\d_]+")


def respelt(text: str, is_a_name: Callable[[str], bool]) -> tuple[str, dict[str, str]]:
    """The text with these put right, and what each word that was changed is now."""
    changes = {word: _MEANT[word.lower()] for word in _WORD.findall(text) if word.lower() in _MEANT}
    changes = {word: meant for word, meant in changes.items() if not is_a_name(word)}
    return _WORD.sub(lambda match: changes.get(match[0], match[0]), text), changes
