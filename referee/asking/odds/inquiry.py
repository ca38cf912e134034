"""Which lines of a log, and which private cards, rule something out."""

import copy
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from referee.asking.encoding import Encoding, encode, worlds_of
from referee.asking.holdings import RuleBook
from referee.asking.odds import certainty
from referee.asking.odds.layouts import layouts_of
from referee.asking.odds.tracker import Suspects
from referee.asking.odds.trail import Trail
from referee.asking.offences import Charges, in_force
from referee.asking.replay import AskingReplay
from referee.asking.solver_holdings import SolverHoldings
from referee.asking.steps import BOOKED, Arrive, Handover, Maybe, Scatter, Seen, Shed, Step
from referee.asking.story import Story
from referee.engine import search
from referee.engine.conditions import Condition, not_
from referee.engine.solver import Work
from referee.engine.worlds import Offence, Worlds
from referee.english import counted, lines_named, listed, opening, subject, verb, whom, whose
from referee.events import Draw
from referee.family.reasons import Reason
from referee.model.offence_kinds import OffenceKind

_AFTER_THE_LOG = 10**9
A = TypeVar("A")
MOVING = Handover, Maybe, Shed, Scatter
"""The steps that may take a card out of a hand."""


class Remembering(SolverHoldings):
    """Keeps how the cards lay after each event, and not only at the end."""

    @cached_property
    def _moments(self) -> list[tuple[int, SolverHoldings]]:
        return []

    def follow(self, script: Iterable[Step], rule_book: RuleBook) -> None:
        for step in script:
            super().follow([step], rule_book)
            if isinstance(step, (Arrive, *MOVING)):
                for seat in () if self.rules.bare_ranks else self._story.seats:
                    self._sort(seat)
                moment = copy.copy(self)
                moment.held, moment._unsorted = list(map(dict, self.held)), list(self._unsorted)
                self._moments.append((step.at, moment))

    def after(self, at: int) -> SolverHoldings:
        return self._moments[bisect_right(self._moments, at, key=lambda moment: moment[0]) - 1][1]


class Assumptions(Protocol[A]):
    @property
    def times(self) -> Mapping[A, int]: ...

    @property
    def fair(self) -> Mapping[A, Offence]: ...


class _Assumed(NamedTuple):
    times: Mapping[Hashable, int]
    fair: Mapping[Hashable, Offence]


class Formula(NamedTuple):
    """Some ranks of a story, in which any line may be covered."""

    worlds: Worlds
    encoding: Encoding
    fair: dict[Condition, Offence]
    """The assumptions of innocence that may be made."""
    times: dict[Condition, int]
    """All that may be assumed, each with its event."""

    def hands(self, rank: int, at: int) -> SolverHoldings:
        hands = self.encoding.hands[rank]
        return hands.after(at) if isinstance(hands, Remembering) else hands

    def contrary(self, seat: int, place: tuple[int, int | None], holds: bool, at: int) -> Condition:
        """The supposition that a certainty is false."""
        rank, card = place
        held = certainty.held_by(self.hands(rank, at), seat, -1 if card is None else card, surely=holds)
        return self.worlds.name(not_(held) if holds else held)


class Inquiry:
    """Questions about the end of a replay, or if it `looks_back`, about any moment of it.

    What one seat was dealt and drew of one rank counts as a single event, numbered after the log's own. So a proof
    shows whether it rests on those cards.
    """

    def __init__(
        self,
        replay: AskingReplay,
        offences: int,
        suspects: Suspects = lambda: None,
        trails: dict[int, Trail] | None = None,
        *,
        looks_back: bool = False,
    ) -> None:
        """`trails` has the last trail of each rank that any inquiry into this game, from this sight, has made."""
        self.replay, self.offences, self._looks_back = replay, offences, looks_back
        self.rule_book = in_force(replay.rules)
        self._charges = Charges(replay)
        self._formulas: dict[int | None, Formula] = {}
        self._suspects, self._trails, self.trail = suspects, {} if trails is None else trails, cache(self._trail)

    @cached_property
    def suspects(self) -> set[Offence]:
        """The offences that some world with the fewest has. Their lines cannot be taken as fair."""
        if not self.offences:
            return set()
        return self._suspects() or search.suspects(worlds_of(self.replay)[0], self.offences)

    @cached_property
    def spare_lies(self) -> int:
        """How many offences a world has beyond those that the trails force, each on its own."""
        ranks = {self.replay.deck.places[one.rank][0] for one in self.suspects if one.rank}
        return self.offences - sum(trail.fewest_lies for trail in map(self.trail, ranks) if trail)

    def _trail(self, rank: int) -> Trail | None:
        """The quick way to question one rank, if the log is plain and the rank is small enough."""
        story = self.replay.story
        layouts = layouts_of(story.deck.set_sizes[rank], len(story.seats), all_dealt=story.all_dealt)
        if not (layouts and story.is_plain):
            return None
        script, suspects = self._script(rank), {one for one in self.suspects if one.rank == story.deck.ranks[rank]}
        if not ((trail := self._trails.get(rank)) and (trail.script, trail.suspected) == (script, suspects)):
            trail = self._trails[rank] = Trail(
                layouts, story, rank, script, self.replay.rules, self.rule_book, suspects
            )
        return trail

    def formula(self, rank: int | None) -> Formula:
        """Of one rank, or of all."""
        if rank not in self._formulas:
            worlds, rules = Worlds(self._work, covering=True), self.replay.rules
            encoding = encode(
                worlds,
                self._story,
                rules,
                self.rule_book,
                ranks=None if rank is None else [rank],
                name_all=self._looks_back and not rules.bare_ranks,
                holdings=Remembering if self._looks_back else None,
            )
            fair = {name: offence for offence, name in worlds.innocence.items() if offence not in self.suspects}
            times = {guard: at for at, guard in worlds.guards.items()} | {name: o.at for name, o in fair.items()}
            self._formulas[rank] = Formula(worlds, encoding, fair, times)
        return self._formulas[rank]

    def begin(self) -> None:
        """Give the next question a whole allowance of the solver's steps."""
        self._work.left = Work().left

    def farthest_first(self, formula: Assumptions[A], now: int) -> list[A]:
        """All that may be assumed, in the order in which a proof had best do without it."""

        def distance(name: A) -> int:
            return abs(at - now) if (at := formula.times[name]) < len(self.replay.entries) else -1

        return sorted(formula.times, key=distance, reverse=True)

    def told(self, formula: Assumptions[A], needed: Sequence[A]) -> list[Reason]:
        """Those assumptions in words: private cards, and then the lines in order."""
        times, lines = sorted({formula.times[name] for name in needed if name in formula.times}), []
        ranks = len(self.replay.deck.ranks)
        private = [self.private_cards(*divmod(at - _AFTER_THE_LOG, ranks)) for at in times if at >= _AFTER_THE_LOG]
        for at in (at for at in times if at < _AFTER_THE_LOG):
            fair = [formula.fair[name] for name in needed if name in formula.fair and formula.times[name] == at]
            lines.append(self.fair_line(at, fair) if fair else self._plain_line(at))
        return private + lines

    def told_by(self, trail: Trail, needed: Sequence[Hashable], lies: int) -> list[Reason]:
        """The same for a trail. It may be needed too that at most so many of its suspects happened."""
        suspects = {one: one for one in trail.suspects if one in needed}
        reasons = self.told(_Assumed(trail.times | {one: one.at for one in suspects}, trail.fair | suspects), needed)
        if not suspects:
            return reasons
        where = lines_named(sorted({self.replay.entries[one.at].line for one in suspects}))
        most = counted(lies, "offence")
        if lies < trail.fewest_lies + self.spare_lies:
            return [*reasons, Reason(f"Allow for {most if lies else 'no offence'} at {where}, for now.")]
        forced = counted(self.offences, "offence")
        beyond = f"More than {most}" if lies else "An offence"
        return [*reasons, Reason(f"{beyond} at {where} would take the log past the {forced} that it forces.")]

    def fair_line(self, at: int, fair: Sequence[Offence]) -> Reason:
        """A line, and what follows if it has none of these offences."""
        cited, meaning = self.replay.cite(at), listed(map(self._charges.innocence, fair))
        if all(offence.kind == OffenceKind.UNSHOWN_BOOK for offence in fair):
            return Reason(f"Line {cited.line}: play goes on with no book shown, so {meaning}.", cited.line)
        return Reason(f"{cited.text} By the rules, {meaning}.", cited.line)

    def _plain_line(self, at: int) -> Reason:
        replay, cited = self.replay, self.replay.cite(at)
        steps = [step for script in replay.story.scripts for step in script if type(step) is Handover and step.at == at]
        if len(steps) != 1:
            return cited
        (step,) = steps
        to = "out of play" if step.taker == BOOKED else f"to {whom(replay.players[step.taker])}"
        went = f"{'it' if step.lot.size == 1 else 'they'} went from {whose(replay.players[step.seat])} hand {to}"
        return Reason(f"{cited.text} So {went}.", cited.line)

    def private_cards(self, seat: int, rank: int) -> Reason:
        """What the seat was dealt and drew of a rank, as far as the replay knows."""
        replay, deck, player = self.replay, self.replay.deck, self.replay.players[seat]
        seen = {step.slot: step for step in replay.story.scripts[rank] if type(step) is Seen and step.seat == seat}
        name, deeds = deck.ranks[rank], []

        def shown(step: Seen) -> str:
            return deck.show_all([deck.card_at(rank, card) for card in step.lot.named] + [name] * step.lot.unnamed)

        if deal := seen.pop(seat, None):
            cards = f"{shown(deal)} and no other {deck.one(name)}" if deal.lot.size else deck.some(name, 0)
            deeds.append(f"{verb(player, 'was')} dealt {cards}")
        if seen:
            drawn = listed(f"{shown(step)} {self.when_drawn([slot])}" for slot, step in seen.items() if step.lot.size)
            all_seen = len(seen) == sum(slot.seat == seat and slot.at >= 0 for slot in replay.story.slots)
            cards = f"{drawn} and no other {deck.one(name)}" if drawn else deck.some(name, 0)
            deeds.append(f"drew {cards}{'' if all_seen else ' in the draws that the log names'}")
        return Reason(opening(f"{subject(player)} {', and '.join(deeds)}."))

    def when_drawn(self, slots: Iterable[int]) -> str:
        """`at lines 8 and 12`, and for draws that the log leaves out, `before line 9`."""
        lines: dict[str, list[int]] = {}
        for event, _, line in (self.replay.entries[self.replay.story.slots[slot].at] for slot in slots):
            lines.setdefault("at" if isinstance(event, Draw) else "before", []).append(line)
        return listed(f"{when} {lines_named(some)}" for when, some in lines.items())

    def is_private(self, step: Seen) -> bool:
        return step.at < 0 or not (isinstance(event := self.replay.entries[step.at].event, Draw) and event.shown)

    @cached_property
    def _work(self) -> Work:
        return Work()

    @cached_property
    def _story(self) -> Story:
        story = self.replay.story.copy()
        story.scripts = list(map(self._script, range(len(story.scripts))))
        return story

    def _script(self, rank: int) -> list[Step]:
        """With the private cards at their own events."""
        first, scripts = _AFTER_THE_LOG + rank, self.replay.story.scripts
        return [
            replace(step, at=first + step.seat * len(scripts)) if type(step) is Seen and self.is_private(step) else step
            for step in scripts[rank]
        ]
