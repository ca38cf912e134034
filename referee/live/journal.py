"""A file that only grows, line by line, and loses nothing that it has acknowledged."""

import os
import sys
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path

import portalocker

from referee import disk
from referee.errors import TableError

if sys.platform == "win32":
    _LOCKS_BAR_READERS, _BINARY, _TEMPORARY = True, os.O_BINARY, os.O_TEMPORARY
else:
    _LOCKS_BAR_READERS, _BINARY, _TEMPORARY = False, 0, 0


class Journal:
    """Holds the file's lock until it is closed or its process dies. `content` is what the file holds."""

    def __init__(self, path: Path, *, create: bool, mode: int = 0o666) -> None:
        self.path = path
        self._place = path.absolute()  # The working directory may change.
        with ExitStack() as files:
            self._file = files.enter_context(_open(path, os.O_APPEND | (os.O_CREAT if create else 0), mode))
            self._lock(files)
            self.content = self._file.readall()
            self._files = files.pop_all()
        self._damaged = False

    def _lock(self, files: ExitStack) -> None:
        locked = self._file
        if _LOCKS_BAR_READERS:  # So a hidden file is locked in its place, and the log can be audited meanwhile.
            real = self._place.resolve()
            locked = files.enter_context(_open(real.with_name(f".{real.name}.lock"), os.O_CREAT | _TEMPORARY))
        try:
            portalocker.lock(locked, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            raise TableError(f"{self.path} is open at another table. Close that one first.") from None
        except portalocker.LockException as error:
            cause = error.__cause__ or error
            raise TableError(f"{self.path} cannot be locked: {cause}. Keep the game on a local disk.") from error

    def append(self, data: bytes) -> None:
        """Add to the file, and return only once that is on disk. On an `OSError` the file is as it was."""
        self._check_untouched()
        if self._damaged:
            self._cut_to(self.content)
        try:
            self._damaged, rest = True, memoryview(data)
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]
            disk.sync(self._file.fileno())
            if not self.content:
                _sync_folder(self._place)
        except BaseException:
            with suppress(OSError):  # If so, the next append tries again, or the next opening sets it aside.
                self._cut_to(self.content)
            raise
        self._damaged, self.content = False, self.content + data

    def set_aside(self, tail: bytes) -> Path:
        """Move the end of the file to another beside it, and say which."""
        name = self.path.name + ".torn"
        with self._place.with_name(name).open("ab") as file:
            file.write(tail + b"\n")
            file.flush()
            disk.sync(file.fileno())
        _sync_folder(self._place)
        self._cut_to(self.content.removesuffix(tail))
        return self.path.with_name(name)

    def _cut_to(self, content: bytes) -> None:
        os.ftruncate(self._file.fileno(), len(content))
        disk.sync(self._file.fileno())
        self._damaged, self.content = False, content

    def _check_untouched(self) -> None:
        """The lock does not stop an editor, and an edit may leave both the size and the time as they were."""
        self._file.seek(0)
        found = self._file.read(len(self.content)) if self._damaged else self._file.readall()
        in_place = self._place.exists() and os.path.samestat(os.fstat(self._file.fileno()), self._place.stat())
        if found != self.content or not in_place:
            raise TableError(f"{self.path} was changed by another program. Open it again to go on.")

    def close(self) -> None:
        self._files.close()


def _open(path: Path, flags: int, mode: int = 0o666) -> FileIO:
    return FileIO(os.open(path, os.O_RDWR | _BINARY | flags, mode), "r+")


def _sync_folder(path: Path) -> None:
    """Make a new file's name durable. Windows, some network drives and folders that cannot be listed refuse."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            disk.sync(folder)
        finally:
            os.close(folder)
