"""A seed gives the same simulated game in every release."""

import hashlib

import pytest

import referee
from referee.model.presets import PRESETS

DIGESTS = {
    "authors": "f359fb4ced97",
    "authors-parlett": "3af55506baab",
    "go-fish": "604a039ac0d6",
    "go-fish-parlett": "156114340e75",
    "happy-families": "68380d4e47fe",
    "quartets": "1e575f16e8b0",
    "literature": "2c095fe39b0c",
    "literature-54": "1e5439f145cf",
    "thirty-one": "8fdc94efadb4",
    "scat": "b5698937f604",
    "commerce": "9505c511bf2b",
    "commerce-trade": "9ca5847c45df",
    "whisky-poker": "4e6146e204b6",
    "stop-the-bus": "8b9c8b1de899",
    "schwimmen": "86c757d347dd",
    "kemps": "56ce96af1565",
    "my-ship-sails": "6c419c604c5a",
    "donkey": "633c8361f818",
    "pig": "aef8b11eeea2",
}


def digest_of(game):
    """Of an honest game that is cut off early, and a longer one with cheating."""
    honest = referee.simulate(game, 4, seed=0, moves=9)
    crooked = referee.simulate(game, 4, seed=1, cheating=0.1, moves=80)
    text = "".join(referee.dumps(log) for one in (honest, crooked) for log in (one.recorded, one.log))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize("game", PRESETS)
def test_a_seeded_simulation_never_changes(game):
    assert digest_of(game) == DIGESTS[game]
