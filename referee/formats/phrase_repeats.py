"""Holds a line that a phrase book calls a repeat against the move before it.

A repeat adds nothing to the log. So if it were really a new move, or contradicted the old one, that would be lost.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee import events
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Book, Cards, Claim, Draw, Event
from referee.model.cards import Deck
from referee.model.vague import is_vague, rank_asked

REPEATABLE = (
    *("ask", "hit", "miss", "fish", "draw", "lucky", "book", "skip", "pass", "winner", "end"),
    *("claim", "right", "wrong", "misplaced", "wins", "loses", "round"),
)
"""The meanings that are moves. The others say how things stand, and can be printed again as they are."""


class Details(NamedTuple):
    """What a line or a move says, in standard spelling. Whatever it leaves open is empty, or None."""

    players: tuple[str, ...] = ()
    team: tuple[str, ...] = ()
    target: str | None = None
    names: Cards = ()
    """Cards or ranks that it is about."""
    cards: Cards | None = None
    """All the cards that moved. A rank stands for a card of unknown suit."""
    number: int | None = None
    holders: Mapping[str, str] | None = None
    actual: Mapping[str, str] | None = None


class Move(NamedTuple):
    """A move, with the `meanings` under which it can be repeated. The first says best what it is."""

    meanings: tuple[str, ...]
    details: Details


def names_asked(wanted: str, deck: Deck) -> Cards:
    """The card or the rank, as far as the ask says."""
    name = rank_asked(wanted, deck) if is_vague(wanted, deck) else wanted
    return (name,) if name else ()


def moves_in(added: Sequence[Event], deck: Deck) -> list[Move]:
    """The moves among the events that one line added. Its draws count as one move."""
    moves = [move for event in added for move in _as_moves(event, deck)]
    draws = [event for event in added if isinstance(event, Draw)]
    if draws:
        named = tuple(draw.card for draw in draws if draw.card)
        meanings = ("draw", "fish", "lucky") if any(draw.shown for draw in draws) else ("draw", "fish")
        moves.append(Move(meanings, Details((draws[0].player,), names=named, cards=named or None, number=len(draws))))
    return moves


def _as_moves(event: Event, deck: Deck) -> Iterator[Move]:
    match event:
        case Ask(player, target, wanted, got):
            named = () if isinstance(got, int) else got
            asked = Details((player,), target=target, names=(*names_asked(wanted, deck), *named))
            cards = None if is_vague(wanted, deck) and isinstance(got, int) else event.handed
            yield Move(("hit" if got else "miss", "ask"), asked._replace(cards=cards, number=len(event.handed)))
        case Book(player, rank, cards):
            yield Move(("book",), Details((player,), names=cards or (deck.names.find_rank(rank) or rank,), cards=cards))
        case Claim():
            outcome = event.outcome or ("right" if event.true_holders == event.holders else None)
            outcomes = (outcome,) if outcome else ("wrong", "misplaced")
            name = deck.names.find_rank(event.set) or event.set
            details = Details(event.claimants, names=(name,), holders=event.holders, actual=event.true_holders or None)
            yield Move((*outcomes, "claim"), details)
        case events.Skip(player):
            yield Move(("skip",), Details((player,)))
        case events.PassTurn(player, to):
            yield Move(("pass",), Details((player,), target=to))
        case events.Result(winners=winners) if winners:
            yield Move(("winner",), Details(winners))
        case events.Outcome(winners=winners) if winners:
            yield Move(("wins",), Details(winners))
        case events.Outcome(losers=losers, lives=lives) if losers:
            yield Move(("loses",), Details(losers, number=lives or 1))
        case events.End():
            yield Move(("end",), Details())
        case events.Round():
            yield Move(("round",), Details())


class MoveBefore(NamedTuple):
    """All that the last line with a move did: a hit and a book, say."""

    moves: Sequence[Move]
    line: int

    def repeated_as(self, meanings: Iterable[str]) -> list[Details]:
        """The moves that a repeat with these meanings is of. Raises `LogError` if it is of some other kind."""
        repeated = []
        for meaning in meanings:
            alike = [move.details for move in self.moves if meaning in move.meanings]
            if not alike:
                was = "-".join(dict.fromkeys(move.meanings[0] for move in self.moves)) or "nothing"
                raise LogError(
                    f'this should repeat "{meaning}", but the move before it, at line {self.line}, is "{was}". '
                    "If it is a move of its own, label it so."
                )
            repeated += alike
        return repeated

    def check(self, said: Details, meanings: Sequence[str], deck: Deck) -> bool:
        """Whether the move has all that its repeat says. Raises `LogError` if they disagree.

        Each detail needs only one of the moves to bear it out, since `hit-book` has a target and its book has none.
        """
        repeated = self.repeated_as(meanings)
        if "fish" in meanings:  # The same words stand for a draw, and for any miss that comes with it.
            repeated += [move.details for move in self.moves if "miss" in move.meanings]
        has_it_all = True
        for what, agrees in _tests(said, deck):
            answers = set(map(agrees, repeated))
            if True in answers:
                continue
            if False in answers:
                raise LogError(
                    f"this should repeat the move at line {self.line}, but it does not agree on {what}. "
                    "Check the phrase's fields; or, if it is a move of its own, label it so."
                )
            has_it_all = False
        return has_it_all


_Test = Callable[[Details], bool | None]
"""Whether a move agrees with one detail of its repeat; None if the move leaves that open."""


def _tests(said: Details, deck: Deck) -> Iterator[tuple[str, _Test]]:
    """One for each detail that the repeat gives, with the words for that detail."""
    if said.players:
        yield f"who moved ({listed(said.players)})", lambda move: _is_among(said.players, move.players)
    if said.team:
        yield f"the team ({listed(said.team)})", lambda move: _is_among(move.players, said.team)
    if said.target:
        yield f"the target ({said.target})", lambda move: move.target == said.target if move.target else None
    if said.names:
        yield f"the cards ({deck.show_all(said.names)})", lambda move: _is_about(move, said.names, deck)
    if said.cards is not None:
        cards = said.cards
        yield f"the cards ({deck.show_all(cards) or 'none'})", lambda move: _moved(move, cards, deck)
    if said.number is not None:
        yield f"how many ({said.number})", lambda move: None if move.number is None else move.number == said.number
    if said.holders:
        yield "the holders", lambda move: _has_holders(move.holders, said.holders)
    if said.actual:
        yield "the actual holders", lambda move: _has_holders(move.actual, said.actual)


def _is_among(some: Sequence[str], others: Sequence[str]) -> bool | None:
    return set(some) <= set(others) if some and others else None


def _has_holders(known: Mapping[str, str] | None, said: Mapping[str, str] | None) -> bool | None:
    return said.items() <= known.items() if known and said else None


def _is_about(move: Details, names: Cards, deck: Deck) -> bool | None:
    known = [name for name in move.names if name in deck.places]
    ranks = set(map(deck.rank_of, known))
    if not known:
        return None
    if not ranks.issuperset(map(deck.rank_of, names)):
        return False
    other_cards = [name for name in names if not deck.is_rank(name) and name not in known]
    if not other_cards:
        return True
    # A suit is news where the move has only the rank.
    with_suits = {deck.rank_of(name) for name in known if not deck.is_rank(name)}
    return None if with_suits.isdisjoint(map(deck.rank_of, other_cards)) else False


def _moved(move: Details, cards: Cards, deck: Deck) -> bool | None:
    if move.number not in (None, len(cards)):
        return False
    if any(cards.count(card) > 1 for card in cards if not deck.is_rank(card)):
        return False
    if move.cards is not None and Counter(map(deck.rank_of, move.cards)) != Counter(map(deck.rank_of, cards)):
        return False
    return _is_about(move, cards, deck)
