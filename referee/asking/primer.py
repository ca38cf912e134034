"""How to play an asking game, in five lines for a beginner. `description` has the rules in full."""

from referee.english import in_words
from referee.family.primer import Primer, seating
from referee.model.asking_rules import AskingRules
from referee.model.cards import Deck
from referee.model.game import Game


def primer(game: Game, player: str | None) -> Primer:
    rules, deck = game.asking_rules, game.deck
    lines = _goal(rules, deck), _ask(rules, deck), _hit(rules), _miss(rules), _end(rules)
    return Primer(lines, seating(game, player))


def _goal(rules: AskingRules, deck: Deck) -> str:
    rank = deck.ranks[0]
    size = len(deck.sets[rank])
    example = f"{'both' if size == 2 else f'all {in_words(size)}'} {deck.many(rank)}"
    if rules.teams:
        cards = f"{deck.show(deck.sets[rank][0])} to {deck.show(deck.sets[rank][-1])}"
        return f"Your team collects sets, such as {example}, {cards}."
    if rules.cards_in_book(size) < size:
        example = deck.some(rank, rules.cards_in_book(size))
    return f"Collect books. A book is cards that belong together, such as {example}."


def _ask(rules: AskingRules, deck: Deck) -> str:
    rank, who = deck.ranks[0], "a player of the other team" if rules.teams else "another player"
    if rules.bare_ranks:
        example, what = deck.many(rank), f"a kind of card, such as {deck.many(rank)}"
    else:
        example = deck.show(deck.sets[rank][0])
        what = f"one card{'' if rules.ask_held else ' that you do not have'}, such as {example}"
    need = "" if rules.ask_without_rank else f" To ask for {example}, you must hold {deck.show(rank)}."
    return f"On your turn, ask {who} for {what}.{need}"


def _hit(rules: AskingRules) -> str:
    then = "you ask again" if rules.after_hit == "asker" else "the player on your left goes next"
    if rules.after_book != "unchanged" and rules.after_book != rules.after_hit:
        then += ", unless that makes a book"
    if not rules.bare_ranks:
        return f"If they have it, they must give it to you, and {then}."
    return f"If they have any, they must give you {'them all' if rules.give == 'all' else 'one'}, and {then}."


def _miss(rules: AskingRules) -> str:
    goes_next = {
        "left": "the player on your left goes next",
        "asked": "it is their turn",
        "team": "anyone of their team goes next",
    }[rules.after_miss]
    if rules.deal == "all":
        return f"If not, {goes_next}."
    lucky = {
        "none": "",
        "any": " But if you draw what you asked for, you go again.",
        "book": " But if you draw what you asked for and it makes a book, you go again.",
    }[rules.lucky_draw]
    return f"If not, you draw a card, and {goes_next}.{lucky}"


def _end(rules: AskingRules) -> str:
    if rules.teams:
        most = "points" if rules.counts_points else "sets"
        risk = " A wrong claim costs a point." if rules.wrong_claim == "minus-one" else ""
        claim = "When your team has a whole set, claim it by saying who holds each card."
        return f"{claim}{risk} The team with most {most} wins."
    if rules.wins == "first-out":
        how = " by laying down a book" if rules.ends == "first-out-by-book" else ""
        return f"Books are laid down. The first player to run out of cards{how} wins."
    when = {
        "first-out": "someone runs out of cards",
        "first-out-or-stock": "a hand or the pile runs out",
        "first-out-by-book": "a book empties someone's hand",
    }.get(rules.ends, "all the books are made")
    if rules.book_points == "rank":
        return f"A book scores its number, and jacks to aces 11 to 14. When {when}, the highest score wins."
    return f"When {when}, whoever has most books wins."
