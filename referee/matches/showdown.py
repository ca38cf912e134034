"""Who wins with these hands, and why."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from referee.english import counted, does, listed, opening, whom, whose
from referee.errors import LogError
from referee.events import Header
from referee.family.outcome import ShownHand
from referee.matches.rankings import RANKINGS
from referee.model.game import Game
from referee.model.match_rules import ExchangeRules, MatchRules
from referee.model.presets import PRESETS, preset_name
from referee.model.spelling import Speller


class Ranking(list[list[str]]):
    """The players from best to worst, with those who tie in one list.

    `hands` names each player's hand, and `why` says in a sentence what decided first place.
    """

    def __init__(self, places: Iterable[list[str]], hands: dict[str, str], why: str) -> None:
        super().__init__(places)
        self.hands, self.why = hands, why


def showdown(
    game: str, hands: Mapping[str, Sequence[str]], dealer: str | None = None, *, rules: Mapping[str, Any] | None = None
) -> Ranking:
    """Rank the hands, given in seat order, by the rules of a game and any house `rules`.

    The dealer, by default the last player, matters where ties go by seat. Raises `LogError` for a hand
    of the wrong size, or a card that is unknown or in two places.

    >>> ranking = referee.showdown("thirty-one", {"Ann": ["KH", "QH", "JH"], "Ben": ["9C", "9D", "9H"]})
    >>> ranking, ranking.why
    ([['Ben'], ['Ann']], 'Ben wins: 30½, three nines, beats 30 in hearts.')
    """
    games = [name for name, preset in PRESETS.items() if isinstance(preset, ExchangeRules) and preset.ranking]
    if preset_name(game) not in games:
        raise LogError(f"{game} has no showdown. Choose from {listed(games, 'or')}.")
    table = Game(Header(game, tuple(hands), dealer=dealer, rules=dict(rules or {})))
    in_force = table.rules
    assert isinstance(in_force, ExchangeRules)
    spell, spelt = Speller(table), {}
    for player, cards in zip(table.players, hands.values(), strict=True):
        if isinstance(cards, str) or len(cards) != in_force.hand_size:
            raise LogError(f"{whose(player)} hand must be a list of {counted(in_force.hand_size, 'card')}.")
        spelt[player] = [spell.card(card) for card in cards]
    ((card, copies),) = Counter(card for cards in spelt.values() for card in cards).most_common(1)
    if copies > 1:
        raise LogError(f"{card} is there twice, with {listed(whom(p) for p in spelt if card in spelt[p])}.")
    return rank_hands(in_force, spelt, table.players, table.seats[table.header.dealer or table.players[-1]])


def tie_break(rules: MatchRules, better: ShownHand, worse: ShownHand) -> str:
    """What put one hand above the next, if they were level. Otherwise nothing."""
    high, low = (RANKINGS[rules.ranking].worth(hand.cards) for hand in (better, worse))
    if high.key == low.key:
        rule = "Equal hands rank by seat: the dealer, and then round to the left."
    elif high.tie_break and high.key[:-1] == low.key[:-1]:
        rule = high.tie_break
    else:
        return ""
    return opening(f"{does(better.player, 'beats')} {whom(worse.player)} on a tie-break. {rule}")


def rank_hands(rules: MatchRules, hands: Mapping[str, Sequence[str]], players: Sequence[str], dealer: int) -> Ranking:
    worths = {player: RANKINGS[rules.ranking].worth(cards) for player, cards in hands.items()}

    def standing(player: str) -> tuple[tuple[float, ...], int]:
        from_dealer = (players.index(player) - dealer) % len(players)
        return worths[player].key, -from_dealer if rules.ties_to_dealer else 0

    places = [list(tied) for _, tied in groupby(sorted(hands, key=standing, reverse=True), standing)]
    names = {player: worth.name for player, worth in worths.items()}
    first = places[0][0]
    why = opening(does(places[0], "wins" if len(places[0]) == 1 else "ties"))
    if len(places) == 1:
        why += f" with {listed(dict.fromkeys(names[player] for player in places[0]))}."
    elif worths[first].key == worths[second := places[1][0]].key:
        verb, seat = ("is", "the dealer") if first == players[dealer] else ("sits", "nearer the dealer's left")
        why += f": {names[first]} ties with {whose(second)} hand, and {does(first, verb)} {seat}."
    else:
        why += f": {names[first]}{',' if ',' in names[first] else ''} beats {names[second]}."
    return Ranking(places, names, why)
