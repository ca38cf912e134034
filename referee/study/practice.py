"""Practice: a dealt game for one person and some bots, with a tutor who sees only that person's cards."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from referee import limits
from referee.errors import LogError
from referee.events import Event
from referee.families import family_of
from referee.family.dealer import LEVELS, USUAL_LEVEL, Turn, Tutor, Weighed
from referee.family.knowledge import Knowledge
from referee.family.lesson import Lesson, Move
from referee.family.offers import move_for
from referee.live.dealt import DealtGame
from referee.live.entries import Entries
from referee.model.log import Log
from referee.model.validator import Validator
from referee.study.knowledge import knowledge
from referee.study.simulation import NAMES, empty_log
from referee.user_text import folded, hint, quoted
from referee.verdict.audit import audit


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which player is the person, and how well the bots play. A saved game has it in its header's `meta`."""

    player: str
    level: str | None = None


class _Meta(msgspec.Struct):
    practice: Setup


class Practice:
    """The bots move as soon as they can. Its log is its only state, so to resume or to undo is to take a log up again.

    If `coached`, moves are told with their lessons.
    """

    def __init__(self, log: Log, setup: Setup, random: Random, *, coached: bool = True) -> None:
        self._dealing = family_of(log.game).dealing()
        if setup.level and not self._dealing.has_coach:
            raise LogError(f"{log.game.name} has only one kind of bot, so it takes no level.")
        if setup.level and setup.level not in LEVELS:
            raise LogError(f"there is no level {quoted(setup.level)}. {hint(setup.level, LEVELS)}", log.source)
        header = replace(log.header, meta={**(log.header.meta or {}), **msgspec.to_builtins(_Meta(setup))})
        own = log.game.validators
        self.game, self.player = log.game, log.game.player(setup.player)
        self._bots = {name: setup.level or USUAL_LEVEL for name in log.players if name != self.player}
        self._random, self._coached, self._as_run = random, coached, self._dealing.as_run(Log(header).under(own))
        self._take_up(Log(header, log.events, lines=log.lines, source=log.source).under(own))

    def _take_up(self, log: Log, told: int | None = None) -> None:
        """Go on from this log, of whose events the player has been `told` so many: by default, up to the last move."""
        self._dealt = DealtGame(log, self._random, self._bots)
        self._told = (self._last_move() or 0) if told is None else told
        self._tutor = self._tutor_after(log.events[: self._told])
        self._let_bots_play()

    def _let_bots_play(self) -> None:
        while self._dealt.bot_is_due:
            self._dealt.play_bot()

    def _last_move(self) -> int | None:
        return self._dealt.dealer.before_last_move_of(self.player)

    def _tutor_after(self, events: Sequence[Event]) -> Tutor:
        tutor = self._dealing.tutor(self._as_run, self.game.seats[self.player])
        for event in events:
            tutor.pass_over(event)
        return tutor

    @property
    def is_over(self) -> bool:
        return self._dealt.over

    @property
    def turn(self) -> Turn:
        return self._dealt.turn_of(self.player)

    def log(self) -> Log:
        """The game so far, with every hand."""
        return self._dealt.log

    def news(self) -> Iterator[str | Lesson]:
        """What has happened since the player was last told."""
        untold = self._dealt.dealer.events[self._told :]
        for event in untold:
            self._told += 1
            yield from self._tutor.tell(event, coached=self._coached)
        if untold and self.is_over:
            yield from self._tutor.sum_up()

    def cards(self) -> dict[str, str]:
        return self._tutor.cards(self.turn)

    def how_to_move(self) -> str:
        return self._dealing.how_to_move(self.turn)

    def play(self, entry: str) -> None:
        """Make the player's move. Raises `LogError` for one that cannot be read, or that the rules forbid."""
        self._dealt.play(entry, player=self.player)
        self._let_bots_play()

    def undo(self) -> None:
        """Go back to before the player's last move. Cards that were drawn since are shuffled back into the stock."""
        last = self._last_move()
        if last is None:
            raise LogError("you have not moved yet, so there is nothing to undo.")
        self._take_up(self.log().before(last + 1), told=last)

    # The coach

    def hint(self) -> str | list[Move]:
        return self._tutor.hint(self.turn)

    def weighed(self, entry: str | None = None) -> Weighed | None:
        """The coach's view of a move that could be made now, or by default of the last one. None if it has none."""
        events, last = self._dealt.dealer.events, self._last_move()
        if not self._dealing.has_coach:
            return None
        if entry:
            move = self._dealt.move_meant(entry, self.turn)
            if move.player != self.player:
                raise LogError(f"that is no move of yours. {self.how_to_move()}")
            return self._tutor.weigh(self._dealt.dealer.checked(move) if move.set else move)
        return None if last is None else self._tutor_after(events[:last]).weigh(move_for(events[last], self.game))

    def proof(self, entry: str) -> list[str]:
        """For `ben as`, why it is certain that Ben has that card or has not; or else the chance."""
        entries = Entries(self.game)
        names = entries.deck.names
        who, _, card = entry.partition(" ")
        if not (player := entries.names.starting_with(who)) or not card:
            raise LogError(f'name a player and a card, like "why {self.game.players[-1]} {self.view().keys[0]}".')
        return self.view().why(player, (self.game.rules.bare_ranks and names.find_rank(card)) or names.lookup(card))

    def view(self) -> Knowledge:
        """Its reasons cite the lines of the saved game."""
        return knowledge(self._as_run.extended(*self._dealt.dealer.events), viewer=self.player)


def new_game(
    game: str,
    players: int,
    setup: Setup,
    random: Random,
    rules: Mapping[str, Any] | None = None,
    deck: str | Mapping[str, Any] | None = None,
    *,
    coached: bool = True,
    validators: Sequence[Validator] = (),
) -> Practice:
    if not 2 <= players <= limits.PLAYERS:
        raise LogError(f"a game has 2 to {limits.PLAYERS} players, not {players}.")
    names = [setup.player, *(name for name in NAMES if folded(name) != folded(setup.player))][:players]
    empty = empty_log(game, names, random, rules, deck).starting_under(validators)
    return Practice(empty, setup, random, coached=coached)


def person_in(log: Log) -> str | None:
    """Who practised, if this is a game that `referee play` saved."""
    try:
        return log.game.find_player(msgspec.convert(log.header.meta, _Meta).practice.player)
    except msgspec.ValidationError:
        return None


def resumed(log: Log, level: str | None, random: Random, *, coached: bool = True) -> Practice:
    """The bots keep their level, unless another is given."""
    try:
        setup = msgspec.convert(log.header.meta, _Meta).practice
    except msgspec.ValidationError:
        raise LogError("only a game that was saved by `referee play` can be resumed.", log.source) from None
    if log.game.missing_rules:
        raise LogError("the game was begun under rules of your own. Resume it with the same --validators.", log.source)
    if log.header.kept != "complete" or audit(log).status != "clean":
        raise LogError("the game was changed after it was saved, and cannot be resumed.", log.source)
    return Practice(log, replace(setup, level=level or setup.level), random, coached=coached)
