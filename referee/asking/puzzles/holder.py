"""The kind `holder`: who must have this card?"""

from collections.abc import Iterator
from random import Random

from referee.asking.proofs.citations import Citations
from referee.asking.puzzles.presentation import presented
from referee.asking.puzzles.replies import NOBODY, giving_up, rebuttal
from referee.asking.puzzles.viewpoint import Solution, Viewpoint, name_in
from referee.asking.puzzles.wanted import Wanted
from referee.english import listed, opening, subject
from referee.events import Ask
from referee.family.puzzle import COUNTING, Choice, ExampleDeal, Option, Puzzle
from referee.family.reasons import Reason
from referee.model.offence_kinds import OffenceKind

_CLUES = OffenceKind.ASKED_WITHOUT_RANK, OffenceKind.ASKED_HELD_CARD, OffenceKind.WITHHELD_CARD


def puzzles_at(viewpoint: Viewpoint, wanted: Wanted, random: Random) -> Iterator[Puzzle | None]:
    """A puzzle for each card that just one player must have. Where asks name a rank, it is any card of a rank."""
    facts = [fact for rank in wanted.ranks(viewpoint) for fact in viewpoint.facts_about(rank) if fact.holds]
    random.shuffle(facts)
    for fact in facts:
        name = name_in(fact)
        if not (fact.card or viewpoint.rules.bare_ranks) or not wanted.may_name(fact.player, viewpoint):
            continue
        if not wanted.may_prove(fact, viewpoint):
            continue
        solution = viewpoint.solution(fact)
        if not solution.lines or not wanted.takes(solution, viewpoint):
            continue
        if wanted.undecided:
            yield _one_clue_short(viewpoint.before(max(solution.lines)), name, solution)
        elif viewpoint.sure_holders(name) == [fact.player]:
            yield _decided(viewpoint, name, fact.player, solution)


def _decided(viewpoint: Viewpoint, name: str, holder: str, solution: Solution) -> Puzzle | None:
    options: list[tuple[Choice, Option | None]] = []
    for player in viewpoint.others:
        if player == holder:
            must_have = opening(f"{subject(player)} must have {viewpoint.deck.show(name)}.")
            options.append((player, Option(player, True, must_have)))
        else:
            options.append((player, _wrong(viewpoint, player, name, solution.level)))
    options.append((None, giving_up(solution)))
    return presented(viewpoint, "holder", _question(viewpoint, name), options, solution, card=name)


def _one_clue_short(viewpoint: Viewpoint, name: str, nearly: Solution) -> Puzzle | None:
    """The position before the last move that a proof cites, if nobody can tell there."""
    if not viewpoint.asks or viewpoint.replay.turns.debts or viewpoint.sure_holders(name):
        return None
    rank = viewpoint.deck.rank_of(name)
    is_tempting = nearly.level == COUNTING or any(
        viewpoint.deck.rank_of(ask.wanted) == rank for ask in viewpoint.asks.values()
    )
    could_have = [player for player in viewpoint.others if viewpoint.chance(player, name) > 0]
    if not is_tempting or len(could_have) < 2:
        return None
    clues, deals = _clues(viewpoint, name, nearly), _two_deals(viewpoint, name, could_have)
    if not (clues and deals):
        return None
    card = viewpoint.deck.show(name)
    who = listed(map(subject, could_have), "or")
    closing = Reason(f"But that is not enough: {who} could have {card}. Both of these deals fit every move.")
    options: list[tuple[Choice, Option | None]] = [
        (player, _wrong(viewpoint, player, name, nearly.level)) for player in viewpoint.others
    ]
    options.append((None, Option(NOBODY, True, f"Nobody can tell who has {card}.")))
    solution = nearly._replace(steps=[*clues, closing])
    return presented(viewpoint, "holder", _question(viewpoint, name), options, solution, card=name, deals=deals)


def _clues(viewpoint: Viewpoint, name: str, nearly: Solution) -> list[Reason]:
    """What the asks for the card's rank show, and any other moves that the argument which nearly works cites."""
    rank, citations = viewpoint.deck.rank_of(name), Citations(viewpoint.replay)
    shown = viewpoint.examples.worlds.innocence
    steps = []
    for at, (event, _, line) in enumerate(viewpoint.replay.entries):
        fair = [offence for offence in shown if (offence.at, offence.rank) == (at, rank) and offence.kind in _CLUES]
        if fair and isinstance(event, Ask):
            steps.append(citations.as_fair(at, fair))
        elif line in nearly.lines:
            steps.append(citations.as_fair(at, []))
    return steps


def _two_deals(viewpoint: Viewpoint, name: str, could_have: list[str]) -> tuple[ExampleDeal, ...]:
    """In each, a different player is the only one who has it. So each choice is false in one of them."""
    examples, deals = viewpoint.examples, list[ExampleDeal]()
    for holder in could_have:
        facts = [viewpoint.fact(player, name, holds=player == holder) for player in viewpoint.others]
        deal = examples.find(
            opening(f"{viewpoint.stated(viewpoint.fact(holder, name, holds=True))}."),
            map(examples.condition, facts),
            marked=viewpoint.deck.sets.get(name, (name,)),
            like=deals[0] if deals else None,
        )
        if deal:
            deals.append(deal)
        if len(deals) == 2:
            return tuple(deals)
    return ()


def _wrong(viewpoint: Viewpoint, player: str, name: str, level: int) -> Option | None:
    return rebuttal(viewpoint, player, viewpoint.fact(player, name, holds=True), level)


def _question(viewpoint: Viewpoint, name: str) -> str:
    who = "Who else" if viewpoint.viewer and viewpoint.chance(viewpoint.viewer, name) else "Who"
    return f"{who} must have {viewpoint.deck.show(name)} now?"
