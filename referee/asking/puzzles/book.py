"""The kind `book`: take a book, or claim a set, without any risk."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from referee.asking.lessons.choices import could_end_the_game, safe_claims, sure_books
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.proofs.citations import Citations
from referee.asking.proofs.rank_solver import event_of
from referee.asking.puzzles.presentation import presented
from referee.asking.puzzles.replies import rebuttal
from referee.asking.puzzles.viewpoint import Solution, Viewpoint, joined
from referee.asking.puzzles.wanted import Wanted
from referee.engine.worlds import Offence
from referee.english import does, in_words, listed, subject, whom
from referee.family.lesson import Fact
from referee.family.puzzle import COUNTING, Choice, Option, Plan, Puzzle, level_of
from referee.family.reasons import Reason, Technique, inferred
from referee.model.narration import holders_named
from referee.model.offence_kinds import OffenceKind

_CHOICES, _FEWEST_CHOICES = 4, 3


def sure_ranks(knowledge: AskingKnowledge, *, after_asks: bool = True) -> list[str]:
    """Those that the viewer is sure to win. With teams, a claim may have to come `after_asks` that are sure."""
    seat = knowledge.game.seats[knowledge.viewer or ""]
    if not knowledge.replay.rules.teams:
        # An ask that takes somebody's last card may hand them the game, which is hardly "without any risk".
        return [rank for rank in sure_books(knowledge, seat) if not could_end_the_game(knowledge, seat, rank)]
    return safe_claims(knowledge, seat) + (sure_books(knowledge, seat) if after_asks else [])


def puzzles_at(viewpoint: Viewpoint, wanted: Wanted, random: Random) -> Iterator[Puzzle | None]:
    """A puzzle for each sure book of the viewer, whose turn it must be. With teams, a made one is a plain claim."""
    if wanted.made and not any(_is_placed(viewpoint, rank, wanted) for rank in wanted.ranks(viewpoint)):
        return
    for rank in sure_ranks(viewpoint.knowledge, after_asks=not wanted.made):
        yield _Book(viewpoint, rank).puzzle(wanted, random)


def _is_placed(viewpoint: Viewpoint, rank: str, wanted: Wanted) -> bool:
    """A quick test, which a sure book of the level passes: something follows of each card that the viewer lacks."""
    own = viewpoint.own_cards(rank)
    if not own:
        return False
    facts = [fact for fact in viewpoint.facts_about(rank) if fact.holds]
    if wanted.level == COUNTING or viewpoint.rules.bare_ranks or viewpoint.rules.book_size:
        return True
    placed = {fact.card for fact in facts if wanted.may_prove(fact, viewpoint)}
    return placed.union(own) >= set(viewpoint.deck.sets[rank])


class _Book:
    """The cards of one rank that the viewer lacks."""

    def __init__(self, viewpoint: Viewpoint, rank: str) -> None:
        self._viewpoint, self._deck, self._rank = viewpoint, viewpoint.deck, rank
        self._viewer = viewpoint.viewer or ""
        self._partners = [player for player in viewpoint.log.game.side_of(self._viewer) if player != self._viewer]
        self._own = viewpoint.own_cards(rank)
        self._lacking = viewpoint.replay.book_size(rank) - len(self._own)

    def puzzle(self, wanted: Wanted, random: Random) -> Puzzle | None:
        viewpoint, answer = self._viewpoint, self._sure_plan()
        holders = self._holders(answer)
        if not holders or not all(wanted.may_name(holder, viewpoint) for holder in holders):
            return None
        solution = self._solution(answer)
        if solution is None or not wanted.takes(solution, viewpoint):
            return None
        options: list[tuple[Choice, Option | None]] = [
            (answer, Option(self._label(answer), True, f"{self._label(answer)}.", (self._rank,)))
        ]
        for plan in self._rivals(answer, random):
            if len(options) < _CHOICES and (option := _Book(viewpoint, plan.rank).wrong(plan, solution.level)):
                options.append((plan, option))
        if len(options) < (_FEWEST_CHOICES if wanted.made else 2):
            return None
        random.shuffle(options)
        return presented(viewpoint, "book", self._question(), options, solution)

    # Plans

    def _sure_plan(self) -> Plan:
        viewpoint = self._viewpoint
        if viewpoint.rules.bare_ranks:
            return Plan(self._rank, tuple(viewpoint.sure_holders(self._rank)[: self._lacking]))
        placed = [(card, holder) for card in self._deck.sets[self._rank] for holder in viewpoint.sure_holders(card)]
        return self._plan(dict(placed[: self._lacking]))

    def _plan(self, others: dict[str, str]) -> Plan:
        """The viewer's own cards, and those of the others."""
        holders = dict.fromkeys(self._own, self._viewer) | others
        return Plan(self._rank, {card: holders[card] for card in self._deck.in_order(holders)})

    def _holders(self, plan: Plan) -> list[str]:
        """Those besides the viewer."""
        return list(dict.fromkeys(fact.player for fact in self._facts(plan)))

    def _facts(self, plan: Plan) -> list[Fact]:
        """What a plan says of the other hands."""
        if isinstance(plan.holders, tuple):
            return [self._viewpoint.fact(player, self._rank, holds=True) for player in plan.holders]
        return [self._viewpoint.fact(player, card, holds=True) for card, player in self._elsewhere(plan).items()]

    def _elsewhere(self, plan: Plan) -> dict[str, str]:
        """The cards that it names in other hands, with their holders."""
        named = {} if isinstance(plan.holders, tuple) else plan.holders
        return {card: player for card, player in named.items() if player != self._viewer}

    def _rivals(self, answer: Plan, random: Random) -> Iterator[Plan]:
        """Other plans, the best wrong choices first.

        Those are one near miss of the answer, and a like pair for another rank, so that the answer is not the plan
        which the others have most in common with.
        """
        viewpoint = self._viewpoint
        ranks = [rank for rank in viewpoint.deck.ranks if rank != self._rank and viewpoint.own_cards(rank)]
        ranks.sort(key=lambda rank: len(viewpoint.own_cards(rank)), reverse=True)
        is_claim = set(self._holders(answer)) <= set(self._partners)
        near_misses = self.near(answer, random)
        yield from near_misses[:1]
        for rank in ranks:
            other = _Book(viewpoint, rank)
            guess = other.guess(self._partners if is_claim else viewpoint.others, random)
            yield from [guess, *other.near(guess, random)[:1]]
        yield from near_misses[1:]

    def guess(self, players: Sequence[str], random: Random) -> Plan:
        """A plan that names only these players, and follows the odds."""
        viewpoint = self._viewpoint

        def likeliest(name: str) -> list[str]:
            return sorted(random.sample(players, len(players)), key=lambda player: -viewpoint.chance(player, name))

        if viewpoint.rules.bare_ranks:
            asked = likeliest(self._rank)[: random.randint(1, max(self._lacking, 1))]
            return Plan(self._rank, tuple(player for player in players if player in asked))
        missing = [card for card in self._deck.sets[self._rank] if card not in self._own]
        return self._plan({card: likeliest(card)[0] for card in missing[: max(self._lacking, 0)]})

    def near(self, plan: Plan, random: Random) -> list[Plan]:
        """Plans that have one card somewhere else, or that ask other players."""
        players = self._viewpoint.others
        if isinstance(plan.holders, tuple):
            groups = (group for size in range(1, self._lacking + 1) for group in combinations(players, size))
            plans = [Plan(self._rank, group) for group in groups if group != plan.holders]
        else:
            moved = [
                (card, other) for card, holder in self._elsewhere(plan).items() for other in players if other != holder
            ]
            plans = [Plan(self._rank, plan.holders | {card: other}) for card, other in moved]
        return random.sample(plans, len(plans))

    def wrong(self, plan: Plan, level: int) -> Option | None:
        """The option for a plan that could fail. None if it cannot, or if that is hard to show."""
        viewpoint, label = self._viewpoint, self._label(plan)
        doubtful = [fact for fact in self._facts(plan) if not viewpoint.is_certain(fact)]
        if doubtful:
            weakest = min(doubtful, key=lambda fact: viewpoint.chance(fact.player, fact.card or self._rank))
            return self._risk(label, weakest, level)
        if not isinstance(plan.holders, tuple) or self._lacking + len(self._own) < len(self._deck.sets[self._rank]):
            return None
        # Each ask would get something, but a card could be left in a hand that is not asked.
        for player in viewpoint.others:
            if player not in plan.holders and viewpoint.chance(player, self._rank) > 0:
                return self._risk(label, viewpoint.fact(player, self._rank, holds=False), level)
        return None

    def _risk(self, label: str, relied_on: Fact, level: int) -> Option | None:
        return rebuttal(self._viewpoint, label, relied_on, level, (self._rank,), doubt="That could go wrong.")

    # The proof

    def _solution(self, plan: Plan) -> Solution | None:
        viewpoint, deck = self._viewpoint, self._deck
        solution = viewpoint.solution_of_all(self._facts(plan))
        if isinstance(plan.holders, tuple) and len(plan.holders) < self._lacking:
            rest = self._enough_were_seen(plan.holders) or self._nobody_else_has_any(plan.holders)
            if rest is None:
                return None
            solution = joined([solution, rest]) if len(plan.holders) > 1 else rest
        book = deck.some(self._rank, self._lacking + len(self._own))
        own = f"With the {in_words(len(self._own))} that {does(self._viewer, 'has')}, that"
        closing = own if self._own else "That"
        return solution._replace(steps=[*solution.steps, inferred(Technique.TRACING, f"{closing} makes {book}.")])

    def _enough_were_seen(self, holders: Sequence[str]) -> Solution | None:
        """Where asks name a rank: that these players have all that the viewer lacks, by that rank's moves alone."""
        viewpoint, replay = self._viewpoint, self._viewpoint.replay
        solver = viewpoint.solver_without_sizes(self._deck.places[self._rank][0])
        if solver is None:
            return None
        in_hands = solver.in_hands([viewpoint.seats[holder] for holder in holders], replay.at)
        # Answers are dropped first: to add up what was asked for and handed over is easier than to rule hands out.
        optional = sorted(solver.premises, key=lambda premise: (not _rules_out(premise), event_of(premise)))
        needed = solver.minimal_conflict(optional, [in_hands], most=self._lacking - 1)
        if needed is None:
            return None
        citations, fair = Citations(replay), [premise for premise in needed if isinstance(premise, Offence)]
        steps: list[Reason] = [
            citations.as_fair(at, [offence for offence in fair if offence.at == at])
            for at in sorted(set(map(event_of, needed)))
        ]
        steps.append(
            self._the_rest(holders, Technique.OTHER_HANDS if any(map(_rules_out, fair)) else Technique.TRACING)
        )
        return Solution(steps, level_of(step.technique for step in steps), is_plain=True)

    def _nobody_else_has_any(self, holders: Sequence[str]) -> Solution | None:
        viewpoint = self._viewpoint
        lacks = [
            viewpoint.fact(player, self._rank, holds=False) for player in viewpoint.others if player not in holders
        ]
        if viewpoint.replay.turns.stock != 0 or not all(map(viewpoint.is_certain, lacks)):
            return None
        steps = [
            inferred(Technique.COUNT, "No cards are left to draw."),
            self._the_rest(holders, Technique.OTHER_HANDS),
        ]
        closing = Solution(steps, COUNTING, is_plain=True)
        return joined([*map(viewpoint.solution, lacks), closing])

    def _the_rest(self, holders: Sequence[str], technique: Technique) -> Reason:
        cards = f"{in_words(self._lacking)} {self._deck.many(self._rank)}"
        return inferred(technique, f"So {does(holders, 'has')} {cards}{' between them' if holders[1:] else ''}.")

    # Words

    def _label(self, plan: Plan) -> str:
        deck, many = self._deck, self._deck.many(self._rank)
        if isinstance(plan.holders, tuple):
            return f"Ask {listed(map(whom, plan.holders))} for {many}"
        elsewhere = self._elsewhere(plan)
        to_take = {card: player for card, player in elsewhere.items() if player not in self._partners}
        asks = ", and ".join(
            f"{whom(player)} for {deck.show_all(card for card in to_take if to_take[card] == player)}"
            for player in dict.fromkeys(to_take.values())
        )
        if not self._partners:
            return f"Ask {asks}"
        claim = f"Ask {asks}, then claim the {many}" if asks else f"Claim the {many}"
        with_partners = {card: player for card, player in elsewhere.items() if card not in to_take}
        return f"{claim}: {holders_named(with_partners, deck)}" if with_partners else claim

    def _question(self) -> str:
        who = subject(self._viewer)
        return f"How can {who} {'claim a set' if self._partners else 'take a book'} without any risk?"


def _rules_out(premise: int | Offence) -> bool:
    """Whether it says where a card is not."""
    return isinstance(premise, Offence) and premise.kind != OffenceKind.ASKED_WITHOUT_RANK
