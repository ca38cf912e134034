"""Kaggle's replays of OpenSpiel's `go_fish`."""

from contextlib import suppress
from typing import Any

import msgspec

from referee.errors import LogError
from referee.events import Count, End, Result
from referee.formats import open_spiel
from referee.formats.decoding import split_lines
from referee.formats.draft import Draft


class _Observation(msgspec.Struct, rename="camel"):
    serialized_game_and_state: str = ""
    observation_string: str = ""


class _Agent(msgspec.Struct):
    observation: _Observation = msgspec.field(default_factory=_Observation)


class _Replay(msgspec.Struct):
    steps: list[list[_Agent]]
    id: str | int | None = None
    rewards: list[float | None] = []


class _Seat(msgspec.Struct):
    books: Count


class _View(msgspec.Struct):
    players: list[_Seat]


def is_replay(record: Any) -> bool:
    return isinstance(record, dict) and "steps" in record and "configuration" in record


def read(record: Any, draft: Draft) -> None:
    try:
        replay = msgspec.convert(record, _Replay)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise LogError(f"this looks like a Kaggle replay, but is not laid out like one: {error}.") from None
    seen = [agent.observation for step in replay.steps for agent in step]
    last = next((view for view in reversed(seen) if view.serialized_game_and_state), None)
    if last is None:
        raise LogError("this Kaggle replay has no serializedGameAndState, so it is not of an OpenSpiel game.")
    lines = split_lines(last.serialized_game_and_state)
    finished = open_spiel.play(draft, *open_spiel.sections((draft.first_line, line) for line in lines))
    draft.set_header({"id": replay.id}, draft.first_line)
    for event in _ending(replay, last, draft.header["players"], finished):
        draft.add(event, draft.lines[-1] + 1 if draft.lines else 2)


def _ending(replay: _Replay, last: _Observation, players: list[str], finished: bool) -> list[End | Result]:
    """What Kaggle announced. If it gave out rewards before the end, the player who got least forfeited."""
    rewards = [-1e9 if reward is None else reward for reward in replay.rewards]
    if len(rewards) != len(players):
        return []
    if not finished:
        return [End(players[rewards.index(min(rewards))])] if rewards.count(min(rewards)) == 1 else []
    books = None
    with suppress(ValueError):
        seats = msgspec.json.decode(last.observation_string, type=_View).players
        books = {player: seat.books for player, seat in zip(players, seats, strict=True)}
    return [
        Result(tuple(player for player, reward in zip(players, rewards, strict=True) if reward == max(rewards)), books)
    ]
