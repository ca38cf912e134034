"""The command."""

import argparse
from pathlib import Path

from fitting.plans import PLANS, fit
from referee.asking.coach import models

parser = argparse.ArgumentParser(prog="python -m fitting")
parser.add_argument("games", nargs="*", default=list(PLANS), help=", ".join(PLANS))
parser.add_argument("--seed", type=int, default=2026)
parser.add_argument("--into", type=Path, default=Path(models.__file__).with_name("fitted"))
options = parser.parse_args()
for name in options.games:
    fit(PLANS[name], options.seed, options.into / f"{name}.npz")
