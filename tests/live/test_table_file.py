"""What can befall a table's file: editors, crashes, other folders and other systems."""

import errno
import os
import stat
from types import SimpleNamespace

import pytest
from support.helpers import run, text_of

import referee
from referee.live import journal

PLAYERS = ["Ann", "Ben", "Cat"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="stands in for the system's own calls")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def save_unended(path, moves, game="go-fish", kept="complete"):
    path.write_text(text_of(moves, game, "Ann, Ben, Cat", kept=kept).rstrip())


def penalties(table):
    report = table.report()
    assert any(report.chips.values()) == bool(report.infractions)
    return [(found.player, found.kind) for found in report.infractions]


# The last line was "Ann asks Ben for 7: 7H 7S".
TORN = "Ben reveals 7H 7S 2C 3C 4C 5C 6C / Ann asks Ben for 7: 7H"
WITHHELD = [("Ben", "withheld-card")]


def test_a_line_that_may_be_torn_charges_nothing_until_it_is_confirmed(path):
    save_unended(path, TORN)
    saved = path.read_bytes()
    for _ in range(2):
        with referee.Table.open(path) as table:
            assert penalties(table) == [] and len(table.log.events) == 2 and "Line 6" in table.notices[0]
            with pytest.raises(referee.TableError, match="line 6 may have been cut short"):
                table.record("Ann asks Cat for 7: go fish")
        assert path.read_bytes() == saved
    with referee.Table.open(path) as table:
        assert table.confirm().chips["Ben"] == -2 and penalties(table) == WITHHELD
        assert table.record("Ann asks Cat for 7: go fish").line == referee.read(path).last_line
    with referee.Table.open(path) as table:
        assert penalties(table) == WITHHELD and not table.notices


def test_a_doubt_that_rests_on_a_torn_line_is_confirmed_only_after_that_line(path):
    save_unended(path, TORN, kept="by-hand")
    with referee.Table.open(path) as table:
        with pytest.raises(referee.TableError, match="line 6 may have been cut short"):
            table.record("confirm all")
        assert table.confirm().fined == [] and table.record("confirm all").fined == ["Ben"]


@pytest.mark.parametrize("mend", ["strike move 2", "correct move 2: Ann asks Ben for 7: 7H 7S"])
def test_a_torn_line_can_be_mended(path, mend):
    save_unended(path, TORN)
    with referee.Table.open(path) as table:
        table.record(mend)
        assert penalties(table) == [] and table.report() == referee.audit(referee.read(path))
    with referee.Table.open(path) as table:
        assert not table.notices


def test_play_goes_on_after_a_line_in_doubt_as_far_as_the_first_offence(path):
    save_unended(path, "Ann asks Ben for 7: 7H")
    with referee.Table.open(path) as table:
        table.record("Ann asks Cat for 7: go fish")
    with referee.Table.open(path) as table:
        with pytest.raises(referee.TableError, match="line 5"):
            table.record(proof := "Ben gives 7S to Ann")
        assert table.confirm() == [] and table.record(proof) and penalties(table) == WITHHELD


def test_a_line_in_doubt_cannot_bring_back_a_waived_penalty(path):
    save_unended(path, f"{TORN} / waive move 2 for Ben: they stuck together / strike move 3")
    with referee.Table.open(path) as table:
        assert not any(table.report().chips.values()) and table.confirm().fined == ["Ben"]


@pytest.mark.parametrize("end", ["no", "no.", "no  # she says", "no\nAnn skips # late"])
def test_a_last_line_that_cannot_go_on_needs_no_confirming(path, end):
    save_unended(path, f"Ann asks Ben for AS: {end}", "authors")
    with referee.Table.open(path) as table:
        assert table.record("Ben asks Ann for AS: yes").chips["Ann"] == -2
        assert table.report() == referee.audit(referee.read(path))
        with pytest.raises(referee.LogError, match="no line is waiting"):
            table.confirm()


def test_the_prompt_charges_for_a_line_in_doubt_only_once_it_is_confirmed(path):
    save_unended(path, TORN)
    done = run("table", path, input="\nreport\n")
    assert "may have been cut short" in done.stdout and "go-fish: clean" in done.stdout and "-2" not in done.stdout
    assert "Ben -2" in run("table", path, input="confirm\n").stdout


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(path):
    with referee.Table.create(path, "authors", PLAYERS) as table:
        table.record("Ann asks Ben for AS: no")
        before = path.stat()
        path.write_bytes(edited := path.read_bytes().replace(b"AS", b"KS"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(referee.TableError, match="another program"):
            table.record("Ben asks Ann for AS: yes")
        assert penalties(table) == [] and path.read_bytes() == edited


def test_the_working_directory_may_change(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with referee.Table.create(path.name, "authors", PLAYERS) as table:
        monkeypatch.chdir(path.parent.parent)
        table.record("Ann skips")
    assert len(referee.read(path).events) == 1


@posix_only
def test_a_disk_without_locks_is_not_taken_for_another_table(path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("portalocker.portalocker.LOCKER", refuse)
    with pytest.raises(referee.TableError, match=r"cannot be locked: .*No locks available"):
        referee.Table.create(path, "authors", PLAYERS)


@posix_only
def test_a_folder_that_cannot_be_synced_still_takes_a_game(path, monkeypatch):
    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", files_only)
    with referee.Table.create(path, "authors", PLAYERS) as table:
        table.record("Ann skips")
    assert len(referee.read(path).events) == 1


def test_where_a_lock_bars_readers_the_log_itself_is_not_locked(path, monkeypatch):
    monkeypatch.setattr(journal, "_LOCKS_BAR_READERS", True)
    with referee.Table.create(path, "authors", PLAYERS), path.open("rb") as reader:
        journal.portalocker.lock(reader, journal.portalocker.LOCK_EX | journal.portalocker.LOCK_NB)
        with pytest.raises(referee.TableError, match="another table"):
            referee.Table.open(path)
    referee.Table.open(path).close()
    assert [game.status for game in referee.audit_many(path.parent)] == ["clean"]


@pytest.fixture
def on_macos(monkeypatch):
    """A made-up F_FULLFSYNC, which fails with `error` if that is set. `calls` has the kind of each sync."""
    system = SimpleNamespace(calls=[], error=None)

    def full_sync(descriptor, command):
        assert command == 51
        if system.error:
            raise OSError(system.error, os.strerror(system.error))
        system.calls.append("full")

    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda descriptor: system.calls.append("plain"))
    return system


@posix_only
@pytest.mark.parametrize(("error", "way"), [(None, "full"), (errno.ENOTSUP, "plain"), (errno.EINVAL, "plain")])
def test_macos_is_told_to_flush_the_drive_wherever_the_disk_can(path, on_macos, error, way):
    on_macos.error = error
    referee.Table.create(path, "authors", PLAYERS).close()
    path.write_bytes(path.read_bytes() + b'{"event": "as')
    with referee.Table.open(path) as table:
        table.record("Ann skips")
    referee.write(referee.read(path), path.with_name("other.txt"))
    assert on_macos.calls == [way] * 7


@posix_only
def test_a_flush_that_fails_on_macos_is_not_acknowledged(path, on_macos):
    with referee.Table.create(path, "authors", PLAYERS) as table:
        on_macos.error = errno.EIO
        with pytest.raises(OSError, match="Input/output"):
            table.record("Ann skips")
    assert referee.read(path).events == ()
