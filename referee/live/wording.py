"""A scorekeeper's questions in words, less how to answer them, which depends on the screen."""

from typing import assert_never

from referee.english import does, listed, opening, subject
from referee.live import replies
from referee.live.table import ClashError
from referee.model.game import Game
from referee.model.log import Log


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


def not_recorded_yet(clash: ClashError, log: Log) -> str:
    why = f"clashes with {log.numbering.names(clash.lines)}" if clash.lines else "does not fit the log"
    return f"Move {len(log.events) + 1} is not recorded yet: it {why}."
