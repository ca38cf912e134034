"""Sets puzzles, by rejection sampling: it plays short random games until a position has one of the kind and level."""

from collections.abc import Collection, Iterator
from random import Random

from referee.asking.puzzles import book, cheat, holder, reveals
from referee.asking.puzzles.ladder import levels
from referee.asking.puzzles.own_game import OwnGame
from referee.asking.puzzles.presentation import shown_moves
from referee.asking.puzzles.rehearsal import Rehearsal
from referee.asking.puzzles.small_tables import small_table
from referee.asking.puzzles.styles import style_for
from referee.asking.puzzles.viewpoint import Viewpoint
from referee.asking.puzzles.wanted import Role, Wanted
from referee.family.puzzle import Kind, Puzzle, PuzzleGame
from referee.model.log import Log

__all__ = ["from_log", "levels", "make", "shown_moves"]

_PUZZLES_AT = {
    "reveals": reveals.puzzles_at,
    "holder": holder.puzzles_at,
    "book": book.puzzles_at,
    "cheat": cheat.puzzles_at,
}
_UNDECIDED = 0.25
"""The share of puzzles whose answer is that nobody can tell, in the kinds that have that answer."""
_PATIENCE = 60
"""After so many games, the search settles for less."""
_GAMES = 1000
"""How many are played for one puzzle before the search gives up."""


def make(game: PuzzleGame, kind: Kind, level: int, random: Random) -> Puzzle | None:
    aims = _aims(kind, level, random)
    for games in range(_GAMES):
        wanted = aims[min(games // _PATIENCE, len(aims) - 1)]
        for viewpoint in _positions(game, kind, level, random):
            if puzzle := next(filter(None, _PUZZLES_AT[kind](viewpoint, wanted, random)), None):
                return puzzle
    return None


def _aims(kind: Kind, level: int, random: Random) -> list[Wanted]:
    """What the answer is to be like, and what will do in its place. Left open, it would be whatever comes easiest."""
    any_answer = Wanted(level, made=True)
    names_a_player = kind in ("holder", "cheat")
    undecided = names_a_player and random.random() < _UNDECIDED
    barred: list[tuple[Role, ...]] = [("player",), ("target",)]
    if names_a_player:  # That is most often one of the two, so always to bar just one would point at the other.
        barred.append(("player", "target"))
    aims = [any_answer._replace(not_the_last=random.choice(barred)), any_answer]
    return [any_answer._replace(undecided=True), *aims] if undecided else aims


def _positions(game: PuzzleGame, kind: Kind, level: int, random: Random) -> list[Viewpoint]:
    """Those of one new game that may have a puzzle of this kind, in random order."""
    style = style_for(kind, level, game.rules)
    viewer = game.solver if random.random() < style.with_hand else None
    table = small_table(game, style, viewer, random)
    culprit = random.choice([player for player in table.players if player != viewer]) if kind == "cheat" else None
    positions = []
    for at_the_ask, settled, on_turn in Rehearsal(table, style, viewer, culprit, random).positions():
        if kind == "reveals":
            positions.append(at_the_ask)
        elif kind != "book" or on_turn == viewer:
            positions.append(settled)
    return random.sample(positions, len(positions))


def from_log(
    log: Log, players: Collection[str], kind: Kind | None, level: int | None, random: Random
) -> Iterator[Puzzle]:
    kinds: tuple[Kind, ...] = (kind,) if kind else ("book", "reveals")
    return OwnGame(log, players, level, random).puzzles(kinds, needs_hands=kind is not None)
