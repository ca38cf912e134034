"""A scorekeeper who slips: true logs with asks left out, miswritten or written twice."""

from msgspec.structs import replace

import referee
from referee.events import Ask

KINDS = ("dropped", "dropped", "dropped", "card", "target", "answer", "doubled")


def with_slips(log, slips, random, kinds=KINDS):
    """The log as kept by hand, and the true asks that it gets wrong. The last event is always right."""
    asks = [at for at, event in enumerate(log.events[:-1]) if isinstance(event, Ask)]
    slipped = sorted(random.sample(asks, min(slips, len(asks))))
    events = []
    for at, event in enumerate(log.events):
        events += _written(event, random.choice(kinds), log.game, random) if at in slipped else [event]
    return referee.Log(replace(log.header, kept="by-hand"), events), [log.events[at] for at in slipped]


def _written(ask, kind, game, random):
    deck, cards = game.deck, len(ask.handed)
    if kind == "dropped":
        return []
    if kind == "doubled":
        return [ask, ask]
    if kind == "target":
        side = game.rules.side_of(game.seats[ask.player], len(game.players))
        others = [player for player, seat in game.seats.items() if seat not in side and player != ask.target]
        return [replace(ask, target=random.choice(others or [ask.target]))]
    wanted = ask.wanted
    if kind == "answer":
        cards = int(not cards)
    else:
        alike = deck.ranks if game.rules.bare_ranks or kind == "rank" else deck.sets[deck.rank_of(wanted)]
        wanted = random.choice([other for other in alike if other != wanted])
        if kind == "rank" and not game.rules.bare_ranks:
            wanted = random.choice(deck.sets[wanted])
    return [Ask(ask.player, ask.target, wanted, cards if game.rules.bare_ranks else (wanted,) * cards)]
