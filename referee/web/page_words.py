"""Notes and errors for the reader of a page, who can tap but can give no option, and may never see a log's header."""

from referee.errors import LogError
from referee.how_to import HowTo
from referee.web.rule_labels import rule_label

_ON_ANY_PAGE = {
    HowTo.COUNT_A_RESULT: "the moves decide the score",
    HowTo.COUNT_A_WINNER: "A winner alone is enough where only the score is kept.",
    HowTo.JUDGE_THE_PLAY: "only the score is kept.",
    HowTo.GUESS_SAFELY: "Make one only if you are sure of it.",
    HowTo.SUPPLY_RULES: "Only someone who runs referee with the file of those rules can apply them.",
    HowTo.ALLOW_A_CHALLENGE: f'It is a challenge only with the house rule "{rule_label("challenge")}".',
    HowTo.SCREEN_TYPED_LOGS: "They are screened only if someone vouches that every ask was written down.",
}
_TICK_THE_SCORE = 'If there are no moves to check, tick "Only the score is written down"'
_WHILE_CHECKING = _ON_ANY_PAGE | {
    HowTo.COUNT_A_RESULT: f"the moves decide the score. {_TICK_THE_SCORE}",
    HowTo.COUNT_A_WINNER: f"{_TICK_THE_SCORE}.",
    HowTo.GUESS_SAFELY: 'Unless you are sure of it, use "Mend the log", which fines nobody.',
}


def for_a_page(sentences: str, *, checking: bool = False) -> str:
    """With `checking`, it is for "Check a log", and may point to that page's controls."""
    for typed, plain in (_WHILE_CHECKING if checking else _ON_ANY_PAGE).items():
        sentences = sentences.replace(typed, plain)
    return sentences


def reword_for_checking(error: LogError) -> None:
    for fault in (error, *error.others):
        fault.cause = for_a_page(fault.cause, checking=True)
