"""Bytes to text."""

import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.helpers import EXAMPLES, error_of, text_of

import referee
from referee import limits
from referee.formats import decoding

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ASSUMED = "The file is not UTF-8, so it was read as Windows-1252."


def game_of(name):
    return text_of(f"{name} asks Ben for AS: no", players=f"{name}, Ben, Cat")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Ann", "Zoë", "Дарья Петрова", "王一", "🦊"])
@pytest.mark.parametrize("comments", [0, 3000])
def test_unicode_in_any_form(encoding, name, comments):
    log = referee.parse((game_of(name) + f"# {name} waits\r\n" * comments).encode(encoding))
    assert (log, log.notes) == (referee.parse(game_of(name)), ())


@given(
    st.sampled_from(["", "BMW club\n", "# coding: cp1252\n", "# " + "\x1b\b" * 50 + "\n"]),
    st.text(st.characters(categories=["L"]), min_size=1, max_size=3),
)
def test_valid_utf8_is_read_as_utf8(top, letters):
    assert referee.parse((top + game_of("Q" + letters)).encode()).players[0] == "Q" + letters


@pytest.mark.parametrize("top", ["BMW club\n", "MZ\n", "# " + "\x1b[0m\x0f\a\b" * 9 + "\n"])
@pytest.mark.parametrize("name", ["Ann", "Zoë"])
def test_windows_1252_that_looks_like_a_binary_file(top, name):
    assert referee.parse((top + game_of(name)).encode("cp1252")).players[0] == name


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("end", ["\r\n\x1a", "\x1a", "\r\n\x1a\r\n", "\r\n" + "\x1a" * 100])
@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_a_file_may_end_in_ctrl_z(encoding, end, form):
    log = referee.parse(game_of("Zoë"))
    read = referee.parse((referee.dumps(log, form).rstrip() + end).encode(encoding))
    assert (read, read.notes) == (log, (ASSUMED,) if encoding == "cp1252" else ())


def test_nothing_after_a_ctrl_z_is_lost():
    joined = game_of("Zoë") + "\x1aBen asks Cat for KS: no\n"
    assert len(referee.parse(joined.encode("cp1252")).events) == 2
    assert error_of(game_of("Ann").replace("AS", "A\x1aS").encode()).line == 4


@pytest.mark.parametrize("form", ["text", "jsonl"])
@pytest.mark.parametrize("end", ["\n\x1a", "\x1a"])
def test_a_table_goes_on_after_a_ctrl_z(form, end, tmp_path):
    path = tmp_path / "game"
    path.write_text(referee.dumps(referee.parse(game_of("Ann")), form).rstrip() + end)
    with referee.Table.open(path) as table:
        table.record("Ben asks Cat for KS: no")
        assert len(table.log.events) == 2 and table.log.lines == referee.read(path).lines


def with_a_title_at(byte, title):
    top = "game: authors\nplayers: Ann, Ben\n#\ntitle: "
    return top.replace("#", "#" * (byte - len(top) + 1)) + title + "\n"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("shift", range(-3, 2))
def test_the_first_accent_may_be_at_the_edge_of_the_sample(encoding, shift, monkeypatch):
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", decoding._BLOCK)
    log = referee.parse(with_a_title_at(decoding._BLOCK + shift, "€").encode(encoding))
    assert (log.header.title, log.notes) == ("€", (ASSUMED,) if encoding == "cp1252" else ())


def test_the_first_accent_may_come_after_thousands_of_lines():
    log = referee.parse((game_of("Ann") + f"{'#' * 99}\n" * 9000 + "# é\n").encode("cp1252"))
    assert log.notes == (ASSUMED,)


def test_beyond_a_sample_of_plain_ascii_a_file_must_be_utf8(monkeypatch):
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", decoding._BLOCK)
    text = with_a_title_at(2 * decoding._BLOCK, "Zoë")
    assert referee.parse(text.encode()).header.title == "Zoë"
    error = error_of(text.encode("cp1252"))
    assert error.line == 4 and "Save it again as UTF-8" in error.cause


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 0)], ids=["plain", "gzip"])
def test_a_large_archive_is_read_only_as_far_as_needed(pack):
    stream = io.BytesIO(pack(game_of("Zoë").encode("cp1252") * 100_000))
    games = referee.audit_many([stream])
    assert next(games).status == "clean"
    assert stream.tell() < 2 * limits.ENCODING_SAMPLE < len(stream.getvalue())


def test_the_games_before_the_cut_in_a_gzip_file_are_read():
    packed = gzip.compress((game_of("Ann") + f"# {'-' * 1000}\n").encode() * 60, 0)
    *games, last = referee.audit_many([io.BytesIO(packed[:-20])])
    assert len(games) > 30 and "cut short" in last.error.cause


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (game_of("Ann").encode() + b"# \x81\n", 5),
        (game_of("Zoë").encode() + (b"#" * 99 + b"\n") * 11_000 + "# é\n".encode("cp1252"), 11_005),
        (game_of("Zoë").encode("utf-16") + b"\n", 5),
    ],
    ids=["no encoding", "mixed", "cut"],
)
def test_what_cannot_be_decoded_is_an_error_at_its_line(content, line):
    error = error_of(content)
    assert error.line == line and "Save it again as UTF-8" in error.cause


def test_a_file_marked_as_utf8_that_is_not_is_refused():
    marked = game_of("Zoë").encode("utf-8-sig")
    for content in (marked + "# é\n".encode("cp1252"), marked.decode("cp1252").encode()):
        assert "mixes encodings" in error_of(content).cause


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_decks_and_phrase_books_in_any_encoding(encoding, tmp_path):
    def saved(name, old, new):
        (tmp_path / name).write_text((EXAMPLES / name).read_text().replace(old, new), encoding, newline="\r\n")
        return tmp_path / name

    saved("birds.toml", "Kittiwake", "Goéland")
    birds = referee.read(saved("birds.txt", "", ""))
    pairs = referee.read(saved("pairs-output.txt", "draws", "piöche"), phrases=saved("pairs.toml", "draws", "piöche"))
    assert "Goéland" in birds.game.deck.cards
    assert (f"birds.toml: {ASSUMED}" in birds.notes) == (encoding == "cp1252")
    assert pairs == referee.read(EXAMPLES / "pairs-output.txt", phrases=EXAMPLES / "pairs.toml")
    assert (f"pairs.toml: {ASSUMED}" in pairs.notes) == (encoding == "cp1252")
