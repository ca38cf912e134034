"""Learning from a game of any family: knowledge, lessons, practice and simulation."""
