"""The coach's moves as people are shown them: which to offer as hints, and the words for their figures."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from referee.english import called, capitalised, whom
from referee.events import Claim
from referee.family.chances import percent, roughly
from referee.family.lesson import Move, rounded_loss
from referee.family.offers import OpenMove
from referee.model.game import Game
from referee.model.narration import asked_for, holders_named

BY_RULES = "by the rules alone"
AS_READ = "going by the asks"
"""The labels of a move's `chance`, and of its `read`. No chance is shown without one."""
NO_DIFFERENCE = 0.05
"""Chances or losses that are closer than this are taken to be the same."""
HINTS = 3


def ideas(moves: Sequence[Move], game: Game, most: int = HINTS) -> list[Move]:
    """The best move, and the best of each other rank or claim; and if those are too few, of each other player to ask.

    `moves` are in the coach's order, which is kept. Only the best may be an ask that cannot hit, or a wild claim.
    """
    sensible = [*moves[:1], *(move for move in moves[1:] if move.read > (0.5 if move.set else 0))]
    by_rank: dict[object, Move] = {}
    by_target: dict[object, Move] = {}
    for move in sensible:
        rank = move.set or game.deck.rank_of(move.wanted or "")
        by_rank.setdefault((move.event, rank), move)
        by_target.setdefault((move.target, rank), move)
    chosen = list(dict.fromkeys((*by_rank.values(), *by_target.values())))[:most]
    return [move for move in sensible if move in chosen]


def deed(move: OpenMove, game: Game) -> str:
    """To its player: `ask Ben for A♠`, `claim low clubs`."""
    if move.target and move.wanted:
        return f"ask {whom(called(move.target, move.player))} for {asked_for(move.wanted, game.deck)}"
    return f"claim {move.set}"


def in_full(move: Move, game: Game) -> Move:
    """The move with its `plain` and its `numbers`."""
    holders = {card: called(holder, move.player) for card, holder in (move.holders or {}).items()}
    naming = f": {holders_named(holders, game.deck)}" if holders else ""
    numbers = chances(move)
    if move.fitted and move.loss >= NO_DIFFERENCE:
        grade = f" ({move.grade})" if move.grade else ""
        numbers += f" About {in_books(rounded_loss(move.loss), game)} behind the best move{grade}."
    return replace(move, plain=f"{capitalised(deed(move, game))}{naming}. {move.why}", numbers=numbers)


def chances(move: Move) -> str:
    read = f", {roughly(move.read)} {AS_READ}" if abs(move.read - move.chance) >= NO_DIFFERENCE else ""
    return f"Chance: {percent(move.chance)} {BY_RULES}{read}."


def compared(loss: float, other: float) -> Literal["Better", "Worse", "About the same"]:
    """How a move with this loss stands beside one with the other."""
    if abs(loss - other) < NO_DIFFERENCE:
        return "About the same"
    return "Better" if loss < other else "Worse"


def book_word(game: Game) -> str:
    return "set" if Claim in game.rules.events else "book"


def book_of(rank: str, game: Game) -> str:
    """`the kings`; or `a book of kings`, where a book is only some of them."""
    many = game.deck.many(rank)
    return f"the {many}" if takes_whole_rank(rank, game) else f"a book of {many}"


def takes_whole_rank(rank: str, game: Game) -> bool:
    size = len(game.deck.sets[rank])
    return game.asking_rules.cards_in_book(size) == size


def in_books(amount: float, game: Game) -> str:
    """`0.4 books`. Give it a move's loss as `rounded_loss` has it."""
    return f"{amount:.1f} {book_word(game)}s"


def caveat(game: Game, fitted: bool) -> str:
    """The note that goes with the coach's figures."""
    if not fitted:
        return (
            "The coach was not fitted for this deck, these rules or this many players. So it orders the moves by a "
            f"simple rule, gives chances {BY_RULES}, and grades nothing."
        )
    return (
        f"Chances that are read from the asks, luck and {book_word(game)}s lost are estimates, from a model of play "
        "that was fitted on bots, not people."
    )
