"""All the phrases, and those of one game, ready to match."""

from functools import cache

from referee.events import Event
from referee.formats.grammar import any_game, asking, asks, matches
from referee.formats.grammar.clause import Phrasing
from referee.formats.grammar.patterns import Compiler, Pattern, words_of
from referee.formats.grammar.remarks import REMARKS
from referee.formats.grammar.wording import RULES
from referee.model.game import Game
from referee.model.match_rules import MatchRules

PHRASES = (*asks.PHRASES, *asking.PHRASES, *matches.PHRASES, *any_game.PHRASES)
compiled = Compiler(RULES).compile


@cache
def vocabulary() -> frozenset[str]:
    """Every word of the grammar."""
    return frozenset(_words_of_patterns().union(*REMARKS))


@cache
def never_names() -> frozenset[str]:
    """The words that are not taken for the start of a name. A letter may be, and so may one word of a longer remark."""
    only_in_remarks = {word for remark in REMARKS for word in remark if (word,) not in REMARKS}
    only_in_remarks -= _words_of_patterns()
    return frozenset(word for word in vocabulary() - only_in_remarks if len(word) > 1) | {"i", "u", "myself"}


def _words_of_patterns() -> set[str]:
    return set[str]().union(*map(words_of, (*RULES.values(), *(phrase.pattern for phrase in PHRASES))))


@cache
def patterns_for(kinds: frozenset[type[Event]]) -> list[tuple[Phrasing, Pattern]]:
    """The phrases of a game that has these events."""
    return [(phrase, compiled(phrase.pattern)) for phrase in PHRASES if phrase.kind in kinds]


def examples(game: Game) -> dict[str, str]:
    """By its verb, an example of each kind of move in this game, with its own players and cards."""
    deck, rules = game.deck, game.rules
    calls = rules.calls if isinstance(rules, MatchRules) else ()
    values = {
        "Ann": game.players[0],
        "Ben": game.players[1],
        "card": deck.cards[0],
        "other": deck.cards[-1],
        "rank": deck.ranks[0],
        "wanted": deck.ranks[0] if rules.bare_ranks else deck.cards[0],
        "call": next(iter(calls), "").replace("-", " "),
    }
    by_verb = {}
    for phrase in PHRASES:
        if phrase.example and phrase.kind in rules.events:
            verb = next(word for word in phrase.example.split() if not word.startswith("{"))
            by_verb[verb.rstrip(":")] = phrase.example.format_map(values)
    return by_verb
