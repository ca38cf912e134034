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
from referee.web.server.dealt_sitting import DealtSitting, dealt
from referee.web.server.messages import Caller
from referee.web.server.refusals import Refusal, Unavailable
from referee.web.server.sitting import Sitting
from referee.web.server.sittings import Sittings
from referee.web.server.views import Snapshot

HEARTBEAT_SECONDS = 10
_logger = logging.getLogger("referee.serve")


class Room:
    """A change is judged in a thread, and published once it is on disk. Readers get the last `snapshot` meanwhile."""

    def __init__(self, sittings: Sittings, on_new_game: Callable[[], None]) -> None:
        self.closed, self.last_used = False, time.monotonic()
        self._sittings, self._on_new_game = sittings, on_new_game
        self._lock, self._changed = asyncio.Lock(), asyncio.Event()
        self._listeners = Counter[Caller]()
        self._bots = asyncio.create_task(self._play_bots()) if isinstance(sittings.in_hand, DealtSitting) else None

    @property
    def snapshot(self) -> Snapshot:
        """That of the game in hand."""
        snapshots = self._sittings.snapshots
        return snapshots[max(snapshots)]

    def is_open(self, game: int | None) -> bool:
        return game is None or game in self._sittings.snapshots

    async def snapshot_of(self, game: int | None) -> Snapshot:
        """An earlier game is opened if need be."""
        if game is None:
            return self.snapshot
        return self._sittings.snapshots.get(game) or await self.change(lambda _: None, game)

    @property
    def is_idle(self) -> bool:
        in_use = self._listeners.total() or self._lock.locked()
        return not in_use and time.monotonic() - self.last_used >= limits.IDLE_SECONDS

    async def change(self, action: Callable[[Sitting], None], game: int | None = None) -> Snapshot:
        """Change one game, by default the one in hand, and return it as it then stands."""
        await self.change_evening(lambda sittings: action(sittings.at(game)))
        return await self.snapshot_of(game)

    async def change_evening(self, action: Callable[[Sittings], None]) -> None:
        """If anything but the request is at fault, the room closes. The next request opens it afresh from disk."""
        async with self._lock:
            if self.closed:
                raise Unavailable("the table was closed. Try again.")
            game = self._sittings.in_hand.game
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
                if self._sittings.in_hand.game != game:
                    self._on_new_game()
                self._wake()

    def _apply(self, action: Callable[[Sittings], None]) -> None:
        with self._sittings.changing():
            action(self._sittings)

    def close(self) -> None:
        self.closed = True
        self._sittings.close()
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _play_bots(self) -> None:
        """Whatever changes the table starts a bot's wait afresh, so a pause or a new pace takes effect at once."""
        try:
            while not self.closed:
                shown = self.snapshot
                try:
                    async with asyncio.timeout(shown.bot_waits):
                        while self.snapshot is shown and not self.closed:
                            await self._changed.wait()
                except TimeoutError:
                    await self.change(lambda sitting: dealt(sitting).play_bot())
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

    async def views(self, caller: Caller, game: int | None) -> AsyncIterator[bytes | None]:
        """The caller's view, now and after each change; and None whenever there has been none for a while.

        It is of one `game`, or else of whichever is in hand. A listener that falls behind gets only the latest.
        """
        sent = None
        with self._listening(caller):
            while not self.closed:
                try:
                    now = await self.snapshot_of(game)
                except Refusal:  # It is too late for a status. The listener gets one when it connects again.
                    return
                if sent is not now:
                    sent = now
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
