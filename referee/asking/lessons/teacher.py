"""The teacher of an asking game: watches from every side at once, and makes a lesson of each move."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import log2

from msgspec.structs import replace

from referee.asking.coach.coach import Coach
from referee.asking.lessons import choices, known
from referee.asking.lessons import words as lesson_words
from referee.asking.lessons.counsel import Counsel
from referee.asking.lessons.plain import Heard, PlainWords
from referee.asking.odds.knowledge import AskingKnowledge, AskingWatcher
from referee.asking.odds.readings import TooOpenError
from referee.asking.replay import AskingReplay, Stage
from referee.asking.seen_cards import cards_seen
from referee.english import capitalised
from referee.events import Ask, Claim
from referee.family.lesson import Lesson, Move, Opening, Remark, grade_of, newly_certain, worded
from referee.family.sight import PUBLIC, Sight
from referee.model.log import Entry, Log
from referee.model.narration import tell
from referee.model.vague import is_vague

Views = dict[int, AskingKnowledge]


class AskingTeacher:
    """From one seat it teaches only that seat's asks, unless `every_ask`.

    `seats` judge their own asks. What an ask told the others comes from the `witnesses`, who with the public's
    sight have only the cards that the public log shows them to have held.
    """

    def __init__(self, log: Log, sight: Sight, seed: int = 0, *, every_ask: bool = False) -> None:
        self._taught = log.players if sight.seat is None or every_ask else (log.players[sight.seat],)
        self.public = AskingWatcher(log, PUBLIC, seed)
        seats = range(len(log.players)) if sight.seat is None else [sight.seat]
        self.seats = {seat: AskingWatcher(log, Sight(seat), seed) for seat in seats}
        self._witnesses = dict(self.seats)
        if sight == PUBLIC and any(self.public.replay.seen(event, PUBLIC) != event for event, _, _ in log.entries):
            self._witnesses = {seat: AskingWatcher(log, Sight(seat), seed, source=PUBLIC) for seat in seats}
        self._has_every_move = log.header.kept == "complete"
        """Otherwise an ask that seems to be out of turn may only follow a missing line."""
        self._viewer = None if sight.seat is None else log.players[sight.seat]
        self._sight, self._seed, self._coach = sight, seed, Coach(self.public.replay)
        self._counsel: Counsel | None = None
        self._safe: list[Opening] = []
        """The claims that the last ask left safe. No more is remembered, so lessons can be taken up at any ask."""

    @property
    def replay(self) -> AskingReplay:
        return self.public.replay

    @property
    def watchers(self) -> dict[Sight, AskingWatcher]:
        return {watcher.sight: watcher for watcher in (self.public, *self.seats.values())}

    @property
    def moves(self) -> list[Move]:
        return self._counsel.moves if self._counsel else []

    def counsel(self, seat: int, line: int) -> Counsel:
        """On the seat's next move, which will be at this line. Raises `KnowledgeError` if its hand is not known."""
        own = self.seats[seat]
        view = own.turned_to(own.replay.before_ask(seat, Stage.TURN_TAKEN)).view(line)
        public = self.public.turned_to(self.replay.before_ask(seat, Stage.TURN_TAKEN))
        return Counsel(self._coach.copy(), public.replay, view, partial(public.view, line), self._seed)

    def likely_hands(self, views: Sequence[AskingKnowledge]) -> list[known.Hands]:
        """Like the `odds` of views of this moment, but allowing for why people ask."""
        return known.likely_hands(self._coach, self.replay, views)

    def movers_hand(self, entry: Entry) -> list[str]:
        """As it was when the move was chosen, with any draw that the log leaves out."""
        move = entry.event
        if not isinstance(move, Ask | Claim) or not move.player or self.replay.seats[move.player] not in self.seats:
            return []
        seat = self.replay.seats[move.player]
        replay = self.seats[seat].replay
        if isinstance(move, Ask):
            replay = replay.before_ask(seat, Stage.TURN_TAKEN)
        return [card for rank in replay.deck.ranks for card in cards_seen(replay, seat, rank)]

    def copy(self) -> AskingTeacher:
        twin, twins = copy.copy(self), {watcher: watcher.turned_to(watcher.replay.copy()) for watcher in self._all()}
        twin.public, twin._coach = twins[self.public], self._coach.copy()
        twin.seats = {seat: twins[watcher] for seat, watcher in self.seats.items()}
        twin._witnesses = {seat: twins[watcher] for seat, watcher in self._witnesses.items()}
        return twin

    def pass_over(self, entry: Entry) -> None:
        for watcher in self._all():
            watcher.apply(entry)

    def teach(self, entry: Entry, *, supposed: bool = False) -> list[Lesson]:
        """A move that is only `supposed` is not held to the turn, and the log's next draw is none of its doing."""
        event = entry.event
        if not isinstance(event, Ask | Claim) or event.player not in self._taught:
            self.pass_over(entry)
            return []
        self._counsel = None
        if isinstance(event, Ask):
            return [self._on_ask(event, entry, supposed)]
        lesson = self._on_claim(event, entry.line)
        self.pass_over(entry)
        return [lesson]

    def _on_claim(self, claim: Claim, line: int) -> Lesson:
        """The lesson of a claim, from the moment before it."""
        right = claim.outcome == "right" if claim.outcome else claim.true_holders == claim.holders
        lesson, made = Lesson(line=line, player=claim.claimants[0], set=claim.set, hit=right), None
        remarks = [Remark("move", f"{tell(claim, self.replay.deck)}.")]
        claimant = self.seats.get(self.replay.seats[lesson.player])
        try:
            view = claimant.view(line) if claimant and not claimant.missing() else None
        except TooOpenError as error:
            view = None
            remarks.append(Remark("information", capitalised(str(error))))
        if view:
            table = self.public.turned_to(self.replay.copy())
            self._counsel = counsel = Counsel(self._coach, self.replay, view, partial(table.view, line), self._seed)
            made = counsel.on_claim(claim.set, claim.holders) if claim.holders else None
            lesson = replace(_graded(lesson, counsel, made), chance=made and made.chance, exact=view.exact)
            if made and counsel.fitted:
                luck = counsel.luck_of_claim(made, claim)
                lesson = replace(lesson, stakes=counsel.stakes_of_claim(made), luck=luck)
        lesson = worded(lesson, [*remarks, *lesson_words.on_claim(lesson, made, self._counsel, self.replay.game)])
        return self._plain_words(lesson, made).on_claim(claim)

    def _on_ask(self, ask: Ask, entry: Entry, supposed: bool) -> Lesson:
        lesson = Lesson(line=entry.line, player=ask.player, target=ask.target, wanted=ask.wanted, hit=bool(ask.got))
        if self._has_every_move and not supposed:
            lesson = replace(lesson, mistakes=tuple(choices.out_of_turn(ask, self.replay)))
        self._go_into(entry, Stage.TURN_TAKEN)
        why_not = "The log does not say just what was asked for, so the ask is not judged."
        try:
            if not is_vague(ask.wanted, self.replay.deck):
                return self._worked_out(lesson, ask, entry, supposed)
        except TooOpenError as error:
            why_not = capitalised(str(error))
        if self.replay.stage is not Stage.ANSWERED:
            self._go_into(entry, Stage.ANSWERED)
        self._safe, self._counsel = [], None
        lesson = worded(lesson, [Remark("move", f"{tell(ask, self.replay.deck)}."), Remark("information", why_not)])
        return self._plain_words(lesson, None).on_ask(ask, None)

    def _worked_out(self, lesson: Lesson, ask: Ask, entry: Entry, supposed: bool) -> Lesson:
        replay, line, seat = self.replay, entry.line, self.replay.seats[ask.player]
        before, seats_before = self.public.view(line), self._seat_views(line)
        lesson = self._judged(lesson, ask, self.seats.get(seat), before)
        counsel = self._counsel
        made = counsel.on_ask(ask.target, ask.wanted) if counsel else None
        lesson = _graded(lesson, counsel, made) if counsel else lesson
        signs, rank = self._coach.signs(replay), replay.deck.places[ask.wanted][0]
        opens = bool(signs and rank not in signs.openers)
        within_reach = set(self._sure_books(before, seats_before))
        self._go_into(entry, Stage.ASKED)
        asked = self.public.view(line)
        several = self._coach.chances_of_several(replay, seat, rank) if opens else None
        self._go_into(entry, Stage.ANSWERED)
        after, seats_after = self.public.view(line), self._seat_views(line)
        if counsel and made and counsel.fitted:
            draws = not (supposed or ask.got) and replay.turns.owes(seat) is True
            luck = counsel.luck_of_ask(ask, self.seats[seat].next_draw(seat) if draws else None)
            lesson = replace(lesson, stakes=counsel.stakes_of_ask(ask.target, ask.wanted), luck=luck)
        told = {other: bits(view, seats_after[other]) for other, view in seats_before.items() if other != seat}
        books = (o for o in self._sure_books(after, seats_after) if o not in within_reach and o.player != ask.player)
        openings = self._newly_safe(after, seats_after) if replay.rules.teams else books
        lesson = replace(
            lesson,
            bits=bits(before, after),
            ask_bits=bits(before, asked),
            learned=newly_certain(before, after),
            gave_away=newly_certain(before, asked),
            told={replay.players[other]: amount for other, amount in told.items() if amount is not None},
            openings=tuple(openings),
            exact=lesson.exact and all(view.exact for view in (before, asked, after, *seats_before.values())),
        )
        hearers = told if replay.rules.teams or self._sight.seat is not None else ()
        news = {replay.players[other]: newly_certain(seats_before[other], seats_after[other]) for other in hearers}
        lesson = worded(lesson, lesson_words.on_ask(lesson, ask, made, counsel, replay, news, several))
        return self._plain_words(lesson, made).on_ask(ask, Heard(news, self._shows_a_book(ask)))

    def _judged(self, lesson: Lesson, ask: Ask, asker: AskingWatcher | None, table: AskingKnowledge) -> Lesson:
        if asker is None or asker.missing():
            wrong_target = choices.wrong_target(ask, self.replay)
            return replace(lesson, mistakes=(*lesson.mistakes, *wrong_target))
        view = asker.view(lesson.line)
        self._counsel = Counsel(self._coach, self.replay, view, lambda: table, self._seed)
        return replace(
            lesson,
            chance=view.chance_at(self.replay.seats[ask.target], ask.wanted),
            mistakes=(*lesson.mistakes, *choices.mistakes(ask, view)),
            exact=view.exact,
        )

    def _shows_a_book(self, ask: Ask) -> bool:
        """Whether the table has seen enough, with this ask answered, to know that it made a book."""
        replay, signs = self.replay, self._coach.signs(self.replay)
        if not (ask.got and signs) or replay.rules.ask_without_rank:
            return False
        shown = signs.least[replay.seats[ask.player], replay.deck.places[ask.wanted][0]]
        return bool(shown == replay.book_size(replay.deck.rank_of(ask.wanted)))

    def _plain_words(self, lesson: Lesson, made: Move | None) -> PlainWords:
        return PlainWords(lesson, self.replay.game, self._viewer, self._counsel, made)

    def _sure_books(self, public: AskingKnowledge, views: Views) -> Iterator[Opening]:
        """Where a seat's hand is not known, what the public knows is the least that it does."""
        for seat, player in enumerate(self.replay.players):
            yield from (Opening(player, rank) for rank in choices.sure_books(views.get(seat, public), seat))

    def _newly_safe(self, public: AskingKnowledge, views: Views) -> list[Opening]:
        earlier = self._safe
        self._safe = [
            Opening(player, rank)
            for seat, player in enumerate(self.replay.players)
            for rank in choices.safe_claims(views.get(seat, public), seat)
        ]
        return [opening for opening in self._safe if opening not in earlier]

    def _seat_views(self, line: int) -> Views:
        return {seat: watcher.view(line) for seat, watcher in self._witnesses.items() if not watcher.missing()}

    def _go_into(self, entry: Entry, stage: Stage) -> None:
        for watcher in self._all():
            watcher.replay.go_into(entry, stage)

    def _all(self) -> Iterable[AskingWatcher]:
        return dict.fromkeys((self.public, *self.seats.values(), *self._witnesses.values()))


def _graded(lesson: Lesson, counsel: Counsel, made: Move | None) -> Lesson:
    """A move has no loss if it was not lawful or is not recorded in full, or if the coach was not fitted."""
    loss, grade = (made.loss, grade_of(made.loss)) if made and counsel.fitted else (None, None)
    return replace(lesson, coach=counsel.best, loss=loss, grade=grade, expected=counsel.expected)


def bits(before: AskingKnowledge, after: AskingKnowledge) -> float | None:
    """Minus log2 of the chance that `before` gave to what came next; None if it gave it none."""
    if after.offences > before.offences:
        return None
    return max(log2(before.worlds / after.worlds), 0.0)
