"""Reading and writing what people keep: gaps, counts, vague asks, bare claims and outcomes. And old logs."""

import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.helpers import error_of, log_of, moves_of, records_of, text_of, workbook_of

import referee
from referee.events import Ask, Book, Claim, Correct, Counts, Gap, Outcome, Result, Round
from referee.formats.schema import json_schema

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("kept-*.txt"))
FORMS = ["jsonl", "text", "csv", "tsv"]
SHEET = "game,authors\nplayers,Ann,Ben,Cat\n"
HOLDERS = dict.fromkeys(["2C", "3C", "4C", "5C", "6C", "7C"], "Ann")
CLAIM = {"event": "claim", "player": "Ann", "set": "low clubs", "holders": HOLDERS}


def json_of(*events, game="literature", **header):
    return "\n".join(map(json.dumps, [{"game": game, "players": ["Ann", "Ben", "Cat", "Dan"]} | header, *events]))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_goes_through_every_form_and_the_schema(path, tmp_path):
    log = referee.read(path)
    assert referee.dumps(log, "text") == path.read_text().replace("format: 1", "format: 2")
    assert log == referee.read(path.with_suffix(".jsonl"))
    for suffix in ("jsonl", "csv", "tsv", "xlsx"):
        referee.write(log, tmp_path / f"game.{suffix}")
        again = referee.read(tmp_path / f"game.{suffix}")
        assert (again, again.notes) == (log, ())
    assert all(map(jsonschema.Draft202012Validator(json_schema()).is_valid, records_of(log)))


@pytest.mark.parametrize(
    "record",
    [
        {"event": "counts", "cards": {}},
        {"event": "outcome"},
        {"event": "claim", "player": "Ann", "outcome": "right"},
        {"event": "claim", "player": "Ann", "set": "low clubs"},
        {"event": "claim", "set": "low clubs", "outcome": "right"},
        {"event": "claim", "player": "Ann", "team": ["Ann"], "set": "low clubs", "outcome": "right"},
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_events(record):
    assert not jsonschema.Draft202012Validator(json_schema()).is_valid(record)
    assert error_of(json_of(record, kept="score")).line == 2


def asked(wanted, got):
    return Ask("Ann", "Ben", wanted, got)


TYPED = [
    *(("authors", line, Gap()) for line in ("...", "…", "gap", "Gap.", "....", ". . .", "[...]", "3. ...", "- …")),
    ("authors", "counts: Ann 11, Ben 14", Counts({"Ann": 11, "Ben": 14})),
    ("authors", "Count: ann has 11 cards and Ben: two; Cat 0.", Counts({"Ann": 11, "Ben": 2, "Cat": 0})),
    ("authors", "[8:01 PM] counts: Ann 11", Counts({"Ann": 11})),
    ("authors", "[8:01 PM] Cat: counts: Ann 11", Counts({"Ann": 11})),
    ("authors", "Ben has 12 cards", Counts({"Ben": 12})),
    ("authors", "Ann asks Ben for some ace: yes", asked("some A", 1)),
    ("authors", "Ann asks Ben for Some 7s? No", asked("some 7", 0)),
    ("authors", "Ann asks Ben for one of the kings: nothing", asked("some K", 0)),
    ("authors", "Ann asks Ben for ?: no", asked("?", 0)),
    ("authors", "Ann asks Ben for ? no", asked("?", 0)),
    ("authors", "Ann asks Ben for ???, yes", asked("?", 1)),
    ("authors", "Ann asks Ben for something? yes", asked("?", 1)),
    ("authors", "Ann asked Ben for a card - got it", asked("?", 1)),
    ("literature", "Ann asks Ben for some high spade: no", asked("some high spades", 0)),
    ("happy-families", "Ann asks Ben for some Bun card: yes", asked("some Bun", 1)),
    ("quartets", "Ann asks Ben for some card of set 3: yes", asked("some 3", 1)),
    ("go-fish", "Ann asks Ben for ?: 2", asked("?", 2)),
    ("go-fish", "Ann asks Ben for something: go fish", asked("?", 0)),
    ("go-fish", "Ann asks Ben for some sevens: 2", asked("7", 2)),
    ("literature", "Ann claims low hearts: Right!", Claim("Ann", "low hearts", outcome="right")),
    ("literature", "Ann claimed low hearts correctly", Claim("Ann", "low hearts", outcome="right")),
    ("literature", "Ann claims low hearts - misplaced", Claim("Ann", "low hearts", outcome="misplaced")),
    (
        "literature",
        "Dan’s team claims low hearts: wrong",
        Claim(None, "low hearts", None, None, "wrong", ("Ben", "Dan")),
    ),
    ("literature", "Cat & Ann claim low hearts: right", Claim(None, "low hearts", None, None, "right", ("Cat", "Ann"))),
    (
        "literature",
        "Ann's team claims low clubs: Ann 2C 3C 4C 5C 6C 7C",
        Claim(None, "low clubs", HOLDERS, team=("Ann", "Cat")),
    ),
    ("schwimmen", "cat lost a life.", Outcome(losers=("Cat",))),
    ("schwimmen", "Ann, Ben and Cat lose two lives each", Outcome(losers=("Ann", "Ben", "Cat"), lives=2)),
    ("schwimmen", "Ann wins and Ben and Cat lose", Outcome(("Ann",), ("Ben", "Cat"))),
    ("schwimmen", "Cat loses 2; Ann and Ben win", Outcome(("Ann", "Ben"), ("Cat",), 2)),
    ("donkey", "Cat takes a letter", Outcome(losers=("Cat",))),
    ("kemps", "Ann's team loses", Outcome(losers=("Ann", "Cat"))),
    ("commerce", "Ann won the pool", Outcome(("Ann",))),
]


@pytest.mark.parametrize(("game", "line", "event"), TYPED, ids=[line for _, line, _ in TYPED])
def test_a_sentence_as_people_type_it_and_back(game, line, event):
    log = log_of(f"{line} / correct move 1: {line.removeprefix('[8:01 PM] Cat: ')}", game)
    assert log.events == (event, Correct(1, (event,)))
    assert not any("{" in move for move in moves_of(log))
    for form in FORMS:
        assert referee.parse(referee.dumps(log, form)) == log


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("authors", "counts:", "counts: Ann 11"),
        ("authors", "counts: Ann many", "no number of cards"),
        ("authors", "counts: Ann 3, ann 4", "named twice"),
        ("authors", "counts: Anne 3", 'Did you mean "Ann"'),
        ("authors", "Ann asks Ben for an ace: no", '"some ace"'),
        ("authors", "Ann asks Ben for some KH: no", "is one card"),
        ("authors", "Ann asks Ben for some ace: AS", "say just what was asked for"),
        ("authors", "Ann asks Ben for ?: 2", "is for one card"),
        ("authors", "Ann asks Ben for ?", "no answer"),
        ("go-fish", "Ann asks Ben for ?: yes", "how many"),
        ("go-fish", "Ann asks Ben for ?: 5", "more cards than there are"),
        ("go-fish", "Ann wins", '"kept: score"'),
        ("literature", "Ann claims low clubs: no", "right, : wrong or : misplaced"),
        ("literature", "Ann or Ben claims low clubs: right", "not all of one team"),
        ("schwimmen", "Ann wins", "who loses"),
        ("schwimmen", "Ann loses 0", "at least one"),
        ("schwimmen", "Ann loses badly", "no number of lives"),
        ("schwimmen", "Ann loses the turn", "cannot read"),
        ("schwimmen", "Ann wins, Ann loses", "named twice"),
        ("schwimmen", "Anne loses", 'Did you mean "Ann"'),
        ("schwimmen", "...", 'no "gap" event'),
        ("kemps", "Ann wins, Cat loses", "partners"),
        ("commerce", "Cat loses", "who wins"),
        ("commerce", "Ann wins, Cat loses 2", "no lives"),
    ],
)
def test_a_sentence_that_makes_no_sense_is_refused(game, line, cause):
    error = error_of(text_of(f"Ann shows AS / {line}", game))
    assert error.line == 5 and cause in error.cause


@pytest.mark.parametrize("value", ["by-hand", "by hand", "By-Hand", "BY_HAND", '"by hand"', "by hand."])
def test_kept_is_read_however_it_is_spelt(value):
    for text in (text_of("", kept=value), json_of(kept=value), f"{SHEET}kept,{value}\nasker,card,answer"):
        log = referee.parse(text)
        assert (log.header.kept, log.notes) == ("by-hand", ())


def test_python_gets_an_error_where_a_file_gets_a_note():
    with pytest.raises(referee.LogError, match="'by-hand', 'complete' or 'score'"):
        referee.Table.create(None, "authors", ["Ann", "Ben", "Cat"], kept="by Grandma")
    with pytest.raises(referee.LogError, match='takes no "outcome"'):
        log_of("", "literature").extended(Claim("Ann", "low clubs", HOLDERS, outcome="wrong"))


@pytest.mark.parametrize(
    ("before", "between", "after"),
    [
        *(("", "", line) for line in ("keep: score", "kept by: Grandma")),
        *(("", "", line) for line in ("counts: 3", "counts: games 3", "gap: long")),
        ("", "counts: Ann 3", ""),
        ("", "", "counts: Ann 7, Ben 4\n"),
        *((title, "", "") for title in ("...", "Gap", "Ann wins again!", "Cat loses", "counts: Ann 3")),
    ],
)
def test_an_old_header_or_title_with_newer_words_gets_a_note(before, between, after):
    typed = f"{before}\ngame: authors\n{between}\nplayers: Ann, Ben, Cat\n{after}\n"
    for text in (f"{typed}Ann books A", f"{typed}asker;card;answer;book\nAnn;;;A"):
        log = referee.parse(text)
        assert (log.header.kept, log.events) == ("by-hand", (Book("Ann", "A"),)) and "ignored" in log.notes[0]


@pytest.mark.parametrize("kept", ["by Grandma", "", None, ["score"]])
def test_an_unknown_way_of_keeping_a_log_vouches_for_nothing(kept):
    log = referee.parse(json_of(kept=kept))
    assert log.header.kept == "by-hand" and "by hand" in log.notes[0].replace("-", " ")


@pytest.mark.parametrize("own", [{"outcome": "wrong"}, {"outcome": 1}, {"team": "red"}])
def test_an_old_claim_with_a_newer_key_gets_a_note(own):
    log = referee.parse(json_of(CLAIM | own))
    assert log.events == (Claim("Ann", "low clubs", HOLDERS),) and f'"{next(iter(own))}" was ignored' in log.notes[0]


@pytest.mark.parametrize(("key", "meant"), [("teams", "team"), ("outcomes", "outcome")])
def test_a_near_miss_of_a_claims_key_is_an_error(key, meant):
    assert f'Did you mean "{meant}"' in error_of(json_of(CLAIM | {key: 1})).cause


def test_counts_may_open_and_close_a_game(tmp_path):
    game = text_of("counts: Ann 13 / counts: Ben 13 / Ann books A / counts: Ann 9")
    (tmp_path / "games.txt").write_text(game * 2)
    assert [(len(log.events), log.notes) for log in referee.read_all(tmp_path / "games.txt")] == [(4, ())] * 2
    headless = referee.parse("...\nAnn books A\ncounts: Ann 9", game="authors", players=["Ann", "Ben", "Cat"])
    assert headless.events == (Gap(), Book("Ann", "A"), Counts({"Ann": 9}))


def test_a_decks_and_a_players_own_names_win():
    deck = {"sets": {"Films": ["Some Like It Hot", "Something"], "Signs": ["gap", "some Films"]}}
    header = {"players": "Ann, Gap, Counts, Ann Wins", "deck": deck}
    moves = "Gap asks Counts for something: no / Counts: asks Gap for some films: yes / Ann Wins asks Ann for gap: no"
    assert [ask.wanted for ask in log_of(f"... / {moves}", **header).events[1:]] == ["Something", "some Films", "gap"]
    for line in ("gap", "Ann Wins", "Ann asks Gap for some Films card: no"):
        assert error_of(text_of(line, kept="score", **header)).line == 6


WORDS = [
    "Ann",
    "gap",
    "wins",
    "loses",
    "counts",
    "counts:",
    "and",
    "or",
    "team",
    "'s",
    "claims",
    "2",
    "...",
    ",",
    "some",
]
names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


@given(st.lists(names, min_size=4, max_size=4, unique=True), st.sampled_from(FORMS))
def test_names_made_of_the_newer_words_survive_every_form(players, form):
    ann, ben, cat, dan = players
    played = {
        "literature": [
            Counts({ann: 12, ben: 12}),
            Gap(),
            Ask(ann, ben, "?", 1),
            Claim(ann, "low clubs", outcome="right"),
            Claim(set="low hearts", outcome="wrong", team=(ben, dan)),
            Claim(set="high hearts", outcome="wrong", team=(cat,)),
        ],
        "schwimmen": [Outcome((ann,), (ben, cat), 2), Outcome(losers=(dan,))],
    }
    for game, events in played.items():
        log = referee.Log(referee.Header(game, tuple(players)), [*events, Correct(1, tuple(events)), events[0]])
        assert referee.parse(referee.dumps(log, form)) == log


def test_the_rows_of_a_sheet_that_was_kept_by_hand():
    rows = [
        ["game", "literature"],
        ["players", "Ann", "Ben", "Cat", "Dan"],
        ["move", "event", "asker", "asked", "card", "answer", "notes"],
        [1, "", "Ann", "Ben", "some low club", "yes"],
        [2, "", "Ann", "Ben", "?", "no"],
        ["", "", "…"],
        ["...", "...", "...", "...", "...", "..."],
        [5, "gap"],
        [6, "", "counts: Ann 3, Ben 4"],
        [7, "claim", "Ann", "", "low clubs", "right"],
        ["..."],
        ["", "", "", "", "", "", "..."],
    ]
    log = referee.parse(workbook_of(rows))
    claim, counts = Claim("Ann", "low clubs", outcome="right"), Counts({"Ann": 3, "Ben": 4})
    assert log.events == (asked("some low clubs", 1), asked("?", 0), Gap(), Gap(), Gap(), counts, claim)
    assert [note[:34] for note in log.notes] == ["Lines 11 and 12: this may be a gap"]


def test_a_sheet_of_a_score_needs_no_columns_for_asks():
    sheet = "player,event,rank\nAnn,book,aces\nBen,book,7\nAnn wins"
    assert moves_of(referee.parse(f"{SHEET}kept,score\n{sheet}")) == ["Ann books A", "Ben books 7", "Ann wins"]
    assert "no column for the answer" in error_of(SHEET + sheet).cause


PHRASES = """
[phrases]
ask = "{player} wants {for} from {target}"
miss = "No luck"
gap = "(reconnected)"
count = "{player} is on {got} cards"
wrong = "{player} botches {rank}"
books = "Total for {player}: {got}"
wins = "Winner: {player}"
loses-round = "Down by {got}: {player}"
"""


@pytest.mark.parametrize(
    ("game", "kept", "output", "events"),
    [
        (
            "literature",
            "by hand",
            "Ann wants some low club from Ben\nNo luck\n(reconnected)\nBen is on 3 cards\nCat botches high clubs",
            (asked("some low clubs", 0), Gap(), Counts({"Ben": 3}), Claim("Cat", "high clubs", outcome="wrong")),
        ),
        (
            "go-fish",
            "score",
            "Total for Ann: 7\nTotal for Ben: 6\nWinner: Ann",
            (Result(books={"Ann": 7, "Ben": 6}), Outcome(("Ann",))),
        ),
        ("schwimmen", "score", "Down by 2: Ben and Cat", (Outcome(None, ("Ben", "Cat"), 2), Round())),
    ],
)
def test_a_phrase_book_has_the_newer_events(game, kept, output, events, tmp_path):
    (book := tmp_path / "book.toml").write_text(f'kept = "{kept}"\n{PHRASES}')
    log = referee.parse(output, phrases=book, game=game, players=["Ann", "Ben", "Cat", "Dan"])
    assert (log.header.kept, log.events) == (kept.replace(" ", "-"), events)
