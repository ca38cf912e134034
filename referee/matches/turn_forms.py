"""A turn with dealt cards in an exchange or a passing game, as choices to tap. Only lawful moves are offered."""

from collections.abc import Iterator, Sequence

from referee import events
from referee.english import capitalised, in_words
from referee.events import Cards
from referee.family.dealer import Fan, Turn, grouped
from referee.family.forms import Blank, Form, Place, Spot, Tap, form
from referee.family.offers import OpenMove
from referee.matches.bots import Matter
from referee.matches.rankings import RANKINGS
from referee.model.match_rules import MatchRules
from referee.model.shapes import SEVEN_OF_A_SUIT

_IN_THE_HAND = "Tap it in your hand."


def fan(turn: Turn) -> Fan:
    """By suit where that is what counts, and otherwise by rank. A hand has a worth if it could be shown down."""
    deck, rules = turn.game.deck, turn.game.rules
    assert isinstance(rules, MatchRules)
    hand = deck.in_order(turn.hand)
    scale = RANKINGS[rules.ranking] if events.Knock in rules.events else None
    by_suit = scale.adds_up_suits if scale else rules.goal == SEVEN_OF_A_SUIT
    groups = grouped(hand, (lambda card: card[-1]) if by_suit else deck.rank_of)
    return Fan(groups, scale.worth(hand).name if scale and len(hand) == rules.hand_size else "")


def turn_forms(turn: Turn) -> Iterator[Form]:
    by_kind: dict[str, list[OpenMove]] = {}
    for move in turn.moves:
        by_kind.setdefault(move.event, []).append(move)
    yield from _swaps(turn, by_kind.get("swap", []))
    if "draw" in by_kind or "take" in by_kind:
        yield _draw_or_take(by_kind.get("draw", []) + by_kind.get("take", []))
    if discards := by_kind.get("discard"):
        yield form("Discard", events.Discard, _parting(_IN_THE_HAND, ("card",), discards), place="open")
    if passes := by_kind.get("pass-cards"):
        yield form(
            "Pass a card", events.PassCards, _parting(_IN_THE_HAND, ("cards", turn.player), passes), place="open"
        )
    if barters := by_kind.get("barter"):
        yield form("Barter", events.Barter, _parting("Tap a card to barter it.", ("give",), barters), place="open")
    if buys := by_kind.get("buy"):
        yield _buy(buys)
    if "knock" in by_kind:
        yield form("Refuse, and knock" if turn.matter == Matter.BARTER else "Knock", events.Knock, place="beside")
    if "pass" in by_kind:
        yield form("Pass", events.Pass, place="beside")
    yield from (_call(call, turn) for call in by_kind.get("call", []))


def _swaps(turn: Turn, swaps: Sequence[OpenMove]) -> Iterator[Form]:
    """One for one is made on the cards themselves. Each other size has a button."""
    for size in sorted({len(swap.give) for swap in swaps}):
        if size == len(turn.hand):
            label = "Swap all" if turn.spare else "Take the spare unseen"
            yield form(label, events.Swap, place="beside", give=None)
            continue
        cards = "a card" if size == 1 else f"{in_words(size)} cards"
        give = _pick(f"To swap, tap {cards} in your hand.", "give", turn.hand, size, "hand")
        take = _pick(f"Now tap {cards} in the spare.", "take", turn.spare, size, "spare")
        yield form(f"Swap {in_words(size)}", events.Swap, give, take, place="open" if size == 1 else "beside")


def _pick(prompt: str, key: str, cards: Cards, number: int, spot: Spot) -> Blank:
    return Blank(prompt, (key,), [Tap(value=card, card=card, at=spot) for card in cards], number, number)


def _parting(prompt: str, path: tuple[str, ...], moves: Sequence[OpenMove]) -> Blank:
    """The one card that leaves the hand."""
    return Blank(prompt, path, [Tap(value=move.give[0], card=move.give[0], at="hand") for move in moves])


def _draw_or_take(moves: Sequence[OpenMove]) -> Form:
    taps = []
    for move in moves:
        if move.take:
            (card,) = move.take
            top = Blank("Which card?", ("card",), [Tap(value=card, card=card)], settled=True)
            taps.append(Tap(value=move.event, card=card, at="spare", then=[top]))
        else:
            taps.append(Tap("Draw from the stock", move.event, at="stock"))
    return Form("Take a card", {}, [Blank("Tap the stock or the discard.", ("event",), taps)], "open")


def _buy(buys: Sequence[OpenMove]) -> Form:
    """First the decision to buy, and once the card has been seen, the one to put under the stock."""
    if bought := buys[0].take:
        return form("Buy", events.Buy, _parting(_IN_THE_HAND, ("give",), buys), place="open", take=bought[0])
    return form("Buy a card", events.Buy, place="beside")


def _call(call: OpenMove, turn: Turn) -> Form:
    """A wrong call is costly, so only the one that a sign invites is near at hand."""
    against = f" against {call.target}" if call.target else ""
    label = f'Call "{capitalised((call.wanted or "").replace("-", " "))}"{against}'
    place: Place = "beside" if call == turn.invited else "more"
    return form(label, events.Call, place=place, call=call.wanted, against=call.target)
