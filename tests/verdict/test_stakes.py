"""A stake on any game, and debts that are paid."""

import pytest
from msgspec.structs import replace
from support.helpers import EXAMPLES

import referee
from referee.events import SettleUp
from referee.model.presets import PRESETS


def staked(log, each):
    return referee.Log(replace(log.header, rules={**log.header.rules, "stake_each": each}), log.events)


def score(game, lines, players="Ann, Ben, Cat"):
    return referee.parse(f"game: {game}\nplayers: {players}\nkept: score\n" + lines.replace(" / ", "\n"))


@pytest.mark.parametrize("game", PRESETS)
def test_each_loser_pays_the_stake_and_the_winners_share_it(game):
    log = referee.read(EXAMPLES / "games" / f"{game}.txt")
    plain, report = referee.audit(log), referee.audit(staked(log, 12))
    gained = {player: report.chips[player] - plain.chips[player] for player in log.players}
    losers = len(log.players) - len(plain.winners)
    share = 12 * losers / len(plain.winners) if plain.winners else None
    assert gained == {p: 0 if share is None else share if p in plain.winners else -12 for p in log.players}


@pytest.mark.parametrize(
    ("lines", "chips"),
    [
        ("dealer: Ann / stake_each: 1 / Ann and Cat win", [0, -1, 1]),
        ("dealer: Cat / stake_each: 1 / Ann and Cat win", [1, -1, 0]),
        ("stake_each: 5 / Ann, Ben and Cat win", [0, 0, 0]),
        ("stake_each: 5 / Ann books A", [0, 0, 0]),
        ("stake_each: 5 / Ann books A / end", [0, 0, 0]),
        ("stake_each: 5 / Ann books A / Ben books K / Ben books Q / Ben forfeits", [10, -5, -5]),
        ("stake_each: 5 / Ann books A / Ben books A / Ann wins", [0, 0, 0]),
    ],
)
def test_ties_forfeits_and_games_that_nobody_won(lines, chips):
    assert list(referee.audit(score("go-fish", lines)).chips.values()) == chips


@pytest.mark.parametrize("game", ["authors", "literature", "scat", "pig"])
def test_a_debt_that_is_paid_changes_nothing_of_the_game_wherever_it_stands(game):
    log = referee.read(EXAMPLES / "games" / f"{game}.txt")
    paid, plain = SettleUp(*log.players[:2], 3), referee.audit(log)
    for at in (len(log.events) // 2, len(log.events)):
        longer = referee.Log(log.header, [*log.events[:at], paid, *log.events[at:]])
        report = referee.audit(longer)
        assert (report.status, report.chips, report.winners) == (plain.status, plain.chips, plain.winners)
        assert report.to_dict()["settled"] == [{"from": paid.player, "to": paid.to, "chips": 3}]
    assert all(referee.parse(referee.dumps(longer, form)) == longer for form in ("text", "jsonl", "csv"))


def test_a_payment_is_typed_struck_or_refused():
    log = score("authors", "Ann wins / Ben settles 1 with Ann / cat settled up 2 chips with ann / strike move 2")
    assert "Ben settles 1 with Ann" in referee.dumps(log, "text")
    assert [(paid.payer, paid.payee, paid.chips) for paid in referee.audit(log).settled] == [("Cat", "Ann", 2)]
    for line, cause in [("Ben settles 1 with Ben", "another player"), ("Ben settles 0 with Ann", "chips")]:
        with pytest.raises(referee.LogError, match=cause):
            score("authors", line)
