"""What a person who practises an asking game is told."""

from collections.abc import Sequence

from referee.asking.lessons.counsel import Counsel
from referee.asking.lessons.teacher import AskingTeacher
from referee.events import Deal, Event
from referee.family.dealer import Turn, Weighed, in_a_row
from referee.family.lesson import Lesson, Move
from referee.family.offers import OpenMove
from referee.family.sight import Sight
from referee.model.log import Log
from referee.model.narration import tell


class AskingTutor:
    def __init__(self, log: Log, seat: int) -> None:
        self._seat, self._teacher = seat, AskingTeacher(log, Sight(seat), every_ask=True)

    def pass_over(self, event: Event) -> None:
        self._teacher.pass_over(self._teacher.replay.next_entry(event))

    def tell(self, event: Event, *, coached: bool) -> Sequence[str | Lesson]:
        replay = self._teacher.replay
        if not coached:
            self.pass_over(event)
        elif lessons := self._teacher.teach(replay.next_entry(event)):
            return lessons
        seen = replay.seen(event, Sight(self._seat))
        return [] if isinstance(event, Deal) else [f"{tell(seen, replay.deck, replay.players[self._seat])}."]

    def sum_up(self) -> list[str]:
        return []

    def cards(self, turn: Turn) -> dict[str, str]:
        return {"Your hand": in_a_row(turn.hand, turn.game)}

    def hint(self, turn: Turn) -> str | list[Move]:
        if turn.matter == "pass-turn":
            return "The coach does not weigh who goes on. A teammate who knows where cards lie can use the turn."
        return self._counsel().moves

    def weigh(self, move: OpenMove) -> Weighed | None:
        counsel, weighed = self._counsel(), None
        if move.set:
            weighed = counsel.on_claim(move.set, move.holders)
        elif move.target and move.wanted:
            weighed = counsel.on_ask(move.target, move.wanted)
        return Weighed(weighed, counsel.best) if weighed and counsel.best else None

    def _counsel(self) -> Counsel:
        return self._teacher.counsel(self._seat, self._teacher.replay.line + 1)
