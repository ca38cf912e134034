"""Who is improving, in the words that the terminal and the season's page share."""

from collections.abc import Sequence

from referee.english import counted, does, opening, subject
from referee.events import Claim
from referee.model.presets import PRESETS
from referee.study.progress import ENOUGH_TO_TELL, Progress


def heading(game: str) -> str:
    return f"Progress at {game.replace('-', ' ').title()}"


def who_is_improving(players: Sequence[Progress]) -> str:
    """Of the players of one kind of game."""
    if improving := [progress.player for progress in players if progress.trend == "improving"]:
        return opening(f"{does(improving, 'is')} improving.")
    if all(progress.trend is None for progress in players):
        return f"It is too early to say who is improving. That takes {ENOUGH_TO_TELL} graded games."
    return "Nobody is clearly improving yet."


def account(progress: Progress) -> str:
    """One player's trend, and the figures that it comes from."""
    player, games = progress.player, counted(len(progress.games), "game")
    unit = "sets" if Claim in PRESETS[progress.game].events else "books"
    if not progress.halves:
        return opening(f"{subject(player)} gave up {progress.mean:.1f} {unit} a game, in only {games}.")
    earlier, later = progress.halves
    figures = f"mistakes cost {earlier:.1f} {unit} a game at first, and {later:.1f} lately"
    match progress.trend:
        case "improving":
            return opening(f"{does(player, 'is')} improving: {figures}.")
        case "slipping":
            return opening(f"{does(player, 'is')} slipping: {figures}.")
        case _:
            return opening(f"{does(player, 'shows')} no clear change: {figures}.")
