"""The limits on input and on work. Each is well above real use, and each refusal names its limit."""

LINE_LENGTH = 100_000
"""Characters in one line of a log."""

GAME_LENGTH = 50_000_000
"""Characters in the text of one game, or in one JSON document or workbook once unpacked."""

LOOK_AHEAD = 200
"""Lines at the top of a file in which its format, and its header or column names, are sought."""

NESTING = 32
"""Levels of lists and objects in one JSON value."""

NAME_LENGTH = 100
"""Characters in the name of a player, a card or a set."""

PLAYERS = 16

DECK_SIZE = 256

SET_SIZE = 13
"""Cards in one rank or set."""

EVENTS = 20_000
"""Events in one game."""

CHIPS = 1_000_000
"""Chips in one stake or penalty."""

ERRORS = 20
"""Faults of one file that are reported together."""

SOLVER_WORK = 200_000_000
"""Solver steps for one verdict. Steps are counted, not timed, so a busy machine gives the same verdict."""
