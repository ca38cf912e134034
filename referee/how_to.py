"""The parts of notes and errors that tell their reader to write a header's key, or to give an option.

That suits someone with a terminal and the file. A family on a phone has neither, so `web/page_words` has other words
for each of these.
"""

from enum import StrEnum


class HowTo(StrEnum):
    COUNT_A_RESULT = 'the log is not "kept: score". If only the score is written, add that to the header'
    COUNT_A_WINNER = 'If only the score is written, add "kept: score" to the header.'
    JUDGE_THE_PLAY = 'the log is "kept: score". To have the play judged, take that out of the header.'
    GUESS_SAFELY = 'Unless you are sure of it, first put "kept: by-hand" in the header.'
    SUPPLY_RULES = "Use --validators FILE.py, or in Python validators=."
    ALLOW_A_CHALLENGE = 'If it is a challenge, add "challenge: yes" to the header.'
    SCREEN_TYPED_LOGS = 'If every ask was written down, add --kept complete, or put "kept: complete" in each header.'
