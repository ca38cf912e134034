"""Whom the screen flags, how soon, and what it costs."""

import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import groupby
from pathlib import Path
from random import Random
from unittest.mock import patch

from measuring import Figure, peak_megabytes, timed
from support.peeking import SuitsInOrder, in_order, peeker, play

import referee
from referee.asking import moves
from referee.asking.bots import LEVELS, RememberingBot
from referee.asking.screen.examination import examine
from referee.model.suits import RANKS
from referee.verdict.archive import Worked
from referee.verdict.screen import Screener

KINDS = LEVELS | {"suits in order": SuitsInOrder, "highest first": in_order(1), "lowest first": in_order(-1)}
CAREER = 100


def remembering_lawful_asks():
    """For one game and its rules. The bots play the same games, in two thirds of the time."""
    known = {}

    def asks_with(position, hand):
        deck, names = position.deck, []
        for _, cards in groupby(deck.in_order(hand), deck.rank_of):
            if (lot := tuple(cards)) not in known:
                known[lot] = moves.asks_with(position, lot)
            names += known[lot]
        return names

    return patch("referee.asking.replay.asks_with", asks_with)


def honest(what, tables, game="authors", games=CAREER, **options):
    """Each table is a list of kinds, and plays its games together. So each game serves all its seats."""
    careers = []
    with remembering_lawful_asks():
        for number, table in enumerate(tables):
            kinds = {f"{kind} {seat}": KINDS[kind] for seat, kind in enumerate(table)}
            seeds = range(number * games, (number + 1) * games)
            careers += referee.screen(play(kinds, seed, game, **options) for seed in seeds).values()
    assert all(career.games == games for career in careers)
    kinds = Counter(career.player.rpartition(" ")[0] for career in careers)
    reached = ", ".join(f"{sum(career.peak >= x for career in careers)} reached {x}" for x in (10, 100, 1000))
    hits, expected, asks = (sum(getattr(one, key) for one in careers) for key in ("hits", "expected_hits", "asks"))
    detail = f"[of {len(careers)}: {reached}; {hits} hits for {expected:.0f} expected, in {asks} asks; {dict(kinds)}]"
    flagged = statistics.mean(career.flagged for career in careers)
    return Figure(f"honest careers that are ever flagged, {what}", flagged, at_most=0.003, detail=detail)


def screen_honest():
    fourth = ["exact"] * 30 + ["coach"] * 30 + ["remembering"] * 440
    yield honest("in Authors", [["random", "remembering", "suits in order", kind] for kind in fourth])


def screen_others():
    mixed = ["random", "remembering", "remembering", "suits in order"]
    yield honest("in Authors with cheating", [mixed] * 4, cheating=0.05)
    yield honest("in Literature", [["remembering", "suits in order", "remembering"] * 2] * 2, "literature")
    yield honest("in go-fish-parlett", [mixed] * 4, "go-fish-parlett", hands=True)
    yield honest("in Go Fish", [["random", *["remembering"] * 3]] * 8, "go-fish", hands=True)
    yield honest("in Go Fish, ranks in order", [["highest first", "lowest first"]] * 20, "go-fish", hands=True)


def until_flagged(kinds, career, game, hands):
    """Ann's result when she is first flagged, or at the end of her career."""
    with closing(Screener()) as screener:
        for number in range(CAREER):
            screener.add(Worked(None, 1, examine(play(kinds, career * CAREER + number, game, hands=hands))))
            if (result := screener.result()["Ann"]).flagged:
                break
        return result


def power(what, kind, careers, game="authors", players=4, at_most=None):
    kinds = {"Ann": kind} | dict.fromkeys(["Ben", "Cat", "Dan", "Eve", "Fay"][: players - 1], RememberingBot)
    with remembering_lawful_asks():
        results = [until_flagged(kinds, career, game, game == "go-fish") for career in range(careers)]
    games = sorted(result.flagged_after or float("inf") for result in results)
    named = Counter(next(iter(result.knows), None) for result in results)
    detail = f"[{careers} careers; nine in ten by {games[careers * 9 // 10 - 1]}; hand named first: {dict(named)}]"
    return Figure(f"median games until a flag, {what}", statistics.median(games), at_most=at_most, detail=detail)


def screen_power():
    yield power("all hands at one ask in four", peeker(0.25), 200, at_most=12)
    yield power("all hands at every ask", peeker(1), 30)
    yield power("all hands at one ask in ten", peeker(0.1), 30)
    yield power("Ben's hand at one ask in four", peeker(0.25, ["Ben"]), 30)
    yield power("one ask in four of Literature for six", peeker(0.25), 30, "literature", 6)
    yield power("one ask in four of Go Fish", peeker(0.25), 30, "go-fish")


def write_archive(path, games):
    """Honest games without hands, which are the quickest to audit. Shuffling the ranks' names makes 100 into many."""
    texts, random = [referee.dumps(referee.simulate(seed=seed).log) for seed in range(100)], Random(0)
    with path.open("w") as file:
        for number in range(games):
            names = dict(zip(RANKS, random.sample(RANKS, len(RANKS)), strict=True))
            file.write(re.sub(r'(?<=")(10|[2-9AKQJ])(?=[SHDC]?")', lambda m, to=names: to[m[0]], texts[number % 100]))
    return path


def seconds(*arguments):
    command = [sys.executable, "-m", "referee", *arguments, "--json"]
    return timed(lambda: subprocess.run(command, capture_output=True, check=True))


def megabytes(path, games):
    return peak_megabytes(f"import referee\nassert referee.screen([{str(path)!r}]).used == {games}")


def screen_cost():
    with tempfile.TemporaryDirectory() as folder:
        paths = {games: write_archive(Path(folder, f"{games}.jsonl"), games) for games in (2000, 20_000)}
        fish = Path(folder, "fish.jsonl")
        fish.write_text("".join(referee.dumps(referee.simulate("go-fish", seed=n, hands=True).log) for n in range(500)))
        for what, path in (("2,000 games of Authors", paths[2000]), ("500 of Go Fish with hands", fish)):
            rounds = [(seconds("screen", path), seconds("audit", path)) for _ in range(3)]
            ours, audit = map(min, zip(*rounds, strict=True))
            yield Figure(
                f"time over the audit's, {what}", ours / audit, at_most=2, detail=f"[{ours:.1f} s, {audit:.1f} s]"
            )
        few, many = (megabytes(path, games) for games, path in paths.items())
        yield Figure(
            "memory, 20,000 games over 2,000", many / few, at_most=1.1, detail=f"[{many:.1f} MB, {few:.1f} MB]"
        )


ALL = [screen_honest, screen_others, screen_power, screen_cost]
