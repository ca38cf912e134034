"""Made puzzles: that they are right, varied and not to be guessed, and what the next one costs."""

import statistics
import time
from collections import defaultdict

import baselines
from measuring import Figure, records
from playing import GAMES, best_of_three
from speed import games, milliseconds
from support.puzzle_checks import check, rules_of_thumb

import referee

AT_EACH_LEVEL = {"go-fish": 200, "literature": 200, "authors": 200}


def puzzles():
    logs = [records(log) for log in games(count=GAMES)]
    one_check = best_of_three(lambda seed: baselines.plain_z3(logs[seed][0], logs[seed][1:]))
    next(referee.puzzles())
    for game, count in AT_EACH_LEVEL.items():
        costs = []
        for level in range(1, 6):
            stream, made = referee.puzzles(game, level=level), []
            for _ in range(count):
                start = time.process_time()
                puzzle = next(stream)
                costs.append(time.process_time() - start)
                made.append(puzzle.to_dict())
            yield from figures(f"{game}, level {level}", made)
        for what, cost, most in (("at the median", statistics.median(costs), 10), ("at worst", max(costs), 60)):
            what = f"{game}: plain z3 checks for the next puzzle, {what}"
            yield Figure(what, cost / one_check, at_most=most, detail=milliseconds(cost, one_check))


def figures(name, made):
    yield Figure(f"{name}: puzzles that the brute force faults", sum(map(is_faulted, made)), at_most=0)
    different = len({(puzzle["log"], puzzle["question"]) for puzzle in made})
    yield Figure(f"{name}: different puzzles in {len(made)}", different, at_least=0.9 * len(made))
    by_kind = defaultdict(list)
    for puzzle in made:
        by_kind[puzzle["kind"]].append(puzzle)
    score, rule = best_rule(made)
    each = "; ".join("{} {:.2f} by {}".format(kind, *best_rule(some)) for kind, some in sorted(by_kind.items()))
    yield Figure(f"{name}: score of the best rule of thumb", score, at_most=0.5, detail=f"by {rule} ({each})")


def is_faulted(puzzle):
    try:
        check(puzzle)
    except AssertionError as error:
        print(puzzle["kind"], puzzle["level"], puzzle["answer"], puzzle["log"], repr(error), sep="\n")
        return True
    return False


def best_rule(made):
    scores = list(map(rules_of_thumb, made))
    return max((statistics.mean(score[rule] for score in scores), rule) for rule in scores[0])


ALL = [puzzles]
