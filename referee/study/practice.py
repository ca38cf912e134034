"""A practice game: one person, some bots, and a coach who sees only that person's cards."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from referee import limits
from referee.asking.bots import LEVELS
from referee.asking.dealer import Dealer, in_the_open
from referee.asking.lessons import choices
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.procedure import wrong_target
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Claim, Deal, Event
from referee.family.lesson import Lesson, Option
from referee.family.replay import Intent
from referee.family.sight import Sight
from referee.formats.sentences import Sentences
from referee.live.shorthand import expand
from referee.model.log import Log
from referee.study.simulation import NAMES, empty_log
from referee.user_text import folded

_SEAT = 0


class Practice:
    def __init__(
        self,
        game: str,
        players: int,
        player: str,
        level: str,
        random: Random,
        rules: Mapping[str, Any] | None = None,
        deck: str | Mapping[str, Any] | None = None,
    ) -> None:
        if not 2 <= players <= limits.PLAYERS:
            raise LogError(f"a game has 2 to {limits.PLAYERS} players, not {players}.")
        names = [player, *(name for name in NAMES if folded(name) != folded(player))][:players]
        self._empty = log = empty_log(game, names, random, rules, deck)
        if Ask not in log.game.rules.events:
            raise LogError(f"the bots play asking games, such as authors and go-fish, and not {log.game.name}.")
        self.game, self.player = log.game, log.players[_SEAT]
        self.lessons: list[Lesson] = []
        shown = in_the_open(log)
        self._dealer = Dealer(log, random, {name: LEVELS[level](shown, name, random) for name in log.players[1:]})
        self._teacher = AskingTeacher(shown, Sight(_SEAT), every_ask=True)
        self._sentences = Sentences(log.game)

    @property
    def is_over(self) -> bool:
        return self._dealer.replay.outcome.finished

    def log(self) -> Log:
        """The game so far, with every hand."""
        return self._empty.extended(*self._dealer.events)

    def hand(self) -> list[str]:
        return self.game.deck.in_order(self._dealer.hands[_SEAT])

    def view(self) -> AskingKnowledge:
        return self._teacher.seats[_SEAT].view(len(self._dealer.events) + 1)

    def options(self) -> list[Option]:
        return choices.options(self.view(), _SEAT)

    def safe_claims(self) -> list[str]:
        return choices.safe_claims(self.view(), _SEAT) if self._dealer.rules.teams else []

    def until_my_turn(self) -> Iterator[tuple[Event, Lesson | None]]:
        """Let the bots play, and yield each event as the player sees it, with its lesson."""
        while True:
            seat = self._dealer.next_seat()
            if seat == _SEAT and self._dealer.show_books(_SEAT, all_of_them=True):
                continue
            for event in self._dealer.events[len(self._teacher.replay.entries) :]:
                lessons = self._teacher.teach(self._teacher.replay.next_entry(event))
                self.lessons += lessons
                if not isinstance(event, Deal):
                    yield self._dealer.replay.seen(event, Sight(_SEAT)), next(iter(lessons), None)
            if seat in (None, _SEAT):
                return
            self._dealer.play_bot(seat)

    def play(self, entry: str) -> None:
        """Make the player's move: `ben as`, or a claim. Raises `LogError` for one that the rules forbid."""
        claiming = entry.lower().startswith(("claim", f"{self.player.lower()} claim"))
        sentence = expand(entry if claiming else f"{entry} : no", self._empty, [self.player])
        if sentence == f"{entry} : no":
            raise LogError(f"start with whom you ask: {listed(self.game.players[1:], 'or')}.")
        event = self._sentences.spell(self._sentences.read(sentence, []))
        replay, hand = self._dealer.replay, self.hand()
        if not isinstance(event, Ask | Claim) or event.player != self.player:
            raise LogError("name a player and what you want from them.")
        if isinstance(event, Claim):
            if Intent(Claim, self.player, event.set) not in replay.claims_open(_SEAT):
                raise LogError(f"{event.set} has been claimed already.")
            self._dealer.play(_SEAT, replace(event, actual=None))
            return
        if breach := wrong_target(self.player, event.target, replay.turns, self.game):
            raise LogError(f"that is not allowed: {breach.accusation}.")
        ask, deck = Intent(Ask, self.player, event.wanted, event.target), self.game.deck
        if ask not in replay.asks_open(_SEAT, hand):
            needs = f"you need {deck.show(deck.rank_of(event.wanted))} to ask for that."
            raise LogError("you hold that card yourself." if event.wanted in hand else needs)
        self._dealer.play(_SEAT, ask)
