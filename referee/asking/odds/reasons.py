"""Why a viewer can be sure that a player does or does not hold a card."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from referee.asking.encoding import encode, worlds_of
from referee.asking.odds import certainty
from referee.asking.offences import Charges, in_force
from referee.asking.replay import AskingReplay
from referee.asking.steps import Answering, Arrive, Asking, Handover, Maybe, Scatter, Seen, Shed, Show
from referee.engine import search
from referee.engine.conditions import not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Offence, Worlds
from referee.english import counted, does, listed, opening, whose
from referee.family.knowledge import holding
from referee.family.reasons import OUT_OF_WORK, Argument, Reason, own_hand
from referee.model.offence_kinds import OffenceKind


class Reasoner:
    """Gives one line as the reason where one will do, and otherwise asks the solver for the fewest."""

    def __init__(self, replay: AskingReplay, offences: int, chance: Callable[[int, str], float]) -> None:
        self.replay, self.deck, self.players = replay, replay.deck, replay.players
        self._offences, self._chance = offences, chance
        self._charges = Charges(replay)
        self._rule_book = in_force(replay.rules)
        self.why = cache(self._why)

    def _why(self, seat: int, name: str, holds: bool) -> Argument:
        player = self.players[seat]
        if seat == self.replay.sight.seat:
            return own_hand(player)
        if reason := self._in_one_line(seat, name, holds):
            return Argument([reason])
        if not holds and self.replay.turns.sizes[seat] == 0:
            return Argument([Reason(opening(f"{does(player, 'has')} no cards."))], says_it=True)
        if not holds and not self.deck.is_rank(name):
            for other in self.replay.story.seats:
                if self._chance(other, name) == 1:
                    reasons, says_it = self.why(other, name, True)
                    so = Reason(f"So {holding(self.players[other], name, self.deck, holds=True)}.")
                    return Argument(reasons if says_it else [*reasons, so])
        try:
            return Argument(self._by_solver(seat, name, holds))
        except OutOfWork:
            return OUT_OF_WORK

    def _in_one_line(self, seat: int, name: str, holds: bool) -> Reason | None:
        """The latest step that settles it, if nothing since could have changed that."""
        rank, card = self.deck.places[name]
        size, drew_since = self.deck.set_sizes[rank], False
        for step in reversed(self.replay.story.scripts[rank]):
            if isinstance(step, Handover | Show | Seen):
                owner = step.taker if isinstance(step, Handover) else step.seat
                about_it = step.lot.size == size or card in step.lot.named
                if about_it or (card is None and step.lot.size and owner == seat):
                    return self._sighting(step.at, owner, name) if holds == (owner == seat) else None
                if isinstance(step, Handover) and (card is None or step.lot.unnamed) and seat == step.seat and holds:
                    return None
            elif isinstance(step, Maybe | Shed | Scatter):
                return None
            elif isinstance(step, Arrive):
                drew_since = drew_since or step.seat == seat
            elif isinstance(step, Asking | Answering) and step.seat == seat and (holds or not drew_since):
                for rule in self._rule_book[type(step)]:
                    if rule.shows(step, card, self.replay.rules) is holds:
                        return self._line(step.at, [Offence(step.at, seat, rule.kind, self.deck.ranks[rank])])
        return None

    def _sighting(self, at: int, owner: int, name: str) -> Reason:
        if at >= 0:
            return self._line(at)
        return Reason(opening(f"{does(self.players[owner], 'was')} dealt {self.deck.show(name)}."))

    def _line(self, at: int, fair: Sequence[Offence] = ()) -> Reason:
        cited, meaning = self.replay.cite(at), listed(map(self._charges.innocence, fair))
        if not fair:
            return cited
        if all(offence.kind == OffenceKind.UNSHOWN_BOOK for offence in fair):
            return Reason(f"Line {cited.line}: play goes on with no book shown, so {meaning}.", cited.line)
        return Reason(f"{cited.text} By the rules, {meaning}.", cited.line)

    def _by_solver(self, seat: int, name: str, holds: bool) -> list[Reason]:
        replay, (rank, card) = self.replay, self.deck.places[name]
        for ranks in ([rank], None):
            worlds = Worlds(Work(), covering=True)
            encoding = encode(worlds, replay.story, replay.rules, self._rule_book, ranks=ranks)
            held = certainty.held_by(encoding.hands[rank], seat, -1 if card is None else card, surely=holds)
            fixed = [worlds.name(not_(held) if holds else held)]
            fair = {name: offence for offence, name in worlds.innocence.items() if offence not in self._suspects}
            times = {guard: at for at, guard in worlds.guards.items()}
            times |= {name: offence.at for name, offence in fair.items()}
            budget = search.at_most(worlds, self._offences) if self._offences and ranks is None else []
            # What makes a longer story is dropped first: counting offences, counting cards, then early lines.
            optional = [*budget, *encoding.hand_sizes, *sorted(times, key=times.__getitem__)]
            if (needed := worlds.clash(fixed, optional)) is not None:
                break
        else:
            assert not replay.story.is_plain, "the count and the solver disagree"
            return [Reason("It is so in every deal that fits the log since its last gap.")]
        reasons, viewer = [], replay.sight.seat
        if viewer is not None:
            reasons.append(Reason(f"From this seat, {whose(self.players[viewer])} own cards are known."))
        for at in sorted({times[name] for name in needed if name in times}):
            reasons.append(self._line(at, [fair[name] for name in needed if name in fair and fair[name].at == at]))
        if encoding.hand_sizes[0] in needed:
            reasons.append(Reason("The sizes of the hands leave no other way to place the cards."))
        if budget and budget[0] in needed:
            forced = counted(self._offences, "offence")
            reasons.append(Reason(f"Anything else needs more than the {forced} that the log forces."))
        return reasons or [Reason("It follows from the cards that were dealt and drawn, as the whole log shows them.")]

    @cached_property
    def _suspects(self) -> set[Offence]:
        """The offences that some world with the fewest has. Their lines cannot be taken as fair."""
        return search.suspects(worlds_of(self.replay)[0], self._offences) if self._offences else set()
