"""The routes of the coach, for a seat at a table of dealt cards. It knows only what that seat has seen."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from referee.families import family_of
from referee.model.log import Log
from referee.web.server import jobs
from referee.web.server.folder import Folder
from referee.web.server.messages import Caller, Hint, HowToPlay
from referee.web.server.pool import ProcessPool
from referee.web.server.refusals import Forbidden
from referee.web.server.routing import route
from referee.web.server.views import Snapshot


class CoachRoutes(ABC):
    _folder: Folder
    _coach: ProcessPool

    @abstractmethod
    async def _now(self, table: str, game: int | None = None) -> Snapshot: ...

    @route("GET", "/tables/{table}/primer", "seat")
    async def primer(self, caller: Caller, table: str, game: int | None) -> HowToPlay:
        """What a beginner in this seat should know before the first move."""
        now = await self._now(table, game)
        return HowToPlay(*family_of(now.log.game).primer(now.log.game, now.seen_by(caller).view.player))

    @route("GET", "/tables/{table}/hint", "seat")
    async def hint(self, caller: Caller, table: str) -> list[Hint]:
        """The coach's best moves, on this seat's turn."""
        now = await self._for_a_hint(caller, table)
        assert now.turn
        if rule_of_thumb := family_of(now.log.game).dealing().rule_of_thumb:
            return [Hint(rule_of_thumb(now.turn).text, None)]
        return await self._coach.run(jobs.hints_for, now.log, now.turn.player)

    @route("GET", "/tables/{table}/hint/numbers", "seat")
    async def hint_numbers(self, caller: Caller, table: str) -> list[str]:
        """The figures behind those hints, in sentences. A rule of thumb has none."""
        now = await self._for_a_hint(caller, table)
        if not family_of(now.log.game).dealing().has_coach:
            return []
        return await self._coach.run(jobs.hints_in_numbers, now.log, now.seen_by(caller).view.player)

    @route("GET", "/tables/{table}/lesson", "seat")
    async def lesson(self, caller: Caller, table: str, game: int | None) -> list[str]:
        """What the coach says of this seat's last move, in plain words."""
        return await self._teach(jobs.lesson_for, caller, table, game)

    @route("GET", "/tables/{table}/lesson/numbers", "seat")
    async def lesson_numbers(self, caller: Caller, table: str, game: int | None) -> list[str]:
        """The same with its figures."""
        return await self._teach(jobs.lesson_in_numbers, caller, table, game)

    async def _for_a_hint(self, caller: Caller, table: str) -> Snapshot:
        now = await self._now(table)
        if "hint" not in now.seen_by(caller).view.may:
            raise Forbidden("a hint is given on your own turn, at a table that has a coach.")
        return now

    async def _teach(
        self, job: Callable[[Log, str, int], list[str]], caller: Caller, table: str, game: int | None
    ) -> list[str]:
        now, dealing = await self._now(table, game), self._folder.shelf(table).served.dealt
        if not (dealing and dealing.coach):
            raise Forbidden("this table has no coach.")
        view = now.seen_by(caller).view
        return await self._coach.run(job, now.log, view.player, view.last_move) if view.last_move else []
