"""The questions of `referee table`, in words."""

from typing import NamedTuple, assert_never

from referee.cli.common import say
from referee.cli.reports import print_findings
from referee.english import does, lines_named, listed, opening, subject, whom, whose
from referee.live import replies
from referee.model.game import Game


class Wording(NamedTuple):
    """What stands before the cursor, and the line above it that says how to answer."""

    label: str
    line: str


def wording(question: replies.Query, game: Game) -> Wording:
    deck = game.deck
    match question:
        case replies.HeldBack():
            return Wording("slip? ", 'If that was a slip, type "slip". To let it stand, press Enter or go on.')
        case replies.WhoMoved(players, usual):
            enter = f" Press Enter for {whom(usual)}." if usual else ""
            return Wording("who? ", f"Whose move was that: {listed(map(subject, players), 'or')}?{enter}")
        case replies.BookDue(book):
            cards = deck.some(book.rank, game.asking_rules.cards_in_book(len(deck.sets[book.rank])))
            return Wording("book? [Y/n] ", opening(f"{does(book.player, 'has')} {cards}. Book?"))
        case replies.BookFirst(book, line):
            ask = f"the ask at line {line}" if line else "this ask"
            did = f"Did {subject(book.player)} lay down a book of {deck.many(book.rank)} before {ask}?"
            return Wording("book first? [y/n] ", did)
        case replies.CountWanted(player, cards):
            given = "" if cards is None else f": the log gives {whom(player)} {cards}"
            count = f"Count {whose(player)} cards{given}. Type the number, or press Enter to leave it in doubt."
            return Wording(f"{whose(player)} cards? ", count)
        case replies.WhichMend(_, clash):
            otherwise = "withdraw the entry" if clash else "leave it in doubt"
            slip = "type it again as it should be" if clash else 'type "slip"'
            how = f"If one is just what happened, type its number. Press Enter to {otherwise}, or {slip}."
            return Wording("which? ", how)
        case replies.Unfinished():
            return Wording("rematch? [y/N] ", "This game is not finished. Start the next all the same?")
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
                why = f"clashes with {lines_named(clash.lines)}" if clash.lines else "does not fit the log"
                say(f"Not recorded yet: that {why}.", style="bold")
            for reason in clash.conflict.reasons if clash and clash.conflict else ():
                say(reason.text, indent=2)
            say("Any of these would explain it:")
            for number, mend in enumerate(mends, 1):
                say((f"{number}  ", "bold"), mend.text, indent=2)
            if question.lacks_a_book:
                say(f'For another book, type it like "book {game.deck.ranks[0].lower()}".', indent=2)
