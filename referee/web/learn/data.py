"""The course and its puzzles, as plain data for the page.

A puzzle and a worked example are both a *position*, which `table.js` draws: its `players`, the `viewer` and any
`partners`, the hands at the `start`, and the `moves`.
"""

from collections.abc import Sequence
from typing import Any

from referee.family.puzzle import Puzzle, ShownMove
from referee.model.decks import deck_from
from referee.model.log import Log
from referee.model.presets import PRESETS
from referee.study.course.steps import Step, the_course
from referee.study.puzzles import shown_moves
from referee.web.card_data import deck_data

_SHOWN = ("question", "card", "setting", "rules", "options", "hint", "steps", "deals")
_NOTEPAD_COLUMNS = 6
"""As many as a phone has room for."""


def course_data() -> dict[str, Any]:
    """All but the puzzles. Those and the examples use a few sets of their game's deck, which is given once."""
    course = the_course()
    steps = [step.to_dict() | {"example": _example(step)} for step in course.steps]
    decks = {step.game: deck_data(deck_from(PRESETS[step.game].deck)) for step in course.steps}
    return course.to_dict() | {"steps": steps, "decks": decks}


def puzzle_data(puzzle: Puzzle) -> dict[str, Any]:
    whole = puzzle.to_dict()
    shown = {key: whole[key] for key in _SHOWN}
    return shown | _position(puzzle.log, puzzle.viewer, puzzle.moves) | {"pages": _notepad_pages(puzzle)}


def step_puzzle_data(step: Step, number: int, seed: int = 0) -> dict[str, Any]:
    return puzzle_data(step.puzzle(number, seed))


def _example(step: Step) -> dict[str, Any]:
    log, viewer = step.example_log(), step.example.viewer
    told = {"notepad": step.example.notepad, "moments": [moment._asdict() for moment in step.moments()]}
    return told | _position(log, viewer, shown_moves(log, viewer))


def _position(log: Log, viewer: str | None, moves: Sequence[ShownMove]) -> dict[str, Any]:
    game = log.game
    sizes = game.hand_sizes(game.seats[log.dealer])
    side = () if viewer is None else game.side_of(viewer)
    return {
        "players": log.players,
        "viewer": viewer,
        "partners": [player for player in side if player != viewer],
        "start": {"sizes": dict(zip(log.players, sizes, strict=True)), "hand": []},
        "moves": [move.to_dict() for move in moves],
    }


def _notepad_pages(puzzle: Puzzle) -> list[dict[str, Any]]:
    """A page for each rank, or where asks name a rank, for every few. The one in question, or last asked for, leads."""
    game, deck = puzzle.log.game, puzzle.log.game.deck
    named = [move.cards[0] for move in puzzle.moves if move.target and move.cards]
    if puzzle.card:
        named.append(puzzle.card)
    leading = deck.rank_of(named[-1]) if named else None
    ranks = sorted(deck.ranks, key=lambda rank: rank != leading)
    if not game.rules.bare_ranks:
        return [{"title": deck.many(rank), "cards": deck.sets[rank]} for rank in ranks]
    pages = [ranks[start : start + _NOTEPAD_COLUMNS] for start in range(0, len(ranks), _NOTEPAD_COLUMNS)]
    return [{"title": ", ".join(page), "cards": page} for page in pages]
