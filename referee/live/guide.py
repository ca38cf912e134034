"""The entries of one game, by example: for `help`, and for an entry that cannot be read."""

from collections.abc import Iterator
from typing import NamedTuple

from referee import events
from referee.english import subject, whom
from referee.model.asking_rules import AskingRules
from referee.model.game import Game
from referee.model.match_rules import ExchangeRules, MatchRules
from referee.model.narration import asked_for
from referee.user_text import folded, nearest, quoted


class Example(NamedTuple):
    entry: str
    meaning: str


def examples(game: Game) -> list[Example]:
    """The commonest entry comes first."""
    rules, plays = game.rules, game.header.kept != "score"
    if isinstance(rules, AskingRules):
        return [*(_asks(game, rules) if plays else ()), *_scores(game, rules), *(_holes(game) if plays else ())]
    assert isinstance(rules, MatchRules)
    return [*(_turns(game, rules) if plays else ()), *_outcomes(game, rules)]


def vocabulary(game: Game) -> list[str]:
    """The verbs of this game's entries, and the names of its cards."""
    words = (word for example in examples(game) for word in example.entry.split()[:2])
    verbs = [word for word in words if word.isalpha() and not (game.find_player(word) or game.deck.names.find(word))]
    return [*dict.fromkeys(verbs), *game.deck.places]


def ask_example(game: Game) -> str:
    rules = game.asking_rules
    return f"{game.players[1]} {_wanted(game)} {2 if rules.bare_ranks and rules.give == 'all' else 'y'}".lower()


def _wanted(game: Game) -> str:
    deck = game.deck
    return deck.ranks[len(deck.ranks) // 2] if game.rules.bare_ranks else deck.cards[0]


def _asks(game: Game, rules: AskingRules) -> Iterator[Example]:
    first, second, wanted = *game.players[:2], _wanted(game)
    gets = "two" if ask_example(game).endswith("2") else "it"
    yield Example(ask_example(game), f"ask {whom(second)} for {asked_for(wanted, game.deck)}, and get {gets}")
    yield Example(f"{second} {wanted} n".lower(), "the same, and miss")
    yield Example(f"{first} {second} {wanted} n".lower(), f"the asker is {subject(first)}, whoever's turn it is")
    if rules.deal != "all":
        yield Example("draw", "after a miss; it may be left out")
    if rules.deal != "all" and rules.has_luck:
        yield Example(f"draw {wanted}".lower(), "a lucky draw, which is shown")
    yield Example("had 1" if rules.bare_ranks else "had", '"I did have it": the last no is put right')


def _scores(game: Game, rules: AskingRules) -> Iterator[Example]:
    rank, by_name = game.deck.ranks[0], game.header.kept == "score"
    who = f"{game.players[0].lower()} " * by_name
    if rules.teams:
        yield Example(f"{who}claim {rank.lower()} right", "a claim; or wrong, or misplaced")
        cards = " ".join(game.deck.sets[rank])
        yield Example(f"{who}claim {rank}: {game.players[0]} {cards}".lower(), "the same, with who holds what")
        if not by_name:
            yield Example(f"{game.players[0]} pass to {game.players[-2]}".lower(), "out of cards: name who goes on")
    else:
        whose = "" if by_name else ", by whoever just asked; or put a name first"
        yield Example(f"{who}book {rank.lower()}", f"a book of {game.deck.many(rank)}{whose}")
    if by_name:
        yield Example(f"{who}wins", "ends the game, if the books are not all written")


def _holes(game: Game) -> Iterator[Example]:
    second, rank = game.players[1].lower(), game.deck.ranks[0].lower()
    if not game.rules.bare_ranks:
        yield Example(f"{second} some {rank} y", f"an ask for some {game.deck.one(game.deck.ranks[0])}")
    yield Example(f"{second} ? n", "an ask for something that you did not catch")
    yield Example(f"counts {second} 6", "how many cards a player holds; or several")
    yield Example("gap", "you missed some of the play")


def _turns(game: Game, rules: MatchRules) -> Iterator[Example]:
    size, first = rules.hand_size, game.players[0].lower()
    cards = [card.lower() for card in game.deck.cards]
    spare = rules.spare_size if isinstance(rules, ExchangeRules) else 0
    takes_turns = isinstance(rules, ExchangeRules) and rules.turns
    who = "" if takes_turns else f"{first} "
    by_kind = {
        events.Swap: Example(f"{who}swap {cards[0]} for {cards[-1]}", "give the first, and take the second"),
        events.Draw: Example("draw", "from the stock; it may be left out"),
        events.Take: Example(f"take {cards[-1]}", "the top of the discard pile"),
        events.Discard: Example(f"discard {cards[0]}", "ends the turn"),
        events.Spare: Example(f"spare {' '.join(cards[-spare:])}", "turned up, or replaced"),
        events.Buy: Example("buy", "take a card from the stock"),
        events.Barter: Example("barter", "trade a card with the player on the left"),
        events.PassCards: Example("cards pass", "everyone passes a card"),
        events.Signal: Example(f"{first} signal", "in the order in which they signal"),
        events.Knock: Example("knock", "stand on the hand"),
    }
    yield from (example for kind, example in by_kind.items() if kind in rules.events)
    if isinstance(rules, ExchangeRules) and rules.spare in ("offered", "dealer"):
        yield Example(f"{first} takes the spare", "the whole of it, unseen")
    if isinstance(rules, ExchangeRules) and takes_turns and (rules.may_pass or rules.spare == "offered"):
        yield Example("pass", "do nothing, where that is allowed")
    for call in rules.calls:
        against = f" against {game.players[1].lower()}" * rules.must_name_opponent(call, len(game.players))
        yield Example(f"{first} call {call.replace('-', ' ')}{against}", "a call")
    yield Example(f"{first} reveal {' '.join(cards[:size])}", "a hand is shown")


def _outcomes(game: Game, rules: MatchRules) -> Iterator[Example]:
    first, second = (player.lower() for player in game.players[:2])
    if rules.needs_losers:
        yield Example(f"{second} loses", "ends the deal, with no hands written; or name several")
    else:
        yield Example(f"{first} wins", "ends the deal, with no hands written; or name several")
    yield Example("next deal", "deal again")


def how_to_enter(text: str, game: Game) -> str:
    """The example that is nearest to an entry that cannot be read."""
    entries = [example.entry for example in examples(game)]
    by_verb = {word: entry for entry in reversed(entries) for word in entry.split()[:2] if len(word) > 2}
    for player in game.players:
        by_verb.pop(folded(player), None)
    meant = next(filter(None, (nearest(word, by_verb, cutoff=0.7) for word in text.split()[:2])), None)
    return f'Type it like {quoted(by_verb.get(meant or "", entries[0]))}, or type "help".'
