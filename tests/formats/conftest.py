import pytest

import referee


@pytest.fixture
def read(tmp_path):
    """Reads a program's output, with " / " between its lines, through a phrase book that is given as text."""

    def read(book, output):
        (tmp_path / "book.toml").write_text(book)
        return referee.parse(output.replace(" / ", "\n"), phrases=tmp_path / "book.toml")

    return read
