"""The kind `reveals`: what does the last ask tell the table?"""

from collections.abc import Iterator
from random import Random

from referee.asking.puzzles.presentation import presented
from referee.asking.puzzles.replies import rebuttal
from referee.asking.puzzles.viewpoint import Solution, Viewpoint, name_in
from referee.asking.puzzles.wanted import Wanted
from referee.english import opening
from referee.family.lesson import Fact
from referee.family.puzzle import COUNTING, Choice, Option, Puzzle

_QUESTION = "What does the last ask tell everyone for sure?"


def puzzles_at(viewpoint: Viewpoint, wanted: Wanted, random: Random) -> Iterator[Puzzle | None]:
    """A puzzle for each fact that the ask which ends the log makes certain.

    In someone's own game, what it gave away of the asker's own hand comes first.
    """
    ask, line = viewpoint.last_ask, viewpoint.log.last_line
    earlier = viewpoint.before(line)
    facts = list(_worth_trying(viewpoint, wanted))
    random.shuffle(facts)
    if not wanted.made:
        facts.sort(key=lambda fact: (fact.player == ask.player, fact.holds, fact.card is not None), reverse=True)
    for fact in facts:
        if fact.card in ask.handed or not wanted.may_name(fact.player, viewpoint):
            continue
        if not wanted.may_prove(fact, viewpoint) or earlier.follows_without_counting(fact):
            continue
        if not _is_worth_saying(viewpoint, fact):
            continue
        solution = viewpoint.solution(fact)
        if line in solution.lines and wanted.takes(solution, viewpoint) and not earlier.is_certain(fact):
            yield _puzzle(viewpoint, fact, solution, random)


def _worth_trying(viewpoint: Viewpoint, wanted: Wanted) -> Iterator[Fact]:
    """Short of counting, an ask bears only on its own rank. And to rule out hands or cards shows who has a card."""
    is_narrow = wanted.made and wanted.level != COUNTING
    for rank in [viewpoint.deck.rank_of(viewpoint.last_ask.wanted)] if is_narrow else viewpoint.deck.ranks:
        for fact in viewpoint.facts_about(rank):
            if fact.holds or not is_narrow or wanted.level == 1 or viewpoint.rules.bare_ranks:
                yield fact


def _is_worth_saying(viewpoint: Viewpoint, fact: Fact) -> bool:
    """Not if it goes without saying, once some card's holder is known; nor if a draw that is due could undo it."""
    ask = viewpoint.last_ask
    if fact.holds and fact.card:
        return True
    if fact.holds:
        about_the_rank = viewpoint.facts_about(name_in(fact))
        more = [other for other in about_the_rank if other.player == fact.player and other.card and other.holds]
        is_handed_one = fact.player == ask.player and ask.got and fact.rank == viewpoint.deck.rank_of(ask.wanted)
        return not (is_handed_one or any(map(viewpoint.follows_without_counting, more)))
    if viewpoint.seats[fact.player] in viewpoint.replay.turns.debts:
        return False
    elsewhere = [viewpoint.fact(player, fact.card, holds=True) for player in viewpoint.players if fact.card]
    return not any(map(viewpoint.follows_without_counting, elsewhere))


def _puzzle(viewpoint: Viewpoint, answer: Fact, solution: Solution, random: Random) -> Puzzle | None:
    facts = _choices(viewpoint, answer, random)
    if not facts:
        return None
    options: list[tuple[Choice, Option | None]] = []
    for fact in facts:
        label, cards = opening(viewpoint.stated(fact)), (name_in(fact),)
        if fact == answer:
            options.append((fact, Option(label, True, f"Now everyone knows that {viewpoint.stated(fact)}.", cards)))
        else:
            options.append((fact, rebuttal(viewpoint, label, fact, solution.level, cards)))
    return presented(viewpoint, "reveals", _QUESTION, options, solution)


def _choices(viewpoint: Viewpoint, answer: Fact, random: Random) -> list[Fact]:
    """Two things said of each of two players, so that nothing in the list itself singles the answer out.

    Only the answer is certain. The others are as like it as they can be, and about the players of the last ask.
    """
    deck, ask = viewpoint.deck, viewpoint.last_ask
    own_rank = deck.rank_of(name_in(answer))
    names = list(dict.fromkeys((*viewpoint.knowledge.keys, *deck.ranks)))
    pairs = [
        (player, name, holds)
        for player in viewpoint.players
        for name in names
        for holds in (True, False)
        if player != answer.player and (name, holds) != (name_in(answer), answer.holds)
    ]

    def unlikeness(pair: tuple[str, str, bool]) -> tuple[bool, ...]:
        player, name, holds = pair
        return holds != answer.holds, deck.rank_of(name) != own_rank, player not in (ask.player, ask.target)

    random.shuffle(pairs)
    pairs.sort(key=unlikeness)
    for player, name, holds in pairs:
        wrong = [
            viewpoint.fact(answer.player, name, holds=holds),
            viewpoint.fact(player, name_in(answer), holds=answer.holds),
            viewpoint.fact(player, name, holds=holds),
        ]
        if not any(map(viewpoint.is_certain, wrong)):
            return random.sample([answer, *wrong], 4)
    return []
