"""The routes of an evening as a whole: its tally, its next game, and settling up."""

from collections.abc import Callable

from referee.web.server import setting_up
from referee.web.server.folder import Folder
from referee.web.server.messages import Caller, EncodedView, GameChosen, Rematch, SettledWrongly, SettlingUp
from referee.web.server.routing import route
from referee.web.server.sittings import Sittings
from referee.web.server.tally import Tally


class EveningRoutes:
    _folder: Folder

    @route("GET", "/tables/{table}/evening")
    async def evening(self, table: str) -> Tally:
        """Who won each game of the evening, and who pays whom. It leaves a table that is not in use closed."""
        return await self._folder.tally(table)

    @route("POST", "/tables/{table}/rules", "host", "seat")
    async def next_rules(self, table: str, body: GameChosen) -> list[str]:
        """The rules that the next game would have, in sentences. It is not started."""
        return setting_up.rules_in_words(setting_up.next_log(body, self._folder.shelf(table).log))

    @route("POST", "/tables/{table}/rematch", "host", "seat")
    async def rematch(self, caller: Caller, table: str, body: Rematch) -> EncodedView:
        """Start the next game, with the same players and links: the same game again, or any other.

        A seat may do so once the game is finished.
        """
        return await self._change_evening(caller, table, None, lambda sittings: sittings.rematch(caller, body))

    @route("POST", "/tables/{table}/settle", "host")
    async def settle(self, caller: Caller, table: str, game: int | None, body: SettlingUp) -> EncodedView:
        """Record that some or all of the payments of the `settlement` have been made.

        Sent again, it is refused, because they are no longer owed.
        """
        return await self._change_evening(caller, table, game, lambda sittings: sittings.settle_up(body))

    @route("POST", "/tables/{table}/unsettle", "host")
    async def unsettle(self, caller: Caller, table: str, game: int | None, body: SettledWrongly) -> EncodedView:
        """Take back a payment that was recorded, so that it is owed again."""
        return await self._change_evening(caller, table, game, lambda sittings: sittings.take_back(body))

    async def _change_evening(
        self, caller: Caller, table: str, game: int | None, action: Callable[[Sittings], None]
    ) -> bytes:
        """Returns the view of the `game` afterwards. If there is no such game, nothing is changed."""
        room = await self._folder.room(table, game)
        await room.snapshot_of(game)
        await room.change_evening(action)
        return (await room.snapshot_of(game)).seen_by(caller).encoded
