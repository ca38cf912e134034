"""`referee advise`: what to do next."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import emit, say, show
from referee.cli.lessons import Numbers, print_caveat
from referee.display.lessons import beside_best_lines, hint_lines, numbers_lines
from referee.english import whom
from referee.errors import LogError
from referee.families import family_of
from referee.family.advice import BY_RULES, ideas
from referee.family.chances import percent
from referee.user_text import quoted

if TYPE_CHECKING:
    from referee.family.lesson import Lesson, Move
    from referee.formats.claims import TypedClaim
    from referee.model.log import Log

_ASK = re.compile(r"(?:(?:(.+?) )?asks? )?(.+?) for (.+)", re.IGNORECASE)
_IN_JSON = 8
_WEIGHED_BELOW = ("judgement", "mistake", "grade", "private")


def advise(
    file: common.File,
    at: common.At = None,
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="By default, whoever's turn it is.")
    ] = None,
    what_if: Annotated[
        str | None, typer.Option(metavar="MOVE", help='Try one move: "Ben for AS", or "claim low clubs".')
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="List so many of the best moves, and not three different ideas.")
    ] = None,
    numbers: Numbers = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON: the coach's moves, best first.")] = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Give the coach's hints for the player whose turn it is, or try a move out."""
    from referee.formats.claims import claim_in

    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    if what_if and (claim := claim_in(what_if, log.game)):
        _try_claim(log, claim, at, _mover(log, claim.player, viewer), seed, as_json, numbers)
    elif what_if and (ask := _ASK.fullmatch(what_if.strip())):
        _try_ask(log, ask[2], ask[3], at, _mover(log, ask[1], viewer), seed, as_json, numbers)
    elif what_if:
        raise LogError(f'write --what-if like "Ben for AS" or "claim low clubs", not {quoted(what_if)}.')
    elif as_json:
        emit([move.to_dict() for move in referee.coach(log, at, viewer, seed=seed)[: top or _IN_JSON]])
    elif moves := referee.coach(log, at, viewer, seed=seed):
        say(f"The coach's hints for {whom(moves[0].player)}", style="bold")
        # A claim that is certain is always listed.
        best = [move for place, move in enumerate(moves) if place < (top or 0) or (move.set and move.chance == 1)]
        show(hint_lines(best if top else ideas(moves, log.game), numbers=numbers))
        if numbers:
            print_caveat(log.game)
    else:
        say("There is no lawful ask." if log.game.validators else "There is no lawful ask: lay down a book.")


def _mover(log: Log, named: str | None, viewer: str | None) -> str | None:
    if named and viewer and log.game.player(named) != log.game.player(viewer):
        raise LogError(f"--what-if names {named}, and --as {viewer}. Leave one out.")
    return named or viewer


def _try_ask(
    log: Log, target: str, wanted: str, at: int | None, player: str | None, seed: int, as_json: bool, numbers: bool
) -> None:
    answers = referee.what_if(log, target, wanted, at, player, seed=seed)
    if as_json:
        emit(answers.to_dict())
        return
    lesson = answers.answers[0].lesson
    weighed = lesson.coach is not None and not lesson.broke_a_rule
    for place, answer in enumerate(answers.answers):
        if numbers:
            label = f"{percent(answer.chance)} {BY_RULES}: "
            show(numbers_lines(answer.lesson, label=label, without=_WEIGHED_BELOW if weighed else ()))
        else:
            label = "Or: " if place else "Either: " if len(answers.answers) > 1 else ""
            say((label, "bold"), _plainly(answer.lesson))
    if numbers and not answers.from_own_hand:
        say("The asker's hand is not known, so these chances are the table's.", style="dim")
    if weighed:
        moves = referee.coach(log, at, player, seed=seed)
        (tried,) = (move for move in moves if (move.target, move.wanted) == (lesson.target, lesson.wanted))
        say()
        _print_beside_best(tried, moves[0], log, numbers=numbers)


def _plainly(lesson: Lesson) -> str:
    """What a move would tell the table, or the rule that it would break."""
    told = (remark.text for remark in lesson.plain_remarks if remark.topic in ("move", "opening"))
    return lesson.plain if lesson.broke_a_rule else " ".join(told)


def _print_beside_best(move: Move, best: Move, log: Log, *, numbers: bool) -> None:
    show(beside_best_lines(move, best, numbers=numbers))
    if numbers:
        print_caveat(log.game)


def _try_claim(
    log: Log, typed: TypedClaim, at: int | None, player: str | None, seed: int, as_json: bool, numbers: bool
) -> None:
    """Holders that were left out are the likeliest."""
    what_if_claimed = family_of(log.game).coaching(log.game).what_if_claimed
    claim, best = what_if_claimed(log, typed.set, None, at, player, seed=seed)
    if typed.holders:
        holders = typed.in_full(claim.player, claim.holders or {}, log.game).holders
        claim, best = what_if_claimed(log, typed.set, holders, at, player, seed=seed)
    if as_json:
        emit(claim.to_dict() | {"coach": best.to_dict()})
    else:
        _print_beside_best(claim, best, log, numbers=numbers)
