"""The limits on input and on work. Each is well above real use, and each refusal names its limit."""

LINE_LENGTH = 100_000
"""Characters in one line of a log."""

PHRASE_LENGTH = 1_000
"""Characters in a line that a phrase book is to match."""

GAME_LENGTH = 50_000_000
"""Characters in the text of one game, or in one JSON document or workbook once unpacked."""

LOOK_AHEAD = 200
"""Lines at the top of a file in which its format, and its header or column names, are sought."""

ENCODING_SAMPLE = 1_000_000
"""Bytes at the top of a file from which its encoding is told."""

COLUMNS = 256
"""Columns of a table."""

CELL_LENGTH = 32_767
"""Characters in one cell of a workbook that is written. The limit is Excel's."""

NESTING = 32
"""Levels of lists and objects in one JSON value."""

NAME_LENGTH = 100
"""Characters in the name of a player, a card or a set."""

PLAYERS = 16

NICKNAMES = 100

DECK_SIZE = 256
"""Cards in a deck, and so in any list of cards."""

SET_SIZE = 13
"""Cards in one rank or set."""

EVENTS = 20_000
"""Events in one game."""
DEALT_EVENTS = 5000
"""A dealt game that has gone on so long is stopped, since players who only repeat themselves would never end it."""

CHIPS = 1_000_000
"""Chips in one stake or penalty."""
DEBT = 1_000_000_000_000
"""Chips in one payment that settles up."""

ERRORS = 200
"""Faults of one file that are reported together."""

QUOTED_LINE = 120
"""Characters of a line that an error quotes."""

SENTENCE_WORK = 200_000
"""Steps in the search for the readings of one typed line."""

SOLVER_WORK = 200_000_000
"""Solver steps for one verdict. Steps are counted, not timed, so a busy machine gives the same verdict."""

COUNTING_WORK = 20_000_000
"""The share of that for counting the books that left in silence."""

MENDING_WORK = 12_000_000
"""Solver steps for the search for one log's slips."""

SUGGESTING_WORK = 4_000_000
"""The share of that for one doubt's or one conflict's suggestions, which come unasked."""

SUGGESTING_WORK_PER_ENTRY = 100_000
"""A short log gets only so much of that for each of its entries."""

PUZZLES = 1_000
"""Puzzles on one worksheet, or from one command."""

# The server

REQUEST_BYTES = 64_000
"""Bytes in the body of a request, unless that is a log."""

LOG_BYTES = 4_000_000
"""Bytes in a log that is sent to be audited or reviewed."""

OPEN_TABLES = 100
"""Tables that are open at once. An idle one is closed to make room."""

IDLE_SECONDS = 600
"""How long a table must have had no request and no listener to be idle."""

LISTENERS = 20
"""Live streams that are open with one key at one table."""

STUDIES = 2
"""Audits and reviews at once."""

COACHINGS = 8
"""Hints and lessons at once, of which all but two wait their turn."""

STUDY_SECONDS = 300
"""How long one audit, review, hint or lesson may take."""
