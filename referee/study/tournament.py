"""Many games between bots, to tell which is the better."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from math import ceil, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from referee import progress_line
from referee.errors import LogError
from referee.family.outcome import Ending
from referee.live.dealt import DealtGame, Playable
from referee.live.view import View
from referee.model.log import Log
from referee.model.presets import PRESETS, preset_name
from referee.model.rules import Rules
from referee.model.validator import Validator
from referee.model.values import Record
from referee.study.playing import bot
from referee.study.simulation import empty_log

Bot = Callable[[View], Playable]


class Share(Record, frozen=True):
    """An entrant's `share` of the wins, with ties shared. `error` is its half-width at 95%."""

    share: float
    error: float


class Tournament(dict[str, Share]):
    """Each entrant's `Share`, by name. Of its `games`, so many were `stopped` at the limit, and went to the leaders."""

    games: int
    stopped: int

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries, ready for JSON."""
        shares = {name: share.to_dict() for name, share in self.items()}
        return {"games": self.games, "stopped": self.stopped, "shares": shares}

    def __str__(self) -> str:
        width, best_first = max(len(str(name)) for name in self), sorted(self, key=lambda name: -self[name].share)
        rows = [f"{name!s:{width}}  {self[name].share:6.1%} ± {self[name].error:.1%}" for name in best_first]
        stopped = f", of which {self.stopped:,} had to be stopped" if self.stopped else ""
        return "\n".join([f"Shares of {self.games:,} games{stopped}", *rows])


class _Deal(NamedTuple):
    """One deal, played from every seat."""

    shares: dict[str, float]
    stopped: int


def tournament(
    game: str,
    entrants: Mapping[str, str | Bot],
    *,
    games: int = 200,
    seed: int = 0,
    executor: Executor | None = None,
    players: int | None = None,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
    validators: Iterable[Validator] = (),
) -> Tournament:
    """Play bots against each other. An entrant is a level of `bot`, or any callable from a view to a move.

    There is one for each seat; or for each team, and then `players` is by default the fewest that make so many
    teams. Each deal is played from every seat, so `games` is rounded up to a multiple of the entrants. An `executor`
    shares out the deals, and changes no result. At a terminal, a bar shows how far it has got. `rules`, `deck` and
    `validators` are those of `deal`.

    >>> result = referee.tournament("authors", {"a": "remembering", "b": "random", "c": "random"}, games=6)
    >>> result["a"].share > result["b"].share
    True
    """
    if not isinstance(entrants, Mapping):
        raise TypeError('the entrants are a dictionary of bots by name, like {"mine": my_bot, "other": "random"}')
    if games < 1:
        raise ValueError(f"a tournament has at least one game, not {games}")
    bots = {name: _bot_for(name, entrant) for name, entrant in entrants.items()}
    empty = empty_log(game, players or _players_for(len(bots), PRESETS[preset_name(game)]), None, rules, deck)
    if (sides := len(_sides(empty.game.rules, len(empty.players)))) != len(bots):
        each = "seat" if sides == len(empty.players) else "team"
        raise LogError(f"{empty.game.name} needs {sides} entrants here, one for each {each}, and has {len(bots)}.")
    seeds = Random(seed).sample(range(2**32), ceil(games / len(bots)))
    play = partial(_from_every_seat, empty.starting_under(validators), bots)
    with progress_line.shown():
        played = executor.map(play, seeds) if executor else map(play, seeds)
        deals = list(progress_line.counting(played, "Playing each deal from every seat", len(seeds)))
    result = Tournament({name: _share([deal.shares[name] for deal in deals]) for name in bots})
    result.games, result.stopped = len(deals) * len(bots), sum(deal.stopped for deal in deals)
    return result


def _bot_for(name: str, entrant: str | Bot) -> Bot:
    if isinstance(entrant, str):
        return bot(entrant)
    if not callable(entrant):
        raise TypeError(f"the entrant {name!r} must be a level, or a function from a view to a move, not {entrant!r}")
    return entrant


def _players_for(entrants: int, rules: Rules) -> int:
    if entrants < 2:
        raise LogError('a tournament needs at least two entrants. Add one, like {"other": "random"}.')
    fewest = rules.usual_players[0]
    if len(_sides(rules, fewest)) == fewest:
        return entrants
    return next((count for count in rules.player_counts if len(_sides(rules, count)) == entrants), fewest)


def _sides(rules: Rules, players: int) -> list[tuple[int, ...]]:
    return sorted({tuple(rules.side_of(seat, players)) for seat in range(players)})


def _from_every_seat(empty: Log, bots: Mapping[str, Bot], seed: int) -> _Deal:
    """From one game to the next, each entrant moves on by one side, and the cards stay where they are."""
    names, sides = list(bots), _sides(empty.game.rules, len(empty.players))
    shares, stopped = dict.fromkeys(names, 0.0), 0
    for shift in range(len(names)):
        entrant_of = {empty.players[seat]: names[at - shift] for at, side in enumerate(sides) for seat in side}
        game = DealtGame(empty, Random(seed), seed=seed)
        while game.turn:
            player = game.turn
            try:
                game.play(bots[entrant_of[player]](game.view(player)), player=player)
            except Exception as error:
                error.add_note(
                    f"The entrant {entrant_of[player]!r} was to move, as {player}, in the deal of seed {seed}."
                )
                raise
        replay = game.dealer.replay
        stopped += replay.outcome.ending is Ending.STOPPED
        winners = game.winners or replay.names(replay.leaders(replay.seats_in_play(replay.at)))
        for player in winners:
            shares[entrant_of[player]] += 1 / len(winners) / len(names)
    return _Deal(shares, stopped)


def _share(by_deal: Sequence[float]) -> Share:
    """The games of one deal have the same cards, so it is the deals that are independent samples."""
    share, deals = fmean(by_deal), len(by_deal)
    if deals == 1 or max(by_deal) == 0 or min(by_deal) > 1 - 1e-9:
        return Share(share, min(3 / deals, 1.0))  # There is no spread to go by, so this is the rule of three.
    return Share(share, 1.96 * stdev(by_deal) / sqrt(deals))
