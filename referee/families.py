"""The one place that picks a game's family."""

from referee.family.family import Family
from referee.model.rules import Rules


def family_of(rules: Rules) -> Family:
    if rules.family == "asking":
        from referee.asking.family import ASKING

        return ASKING
    from referee.matches.family import EXCHANGE, PASSING

    return EXCHANGE if rules.family == "exchange" else PASSING
