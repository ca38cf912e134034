"""Surveys of an asking game's log: what its offences cost, and which slips would make more sense of it.

What a world means for one rank depends on that rank's cards alone. So each rank gets a trellis, whose states say where
its cards lie and whose sections are the lines of the log, and the cheapest path through it is that rank's likeliest
account (`paths`). Ranks meet only in the sizes of the hands, which `referee.engine.sharing` allows for. The turns
need no hidden card, so each slip is charged for the misses that it leaves missing (`turns`).

With no stock and no hole in the log, a version's own cost is exact. A *plan* is the cheapest account with slips, if
each slip kept to one rank and left the draws and the empty hands as they are. The slips that do more than that come
as *leads*, for the search to try one by one.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, partial
from math import inf

from msgspec.structs import replace

from referee.asking.mending.kit import Kit
from referee.asking.mending.leads import Leads
from referee.asking.mending.paths import Hitters, Paths
from referee.asking.mending.version import Replayed
from referee.asking.replay import AskingReplay
from referee.events import Ask, Book, Claim, Give
from referee.family import slips
from referee.family.slips import TIE, Slip, missing
from referee.family.survey import Lead, Plan, Survey, Surveyor
from referee.model.log import Log
from referee.model.records import words_in
from referee.model.vague import ANYTHING, SOME

_EFFORT_PER_ENTRY = 120


def surveyor_for(log: Log, replay: AskingReplay) -> Surveyor | None:
    """None if the ranks are too large for a trellis."""
    kit = Kit(log, replay, _ranks_whose_suits_matter(log, replay))
    return None if kit.is_too_large else partial(AskingSurvey, kit)


def _ranks_whose_suits_matter(log: Log, replay: AskingReplay) -> Container[int]:
    """Where asks name a rank, suits can clash only in a rank that has a card named twice, and mostly they do not."""
    deck = replay.deck
    if not replay.rules.bare_ranks:
        return range(len(deck.ranks))
    named = Counter(word for event, _, _ in replay.entries for word in words_in(event) if word in deck.cards)
    ranks = {deck.places[card][0] for card, times in named.items() if times > 1}
    kit = Kit(log, replay, ranks)
    if not ranks or kit.is_too_large:
        return ranks
    version = Replayed(kit, log)
    costs = Paths(kit, version.script, version.turns, version.room()).local
    return {rank for rank in ranks if costs[rank] > 0}


class AskingSurvey(Survey):
    def __init__(self, kit: Kit, log: Log) -> None:
        self._kit, self._version = kit, Replayed(kit, log)
        version, story = self._version, self._version.replay.story
        self._as_written = Paths(kit, version.script, version.turns, version.room())
        self._made = [self._as_written]
        self.in_the_open = version.turn_cost + version.breaches.total()
        self.least = inf if version.replay.outcome.flaw else self._as_written.total + self.in_the_open
        self.is_exact = story.is_plain and story.all_dealt and version.script.is_whole and self._as_written.is_shared

    @property
    def effort(self) -> int:
        return _EFFORT_PER_ENTRY * len(self._version.events) + sum(paths.effort for paths in self._made)

    @cached_property
    def _with_slips(self) -> Paths:
        return self._paths_with_slips()

    def _paths_with_slips(self, hitters: Hitters | None = None) -> Paths:
        version = self._version
        paths = Paths(self._kit, version.script, version.likely_turns, version.room(), self._alternatives, hitters)
        self._made.append(paths)
        return paths

    def _alternatives(self, at: int) -> list[tuple[Slip, float]]:
        version, event = self._version, self._version.events[at]
        if not isinstance(event, Ask | Book | Claim | Give) or len(version.script.effects[at]) > 1:
            return []
        found = [*slips.doubled(version.events, at), *slips.within_rank(event, at, version.game)]
        changes = [(slip, version.likely_turns.change(slip)) for slip in found if not version.changes_draws(slip)]
        if version.events[at + 1 : at + 2] == [event]:
            # To strike the repeat saves the same turns, and a path that did both would count that saving twice.
            changes = [(slip, change) for slip, change in changes if change >= 0]
        return [(slip, slip.cost + change) for slip, change in changes]

    def plan(self, promised: float) -> Plan | None:
        version = self._version
        # A missing miss brings a draw with it, without which the hands' room is wrong.
        if misses := self._missing_misses(at for at in version.out_of_turn if version.has_stock_at(at)):
            return Plan(min(promised, self.least), misses)
        if self.least > promised + TIE:
            paths = self._with_slips
            if paths.total < inf and (found := list(paths.turns.without_double_savings(paths.slips()))):
                return Plan(paths.total + version.likely_turns.cost + version.breaches.total(), found)
        if self.least < inf and (misses := self._missing_misses(version.out_of_turn)):
            return Plan(self.least, misses)
        return None

    def _missing_misses(self, places: Iterable[int]) -> list[Slip]:
        version, found = self._version, list[Slip]()
        leads = Leads(self._kit, version, self._as_written, alone=True)
        for at in places:
            for seat, targets in version.turns.misses_before(at) or ():
                found.append(leads.fairest_miss(at, seat, targets, unlike=[slip.events[0] for slip in found]))
        return found

    def leads(self, below: float, *, alone: bool, thorough: bool = False) -> Iterator[Lead]:
        if thorough:
            # A lead may give the turn to anybody, so the guesses allow for a missing hit by anybody.
            everyone = range(len(self._version.game.players))
            found = Leads(self._kit, self._version, self._paths_with_slips(lambda _: everyone), alone=False).every()
        else:
            paths = self._as_written if alone else self._with_slips
            found = Leads(self._kit, self._version, paths, alone=alone).promising()
        return (lead for lead in found if lead.guess < below)

    def blurred(self, at: int) -> Slip:
        ask, game, paths = self._version.events[at], self._version.game, self._as_written
        if not isinstance(ask, Ask) or game.deck.names.find(ANYTHING):
            return missing(at, ask)
        if not ask.got:
            return missing(at, replace(ask, wanted=ANYTHING, got=0))
        (rank,) = self._version.script.effects[at]
        name = game.deck.ranks[rank]
        if paths.cost_without(at, rank) <= paths.local[rank] + TIE and self._any_rank_fits(ask, at):
            return missing(at, replace(ask, wanted=ANYTHING, got=len(ask.handed)))
        suits = (slip for slip in slips.within_rank(ask, at, game) if slip.part is slips.Part.SUIT)
        if not game.deck.names.find(SOME + name) and any(self._fits(slip, rank) for slip in suits):
            return missing(at, replace(ask, wanted=SOME + name, got=1))
        return missing(at, ask)

    def _any_rank_fits(self, ask: Ask, at: int) -> bool:
        """Whether this hit could as well have been in most of the other ranks that were in play."""
        deck, fitting = self._version.game.deck, set[int]()
        for slip in slips.across_ranks(ask, at, self._version.game):
            rank = deck.places[slip.new or ""][0]
            if rank not in fitting and self._fits(slip, rank):
                fitting.add(rank)
        earlier = self._version.events[:at]
        in_play = len(deck.ranks) - len({event.rank for event in earlier if isinstance(event, Book)})
        return len(fitting) >= max(in_play // 2, 1)

    def _fits(self, slip: Slip, rank: int) -> bool:
        return self._as_written.cost_with(slip, rank, shared=False) <= self._as_written.local[rank] + TIE
