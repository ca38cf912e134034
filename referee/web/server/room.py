"""An open table: its changes one at a time, its listeners, and its bots."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager

import anyio

from referee import limits
from referee.errors import LogError, TableError
from referee.web.server.messages import Caller
from referee.web.server.refusals import Refusal, Unavailable
from referee.web.server.sitting import DealtSitting, Sitting
from referee.web.server.views import Snapshot

HEARTBEAT_SECONDS = 10
_logger = logging.getLogger("referee.serve")


class Room:
    """A change is judged in a thread, and published once it is on disk. Readers get the last `snapshot` meanwhile."""

    def __init__(self, sitting: Sitting, snapshot: Snapshot, on_new_game: Callable[[], None]) -> None:
        self.snapshot, self.closed, self.last_used = snapshot, False, time.monotonic()
        self._sitting, self._version, self._on_new_game = sitting, 0, on_new_game
        self._lock, self._changed = asyncio.Lock(), asyncio.Event()
        self._listeners = Counter[Caller]()
        self._bots = asyncio.create_task(self._play_bots(sitting)) if isinstance(sitting, DealtSitting) else None

    @property
    def is_idle(self) -> bool:
        in_use = self._listeners.total() or self._lock.locked()
        return not in_use and time.monotonic() - self.last_used >= limits.IDLE_SECONDS

    async def change(self, action: Callable[[Sitting], None]) -> Snapshot:
        """If anything but the request is at fault, the room closes. The next request opens it afresh from disk."""
        async with self._lock:
            if self.closed:
                raise Unavailable("the table was closed. Try again.")
            game = self._sitting.game
            try:
                await anyio.to_thread.run_sync(self._apply, action)
            except (TableError, OSError) as error:
                _logger.error("%s", error)
                self.close()
                raise Unavailable("the table's file could not be written. Look at the table, and try again.") from None
            except (Refusal, LogError):
                raise
            except Exception:
                self.close()
                raise
            finally:
                if self._sitting.game != game:
                    self._on_new_game()
                self._wake()
            return self.snapshot

    def _apply(self, action: Callable[[Sitting], None]) -> None:
        before = self._sitting.state
        try:
            action(self._sitting)
        except (Refusal, LogError):  # An answer may have taken effect before what it led to was refused.
            self._publish_if_changed(before)
            raise
        self._publish_if_changed(before)

    def _publish_if_changed(self, before: object) -> None:
        if self._sitting.state != before:
            self._version += 1
            self.snapshot = Snapshot(self._sitting, self._version)

    def close(self) -> None:
        self.closed = True
        self._sitting.table.close()
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _play_bots(self, sitting: DealtSitting) -> None:
        try:
            while not self.closed:
                if not self.snapshot.bot_is_due:
                    await self._changed.wait()
                    continue
                await asyncio.sleep(sitting.dealing.pace)
                await self.change(lambda _: sitting.dealt.play_bot())
        except Unavailable:
            pass
        except Exception:
            _logger.exception("A bot could not move in %s.", self.snapshot.log.source)
            self.close()

    # Listening

    def admit(self, caller: Caller) -> None:
        """Refuse a listener while that can still be said with a status."""
        self.snapshot.seen_by(caller)
        if self._listeners[caller] >= limits.LISTENERS:
            raise Unavailable(f"this link is open in {limits.LISTENERS} places, which is the limit.")

    async def views(self, caller: Caller) -> AsyncIterator[bytes | None]:
        """The caller's view, now and after each change; and None whenever there has been none for a while.

        A listener that falls behind gets only the latest.
        """
        sent = None
        with self._listening(caller):
            while not self.closed:
                if sent is not self.snapshot:
                    sent = self.snapshot
                    yield sent.seen_by(caller).encoded
                    continue
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await self._changed.wait()
                except TimeoutError:
                    yield None

    @contextmanager
    def _listening(self, caller: Caller) -> Iterator[None]:
        self._listeners[caller] += 1
        try:
            yield
        finally:
            self._listeners[caller] -= 1
            self.last_used = time.monotonic()
