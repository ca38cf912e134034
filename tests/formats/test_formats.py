"""Our own formats: reading, writing, untidy files and limits."""

import gzip
import io
import json
import pickle
from pathlib import Path

import jsonschema
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.helpers import EXAMPLES, ROOT, error_of, log_of, offences, records_of, text_of

import referee
from referee import events, limits
from referee.formats.schema import json_schema
from referee.model.presets import PRESETS

SAMPLES = Path(__file__).parents[1] / "samples"
FORMS = ["jsonl", "text", "csv", "tsv"]
HEADER = '{"game": "authors", "players": ["Ann", "Ben", "Cat"]}\n'
ASK = '{"event": "ask", "player": "Ann", "target": "Ben", "for": "AS", "got": []}'
GAME = log_of("José asks Mary Ann for AS: no / Mary Ann asks José for AS: yes", players="José, Mary Ann, Cat")


@pytest.mark.parametrize("name", ["format-1.jsonl", "format-1.txt"])
def test_a_log_of_format_1_opens_whole(name):
    log = referee.read(SAMPLES / name)
    header, *moves = map(json.loads, (SAMPLES / "format-1.jsonl").read_text().splitlines())
    assert records_of(log) == [header | {"format": 2, "kept": "complete"}, *moves]
    report = referee.audit(log)
    assert (offences(report), report.winners, report.payments) == ([(4, "Ben", "withheld-card")], ("Ann",), ())


@pytest.mark.parametrize(("name", "form"), [("format-2.jsonl", "jsonl"), ("format-2.txt", "text")])
def test_a_log_of_format_2_opens_whole(name, form):
    log = referee.read(SAMPLES / name)
    assert referee.dumps(log, form) == (SAMPLES / name).read_text(encoding="utf-8")
    report = referee.audit(log)
    assert offences(report) == [(1, "Ben", "withheld-card")]
    assert [(doubt.move, doubt.player) for doubt in report.doubts] == [(7, "Ann")]


@pytest.mark.parametrize("game", PRESETS)
def test_every_game_converts_without_loss_and_fits_the_schema(game, tmp_path):
    log = referee.simulate(game, 4, cheating=0.1, hands=True, moves=120).log
    for form in FORMS:
        assert referee.parse(referee.dumps(log, form)) == log
    assert '"event"' not in referee.dumps(log, "text")
    referee.write(log, tmp_path / "game.xlsx")
    assert referee.read(tmp_path / "game.xlsx") == log
    validator = jsonschema.Draft202012Validator(json_schema())
    assert all(map(validator.is_valid, records_of(log)[:25]))


def test_the_schema_in_the_docs_is_current_and_refuses_a_bad_event():
    assert json.loads((ROOT / "docs" / "log.schema.json").read_text()) == json_schema()
    assert not jsonschema.Draft202012Validator(json_schema()).is_valid({"event": "ask", "player": "Ann"})


awkward = st.lists(
    st.sampled_from([*"=+-@'\"#,;:|{}()é1 ", "Ann", " asks ", " for ", "game", " and "]), min_size=1, max_size=4
).map("".join)


@given(
    st.lists(awkward.map(str.strip).filter(bool), min_size=2, max_size=2, unique_by=lambda name: name.split()[0]),
    awkward,
    st.sampled_from(FORMS),
)
@example(["=", "@"], "=", "text")
@example(["game", "Ann"], "=", "csv")
def test_odd_names_and_text_survive_every_form(names, text, form):
    sample = referee.read(SAMPLES / "format-1.jsonl")
    ann, ben = names
    played = [
        events.Ask(ann, ben, "A", 1, meta=text),
        events.Ask(ben, ann, "K", ("KS",)),
        events.Book(ann, "A"),
        events.Ruling(1, ann, "waive", text + "!"),
    ]
    log = referee.Log(
        replace(sample.header, players=(ann, ben), dealer=ben, hand_sizes=None, title=text, id=text), played
    )
    assert referee.parse(referee.dumps(log, form)) == log


def test_no_cell_can_be_taken_for_a_formula(tmp_path):
    log = referee.Log(referee.Header("authors", ("=1+1", "@Ben"), title="-x"), [events.Ask("=1+1", "@Ben", "AS", ())])
    cells = [cell for line in referee.dumps(log, "tsv").splitlines() for cell in line.split("\t")]
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)
    referee.write(log, tmp_path / "game.xlsx")
    assert {
        cell.data_type for row in openpyxl.load_workbook(tmp_path / "game.xlsx").active for cell in row if cell.value
    } == {"s"}


def test_a_log_is_immutable_and_numbered_as_its_json_lines():
    log = referee.Log(referee.Header("Authors", ["Ann", "Ben"]), [events.Ask("ann", "BEN", "ace of spades", ["as"])])
    assert (log.events, log.lines) == ((events.Ask("Ann", "Ben", "AS", ("AS",)),), (2,))
    assert pickle.loads(pickle.dumps(log)) == log
    for target, name in ((log, "events"), (log.events[0], "player")):
        with pytest.raises(AttributeError):
            setattr(target, name, None)


UNTIDY = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: ("Friday night at home\n\n" + text).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no accents": lambda text: text.replace("José", "Jose").replace("Jose", "José", 1).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("change", UNTIDY)
def test_an_untidy_file_gives_the_clean_files_log(form, change):
    assert referee.parse(UNTIDY[change](referee.dumps(GAME, form))) == GAME


def test_what_is_assumed_is_noted():
    notes = referee.parse(UNTIDY["windows-1252"]("Friday\nvenue: home\n" + referee.dumps(GAME, "text"))).notes
    assert [word for word in ("Windows-1252", "title", "venue") if not any(word in note for note in notes)] == []


@pytest.mark.parametrize(
    "line",
    [
        "1. Ann asks Ben for AS: yes",
        "12) ann asked ben for the ace of spades? Yes!",
        "Move 1: Ann asks Ben for AS: yes",
        "19:02 Ann asks Ben for AS: yes",
        "- Ann asks Ben for “A♠” – yes",
        "Ann asks Ben for AS yes  # at last",
        "Ann\tasks Ben for a♠️: AS;",
    ],
)
def test_a_move_as_people_type_it(line):
    assert log_of(line).events == (events.Ask("Ann", "Ben", "AS", ("AS",)),)


@pytest.mark.parametrize(
    ("answer", "got"),
    [
        ("2", 2),
        ("two sevens", 2),
        ("2 7's", 2),
        ("yes, 2", 2),
        ("yes (2)", 2),
        ("got 3", 3),
        ("got one", 1),
        ("a 7", ("7",)),
        ("no, go fish", 0),
        ("7H 7S", ("7H", "7S")),
        ("Go Fish!", 0),
    ],
)
def test_answers_where_asks_name_a_rank(answer, got):
    assert log_of(f"Ann asks Ben for 7s: {answer}", "go-fish").events[0] == events.Ask("Ann", "Ben", "7", got)


@pytest.mark.parametrize(
    ("cards", "read"),
    [
        ("A 7 7", "A 7 7"),
        ("a 7 7", "A 7 7"),
        ("a 7", "7"),
        ("a 7 and a 9", "7 9"),
        ("two 7s", "7 7"),
        ("2 7S", "2 7S"),
        ("Qh3c10s", "QH 3C 10S"),
        ("two sevens and the ace of spades", "7 7 AS"),
    ],
)
def test_lists_of_cards(cards, read):
    assert log_of(f"Ann shows {cards}", "go-fish").events[0].cards == tuple(read.split())


def test_a_decode_error_need_not_be_a_value_error(monkeypatch):
    """It is not, before msgspec 0.21."""

    class DecodeError(Exception):
        pass

    def refuse(_):
        raise DecodeError

    monkeypatch.setattr("msgspec.DecodeError", DecodeError)
    monkeypatch.setattr("referee.formats.jsonl._decode", refuse)
    assert referee.parse(referee.dumps(GAME)) == GAME


def test_a_json_array_is_cited_by_its_own_lines():
    log = referee.parse(json.dumps(records_of(GAME), indent=2))
    assert log == GAME and log.lines == (13, 20)
    assert referee.parse(json.dumps(records_of(GAME))).lines == (2, 3)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "nothing to read"),
        (HEADER + ASK.replace('"target"', '"traget"'), 2, 'Did you mean "target"'),
        (HEADER + ASK.replace(', "got": []', ""), 2, 'needs the key "got"'),
        (HEADER + ASK.replace("[]", '"no"'), 2, "whole number or a list"),
        (HEADER + ASK.replace("[]", '[], "got": ["AS"]'), 2, "twice"),
        (HEADER + ASK[:-9], 2, "not valid JSON"),
        (HEADER + ASK.replace('"Ben"', "“Ben”"), 2, "typographic quotes"),
        (HEADER + ASK.replace("ask", "knock", 1), 2, "knock"),
        (text_of("Ann calls snap", "kemps"), 4, "choose from kemps, stop-kemps"),
        (HEADER + '{"event":"ruling","move":1,"player":"Ann","decision":"x","reason":"y"}', 2, "waive or impose"),
        (HEADER.replace("{", '{"format": 3, '), 1, "format 3"),
        (HEADER.replace("{", '{"book_size": 2, '), 1, 'under "rules"'),
        (HEADER.replace("Cat", "\\u001b[31m"), 1, "control character"),
        (ASK, 1, "--game"),
        ("[" + HEADER + "," + ASK, 2, "cut off"),
        (text_of("Ann asks Ben for AS"), 4, "no answer"),
        (text_of("Ann aks Ben for AS: no"), 4, "Write it like"),
        (text_of("Anne asks Ben for AS: no"), 4, 'Did you mean "Ann"'),
        (text_of("Ann asks Ben for AS: maybe"), 4, "not clear"),
        (text_of("Ann asks Ben for AS: no / deck: literary"), 5, "belongs in the header"),
        (text_of("Ann asks Ben for aces: no"), 4, "has no suit"),
        (text_of("Ann shows 2 7s", "go-fish"), 4, "could be two sevens"),
        (text_of("Ann: Ben AS"), 4, "no answer"),
        (text_of("Ann shows sevens", "go-fish"), 4, "how many"),
        (text_of("", deck="birds.toml"), 4, "only a log that is in a file"),
        ("game: authors\nplayer: Ann, Ben", 2, 'Did you mean "players"'),
        (text_of("") * 2, None, "several games"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", 1, "not a text file"),
        (gzip.compress(HEADER.encode() * 99)[:-20], None, "cut short"),
        (b"PK\x03\x04 broken", None, "not a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_error_gives_the_file_the_line_and_the_cause(text, line, cause):
    error = error_of(text)
    assert (error.source, error.line) == ("game.txt", line) and cause in str(error)
    assert "\x1b" not in str(error)


def test_all_errors_are_reported_together_up_to_a_cap():
    error = error_of(text_of("Ann asks Bem for AS: no / Ann asks Ben for AS: no / Ann books Z / what"))
    assert [fault.line for fault in (error, *error.others)] == [4, 6, 7]
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    lines = str(error_of(text_of("what\n" * 500))).splitlines()
    assert len(lines) == limits.ERRORS + 1 and "there are more" in lines[-1]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + " " * limits.LINE_LENGTH + ASK,
        HEADER + ASK[:-1] + ', "meta": ' + "[" * 5000 + "]" * 5000 + "}",
        "[" * 50_000,
        HEADER + (ASK + "\n") * (limits.EVENTS + 1),
        text_of("", players=", ".join(f"P{n}" for n in range(limits.PLAYERS + 1))),
        text_of("", players="Ann, " + "B" * (limits.NAME_LENGTH + 1)),
        text_of("", deck={"ranks": [f"r{n}-" for n in range(limits.DECK_SIZE)]}),
        text_of("Ann holds " + "AS " * 3300),
        HEADER + json.dumps({"event": "deal", "player": "Ann", "cards": ["AS"] * 3300}),
    ],
    ids=["line", "nesting", "nested array", "events", "players", "name", "deck", "typed cards", "cards"],
)
def test_each_limit_is_named_when_it_is_passed(text):
    assert "limit" in error_of(text).cause


def test_options_supply_a_missing_header_and_never_override_one():
    options = {"game": "go-fish", "players": ["Ann", "Ben"], "rules": {"book_size": 2}}
    for text in ("Ann asks Ben for A: 1", ASK.replace("AS", "A"), "asker;asked;card;answer\nAnn;Ben;A;1"):
        header = referee.parse(text, **options).header
        assert (header.game, header.players, header.rules) == ("go-fish", ("Ann", "Ben"), {"book_size": 2})
    log = referee.parse(HEADER, game="go-fish")
    assert log.header.game == "authors" and "not used" in log.notes[0]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_of_many_games(form, tmp_path):
    logs = [referee.Log(replace(GAME.header, id=number), GAME.events[:number]) for number in (2, 0, 1)]
    (tmp_path / "games").write_text("".join(referee.dumps(log, form) for log in logs), encoding="utf-8")
    read = list(referee.read_all(tmp_path / "games"))
    assert read == logs and read[2].lines[0] == read[2].last_line > read[0].last_line


def test_a_deck_from_a_file_is_written_into_the_log():
    log = referee.read(EXAMPLES / "birds.txt")
    assert referee.audit(referee.parse(referee.dumps(log))).books["Ann"] == ("Owls",)


def test_the_columns_of_a_score_sheet():
    sheet = """game id,#,Player,Rank,Got,Drew,Book,Mood
        a,1,Ann,7,go fish,7H and shows it,,glum
        a,2,Ann,9,2,,yes,
        b,1,Ben,K,no,yes,,
    """
    pending = referee.audit_many([io.BytesIO(sheet.encode())], game="go-fish", players=["Ann", "Ben"])
    first, second = (audited.report for audited in pending)
    assert (first.id, first.status, first.books["Ann"], second.id) == ("a", "clean", ("9",), "b")
    assert 'the column "Mood" was ignored' in first.notes[0]


@pytest.mark.parametrize(
    ("row", "cause"), [("Ann,Ben,AS,", '"answer" is empty'), ("Ann,Ben,AS,AS,AH", "more cells"), ("Total,,,", "only")]
)
def test_a_row_that_is_not_a_whole_ask_is_refused(row, cause):
    error = error_of(f"asker,asked,card,answer\n{row}", game="authors", players=["Ann", "Ben", "Cat"])
    assert error.line == 2 and cause in error.cause
