"""Holds a puzzle, as plain data, against the brute force."""

import json

import numpy as np
from oracles.brute_puzzles import EveryDeal


def check(puzzle):
    assert len(puzzle["moves"]) <= 14 and len(puzzle["choices"]) >= 3
    worlds = check_choices(puzzle)
    if puzzle["answer"]:
        check_level(puzzle, worlds)


def check_choices(puzzle):
    """This much holds for a puzzle from someone's own game too."""
    worlds = EveryDeal(puzzle["log"])
    check_what_is_shown(puzzle)
    options = dict(enumerate(puzzle["options"]))
    assert [option["right"] for option in options.values()] == [one == puzzle["answer"] for one in puzzle["choices"]]
    assert len({option["label"] for option in options.values()}) == len(puzzle["choices"])
    truths = [None if choice is None else truth_of(choice, puzzle, worlds) for choice in puzzle["choices"]]
    certain = [choice for choice, truth in zip(puzzle["choices"], truths, strict=True) if choice and truth.all()]
    assert certain == ([puzzle["answer"]] if puzzle["answer"] else [])
    in_question = np.ones(len(worlds.now), bool) if puzzle["kind"] == "cheat" else worlds.cheats == 0
    assert in_question.any()
    for option, truth in zip(options.values(), truths, strict=True):
        if not option["right"]:
            assert bool(option["steps"]) != bool(option["deals"])
            if option["steps"] and truth is not None:
                assert not truth.any(), "a choice that is said to be contradicted could be true"
            for deal in option["deals"]:
                assert not truth[worlds.worlds_like(deal)[in_question]].all(), "no such deal makes the choice false"
    assert len(puzzle["deals"]) == (0 if puzzle["answer"] else 2)
    if puzzle["deals"]:
        one, other = (worlds.worlds_like(deal)[in_question] for deal in puzzle["deals"])
        assert one.any() and other.any() and not (one & other).any()
        assert not any(truth[one | other].all() for truth in truths if truth is not None)
    elif puzzle["kind"] == "reveals":
        assert not EveryDeal(puzzle["log"], -1).is_so(puzzle["answer"]).all()
    return worlds


def truth_of(choice, puzzle, worlds):
    """In each world, whether the choice is so. But for `cheat`, those are the worlds in which all played fair."""
    if puzzle["kind"] == "reveals":
        return worlds.is_so(choice)
    if puzzle["kind"] == "holder":
        return worlds.has(choice, puzzle["card"])
    if puzzle["kind"] == "cheat":
        return worlds.cheated(choice)
    rank, holders = choice["rank"], choice["holders"]
    if isinstance(holders, dict):
        assert list(holders) == worlds.sets[rank]
        return np.all([worlds.has(player, card) for card, player in holders.items()], 0)
    every_ask_hits = np.all([worlds.has(player, rank) for player in holders], 0)
    taken = [
        np.any([worlds.has(player, card) for player in (*holders, puzzle["viewer"])], 0) for card in worlds.sets[rank]
    ]
    return every_ask_hits & np.all(taken, 0)


def check_level(puzzle, worlds):
    """Level 5 is just where one rank's moves are not enough."""
    answer = puzzle["answer"]
    if puzzle["kind"] == "cheat":
        ranks = worlds.sets
    else:
        ranks = [worlds.rank_of[puzzle["card"] or answer.get("card") or answer["rank"]]]
    enough = any(truth_of(answer, puzzle, EveryDeal(puzzle["log"], only_rank=rank)).all() for rank in ranks)
    assert enough == (puzzle["level"] < 5)


def check_what_is_shown(puzzle):
    header, *events = map(json.loads, puzzle["log"].splitlines())
    assert header["dealer"] in header["players"] and len(events) == len(puzzle["moves"])
    private = [event for event in events if event["event"] == "deal" or ("card" in event and not event.get("shown"))]
    assert {event["player"] for event in private} == ({puzzle["viewer"]} - {None})
    lines = {move["line"] for move in puzzle["moves"]}
    for steps in (puzzle["steps"], *(option["steps"] for option in puzzle["options"])):
        assert {step["line"] for step in steps} - {None} <= lines
    assert puzzle["hint"] == puzzle["steps"][0]


def rules_of_thumb(puzzle):
    """The chance that each gets the puzzle right. It picks at random among the choices that name its player, or if
    there are none, among them all."""
    choices = puzzle["choices"]
    last = [move for move in puzzle["moves"] if move["target"]][-1]
    picks = {
        "the last asker": [choice for choice in choices if last["player"] in players_named(choice, puzzle)],
        "the last asked": [choice for choice in choices if last["target"] in players_named(choice, puzzle)],
        "the first choice": choices[:1],
        "always nobody": [choice for choice in choices if choice is None],
    }
    return {rule: (some or choices).count(puzzle["answer"]) / len(some or choices) for rule, some in picks.items()}


def players_named(choice, puzzle):
    if not isinstance(choice, dict):
        return {choice}
    holders = choice.get("holders", [choice.get("player")])
    return set(holders.values() if isinstance(holders, dict) else holders) - {puzzle["viewer"]}
