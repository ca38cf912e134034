"""Puzzles for the asking games. Start at `setter`.

A `Viewpoint` is a position as its solver sees it. Each of `reveals`, `holder`, `book` and `cheat` looks in one for
puzzles of its kind. The answers come from the tracker, the proofs from the prover, and the deals that answer a wrong
choice from z3, so no rule of a game is stated here.
"""
