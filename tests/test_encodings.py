"""Bytes to text."""

import pytest
from helpers import EXAMPLES, error_of, text_of
from hypothesis import given
from hypothesis import strategies as st

import referee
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


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("shift", range(-3, 2))
def test_the_first_accent_may_come_late_and_at_the_edge_of_a_block(encoding, shift):
    top = "game: authors\nplayers: Ann, Ben\n#\ntitle: "
    text = top.replace("#", "#" * (3 * decoding._BLOCK - len(top) + shift)) + "€"
    log = referee.parse(text.encode(encoding))
    assert (log.header.title, log.notes) == ("€", (ASSUMED,) if encoding == "cp1252" else ())


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (game_of("Ann").encode() + b"# \x81\n", 5),
        (game_of("Zoë").encode() + b"#\n" * 30_000 + "# é\n".encode("cp1252"), 30_005),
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
