"""The screen: what it tests, what it leaves out, and whom it flags."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace
from support.helpers import EXAMPLES, log_of, run
from support.peeking import in_order, peeker, play

import referee
from referee.asking.bots import RememberingBot
from referee.asking.screen.examination import Examination, examine
from referee.asking.screen.trials import Trial
from referee.events import Ask, Deal, Gap
from referee.verdict.archive import Worked
from referee.verdict.screen import screening_of

CLUB = EXAMPLES / "club.jsonl.gz"
SMALL = {"players": "Ann, Ben, Cat", "deck": "ranks A K Q"}
DEAL = "Ann holds AS KS KH QS / Ben holds AH KD QH QD / Cat holds AD AC KC QC / "
FISH = {"game": "go-fish", "players": "Ann, Ben", "deck": "ranks A K Q J 10", "deal": "4"}
POND = "Ann holds A K Q J / Ben holds A Q 10 10 / "


def weighed(moves, **header):
    """Each trial as: whether it hit, how many of the like choices would, and how many there were."""
    return [(trial.hit, trial.held, trial.alike) for trial in examine(log_of(moves, **header)).trials]


@cache
def club():
    return list(referee.read_all(CLUB))


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Ann asks Ben for AH: yes / Ann asks Ben for AD: no", [(True, 1, 3), (False, 0, 2)]),
        ("Ann asks Ben for AH: no", [(True, 1, 3)]),
        ("Ann asks Ben for AS: no", []),
        ("Ann asks Cat for AH: no / Ben asks Cat for AD: yes", [(False, 2, 3)]),
        ("Ann asks Cat for AH: no / Ben is skipped / Cat is skipped / Ann asks Ben for AH: yes", [(False, 2, 3)]),
        ("Cat shows AD / Ann asks Cat for AC: yes / Ann asks Cat for KD: no", [(False, 1, 2)]),
        ("Ben gives Cat AH / Ann asks Cat for AC: yes", []),
        ("Ann asks Ben for KD: AH / Ann asks Cat for AC: yes", [(True, 1, 2)]),
    ],
)
def test_only_cards_that_nothing_has_told_apart_are_alike(moves, expected):
    assert weighed(DEAL + moves, **SMALL) == expected


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Ann asks Ben for A: 1 / Ann asks Ben for K: no", [(True, 2, 4), (False, 1, 3)]),
        ("Ann asks Ben for K: no / Ann draws J / Ben asks Ann for A: 1", [(False, 2, 4), (True, 2, 2)]),
        ("Ann asks Ben for K: no / Ann draws / Ben asks Ann for A: 1", [(False, 2, 4)]),
    ],
)
def test_ranks_are_alike_while_unmentioned_and_equally_held(moves, expected):
    assert weighed(POND + moves, **FISH) == expected


def test_a_book_that_leaves_by_itself_sets_its_rank_apart():
    deal, rules = "Ann holds A K Q J / Ben holds A Q Q 10 / ", {"book_size": "2", "show_books": "automatic"}
    assert weighed(deal + "Ann asks Ben for A: 1", **FISH, **rules) == [(True, 1, 3)]


def test_the_evidence_is_the_mean_of_the_bets():
    ann = referee.screen(log_of(DEAL + "Ann asks Ben for AH: yes", **SMALL))["ann"]
    bet = sum(1 - stake + 3 * stake for stake in (0.05, 0.15, 0.4, 0.9)) / 4
    on_ben = 0.25 * (1 - 3 / 5) / 2
    assert (ann.games, ann.asks, ann.hits, ann.flagged) == (1, 1, 1, False)
    assert ann.evidence == pytest.approx((0.75 + on_ben) * bet + 0.25 - on_ben)
    assert ann.weightiest == (referee.Hit(None, 1, 5, "Ben", "A♥", 1, 3),)


@pytest.mark.parametrize(
    ("log", "reason", "line"),
    [
        (log_of("Ann asks Ben for AH: yes", **SMALL), "not finished", None),
        (log_of(DEAL + "Ann asks Ben for AH: yes", **SMALL, kept="by-hand"), "by hand", None),
        (log_of("Ann books A", kept="score"), "only the score", None),
        (log_of(DEAL + "Ann asks Ben for AD: yes", **SMALL), "impossible", None),
        (log_of(DEAL + "Ann asks Ben for AH: yes / ... / Ann books A / Ben books A", **SMALL), "impossible", None),
        (log_of("Ann asks Ben for A: 1", **FISH), "name a rank", None),
        (log_of("Ann asks Ben for AH: yes", "go-fish-parlett"), "a stock", None),
        (log_of("Ann knocks", "thirty-one"), "nobody asks", None),
        (log_of(DEAL + "Ann asks Ben for AH: yes / ... / Ann asks Ben for KD: yes", **SMALL), "missing", 6),
        (log_of(DEAL + "Ann asks Ben for AH: yes / Ann asks Cat for ?: no", **SMALL), "just what", 6),
        (log_of(DEAL + "Ann asks Ben for AH: yes / Cat asks Ben for KD: yes", **SMALL), "out of turn", 6),
    ],
)
def test_what_cannot_be_used_is_listed_with_its_reason(log, reason, line):
    found = referee.screen([log])
    (unused,) = found.unused
    assert reason in unused.reason and unused.line == line
    assert sum(result.asks for result in found.values()) == found.used == found["Ann"].games == (line is not None)
    assert {result.evidence for result in found.values()} == {1} or found.used


@pytest.mark.parametrize("game", ["authors", "literature"])
def test_a_finished_game_needs_no_hands(game):
    log, recorded, _ = referee.simulate(game, seed=3, cheating=0.03)
    without, full = ([trial[1:] for trial in examine(one).trials] for one in (log, recorded))
    assert without == full != [] and examine(log).fingerprint == examine(recorded).fingerprint is not None


def test_the_peeker_is_flagged_and_the_hand_is_named():
    found = referee.screen([CLUB])
    assert [player for player, result in found.items() if result.flagged] == ["Ben"]
    assert list(found["Ben"].knows) == ["Cat"] and found.false_flags == 0.004
    for hit in found["Ben"].weightiest:
        log = club()[hit.number - 1]
        ask = log.events[log.lines.index(hit.line)]
        assert (ask.player, ask.target, log.game.deck.show(ask.wanted)) == ("Ben", "Cat", hit.wanted)
    with ThreadPoolExecutor(2) as pool:
        assert referee.screen([CLUB], pool).to_dict() == found.to_dict()


def test_a_peeker_at_ranks_is_flagged():
    games = (play({"Ann": peeker(1), "Ben": RememberingBot}, seed, "go-fish", hands=True) for seed in range(8))
    assert [result.flagged for result in referee.screen(games).values()] == [True, False]


def test_copies_of_a_game_count_once():
    log = referee.simulate(seed=5).recorded
    public = referee.Log(log.header, [event for event in log.events if not isinstance(event, Deal)])
    shouted = referee.parse(referee.dumps(log, "text").replace("Ann", "ANN"))
    found = referee.screen([log, public, shouted, referee.Log(replace(log.header, id=2), log.events[:20])])
    assert dict(found) == dict(referee.screen([log])) and [game.number for game in found.unused] == [2, 3, 4]


def test_walking_out_of_unlucky_games_earns_no_flag():
    def as_left(log):
        """Ann leaves as soon as a blind guess of hers has missed."""
        misses = [trial.line for trial in examine(log).trials if trial.seat == 0 and trial.held and not trial.hit]
        return referee.Log(log.header, log.events[: misses[0] - 1]) if misses else log

    kinds = dict.fromkeys(["Ann", "Ben", "Cat"], RememberingBot)
    ann = referee.screen(as_left(play(kinds, seed, deck={"ranks": list("AKQJ98")})) for seed in range(110))["Ann"]
    assert ann.undiscounted > 1000 and ann.peak < 20


def test_a_record_that_breaks_off_at_each_miss_earns_no_flag():
    def broken_off(log):
        miss = next((at for at, e in enumerate(log.events) if isinstance(e, Ask) and not e.got), len(log.events))
        return referee.Log(log.header, [*log.events[:miss], Gap()])

    logs = (referee.simulate(players=3, seed=seed, hands=True, moves=4, deck="piquet").log for seed in range(160))
    ann = referee.screen(broken_off(log) for log in logs if log.dealer == "Cat")["Ann"]
    assert ann.undiscounted > 1000 and ann.peak < 20


def test_ranks_are_told_apart_by_their_order_against_an_opponent_who_goes_by_it():
    def tested_asks(opponent):
        logs = [play({"Ann": RememberingBot, "Ben": opponent}, seed, "go-fish", hands=True) for seed in range(12)]
        wary = sum(t.seat == 0 and 0 < t.held < t.alike for log in logs for t in examine(log).wary_trials)
        return referee.screen(logs)["Ann"].asks - wary

    assert tested_asks(in_order(1)) == 0 < tested_asks(RememberingBot)


def test_a_flag_stays_and_the_evidence_never_overflows():
    def games(*runs):
        for number, (hit, times) in enumerate(runs):
            trials = (Trial(2, 0, 1, "A♠", hit, 1, 3, 0),) * times
            yield Worked("a", number, Examination(("Ann", "Ben"), trials=trials, fingerprint=bytes([number + 1])))

    fallen = screening_of(games((True, 3), (True, 9), (False, 90)))["Ann"]
    assert fallen.flagged and fallen.flagged_after == 2 and fallen.evidence < 1 < 1000 < fallen.peak
    assert 1e290 < json.loads(json.dumps(screening_of(games((True, 2000)))["Ann"].to_dict()))["evidence"] < 1e301


def test_the_command_goes_on_past_a_bad_file_and_says_what_a_flag_means(tmp_path):
    (tmp_path / "notes.txt").write_text("Bring crisps.")
    (tmp_path / "more.txt").write_text("".join(referee.dumps(log) for log in islice(club(), 1)))
    done = run("screen", CLUB, tmp_path)
    assert done.returncode == 2 and "notes.txt, line 1" in done.stderr
    for words in ("Ben is flagged.", "10 of 12", "know Cat's hand", "repeats an earlier", "0.004 false flags"):
        assert words in done.stdout
    assert "Ann: " not in done.stdout
    shared = run("screen", CLUB, "--json", "--jobs", 2)
    assert shared.returncode == 0 and json.loads(shared.stdout) == referee.screen([str(CLUB)]).to_dict()
