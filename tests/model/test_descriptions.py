"""The rules in words."""

import pytest

import referee
from referee.families import families_for
from referee.model.offence_kinds import PROCEDURE, OffenceKind, offence_in_words
from referee.model.presets import PRESETS

ASKS = {"asked-without-rank", "withheld-card"}


def priced(game, **house_rules):
    rules = PRESETS[game].with_house_rules(house_rules)
    (prices,) = [line for line in families_for(rules)[0].describe(rules) if line.startswith("An offender pays")]
    return {kind for kind in OffenceKind if offence_in_words(kind) in prices}


@pytest.mark.parametrize(
    ("game", "house_rules", "kinds"),
    [
        ("authors", {}, ASKS | {"asked-held-card", "unshown-book"}),
        ("go-fish", {}, ASKS | {"unshown-book", "unshown-draw"}),
        ("go-fish", {"deal": "all", "show_books": "automatic"}, ASKS),
        ("literature", {"penalty": {"extra-draw": 2, "wrong-target": 2}}, ASKS | {"asked-held-card", "wrong-target"}),
        ("thirty-one", {}, {"illegal-exchange"}),
        ("thirty-one", {"show_31": True}, {"illegal-exchange", "unshown-hand"}),
        ("kemps", {"penalty": {"out-of-turn": 1}}, {"illegal-exchange"}),
        ("pig", {}, {"false-call"}),
    ],
)
def test_only_offences_that_the_game_can_have_are_priced(game, house_rules, kinds):
    assert priced(game, **house_rules) == kinds


@pytest.mark.parametrize("game", PRESETS)
def test_whatever_cheats_get_up_to_is_priced(game):
    games = (referee.simulate(game, seed=seed, cheating=0.3, moves=40) for seed in range(3))
    committed = {offence.kind for played in games for offence in played.offences}
    assert committed <= priced(game, penalty=dict.fromkeys(PROCEDURE, 1))
