"""The offences of procedure. Each check gives the explanation of its offence, or None."""

from collections.abc import Sequence

from referee.asking.turns import Turns
from referee.english import listed
from referee.events import Ask
from referee.model.game import Game


def out_of_turn(player: str, deed: str, due: Sequence[int], game: Game) -> str | None:
    if game.seats[player] in due or not due:
        return None
    return f"{player} {deed} when the turn was with {listed((game.players[seat] for seat in due), 'or')}."


def wrong_target(ask: Ask, turns: Turns, game: Game) -> str | None:
    seat, target = game.seats[ask.player], game.seats[ask.target]
    if seat == target:
        return f"{ask.player} asked {ask.target}, and a player must ask someone else."
    if turns.rules.teams and target in turns.team_of(seat):
        return f"{ask.player} asked {ask.target}, who is a teammate."
    if turns.rules.teams and not turns.sizes[target]:
        return f"{ask.player} asked {ask.target}, who had no cards."
    return None


def wrong_card(ask: Ask, turns: Turns, game: Game) -> str | None:
    deck, handed = game.deck, ask.handed
    right = [card for card in handed if ask.wanted in (card, deck.rank_of(card))]
    if len(right) == len(handed) and (len(handed) == 1 or turns.rules.give == "all"):
        return None
    wanted = deck.many(ask.wanted) if deck.is_rank(ask.wanted) and turns.rules.give == "all" else deck.show(ask.wanted)
    return f"{ask.target} was asked for {wanted} and handed over {deck.show_all(handed)}."
