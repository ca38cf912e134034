"""The screen: who seems to see hidden cards, over many games."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Unpack

from referee.asking.screen.examination import Examination as Examination
from referee.asking.screen.examination import examine as examine
from referee.errors import LogError
from referee.formats.reading import Options
from referee.model.values import Record
from referee.shown import Shown
from referee.user_text import folded
from referee.verdict.archive import Source, Worked, for_each_game
from referee.verdict.career import FLAG, Career, Screened

UNREADABLE = "it cannot be read"
COPY = "it repeats an earlier game, with the same players, deal and first asks"


class Unused(Record, frozen=True):
    """A game that the screen could not use; or, with `line`, could use only before that line.

    `number` counts the games of its source from 1. `error` is the message for a game that cannot be read.
    """

    source: str | None
    number: int
    reason: str
    line: int | None = None
    error: str | None = None


class Screening(Shown, Mapping[str, Screened]):
    """Each player's result, by name, with the strongest evidence first.

    `games` were read and `used` of them were screened, wholly or in part. `unused` says what was left out.
    """

    def __init__(self, results: Iterable[Screened], games: int, unused: Iterable[Unused]) -> None:
        ranked = sorted(results, key=lambda result: (not result.flagged, not result.asks, -result.evidence))
        self._results = {folded(result.player): result for result in ranked}
        self.games, self.unused = games, tuple(unused)
        self.used = games - sum(game.line is None for game in self.unused)

    def __getitem__(self, player: str) -> Screened:
        if not isinstance(player, str) or folded(player) not in self._results:
            raise KeyError(player)
        return self._results[folded(player)]

    def __iter__(self) -> Iterator[str]:
        return (result.player for result in self._results.values())

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        flagged = [player for player, result in self.items() if result.flagged]
        return f"<Screening of {len(self)} players in {self.used} of {self.games} games; flagged: {flagged}>"

    @property
    def errors(self) -> list[str]:
        """The message for each game that cannot be read."""
        return [game.error for game in self.unused if game.error]

    @property
    def false_flags(self) -> float:
        """The most flags to expect if all the players who could be tested are honest."""
        return sum(result.asks > 0 for result in self.values()) / FLAG

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries and lists, ready for JSON."""
        return {
            "games": self.games,
            "used": self.used,
            "players": {player: result.to_dict() for player, result in self.items()},
            "false_flags": self.false_flags,
            "unused": [game.to_dict() for game in self.unused],
        }


def screen(
    sources: Iterable[Source], executor: Executor | None = None, *, ahead: int | None = None, **options: Unpack[Options]
) -> Screening:
    """Weigh, for each player of an archive, the evidence of having seen hidden cards.

    It takes what `audit_many` takes. Only choices that skill cannot improve are tested, so the chance that an honest
    player's `evidence` ever reaches x is at most 1/x. That assumes fair shuffles, and that nobody else's choices give
    away which of a rank's unnamed cards they hold. A player is `flagged` at 1,000, which moves no chips.

    >>> found = referee.screen(referee.simulate(seed=seed).log for seed in range(10))
    >>> found["Ann"].games, found["Ann"].flagged
    (10, False)
    >>> referee.screen(["examples/first.txt"]).unused[0].reason
    'the game is not finished, and the hands are not recorded'
    """
    return screening_of(for_each_game(examine, sources, executor, ahead, **options))


def screening_of(games: Iterable[Worked[Examination]]) -> Screening:
    with closing(Screener()) as screener:
        for game in games:
            screener.add(game)
        return screener.result()


class Screener:
    """Takes in games one at a time. Players are the same across games if their names are, whatever the case."""

    def __init__(self) -> None:
        self._games = 0
        self._careers: dict[str, Career] = {}
        self._unused: list[Unused] = []
        self._seen = sqlite3.connect("")  # This spills into a temporary file, so memory does not grow with it.
        self._seen.execute("create table games (fingerprint blob primary key) without rowid")

    def close(self) -> None:
        self._seen.close()

    def add(self, worked: Worked[Examination]) -> None:
        source, number, game = worked
        self._games += 1
        place = source, self._games if source is None else number
        if isinstance(game, LogError):
            self._unused.append(Unused(*place, UNREADABLE, error=str(game)))
            return
        careers = list(map(self._career, game.players))
        if game.fingerprint and not self._is_new(game.fingerprint):
            self._unused.append(Unused(*place, COPY))
            return
        if game.reason:
            self._unused.append(Unused(*place, sys.intern(game.reason), game.line))
        if game.fingerprint or game.trials or game.lost_miss:
            _weigh(place, game, careers)

    def result(self) -> Screening:
        return Screening((career.result() for career in self._careers.values()), self._games, self._unused)

    def _career(self, player: str) -> Career:
        if (name := folded(player)) not in self._careers:
            self._careers[name] = Career(player)
        return self._careers[name]

    def _is_new(self, fingerprint: bytes) -> bool:
        return self._seen.execute("insert or ignore into games values (?)", [fingerprint]).rowcount == 1


def _weigh(place: tuple[str | None, int], game: Examination, careers: list[Career]) -> None:
    """Which trials count for a player is settled by the earlier games alone."""
    players = [career.player for career in careers]
    for seat, career in enumerate(careers):
        trials = game.trials
        if game.wary_trials is not None and not all(other.has_no_order for other in careers if other is not career):
            trials = game.wary_trials
        own = [trial for trial in trials if trial.seat == seat]
        career.add(place, players, own, used=game.fingerprint is not None, lost_miss=game.lost_miss)
    for trial in game.trials if game.wary_trials is not None else ():
        careers[trial.seat].note_choice(trial)
