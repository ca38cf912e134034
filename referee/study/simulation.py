"""Seeded games, honest or not, together with the truth about them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee import limits
from referee.errors import LogError
from referee.events import Event, Header
from referee.family.case import open_case
from referee.family.sight import as_seen_by
from referee.model.log import Log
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
    """
    if not 0 <= cheating <= 1:
        raise ValueError(f"cheating is a chance from 0 to 1, not {cheating}")
    random = Random(seed)
    empty = empty_log(game, players, random, rules, deck)
    play = _play_asking if empty.game.rules.family == "asking" else _play_hands
    recorded = empty.extended(*play(empty, random, cheating, _LONGEST if moves is None else moves))
    seen = [event if hands else as_seen_by(event, None) for event in recorded.events]
    move_of = {at: move for move, at in enumerate((at for at, event in enumerate(seen) if event), 1)}
    case = open_case(recorded)
    hidden = case.known_offences()
    assert hidden is not None, "a fully recorded game has one world"
    offences = tuple(
        Suspect(move_of[at] + 1, move_of[at], recorded.players[seat], kind, rank)
        for at, seat, kind, rank in sorted([*hidden, *case.replay.outcome.breaches], key=lambda offence: offence[:3])
    )
    return Simulation(empty.extended(*filter(None, seen)), recorded, offences)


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


def _play_asking(log: Log, random: Random, cheating: float, moves: int) -> list[Event]:
    from referee.asking.bots import RememberingBot
    from referee.asking.dealer import Dealer

    dealer = Dealer(log, random, {player: RememberingBot(log, player, random) for player in log.players}, cheating)
    for _ in range(moves):
        if (seat := dealer.next_seat()) is None:
            break
        dealer.play_bot(seat)
    return dealer.events


def _play_hands(log: Log, random: Random, cheating: float, moves: int) -> list[Event]:
    from referee.matches.dealer import play_match

    return play_match(log, random, cheating, moves)
