"""Keys. One secret in the folder signs them all, so links outlast a restart and nothing else need be stored."""

import hmac
import re
import secrets
from pathlib import Path

from referee.errors import TableError
from referee.live.journal import Journal
from referee.web.server.messages import Caller

SECRET_FILE = ".secret"
HOST = Caller("host")
_KEY = re.compile(r"(?:([a-z]{1,32})\.(all|[0-9]{1,2})\.)?[0-9a-f]{32}")


class Keyring:
    """Holds the lock on the secret, and so on the folder, until it is closed."""

    def __init__(self, folder: Path) -> None:
        try:
            self._file = file = Journal(folder / SECRET_FILE, create=True, mode=0o600)
        except TableError as error:
            raise TableError(f"{folder} cannot be locked. Is another `referee serve` using it?") from error
        if not file.content:
            file.append(f"{secrets.token_hex(32)}\n".encode())
        if not re.fullmatch(rb"[0-9a-f]{64}\s*", file.content):
            file.close()
            raise TableError(f"{file.path} is damaged. Delete it, and hand out new links.")
        self._secret = file.content.strip()

    def key_of(self, caller: Caller) -> str:
        """The host's key is a signature alone. Any other starts with its table and its seat."""
        name = "" if caller.table is None else f"{caller.table}.{'all' if caller.seat is None else caller.seat}."
        return name + hmac.new(self._secret, name.encode(), "sha256").hexdigest()[:32]

    def caller_with(self, key: str) -> Caller | None:
        if not (parts := _KEY.fullmatch(key)):
            return None
        table, seat = parts.groups()
        claimed = HOST if table is None else guest(table, None if seat == "all" else int(seat))
        return claimed if hmac.compare_digest(key, self.key_of(claimed)) else None

    def close(self) -> None:
        self._file.close()


def guest(table: str, seat: int | None = None) -> Caller:
    return Caller("onlooker" if seat is None else "seat", table, seat)
