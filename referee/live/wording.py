"""A scorekeeper's questions in words, less how to answer them, which depends on the screen."""

from typing import assert_never

from referee.english import does, listed, opening, subject
from referee.events import Correct
from referee.live import replies
from referee.live.table import Table
from referee.model.game import Game
from referee.model.log import Entry
from referee.model.narration import tell


def put(question: replies.Query, game: Game) -> str:
    deck = game.deck
    match question:
        case replies.HeldBack():
            return "Was that a slip?"
        case replies.WhoMoved(players):
            return f"Whose move was that: {listed(map(subject, players), 'or')}?"
        case replies.BookDue(book):
            cards = deck.some(book.rank, game.asking_rules.cards_in_book(len(deck.sets[book.rank])))
            return opening(f"{does(book.player, 'has')} {cards}. Book?")
        case replies.BookFirst(book, move):
            ask = f"the ask at move {move}" if move else "this ask"
            return f"Did {subject(book.player)} lay down a book of {deck.many(book.rank)} before {ask}?"
        case replies.WhatHappened():
            return "Did that happen, or is there a slip in the record?"
        case replies.WhichMend():
            return "Is one of these just what happened?"
        case replies.Unfinished():
            return "This game is not finished. Start the next all the same?"
        case _:
            assert_never(question)


def not_recorded_yet(question: replies.WhichMend, table: Table) -> str:
    log, lines, held = table.log, question.clash.lines, question.held
    if isinstance(held, Correct):
        why = f"{log.numbering.names(lines)} could not be true as written" if lines else "the game would be impossible"
        return f"The change to move {held.move} is not recorded yet: with it, {why}."
    why = f"clashes with {log.numbering.names(lines)}" if lines else "does not fit the log"
    told = tell(table.replay.seen(held, table.replay.sight), log.game.deck)
    return f"Move {len(log.events) + 1} is not recorded yet: {told}. It {why}."


def numbered(entry: Entry, game: Game) -> str:
    """`Move 8: Ann asks Ben for 5♠, and gets it.` The entry must be as the table saw it."""
    return f"Move {entry.move}: {tell(entry.event, game.deck)}."
