"""What was said before a line, and so who is meant where it names nobody."""

from collections.abc import Sequence

from referee.events import Ask, Book, Deal, Discard, Draw, Event, Take
from referee.formats.grammar.said import Said, Speaker, WhoseTurn
from referee.formats.grammar.slots import Misfit
from referee.model.game import Game
from referee.model.luck import is_lucky
from referee.model.records import player_of

_REMEMBERED = 40


class UnnamedMover(Misfit):
    """The words do not say who moves, and what came before does not settle it."""


class Situation:
    """What a file knows: its earlier lines, but not whose turn it is. A table knows more, and extends this."""

    at_a_table = False

    def __init__(self, game: Game, *, before_play: bool = False) -> None:
        self.game, self.before_play = game, before_play
        self.earlier: list[Said] = []
        self.askers_pronouns = frozenset[str]()
        """As the reading of the last line left them."""

    def hear(self, said: Sequence[Said]) -> None:
        """Take in what a line said."""
        for item in said:
            if not isinstance(item, Speaker):
                self.earlier.append(item)
            if self.before_play and not isinstance(item, Deal | WhoseTurn | Speaker):
                self.before_play = False

    @property
    def recent(self) -> list[Said]:
        return self.earlier[-_REMEMBERED:]

    def mover(self, kind: type[Event], on_this_line: Sequence[Said]) -> str:
        """Who makes a move that names nobody: the last to move, and only where the rules would have it so too."""
        said = [*self.recent, *on_this_line]
        last = said[-1] if said else None
        if isinstance(last, WhoseTurn | Speaker):
            return last[0]
        player = player_of(last) if last else None
        if player and self._goes_on(kind, said, same_line=bool(on_this_line)):
            return player
        raise UnnamedMover("this does not say who moves. Start with that player's name.")

    def _goes_on(self, kind: type[Event], said: Sequence[Said], *, same_line: bool) -> bool:
        last = said[-1]
        if kind is Ask:
            return self._keeps_the_turn(said)
        if kind is Book:
            return isinstance(last, Draw) or (isinstance(last, Ask) and bool(last.got))
        if isinstance(last, Ask):  # Its last words may have been about the player who was asked.
            return kind is Draw and not last.got
        return same_line or (kind is Discard and isinstance(last, Draw | Take))

    def _keeps_the_turn(self, said: Sequence[Said]) -> bool:
        """Whether the last player to move has had a hit or a lucky draw, and has made only books since."""
        events = [item for item in said if not isinstance(item, WhoseTurn | Speaker)]
        player = player_of(events[-1])
        while events and isinstance(events[-1], Book) and events[-1].player == player:
            events.pop()
        match events[-2:]:
            case [*_, Ask() as ask]:
                return ask.player == player and bool(ask.got)
            case [Ask() as ask, Draw() as draw]:
                return draw.player == player and is_lucky(draw, ask, self.game)
        return False
