"""What a family supplies for games with dealt cards: a dealer, bots, a shorthand for moves, and a tutor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from referee.english import listed, whom
from referee.errors import LogError
from referee.events import Cards, Correct, End, Event, Ruling, SettleUp, Skip
from referee.family.forms import Form
from referee.family.lesson import Lesson, Move
from referee.family.offers import OpenMove
from referee.family.replay import Replay, is_unseen
from referee.family.sight import Sight
from referee.formats.sentences import Sentences
from referee.model.game import Game
from referee.model.log import Log

LEVELS = ("random", "remembering", "exact", "coach")
"""How well a bot plays, worst first."""
USUAL_LEVEL = "remembering"
Announcement = Ruling | SettleUp | Correct | End
"""What can be written into a dealt game, since it moves no card."""


class Turn(NamedTuple):
    """What one player has to go on now, and may do. It holds no card that the player has not seen."""

    game: Game
    player: str
    hand: Cards
    moves: Sequence[OpenMove] = ()
    spare: Cards = ()
    """The cards that lie face up to be taken."""
    matter: str = ""
    """What is to be decided, in the family's own terms."""
    cue: str = ""
    """The same in a sentence, where the moves do not make it plain."""
    invited: OpenMove | None = None
    """The call that a sign invites."""


class Fan(NamedTuple):
    """A hand as its player would hold it: the cards in `groups` that belong together, and what they are `worth`."""

    groups: Sequence[Cards]
    worth: str = ""


class Middle(NamedTuple):
    """What lies between the players: so many cards in the `stock`, if they draw from one, and the `spare`.

    That is the cards to be taken, with None for one that is face down. `spare_name` is what the game calls them.
    """

    stock: int | None = None
    spare: Sequence[str | None] = ()
    spare_name: str = ""


class Dealer(ABC):
    """Holds the real cards of one game, does all that needs no decision, and writes it down in `events`.

    A log without events gets a fresh deal. Any other is taken up where it stopped, with the stock shuffled again.
    The dealer moves for its `bots` when told to, and at each opportunity they cheat with the chance `cheating`.
    Every other player is a *person* to it, and never cheats.
    """

    replay: Replay
    bots: Collection[str]

    def __init__(self, log: Log, random: Random, cheating: float) -> None:
        self.game, self.deck, self.players = log.game, log.game.deck, log.players
        self.random, self.cheating = random, cheating
        self.events: list[Event] = []
        self.seen: dict[Sight, list[Event]] = {Sight(seat): [] for seat in range(len(self.players))}
        """The events as each seat saw them, less those of which it saw nothing."""
        self.breaks: list[int] = []
        """After none, one, two… of the bots' moves, how many events there were. A simulation stops at one of these."""
        self._stored = len(log.events)

    @abstractmethod
    def next_seat(self) -> int | None:
        """Go on as far as the next decision, and say whose it is; None if the game is over."""

    @abstractmethod
    def turn_of(self, seat: int) -> Turn:
        """Its moves are all lawful. A seat that may not move now has none."""

    @abstractmethod
    def checked(self, move: OpenMove) -> OpenMove:
        """The move, which is in standard spelling, as `play` takes it.

        Raises `LogError` if the rules forbid it, in words that give away nothing of another hand.
        """

    @abstractmethod
    def play(self, seat: int, move: OpenMove) -> None:
        """Make a move, which is not checked."""

    @abstractmethod
    def play_bot(self, seat: int) -> None: ...

    @abstractmethod
    def before_last_move_of(self, player: str) -> int | None:
        """How many events came before the last move that the player chose, even one that is only half made."""

    @property
    @abstractmethod
    def stock(self) -> Sequence[str]:
        """The cards that have not been dealt or drawn."""

    @property
    def middle(self) -> Middle:
        return Middle(len(self.stock))

    @property
    def is_stuck(self) -> bool:
        """Whether play is going round in a circle that the players seem unable to leave."""
        return False

    @property
    def _is_as_stored(self) -> bool:
        """Whether a log has been taken up, and nothing added to it yet.

        The bots have then had their chance to cheat, or to lay down a book, at this point of the game. With a second
        chance, a stored game would grow just by being opened.
        """
        return 0 < self._stored == len(self.events)

    def announce(self, event: Announcement) -> None:
        """Write down something that moves no card."""
        self._record(event)

    def stop(self) -> None:
        """End the game. That is part of the last move, so a simulation does not break off between the two."""
        if self.breaks[-1] == len(self.events):
            self.breaks[-1] += 1
        self.announce(End())

    def strikes_a_ruling(self, event: Event) -> bool:
        """Or a payment that settled up. That is the only correction that a dealt game can have."""
        if not isinstance(event, Correct) or event.to:
            return False
        if max(event.moves) > len(self.events):
            return False
        return all(isinstance(self.events[move - 1], Ruling | SettleUp) for move in event.moves)

    def _check_turn(self, player: str | None, due: Iterable[int | None]) -> None:
        names = [self.players[seat] for seat in due if seat is not None]
        if player not in names:
            raise LogError(f"the turn is with {listed(map(whom, names), 'or')}.")

    def _skip(self, seat: int) -> None:
        """The seat has no lawful move. Once that has gone all round the table, the game is stopped."""
        lately = self.events[-len(self.players) :]
        self._record(End() if all(isinstance(event, Skip) for event in lately) else Skip(self.players[seat]))

    def _record(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Correct):  # It strikes a ruling, which was no part of the play.
            return
        for sight, seen in self.seen.items():
            as_seen = self.replay.seen(event, sight)
            if not is_unseen(as_seen):
                seen.append(as_seen)
        self.replay.apply(self.replay.next_entry(event))


class Player(Protocol):
    """A bot in one seat. It is told only what that seat sees."""

    random: Random

    def observe(self, event: Event) -> None: ...

    def choose(self, turn: Turn) -> OpenMove: ...


class Tip(NamedTuple):
    """A plain hint in a game without a coach, and the move that it advises, if it names just one."""

    text: str
    move: OpenMove | None = None


class Weighed(NamedTuple):
    move: Move
    best: Move


class Tutor(Protocol):
    """Follows a practice game for the person who plays it, and tells only what that seat sees."""

    def pass_over(self, event: Event) -> None:
        """Take in the event, and say nothing."""

    def tell(self, event: Event, *, coached: bool) -> Iterable[str | Lesson]:
        """Take in the event, and say what happened. If `coached`, a move comes with its lesson."""

    def sum_up(self) -> list[str]:
        """What is left to say once the game is over."""

    def cards(self, turn: Turn) -> dict[str, str]:
        """The cards that the player has to go on, in rows, each with its label."""

    def hint(self, turn: Turn) -> str | list[Move]:
        """What to do now: the coach's order of the moves, or in a game without a coach a rule of thumb."""

    def weigh(self, move: OpenMove) -> Weighed | None:
        """The coach's view of a move that could be made now. None if it has none."""


class Dealing(NamedTuple):
    as_run: Callable[[Log], Log]
    """A log without events, with any rule changed that a dealer runs in another way."""
    dealer: Callable[[Log, Random, Mapping[str, Any], float], Dealer]
    """Given the family's own bots, by player, and the chance of cheating."""
    player: Callable[[Log, str, str, Random], Player]
    """Given the log as it is run, a player and a level."""
    has_coach: bool
    """Without one, all bots but the random one play alike."""
    move_in: Callable[[str, Turn, Sentences], OpenMove]
    """The move that a player means by a few words, lawful or not. Raises `LogError` if they cannot be read."""
    how_to_move: Callable[[Turn], str]
    """A sentence with an example of each kind of move that is open."""
    tutor: Callable[[Log, int], Tutor]
    """Given the log as it is run, and the person's seat."""
    choices: Collection[type[Event]]
    """The kinds of move that a player chooses. The dealer sees to the rest."""
    forms: Callable[[Turn], Iterable[Form]]
    """The moves of a turn, as choices to tap."""
    fan: Callable[[Turn], Fan]
    rule_of_thumb: Callable[[Turn], Tip] | None = None
    """What to do, where there is no coach."""


def grouped(cards: Iterable[str], key: Callable[[str], str]) -> list[Cards]:
    """The cards that share a key stand together, where the first of them stood."""
    groups: dict[str, Cards] = {}
    for card in cards:
        groups[key(card)] = (*groups.get(key(card), ()), card)
    return list(groups.values())


def in_a_row(cards: Iterable[str], game: Game) -> str:
    deck = game.deck
    return ("  " if deck.suited else ", ").join(map(deck.show, deck.in_order(cards)))
