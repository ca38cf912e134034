"""`referee games`, `referee rules` and `referee showdown`."""

from itertools import groupby
from typing import Annotated

import msgspec
import typer

import referee
from referee.cli import common
from referee.cli.common import emit, say, show
from referee.display.layout import Grid, Span
from referee.english import listed
from referee.errors import LogError
from referee.families import families_for
from referee.formats.card_lists import cards_in
from referee.model.decks import deck_from
from referee.model.presets import OTHER_NAMES, PRESETS, preset_name
from referee.user_text import quoted

PresetName = Annotated[str, typer.Argument(metavar="GAME", help="A name from `referee games`.")]


def games() -> None:
    """List the games."""
    table = Grid("Game", "Players", "Family", "Play", left=range(4), unbroken=(0,))
    for name, preset in PRESETS.items():
        others = listed((other for other, meant in OTHER_NAMES.items() if meant == name), "or")
        play = preset.summary + (others and f" (also {others})")
        table.add_row(Span(name, "bold"), "{}-{}".format(*preset.usual_players), preset.family, play)
    show([table])


def rules(
    game: PresetName, rule: common.HouseRules = None, deck: common.DeckName = None, as_json: common.Json = False
) -> None:
    """Print the rules in force, with any house rules."""
    name, chosen = preset_name(game), common.house_rules(rule)
    in_force = PRESETS[name].with_house_rules(chosen)
    cards = deck_from(common.deck_of(deck) or in_force.deck)
    in_force.check(chosen, cards, in_force.hand_sizes(in_force.usual_players[0], cards))
    fields, described = msgspec.structs.asdict(in_force), families_for(in_force)[0].describe(in_force)
    values = {key: fields[key] for key in in_force.house_rules}
    deals = {players: in_force.hand_sizes(players, cards) for players in in_force.player_counts}
    if as_json:
        emit({"game": name, "rules": values, "hand_sizes": deals, "deck": cards.sets, "text": described})
        return
    say((f"{name}: ", "bold"), "{} to {} players, ".format(*in_force.usual_players), f"{len(cards.cards)} cards.")
    say()
    for sentence in described:
        say(sentence)
    say()
    if cards.rank_word == "set":
        for set_name, members in cards.sets.items():
            say((f"{set_name}: ", "bold"), listed(map(cards.show, members)), indent=2)
        say()
    table = Grid("House rule", "Value", left=(0, 1))
    if isinstance(values.get("deal"), int) and len({sizes[0] for sizes in deals.values()}) > 1:
        by_size = groupby(deals, lambda players: deals[players][0])
        values["deal"] = "; ".join(f"{size} for {listed(counts, 'or')} players" for size, counts in by_size)
    for key, value in values.items():
        table.add_row(key, Span(_as_typed(value), "bold" if key in chosen else ""))
    show([table])


def _as_typed(value: object) -> str:
    if value is None:
        return "(not set)"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def showdown(
    game: PresetName,
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help='In seat order: "Ann: 9C 9D 9H".')],
    dealer: Annotated[str | None, typer.Option(metavar="PLAYER", help="By default the last.")] = None,
    rule: common.HouseRules = None,
    as_json: common.Json = False,
) -> None:
    """Say which hand wins, and why."""
    deck, named = deck_from(PRESETS[preset_name(game)].deck), {}
    for number, hand in enumerate(hands, 1):
        player, _, cards = hand.replace("=", ":").rpartition(":")
        if (player := player.strip() or f"Hand {number}") in named:
            raise LogError(f"{quoted(player)} has two hands.")
        named[player] = cards_in(cards, deck)
    ranking = referee.showdown(game, named, dealer, rules=common.house_rules(rule))
    if as_json:
        emit({"ranking": ranking, "hands": ranking.hands, "why": ranking.why})
        return
    say(ranking.why, style="bold")
    table = Grid("", "", "", "", left=range(4), indent=2)
    for place, tied in enumerate(ranking, 1):
        label = f"{place}=" if len(tied) > 1 else place
        for player in tied:
            table.add_row(label, player, " ".join(map(deck.show, named[player])), ranking.hands[player])
    show([table])
