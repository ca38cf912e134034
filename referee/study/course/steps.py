"""The steps of the course, as `steps.toml` has them."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from importlib.resources import files
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

import msgspec

from referee.events import Deal
from referee.family.puzzle import Puzzle
from referee.formats.reading import parse
from referee.model.log import Log
from referee.model.values import Record
from referee.study.puzzles import puzzles

Result = Literal["right", "hinted", "wrong"]
Marks = dict[str, dict[str, bool]]
"""For each player, the cards and ranks that they are proven to hold, or not to."""
_WARM_UP_CHOICES = 3


class Beat(Record, frozen=True, forbid_unknown_fields=True):
    """One remark of a worked example, with the move that it is about and what it proves."""

    say: str
    move: str | None = None
    has: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    lacks: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)


class Example(Record, frozen=True, forbid_unknown_fields=True):
    header: str
    notepad: tuple[str, ...]
    """The cards and ranks that the example is about."""
    beats: tuple[Beat, ...]
    viewer: str | None = None
    hand: tuple[str, ...] = ()


class Moment(NamedTuple):
    """A worked example as it stands after one beat."""

    say: str
    moves: int
    """How many moves of its log have been made. A viewer's deal is the first."""
    marks: Marks


class Step(Record, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    idea: str
    game: str
    kind: str
    levels: tuple[int, ...]
    example: Example
    rules: str | None = None
    """The rules of the game that are needed here for the first time."""

    def puzzle(self, number: int, seed: int = 0) -> Puzzle:
        """Each has a seed of its own, so that a learner can go on at any number without making those before it.

        The first is a warm-up: the shortest of a few in which the step's idea does find an answer.
        """
        own_seed = Random(f"{seed} {self.name} {number}").getrandbits(64)
        level = self.levels[number % len(self.levels)]
        stream = puzzles(self.game, kind=self.kind, level=level, seed=own_seed)
        if number > 0:
            return next(stream)
        answerable = (puzzle for puzzle in stream if puzzle.answer is not None)
        return min(islice(answerable, _WARM_UP_CHOICES), key=lambda puzzle: len(puzzle.moves))

    def example_log(self) -> Log:
        """The worked example as its viewer sees it."""
        example = self.example
        moves = "\n".join(beat.move for beat in example.beats if beat.move)
        public = parse(f"game: {self.game}\n{example.header}\n{moves}\n", kept="complete")
        own = [Deal(example.viewer, example.hand)] if example.viewer else []
        return Log(public.header, [*own, *public.events])

    def moments(self) -> Iterator[Moment]:
        game = self.example_log().game
        moves = 1 if self.example.viewer else 0
        marks: Marks = {player: {} for player in game.players}
        for beat in self.example.beats:
            if beat.move:
                moves += 1
            for player, names in beat.lacks.items():
                marks[player].update(dict.fromkeys(names, False))
            for holder, names in beat.has.items():
                cards = [name for name in names if not game.deck.is_rank(name)]
                for player in game.players:
                    marks[player].update(dict.fromkeys(cards, False))
                marks[holder].update(dict.fromkeys(names, True))
            yield Moment(beat.say, moves, deepcopy(marks))


class Praise(Record, frozen=True, forbid_unknown_fields=True):
    cheers: tuple[str, ...]
    note: str | None = None


class Words(Record, frozen=True, forbid_unknown_fields=True):
    right: Praise
    hinted: Praise
    wrong: Praise
    comeback: str
    no_puzzles: str

    def of(self, result: Result) -> Praise:
        return {"right": self.right, "hinted": self.hinted, "wrong": self.wrong}[result]


class Course(Record, frozen=True, forbid_unknown_fields=True):
    title: str
    welcome: str
    default_name: str
    name_length: int
    words: Words
    in_a_row: int
    comebacks: tuple[int, ...]
    steps: tuple[Step, ...]

    def number_of(self, step: Step) -> int:
        return self.steps.index(step) + 1


@cache
def the_course() -> Course:
    return msgspec.toml.decode(files("referee.study.course").joinpath("steps.toml").read_bytes(), type=Course)
