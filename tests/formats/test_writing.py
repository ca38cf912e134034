"""Saving a log: whole or not at all, whatever the path stands for."""

import gzip
import os
import stat

import pytest
from support.helpers import log_of

import referee
from referee.formats.writing import write_all

LOG = log_of("Ann asks Ben for AS: no")
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@pytest.mark.parametrize(("name", "form"), [("x.txt.gz", "text"), ("X.CSV.GZ", "csv"), ("x.gz", "jsonl")])
def test_a_name_that_ends_in_gz_is_packed(name, form, tmp_path):
    referee.write(LOG, tmp_path / name)
    assert gzip.decompress((tmp_path / name).read_bytes()).decode() == referee.dumps(LOG, form)


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "x.txt").write_text("old")
    with pytest.raises(referee.LogError):
        write_all(map(referee.parse, [referee.dumps(LOG), "game: chess"]), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        referee.write(LOG, path := tmp_path / "missing" / "x.txt")
    assert caught.value.filename == str(path)


@posix
def test_a_link_is_followed_and_the_mode_is_kept(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    referee.write(LOG, link)
    assert link.is_symlink() and referee.read(real) == LOG and stat.S_IMODE(real.stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        referee.write(LOG, pipe)
        assert referee.parse(reader.read()) == LOG
