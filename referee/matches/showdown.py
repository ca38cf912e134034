"""Who wins with these hands, and why."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from referee.english import counted, listed
from referee.errors import LogError
from referee.events import Header
from referee.matches.rankings import RANKINGS
from referee.model.game import Game
from referee.model.match_rules import HandRules
from referee.model.presets import PRESETS, preset_name
from referee.model.spelling import Speller


class Ranking(list[list[str]]):
    """The players from best to worst, with those who tie in one list.

    `hands` names each player's hand, and `why` says in a sentence what decided first place.
    """

    def __init__(self, places: Iterable[list[str]], hands: dict[str, str], why: str) -> None:
        super().__init__(places)
        self.hands = hands
        self.why = why


def showdown(game: str, hands: Mapping[str, Sequence[str]], dealer: str | None = None) -> Ranking:
    """Rank the hands, given in seat order, by the rules of a game.

    The dealer, by default the last player, matters where ties go by seat. Raises `LogError` for a hand
    of the wrong size, or a card that is unknown or in two places.
    """
    rules = PRESETS[preset_name(game)]
    if not isinstance(rules, HandRules) or rules.family != "exchange" or not rules.ranking:
        games = [
            name for name, other in PRESETS.items() if other.family == "exchange" and getattr(other, "ranking", None)
        ]
        raise LogError(f"{game} has no showdown. Choose from {listed(games, 'or')}.")
    table = Game(Header(game, tuple(hands), dealer=dealer))
    spell, holders = Speller(table), dict[str, str]()
    spelt = {}
    for player, cards in zip(table.players, hands.values(), strict=True):
        if isinstance(cards, str) or len(cards) != rules.hand_size:
            raise LogError(f"{player}'s hand must be a list of {counted(rules.hand_size, 'card')}.")
        spelt[player] = [spell.card(card) for card in cards]
        for card in spelt[player]:
            if card in holders:
                raise LogError(f"{card} is there twice, with {listed(dict.fromkeys([holders[card], player]))}.")
            holders[card] = player
    return rank_hands(rules, spelt, table.players, table.header.dealer or table.players[-1])


def rank_hands(rules: HandRules, hands: Mapping[str, Sequence[str]], players: Sequence[str], dealer: str) -> Ranking:
    worths = {player: RANKINGS[rules.ranking or ""](cards) for player, cards in hands.items()}

    def standing(player: str) -> tuple[tuple[float, ...], int]:
        from_dealer = (players.index(player) - players.index(dealer)) % len(players)
        return worths[player].key, -from_dealer if rules.ties_to_dealer else 0

    places = [list(tied) for _, tied in groupby(sorted(hands, key=standing, reverse=True), standing)]
    names = {player: worth.name for player, worth in worths.items()}
    first = places[0][0]
    why = f"{listed(places[0])} {'wins' if len(places[0]) == 1 else 'tie'}"
    if len(places) == 1:
        why += f" with {listed(dict.fromkeys(names[player] for player in places[0]))}."
    elif worths[first].key == worths[second := places[1][0]].key:
        seat = "is the dealer" if first == dealer else "sits nearer the dealer's left"
        why += f": {names[first]} ties with {second}'s hand, and {first} {seat}."
    else:
        why += f": {names[first]}{',' if ',' in names[first] else ''} beats {names[second]}."
    return Ranking(places, names, why)
