"""Practice at an asking game."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.asking.bots import LEVELS
from referee.asking.dealer import Dealer, in_the_open
from referee.asking.lessons import choices
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.knowledge import AskingKnowledge
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Claim, Deal, Event
from referee.family.chances import percent
from referee.family.lesson import Lesson
from referee.family.replay import Intent
from referee.live.shorthand import expand
from referee.model.log import Log
from referee.model.narration import asked_for, tell
from referee.study.practice.practice import Practice, Turn

_USUAL_LEVEL = "remembering"


class AskingPractice(Practice):
    """Books and draws are made for the player."""

    def _take_up(self, log: Log, told: int) -> None:
        shown, bot = in_the_open(self._empty), LEVELS[self.level or _USUAL_LEVEL]
        bots = {name: bot(shown, name, self._random) for name in log.players if name != self.player}
        self._dealer = Dealer(log, self._random, bots)
        self._teacher = AskingTeacher(shown, self._sight, every_ask=True)
        for event in log.events[:told]:
            self._teacher.pass_over(self._teacher.replay.next_entry(event))

    def _is_my_move(self, event: Event) -> bool:
        return isinstance(event, Ask | Claim) and event.player == self.player

    @property
    def is_over(self) -> bool:
        return self._dealer.replay.outcome.finished

    def log(self) -> Log:
        return self._empty.extended(*self._dealer.events)

    def view(self) -> AskingKnowledge:
        return self._teacher.seats[self._seat].view(len(self._dealer.events) + 1)

    def until_my_turn(self) -> Iterator[str | Lesson]:
        dealer = self._dealer
        while True:
            seat = dealer.next_seat()
            if seat == self._seat and dealer.show_books(seat, all_of_them=True):
                continue
            for event in dealer.events[len(self._teacher.replay.entries) :]:
                yield from self._told(event)
            if seat is None or seat == self._seat:
                return
            dealer.play_bot(seat)

    def _told(self, event: Event) -> Iterator[str | Lesson]:
        entry = self._teacher.replay.next_entry(event)
        if not self._coached:
            self._teacher.pass_over(entry)
        elif lessons := self._teacher.teach(entry):
            yield from lessons
            return
        if not isinstance(event, Deal):
            yield f"{tell(self._dealer.replay.seen(event, self._sight), self.game.deck)}."

    def turn(self) -> Turn:
        return Turn({"Your hand": self._shown(self._dealer.hands[self._seat])})

    def how_to_move(self) -> str:
        deck, replay = self.game.deck, self._dealer.replay
        asks, claims = replay.asks_open(self._seat, self._dealer.hands[self._seat]), replay.claims_open(self._seat)
        examples = [f'ask like "{ask.target} {ask.wanted}"' for ask in asks[:1]]
        for claim in claims[:1]:
            cards, mate = deck.sets[claim.wanted], self.game.players[self._seat - 2]
            examples.append(
                f'claim like "claim {claim.wanted}: {self.player} {cards[0]}, {mate} {" ".join(cards[1:])}"'
            )
        return f"{', or '.join(examples).capitalize()}."

    def play(self, entry: str) -> None:
        if not entry.lower().startswith(("claim", f"{self.player.lower()} claim")):
            entry += " : no"  # An ask is read with an answer, which the dealer then puts right.
            if expand(entry, self._empty, [self.player]) == entry and " asks " not in entry:
                rivals = self._dealer.replay.names(self._dealer.replay.targets(self._seat))
                raise LogError(f"start with whom you ask: {listed(rivals, 'or')}." if rivals else self.how_to_move())
        move: Intent | Claim
        match self._read(entry):
            case Ask(self.player, target, wanted):
                move = Intent(Ask, self.player, wanted, target)
            case Claim(self.player) as claim:
                move = replace(claim, actual=None)
            case _:
                raise LogError(f"that is no move of yours. {self.how_to_move()}")
        self._dealer.check(self._seat, move)
        self._dealer.play(self._seat, move)

    def hint(self) -> list[str]:
        deck, view = self.game.deck, self.view()
        asks = choices.options(view, self._seat)[:3]
        claims = choices.safe_claims(view, self._seat) if self._dealer.rules.teams else []
        return [
            *(f"{ask.target} for {asked_for(ask.wanted, deck)}: {percent(ask.chance)}" for ask in asks),
            *(f"It is safe to claim {claim}." for claim in claims),
        ]
