"""A lesson in a sentence or two, with no figures: what the move told the table, and what would have been better."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from referee.asking.lessons.counsel import Better, Counsel
from referee.english import called, capitalised, does, listed, opening, subject, whose
from referee.events import Ask, Claim
from referee.family.advice import book_of, book_word, deed
from referee.family.knowledge import holding
from referee.family.lesson import Fact, Lesson, Move, Remark, plainly_worded
from referee.model.game import Game
from referee.model.narration import tell

_FACTS = 2
"""The most players whose cards a sentence tells of, and the most cards for each."""
_NOTICEABLE = 0.05
"""Fewer bits than this are nothing new."""


class Heard(NamedTuple):
    """`news` is what some players are newly sure of. If `made_book`, the table can tell that the asker has one now."""

    news: Mapping[str, Sequence[Fact]]
    made_book: bool


class PlainWords:
    """`made` is the move as the `counsel` weighed it, if it was. `viewer` is the one seat that lessons are made for."""

    def __init__(
        self, lesson: Lesson, game: Game, viewer: str | None, counsel: Counsel | None, made: Move | None
    ) -> None:
        self._lesson, self._game, self._deck, self._viewer = lesson, game, game.deck, viewer
        self._counsel, self._made = counsel, made

    def on_ask(self, ask: Ask, heard: Heard | None) -> Lesson:
        """`heard` is None if what the ask told could not be worked out."""

        def told(reader: str | None, clauses: int) -> str:
            move = tell(ask, self._deck, reader)
            return f"{move}: {self._what_it_told(ask, heard, reader, clauses)}." if heard else f"{move}."

        mover, public = ask.player, Remark("move", told(self._viewer, _FACTS))
        # What it told is also given apart, for a page that has shown the move already.
        readers: dict[Literal["information", "judgement"], str | None] = {
            "information": self._viewer,
            "judgement": mover,
        }
        apart = [
            Remark(topic, f"{capitalised(self._what_it_told(ask, heard, reader, _FACTS))}.")
            for topic, reader in readers.items()
            if heard
        ]
        if rule := next((mistake.text for mistake in self._lesson.mistakes if mistake.kind == "illegal"), None):
            return plainly_worded(
                self._lesson, [f"{tell(ask, self._deck, mover)}. {rule}"], [public, *apart, Remark("mistake", rule)]
            )
        openers = [told(mover, clauses) for clauses in range(_FACTS, 0, -1)]
        rest = [*apart, *self._openings(), *self._news_for_viewer(heard.news if heard else {})]
        return self._with_advice([*openers, f"{tell(ask, self._deck, mover)}."], public, rest)

    def on_claim(self, claim: Claim) -> Lesson:
        mover = self._lesson.player
        briefly = f"You claim {claim.set} {'rightly' if self._lesson.hit else 'wrongly'}."
        public = Remark("move", f"{tell(claim, self._deck, self._viewer)}.")
        in_full = [f"{tell(claim, self._deck, mover)}."] if claim.player else []  # Otherwise it is the team's.
        return self._with_advice([*in_full, briefly], public, [])

    def _with_advice(self, openers: Sequence[str], public: Remark, rest: Sequence[Remark]) -> Lesson:
        """The `openers` tell the move, fullest first, and the last is the bare move.

        To fit, the ending is shortened first. Only then is the move left bare, and last of all the reason goes.
        """
        *fuller, bare = openers
        remarks, endings, last_resort = [public], [""], bare
        if self._made and (better := self._better()):
            reasons = filter(None, (better.because, better.briefly))
            endings = [f" Better: {better.deed}, because {reason}." for reason in reasons]
            last_resort = f"{bare} Better: {better.deed}."
            remarks += [Remark("mistake", self._made.why), Remark("grade", endings[0].strip())]
        elif (best := self._lesson.coach) and best.set and best.chance == 1 and self._lesson.set is None:
            endings = [f" You could also {deed(best, self._game)}: you know who has every card.", ""]
            remarks.append(Remark("private", endings[0].strip()))
        wordings = [opener + ending for ending in endings for opener in fuller]
        wordings += [bare + ending for ending in endings]
        return plainly_worded(self._lesson, [*wordings, last_resort], [*remarks, *rest])

    def _better(self) -> Better | None:
        assert self._counsel and self._made
        return self._counsel.better_than(self._made) if self._lesson.is_mistake else None

    def _what_it_told(self, ask: Ask, heard: Heard, reader: str | None, clauses: int) -> str:
        lesson, deck, asker = self._lesson, self._deck, called(ask.player, reader)
        if lesson.bits is None:
            return "that cannot happen in a fair game, so somebody has broken a rule"
        if heard.made_book:
            return f"that completes {whose(asker)} {book_word(self._game)} of {deck.many(deck.rank_of(ask.wanted))}"
        shown, deduced = self._about_the_rank(ask, reader), self._deduced(ask, reader)
        # That a card is not in a hand goes without saying, once it is known where it is.
        placed = any(fact.holds and fact.card == ask.wanted for fact in lesson.learned) and not ask.got
        facts = shown + ([] if shown or placed else self._lacks(ask, reader)) + deduced
        if facts:
            return f"now everyone knows that {', and that '.join(facts[:clauses])}"
        if ask.got:
            return f"everyone sees where {'it goes' if len(ask.handed) == 1 else 'they go'}"
        return "that tells the table nothing new" + ("" if lesson.bits < _NOTICEABLE else " for certain")

    def _about_the_rank(self, ask: Ask, reader: str | None) -> list[str]:
        """That the asker holds the rank, if that is news."""
        deck, asker, rank = self._deck, called(ask.player, reader), self._deck.rank_of(ask.wanted)
        if Fact(player=ask.player, rank=rank, holds=True) not in self._lesson.gave_away:
            return []
        if ask.got:
            return [f"{subject(asker)} had {deck.show(rank)} already"]
        lacks = Fact(player=ask.player, card=ask.wanted, holds=False) in self._lesson.learned
        return [holding(asker, rank, deck, holds=True) + (f" but not {deck.show(ask.wanted)}" if lacks else "")]

    def _lacks(self, ask: Ask, reader: str | None) -> list[str]:
        """That the two players do not have what was asked for, as far as that is news."""
        denials = [fact for fact in self._lesson.learned if not fact.holds and ask.wanted in (fact.card, fact.rank)]
        lacking = [called(name, reader) for name in (ask.player, ask.target) if name in {f.player for f in denials}]
        if ask.got:
            gave_all = self._deck.is_rank(ask.wanted) and lacking
            return [f"{holding(lacking[-1], ask.wanted, self._deck, holds=False)} left"] if gave_all else []
        if len(lacking) == 2:
            asker, target = lacking
            return [f"neither {subject(asker)} nor {does(target, 'has')} {self._deck.show(ask.wanted)}"]
        return [holding(name, ask.wanted, self._deck, holds=False) for name in lacking]

    def _deduced(self, ask: Ask, reader: str | None) -> list[str]:
        """Who else must hold what. The card that was asked for comes first, and the asker's own cards last."""
        plainly = {ask.wanted, *ask.handed, self._deck.rank_of(ask.wanted)}
        facts = [f for f in self._lesson.learned if f.player != ask.player or (f.card or f.rank) not in plainly]
        facts.sort(key=lambda fact: (fact.card != ask.wanted, fact.player == ask.player))
        return self._holdings(facts, reader)

    def _holdings(self, facts: Sequence[Fact], reader: str | None) -> list[str]:
        """A clause for each player, with the first few cards; or failing those, ranks."""
        held: dict[str, list[str]] = {}
        for fact in [f for f in facts if f.holds and f.card] or [f for f in facts if f.holds]:
            held.setdefault(fact.player, []).append(fact.card or fact.rank or "")
        return [
            f"{does(called(player, reader), 'has')} {self._deck.show_all(names[:_FACTS])}"
            for player, names in held.items()
        ]

    def _news_for_viewer(self, news: Mapping[str, Sequence[Fact]]) -> Iterator[Remark]:
        """What the viewer's own cards add to what the table has learned."""
        lesson, viewer = self._lesson, self._viewer
        facts = [fact for fact in news.get(viewer or "", ()) if fact.player != viewer and fact not in lesson.learned]
        if known := self._holdings(facts, viewer)[:_FACTS]:
            yield Remark("told", f"From your own cards, you can also tell that {', and that '.join(known)}.")

    def _openings(self) -> Iterator[Remark]:
        """Without a viewer they follow the mover's lesson, so everyone goes by name."""
        openings = self._lesson.openings
        for rank in dict.fromkeys(chance.rank for chance in openings):
            who = listed((subject(called(one.player, self._viewer)) for one in openings if one.rank == rank), "or")
            if self._game.asking_rules.teams:
                yield Remark("opening", f"{opening(who)} can now claim {rank} safely.")
            else:
                yield Remark("opening", f"Given the turn, {who} could now take {book_of(rank, self._game)}.")
