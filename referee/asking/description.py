"""The rules of an asking game, in words."""

from referee.asking.offences import in_force
from referee.english import counted, in_words
from referee.family.family import describe_penalties, describe_stake
from referee.model.asking_rules import AskingRules
from referee.model.offence_kinds import PROCEDURE, OffenceKind


def describe(rules: AskingRules) -> list[str]:
    play = _describe_claims(rules) if rules.teams else _describe_stock(rules) + _describe_books(rules)
    return [*_describe_asking(rules), *play, *_describe_chips(rules)]


def _describe_asking(rules: AskingRules) -> list[str]:
    if rules.deal == "all":
        deal = "All the cards are dealt."
    else:
        fewer = f" ({rules.small_table_deal} with two or three players)" if rules.small_table_deal else ""
        deal = f"Each player is dealt {counted(rules.deal, 'card')}{fewer}. The rest are the stock."
    word = "set" if rules.teams else "rank"
    of_rank = f"any {word}" if rules.ask_without_rank else f"a {word} that you hold"
    if rules.ask == "rank":
        ask = f"{of_rank}. They hand over {'all they have' if rules.give == 'all' else 'one card'}"
    else:
        held = "even one that you hold" if rules.ask_held else "not one that you hold"
        ask = f"a card, {held}, of {of_rank}. They hand it over"
    after_hit = "you go on" if rules.after_hit == "asker" else "the turn goes to the player on your left"
    after_miss = {
        "left": "the player on your left",
        "asked": "the player whom you asked",
        "team": "any opponent who has cards",
    }[rules.after_miss]
    return [
        f"{deal} {'The dealer' if rules.teams else 'The player on the left of the dealer'} starts.",
        f"Ask {'an opponent who has cards' if rules.teams else 'another player'} for {ask}, and {after_hit}.",
        f"After a miss{'' if rules.deal == 'all' else ' you draw a card, and'} the turn goes to {after_miss}.",
    ]


def _describe_stock(rules: AskingRules) -> list[str]:
    told = []
    if rules.deal != "all" and rules.lucky_draw != "none":
        only = ", and it completes the book" if rules.lucky_draw == "book" else ""
        told.append(f"If you draw what you asked for{only}, show it and go on.")
    if rules.deal != "all" and rules.refills:
        then = "then ask" if rules.after_refill == "ask" else "and your turn ends"
        if rules.refills_at_once:
            ends = " If it was your turn, that ends it." if rules.after_refill == "pass" else ""
            told.append(f"As soon as your hand is empty, draw {in_words(rules.refill)}.{ends}")
        else:
            told.append(f"If you have no cards on your turn, draw {in_words(rules.refill)}, {then}.")
    return told


def _describe_books(rules: AskingRules) -> list[str]:
    book = f"{in_words(rules.book_size)} cards of a rank" if rules.book_size else "all the cards of a rank"
    shown = {
        "at-once": "Show it before the next ask",
        "optional": "Show it when you like",
        "automatic": "It leaves your hand at once, whether or not the log says so",
    }[rules.show_books]
    end = {
        "all-books": "all books are made",
        "first-out": "a hand is empty",
        "first-out-or-stock": "a hand or the stock is empty",
        "first-out-by-book": "a book empties a hand",
    }[rules.ends]
    winner = f"Most {_scored_in(rules)} wins" if rules.wins == "most-books" else "The player who went out wins"
    extras = {
        "If you make a book on your turn, the turn goes to the player on your left.": rules.after_book == "left",
        "If the cards handed over make a book, you go on.": rules.after_book == "asker" and rules.after_hit == "left",
        "A book scores its number, and jacks to aces score 11 to 14.": rules.book_points == "rank",
    }
    return [
        f"A book is {book}. {shown}.",
        *(sentence for sentence, applies in extras.items() if applies),
        f"The game ends when {end}. {winner}.",
    ]


def _scored_in(rules: AskingRules) -> str:
    return "points" if rules.counts_points else "books"


def _describe_claims(rules: AskingRules) -> list[str]:
    when = "On your turn" if rules.claim == "own-turn" else "At any time"
    wrong = "they do" if rules.wrong_claim == "opponents" else "your team loses a point"
    as_wrong = "the opponents do too" if rules.wrong_claim == "opponents" else "it loses one too"
    misplaced = "nobody scores" if rules.misplaced == "cancelled" else as_wrong
    end = "one team cannot be caught" if rules.ends == "majority" else "all sets are claimed"
    score = "Most points" if rules.counts_points else "The team with most sets"
    extras = {
        "A high set scores two.": rules.set_points == "high-double",
        "If you hold a whole set, claim it before you ask.": rules.must_claim,
        "After a right claim, any teammate with cards may go on.": rules.after_claim == "team",
        f"To challenge, name only opponents. If you are right you score the set, and if not {wrong}.": rules.challenge,
    }
    return [
        "Two teams sit alternately. A player with no cards passes the turn to any teammate.",
        f"{when} you may claim a set by naming who in your team holds each card. If you are right, your "
        f"team scores it; if an opponent held a card, {wrong}; if you misplaced one, {misplaced}.",
        *(sentence for sentence, applies in extras.items() if applies),
        f"The game ends when {end}. {score} wins.",
    ]


def _describe_chips(rules: AskingRules) -> list[str]:
    told = []
    if rules.book_chips:
        told.append(f"Each book collects {counted(rules.book_chips, 'chip')} from each other player.")
    if rules.bonus:
        chips = counted(rules.bonus, "chip")
        told.append(f"Having the most {_scored_in(rules)} collects {chips} from each other player.")
    told += describe_stake(rules)
    told.append(describe_penalties(rules, _possible_offences(rules)))
    if rules.concealment == "once":
        told.append("Withholding the same card again is not charged again.")
    if rules.proof_limit is not None:
        told.append(f"An offence proven more than {counted(rules.proof_limit, 'ask')} later is not charged.")
    return told


def _possible_offences(rules: AskingRules) -> set[str]:
    kinds = {*PROCEDURE, *(offence.kind for offences in in_force(rules).values() for offence in offences)}
    return kinds - {OffenceKind.UNSHOWN_DRAW, OffenceKind.EXTRA_DRAW} if rules.deal == "all" else kinds
