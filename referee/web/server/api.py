"""The routes. Their docstrings and types are the API's description."""

from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from typing import Annotated, Any

import anyio
import segno
from msgspec.structs import asdict, replace

from referee import limits
from referee.family.forms import Form
from referee.formats.reading import Options
from referee.formats.writing import dumps
from referee.live.pad.edits import edit_form
from referee.model.evening import Evening
from referee.model.log import Log
from referee.model.presets import title_of
from referee.verdict.report import Report
from referee.web.card_data import deck_data
from referee.web.server import checking, jobs, setting_up
from referee.web.server.addresses import Addresses
from referee.web.server.coach_api import CoachRoutes
from referee.web.server.course_api import CourseRoutes
from referee.web.server.dealt_sitting import DEALT_MOVES_STAND, dealt
from referee.web.server.evening_api import EveningRoutes
from referee.web.server.folder import Folder
from referee.web.server.keys import Keyring, guest
from referee.web.server.messages import (
    About,
    AnswerGiven,
    Caller,
    DoubtRaised,
    Edit,
    EncodedView,
    GameOnOffer,
    Invitation,
    LogText,
    MendedLog,
    MoveSeen,
    NewTable,
    NextMove,
    Numbered,
    Pacing,
    TableListed,
    TableView,
    UnusedFile,
)
from referee.web.server.openapi import described
from referee.web.server.pool import ProcessPool
from referee.web.server.refusals import Forbidden, Refusal
from referee.web.server.routing import ENDPOINTS, EVENT_STREAM, route
from referee.web.server.sitting import Sitting
from referee.web.server.views import Snapshot, moves_seen

_HTML = "text/html"


class Api(CoachRoutes, CourseRoutes, EveningRoutes):
    def __init__(self, folder: Folder, keyring: Keyring, addresses: Addresses) -> None:
        self._folder, self._keyring, self._addresses = folder, keyring, addresses
        self._studies = ProcessPool(limits.STUDIES, "audits or reviews")
        self._coach = ProcessPool(limits.COACHINGS, "hints or lessons")

    def stop(self) -> None:
        """End every stream and every job, so that each request can be answered at once."""
        self._folder.stop()
        self._studies.stop()
        self._coach.stop()

    @route("GET", "/openapi.json")
    async def description(self) -> dict[str, Any]:
        """This description."""
        return described(ENDPOINTS)

    @route("GET", "/me")
    async def me(self, caller: Caller) -> Caller:
        """Whose key this is."""
        return caller

    # Any log

    @route("POST", "/audit", "host")
    async def audit(self, body: bytes, supplied: Options) -> Report:
        """The report on a log."""
        return await self._studies.run(jobs.report_of, body, supplied, self._folder.validators)

    @route("POST", "/verdict", "host")
    async def verdict(self, body: bytes, supplied: Options) -> dict[str, Any]:
        """The report on a log, in the sentences that the pages show."""
        return await self._studies.run(jobs.verdict_of, body, supplied, self._folder.validators)

    @route("POST", "/review", "host", media=_HTML)
    async def review(self, body: bytes, supplied: Options) -> str:
        """The review page of a log."""
        return await self._studies.run(jobs.review_of_text, body, supplied, self._folder.validators)

    @route("POST", "/puzzles", "host", media=_HTML)
    async def puzzles(self, body: bytes, supplied: Options) -> str:
        """A page of puzzles from a log's own positions."""
        return await self._studies.run(jobs.puzzles_of_text, body, supplied)

    @route("POST", "/mend", "host")
    async def mend(self, body: bytes, supplied: Options) -> MendedLog:
        """The likeliest slips of an impossible log, and the log with them put right."""
        return await self._studies.run(jobs.mend_of, body, supplied, self._folder.validators)

    @route("POST", "/text", "host")
    async def text(self, body: bytes) -> LogText:
        """The text of a file, whether or not it is a log that can be read."""
        return await self._studies.run(checking.text_of, body)

    @route("POST", "/amend", "host", media="text/plain")
    async def amend(self, body: bytes, supplied: Options, entry: str) -> str:
        """A log with one more entry at its end, such as the sentence that confirms a doubt."""
        return await self._studies.run(checking.amended, body, supplied, entry)

    # Setting up

    @route("GET", "/games")
    async def games(self) -> list[GameOnOffer]:
        """The games, with what can be chosen for each."""
        return setting_up.games_on_offer()

    @route("POST", "/rules", "host")
    async def rules(self, body: NewTable) -> list[str]:
        """The rules that a table would have, in sentences. No table is made."""
        return setting_up.rules_in_words(setting_up.empty_log(body).starting_under(self._folder.validators))

    @route("GET", "/tables", "host")
    async def tables(self) -> list[TableListed]:
        """Every table in the folder. The one that was played last comes first."""
        return self._folder.tables()

    @route("GET", "/unused-files", "host")
    async def unused_files(self) -> list[UnusedFile]:
        """The files in the folder that cannot be used, such as a copy of a table's file or a damaged one."""
        return self._folder.unused_files()

    @route("POST", "/tables", "host", status=HTTPStatus.CREATED)
    async def create(self, body: NewTable) -> About:
        """Start a table."""
        return await self.about(await self._folder.create(body), None)

    @route("GET", "/tables/{table}")
    async def about(self, table: str, game: int | None) -> About:
        """A table, and what stays the same in one of its games."""
        log = self._folder.start_of(table, game)
        return About(
            **asdict(replace(self._folder.shelf(table).listed(), title=title_of(log.game.name))),
            game=Evening.of(log.header).game,
            choices=setting_up.choices_in(log),
            rules=setting_up.rules_in_words(log),
            deck=deck_data(log.game.deck),
        )

    @route("GET", "/tables/{table}/links", "host")
    async def links(self, table: str, origin: str) -> list[Invitation]:
        """A link for each person who is dealt cards, and one for onlookers."""
        shelf = self._folder.shelf(table)
        log, served = shelf.log, shelf.served
        people = {p: seat for p, seat in log.game.seats.items() if served.dealt and p not in served.dealt.bots}
        keys = {player: self._keyring.key_of(guest(table, seat)) for player, seat in [*people.items(), (None, None)]}
        return [_invitation(player, key, self._addresses.for_guests(origin)) for player, key in keys.items()]

    # Playing

    @route("GET", "/tables/{table}/view")
    async def view(self, caller: Caller, table: str, game: int | None) -> EncodedView:
        """The table as this key sees it."""
        return (await self._now(table, game)).seen_by(caller).encoded

    @route("GET", "/tables/{table}/stream", media=EVENT_STREAM)
    async def stream(
        self, caller: Caller, table: str, game: int | None
    ) -> AsyncIterator[Annotated[bytes | None, TableView]]:
        """The view, now and after each change, as server-sent events.

        Each event's data is a whole view, so a listener that reconnects has missed nothing. A comment comes after
        ten seconds without a change.
        """
        room = await self._folder.room(table, game)
        await room.snapshot_of(game)
        room.admit(caller)
        if caller.role == "seat":
            self._coach.warm_up(jobs.warm_up)
        return room.views(caller, game)

    @route("GET", "/tables/{table}/moves")
    async def moves(self, caller: Caller, table: str, game: int | None) -> list[MoveSeen]:
        """Every move of the game that stands, as this key sees it."""
        now = await self._now(table, game)
        return moves_seen(now.seen_by(caller).entries, now.log.game.deck)

    @route("POST", "/tables/{table}/moves", "host", "seat")
    async def move(self, caller: Caller, table: str, game: int | None, body: NextMove) -> EncodedView:
        """Make a move, and get the view after it.

        It is on disk before the reply. Sent again, it is refused, because its number is taken.
        """
        return await self._change(caller, table, game, lambda sitting: sitting.move(caller, body))

    @route("GET", "/tables/{table}/edits", "host")
    async def edit_form(self, caller: Caller, table: str, game: int | None, place: int | None) -> Form:
        """The ways to edit the move that is listed at a place."""
        if place is None:
            raise Refusal('this needs the "place" of a move.')
        now = await self._now(table, game)
        if "edit" not in now.seen_by(caller).view.may:
            raise Refusal(DEALT_MOVES_STAND)
        return await anyio.to_thread.run_sync(edit_form, now.log, place)

    @route("POST", "/tables/{table}/edits", "host")
    async def edit(self, caller: Caller, table: str, game: int | None, body: Edit) -> EncodedView:
        """Change an earlier move, strike it, or put a move or a gap before it. That is itself a move."""
        return await self._change(caller, table, game, lambda sitting: sitting.edit(body))

    @route("POST", "/tables/{table}/doubts", "host")
    async def ask_about(self, caller: Caller, table: str, game: int | None, body: DoubtRaised) -> EncodedView:
        """Have the question about a doubt asked again."""
        return await self._change(caller, table, game, lambda sitting: sitting.ask_about(body))

    @route("POST", "/tables/{table}/answer", "host")
    async def answer(self, caller: Caller, table: str, game: int | None, body: AnswerGiven) -> EncodedView:
        """Answer the question that waits."""
        return await self._change(caller, table, game, lambda sitting: sitting.answer(body))

    @route("POST", "/tables/{table}/undo", "host")
    async def undo(self, caller: Caller, table: str, game: int | None, body: Numbered) -> EncodedView:
        """Take back the last entry that stands. That is itself a move."""
        return await self._change(caller, table, game, lambda sitting: sitting.undo(body))

    @route("POST", "/tables/{table}/pace", "host", "seat")
    async def pace(self, caller: Caller, table: str, game: int | None, body: Pacing) -> EncodedView:
        """Pause the bots, let them go on, or change how long they take."""
        return await self._change(caller, table, game, lambda sitting: dealt(sitting).set_pace(body))

    @route("POST", "/tables/{table}/step", "host", "seat")
    async def step(self, caller: Caller, table: str, game: int | None, body: Numbered) -> EncodedView:
        """Have the bot whose turn it is move now. The bots are then paused."""
        return await self._change(caller, table, game, lambda sitting: dealt(sitting).step(body))

    # Afterwards

    @route("GET", "/tables/{table}/report")
    async def report(self, table: str, game: int | None) -> Report:
        """The verdict so far, from what the whole table saw."""
        verdict = (await self._now(table, game)).verdict
        return await anyio.to_thread.run_sync(lambda: verdict.report)

    @route("GET", "/tables/{table}/log", "host", media="text/plain")
    async def log(self, caller: Caller, table: str, game: int | None) -> str:
        """A game's log, as JSON Lines. Where the cards are dealt, only once that game is over."""
        return dumps(await self._log_for("log", caller, table, game))

    @route("GET", "/tables/{table}/review", media=_HTML)
    async def table_review(self, caller: Caller, table: str, game: int | None) -> str:
        """A game's review page. Where the cards are dealt, only once that game is over.

        A seat's has no other hand in it. Onlookers get one only if the game has no private card.
        """
        log = await self._log_for("review", caller, table, game)
        return await self._studies.run(jobs.review_of, log, caller.seat)

    @route("GET", "/tables/{table}/review/outline", "seat", media=_HTML)
    async def review_outline(self, caller: Caller, table: str, game: int | None) -> str:
        """The quick part of a seat's review, for a frame: the verdict, and its own lessons.

        It asks the page around it for the whole review when the reader wants the odds, or another's view.
        """
        log = await self._log_for("review", caller, table, game)
        return await self._coach.run(jobs.outline_of, log, caller.seat)

    @route("GET", "/tables/{table}/puzzles", media=_HTML)
    async def table_puzzles(self, caller: Caller, table: str, game: int | None) -> str:
        """A page of puzzles from a game, for whoever may have its review. A seat's are its own, with no other hand."""
        log = await self._log_for("review", caller, table, game)
        return await self._studies.run(jobs.puzzles_of, log, caller.seat)

    async def _now(self, table: str, game: int | None = None) -> Snapshot:
        return await (await self._folder.room(table, game)).snapshot_of(game)

    async def _change(self, caller: Caller, table: str, game: int | None, action: Callable[[Sitting], None]) -> bytes:
        room = await self._folder.room(table, game)
        return (await room.change(action, game)).seen_by(caller).encoded

    async def _log_for(self, what: str, caller: Caller, table: str, game: int | None) -> Log:
        if game is None or game <= self._folder.shelf(table).games:
            now = await self._now(table, game)
            if what in now.seen_by(caller).view.may:
                return now.log
        raise Forbidden(f"this key cannot have that {what}, or not yet.")


def _invitation(player: str | None, key: str, url: str) -> Invitation:
    link = f"{url}/?key={key}"
    return Invitation(player, key, link, segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
