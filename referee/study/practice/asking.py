"""Practice at an asking game."""

from collections.abc import Iterable, Iterator

from referee.asking.bots import LEVELS
from referee.asking.dealer import Dealer, in_the_open
from referee.asking.lessons.counsel import Counsel
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.knowledge import AskingKnowledge
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Claim, Deal, Event
from referee.family.lesson import Lesson, Move
from referee.family.replay import Intent
from referee.live.entries import Entries
from referee.model.log import Log
from referee.model.narration import tell
from referee.study.claims import claim_in
from referee.study.practice.practice import Practice, Turn, Weighed

_USUAL_LEVEL = "remembering"


class AskingPractice(Practice):
    """Books and draws are made for the player."""

    def _take_up(self, log: Log, told: int) -> None:
        shown, bot = in_the_open(self._empty), LEVELS[self.level or _USUAL_LEVEL]
        bots = {name: bot(shown, name, self._random) for name in log.players if name != self.player}
        self._dealer = Dealer(log, self._random, bots)
        self._teacher = self._teacher_after(log.events[:told])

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
        deck, replay, hand = self.game.deck, self._dealer.replay, self._dealer.hands[self._seat]
        examples = [f'ask like "{ask.target} {ask.wanted}"' for ask in replay.asks_open(self._seat, hand)[:1]]
        for _, _, name, _ in replay.claims_open(self._seat)[:1]:
            lacking = " ".join(card for card in deck.sets[name] if card not in hand)
            holders = f": {self._partners[0]} {lacking}" if lacking and self._partners else ""
            examples.append(f'claim like "claim {name}{holders}"')
        return f"{', or '.join(examples).capitalize()}."

    @property
    def _partners(self) -> list[str]:
        replay = self._dealer.replay
        return replay.names(seat for seat in replay.side_of(self._seat) if seat != self._seat)

    def play(self, entry: str) -> None:
        move = self._move_in(entry)
        self._dealer.check(self._seat, move)
        self._dealer.play(self._seat, move)

    def _move_in(self, entry: str) -> Intent | Claim:
        """A claim need not name the player's own cards; nor the rest, if there is only one partner to have them."""
        if (claim := claim_in(entry, self.game)) and claim.player in (None, self.player):
            cards, hand, partners = self.game.deck.sets[claim.set], self._dealer.hands[self._seat], self._partners
            plain = dict.fromkeys(cards, partners[0]) if len(partners) == 1 else {}
            return claim.in_full(self.player, plain | dict.fromkeys(hand, self.player), self.game)
        if self.game.find_player(entry):
            raise LogError(f"say what you ask for. {self.how_to_move()}")
        entry += " : no"  # An ask is read with an answer, which the dealer then puts right.
        if len(self.game.players) > 2 and not Entries(self.game).names_a_player(entry):
            rivals = self._dealer.replay.names(self._dealer.replay.targets(self._seat))
            raise LogError(f"start with whom you ask: {listed(rivals, 'or')}." if rivals else self.how_to_move())
        if isinstance(ask := self._read(entry), Ask) and ask.player == self.player:
            return Intent(Ask, self.player, ask.wanted, ask.target)
        raise LogError(f"that is no move of yours. {self.how_to_move()}")

    # The coach

    def hint(self) -> list[Move]:
        return self._counsel(self._teacher).moves

    def weighed(self, entry: str | None = None) -> Weighed | None:
        events = self._dealer.events
        if entry:
            if isinstance(move := self._move_in(entry), Claim):
                self._dealer.check(self._seat, move)
            return _weighed(move, self._counsel(self._teacher))
        if (last := self._last_move(events)) is None:
            return None
        return _weighed(events[last], self._counsel(self._teacher_after(events[:last])))

    def _counsel(self, teacher: AskingTeacher) -> Counsel:
        return teacher.counsel(self._seat, teacher.replay.line + 1)

    def _teacher_after(self, events: Iterable[Event]) -> AskingTeacher:
        teacher = AskingTeacher(in_the_open(self._empty), self._sight, every_ask=True)
        for event in events:
            teacher.pass_over(teacher.replay.next_entry(event))
        return teacher


def _weighed(move: Event | Intent, counsel: Counsel) -> Weighed | None:
    weighed = None
    match move:
        case Claim(set=name, holders=holders):
            weighed = counsel.on_claim(name, holders)
        case Ask(target=target, wanted=wanted) | Intent(target=str(target), wanted=wanted):
            weighed = counsel.on_ask(target, wanted)
    return Weighed(weighed, counsel.best) if weighed and counsel.best else None
