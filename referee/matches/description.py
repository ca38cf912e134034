"""The rules of an exchange or passing game, in words."""

from collections.abc import Iterator

from referee.english import counted, in_words, listed
from referee.family.family import describe_penalties, describe_stake
from referee.matches.rankings import RANKINGS
from referee.model.match_rules import ExchangeRules, PassingRules
from referee.model.offence_kinds import OffenceKind
from referee.model.rules import Rules

_SPARES = {
    "face-up": "A spare hand lies face up.",
    "offered": "A spare hand lies face down. Each player in turn may take it unseen, or pass; "
    "if all pass, it is turned up.",
    "dealer": "The dealer may swap hands with the spare unseen. Then the spare is faced.",
    "none": "The rest are the stock.",
    "pile": "The rest are the stock, and one card is turned up beside it.",
}
_HOLDERS = {"caller": "you have", "partner": "your partner has", "both": "you both have", "opponent": "an opponent has"}


def describe(rules: Rules) -> list[str]:
    assert isinstance(rules, ExchangeRules | PassingRules)
    rest, *play = _passing(rules) if isinstance(rules, PassingRules) else [*_exchanging(rules), _stakes(rules)]
    penalties = describe_penalties(rules, list(_possible_offences(rules)))
    return [f"Each player is dealt {in_words(rules.hand_size)} cards. {rest}", *play, *describe_stake(rules), penalties]


def _possible_offences(rules: ExchangeRules | PassingRules) -> Iterator[OffenceKind]:
    yield OffenceKind.PLAYED_AFTER_END
    if isinstance(rules, PassingRules):
        yield OffenceKind.FALSE_CALL
        if not rules.calls:  # A player who is out may still signal.
            yield OffenceKind.OUT_OF_TURN
        return
    yield OffenceKind.ILLEGAL_EXCHANGE
    if rules.turns:
        yield OffenceKind.OUT_OF_TURN
    if rules.top_hand:
        yield OffenceKind.UNSHOWN_HAND


def _exchanging(rules: ExchangeRules) -> Iterator[str]:
    yield _SPARES[rules.spare] + (" Partners sit opposite." if rules.partners else "")
    swap = f"swap {listed(map(in_words, rules.exchange), 'or')} with the spare"
    if not rules.turns:
        yield f"There are no turns: anyone may {swap}. When all stop, it is replaced."
    elif rules.spare == "none":
        price = "" if rules.lives else " (one chip to the dealer)"
        yield (
            f"On your turn, buy a card from the stock{price}, barter one with the player "
            "on your left, or knock, which ends play. A neighbour who will not barter knocks."
        )
    elif rules.spare == "pile":
        yield (
            "On your turn, knock; or draw from the stock or take the top discard, and then discard any card but one "
            "just taken. After a knock, every other player has one more turn. If the stock runs out, all show."
        )
    else:
        moves = f"{swap}{', pass,' if rules.may_pass else ','} or knock"
        yield f"On your turn, {moves}. After a knock, every other player has one more turn."
    if rules.knock == "after-swap":
        yield "You may also knock right after your own exchange."
    if rules.turns and rules.may_pass:
        yield "If all pass in a row, the spare is replaced; if the stock cannot do that, all show."
    if rules.top_hand:
        when = "" if rules.show_31 else " that was dealt"
        yield f"A {rules.top_hand.name}{when} must be shown at once. Showing one ends the deal."
    elif rules.closing_hand:
        yield f"Showing a {rules.closing_hand.name} ends the deal."
    for call, holder in rules.calls.items():
        yield f'Call "{call.replace("-", " ")}" if {_HOLDERS[holder]} {rules.goal.name}.'
    if rules.ranking:
        ties = " Ties go to the dealer, then leftwards." if rules.ties_to_dealer else ""
        yield RANKINGS[rules.ranking].description + ties


def _stakes(rules: ExchangeRules) -> str:
    if rules.calls:
        right = "a point, or two if it is double" if rules.most_lost > 1 else "a point"
        return f"A right call costs the other side {right}; a wrong one costs yours one. {'-'.join(rules.word)} loses."
    if rules.lives:
        others = f"; against a {rules.beats_all.name}, everyone else does" if rules.beats_all else ""
        knocker = {
            "like-others": "",
            "alone": "A knocker who is worst alone loses two, and one who ties loses none. ",
            "always-two": "A knocker who loses, even in a tie or against a 31, loses two. ",
        }[rules.knocker]
        return (
            f"The worst hand loses one of {counted(rules.lives, 'life', 'lives')}{others}. {knocker}"
            "With none left you swim, and one more loss puts you out. The last player in wins."
        )
    if rules.stakes == "worst-pays":
        return "Each worst hand pays one chip to every other player."
    return f"Each player antes {counted(rules.ante, 'chip')}, and the best hand takes the pool."


def _passing(rules: PassingRules) -> Iterator[str]:
    yield "The deck has one rank for each player who is in." if rules.rank_each else "The rest are out of play."
    yield "Everyone passes one card, face down, to the left at once."
    if rules.calls:
        tie = " Of those who call after the same pass, the highest cards win." if rules.tie == "high-card" else ""
        yield f"The first to call with {rules.goal.name} wins.{tie}"
    else:
        yield (
            f"Whoever has {rules.goal.name} signals, and the last to follow takes a letter; a false first signal "
            f"takes it instead. {'-'.join(rules.word)} puts a player out. The last player in wins."
        )
