"""Playing from Python: a game to play, and bots to play it."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from referee.errors import LogError
from referee.family.dealer import LEVELS, USUAL_LEVEL
from referee.family.offers import OpenMove
from referee.live.dealt import DealtGame
from referee.live.view import View
from referee.model.validator import Validator
from referee.study.simulation import empty_log
from referee.user_text import hint, quoted


def deal(
    game: str = "authors",
    players: int | Sequence[str] = 4,
    *,
    seed: int | None = None,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
    dealer: str | None = None,
    validators: Iterable[Validator] = (),
) -> DealtGame:
    """Deal any game, for your program to make every player's moves.

    `players` are their names in clockwise order, or how many. By default the last deals. The same `seed` and the
    same moves give the same game; without one, each deal is new. No move is offered, or taken, that the mover
    can see to break one of the `validators`.

    >>> game = referee.deal("authors", ["Ann", "Ben", "Cat"], seed=1)
    >>> while not game.over:
    ...     game.play(game.view(game.turn).moves[0])
    >>> game.report().status
    'clean'
    """
    seed = secrets.randbits(64) if seed is None else seed
    empty = empty_log(game, players, dealer, rules, deck).starting_under(validators)
    return DealtGame(empty, Random(seed), seed=seed)


def bot(level: str = USUAL_LEVEL) -> Callable[[View], OpenMove]:
    """One of the package's own bots: `random`, `remembering`, `exact` or `coach`.

    It plays any game, from any seat, and the same view always gets the same move. In the exchange and passing
    games, all but `random` are one bot, which takes whatever improves its hand at once.

    >>> game = referee.deal("go-fish", 2, seed=1)
    >>> game.play(referee.bot("coach")(game.view("Ann")))
    """
    if not isinstance(level, str):
        raise TypeError('referee.bot takes a level and gives a bot, as in referee.bot("coach")(view)')
    if level not in LEVELS:
        raise LogError(f"there is no bot called {quoted(level)}. {hint(level, LEVELS)}")
    return _Bot(level)


@dataclass(frozen=True)
class _Bot:
    """What it remembers is kept with the game. So one bot can sit in many seats, and be sent to other processes."""

    level: str

    def __call__(self, view: View) -> OpenMove:
        if not isinstance(view, View):
            raise TypeError(f"a bot takes a view, as in bot(game.view(game.turn)), and not {type(view).__name__}")
        return view.move_of_bot(self.level)

    def __repr__(self) -> str:
        return f"referee.bot({self.level!r})"
