"""The games of one table's evening: the one in hand, and the earlier ones, which are opened when they are wanted.

Its methods block, and are called one at a time.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from referee.errors import LogError, RefereeError
from referee.events import SettleUp
from referee.live import evening
from referee.live.edits import in_place_of
from referee.live.table import Table
from referee.model.validator import Validator
from referee.web.server.dealt_sitting import DealtSitting
from referee.web.server.game_files import reopened, result_in
from referee.web.server.inventory import TableFiles
from referee.web.server.log_files import Stamp, stamp_of
from referee.web.server.messages import Caller, Rematch, SettledWrongly, SettlingUp
from referee.web.server.refusals import Forbidden, OutOfDate, Refusal, Unavailable
from referee.web.server.setting_up import Served, next_log
from referee.web.server.sitting import ScoredSitting, Sitting
from referee.web.server.tally import GameResult, Tally, result_of, tally_of
from referee.web.server.views import Snapshot

_logger = logging.getLogger("referee.serve")


class Sittings:
    """`snapshots` has one for each game that is open. It is replaced and never changed, so any thread may read it.

    `files` gives the table's files as the folder last found them.
    """

    def __init__(self, table: Table, files: Callable[[], TableFiles], validators: Sequence[Validator]) -> None:
        self._files, self._validators = files, validators
        self.in_hand = _sit_at(table)
        self._earlier: dict[int, Sitting] = {}
        self._stamps: dict[int, Stamp] = {}
        """Those of the earlier games' files, as the last change left them."""
        self.snapshots: Mapping[int, Snapshot] = {}
        self._shown: dict[int, object] = {}
        """What each snapshot was made from."""
        self._version = 0
        try:
            self._publish()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Whatever is changed within is published."""
        for game, sitting in list(self._earlier.items()):
            if _stamp_of(sitting) != self._stamps.get(game):  # Someone has edited it, so it is read again.
                self._put_away(game)
        try:
            yield
        except (Refusal, LogError):  # An answer may have taken effect before what it led to was refused.
            self._publish()
            raise
        self._publish()

    def at(self, game: int | None) -> Sitting:
        """By default the game in hand."""
        if game is None or game == self.in_hand.game:
            return self.in_hand
        if game not in self._earlier:
            path = self._files().to_open(game)
            try:
                self._put_behind(_sit_at(reopened(path, self._validators)))
            except (RefereeError, OSError) as error:
                _logger.warning("%s", error)
                raise Unavailable(f"game {game} cannot be opened. The server's terminal says why.") from None
        return self._earlier[game]

    def close(self) -> None:
        for sitting in (self.in_hand, *list(self._earlier.values())):
            sitting.table.close()

    def _put_behind(self, sitting: Sitting) -> None:
        sitting.is_earlier = True
        self._earlier[sitting.game] = sitting

    def _put_away(self, game: int) -> None:
        self._earlier.pop(game).table.close()
        self._shown.pop(game, None)

    # The next game

    def rematch(self, caller: Caller, wanted: Rematch) -> None:
        last = self.in_hand
        if wanted.game != last.game + 1:
            raise OutOfDate(f"the table is at game {last.game}, so game {wanted.game} was not started.")
        if caller.role != "host" and not last.table.verdict.plain.finished:
            raise Forbidden("only the host can give up a game that is not finished.")
        playing = next_log(wanted.choices, last.table.log).header if wanted.choices else None
        self.in_hand = _sit_at(evening.rematch(last.table, playing, self.tally().owed, self._validators))
        self.in_hand.follow(last)
        for game in list(self._earlier):
            self._put_away(game)
        self._put_behind(last)  # It stays open, since people are still looking at its result.

    # Settling up

    def settle_up(self, paid: SettlingUp) -> None:
        """Payments go into the last game that is finished, so that they stand between no two moves of the play."""
        tally = self.tally()
        if len(set(paid.payments)) < len(paid.payments) or not set(paid.payments) <= set(tally.settlement):
            raise OutOfDate("that is not what is owed now, so nothing was recorded.")
        can_be_opened = {self.in_hand.game, *self._files().own}
        finished = [result.game for result in tally.games if result.finished and result.game in can_be_opened]
        events = [SettleUp(payment.payer, payment.payee, payment.chips) for payment in paid.payments]
        self.at(max(finished, default=None)).record_aside(*events)

    def take_back(self, wrong: SettledWrongly) -> None:
        sitting = self.at(wrong.game)
        log = sitting.table.log
        for place, (event, move, _) in enumerate(log.entries):
            if move == wrong.move and isinstance(event, SettleUp):
                sitting.record_aside(in_place_of(log, place))
                return
        raise OutOfDate("that move records no payment, or no longer does.")

    # What is shown

    def tally(self) -> Tally:
        results = [self._result_of(game) for game in range(1, self.in_hand.game + 1)]
        return tally_of(self.in_hand.table.log.players, results)

    def _result_of(self, game: int) -> GameResult:
        sitting = self.in_hand if game == self.in_hand.game else self._earlier.get(game)
        if sitting is None:
            return result_in(self._files().readable.get(game), game, self._validators)
        return result_of(game, sitting.table.log, sitting.table.verdict.plain)

    def _publish(self) -> None:
        tally, snapshots = self.tally(), {}
        for sitting in (*self._earlier.values(), self.in_hand):
            game, shown = sitting.game, (sitting.state, tally)
            if self._shown.get(game) == shown:
                snapshots[game] = self.snapshots[game]
            else:
                snapshots[game] = Snapshot(sitting, self._version, tally)
                self._shown[game] = shown
        if snapshots != self.snapshots:
            self.snapshots = snapshots
            self._version += 1
        self._stamps = {game: _stamp_of(sitting) for game, sitting in self._earlier.items()}


def _stamp_of(sitting: Sitting) -> Stamp:
    return stamp_of(Path(sitting.table.log.source or ""))


def _sit_at(table: Table) -> Sitting:
    try:
        for notice in table.notices:
            _logger.warning("%s: %s", table.log.source, notice)
        served = Served.of(table.log.header)
        return DealtSitting(table, served.dealt) if served and served.dealt else ScoredSitting(table)
    except BaseException:
        table.close()
        raise
