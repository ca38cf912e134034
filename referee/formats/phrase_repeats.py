"""Holds a line that a phrase book calls a repeat against the moves before it.

A repeat adds nothing to the log. So if it were really a new move, or contradicted the old one, that would be lost.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee import events
from referee.english import from_words, listed
from referee.errors import LogError
from referee.events import Ask, Book, Cards, Claim, Draw, Event
from referee.formats.phrase_fields import Fields
from referee.model.cards import Deck
from referee.model.vague import ANYTHING, is_vague, rank_asked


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


class RecentMoves:
    """The last ask or claim, and the moves since. A repeat may be of any of them: a hit, say, after its book."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._moves: list[tuple[Move, int]] = []
        """Each with its line."""
        self._are_whole = True

    def clear(self) -> None:
        self._moves, self._are_whole = [], True

    def add(self, moves: Sequence[Move], line: int) -> None:
        self._moves += [(move, line) for move in moves]

    def add_unreadable(self) -> None:
        """That line has its own error, and its repeats need no other."""
        self._are_whole = False

    def has_it_all(self, fields: Fields, meanings: Sequence[str]) -> bool:
        """Whether the moves have all that their repeat says. Raises `LogError` if they disagree.

        Each detail needs only one of the moves to bear it out, since `hit-book` has a target and its book has none.
        """
        if not self._are_whole:
            return True
        repeated = [found for meaning in meanings for found in self._latest(meaning)]
        if "fish" in meanings:  # The same words stand for a draw, and for any miss that comes with it.
            repeated += [(move, line) for move, line in self._moves if "miss" in move.meanings]
        moves, line = [move.details for move, _ in repeated], repeated[0][1]
        has_it_all = True
        for what, agrees in _tests(self._details(fields, meanings), self._deck):
            answers = set(map(agrees, moves))
            if True in answers:
                continue
            if False in answers:
                raise LogError(
                    f"this should repeat the move at line {line}, but it does not agree on {what}. "
                    "Check the phrase's fields; or, if it is a move of its own, label it so."
                )
            has_it_all = False
        return has_it_all

    def _latest(self, meaning: str) -> list[tuple[Move, int]]:
        """The moves with this meaning, of the last line that has any."""
        if not self._moves:
            raise LogError("this should repeat a move, but none comes before it. If it is a move, label it so.")
        alike = [(move, line) for move, line in self._moves if meaning in move.meanings]
        if not alike:
            last_line = self._moves[-1][1]
            was = "-".join(dict.fromkeys(move.meanings[0] for move, line in self._moves if line == last_line))
            raise LogError(
                f'this should repeat "{meaning}", but the move before it, at line {last_line}, is "{was}". '
                "If it is a move of its own, label it so."
            )
        return [(move, line) for move, line in alike if line == alike[-1][1]]

    def _details(self, fields: Fields, meanings: Sequence[str]) -> Details:
        """All that the fields say, each read as it would be in a move with these meanings."""
        names: list[str] = []
        for key in fields.among("for", "card", "rank"):
            if key == "for" or set(meanings) <= {"ask", "miss"}:
                names += names_asked(fields.wanted(fields.take(key)), self._deck)
            else:
                names += fields.cards(key)
        cards = fields.cards("cards") if "cards" in fields else None
        number, got = None, fields.peek("got") if "got" in fields else ""
        if got and "hit" in meanings and from_words(got) is None:
            ((hit, _),) = self._latest("hit")
            answer = fields.got(hit.details.names[0] if hit.details.names else ANYTHING)
            number, cards = (answer, cards) if isinstance(answer, int) else (None, answer)
        elif got:
            number = fields.number("cards")
        return Details(
            players=fields.players(),
            team=fields.team(),
            target=fields.player("target"),
            names=tuple(names),
            cards=cards,
            number=number,
            holders=fields.holders("holders"),
            actual=fields.holders("actual"),
        )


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
