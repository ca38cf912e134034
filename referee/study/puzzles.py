"""Puzzles: made without end for a game, or found in the log of one that was played."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from referee.english import listed
from referee.errors import LogError
from referee.families import families_for, family_of
from referee.family.puzzle import KINDS, LEVELS, Kind, Puzzle, PuzzleError, PuzzleGame, Puzzling, ShownMove
from referee.model.decks import check_name, deck_from
from referee.model.log import Log, require_log
from referee.model.presets import PRESETS, preset_name
from referee.user_text import hint, quoted


def puzzles(
    source: str | Log = "authors",
    *,
    kind: str | None = None,
    level: int | None = None,
    player: str | None = None,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
) -> Iterator[Puzzle]:
    """Yield puzzles, each with its proof. The same arguments give the same puzzles.

    For a game's name they come without end, from a few sets of its `deck` and under any house `rules`. A `kind` or a
    `level` that is left out is mixed. `player` is what the solver is called, by default "You".

    For a `Log` they come from that game's own positions, in order: the sure books that `player` passed over, and what
    that player's asks gave away. By default it is every player. The kinds `holder` and `cheat` come only if named.

    Raises `PuzzleError` if the game has no puzzles of that kind and level.

    >>> puzzle = next(referee.puzzles("authors", kind="holder", level=2))
    >>> puzzle.level, puzzle.answer in puzzle.choices
    (2, True)
    """
    kind = _checked_kind(kind)
    if level is not None and level not in list(LEVELS):
        raise PuzzleError(f"a level is a number from 1 to {len(LEVELS)}, not {level!r}.")
    if isinstance(source, str):
        game = _game(source, rules, deck, player or "You")
        return _made(game, _kinds_and_levels(game, kind, level), seed)
    require_log(source, "puzzles")
    if rules or deck:
        raise PuzzleError("a log has its own rules and deck. Give others only with the name of a game.")
    family = family_of(source.game)
    puzzling = family.puzzling()
    if not family.has_play:
        raise PuzzleError('this log is "kept: score", so it has no play to make puzzles from.')
    if kind == "cheat" and source.header.kept == "by-hand":
        raise PuzzleError("this log was kept by hand, so a slip in it could pass for a cheat. Audit it instead.")
    players = source.players if player is None else (source.game.player(player),)
    return puzzling.from_log(source, players, kind, level, Random(seed))


def puzzle_levels(
    game: str = "authors", rules: Mapping[str, Any] | None = None, deck: str | Mapping[str, Any] | None = None
) -> dict[Kind, tuple[int, ...]]:
    """The levels that each kind of made puzzle has in a game, under any house `rules` and with any other `deck`.

    >>> referee.puzzle_levels("authors")["cheat"]
    (1, 3, 4, 5)
    """
    return _levels(_game(game, rules, deck, "You"))


def shown_moves(log: Log, viewer: str | None = None) -> tuple[ShownMove, ...]:
    """The events of a log as a puzzle shows them. The log must have no hand but the viewer's."""
    return family_of(log.game).puzzling().shown_moves(log, viewer)


def _checked_kind(kind: str | None) -> Kind | None:
    if kind is None or kind in KINDS:
        return kind
    raise PuzzleError(f"there is no kind of puzzle called {quoted(kind)}. {hint(str(kind), KINDS)}")


def _puzzling(game: str) -> Puzzling:
    return families_for(PRESETS[preset_name(game)])[0].puzzling()


def _game(name: str, rules: Mapping[str, Any] | None, deck: str | Mapping[str, Any] | None, solver: str) -> PuzzleGame:
    try:
        name = preset_name(name)
    except LogError as error:
        if "." not in name and "\n" not in name:
            raise
        raise LogError(f"{error.cause} For puzzles from a log, use referee.read or referee.parse first.") from None
    check_name(solver, "player's name")
    in_force = PRESETS[name].with_house_rules(rules or {})
    return PuzzleGame(name, dict(rules or {}), in_force, deck_from(deck or in_force.deck), solver.strip())


def _levels(game: PuzzleGame) -> dict[Kind, tuple[int, ...]]:
    return _puzzling(game.name).levels(game.rules, game.deck)


def _kinds_and_levels(game: PuzzleGame, kind: Kind | None, level: int | None) -> list[tuple[Kind, int]]:
    levels = _levels(game)
    every_sort = [(each, number) for each in levels for number in levels[each]]
    if sorts := [(each, number) for each, number in every_sort if kind in (None, each) and level in (None, number)]:
        return sorts
    if not every_sort:
        raise PuzzleError(f"{game.name} has no made puzzles with this deck and these rules. Try go-fish, or a log.")
    at_level, others = f" at level {level}" if level else "", levels[kind] if kind else ()
    instead = f" Choose level {listed(others, 'or')}." if others else ""
    raise PuzzleError(f"{game.name} has no {kind or 'such'} puzzles{at_level}.{instead}")


def _made(game: PuzzleGame, sorts: Sequence[tuple[Kind, int]], seed: int) -> Iterator[Puzzle]:
    """Round after round of the kinds and levels. One that yields nothing is dropped."""
    puzzling, random, left = _puzzling(game.name), Random(seed), list(sorts)
    while left:
        for kind, level in _well_mixed(left, random):
            if puzzle := puzzling.make(game, kind, level, random):
                yield puzzle
            else:
                left.remove((kind, level))
    raise PuzzleError("no such puzzle was found with this deck and these rules. Try another kind or level.")


def _well_mixed(sorts: Sequence[tuple[Kind, int]], random: Random) -> list[tuple[Kind, int]]:
    """In a random order whose first few already take in most kinds and levels, as a short worksheet should."""
    waiting, mixed, used = random.sample(sorts, len(sorts)), [], Counter[Kind | int]()
    while waiting:
        least_used = min(waiting, key=lambda sort: used[sort[0]] + used[sort[1]])
        waiting.remove(least_used)
        mixed.append(least_used)
        used.update(least_used)
    return mixed
