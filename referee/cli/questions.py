"""The questions of `referee table`, in words."""

from typing import NamedTuple, assert_never

from referee.cli.common import say
from referee.cli.reports import print_findings
from referee.english import whom, whose
from referee.live import replies
from referee.live.wording import not_recorded_yet, put
from referee.model.game import Game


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
        case replies.CountWanted(player):
            return Wording(f"{whose(player)} cards? ", f"{asked} Type the number, or press Enter to leave it in doubt.")
        case replies.WhichMend(_, clash):
            otherwise = "withdraw the entry" if clash else "leave it in doubt"
            slip = "type it again as it should be" if clash else 'type "slip"'
            how = f"If one is just what happened, type its number. Press Enter to {otherwise}, or {slip}."
            return Wording("which? ", how)
        case replies.Unfinished():
            return Wording("rematch? [y/N] ", asked)
        case _:
            assert_never(question)


def print_grounds(question: replies.Query, game: Game) -> None:
    """What there is to read before the question is answered."""
    match question:
        case replies.HeldBack(news):
            say(f"{news.told}. That would prove:")
            print_findings(news, news.disputes)
            say()
        case replies.WhichMend(mends, clash):
            if clash:
                say(not_recorded_yet(clash), style="bold")
            for reason in clash.conflict.reasons if clash and clash.conflict else ():
                say(reason.text, indent=2)
            say("Any of these would explain it:")
            for number, mend in enumerate(mends, 1):
                say((f"{number}  ", "bold"), mend.text, indent=2)
            if question.lacks_a_book:
                say(f'For another book, type it like "book {game.deck.ranks[0].lower()}".', indent=2)
