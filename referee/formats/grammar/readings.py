"""Every reading of a line, of which there must be just one.

A line is a series of clauses. They are found first, by their words alone, as the edges of a chart. Then each path
through the chart is built into moves, and paths that come to the same moves are merged.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee import limits
from referee.errors import LogError
from referee.formats.grammar.clause import Clause, Phrasing
from referee.formats.grammar.line import DOTS, Line
from referee.formats.grammar.patterns import Found, LineSearch, Pattern, State, may_match
from referee.formats.grammar.said import Reading
from referee.formats.grammar.slots import FarFetched, Misfit
from referee.user_text import quoted


class _Edge(NamedTuple):
    phrase: Phrasing
    found: Found
    end: int


Chart = dict[int, list[_Edge]]
ClauseFor = Callable[[Found, Reading], Clause]


def only_reading(
    search: LineSearch, patterns: Sequence[tuple[Phrasing, Pattern]], clause_for: ClauseFor, opening: Reading
) -> Reading | None:
    """None if the words fit no phrases. Raises `LogError` if they fit, but have no reading or several.

    `opening` is what counts as said before the line's first word: who speaks, if a chat says so.
    """
    if search.line.is_over(0):
        return opening
    chart = _chart(search, [(phrase, pattern) for phrase, pattern in patterns if may_match(pattern, search)])
    if not chart.get(0):
        return None
    faults: list[LogError] = []
    readings = _readings(chart, search, clause_for, opening, faults)
    for reading in readings:
        if reading.doubt:
            raise reading.doubt
    if not readings and search.line.keys[-1] == DOTS:
        return None  # The dots are the likelier cause, and the diagnosis says so.
    if not readings:
        raise faults[0]
    if len(readings) > 1:
        raise LogError("this can be read in two ways. Write each move on a line of its own, with its verb and names.")
    return readings[0]


def _chart(search: LineSearch, patterns: Sequence[tuple[Phrasing, Pattern]]) -> Chart:
    """By its start, each clause from whose end the rest of the line can be matched. The longest come first."""
    line, chart, starts = search.line, Chart(), [0]
    while starts:
        start = starts.pop()
        if start in chart or start == line.end:
            continue
        chart[start] = []
        search.spend(len(patterns))
        for phrase, pattern in patterns:
            if phrase.place == "alone" and start:
                continue
            for end, found in pattern.match(search, [State(start)]):
                if line.is_over(end):
                    chart[start].append(_Edge(phrase, found, line.end))
                elif phrase.place == "anywhere":
                    chart[start].append(_Edge(phrase, found, end))
                    starts.append(end)
                    search.last_stop = max(search.last_stop, end)
    for start in sorted(chart, reverse=True):
        leading_on = [edge for edge in chart[start] if edge.end == line.end or chart[edge.end]]
        chart[start] = sorted(leading_on, key=lambda edge: -edge.end)
    return chart


def _readings(
    chart: Chart, search: LineSearch, clause_for: ClauseFor, opening: Reading, faults: list[LogError]
) -> list[Reading]:
    """The paths that make sense. Why each of the others does not is added to `faults`, the likeliest cause first."""
    up_to: dict[int, list[Reading]] = {0: [opening]}
    misfits: list[tuple[tuple[bool, int], LogError]] = []
    for start in sorted(chart):
        for reading in up_to.get(start, ()):
            for edge in chart[start]:
                search.spend(len(reading.said) + 1)
                clause = clause_for(edge.found, reading)
                try:
                    longer = _extended(reading, edge.phrase, clause)
                except Misfit as misfit:
                    fault = reading.doubt or _placed(misfit, search.line, start, edge.end)
                    # The more that was read before a misfit, the likelier it is to be the cause.
                    misfits.append(((isinstance(misfit, FarFetched), -len(reading.meaning)), fault))
                    continue
                except LogError as error:
                    longer = reading._replace(doubt=reading.doubt or _placed(error, search.line, start, edge.end))
                others = up_to.setdefault(edge.end, [])
                if not any(_same(longer, other, is_whole=edge.end == search.line.end) for other in others):
                    others.append(longer)
    faults += [fault for _, fault in sorted(misfits, key=lambda misfit: misfit[0])]
    return up_to.get(search.line.end, [])


def _placed(error: LogError, line: Line, start: int, end: int) -> LogError:
    """A paragraph is too long to be quoted whole, so the error says which part of it is meant."""
    start = line.next_word(start)
    if len(line.text) <= limits.QUOTED_LINE or start >= end:
        return error
    return LogError(f"at {quoted(line.source(start, end))}, {error.cause}")


def _same(one: Reading, other: Reading, *, is_whole: bool) -> bool:
    return one.meaning == other.meaning and (is_whole or len(one.said) == len(other.said))


def _extended(reading: Reading, phrase: Phrasing, clause: Clause) -> Reading:
    if clause.objection:
        raise FarFetched(clause.objection)
    built = phrase.build(clause)
    said = built if isinstance(built, list) else [built]
    assumed, short_names = (*reading.assumed, *clause.assumed), (*reading.short_names, *clause.short_names.items())
    return Reading(
        (*reading.said, *said), assumed, short_names, reading.doubt, clause.askers_pronouns, clause.asked_has_spoken
    )
