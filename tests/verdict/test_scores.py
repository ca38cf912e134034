"""Logs that hold only the score, outcomes of deals, and the ledger of an evening."""

import csv
import io
import json

import pytest
from support.helpers import EXAMPLES, error_of, log_of, report_of, run, text_of

import referee
from referee.events import Book, Claim, Outcome, Result, Round
from referee.model.presets import PRESETS
from referee.web.review import review_page

THREE = "Ann, Ben, Cat"
ASKING = [name for name, rules in PRESETS.items() if rules.family == "asking"]
MATCHES = [name for name in PRESETS if name not in ASKING]
HANDS = "Ann reveals AS KS 9S / Ben reveals 7H 8H 9H / Cat reveals 7C 8D 10S"


def score_of(moves, game="authors", players=THREE, **header):
    return report_of(moves, game, players, kept="score", **header)


def noted(report, words):
    return any(words in note for note in report.notes)


def as_score(log, events):
    return referee.audit(
        referee.Log(referee.Header(log.game.name, log.players, dealer=log.dealer, kept="score"), events)
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ASKING)
def test_the_score_of_an_asking_game_pays_what_its_whole_log_does(game, seed):
    log = referee.simulate(game, 4, seed=seed, hands=True).log
    whole = referee.audit(log)
    books = [event for event in log.events if isinstance(event, Book | Claim)]
    totals = {player: len(made) for player, made in whole.books.items()}
    plain = log.game.rules.ends == "all-books" and not log.game.rules.teams
    for events in ([*books, Outcome(whole.winners)], [Result(whole.winners, totals)], *[books] * plain):
        score = as_score(log, events)
        assert (score.status, score.finished, score.notes) == ("clean", True, ())
        assert (score.winners, score.chips, score.scores) == (whole.winners, whole.chips, whole.scores)


@pytest.mark.parametrize("game", [game for game in MATCHES if game != "commerce-trade"])  # Buying costs chips.
def test_the_outcomes_of_a_match_score_what_its_whole_log_does(game):
    log = referee.simulate(game, 4, seed=1, hands=True).log
    whole = referee.audit(log)
    outcomes = [
        Outcome(deal.winners or None, deal.losers or None, deal.lives if deal.losers else None) for deal in whole.deals
    ]
    score = as_score(log, [event for outcome in outcomes for event in (Round(), outcome)][1:])
    assert whole.finished and (score.status, score.notes) == ("clean", ())
    assert (score.winners, score.chips, score.lost) == (whole.winners, whole.chips, whole.lost)


def test_a_result_stands_for_the_books_that_are_not_written():
    report = referee.audit(referee.read(EXAMPLES / "score.txt"))
    assert report.to_dict()["books"]["Ben"] == ["7", None, None, None]
    assert (report.chips, report.winners, report.notes) == ({"Ann": 10, "Ben": -2, "Cat": -8}, ("Ann",), ())


@pytest.mark.parametrize(
    ("game", "moves", "winners", "finished", "note"),
    [
        ("go-fish", "Ann wins", "Ann", True, None),
        ("go-fish", "Ann books A / Ben and Cat win", "Ben Cat", True, None),
        ("go-fish", "result: winners Cat", "Cat", True, None),
        ("go-fish", "Ann books A", "", False, None),
        ("go-fish", "result: books Ann 6, Ben 6, Cat 1", "Ann Ben", True, None),
        ("go-fish", "result: books Ann 1, Ben 1, Cat 1 / result: books Ann 7, Ben 4, Cat 2", "Ann", True, None),
        ("go-fish", "result: books Ann 7, Ben 4, Cat 1", "", False, "1 book not accounted for"),
        ("go-fish", "result: books Ann 7, Ben 6", "", False, "leaves out the books of Cat"),
        ("go-fish", "Cat books A / result: books Ann 7, Ben 6, Cat 0", "", False, "give Cat more books"),
        ("go-fish", "result: winners Ben; books Ann 7, Ben 4, Cat 2", "Ann", True, "books do not allow it"),
        ("go-fish", "result: books Ann 7, Ben 0, Cat 0 / Ben wins", "", False, "books do not allow it"),
        ("go-fish", "Ann wins / Ann wins", "Ann", True, "counts once"),
        ("go-fish", "Ben books A / end", "", True, None),
        ("go-fish", "Ben books A / Ann forfeits", "Ben", True, None),
        ("go-fish", "Ben books A / ... / Ann forfeits", "", True, "Line 3: ignored"),
        ("go-fish", "Ann wins / Ann forfeits", "Ann", True, "changes nothing"),
        ("go-fish", "Ann asks Ann for A: 1 / counts: Ann 50 / Ann draws", "", False, "Lines 2, 3 and 4: ignored"),
        ("authors", "Ann books A / Ben wins", "Ben", True, "No chips are paid for 12 books"),
        ("authors-parlett", "Ben books A / Ben books K / Ann wins", "Ann", True, None),
        ("authors-parlett", "result: books Ann 1, Ben 2, Cat 0", "", True, "Name the winner"),
        ("authors-parlett", "result: winners Ann; books Ann 1, Ben 2, Cat 0", "Ann", True, None),
    ],
)
def test_who_wins_a_score(game, moves, winners, finished, note):
    report = score_of(moves, game)
    assert (report.status, report.winners, report.finished) == ("clean", tuple(winners.split()), finished)
    assert noted(report, note) if note else report.notes == ()


def test_a_team_scores_and_wins_together():
    moves = "Ann claims low clubs: right / Ann's team claims low hearts: wrong / Ben claims high clubs: misplaced"
    report = score_of(f"{moves} / Dan wins", "literature", "Ann, Ben, Cat, Dan")
    assert (report.scores, report.winners) == ({"Ann & Cat": 1, "Ben & Dan": 1}, ("Ben", "Dan"))


@pytest.mark.parametrize(
    ("game", "moves", "header", "why"),
    [
        ("authors", "Ann books A / Ben books A", {}, "aces were laid down at line 2"),
        ("go-fish", "Ann books A / Ann books A / Ben books A", {"book_size": 2}, "lines 2 and 3"),
        ("go-fish", "Ann books AS AH / Ben books AS AD", {"book_size": 2}, "A♠ was laid down"),
        ("authors", "result: books Ann 7, Ben 4, Cat 3, Dan 0", {}, "14 books"),
        ("authors", "Ann wins / Ben wins", {}, "another winner"),
        ("literature", "Ann claims low clubs: misplaced / Ben claims low clubs: right", {}, "low clubs"),
        ("pig", "Ann loses 3 / next deal / Ann loses", {}, "Ann is out"),
    ],
)
def test_a_score_that_cannot_be_moves_no_chips(game, moves, header, why):
    report = score_of(moves, game, "Ann, Ben, Cat, Dan", **header)
    assert (report.status, report.impossible_at, report.payments) == ("impossible", moves.count("/") + 2, ())
    assert why in report.conflict.explanation


def test_an_asking_game_has_no_losers():
    assert "no lives or letters" in error_of(text_of("Ann loses", kept="score")).cause


@pytest.mark.parametrize(
    ("game", "move", "chips"), [("authors", "Ann wins", [3, -3, 0]), ("schwimmen", "Cat loses", [1, -2, 1])]
)
def test_a_ruling_moves_chips_in_a_score(game, move, chips):
    report = score_of(f"{move} / impose move 1 on Ben: peeked", game)
    assert list(report.chips.values()) == chips
    assert {payment.line for payment in report.payments if payment.purpose != "ruling"} <= {2}


@pytest.mark.parametrize("kept", ["complete", "score"])
@pytest.mark.parametrize(
    ("game", "moves", "lost", "note"),
    [
        ("schwimmen", "Ben and Cat lose 2", [0, 2, 2], None),
        ("schwimmen", "Cat loses / Cat loses / Ann loses", [1, 0, 2], "Lines 3 and 4: an outcome ends its deal"),
        ("schwimmen", f"{HANDS} / Cat loses", [0, 0, 1], None),
        ("schwimmen", f"{HANDS} / Ben loses", [0, 0, 1], "Line 5: this outcome disagrees"),
        ("schwimmen", f"Ben loses / {HANDS}", [0, 0, 1], "Line 2: this outcome disagrees"),
        ("schwimmen", f"{HANDS} / Cat loses 2", [0, 0, 1], "disagrees"),
        ("schwimmen", "Ann reveals AS KS 9S / Ben reveals 7H 8H 9H / Ben loses", [0, 1, 0], None),
        ("schwimmen", "Ann reveals AS KS 9S / Ben reveals 7H 8H 9H / Ann loses", [0, 0, 0], "disagrees"),
        ("schwimmen", "Ann reveals AS KS 9S / Ben reveals 7H 8H 9H / Ann and Ben lose", [1, 1, 0], None),
        ("schwimmen", "Ann, Ben and Cat lose 4", [0, 0, 0], None),
        ("pig", "Ann and Ben lose 3 / next deal / Cat loses", [3, 3, 0], "already over"),
        ("pig", "end / Cat loses", [0, 0, 0], "already over"),
    ],
)
def test_an_outcome_decides_a_deal_unless_shown_hands_do(game, moves, lost, note, kept):
    report = report_of(moves, game, THREE, kept=kept)
    assert (report.status, list(report.lost.values())) == ("clean", lost)
    assert noted(report, note) if note else report.notes == ()


@pytest.mark.parametrize(
    ("game", "moves", "header", "chips", "winners"),
    [
        ("thirty-one", "Ann wins, and Cat loses", {"ante": 2}, [4, -2, -2], ("Ann",)),
        ("thirty-one", "Ann and Ben win", {}, [1, 0, -1], ("Ann", "Ben")),
        ("thirty-one", f"Ben wins / {HANDS}", {}, [2, -1, -1], ("Ann",)),
        ("stop-the-bus", "Cat loses", {"stakes": "worst-pays"}, [1, 1, -2], ()),
        ("commerce-trade", "Ann buys / Ben wins", {}, [-2, 2, 0], ("Ben",)),
        ("my-ship-sails", "cards pass / Cat wins", {}, [0, 0, 0], ("Cat",)),
    ],
)
def test_an_outcome_moves_the_chips_of_its_deal(game, moves, header, chips, winners):
    report = report_of(moves, game, THREE, **header)
    assert (list(report.chips.values()), report.winners, report.finished) == (chips, winners, True)


def test_partners_lose_together():
    report = report_of("Ann calls kemps / Ann loses 5", "kemps")
    assert (report.lost, report.winners) == ({"Ann": 5, "Ben": 0, "Cat": 5, "Dan": 0}, ("Ben", "Dan"))
    assert noted(report, "counts for Ann and Cat")


def test_a_call_that_is_shown_to_be_false_cannot_win():
    report = report_of("Ann calls my ship sails / Ann reveals AS KS QS JS 10S 9S 2H / Ann wins", "my-ship-sails")
    assert report.winners == () and noted(report, "disagrees")


@pytest.mark.parametrize(
    ("game", "moves"), [("schwimmen", "Cat loses / Ann knocks"), ("pig", "Cat loses / Ann signals")]
)
def test_an_outcome_ends_its_deal_and_a_score_judges_no_play(game, moves):
    assert [found.kind for found in report_of(moves, game).infractions] == ["played-after-end"]
    score = report_of(moves, game, kept="score")
    assert score.status == "clean" and noted(score, "Line 3: ignored")


def test_what_a_match_cannot_use_is_noted():
    assert noted(
        score_of("Cat loses / next deal / next deal", "pig"), "Line 4: the deal before this one has no outcome"
    )
    assert noted(score_of("result: winners Ann", "pig"), 'a line like "Cat loses"')


@pytest.mark.parametrize("game", PRESETS)
def test_a_score_has_no_odds_or_lessons_but_can_be_kept_at_a_table(game):
    table = referee.Table.create(None, game, ["Ann", "Ben", "Cat", "Dan"], kept="score")
    for _ in range(3):
        if moves := table.legal():
            claims = [move for move in moves if move.event == "claim"]
            table.record(f"{claims[0].text}: right" if claims else moves[0])
    assert table.report() == referee.audit(table.log) and table.report().status == "clean"
    assert table.report().deals or any(table.report().books.values())
    for study in (referee.knowledge, referee.lessons, review_page, lambda log: list(referee.timeline(log))):
        with pytest.raises(referee.KnowledgeError, match="kept: score"):
            study(table.log)
    with pytest.raises(referee.KnowledgeError):
        referee.coach(table.log)


def test_a_result_that_is_not_counted_says_so():
    assert noted(report_of("result: books Ann 7, Ben 4, Cat 2", players=THREE), 'the log is not "kept: score"')
    assert referee.audit(log_of("Ann books A / result: books Ann 1")).notes == ()


def test_the_ledger_of_an_evening_without_chips(tmp_path):
    result = "result: books Ann 7, Ben 4, Cat 2"
    games = [
        text_of(result, "go-fish", THREE, kept="score", date="6 March"),
        text_of(result, "go-fish", THREE),
        text_of("Ann and Cat lose 3", "pig", THREE, kept="score"),
    ]
    (path := tmp_path / "evening.txt").write_text("".join(games))
    shown = run("ledger", "evening.txt", cwd=tmp_path)
    assert shown.returncode == 0 and "evening.txt #2: Line 10: the result is not counted" in shown.stderr
    lines = [" ".join(line.split()) for line in shown.stdout.splitlines()]
    assert "evening.txt 6 March Ann Ann 7, Ben 4, Cat 2" in lines and "Ann 3 1 7 3 none" in lines
    assert "hips" not in shown.stdout
    columns, *rows = csv.reader(io.StringIO(run("ledger", path, "--csv", "-").stdout))
    assert columns == ["game", "status", "player", "chips", "running", "date", "wins", "books", "lost"]
    assert [row[5:] for row in rows[::3]] == [["6 March", "1", "7", ""], ["", "0", "", ""], ["", "0", "", "3"]]
    ledger = json.loads(run("ledger", path, "--json").stdout)
    assert list(ledger)[:4] == ["games", "chips", "offences", "settlement"]
    assert [ledger[key]["Ben"] for key in ("played", "wins", "books", "lost")] == [3, 1, 4, 0]
    assert [len(game["uncounted"]) for game in ledger["games"]] == [0, 1, 0]
