"""Seeded games, honest or not, together with the truth about them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee import limits
from referee.engine.solver import Work
from referee.errors import LogError
from referee.events import Event, Header
from referee.families import family_of
from referee.family.dealer import USUAL_LEVEL
from referee.family.replay import is_unseen
from referee.family.sight import EVERYTHING, PUBLIC
from referee.formats.typed_header import names_in
from referee.live.dealt import DealtGame
from referee.model.log import Log
from referee.model.offence_kinds import kind_name
from referee.model.python_errors import in_seat_order
from referee.verdict.findings import Findings
from referee.verdict.report import Suspect

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max", "Ned", "Oz", "Pam")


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
    family = family_of(empty.game)
    recorded = empty.extended(*_played(empty, random, cheating, limits.DEALT_EVENTS if moves is None else moves))
    shown = recorded.entries if hands else family.replay(recorded, PUBLIC).apply_all(recorded.entries).entries
    seen = {at: event for at, (event, _, _) in enumerate(shown) if not is_unseen(event)}
    move_of = {at: move for move, at in enumerate(seen, 1)}
    case = family.case(recorded, EVERYTHING)
    hidden = case.known_offences()
    if hidden is None:  # A fully recorded game has one world, though it may take the solver to follow it.
        hidden = list(Findings(case, Work()).proven)
    offences = tuple(
        Suspect(move_of[at] + 1, move_of[at], recorded.players[seat], kind_name(kind), rank)
        for at, seat, kind, rank in sorted([*hidden, *case.replay.outcome.breaches], key=lambda offence: offence[:3])
    )
    return Simulation(empty.extended(*seen.values()), recorded, offences)


def _played(empty: Log, random: Random, cheating: float, moves: int) -> list[Event]:
    """The events of a game between bots, as far as so many moves."""
    game = DealtGame(empty, random, dict.fromkeys(empty.players, USUAL_LEVEL), cheating)
    breaks, moves = game.dealer.breaks, max(moves, 0)
    while len(breaks) <= moves and not game.over:
        game.play_bot()
    return game.dealer.events[: breaks[moves]] if moves < len(breaks) else game.dealer.events


def empty_log(
    game: str,
    players: int | Sequence[str],
    dealer: Random | str | None,
    rules: Mapping[str, Any] | None,
    deck: str | Mapping[str, Any] | None,
) -> Log:
    """A log without events, whose dealer is named, drawn by lot, or by default the last player."""
    if isinstance(players, int) and not 2 <= players <= limits.PLAYERS:
        raise LogError(f"a game has 2 to {limits.PLAYERS} players, not {players}.")
    if isinstance(players, str):
        players = names_in(players)
    names = NAMES[:players] if isinstance(players, int) else in_seat_order(players)
    header = Header(game, names, rules=dict(rules or {}), deck=dict(deck) if isinstance(deck, Mapping) else deck)
    if isinstance(dealer, Random):
        dealer = dealer.choice(names) if names else None
    elif dealer is None and names:
        dealer = names[-1]
    return Log(replace(header, dealer=dealer), header_lines={"game": 0})
