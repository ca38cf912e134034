"""A turn with dealt cards in an asking game, as choices to tap. Only lawful moves are offered."""

from collections.abc import Iterator, Sequence

from referee.events import Ask, Claim, PassTurn
from referee.family.dealer import Fan, Turn, grouped
from referee.family.forms import Blank, Form, Place, Tap, form, seats
from referee.family.offers import OpenMove
from referee.model.narration import asked_for


def fan(turn: Turn) -> Fan:
    deck = turn.game.deck
    return Fan(grouped(deck.in_order(turn.hand), deck.rank_of))


def turn_forms(turn: Turn) -> Iterator[Form]:
    asks = [move for move in turn.moves if move.event == "ask"]
    mates = [move.target for move in turn.moves if move.event == "pass-turn" and move.target]
    sets = [move.set for move in turn.moves if move.set]
    if mates:
        yield form("Pass the turn", PassTurn, seats("Tap a teammate.", "to", mates), place="open")
    if asks:
        yield form("Ask", Ask, _what_to_ask_for(turn, asks), place="open")
    if sets:
        yield from _claims(turn, sets)


def _what_to_ask_for(turn: Turn, asks: Sequence[OpenMove]) -> Blank:
    """A rank is picked in the hand; then a card, if it lacks several and the game asks for one; and last a player."""
    deck = turn.game.deck
    targets: dict[str, list[str]] = {}
    for ask in asks:
        if ask.wanted and ask.target:
            targets.setdefault(ask.wanted, []).append(ask.target)

    def whom(wanted: str) -> Blank:
        return seats(f"Whom do you ask for {asked_for(wanted, deck)}? Tap a player.", "target", targets[wanted])

    held = set(map(deck.rank_of, turn.hand))
    taps = []
    for names in grouped(deck.in_order(targets), deck.rank_of):
        rank = deck.rank_of(names[0])
        cards = [Tap(value=name, card=name, then=[whom(name)]) for name in names]
        which = Blank("Which one do you want?", ("for",), cards, settled=len(cards) == 1)
        taps.append(Tap(value=rank, card=rank, at="hand" if rank in held else None, then=[which]))
    return Blank("Tap a card in your hand, to ask for more like it.", ("for",), taps)


def _claims(turn: Turn, sets: Sequence[str]) -> Iterator[Form]:
    game, team = turn.game, turn.game.side_of(turn.player)
    held = set(map(game.deck.rank_of, turn.hand))
    mates = [player for player in team if player != turn.player] or [turn.player]
    place: Place = "open" if turn.matter == "claim" else "beside"
    taps = [Tap(value=name, card=name, faint=name not in held, then=_holders(turn, name, mates)) for name in sets]
    yield form("Claim a set", Claim, Blank("Which set do you claim?", ("set",), taps), place=place)

    theirs = [name for name in sets if name not in held]
    if game.asking_rules.challenge and theirs:
        opponents = [player for player in game.players if player not in team]
        taps = [Tap(value=name, card=name, then=_holders(turn, name, opponents)) for name in theirs]
        yield form("Challenge a set", Claim, Blank("Which set do they hold?", ("set",), taps), place="beside")


def _holders(turn: Turn, name: str, others: Sequence[str]) -> list[Blank]:
    """Who holds each card of the set, with the player's own first; and then the chance to think again."""
    deck, blanks = turn.game.deck, []
    for card in sorted(deck.sets[name], key=lambda card: card not in turn.hand):
        holders = [turn.player] if card in turn.hand else others
        taps = [Tap(holder, holder) for holder in holders]
        blanks.append(Blank(f"Who has {deck.show(card)}?", ("holders", card), taps, card=card, settled=len(taps) == 1))
    return [*blanks, Blank("Is that your claim?", (), [Tap(f"Yes, claim {name}")], note="It cannot be taken back.")]
