"""The kind `cheat`: who must have broken a rule?

A player must have if no deal fits the moves with all of his or her own taken as fair, whatever the others did. That is
just when the referee would charge the player, though it may not know at which move.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from referee.asking.case import AskingCase
from referee.asking.proofs.citations import Citations
from referee.asking.proofs.rank_solver import RankSolver
from referee.asking.proofs.techniques import technique_of_line, technique_within_rank
from referee.asking.puzzles.presentation import presented
from referee.asking.puzzles.replies import LOOK_AT_THE_DEAL, NOBODY, giving_up
from referee.asking.puzzles.viewpoint import Solution, Viewpoint
from referee.asking.puzzles.wanted import Wanted
from referee.engine.solver import Work
from referee.engine.worlds import Offence
from referee.english import listed, opening, subject
from referee.family.puzzle import COUNTING, Choice, ExampleDeal, Option, Puzzle, level_of
from referee.family.reasons import Reason, Technique, inferred
from referee.model.offence_kinds import OffenceKind

_QUESTION = "Who must have broken a rule?"
_NO_DENIALS = OffenceKind.ASKED_WITHOUT_RANK, OffenceKind.UNSHOWN_BOOK
_AT_AN_ASK = OffenceKind.ASKED_WITHOUT_RANK, OffenceKind.ASKED_HELD_CARD, OffenceKind.WITHHELD_CARD


class _Accusation(NamedTuple):
    """One player's `offences`, of which at least one happened, and the `level` of the argument for that."""

    offences: Sequence[Offence]
    level: int


def puzzles_at(viewpoint: Viewpoint, wanted: Wanted, random: Random) -> Iterator[Puzzle | None]:
    """The puzzle, if somebody must have cheated by now."""
    accusation = min(_within_ranks(viewpoint), key=lambda found: (found.level, len(found.offences)), default=None)
    if accusation is None and wanted.level in (None, COUNTING):
        accusation = _by_counting(viewpoint)
    if accusation is None or wanted.level not in (None, accusation.level):
        return
    cheat = viewpoint.players[accusation.offences[0].seat]
    if cheat == viewpoint.viewer or not wanted.may_name(cheat, viewpoint):
        return
    if wanted.undecided:
        # A book that is hidden was complete one ask before that shows.
        for line in sorted(viewpoint.asks, reverse=True)[:2]:
            yield _one_clue_short(viewpoint.before(line), accusation)
    elif wanted.takes(solution := _solution(viewpoint, cheat, accusation), viewpoint):
        yield _decided(viewpoint, cheat, solution)


# Finding the cheat


def _within_ranks(viewpoint: Viewpoint) -> Iterator[_Accusation]:
    for rank in range(len(viewpoint.deck.ranks)):
        solver = viewpoint.solver_without_sizes(rank)
        if solver is None or solver.allows([], offences=0):
            continue
        for seat in viewpoint.replay.story.seats:
            for offences in _conflicts(solver, [offence for offence in solver.offences if offence.seat == seat]):
                yield _Accusation(offences, _level(viewpoint, offences))


def _conflicts(solver: RankSolver, offences: Sequence[Offence]) -> Iterator[list[Offence]]:
    """Minimal sets of these offences of which one happened. A minimal set need not be the easiest to see, so each
    offence is tried alone, then each ask with all the denials, and then all together."""
    asks = [offence for offence in offences if offence.kind == OffenceKind.ASKED_WITHOUT_RANK]
    denials = [offence for offence in offences if offence.kind not in _NO_DENIALS]
    for candidates in (*([offence] for offence in offences), *([*denials, ask] for ask in asks), offences):
        if conflict := solver.minimal_conflict(candidates, given=solver.events):
            yield [offence for offence in offences if offence in conflict]


def _level(viewpoint: Viewpoint, offences: Sequence[Offence]) -> int:
    technique = technique_within_rank(offences, len(viewpoint.players))
    if viewpoint.rules.bare_ranks and len(offences) == 2 and technique is Technique.OTHER_CARDS:
        technique = Technique.RULE  # To ask for sevens and to deny having any clash outright, with no card ruled out.
    return level_of([technique, technique_of_line(offences)])


def _by_counting(viewpoint: Viewpoint) -> _Accusation | None:
    if not viewpoint.knowledge.offences:
        return None
    worlds = viewpoint.examples.worlds
    for player in viewpoint.others:
        if clash := worlds.clash(worlds.up_to(), viewpoint.examples.innocence([player])):
            return _Accusation([offence for offence, name in worlds.innocence.items() if name in clash], COUNTING)
    return None


def _solution(viewpoint: Viewpoint, cheat: str, accusation: _Accusation) -> Solution:
    worlds, level = viewpoint.examples.worlds, accusation.level
    # A rank's solver takes a hidden book for a new one. If it may be an old one, an earlier offence joins the others.
    certain = [*worlds.up_to(), *(worlds.innocence[offence] for offence in accusation.offences)]
    more = worlds.clash(certain, viewpoint.examples.innocence([cheat])) or []
    offences = [offence for offence, innocent in worlds.innocence.items() if innocent in (*certain, *more)]
    latest = max(offence.at for offence in offences)
    proven_at = worlds.first_failure([worlds.innocence[offence] for offence in offences], latest)
    reasons = AskingCase(viewpoint.log, viewpoint.sight).prove(offences, proven_at, Work()).reasons
    steps = [*reasons, *_verdict(viewpoint, cheat, offences)]
    lines = {step.line for step in steps if step.line}
    techniques = {step.technique for step in steps}
    if level == COUNTING:
        return Solution(steps, level, is_plain=Technique.COUNT in techniques and Technique.SEARCH not in techniques)
    solver = viewpoint.solver_without_sizes(viewpoint.deck.places[offences[0].rank or ""][0])
    assert solver
    cited = [premise for premise in viewpoint.premises_at(solver, lines) if not isinstance(premise, Offence)]
    needs_no_count = solver.minimal_conflict([], given=[*cited, *offences]) is not None
    return Solution(steps, level, is_plain=needs_no_count and level_of(techniques) < COUNTING)


def _verdict(viewpoint: Viewpoint, cheat: str, offences: Sequence[Offence]) -> Iterator[Reason]:
    """What the cheat did, or else at which moves it could have been."""
    citations, must_have = Citations(viewpoint.replay), f"So {subject(cheat)} must have broken a rule"
    if len(offences) == 1:
        (offence,) = offences
        yield citations.cite(offence.at, opening(citations.accusation(offence)), Technique.RULE)
        yield inferred(Technique.TRACING, f"{must_have}.")
    else:
        moves = dict.fromkeys(citations.name_of(offence.at) for offence in sorted(offences))
        yield inferred(Technique.TRACING, f"{must_have}, at {listed(moves, 'or')}.")


# The puzzles


def _decided(viewpoint: Viewpoint, cheat: str, solution: Solution) -> Puzzle | None:
    deal = viewpoint.examples.find(f"Only {subject(cheat)} broke a rule.", cheat=cheat)
    if deal is None:  # Then somebody else cheated too.
        return None
    options: list[tuple[Choice, Option | None]] = []
    for player in viewpoint.others:
        if player == cheat:
            options.append((player, Option(player, True, opening(f"{subject(player)} must have broken a rule."))))
        else:
            options.append((player, Option(player, False, _could_be_fair(player), deals=(deal,))))
    options.append((None, giving_up(solution)))
    return presented(viewpoint, "cheat", _QUESTION, options, solution)


def _one_clue_short(viewpoint: Viewpoint, nearly: _Accusation) -> Puzzle | None:
    """The position before the ask that gives a cheat away, if everyone may have played fair so far."""
    if len(viewpoint.asks) < 2 or viewpoint.knowledge.offences:
        return None
    fair = viewpoint.examples.find("Everyone played fair.", marked=viewpoint.deck.sets[nearly.offences[0].rank or ""])
    found = fair and _could_have_cheated(viewpoint, nearly.offences, fair)
    if not (fair and found):
        return None
    offence, unfair = found
    options: list[tuple[Choice, Option | None]] = [
        (player, Option(player, False, _could_be_fair(player), deals=(fair,))) for player in viewpoint.others
    ]
    options.append((None, Option(NOBODY, True, "Nobody can tell. Everyone may have played fair.")))
    closing = Reason("No move shows whether that is so. Both of these deals fit every move.")
    solution = Solution(
        [Citations(viewpoint.replay).if_fair(offence.at, [offence]), closing], nearly.level, is_plain=True
    )
    return presented(viewpoint, "cheat", _QUESTION, options, solution, deals=(fair, unfair))


def _could_have_cheated(
    viewpoint: Viewpoint, suspected: Sequence[Offence], like: ExampleDeal
) -> tuple[Offence, ExampleDeal] | None:
    """An offence with the suspected rank, and a deal in which it happened. The suspected ones are tried first."""
    examples, citations, rank = viewpoint.examples, Citations(viewpoint.replay), suspected[0].rank or ""
    guilt = examples.worlds.guilt
    offences = [offence for offence in reversed(guilt) if offence.rank == rank and offence.kind in _AT_AN_ASK]
    for offence in sorted(offences, key=lambda offence: offence not in suspected):
        caption = opening(f"{citations.accusation(offence)}, at {citations.name_of(offence.at)}.")
        cheat = viewpoint.players[offence.seat]
        if deal := examples.find(caption, [guilt[offence]], marked=viewpoint.deck.sets[rank], cheat=cheat, like=like):
            return offence, deal
    return None


def _could_be_fair(player: str) -> str:
    return opening(f"{subject(player)} may have played fair. {LOOK_AT_THE_DEAL}")
