"""Lessons and the coach's moves, as people read them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from referee.cli.common import say, show
from referee.display.lessons import lesson_lines
from referee.english import capitalised, whom
from referee.events import Claim
from referee.families import family_of
from referee.family.chances import percent, roughly
from referee.family.lesson import Lesson, Move, grade_of
from referee.model.narration import asked_for

if TYPE_CHECKING:
    from referee.model.game import Game

_NO_DIFFERENCE = 0.05
_SLIGHTLY = "That is too little to be a mistake. The coach slightly prefers:"


def print_lesson(lesson: Lesson, label: str | None = None, *, without: Collection[str] = (), indent: int = 0) -> None:
    show(lesson_lines(lesson, label, without=without, indent=indent))


def print_moves(moves: Iterable[Move], top: int, game: Game, *, reasons: bool = True) -> None:
    """The first so many in the coach's order, and any claim that is certain."""
    for place, move in enumerate(moves, 1):
        if place <= top or (move.event == "claim" and move.chance == 1):
            _print_move(move, game, f"{place}. ", reason=reasons)


def print_beside_best(move: Move, best: Move, game: Game) -> None:
    _print_move(move, game)
    if move.loss < _NO_DIFFERENCE:
        say("The coach sees no better move.")
        return
    grade = grade_of(move.loss)
    say(
        f"The coach grades it as {'an' if grade == 'inaccuracy' else 'a'} {grade}, and prefers:" if grade else _SLIGHTLY
    )
    _print_move(best, game)


def _print_move(move: Move, game: Game, label: str = "", *, reason: bool = True) -> None:
    read = f", read as {roughly(move.read)}" if abs(move.read - move.chance) >= _NO_DIFFERENCE else ""
    behind = f"; about {in_books(move.loss, game)} behind" if move.loss >= _NO_DIFFERENCE else ""
    say((label + capitalised(imperative(move, game)), "bold"), f" (chance {percent(move.chance)}{read}{behind})")
    if reason:
        say(move.why, indent=3)


def imperative(move: Move, game: Game) -> str:
    """`ask Ben for A♠`, `claim low clubs: Ann 2♣ 3♣ 4♣, Cat 5♣ 6♣ 7♣`."""
    if move.target and move.wanted:
        return f"ask {whom(move.target)} for {asked_for(move.wanted, game.deck)}"
    hands: dict[str, list[str]] = {}
    for card, holder in (move.holders or {}).items():
        hands.setdefault(holder, [holder]).append(game.deck.show(card))
    return f"claim {move.set}: {', '.join(map(' '.join, hands.values()))}"


def book_word(game: Game) -> str:
    return "set" if Claim in game.rules.events else "book"


def in_books(amount: float, game: Game) -> str:
    return f"{amount:.1f} {book_word(game)}s"


def print_caveat(game: Game, figures: str, fallback: str) -> None:
    """Say that these `figures` are estimates; and the `fallback`, if the coach was not fitted for the game."""
    say(f"{figures} are estimates, from a model of play that was fitted on bots, not people.", style="dim")
    if not family_of(game).coaching(game).is_fitted(game):
        say(f"Nothing was fitted for the rules in force, so {fallback}.", style="yellow")


def print_moves_caveat(game: Game) -> None:
    figures = 'A chance counts only the rules. The order, the losses and any chance "read" from why people ask'
    print_caveat(game, figures, "the order and the losses come from a simple rule")
