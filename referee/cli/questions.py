"""The questions of `referee table`, in words."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from referee.cli.common import say
from referee.cli.reports import print_doubt, print_findings
from referee.english import whom
from referee.events import Correct
from referee.formats.typed_writer import sentence
from referee.live import replies
from referee.live.mends import Mend
from referee.live.wording import not_recorded_yet, put
from referee.model.game import Game
from referee.model.log import Log
from referee.model.narration import tell


class Wording(NamedTuple):
    """What stands before the cursor, and the line above it that says how to answer."""

    label: str
    line: str


def wording(question: replies.Query, game: Game) -> Wording:
    asked = put(question, game)
    match question:
        case replies.HeldBack():
            return Wording("slip? ", 'If that was a slip, type "slip". To let it stand, press Enter or go on.')
        case replies.WhoMoved(_, usual):
            return Wording("who? ", f"{asked} Press Enter for {whom(usual)}." if usual else asked)
        case replies.BookDue():
            return Wording("book? [Y/n] ", asked)
        case replies.BookFirst():
            return Wording("book first? [y/n] ", asked)
        case replies.WhatHappened():
            how = f'Type "{replies.HAPPENED}", or a number. Press Enter to leave it open.'
            return Wording("which? ", f"{asked} {how}")
        case replies.WhichMend():
            otherwise = "Press Enter to withdraw the entry, or type it again as it should be."
            return Wording("which? ", f"If one is just what happened, type its number. {otherwise}")
        case replies.Unfinished():
            return Wording("rematch? [y/N] ", asked)
        case _:
            assert_never(question)


def print_grounds(question: replies.Query, log: Log) -> None:
    """What there is to read before the question is answered."""
    match question:
        case replies.HeldBack(news):
            say(f"{news.told}. That would prove:")
            print_findings(news, news.disputes, log.numbering)
            say()
        case replies.WhatHappened():
            _print_ways_to_settle(question, log)
        case replies.WhichMend(mends, clash):
            say(not_recorded_yet(clash, log), style="bold")
            for reason in clash.conflict.reasons if clash.conflict else ():
                say(reason.text, indent=2)
            say("Any of these would explain it:")
            _print_numbered(mends, 1)
            if question.lacks_a_book:
                say(f'For another book, type it like "book {log.game.deck.ranks[0].lower()}".', indent=2)


def _print_ways_to_settle(question: replies.WhatHappened, log: Log) -> None:
    doubt, evidence, wrong, missing = question
    print_doubt(doubt, log.numbering)
    if not doubt.reasons:  # Otherwise the proof has named the moves.
        for event, move, _ in evidence.values():
            say(f"Move {move}: {tell(event, log.game.deck)}.", indent=2)
    say()
    say(("It happened. ", "bold"), doubt.consequence)
    say("One of these moves is wrong:", style="bold")
    _print_numbered(wrong, 1)
    event, move, _ = evidence[min(evidence)]
    example = sentence(Correct(move, (event,)), log.game)
    say(f'{"Or type" if wrong else "Type"} it as it should be, like "{example}".', indent=2)
    if missing:
        say("Something is missing:", style="bold")
        _print_numbered(missing, len(wrong) + 1)


def _print_numbered(mends: Sequence[Mend], first: int) -> None:
    for number, mend in enumerate(mends, first):
        say((f"{number}  ", "bold"), mend.text, indent=2)
