"""Fits the coach's numbers by having it play against many styles of bot: `python -m fitting [GAME ...]`."""
