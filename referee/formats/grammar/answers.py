"""What an ask got, from the words that `<answer>` matched. They may say it several times over, but must agree."""

from referee.english import from_words
from referee.errors import LogError
from referee.events import Cards
from referee.formats.card_lists import UnclearAmount, amount_in
from referee.formats.grammar.clause import Clause
from referee.formats.grammar.guards import LATER
from referee.formats.grammar.slots import Misfit, TypedAmount
from referee.model.game import Game
from referee.model.spelling import plain_answer
from referee.model.vague import is_vague
from referee.user_text import quoted

IN_DOUBT = "a question mark leaves an answer or a card in doubt. Write what is sure, or else a gap."


def how_to_answer(game: Game) -> str:
    choices = 'a number, "go fish"' if game.rules.bare_ranks else "yes, no"
    return f"Write {choices} or the cards handed over."


def got_in(clause: Clause, wanted: str) -> Cards | int:
    _check_only_one_sense(clause, wanted)
    game = clause.game
    amounts = [_amount(amount, wanted, game) for amount in (*clause.all("amount"), *clause.all("bare amount"))]
    if clause.has("cards"):
        amounts.append(clause.cards() or ())
    if clause.has("one"):
        amounts.append(1 if game.rules.bare_ranks else plain_answer(True, wanted, game))
    if clause.has("two"):
        amounts.append(2)
    sizes = {amount if isinstance(amount, int) else len(amount) for amount in amounts}
    lists = {amount for amount in amounts if not isinstance(amount, int)}
    is_hit = clause.has("yes") or any(sizes) or (clause.has("handed") and not sizes)
    is_miss = clause.has("no") or 0 in sizes
    if len(sizes) > 1 or len(lists) > 1 or is_hit == is_miss:
        raise Misfit(f"the answer is not clear, since it says two things. {how_to_answer(game)}")
    if amounts:
        return lists.pop() if lists else amounts[0]
    if is_miss and game.rules.bare_ranks and clause.has("no-cards"):
        return ()  # As in JSON, where `got` may be an empty list as well as 0.
    return plain_answer(is_hit, wanted, game)


def _check_only_one_sense(clause: Clause, wanted: str) -> None:
    """Some of the words of an answer mean something else in the wrong company."""
    game, amounts = clause.game, clause.all("amount")
    fix = how_to_answer(game)
    if clause.has("pair") and (game.asking_rules.book_size == 2 or not game.rules.bare_ranks):
        raise Misfit(f'"a pair" could be two cards, or the book that one card made. {fix}')
    if any(clause.all("after a conjunction")) and not (clause.has("about-the-asked") or clause.has("target-speaks")):
        raise Misfit(f"this could say what the asker had, and not what was answered. {fix}")
    if clause.has("all-along") and not clause.has("yes"):
        raise Misfit(f"this says who had it, but not what was answered. {fix}")
    if clause.has("won") and not (amounts or clause.has("one")):
        raise Misfit(f"this could be the card or the game that was won. {fix}")
    if clause.has("order") and not clause.has("about-the-asked"):
        raise Misfit(f'"give" could be more of the question. {fix}')
    if clause.has("back") and clause.has("about-the-asker"):
        raise Misfit(f"this does not say who gave it back. {fix}")
    starts = [amount.start for amount in (*amounts, *clause.all("bare amount"))]
    if len(starts) > 1 and (clause.has("more") or LATER.intersection(clause.line.words[min(starts) : max(starts)])):
        raise Misfit("these numbers could be of the same cards, or of more. Write how many were handed over in all.")
    if len(starts) == 1 and clause.has_in_order("about-the-asker", "held") and not clause.has("about-the-asked"):
        raise Misfit(f"this could be how many the asker now has. {fix}")
    for amount in (*amounts, *clause.all("bare amount")):
        if clause.has("handed") and " " not in amount.text and clause.deck.names.find_rank(amount.text) != wanted:
            clause.check_no_plural(amount.text)
    for amount in amounts:
        # After an ask for threes, `his 3` is one card or three.
        is_the_rank = from_words(amount.text) is not None and clause.deck.names.find(amount.text) == wanted
        if is_the_rank and clause.has("owned"):
            raise Misfit(f"{quoted(amount.text)} could be the card, or how many. Write only how many.")


def _amount(amount: TypedAmount, wanted: str, game: Game) -> Cards | int:
    try:
        return amount_in(amount.text, wanted, game)
    except UnclearAmount:
        raise
    except LogError as error:
        raise Misfit(f"the answer {quoted(amount.text)} is not clear: {error.cause}") from None


def check_bare_amount(clause: Clause, wanted: str, got: Cards | int) -> None:
    """With no word before it, a number or a card may be more of the question: `for a 2`, `for 2 7s`, `for AS, KS`."""
    amount: TypedAmount | None = clause.get("bare amount")
    line, deck = clause.line, clause.deck
    if amount is None:
        return
    if clause.has("yes"):
        if not (isinstance(got, int) or is_vague(wanted, deck) or any(deck.answers(card, wanted) for card in got)):
            raise Misfit(f'{quoted(amount.text)} is not what was asked for. Leave out "yes", and name every card.')
        return
    if clause.situation.at_a_table and clause.has("terse"):
        if from_words(wanted) is not None and not line.marks_before(amount.start):
            clause.check_no_plural(amount.text)  # `ben 2 7s` is hardly an ask for twos.
        return
    marks = line.marks_before(amount.start)
    if not marks:
        is_answer = (
            " " not in amount.text and isinstance(got, int) and line.source(amount.start - 1, amount.start) != "a"
        )
    elif isinstance(got, int) or ":" in marks:
        is_answer = True
    else:
        is_answer = not is_vague(wanted, deck) and all(deck.answers(card, wanted) for card in got)
    if not is_answer:
        raise Misfit(
            f"{quoted(amount.text)} could be part of the question. If it is the answer, put a colon before it."
        )
