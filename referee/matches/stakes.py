"""What a showdown costs: the pool, the worst hand's chips, or a life."""

from collections.abc import Iterator, Sequence

from referee.family.outcome import Payment


def pool(players: Sequence[str], winners: Sequence[str], ante: int, reason: str, line: int) -> Iterator[Payment]:
    """The losers' antes, paid straight to the winners. `players` start at the dealer's left, where odd chips go."""
    share, odd = divmod(ante * len(players), len(winners))
    in_order = [player for player in players if player in winners]
    owed = {winner: share + (number < odd) - ante for number, winner in enumerate(in_order)}
    for loser in (player for player in players if player not in winners):
        left = ante
        for winner in in_order:
            if chips := min(left, owed[winner]):
                owed[winner] -= chips
                left -= chips
                yield Payment(loser, winner, chips, reason, line)


def worst_pays(players: Sequence[str], worst: Sequence[str], reason: str, line: int) -> Iterator[Payment]:
    return (Payment(payer, payee, 1, reason, line) for payer in worst for payee in players if payee != payer)
