"""How to play an exchange or passing game, in five lines for a beginner. `description` has the rules in full."""

from referee.english import counted, in_words, listed
from referee.family.primer import Primer, seating
from referee.matches.rankings import RANKINGS
from referee.model.game import Game
from referee.model.match_rules import ExchangeRules, PassingRules

_Lines = tuple[str, str, str, str, str]

_MIDDLE = {
    "face-up": "Spare cards lie face up in the middle.",
    "offered": "A spare hand lies face down. You may take it in place of yours; if nobody does, it is turned up.",
    "dealer": "A spare hand lies in the middle. The dealer may take it unseen, and then the spare is turned up.",
    "none": "The other cards lie face down, as the stock.",
    "pile": "The other cards lie face down, as the stock, with one face up beside them.",
}
_WHO_HAS_IT = {"caller": "you have", "partner": "your partner has", "both": "you both have", "opponent": "a rival has"}


def primer(game: Game, player: str | None) -> Primer:
    rules = game.rules
    assert isinstance(rules, ExchangeRules | PassingRules)
    if isinstance(rules, PassingRules):
        lines = _passing(rules)
    elif rules.calls:
        lines = _racing(rules)
    else:
        goal = f"You have {in_words(rules.hand_size)} cards. {RANKINGS[rules.ranking].for_beginners}"
        lines = goal, _MIDDLE[rules.spare], _turn(rules), _knocking(rules), _stakes(rules)
    return Primer(lines, seating(game, player))


def _swap(rules: ExchangeRules) -> str:
    numbers = ("all" if number == rules.hand_size else in_words(number) for number in rules.exchange)
    return f"swap {listed(numbers, 'or')} of your cards with the spare"


def _turn(rules: ExchangeRules) -> str:
    if rules.spare == "none":
        return "On your turn, buy a card from the stock, or barter: trade one with the player on your left."
    if rules.spare == "pile":
        return "On your turn, draw from the stock or take the face-up card. Then discard a card."
    return f"On your turn, {_swap(rules)}{', or pass' if rules.may_pass else ''}."


def _knocking(rules: ExchangeRules) -> str:
    when = "on your turn, before or after a swap" if rules.knock == "after-swap" else "instead"
    then = "all show their cards" if rules.spare == "none" else "the others get one more turn, and all show their cards"
    at_once = f" A hand of {rules.closing_hand.name} may end it sooner." if rules.closing_hand else ""
    return f"If you like your hand, knock {when}. Then {then}.{at_once}"


def _stakes(rules: ExchangeRules) -> str:
    if rules.lives:
        lives = counted(rules.lives, "life", "lives")
        two = "" if rules.knocker == "like-others" else ", or two if you knocked"
        return (
            f"The worst hand loses a life{two}. You have {lives}, and a loss with none left puts you out. Last in wins."
        )
    if rules.stakes == "worst-pays":
        return "The worst hand pays a chip to every other player."
    return f"Everyone puts in {counted(rules.ante, 'chip')}, and the best hand wins them all."


def _racing(rules: ExchangeRules) -> _Lines:
    calls = (f'"{call.replace("-", " ")}" if {_WHO_HAS_IT[holder]} it' for call, holder in rules.calls.items())
    return (
        f"You have {in_words(rules.hand_size)} cards. Collect {rules.goal.name}.",
        f"There are no turns: at any time you may {_swap(rules)}, which lies face up.",
        f"When you have {rules.goal.name}, you make a secret sign to your partner.",
        f"Call {listed(calls, 'or')}.",
        f"A right call gives the other side a letter, and a wrong one gives yours one. {'-'.join(rules.word)} loses.",
    )


def _passing(rules: PassingRules) -> _Lines:
    goal = f"You have {in_words(rules.hand_size)} cards. Collect {rules.goal.name}."
    passing = "Everyone passes one card to the left, face down, at the same time."
    getting = "You pick up the card from your right, and everyone passes again."
    if rules.calls:
        call = next(iter(rules.calls)).replace("-", " ")
        tie = ", and if two call together, the higher cards do" if rules.tie == "high-card" else ""
        return (
            goal,
            passing,
            getting,
            f'When you have {rules.goal.name}, call "{call}".',
            f"The first to call wins{tie}.",
        )
    return (
        goal,
        passing,
        getting,
        f"Whoever has {rules.goal.name} gives a signal, and everyone copies it.",
        f"The last to copy takes a letter. {'-'.join(rules.word)} puts you out, and the last player in wins.",
    )
