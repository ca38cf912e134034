"""Games that the PyPI package `literature` plays and logs, audited through the phrase book in the examples."""

import io
import logging
import random
from pathlib import Path

import literature
from literature.constants import SETS
from literature.literature import Team
from measuring import Figure

import referee

BOOK = Path(__file__).parents[2] / "examples" / "literature.toml"


def logged_game(seed, players):
    """Its bots ask at random and claim what they are sure of. Now and then one guesses."""
    random.seed(seed)
    game, logger, text = literature.get_game(players), logging.getLogger("literature"), io.StringIO()
    logger.addHandler(handler := logging.StreamHandler(text))
    handler.setFormatter(logging.Formatter(logging.BASIC_FORMAT))
    logger.setLevel(logging.INFO)
    while not game.completed and len(game.move_ledger) < 300:
        mover, others = game.turn, game.players
        unclaimed = [half for half, team in game.claims.items() if team == Team.NEITHER]
        sure = [(p, claim) for p in others for half, claim in p.evaluate_claims().items() if half in unclaimed]
        cards = [literature.Card.Name(rank, half.suit) for half in unclaimed for rank in SETS[half.half]]
        asks = [(other, card) for other in others for card in cards if mover.valid_ask(other, card)]
        if sure:
            game.commit_claim(*sure[0])
        elif asks and random.random() > 0.01:
            other, card = random.choice(asks)
            game.commit_move(mover.asks(other).to_give(card))
        else:
            game.commit_claim(mover, {card: random.choice(others[mover.unique_id % 2 :: 2]) for card in cards[:6]})
    if game.completed:
        game.print_winner()
    logger.removeHandler(handler)
    return text.getvalue(), [list(game.claims.values()).count(team) for team in (Team.EVEN, Team.ODD)]


def logged(games=20):
    wrong = 0
    for seed in range(games):
        text, score = logged_game(seed, players := 4 + seed % 2 * 2)
        report = referee.audit(referee.parse(text, phrases=BOOK, players=[f"Player {n}" for n in range(players)]))
        wrong += (report.status, list(report.scores.values())) != ("clean", score)
    yield Figure(f"games of `literature`, of {games}, that are not clean or have another score", wrong, at_most=0)


ALL = [logged]
