"""The single slips that are worth trying in one version of a log, each with a guess at what it would save."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from referee.asking.mending.kit import Kit, PossibleHit
from referee.asking.mending.paths import Paths
from referee.asking.mending.version import Replayed
from referee.events import Ask, Book, Claim, Counts, Draw, Event
from referee.family import slips
from referee.family.slips import SLIP, TIE, Slip, SlipKind, answered, may_ask, missing
from referee.family.survey import Lead

_UNSURE = 0.6 * SLIP
"""What is added to a guess that leaves the hands' sizes out, for the chance that they would not fit."""


class _RankCost(NamedTuple):
    """What one rank costs with a slip: by itself, and where that is wanted, with the others in the same hands."""

    local: float
    shared: float


class Leads:
    """The guesses allow for other slips if the `paths` do, and otherwise each slip stands `alone`."""

    def __init__(self, kit: Kit, version: Replayed, paths: Paths, *, alone: bool) -> None:
        self._kit, self._version, self._paths, self._alone = kit, version, paths, alone
        self._game, self._events, self._turns = kit.game, version.events, paths.turns
        self._ranks = range(len(kit.game.deck.ranks))
        self._local = sum(paths.local)
        self._flaw = version.replay.outcome.flaw

    def promising(self) -> Iterator[Lead]:
        found = [*self._on_lines(every=False), *self._likely_hits(), *self._likely_misses(), *self._books(every=False)]
        return self._leads(sorted(found, key=self._ranks_changed))

    def every(self) -> Iterator[Lead]:
        return self._leads([*self._on_lines(every=True), *self._every_ask(), *self._books(every=True)])

    # What a slip is worth

    def _leads(self, found: Sequence[Slip]) -> Iterator[Lead]:
        """It goes rank by rank, because only the last few ranks' passes over the trellis are kept."""
        changed = [self._ranks_changed(slip) for slip in found]
        costs: list[dict[int, _RankCost]] = [{} for _ in found]
        for rank in self._ranks:
            for slip, ranks, known in zip(found, changed, costs, strict=True):
                if rank in ranks:
                    known[rank] = self._cost_of_rank(slip, rank, ranks, known.values())
        return map(self._lead, found, costs)

    def _cost_of_rank(self, slip: Slip, rank: int, changed: Sequence[int], earlier: Iterable[_RankCost]) -> _RankCost:
        """Infinite, without a look, if the slip is already known to leave some other rank with no path."""
        if self._paths.local_without(changed) + sum(cost.local for cost in earlier) == inf:
            return _RankCost(inf, inf)
        local = self._paths.cost_with(slip, rank, shared=False)
        if local == inf or (self._alone and len(changed) > 1):
            return _RankCost(local, inf)
        return _RankCost(local, self._paths.cost_with(slip, rank, shared=True))

    def _lead(self, slip: Slip, costs: Mapping[int, _RankCost]) -> Lead:
        version, paths, ranks = self._version, self._paths, list(costs)
        local = paths.local_without(ranks) + sum(cost.local for cost in costs.values())
        turns = self._turns.change(slip) - self._breaches_lifted(slip)
        cards = bound = local
        if local < inf and len(ranks) <= 1:
            cards = costs[ranks[0]].shared if ranks else paths.total
            bound = local if self._kit.has_stock else cards
        elif local > self._local - TIE and turns > -TIE:  # It would have to help with the hands' sizes alone.
            cards = max(local, paths.total)
        elif local < inf and not self._alone:
            # Either rank's half of this slip could stand, with one other slip in place of the other half.
            cards = max(local, *(cost.shared - SLIP - TIE / 10 for cost in costs.values()))
        if self._kit.has_stock and (version.changes_draws(slip) or local + turns < self._local - TIE):
            # The draws are not those of the replay, or may not be, so the hands' room is not known.
            cards = min(cards, local + (_UNSURE / 2 if local + turns < self._local - TIE else _UNSURE))
        unmended = self._unmended(slip)
        guess = slip.cost + max(cards, local + unmended) + self._turns.cost + version.breaches.total() + turns
        if self._may_set_the_draws_right(slip):
            earlier = sum(cost for at, cost in version.breaches.items() if at < slip.at)
            guess = min(guess, slip.cost + local + earlier + self._turns.cost + self._turns.change(slip) + _UNSURE)
        names = frozenset(self._game.deck.ranks[rank] for rank in ranks)
        return Lead(guess, slip.cost + bound, slip, names)

    def _ranks_changed(self, slip: Slip) -> list[int]:
        written = self._version.script.effects[slip.at : slip.end]
        supposed = [self._kit.translator.effects(event) for event in slip.events]
        ranks = {rank for effects in (*written, *supposed) for rank in effects}
        if slip.kind is SlipKind.MISWRITTEN and len(ranks) > 2:  # A whole hand bears on every rank.
            ranks = {rank for rank in ranks if written[0].get(rank) != supposed[0].get(rank)}
        return sorted(ranks)

    def _breaches_lifted(self, slip: Slip) -> float:
        """A slip in or just before an entry may account for its open offence, such as a draw that was not due."""
        return sum(self._version.breaches[at] for at in range(slip.at, slip.end + 1))

    def _may_set_the_draws_right(self, slip: Slip) -> bool:
        """Draws that seem wrong or impossible may be right, if a hand ran out at another time than the log has it."""
        troubles = [*self._version.breaches, *([self._flaw.at] if self._flaw else [])]
        return bool(troubles) and slip.at <= max(troubles) and self._version.changes_refills(slip)

    def _unmended(self, slip: Slip) -> float:
        """What it must still cost to mend what the replay itself finds impossible."""
        if not self._flaw:
            return 0
        if self._version.miscounts:
            cost = 0 if self._version.changes_draws(slip) else self._version.miscounted(slip)
        elif isinstance(self._events[self._flaw.at], Draw):  # The stock has run out too soon.
            cost = 0 if slip.at <= self._flaw.at and self._version.saves_a_draw(slip) else SLIP
        else:
            cost = 0 if slip.at <= self._flaw.at < slip.end or self._version.changes_draws(slip) else SLIP
        return inf if cost and self._alone else cost

    # Lines that are wrong

    def _on_lines(self, *, every: bool) -> Iterator[Slip]:
        events, hidden = self._events, self._version.is_hidden
        suspects = range(len(events)) if every else self._suspects()
        for at, event in enumerate(events):
            if hidden[at]:
                continue
            yield from slips.doubled(events, at)
            is_suspect = at in suspects
            if is_suspect or (isinstance(event, Ask | Book | Claim) and self._may_help_with_sizes):
                yield from slips.within_rank(event, at, self._game)
            if is_suspect or (self._is_crowded and isinstance(event, Ask) and not event.got):
                yield from slips.across_ranks(event, at, self._game)
            for swap in slips.out_of_order(events, at):
                if not hidden[at + 1] and (is_suspect or at + 1 in suspects or self._turns.change(swap) < 0):
                    yield swap

    def _suspects(self) -> set[int]:
        """The entries without which the log would make more sense."""
        version, paths = self._version, self._paths
        found = {*version.breaches, *(miscount.at for miscount in version.miscounts)}
        if self._flaw:
            found.add(self._flaw.at)
        for rank, cost in enumerate(paths.local):
            if cost <= TIE:
                continue
            for at in paths.entries_of(rank):
                if isinstance(self._events[at], Book | Claim) or paths.cost_without(at, rank) < cost - TIE:
                    found.add(at)
        return found

    @property
    def _is_crowded(self) -> bool:
        return self._paths.total > self._local + TIE and self._paths.total < inf and self._alone

    @property
    def _may_help_with_sizes(self) -> bool:
        """A plan has weighed these slips already, unless they move draws, must agree with a count, or empty a hand."""
        version = self._version
        return self._alone or self._kit.has_stock or bool(version.miscounts) or self._turns.cost != version.turn_cost

    # Lines that are missing

    def _likely_hits(self) -> Iterator[Slip]:
        """For each rank and pair of players, the best place and card for a missing hit, between any two counts."""
        if not self._may_help_with_sizes:
            return
        counted_at = [miscount.at for miscount in self._version.miscounts]
        for rank in self._ranks:
            if self._paths.local_without([rank]) == inf:
                continue
            best: dict[tuple[int, ...], tuple[float, int, PossibleHit]] = {}
            for at, hit, cost in self._hits_in(rank):
                key = hit.seat, hit.target, hit.cards, sum(at > count for count in counted_at)
                if key not in best or cost <= best[key][0]:
                    best[key] = cost, at, hit
            yield from (missing(at, self._kit.ask_for(rank, hit)) for _, at, hit in best.values())

    def _hits_in(self, rank: int) -> Iterator[tuple[int, PossibleHit, float]]:
        """The missing hits that leave the rank no worse off, with their costs."""
        paths = self._paths
        for at in paths.places_for_hits(rank):
            for hits in filter(None, (self._kit.hits(rank, seat) for seat in self._turns.holders(at))):
                local = paths.costs_with_hits(hits, at, rank, shared=False)
                useful = np.flatnonzero((local <= paths.local[rank] + SLIP) & (local < inf))
                if len(useful):
                    shared = paths.costs_with_hits(hits, at, rank, shared=True)
                    costs = np.minimum(shared, local + paths.local_without([rank]) + 2 * SLIP)
                    yield from ((at, hits.hits[number], float(costs[number])) for number in useful.tolist())

    def _likely_misses(self) -> Iterator[Slip]:
        """Those that would bring the turn nearer; and with a stock, any that would do no harm to it."""
        for at, event in enumerate(self._events):
            if not (isinstance(event, Ask | Claim) or (isinstance(event, Draw) and self._version.breaches[at])):
                continue
            for seat in sorted(self._turns.due(at)):
                targets = [target for target in self._targets(seat) if self._suits_the_turns(at, seat, target)]
                if targets:
                    yield self.fairest_miss(at, seat, targets)

    def _suits_the_turns(self, at: int, seat: int, target: int) -> bool:
        players = self._game.players
        change = self._turns.change(missing(at, Ask(players[seat], players[target], self._game.deck.cards[0], 0)))
        return change < 0 or (change == 0 and self._version.has_stock_at(at))

    def fairest_miss(self, at: int, seat: int, targets: Sequence[int], unlike: Iterable[Event] = ()) -> Slip:
        """A miss by the seat that adds no offence, if there is one. If it can be, it is of a rank `unlike` those."""
        taken = {rank for event in unlike for rank in self._kit.translator.effects(event)}
        sizes = self._version.positions[at].sizes
        targets = sorted(targets, key=lambda target: (sizes[target] <= 0) is True)
        shared = not self._kit.has_stock and self._paths.total < inf
        best = None
        for rank in sorted(self._ranks_near(at, seat), key=taken.__contains__):
            cost_now = self._paths.total if shared else self._paths.local[rank]
            for ask in self._asks(rank, seat, targets, cards=0):
                cost = self._paths.cost_with(slip := missing(at, ask), rank, shared=shared)
                added = inf if cost_now == inf else cost - cost_now
                if added <= 0:
                    return slip
                if best is None or added < best[0]:
                    best = added, slip
        assert best
        return best[1]

    def _ranks_near(self, at: int, seat: int) -> list[int]:
        """Every rank, starting with those that the seat draws or asks for nearest to this entry.

        A card that is drawn at the entry, and not shown, can hardly be what was asked for. Its rank comes last.
        """
        player, deck = self._game.players[seat], self._game.deck
        names = []
        for place in sorted(range(len(self._events)), key=lambda place: abs(place - at)):
            match self._events[place]:
                case Ask(asker, _, name) | Draw(asker, str(name)) if asker == player and name in deck.places:
                    names.append(name)
        ranks = list(dict.fromkeys([*(deck.places[name][0] for name in names), *self._ranks]))
        following = self._events[at]
        if isinstance(following, Draw) and following.card in deck.places and not following.shown:
            ranks.sort(key=lambda rank: rank == deck.places[following.card or ""][0])
        return ranks

    def _every_ask(self) -> Iterator[Slip]:
        rules = self._game.asking_rules
        for at in range(len(self._events)):
            for seat in range(len(self._game.players)):
                for rank, size in enumerate(self._game.deck.set_sizes):
                    for cards in range(rules.most_handed(size) + 1):
                        yield from (missing(at, ask) for ask in self._asks(rank, seat, self._targets(seat), cards))

    def _targets(self, seat: int) -> list[int]:
        players = self._game.players
        return [target for target, name in enumerate(players) if may_ask(players[seat], name, self._game)]

    def _asks(self, rank: int, seat: int, targets: Sequence[int], cards: int) -> Iterator[Ask]:
        players, name = self._game.players, self._game.deck.ranks[rank]
        for wanted in [name] if self._game.rules.bare_ranks else self._game.deck.sets[name]:
            for target in targets:
                yield answered(Ask(players[seat], players[target], wanted, 0), cards, self._game)

    def _books(self, *, every: bool) -> Iterator[Slip]:
        """A missing book or claim shows in a rank that has an offence, in a count, or in whose turn it is."""
        version, rules, deck = self._version, self._game.asking_rules, self._game.deck
        if rules.show_books == "automatic":
            return
        hands_are_off = bool(version.miscounts or version.out_of_turn or version.breaches)
        gone = [deck.places[card][0] for card in version.replay.out_of_play]
        for rank, name in enumerate(deck.ranks):
            if every:
                places: Iterable[int] = range(len(self._events))
            elif gone.count(rank) < deck.set_sizes[rank] and (hands_are_off or self._paths.local[rank] > TIE):
                places = self._places_for_book(rank)
            else:
                continue
            for at in places:
                if rules.teams:
                    claimants = version.replay.names(self._turns.holders(at))
                    yield from (missing(at, Claim(player, name, outcome="right")) for player in claimants)
                else:
                    yield from (missing(at, Book(player, name)) for player in self._game.players)

    def _places_for_book(self, rank: int) -> list[int]:
        """Before the first ask, just after each of the rank's lines, and before what shows that a hand is off."""
        events, version = self._events, self._version
        first = next((at for at, event in enumerate(events) if isinstance(event, Ask | Counts)), 0)
        after_own = (at + 1 for at, effects in enumerate(version.script.effects) if rank in effects)
        off = [*(miscount.at for miscount in version.miscounts[:1]), *version.out_of_turn[:1]]
        return [at for at in sorted({first, *after_own, *off}) if at < len(events)]
