"""Three rules of a table's own. Use them with `referee audit FILE --validators examples/house_rules.py`."""

from referee.events import Knock
from referee.validators import Asking, Validator


def pesters(hands, ask):
    """Nobody asks the same player three times running."""
    last_two = [(earlier.player, earlier.target) for earlier in ask.earlier[-2:]]
    return last_two == [(ask.player, ask.target)] * 2


def has_a_lone_ace(hands, ask):
    """It takes two aces to ask for another."""
    return (ask.rank == "A") & ~hands.at_least(ask.player, 2)


VALIDATORS = [
    Validator("pestering", Asking, pesters, says="{player} asked {target} three times running"),
    Validator("lone-ace", Asking, has_a_lone_ace, penalty=2, says="{player} asked for {wanted} without two aces"),
    Validator("early-knock", Knock, lambda table, knock: knock.round == 1, says="{player} knocked in the first round"),
]
