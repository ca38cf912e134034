"""Why a viewer can be sure that a player does or does not hold a card."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from referee.asking.encoding import encode
from referee.asking.odds import certainty
from referee.asking.offences import in_force
from referee.asking.proofs.words import Words
from referee.asking.replay import AskingReplay
from referee.asking.story import Answering, Arrive, Asking, Move, Seen, Show
from referee.engine import search
from referee.engine.conditions import not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.english import counted, listed
from referee.events import Ask
from referee.family.outcome import Offence
from referee.model.narration import tell


class Reasoner:
    """Gives one line as the reason where one will do, and otherwise asks the solver for the fewest."""

    def __init__(self, replay: AskingReplay, offences: int, chance: Callable[[int, str], float]) -> None:
        self.replay, self.deck, self.players = replay, replay.deck, replay.players
        self._offences, self._chance = offences, chance
        self._words = Words(replay)
        self.why = cache(self._why)

    def _why(self, seat: int, name: str, holds: bool) -> list[str]:
        player, deck = self.players[seat], self.deck
        what = deck.show(name) if holds or not deck.is_rank(name) else deck.some(name, 0)
        conclusion = f"So {player} {'has' if holds or deck.is_rank(name) else 'does not have'} {what}."
        if seat == self.replay.sight.seat:
            return [f"It is {player}'s own hand."]
        if reasons := self._in_one_line(seat, name, holds):
            return [*reasons, conclusion]
        if not holds and self.replay.turns.sizes[seat] == 0:
            return [f"{player} has no cards."]
        if not holds and not deck.is_rank(name):
            for other in self.replay.story.seats:
                if self._chance(other, name) == 1:
                    return [*self.why(other, name, True), conclusion]
        try:
            return [*self._by_solver(seat, name, holds), conclusion]
        except OutOfWork:
            return ["No other deal fits the log, but the solver's limit was reached before the lines were found."]

    def _in_one_line(self, seat: int, name: str, holds: bool) -> list[str] | None:
        """The latest step that settles it, if nothing since could have changed that."""
        rank, card = self.deck.places[name]
        size, drew_since = self.deck.set_sizes[rank], False
        for step in reversed(self.replay.story.scripts[rank]):
            if isinstance(step, Move | Show | Seen):
                owner = step.taker if isinstance(step, Move) else step.seat
                about_it = step.lot.size == size or card in step.lot.named
                if about_it or (card is None and step.lot.size and owner == seat):
                    if step.at < 0:
                        return (
                            [f"{self.players[owner]} was dealt {self.deck.show(name)}."]
                            if holds == (owner == seat)
                            else None
                        )
                    return [self._line(step.at)] if holds == (owner == seat) else None
                if isinstance(step, Move) and (card is None or step.lot.unnamed) and seat == step.seat and holds:
                    return None
            elif isinstance(step, Arrive):
                drew_since = drew_since or step.seat == seat
            elif isinstance(step, Asking | Answering) and step.seat == seat:
                kind = self._rule_that_settles(step, card, holds) if holds or not drew_since else None
                if kind:
                    return [self._line(step.at, [Offence(step.at, seat, kind, self.deck.ranks[rank])])]
        return None

    def _rule_that_settles(self, step: Asking | Answering, card: int | None, holds: bool) -> str | None:
        rules = self.replay.rules
        if isinstance(step, Asking):
            if holds:
                return "asked-without-rank" if card is None and not rules.ask_without_rank else None
            return "asked-held-card" if card is not None and card == step.card and not rules.ask_held else None
        gave_all = step.card == card and (rules.give == "all" or not step.lot.size)
        return "withheld-card" if gave_all and not holds else None

    def _line(self, at: int, fair: Sequence[Offence] = ()) -> str:
        event, _, line = self.replay.entries[at]
        meaning = listed(self._words.innocence(offence) for offence in fair)
        if isinstance(event, Ask) and fair and all(offence.kind == "unshown-book" for offence in fair):
            return f"Line {line}: play goes on with no book shown, so {meaning}."
        told = tell(event, self.replay.game)
        return f"Line {line}: {told}{f'. By the rules, {meaning}' if fair else ''}."

    def _by_solver(self, seat: int, name: str, holds: bool) -> list[str]:
        replay, (rank, card) = self.replay, self.deck.places[name]
        for ranks in ([rank], None):
            worlds = Worlds(Work(), covering=True)
            encoding = encode(worlds, replay.story, replay.rules, in_force(replay.rules), ranks=ranks)
            held = certainty.holding(encoding.hands[rank], seat, -1 if card is None else card, surely=holds)
            fixed = [worlds.name(not_(held) if holds else held)]
            fair = {name: offence for offence, name in worlds.innocence.items() if offence not in self._suspects}
            times = {guard: at for at, guard in worlds.guards.items()} | {
                name: offence.at for name, offence in fair.items()
            }
            budget = search.at_most(worlds, self._offences) if self._offences and ranks is None else []
            # What makes a longer story is dropped first: counting offences, counting cards, then early lines.
            optional = [*budget, *encoding.hand_sizes, *sorted(times, key=times.__getitem__)]
            if (needed := worlds.clash(fixed, optional)) is not None:
                break
        else:
            raise AssertionError("the count and the solver disagree")
        reasons = []
        if replay.sight.seat is not None:
            reasons.append(f"From this seat, {self.players[replay.sight.seat]}'s own cards are known.")
        for at in sorted({times[name] for name in needed if name in times}):
            reasons.append(self._line(at, [fair[name] for name in needed if name in fair and fair[name].at == at]))
        if encoding.hand_sizes[0] in needed:
            reasons.append("The sizes of the hands leave no other way to place the cards.")
        if budget and budget[0] in needed:
            reasons.append(
                f"Anything else needs more than the {counted(self._offences, 'offence')} that the log forces."
            )
        return reasons or ["It follows from the cards that were dealt and drawn, as the whole log shows them."]

    @cached_property
    def _suspects(self) -> set[Offence]:
        """The offences that some world with the fewest has. Their lines cannot be taken as fair."""
        if not self._offences:
            return set()
        worlds, _ = certainty.worlds_of(self.replay)
        guilty = {worlds.name(not_(name)): offence for offence, name in worlds.innocence.items()}
        fewest = [*worlds.up_to(), *search.at_most(worlds, self._offences)]
        return {guilty[name] for name in search.possible_among(worlds, fewest, guilty)}
