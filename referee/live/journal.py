"""A file that only grows, line by line, and loses nothing that it has acknowledged."""

import os
from contextlib import suppress
from pathlib import Path

import portalocker

from referee.errors import TableError


class Journal:
    """Holds the file's lock until it is closed or its process dies."""

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        flags = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0) | (os.O_CREAT if create else 0)
        self._file = open(os.open(path, flags, 0o666), "r+b", buffering=0)  # noqa: SIM115
        try:
            portalocker.lock(self._file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.LockException:
            self._file.close()
            raise TableError(f"{path} is open at another table. Close that one first.") from None
        self.content = self._file.readall()
        """The file as it was found."""
        self._size = len(self.content)
        self._damaged = False

    def append(self, data: bytes) -> None:
        """Add to the file, and return only once that is on disk. On an `OSError` the file is as it was."""
        if self._damaged:
            self._cut(self._size)
        self._check_untouched()
        try:
            self._damaged, rest = True, memoryview(data)
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]
            os.fsync(self._file.fileno())
            if not self._size:
                _sync_folder(self.path)
        except BaseException:
            with suppress(OSError):  # If so, the next append tries again, or the next opening sets it aside.
                self._cut(self._size)
            raise
        self._damaged, self._size = False, self._size + len(data)

    def set_aside(self, tail: bytes) -> Path:
        """Move the end of the file to another beside it, and say which."""
        aside = self.path.with_name(self.path.name + ".torn")
        with aside.open("ab") as file:
            file.write(tail + b"\n")
            file.flush()
            os.fsync(file.fileno())
        _sync_folder(aside)
        self._cut(self._size - len(tail))
        return aside

    def _cut(self, size: int) -> None:
        os.ftruncate(self._file.fileno(), size)
        os.fsync(self._file.fileno())
        self._damaged, self._size = False, size

    def _check_untouched(self) -> None:
        """The lock does not stop an editor, and lines added after its changes could be misread or lost."""
        status = os.fstat(self._file.fileno())
        if status.st_size != self._size or not self.path.exists() or not os.path.samestat(status, self.path.stat()):
            raise TableError(f"{self.path} was changed by another program. Open it again to go on.")

    def close(self) -> None:
        self._file.close()


def _sync_folder(path: Path) -> None:
    """Make a new file's name durable, where the system allows it."""
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
