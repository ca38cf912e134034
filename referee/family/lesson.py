"""Lessons and advice, as frozen values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import field

from referee.family.knowledge import Knowledge
from referee.verdict.report import Record


class Fact(Record, frozen=True, omit_defaults=True, kw_only=True):
    """A player certainly does, or does not, hold a card, or any card of a rank."""

    player: str
    card: str | None = None
    rank: str | None = None
    holds: bool


class Option(Record, frozen=True, rename={"wanted": "for"}):
    """A lawful ask, and its chance of success as the asker can know it."""

    target: str
    wanted: str
    chance: float


class Mistake(Record, frozen=True):
    """Something that the player could have known better at the time."""

    kind: Literal["illegal", "hopeless", "sure-card-passed-over", "sure-book-missed"]
    text: str


class Opening(Record, frozen=True):
    """A book that a player can now take for certain, or in Literature a set that the player can safely claim."""

    player: str
    rank: str


class Lesson(Record, frozen=True, kw_only=True, rename={"wanted": "for"}):
    """What one move gave away, and whether it was a good one. The manual's page on odds explains each field."""

    line: int
    player: str
    target: str | None = None
    wanted: str | None = None
    hit: bool | None = None
    bits: float | None = None
    ask_bits: float | None = None
    learned: tuple[Fact, ...] = ()
    gave_away: tuple[Fact, ...] = ()
    told: dict[str, float] = field(default_factory=dict)
    openings: tuple[Opening, ...] = ()
    chance: float | None = None
    best: Option | None = None
    mistakes: tuple[Mistake, ...] = ()
    exact: bool = True
    text: str = ""


class Summary(Record, frozen=True):
    """One player's game. The sums of chances cover only the `judged` asks, for which the hand is known."""

    player: str
    moves: int
    hits: int
    judged: int
    expected_hits: float
    best_hits: float
    bits_given_away: float
    mistakes: tuple[int, ...]
    """The lines of the asks with a mistake."""


def summarise(lessons: Iterable[Lesson], players: Iterable[str]) -> list[Summary]:
    lessons, summaries = list(lessons), []
    for player in players:
        own = [lesson for lesson in lessons if lesson.player == player]
        judged = [(lesson.chance, lesson.best.chance) for lesson in own if lesson.chance is not None and lesson.best]
        summaries.append(
            Summary(
                player=player,
                moves=len(own),
                hits=sum(bool(lesson.hit) for lesson in own),
                judged=len(judged),
                expected_hits=sum(chance for chance, _ in judged),
                best_hits=sum(best for _, best in judged),
                bits_given_away=sum((lesson.ask_bits if lesson.target else lesson.bits) or 0 for lesson in own),
                mistakes=tuple(lesson.line for lesson in own if lesson.mistakes),
            )
        )
    return summaries


def newly_certain(before: Knowledge, after: Knowledge) -> tuple[Fact, ...]:
    """What `after` is sure of, and `before` was not."""
    game, facts = after.game, []
    names = dict.fromkeys((*after.keys, *game.deck.ranks))
    for player, seat in game.seats.items():
        for name in names:
            now = after.chance_at(seat, name)
            if now in (0, 1) and now != before.chance_at(seat, name):
                card, rank = (None, name) if game.deck.is_rank(name) else (name, None)
                facts.append(Fact(player=player, card=card, rank=rank, holds=now == 1))
    return tuple(facts)
