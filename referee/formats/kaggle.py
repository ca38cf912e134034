"""Kaggle's replays of OpenSpiel's `go_fish`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from referee.errors import LogError
from referee.events import Count, End, Result
from referee.formats import open_spiel
from referee.formats.decoding import split_lines
from referee.formats.draft import Draft
from referee.user_text import quoted


class _Observation(msgspec.Struct, rename="camel"):
    serialized_game_and_state: str = ""
    observation_string: str = ""


class _Attempt(msgspec.Struct, rename="camel"):
    action_submitted: Any = None
    action_applied: Any = None


class _Agent(msgspec.Struct):
    status: str | None = None
    info: _Attempt | None = None
    observation: _Observation = msgspec.field(default_factory=_Observation)


class _Replay(msgspec.Struct):
    steps: list[list[_Agent]]
    id: str | int | None = None
    rewards: list[float | None] = []
    statuses: list[str | None] = []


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
    finished = open_spiel.play(draft, *open_spiel.sections(((draft.first_line, line) for line in lines), draft))
    draft.set_header({"id": replay.id}, draft.first_line)
    players = draft.header["players"]
    if not any(agent.observation.serialized_game_and_state for agent in replay.steps[-1]):
        draft.notes.append("The last steps of the replay hold no state, so their moves are not in the log.")
    mishaps = list(_mishaps(replay, players))
    draft.notes += mishaps
    if replay.rewards and len(replay.rewards) != len(players):
        draft.notes.append("The replay does not have one reward for each player, so its rewards were ignored.")
    rewards = dict(zip(players, replay.rewards, strict=True)) if len(replay.rewards) == len(players) else {}
    if ending := _result(rewards, last, draft) if finished else _early_end(rewards, stopped=bool(mishaps)):
        draft.add(ending, draft.lines[-1] + 1 if draft.lines else 2)


def _mishaps(replay: _Replay, players: list[str]) -> Iterator[str]:
    """Why Kaggle stopped the game. It may mark every agent with an error, where only one failed."""
    agents = dict(zip(players, replay.steps[-1], strict=False))
    statuses = dict(zip(players, replay.statuses or [agent.status for agent in agents.values()], strict=False))
    failed = [player for player, status in statuses.items() if status == "ERROR"]
    for player in players:
        tried = (player in agents and agents[player].info) or _Attempt()
        if statuses.get(player) == "TIMEOUT":
            yield f"{player} ran out of time, and Kaggle stopped the game."
        elif not failed and tried.action_submitted is not None and tried.action_applied is None:
            yield f"{player} chose the illegal action {quoted(tried.action_submitted)}, and Kaggle stopped the game."
        elif statuses.get(player) == "INVALID":
            yield f"{player} chose an illegal action, and Kaggle stopped the game."
    if failed and "TIMEOUT" not in statuses.values():
        who = "An agent" if len(failed) > 1 else failed[0]
        yield f"{who} failed with an error, and Kaggle stopped the game."


def _early_end(rewards: dict[str, float | None], *, stopped: bool) -> End | None:
    """If Kaggle gave out rewards before the end, the player who alone got least, or nothing, forfeited."""
    given = [reward for reward in rewards.values() if reward is not None]
    least = min(given) if given and len(given) == len(rewards) else None
    losers = [player for player, reward in rewards.items() if reward == least]
    if len(losers) == 1:
        return End(losers[0])
    return End() if stopped else None


def _result(rewards: dict[str, float | None], last: _Observation, draft: Draft) -> Result | None:
    """What Kaggle announced. OpenSpiel gives 0 to all where all tie, and less only to those who did not win."""
    given = [reward for reward in rewards.values() if reward is not None]
    if not given:
        return None
    books = None
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        seats = msgspec.json.decode(last.observation_string, type=_View).players
        books = {player: seat.books for player, seat in zip(rewards, seats, strict=True)}
    winners = tuple(player for player, reward in rewards.items() if reward == max(*given, 0))
    if not winners:
        draft.notes.append("Kaggle's rewards name no winner.")
    return Result(winners or None, books)
