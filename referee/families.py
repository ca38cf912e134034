"""The one place that picks a game's family."""

from referee.family.family import Family
from referee.model.game import Game
from referee.model.rules import Rules


def family_of(game: Game) -> Family:
    """A log that has only the score gets a family of its own, so that nothing else need ask how it was kept."""
    in_full, for_scores = families_for(game.rules)
    return for_scores if game.header.kept == "score" else in_full


def families_for(rules: Rules) -> tuple[Family, Family]:
    """The family for logs of the play, and the one for logs of the score."""
    if rules.family == "asking":
        from referee.asking.family import ASKING, ASKING_SCORES

        return ASKING, ASKING_SCORES
    from referee.matches.family import MATCH_SCORES, MATCHES

    return MATCHES, MATCH_SCORES
