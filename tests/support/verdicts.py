"""A verdict, held against the worlds that a brute force has found."""

from support.helpers import keys_of

from referee.model.offence_kinds import PROCEDURE


def assert_agrees_with(worlds, report, players, seed):
    """Each of the `worlds` is the set of its offences."""
    charged = {player: min(sum(o[1] == player for o in world) for world in worlds) for player in players}
    assert keys_of(report.infractions) <= frozenset.intersection(*worlds), seed
    assert all(report.charged[player] <= charged[player] for player in charged), seed
    # A world in which someone broke the order of play may clear a player too, and then a dispute says so.
    if not any(suspect.kind in PROCEDURE for dispute in report.disputes for suspect in dispute.suspects):
        assert keys_of(report.infractions) == frozenset.intersection(*worlds), seed
        assert (report.charged, report.fewest_offences) == (charged, min(map(len, worlds))), seed
