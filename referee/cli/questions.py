"""The questions of `referee table`, in words."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from referee.cli.common import say, show
from referee.display.reports import finding_lines
from referee.english import whom
from referee.events import Correct, Event, Gap
from referee.family.reasons import in_brief
from referee.formats.typed_writer import sentence
from referee.live import replies
from referee.live.mends import Mend
from referee.live.table import Table
from referee.live.wording import not_recorded_yet, numbered, put
from referee.model.game import Game
from referee.model.log import Log
from referee.verdict.finding_words import accusation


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
            how = f'Type "{replies.HAPPENED}", or the number of the slip. Press Enter to leave it open.'
            return Wording("which? ", f"{asked} {how}")
        case replies.WhichMend():
            otherwise = "Press Enter to withdraw the entry, or type it again as it should be."
            return Wording("which? ", f"If one is just what happened, type its number. {otherwise}")
        case replies.Unfinished():
            return Wording("rematch? [y/N] ", asked)
        case _:
            assert_never(question)


def print_grounds(question: replies.Query, table: Table) -> None:
    """What there is to read before the question is answered."""
    log = table.log
    match question:
        case replies.HeldBack(news):
            say(f"{news.told}. That would prove:")
            show(finding_lines(news.findings()))
            say()
        case replies.WhatHappened():
            _print_ways_to_settle(question, log)
        case replies.WhichMend(mends, clash, _, evidence):
            say(not_recorded_yet(question, table), style="bold")
            for reason in in_brief(clash.conflict.reasons, log.numbering) if clash.conflict else ():
                say(reason.text, indent=2)
            say("Any of these would explain it:")
            _print_numbered(mends, 1)
            _print_how_to_correct(evidence, log.game)
            if question.lacks_a_book:
                say(f'For another book, type it like "book {log.game.deck.ranks[0].lower()}".', indent=2)


def _print_ways_to_settle(question: replies.WhatHappened, log: Log) -> None:
    doubt, evidence, _, wrong, missing = question
    # The choices below say who pays.
    show(finding_lines([replace(accusation(doubt, log.numbering), consequences=())]))
    say()
    say("That is only a doubt so far. It rests on:")
    for entry in evidence.values():
        say(numbered(entry, log.game), indent=2)
    say(("It happened: ", "bold"), f'type "{replies.HAPPENED}". {doubt.consequence}')
    say("One of these moves is wrong:", style="bold")
    _print_numbered(wrong, 1)
    _print_how_to_correct(evidence, log.game)
    say("Something is missing:", style="bold")
    _print_numbered(missing, len(wrong) + 1)
    move, events = _whole_move(evidence, max(evidence))
    example = sentence(Correct(move, (Gap(), *events)), log.game)
    say(f'To put a move in yourself, type this with it in place of the dots: "{example}".', indent=2)


def _print_how_to_correct(evidence: replies.Evidence, game: Game) -> None:
    if evidence:
        example = sentence(Correct(*_whole_move(evidence, min(evidence))), game)
        say(f'To correct a move yourself, type this with your change: "{example}".', indent=2)


def _whole_move(evidence: replies.Evidence, place: int) -> tuple[int, tuple[Event, ...]]:
    """A correction replaces the whole of a move, with any entry that has been put in before it."""
    move = evidence[place].move
    return move, tuple(entry.event for entry in evidence.values() if entry.move == move)


def _print_numbered(mends: Sequence[Mend], first: int) -> None:
    for number, mend in enumerate(mends, first):
        say((f"{number}  ", "bold"), mend.text, indent=2)
