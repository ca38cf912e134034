"""Claims, and how they came out, which a program may print on a later line."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from referee.english import whose
from referee.errors import LogError
from referee.events import Claim
from referee.formats.draft import Draft
from referee.formats.phrase_fields import Fields
from referee.formats.phrase_repeats import Details

ClaimOutcome = Literal["right", "wrong", "misplaced"]


class Claims:
    def __init__(self, draft: Draft, on_turn: Callable[[], str]) -> None:
        """`on_turn` gives the player of a claim that names nobody."""
        self._draft, self._game, self._on_turn = draft, draft.game, on_turn
        self.waiting: Details | None = None
        """A claim that has yet to be told how it came out."""
        self.line = draft.first_line

    def claim(self, fields: Fields) -> None:
        if self.waiting:
            cause = "this claim is never called right, wrong or misplaced. If it is always right, call it claim-right."
            self._draft.faults.add(LogError(cause), self.line)
            self.waiting = None
        self.waiting, self.line = _details_in(fields), fields.line

    def settle(self, fields: Fields, outcome: ClaimOutcome) -> None:
        earlier, line = (self.waiting, self.line) if self.waiting else (Details(), fields.line)
        self.waiting = None
        said = _details_in(fields)
        holders, actual = earlier.holders or said.holders, earlier.actual or said.actual
        sets = {*earlier.names, *said.names}
        if not sets and not holders:
            raise LogError("this is a claim, but neither it nor the line before says of what. Give it a {rank}.")
        if len(sets) > 1:
            raise LogError(f"this does not agree with line {line} on which set is claimed.")
        claim = self._claim_of(sets.pop() if sets else self._game.deck.rank_of(min(holders or ())), earlier, said)
        if outcome == "right" and not {*said.players, *said.team} <= set(self._game.side_of(claim.claimants[0])):
            raise LogError(f"this calls a claim right for one team, and the claim is {whose(claim.claimants[0])}.")
        if holders and (outcome == "right" or actual):
            claim = replace(claim, holders=dict(holders), actual=dict(actual) if actual else None)
            if (claim.true_holders == holders) != (outcome == "right"):
                raise LogError(f"this calls the claim {outcome}, and its holders show otherwise.")
        else:
            claim = replace(claim, outcome=outcome)
            if holders or actual:
                self._draft.note("a claim keeps its holders only with both those named and the actual ones.", line)
        self._draft.add_over_lines(claim, line, fields.line)

    def _claim_of(self, name: str, earlier: Details, said: Details) -> Claim:
        """The claim's own line says whose it is. The line that calls it wrong may name those who score instead."""
        who = earlier if earlier.players or earlier.team else said
        if who.players:
            return Claim(who.players[0], name)
        return Claim(set=name, team=who.team) if who.team else Claim(self._on_turn(), name)


def _details_in(fields: Fields) -> Details:
    player, key = fields.player(), fields.first_of("rank", "for")
    return Details(
        players=(player,) if player else (),
        team=fields.team(),
        names=(fields.rank(key),) if key else (),
        holders=fields.holders("holders"),
        actual=fields.holders("actual"),
    )
