"""All the phrases, and those of one game, ready to match."""

from functools import cache

from referee.events import Event
from referee.formats.grammar import any_game, asking, asks, matches
from referee.formats.grammar.clause import Phrase
from referee.formats.grammar.patterns import Compiler, Pattern, words_of
from referee.formats.grammar.wording import FILLERS, RULES
from referee.model.game import Game
from referee.model.match_rules import MatchRules

PHRASES = (*asks.PHRASES, *asking.PHRASES, *matches.PHRASES, *any_game.PHRASES)
compiled = Compiler(RULES).compile


@cache
def vocabulary() -> frozenset[str]:
    """Every word of the grammar."""
    return FILLERS.union(*map(words_of, (*RULES.values(), *(phrase.pattern for phrase in PHRASES))))


@cache
def patterns_for(kinds: frozenset[type[Event]]) -> list[tuple[Phrase, Pattern]]:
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
