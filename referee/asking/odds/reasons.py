"""Why a viewer can be sure that a player does or does not hold a card."""

from collections.abc import Callable
from functools import cache, cached_property

from msgspec.structs import replace

from referee.asking.odds.head_count import HeadCount, Moment
from referee.asking.odds.inquiry import MOVING, Inquiry
from referee.asking.replay import AskingReplay
from referee.asking.steps import Answering, Arrive, Asking, Handover, Maybe, Scatter, Seen, Shed, Show
from referee.engine import search
from referee.engine.solver import OutOfWork
from referee.engine.worlds import Offence
from referee.english import counted, does, listed, opening, subject, whom
from referee.family.knowledge import holding
from referee.family.reasons import OUT_OF_WORK, Argument, Reason, own_hand

_LINE_BY_LINE = 6
"""More lines than this are folded into one step."""
_NARROWINGS = 4
"""How often the solver tries to do without another line, in an argument that takes in all the ranks."""


class Reasoner:
    """Gives one line as the reason where one will do. Otherwise it asks the solver: for the fewest lines about the
    card's own rank, or else for a count.

    It explains the end of the replay, or an earlier moment of an `inquiry` that looks back.
    """

    def __init__(
        self,
        replay: AskingReplay,
        offences: int,
        chance: Callable[[int, str], float | None],
        now: Moment | None = None,
        inquiry: Inquiry | None = None,
    ) -> None:
        self.replay, self.deck, self.players = replay, replay.deck, replay.players
        self._chance, self._now = chance, now or Moment.of(replay)
        self._inquiry = inquiry or Inquiry(replay, offences)
        self.why = cache(self._why)

    def _why(self, seat: int, name: str, holds: bool) -> Argument:
        player = self.players[seat]
        if seat == self.replay.sight.seat:
            return own_hand(player)
        try:
            if reason := self._in_one_line(seat, name, holds):
                return Argument([reason])
            if not holds and self._now.sizes[seat] == 0:
                return Argument([Reason(opening(f"{does(player, 'has')} no cards."))], says_it=True)
            for other in () if holds or self.deck.is_rank(name) else self.replay.story.seats:
                if self._chance(other, name) == 1:
                    return Argument(self._held_by(other, name))
            return Argument(self._by_solver(seat, name, holds))
        except OutOfWork:
            return OUT_OF_WORK

    def _held_by(self, seat: int, name: str) -> list[Reason]:
        has = holding(self.players[seat], name, self.deck, holds=True)
        if seat == self.replay.sight.seat:
            return [Reason(opening(f"{has}."))]
        reasons, says_it = self.why(seat, name, True)
        return reasons if says_it else [*reasons, Reason(f"So {has}.")]

    def _in_one_line(self, seat: int, name: str, holds: bool) -> Reason | None:
        """The latest step that settles it, if nothing since could have changed that."""
        (rank, card), inquiry = self.deck.places[name], self._inquiry
        size, drew_since, parted_since = self.deck.set_sizes[rank], False, False
        for step in reversed(self.replay.story.scripts[rank]):
            if step.at > self._now.at and not (type(step) is Seen and step.slot == step.seat):
                continue
            if isinstance(step, Handover | Show | Seen):
                owner = step.taker if isinstance(step, Handover) else step.seat
                about_it = step.lot.size == size or card in step.lot.named
                if about_it or (card is None and step.lot.size and owner == seat):
                    return self._sighting(step, name) if holds == (owner == seat) else None
                if isinstance(step, Handover) and (card is None or step.lot.unnamed) and seat == step.seat:
                    if holds:
                        return None
                    parted_since = True
                elif isinstance(step, Handover) and step.lot.unnamed and seat == step.taker and not holds:
                    return None
            elif isinstance(step, Maybe | Shed | Scatter):
                return None
            elif isinstance(step, Arrive):
                drew_since = drew_since or step.seat == seat
            elif isinstance(step, Asking | Answering) and step.seat == seat and (holds or not drew_since):
                for rule in inquiry.rule_book[type(step)]:
                    if rule.shows(step, card, self.replay.rules) is holds:
                        fair = Offence(step.at, seat, rule.kind, self.deck.ranks[rank])
                        # With the hand unchanged, what is certain now was so then, and the line was no lie.
                        lie = (drew_since or parted_since) and fair in inquiry.suspects
                        return None if lie else inquiry.fair_line(step.at, [fair])
        return None

    def _sighting(self, step: Handover | Show | Seen, name: str) -> Reason:
        if not (isinstance(step, Seen) and self._inquiry.is_private(step)):
            return self.replay.cite(step.at)
        player, card = self.players[step.seat], self.deck.show(name)
        if self.deck.is_rank(name):
            card = self.deck.some(name, step.lot.size)
        if step.slot == step.seat:
            return Reason(opening(f"{does(player, 'was')} dealt {card}."))
        return Reason(opening(f"{subject(player)} drew {card} {self._inquiry.when_drawn([step.slot])}."))

    def _by_solver(self, seat: int, name: str, holds: bool) -> list[Reason]:
        """The plainest argument that will do."""
        self._inquiry.begin()
        return (
            self._by_one_rank_or_count(seat, name, holds)
            or self._by_elimination(seat, name, holds)
            or self._head_count.by_solver(seat, name, holds, self._now)
            or self._by_all_ranks(seat, name, holds)
        )

    def _by_one_rank_or_count(self, seat: int, name: str, holds: bool) -> list[Reason] | None:
        inquiry, place, at = self._inquiry, self.deck.places[name], self._now.at
        if not (trail := inquiry.trail(place[0])):
            own = inquiry.formula(place[0])
            names = own.worlds.clash([own.contrary(seat, place, holds, at)], inquiry.farthest_first(own, at))
            return None if names is None else self._within_rank(name, inquiry.told(own, names))
        contrary, optional = [trail.contrary(seat, place[1], holds, at)], inquiry.farthest_first(trail, at)
        needed, lies = trail.clash(optional, contrary), 0
        if needed is None and trail.suspects:
            needed = trail.clash(optional, contrary, lies=(lies := trail.fewest_lies + inquiry.spare_lies))
        if needed is not None:
            return self._within_rank(name, inquiry.told_by(trail, needed, lies))
        return self._head_count.reasons(seat, name, holds, self._now)

    def _by_elimination(self, seat: int, name: str, holds: bool) -> list[Reason] | None:
        """Each of the others is ruled out by an argument of its own."""
        story = self.replay.story
        if not holds or self.deck.is_rank(name) or not (story.all_dealt and story.is_plain):
            return None
        reasons = []
        for other in (other for other in story.seats if other != seat):
            lacks = holding(self.players[other], name, self.deck, holds=False)
            line = self._in_one_line(other, name, False)
            if not (steps := [line] if line else self._by_one_rank_or_count(other, name, False)):
                return None
            step = f"Not with {whom(self.players[other])}"
            reasons += [replace(reason, step=step) for reason in (*steps, Reason(f"So {lacks}."))]
        return [*reasons, Reason(f"Every card was dealt, and {self.deck.show(name)} is in no book.")]

    def _within_rank(self, name: str, lines: list[Reason]) -> list[Reason]:
        """The lines, and what leads from them to the conclusion."""
        reasons = list(lines)
        replay, now, rank = self.replay, self._now, self.deck.rank_of(name)
        if later := min((r.line for r in reasons if r.line and r.line > now.line), default=None):
            moves = [step.at for step in replay.story.scripts[self.deck.places[name][0]] if isinstance(step, MOVING)]
            if not any(at > now.at and replay.entries[at].line < later for at in moves):
                reasons.append(
                    Reason(f"No {self.deck.one(rank)} changes hands between this position and line {later}.")
                )
        if len(lines) != 1:
            cards = self.deck.some(rank, len(self.deck.sets[rank]))
            reasons.append(Reason(f"The deck has {cards}, and no other way to place them fits."))
        return reasons

    def _by_all_ranks(self, seat: int, name: str, holds: bool) -> list[Reason]:
        inquiry, now, whole = self._inquiry, self._now, self._inquiry.formula(None)
        budget = search.at_most(whole.worlds, inquiry.offences) if inquiry.offences else []
        # What makes a longer story is dropped first: counting offences, counting cards, then distant lines.
        optional = [*budget, *whole.encoding.hand_sizes, *inquiry.farthest_first(whole, now.at)]
        needed = whole.worlds.clash(
            [whole.contrary(seat, self.deck.places[name], holds, now.at)], optional, _NARROWINGS
        )
        if needed is None:
            assert not self.replay.story.is_plain, "the count and the solver disagree"
            return [Reason("It is so in every deal that fits the log since its last gap.")]
        reasons, closing = inquiry.told(whole, needed), []
        if whole.encoding.hand_sizes[0] in needed:
            closing.append(f"No other way to place the cards fits the sizes of the hands{self._sizes()}.")
        if budget and budget[0] in needed:
            closing.append(
                f"Anything else needs more than the {counted(inquiry.offences, 'offence')} that the log forces."
            )
        so = Reason(" ".join(closing) or "No other way to place the cards fits.")
        if len(reasons) > _LINE_BY_LINE:
            return [replace(reason, step=f"{len(reasons)} facts together") for reason in (*reasons, so)]
        return [*reasons, so]

    def _sizes(self) -> str:
        sizes = zip(self.players, self._now.sizes, strict=True)
        known = listed(f"{size} for {whom(player)}" for player, size in sizes if isinstance(size, int))
        return known and f": after line {self._now.line}, {known}"

    @cached_property
    def _head_count(self) -> HeadCount:
        return HeadCount(self._inquiry)
