"""A game as it is played: the table, its file, and the moves open."""
