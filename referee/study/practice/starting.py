"""A new practice game, or a saved one."""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from referee import limits
from referee.asking.bots import LEVELS
from referee.errors import LogError
from referee.model.asking_rules import AskingRules
from referee.model.log import Log
from referee.study.practice.asking import AskingPractice
from referee.study.practice.matches import MatchPractice
from referee.study.practice.practice import Practice, Setup
from referee.study.simulation import NAMES, empty_log
from referee.user_text import folded, hint, quoted
from referee.verdict.audit import audit


class _Meta(msgspec.Struct):
    practice: Setup


def new_game(
    game: str,
    players: int,
    setup: Setup,
    random: Random,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
    *,
    coached: bool = True,
) -> Practice:
    if not 2 <= players <= limits.PLAYERS:
        raise LogError(f"a game has 2 to {limits.PLAYERS} players, not {players}.")
    names = [setup.player, *(name for name in NAMES if folded(name) != folded(setup.player))][:players]
    return _practice(empty_log(game, names, random, rules, deck), setup, random, coached)


def resumed(log: Log, level: str | None, random: Random, *, coached: bool = True) -> Practice:
    """The bots keep their level, unless another is given."""
    try:
        setup = msgspec.convert(log.header.meta, _Meta).practice
    except msgspec.ValidationError:
        raise LogError("only a game that was saved by `referee play` can be resumed.", log.source) from None
    if log.header.kept != "complete" or audit(log).status != "clean":
        raise LogError("the game was changed after it was saved, and cannot be resumed.", log.source)
    return _practice(log, replace(setup, level=level or setup.level), random, coached)


def _practice(log: Log, setup: Setup, random: Random, coached: bool) -> Practice:
    asking = isinstance(log.game.rules, AskingRules)
    if setup.level and not asking:
        raise LogError(f"{log.game.name} has only one kind of bot, so it takes no level.")
    if setup.level and setup.level not in LEVELS:
        raise LogError(f"there is no level {quoted(setup.level)}. {hint(setup.level, LEVELS)}", log.source)
    header = replace(log.header, meta={**(log.header.meta or {}), **msgspec.to_builtins(_Meta(setup))})
    log = Log(header, log.events, lines=log.lines, source=log.source)
    return (AskingPractice if asking else MatchPractice)(log, setup, random, coached=coached)
