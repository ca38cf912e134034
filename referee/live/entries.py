"""Entries at a prompt. The grammar is that of a file, but a table knows whose turn it is: `ben as y`."""

from collections.abc import Sequence
from functools import cached_property

from referee.english import listed, whom
from referee.errors import LogError
from referee.events import Ask, Book, Claim, Draw, Event, PassTurn
from referee.formats.grammar.names import Names
from referee.formats.grammar.patterns import LineSearch
from referee.formats.grammar.said import Said, Speaker
from referee.formats.grammar.situation import Situation, UnnamedMover
from referee.formats.sentences import Sentences, without_comment
from referee.live.given import check_one_line, is_before_play
from referee.live.guide import how_to_enter
from referee.live.titles import with_parts
from referee.model.game import Game
from referee.model.log import Log
from referee.model.records import refuse_unknown_keys
from referee.user_text import quoted

_NEVER_NAMES = ("for", "gap", "end", "some", "book", "draw", "pass", "had", "has", "was", "now", "is", "and", "the")


class TableSituation(Situation):
    """`to_act` are the players with whom the turn may be."""

    at_a_table = True

    def __init__(self, game: Game, log: Log, to_act: Sequence[str]) -> None:
        super().__init__(game, before_play=is_before_play(log))
        self.earlier = [entry.event for entry in log.entries]
        self._to_act = to_act

    def mover(self, kind: type[Event], on_this_line: Sequence[Said]) -> str:
        """For a book or a draw whoever just asked, and otherwise whose turn it is."""
        if on_this_line:
            if isinstance(on_this_line[-1], Speaker):
                return on_this_line[-1].speaker
            return super().mover(kind, on_this_line)
        last = self.earlier[-1] if self.earlier else None
        last_ask = next((event for event in reversed(self.earlier) if isinstance(event, Ask)), None)
        if last_ask and (kind is Book or (kind is Draw and last is last_ask and not last_ask.got)):
            return last_ask.player
        if kind is PassTurn and isinstance(last, Claim) and last.player:
            return last.player
        if len(self._to_act) == 1:
            return self._to_act[0]
        whose = (
            f"the turn may be with {listed(map(whom, self._to_act), 'or')}" if self._to_act else "it is nobody's turn"
        )
        raise UnnamedMover(f"{whose}. Start with the name of the player who moves.")


class Entries(Sentences):
    """A prompt echoes what it took, so here a part of a title stands for the whole, and `me` for Megan."""

    def __init__(self, game: Game) -> None:
        super().__init__(with_parts(game))

    def event(self, entry: str, log: Log, to_act: Sequence[str]) -> Event:
        """The entry's event, in standard spelling, as the next of the log."""
        check_one_line(entry)
        entry = without_comment(entry)
        unknown: list[str] = []
        number, text = self.unnumbered(entry)
        if number is not None and not text.startswith(self._openings):  # In `7 n`, the number is a rank.
            text = entry
        reading = self.reading(text, TableSituation(self.game, log, to_act), unknown)
        refuse_unknown_keys(unknown)
        if not reading.events:
            raise LogError(self._why_not(self._search(text)))
        return self.spell(self.one_event(reading))

    @cached_property
    def names(self) -> Names:
        return Names(self.game, _NEVER_NAMES)

    def _why_not(self, search: LineSearch) -> str:
        return f"cannot read {quoted(search.line.text)}. {how_to_enter(search.line.text, self.game)}"
