"""Each kind of reason, held against the position: the real hands, the record, and the odds that the API gives."""

import re
from collections import Counter
from itertools import combinations
from math import prod

import pytest
from support.coaching import before_asks, holders_after
from support.helpers import EXAMPLES, log_of

import referee
from referee.asking.lessons.grounds import Ground
from referee.asking.lessons.reasons import Reasons
from referee.asking.lessons.teacher import AskingTeacher
from referee.events import Ask
from referee.family.sight import Sight

EIGHT_RANKS = {"ranks": ["A", "K", "Q", "J", "10", "9", "8", "7"]}
GAMES = [  # The game, its players and deck, and how far apart the positions are.
    ("authors", 3, EIGHT_RANKS, 4),
    ("go-fish", 3, EIGHT_RANKS, 4),
    ("literature", 4, None, 8),
    ("authors", 3, {"ranks": list("AKQJ")}, 3),
]


class Position:
    """Each method is the test of the ground of that name. It gives words that the reason must have, if it holds."""

    def __init__(self, log, player, holders):
        self.log, self.player, self.holders, self.deck = log, player, holders, log.game.deck
        self.own, self.table = referee.knowledge(log, viewer=player), referee.knowledge(log)
        self.asks = {(move.target, move.wanted): move for move in referee.coach(log, player=player) if move.target}
        self.side = log.game.side_of(player)
        self.rivals = [name for name in log.players if name not in self.side]

    def rank(self, move):
        return self.deck.rank_of(move.wanted)

    def held(self, player, rank):
        return sum(self.holders.get(card) == player for card in self.deck.sets[rank])

    def hits(self, move):
        return any(holder == move.target and self.deck.answers(c, move.wanted) for c, holder in self.holders.items())

    def has_asked(self, player, rank):
        asks = (event for event in self.log.events if isinstance(event, Ask))
        return any(ask.player == player and self.deck.rank_of(ask.wanted) == rank for ask in asks)

    def sure_book(self, move, other):
        rank = self.rank(move)
        sure = [ask for ask in self.asks.values() if self.rank(ask) == rank and ask.chance == 1]
        within_reach = {*self.side, *(ask.target for ask in sure)}
        assert move in sure and all(self.holders[card] in within_reach for card in self.deck.sets[rank])
        return f"{move.target} must have"

    def sure_card(self, move, other):
        assert self.hits(move) and move.chance == 1 > other.chance
        return f"{move.target} must have {self.deck.show(move.wanted)}"

    def possible(self, move, other):
        assert move.chance > 0 == other.chance and not self.hits(other)
        return f"{move.target} may have {self.deck.show(move.wanted)}"

    def likelier(self, move, other):
        assert move.read > other.read
        return "more likely"

    def safer_miss(self, move, other):
        assert move.target != other.target and other.chance < 1
        taken = [ask for ask in self.log.events if isinstance(ask, Ask) and ask.player in self.side]
        on_show = [(card, ask.player) for ask in taken for card in ask.handed if self.holders[card] == ask.player]
        at_risk = [(self.deck.rank_of(card), "you" if name == self.player else name) for card, name in on_show]
        return "|".join(
            f"lets {other.target} take {self.deck.many(rank)} that everyone saw go to {name}"
            for rank, name in at_risk
            if self.held(other.target, rank)
        )

    def doubtful_first(self, move, other):
        assert self.rank(move) == self.rank(other) and move.wanted != other.wanted and 0 < move.read < other.read
        return f"you need both {self.deck.show(move.wanted)} and {self.deck.show(other.wanted)}"

    def contested(self, move, other):
        rank = self.rank(move)
        assert self.table.chance(self.player, rank) == 1 and rank != self.rank(other)
        return "|".join(f"{name} is collecting {self.deck.many(rank)}" for name in self.rivals if self.held(name, rank))

    def secret(self, move, other):
        assert self.table.chance(self.player, self.rank(other)) < 1 and self.rank(move) != self.rank(other)
        return f"keeps your {self.deck.one(self.rank(other))}"

    def nearer_book(self, move, other):
        held = self.held(self.player, self.rank(move))
        assert held > self.held(self.player, self.rank(other))
        return f"you have {self.deck.some(self.rank(move), held)}"

    def easier_book(self, move, other):
        def ease(rank):
            def found(card):
                reads = [self.asks[name, card].read for name in self.rivals if (name, card) in self.asks]
                return max(*reads, 1 - sum(reads)) if reads else 1

            return prod(map(found, self.deck.sets[rank]))

        assert ease(self.rank(move)) > ease(self.rank(other))
        return f"the {self.deck.many(self.rank(move))} look easier"

    def worth_more(self, move, other):
        points = self.log.game.rules.points_for
        assert points(self.rank(move)) > points(self.rank(other))
        return f"the {self.deck.many(self.rank(move))} score more"

    def quieter(self, move, other):
        assert self.table.chance(self.player, move.wanted) == 0 < self.table.chance(self.player, other.wanted)
        return f"knows already that you need {self.deck.show(move.wanted)}"

    def signal(self, move, other):
        assert len(self.side) > 1 and self.table.chance(self.player, move.wanted) > 0
        return f"{self.deck.show(move.wanted)} tells your team that you do not have it"

    def unfinished(self, move, other):
        rest = [card for card in self.deck.sets[self.rank(other)] if card != other.wanted]
        assert other.read > move.read and any(sum(self.own.chance(name, c) for name in self.side) < 1 for c in rest)
        return f"winning {self.deck.show(other.wanted)} would not finish"

    def next_player(self, move, other):
        assert move.wanted == other.wanted and self.log.game.rules.after_miss == "asked"
        return f"to {move.target} than to {other.target}"

    def even(self, move, other):
        assert other.loss - move.loss < 0.05
        return "about as good"

    def hunch(self, move, other):
        assert move.loss <= other.loss and move.read < other.read + 0.05
        return "tends to win more|the coach guesses"


@pytest.fixture(scope="module")
def positions():
    found = []
    for game, players, deck, every in GAMES:
        log = referee.simulate(game, players, seed=2, deck=deck, hands=True).log
        found += [Position(*position) for position in before_asks(log, every, most=9)]
    log = referee.simulate(
        "go-fish", 3, seed=2, deck=EIGHT_RANKS, rules={"book_points": "rank"}, hands=True, moves=4
    ).log
    found += [Position(*position) for position in before_asks(log, 1, most=1)]
    # Here an opponent can take cards that everyone saw a partner collect.
    log = referee.simulate("literature", 6, seed=1, hands=True, moves=44).log
    threatened = referee.Log(log.header, log.events[:49])
    return [*found, Position(threatened, log.events[49].player, holders_after(threatened.events, log.game.deck))]


def counsel_at(position):
    seat = position.log.game.seats[position.player]
    teacher = AskingTeacher(position.log, Sight(seat))
    for entry in position.log.entries:
        teacher.pass_over(entry)
    return teacher.counsel(seat, position.log.last_line + 1)


def test_every_ground_is_true_of_the_position_and_favours_the_better_ask(positions):
    seen = Counter()
    for position in positions:
        counsel, players = counsel_at(position), position.log.players
        reasons, options = Reasons(counsel.grounds), list(counsel.options.values())
        for better, worse in combinations(options[:14], 2):
            ground = counsel.grounds.between(better, worse)
            moves = (position.asks[players[option.target], option.wanted] for option in (better, worse))
            words = getattr(position, ground.name.lower())(*moves)
            assert words and re.search(words, reasons.because(better, worse)), ground
            assert len(reasons.briefly(better, worse).split()) <= 6
            seen[ground] += 1
    assert set(seen) == set(Ground)


def test_what_a_reason_says_in_passing_is_true_and_has_no_figure(positions):
    for position in positions:
        for move in position.asks.values():
            rank, why = position.rank(move), move.why
            assert f"{move.target} must have" not in why or position.hits(move)
            assert ("cannot have" in why.partition(",")[0]) == (move.chance == 0)
            assert f"{move.target} has asked" not in why or position.has_asked(move.target, rank)
            held = position.held(position.player, rank)
            assert not why.startswith("You have") or why.startswith(f"You have {position.deck.some(rank, held)}")
            assert not re.search(rf"%|\d\.\d|\b{position.player}\b", why)


def test_a_much_likelier_ask_is_told_why_it_is_not_the_best(positions):
    whys = [
        move.why
        for position in positions
        for best in list(position.asks.values())[:1]
        for move in position.asks.values()
        if move.read > best.read + 0.2
    ]
    assert whys and all(", but " in why for why in whys)


def test_a_repeated_miss_is_not_said_to_tell_the_team_anything():
    moves = "Ann holds 2H 3H 5H 9S 10S 2C 3C 9D / Ann asks Ben for 4H: no / Ben asks Ann for KC: no"
    log = log_of(moves, "literature", "Ann, Ben, Cat, Dan, Eve, Fay", dealer="Ann")
    (move,) = (move for move in referee.coach(log) if (move.target, move.wanted) == ("Ben", "4H"))
    assert move.why.startswith("Ben cannot have 4♥") and "team" not in move.why


@pytest.mark.parametrize("name", ["lesson.txt", "coached.txt"])
def test_the_coach_is_right_about_the_tutorials_games(name):
    log = referee.read(EXAMPLES / name)
    lessons = referee.lessons(log)
    assert not any(lesson.hit and lesson.is_mistake for lesson in lessons)
    for lesson in lessons:
        best = lesson.coach
        if best.chance < 1 and (lesson.grade or best.read >= 0.9):
            assert referee.knowledge(log, lesson.line - 1, best.target).chance(best.target, best.wanted) == 1
