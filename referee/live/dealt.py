"""A game with dealt cards. Programs, the terminal, the server and the simulator all play this one."""

import copy
from collections.abc import Mapping
from random import Random
from typing import Any, Self

from referee import limits
from referee.errors import LogError
from referee.events import Event
from referee.families import family_of
from referee.family.dealer import Announcement, Turn
from referee.family.offers import OpenMove, event_of, move_for
from referee.formats.grammar.patterns import LineSearch
from referee.live.entries import Entries
from referee.live.view import Memory, View
from referee.model.log import Log
from referee.model.spelling import Speller
from referee.user_text import quoted
from referee.verdict.audit import audit
from referee.verdict.report import Report

Playable = OpenMove | Event | str
_Step = OpenMove | Announcement | None
"""A move that was given, something that was announced, or None for a move of one of the dealer's bots."""
_Recipe = tuple[Log, tuple[Any, ...], dict[str, str], float, int, list[_Step]]


class DealtGame:
    """A game in which the referee holds the cards. Get one from `deal`.

    `turn` is whose move it is, or None once the game is over. The dealer does all that needs no decision: it answers
    asks, draws, lays down books, shows hands and deals again. A game that reaches 5,000 events is stopped,
    and so is one in which two players can only take the same cards back and forth.
    """

    turn: str | None

    def __init__(
        self, log: Log, random: Random, bots: Mapping[str, str] = {}, cheating: float = 0.0, seed: int = 0
    ) -> None:
        self.players = log.players
        self._dealing = family_of(log.game).dealing()
        # The same start and the same steps make the same game again, which is how it is undone, copied and pickled.
        self._start, self._state, self._bots, self._cheating = log, random.getstate(), bots, cheating
        self._seed = seed
        empty = self._dealing.as_run(log.before(1))
        seated = {player: self._dealing.player(empty, player, level, random) for player, level in bots.items()}
        self.dealer = self._dealing.dealer(log, random, seated, cheating)
        self._memories = [Memory(empty, seen) for seen in self.dealer.seen.values()]
        self._log = log
        self._steps: list[_Step] = []
        self._go_on()

    @property
    def over(self) -> bool:
        """Whether the game has ended. A match for chips lasts three deals."""
        return self.turn is None

    @property
    def winners(self) -> list[str]:
        """Who won. It is empty until the game is over, and if it was stopped."""
        replay = self.dealer.replay
        return replay.names(replay.standing().winners) if self.over else []

    @property
    def log(self) -> Log:
        """The game so far, with every hand."""
        self._log = self._log.extended(*self.dealer.events[len(self._log.events) :])
        return self._log

    def report(self) -> Report:
        """What `audit` says of the log: the books, the lives and the chips."""
        return audit(self.log, validators=self._start.game.validators)

    def view(self, player: str | None) -> View:
        """Just what this player has seen, and the moves open to them."""
        if player is None:
            raise LogError("it is nobody's turn, because the game is over. Name the player whose view you want.")
        own = self.turn_of(player)
        seat = own.game.seats[own.player]
        return View(own, self.turn, self._memories[seat], f"{self._seed} {len(self._steps)} {seat}")

    def play(self, move: Playable, *, player: str | None = None) -> None:
        """Make a move: one of a view's, one of the coach's, an event, or a sentence like `Ann asks Ben for AS`.

        A sentence may leave out whose move it is: `ben as`. With `player`, only a move of that player is taken.
        Raises `LogError` for a move that cannot be read or that the rules forbid, and then nothing has changed.
        """
        if self.turn is None:
            raise LogError("the game is over.")
        turn = self.turn_of(player or self.turn)
        meant = self.move_meant(move, turn)
        if player and meant.player != turn.player:
            raise LogError(f"that is no move of yours. {self._dealing.how_to_move(turn)}")
        self._take(meant if meant in turn.moves else self.dealer.checked(meant))

    def undo(self) -> None:
        """Take back the last move, and all that the dealer did after it. The same move would come out the same."""
        if not self._steps:
            raise LogError("nobody has moved yet, so there is nothing to undo.")
        self._steps.pop()
        self.__setstate__(self.__getstate__())

    def copy(self) -> Self:
        """A game that goes on apart from this one, with the same cards in every hand and in the stock."""
        return copy.copy(self)

    def __getstate__(self) -> _Recipe:
        return self._start, self._state, dict(self._bots), self._cheating, self._seed, self._steps

    def __setstate__(self, recipe: _Recipe) -> None:
        start, state, bots, cheating, seed, steps = recipe
        random = Random()
        random.setstate(state)
        DealtGame.__init__(self, start, random, bots, cheating, seed)
        for step in steps:
            self._take(step)

    def __repr__(self) -> str:
        state = f"{self.turn} to move" if self.turn else "over"
        return f"<DealtGame of {self._start.game.name}: {', '.join(self.players)}; {state}>"

    # For the terminal, the server and the simulator

    @property
    def bot_is_due(self) -> bool:
        return self.turn in self._bots

    def play_bot(self) -> None:
        self._take(None)

    def announce(self, event: Announcement) -> None:
        self._take(event)

    def turn_of(self, player: str) -> Turn:
        game = self._start.game
        if not isinstance(player, str):
            raise TypeError(f"a player is given by name, like {quoted(self.players[0])}, and not as {player!r}")
        seat = game.seats[game.player(player)]
        if seat not in self._turns:
            self._turns[seat] = self.dealer.turn_of(seat)
        return self._turns[seat]

    def move_meant(self, given: Playable, turn: Turn) -> OpenMove:
        """The move in standard spelling, lawful or not. Words that name no mover are taken as this player's."""
        game = turn.game
        if isinstance(given, str):
            offered = next((move for move in turn.moves if move.text == given), None)
            return offered or self._dealing.move_in(given, turn, _Reader(turn, self._start.before(1)))
        if isinstance(given, OpenMove):
            if given in turn.moves or (given.event == "claim" and not given.holders):
                return given
            given = event_of(given, game)
        if not isinstance(given, Event):
            example = f", like {quoted(turn.moves[0].text)}" if turn.moves else ""
            raise TypeError(f"a move is one of view.moves, or a sentence{example}, and not {_described(given)}")
        return move_for(Speller(game)(given), game)

    def _take(self, step: _Step) -> None:
        dealer = self.dealer
        if step is None:
            dealer.play_bot(dealer.game.seats[self.turn or ""])
        elif isinstance(step, OpenMove):
            dealer.play(dealer.game.seats[step.player or ""], step)
        else:
            dealer.announce(step)
        if self._would_never_end(step) and dealer.next_seat() is not None:
            dealer.stop()
        self._steps.append(step)
        self._go_on()

    def _would_never_end(self, step: _Step) -> bool:
        """The limit waits for a move that was given, since a simulation sets its own on the bots' moves."""
        is_too_long = isinstance(step, OpenMove) and len(self.dealer.events) >= limits.DEALT_EVENTS
        return is_too_long or self.dealer.is_stuck

    def _go_on(self) -> None:
        seat = self.dealer.next_seat()
        self.turn = None if seat is None else self.players[seat]
        self._turns: dict[int, Turn] = {}


def _described(value: object) -> str:
    if value is None:
        return "None. Does the bot return its move?"
    return "a bot. Call it with a view" if callable(value) else f"a value of type {type(value).__name__}"


class _Reader(Entries):
    """Reads one player's words. In its errors, it keeps to the moves that can be made now."""

    def __init__(self, turn: Turn, empty: Log) -> None:
        super().__init__(turn.game)
        self._turn, self._empty = turn, empty

    def read(self, text: str, ignored: list[str], *, before_play: bool = False) -> Event:
        return self.event(text, self._empty, [self._turn.player])

    def _why_not(self, search: LineSearch) -> str:
        return f"that is no move. {family_of(self.game).dealing().how_to_move(self._turn)}"
