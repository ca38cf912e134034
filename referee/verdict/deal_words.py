"""The deals of a match, in the words that the terminal and the pages share."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from referee.english import called, does, opening, verb, whom
from referee.events import Outcome, Reveal, Round
from referee.family.outcome import DealResult
from referee.model.log import Log
from referee.model.match_rules import MatchRules
from referee.verdict import words


def shown_at(deal: DealResult, log: Log) -> int:
    """The line by which the table knows how the deal came out. Its hands may be shown after its play has ended."""
    line = deal.line
    for entry in log.entries[bisect_left(log.entries, deal.line, key=lambda entry: entry.line) :]:
        if isinstance(entry.event, Round):
            break
        if isinstance(entry.event, Reveal | Outcome):
            line = entry.line
        if isinstance(entry.event, Outcome):  # A score may go straight on to the next deal's.
            break
    return line


def losses_in(deal: DealResult, rules: MatchRules, reader: str | None = None) -> dict[int, str]:
    """For each number of lives that was lost, a clause on who lost so many. The `reader` is "you"."""
    return {
        lives: rules.loss_of([called(player, reader) for player in deal.losers if deal.lost[player] == lives], lives)
        for lives in deal.lost.values()
    }


def after_deal(deal: DealResult, lost: Mapping[str, int], log: Log) -> Iterator[str]:
    """What the deal cost, and what everyone has left, given all that each has `lost` by its end."""
    rules = log.game.rules
    if not isinstance(rules, MatchRules) or rules.losses_allowed is None:
        return
    yield from (opening(f"{loss}.") for _, loss in sorted(losses_in(deal, rules).items()))
    for player in deal.losers:
        if words.is_swimming(lost[player], rules):
            yield opening(
                f"{does(player, 'has')} no lives left, and {verb(player, 'is')} swimming: "
                f"still in the game, but one more loss puts {whom(player)} out."
            )
    title, left = words.losses({player: lost[player] for player in log.players}, rules, "none")
    yield f"{title}: {'; '.join(f'{player} {cell}' for player, cell in left.items())}."
