"""Measures each speed and memory target beside its baseline: `make bench [ONLY="NAME ..."]`.

It exits 1 if a target is missed. docs/benchmarks.md has the method and the figures.
"""

import sys

import archives
import bots
import by_hand
import coach
import course
import estimates
import forgetful
import load
import logged
import playing
import principles
import puzzles
import screen
import silent_books
import speed
import true_logs

MEASURES = {
    measure.__name__.replace("_", "-"): measure
    for module in (
        speed,
        forgetful,
        archives,
        bots,
        coach,
        estimates,
        principles,
        true_logs,
        by_hand,
        load,
        logged,
        screen,
        playing,
        course,
        puzzles,
        silent_books,
    )
    for measure in module.ALL
}


def main(names):
    if unknown := set(names) - set(MEASURES):
        sys.exit(f"No such measure: {', '.join(unknown)}. Choose from {', '.join(MEASURES)}.")
    missed = False
    for name in names or MEASURES:
        for figure in MEASURES[name]():
            print(f"{name:12} {figure}", flush=True)
            missed = missed or not figure.holds
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
