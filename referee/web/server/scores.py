"""The number on each player's tile: the one that decides the game."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from referee.model.asking_rules import AskingRules
from referee.model.game import Game
from referee.model.match_rules import ExchangeRules, MatchRules
from referee.verdict.report import Report
from referee.verdict.words import puts_out
from referee.web.server.messages import Score, ScoreKind


def scores(report: Report, game: Game, cards: Mapping[str, int] | None) -> dict[str, Score]:
    """`cards` has the size of each hand, where that is known."""
    rules, players = game.rules, game.players
    if isinstance(rules, AskingRules):
        if rules.wins == "first-out" and cards:
            return {player: _so_many(cards[player], "cards") for player in players}
        if rules.teams or rules.counts_points:
            return _of_sides(report, game)
        return {player: _so_many(len(report.books[player]), "books") for player in players}
    assert isinstance(rules, MatchRules)
    if rules.losses_allowed is not None:
        return {player: _what_is_left((report.lost or {}).get(player, 0), rules) for player in players}
    if isinstance(rules, ExchangeRules) and (rules.ante or rules.stakes == "worst-pays"):
        return {player: _chips(report.chips[player]) for player in players}
    won = Counter(player for deal in report.deals for player in deal.winners)
    return {player: _so_many(won[player], "wins") for player in players}


def teams(game: Game) -> dict[str, int]:
    """Each player's team, counted from 1. It is empty where each plays alone."""
    sides = list(dict.fromkeys(tuple(game.side_of(player)) for player in game.players))
    if len(sides) == len(game.players):
        return {}
    return {player: number for number, side in enumerate(sides, 1) for player in side}


def _so_many(number: int, kind: ScoreKind) -> Score:
    return Score(kind, str(number).replace("-", "−"), kind.removesuffix("s") if abs(number) == 1 else kind)


def _of_sides(report: Report, game: Game) -> dict[str, Score]:
    """The report scores each team, or each player, in the order of their first seats."""
    points = list(report.scores.values()) if report.scores else [0]
    kind: ScoreKind = "points" if game.asking_rules.counts_points else "sets"
    return {player: _so_many(points[seat % len(points)], kind) for player, seat in game.seats.items()}


def _what_is_left(lost: int, rules: MatchRules) -> Score:
    if rules.word:
        if not lost:
            return Score("letters", "0", "letters")
        return Score("letters", rules.word[:lost], "out" if puts_out(lost, rules) else f"of {rules.word}")
    if puts_out(lost, rules):
        return Score("lives", "Out", "")
    lives = (rules.lives or 0) - lost
    return Score("lives", str(lives), {0: "last chance", 1: "life"}.get(lives, "lives"))


def _chips(chips: int) -> Score:
    score = _so_many(chips, "chips")
    return replace(score, figure=f"+{chips}") if chips > 0 else score
