"""Proofs about an asking game: that an offence happened, that a log is impossible, or that a seat holds a card.

Start at `prover`.
"""
