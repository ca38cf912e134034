"""One player's asks, added up game by game."""

from collections.abc import Sequence

from referee.asking.screen.trials import Trial
from referee.model.values import Row
from referee.verdict.evidence import Evidence

FLAG = 1000
"""The evidence that raises a flag."""
NOTABLE = 100
"""The evidence that is worth a mention."""
_CITED = 5
_HABIT = 2.5
"""How many standard deviations a player's choices may lean to one end of the deck."""
_ENOUGH = 8
"""The choices that it takes to tell."""


class Hit(Row, frozen=True, rename={"wanted": "for"}):
    """An ask that found its mark. Of `alike` choices that were the same to the asker, the target `held` so many."""

    source: str | None
    number: int
    line: int
    target: str
    wanted: str
    held: int
    alike: int


class Screened(Row, frozen=True, kw_only=True):
    """What the screen found for one player. The manual's page on the screen explains each field."""

    player: str
    games: int
    asks: int
    hits: int
    expected_hits: float
    evidence: float
    peak: float
    flagged: bool
    flagged_after: int | None
    undiscounted: float
    knows: dict[str, float]
    weightiest: tuple[Hit, ...]


class Career:
    """The evidence is kept twice: for the games that could be used, and with the others too, at their least.

    A player may walk out of games that go badly, so that only the lucky ones are left. The second figure allows for
    that. It can take the evidence down as far as 1, and never adds to it.
    """

    def __init__(self, player: str) -> None:
        self.player = player
        self._games = self._asks = self._hits = self._choices = 0
        self._expected = self._lean = self._variance = 0.0
        self._peak = 1.0
        self._flagged_after: int | None = None
        self._used, self._least = Evidence(), Evidence()
        self._weightiest: dict[str, list[Hit]] = {}

    @property
    def has_no_order(self) -> bool:
        """Whether the player has been seen to choose among like ranks without regard to their order."""
        return self._choices >= _ENOUGH and self._lean**2 < _HABIT**2 * self._variance

    def note_choice(self, trial: Trial) -> None:
        self._choices += 1
        self._lean += trial.place - (trial.alike - 1) / 2
        self._variance += (trial.alike**2 - 1) / 12

    def add(
        self,
        place: tuple[str | None, int],
        players: Sequence[str],
        trials: Sequence[Trial],
        *,
        used: bool,
        lost_miss: bool,
    ) -> None:
        others = [player for player in players if player != self.player]
        self._used.meet(others)
        self._least.meet(others)
        for trial in trials:
            if 0 < trial.held < trial.alike:
                self._least.bet([target := players[trial.target]], trial.hit, trial.held / trial.alike)
                if used:
                    self._count(place, target, trial)
        if lost_miss:
            self._least.bet(others, False, 1)
        self._games += used
        self._peak = max(self._peak, self._evidence())
        if self._flagged_after is None and self._peak >= FLAG:
            self._flagged_after = self._games

    def _count(self, place: tuple[str | None, int], target: str, trial: Trial) -> None:
        self._used.bet([target], trial.hit, chance := trial.held / trial.alike)
        self._asks += 1
        self._hits += trial.hit
        self._expected += chance
        if trial.hit:
            hits = self._weightiest.setdefault(target, [])
            if len(hits) < _CITED or chance < _chance(hits[-1]):
                hits.append(Hit(*place, trial.line, target, trial.wanted, trial.held, trial.alike))
                hits[:] = sorted(hits, key=_chance)[:_CITED]

    def _evidence(self) -> float:
        used = self._used.value
        return used if used <= 1 else min(used, max(self._least.value, 1.0))

    def result(self) -> Screened:
        against = {other: min(self._used.against(other), self._least.against(other)) for other in self._weightiest}
        knows = {
            other: value for other, value in sorted(against.items(), key=lambda item: -item[1]) if value >= NOTABLE
        }
        hits = [hit for other in knows or self._weightiest for hit in self._weightiest[other]]
        return Screened(
            player=self.player,
            games=self._games,
            asks=self._asks,
            hits=self._hits,
            expected_hits=self._expected,
            evidence=self._evidence(),
            peak=self._peak,
            flagged=self._flagged_after is not None,
            flagged_after=self._flagged_after,
            undiscounted=self._used.value,
            knows=knows,
            weightiest=tuple(sorted(hits, key=_chance)[:_CITED]),
        )


def _chance(hit: Hit) -> float:
    return hit.held / hit.alike
