"""Seeded games, honest or not, together with the truth about them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee import limits
from referee.engine.solver import Work
from referee.errors import LogError
from referee.events import Header
from referee.families import family_of
from referee.family.replay import is_unseen
from referee.family.sight import EVERYTHING, PUBLIC
from referee.model.log import Log
from referee.verdict.findings import Findings
from referee.verdict.report import Suspect

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max", "Ned", "Oz", "Pam")
_LONGEST = 5000


class Simulation(NamedTuple):
    """A simulated game. `log` is what was asked for, and `offences` cite its lines; `recorded` has every card."""

    log: Log
    recorded: Log
    offences: tuple[Suspect, ...]


def simulate(
    game: str = "authors",
    players: int | Sequence[str] = 4,
    *,
    seed: int = 0,
    cheating: float = 0.0,
    hands: bool = False,
    moves: int | None = None,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
) -> Simulation:
    """Play one game, or one whole match, with bots. The same arguments give the same game.

    At each opportunity a player cheats with the chance `cheating`. With `hands`, the log records every
    private card, and otherwise only what the table saw. `moves` stops play early.

    >>> game = referee.simulate("authors", 4, seed=1, cheating=0.05)
    >>> len(referee.audit(game.log).infractions) == len(game.offences)
    True
    """
    if not 0 <= cheating <= 1:
        raise ValueError(f"cheating is a chance from 0 to 1, not {cheating}")
    random = Random(seed)
    empty = empty_log(game, players, random, rules, deck)
    family = family_of(empty.game.rules)
    recorded = empty.extended(*family.play(empty, random, cheating, _LONGEST if moves is None else moves))
    shown = recorded.entries if hands else family.replay(recorded, PUBLIC).apply_all(recorded.entries).entries
    seen = {at: event for at, (event, _, _) in enumerate(shown) if not is_unseen(event)}
    move_of = {at: move for move, at in enumerate(seen, 1)}
    case = family.case(recorded, EVERYTHING)
    hidden = case.known_offences()
    if hidden is None:  # A fully recorded game has one world, though it may take the solver to follow it.
        hidden = list(Findings(case, Work()).proven)
    offences = tuple(
        Suspect(move_of[at] + 1, move_of[at], recorded.players[seat], str(kind), rank)
        for at, seat, kind, rank in sorted([*hidden, *case.replay.outcome.breaches], key=lambda offence: offence[:3])
    )
    return Simulation(empty.extended(*seen.values()), recorded, offences)


def empty_log(
    game: str,
    players: int | Sequence[str],
    random: Random,
    rules: Mapping[str, Any] | None,
    deck: str | Mapping[str, Any] | None,
) -> Log:
    """A log without events, and with a dealer chosen at random."""
    if isinstance(players, int) and not 2 <= players <= limits.PLAYERS:
        raise LogError(f"a game has 2 to {limits.PLAYERS} players, not {players}.")
    names = NAMES[:players] if isinstance(players, int) else tuple(players)
    header = Header(game, names, rules=dict(rules or {}), deck=dict(deck) if isinstance(deck, Mapping) else deck)
    return Log(replace(header, dealer=random.choice(names) if names else None), header_lines={"game": 0})
