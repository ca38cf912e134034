"""Why a move is good or bad, in a child's words: to its player as "you", with no figures."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from referee.asking.lessons.grounds import FAR_LIKELIER, Ground, Grounds, Option
from referee.english import called, capitalised, does, in_words, opening, subject, verb, whom
from referee.family.advice import book_word
from referee.family.knowledge import holding
from referee.model.narration import asked_for


class _Clauses(NamedTuple):
    """One ground, said in favour of the better ask; and against the worse, without giving the better away."""

    for_better: str
    against_worse: str


_BRIEFLY = {
    Ground.SURE_BOOK: "that {book} is certain",
    Ground.SURE_CARD: "that cannot miss",
    Ground.POSSIBLE: "your ask could only miss",
    Ground.LIKELIER: "that is more likely to work",
    Ground.SAFER_MISS: "a miss there is safer",
    Ground.DOUBTFUL_FIRST: "the harder card comes first",
    Ground.CONTESTED: "a rival wants those too",
    Ground.SECRET: "that gives less away",
    Ground.NEARER_BOOK: "that {book} is closer",
    Ground.EASIER_BOOK: "that {book} looks easier",
    Ground.WORTH_MORE: "that {book} scores more",
    Ground.QUIETER: "that gives less away",
    Ground.SIGNAL: "that tells your team more",
    Ground.UNFINISHED: "your ask finishes no {book}",
    Ground.NEXT_PLAYER: "a miss there is safer",
    Ground.EVEN: "the coach slightly prefers it",
    Ground.HUNCH: "that tends to do better",
}
"""Each ground with no name in it, for a lesson that long names would make too long."""


class Reasons:
    def __init__(self, grounds: Grounds) -> None:
        self._grounds, self._view, self._replay = grounds, grounds.view, grounds.view.replay
        self._deck, self._book = self._view.game.deck, book_word(self._view.game)
        self._names = [called(player, self._view.viewer) for player in self._replay.players]

    def because(self, better: Option, worse: Option) -> str:
        """A clause that says why the one beats the other."""
        return self._clauses(self._grounds.between(better, worse), better, worse).for_better

    def briefly(self, better: Option, worse: Option) -> str:
        """The same in a few words."""
        return _BRIEFLY[self._grounds.between(better, worse)].format(book=self._book)

    def in_favour(self, option: Option, rival: Option | None) -> str:
        """Why an ask beats the `rival`, which is the next best. There is none if every other ask is just like it."""
        glance = self._at_a_glance(option)
        if self._grounds.makes_sure_book(option):
            return self._sentence(self._sure_book(option))
        if rival is None:
            return self._sentence(f"{glance}, and no other ask is any better")
        ground = self._grounds.between(option, rival)
        clause = self._clauses(ground, option, rival).for_better
        if option.chance == 0:
            return self._sentence(f"{glance}, so you will miss; but {clause}")
        if ground is Ground.EVEN or (option.chance == 1 and ground is not Ground.SURE_CARD):
            return self._sentence(f"{glance}, and {clause}")
        if rival.read >= option.read + FAR_LIKELIER and ground not in (Ground.DOUBTFUL_FIRST, Ground.UNFINISHED):
            return self._sentence(f"{self._asking(rival)} is more likely to work, but {clause}")
        return self._sentence(clause)

    def against(self, option: Option, best: Option) -> str:
        """What is wrong with an ask, beside the best."""
        ground = self._grounds.between(best, option)
        if option.chance == 0 and ground is not Ground.SAFER_MISS:
            return self._sentence(f"{self._at_a_glance(option)}, so this can only miss")
        link = "and" if ground is Ground.EVEN or option.chance == 0 else "but"
        return self._sentence(
            f"{self._at_a_glance(option)}, {link} {self._clauses(ground, best, option).against_worse}"
        )

    def for_claim(self, rank: str, holders: Mapping[str, str], chance: float, *, best: bool, can_ask: bool) -> str:
        deck, seats, side = self._deck, self._replay.seats, self._replay.side_of(self._grounds.seat)
        if chance == 1:
            return f"You know for certain who has each of the {deck.many(rank)}."
        if lost := [card for card in holders if not any(self._view.chance_at(mate, card) for mate in side)]:
            return f"The other team has {deck.show_all(lost)}, so this claim is wrong."
        places = {card: self._view.chance_at(seats[holder], card) for card, holder in holders.items()}
        weakest = min(places, key=places.__getitem__)
        if places[weakest] == 0:
            lacks = holding(self._names[seats[holders[weakest]]], weakest, deck, holds=False)
            return self._sentence(f"{lacks}, so this claim is wrong")
        if chance == 0:
            return f"The {deck.many(rank)} cannot all be where this says, so this claim is wrong."
        doubtful = [card for card, place in places.items() if place < 1]
        guess = deck.show_all(doubtful) if len(doubtful) < 3 else f"{in_words(len(doubtful))} of the {deck.many(rank)}"
        if not best:
            return f"This is a guess: you cannot be sure who has {guess}."
        return f"You must guess who has {guess}, but {self.why_guess(can_ask=can_ask)}."

    def why_guess(self, *, can_ask: bool) -> str:
        return "the coach expects no more from waiting" if can_ask else "you have no ask left to make"

    def _sentence(self, clause: str) -> str:
        """A name stays as it was typed, even at the start."""
        opens_with_name = any(clause.startswith(f"{name} ") for name in self._names)
        return f"{opening(clause) if opens_with_name else capitalised(clause)}."

    def _at_a_glance(self, option: Option) -> str:
        """The plainest fact about an ask."""
        name = self._names[option.target]
        if option.chance == 1:
            return f"{subject(name)} must have {self._deck.show(option.wanted)}"
        if option.chance == 0:
            return f"{subject(name)} {self._cannot(option)}"
        if self._grounds.has_asked(option.target, option.rank):
            return f"{does(name, 'has')} asked for {self._of_rank(option)}"
        return f"you have {self._deck.some(option.rank, option.held)}"

    def _clauses(self, ground: Ground, better: Option, worse: Option) -> _Clauses:
        deck, book, grounds = self._deck, self._book, self._grounds
        name, card = self._names[better.target], deck.show(better.wanted)
        ours, theirs = deck.many(better.rank), deck.many(worse.rank)
        match ground:
            case Ground.SURE_BOOK:
                return _Clauses(self._sure_book(better), f"there is a sure {book} to take first")
            case Ground.SURE_CARD:
                rules = self._replay.rules
                goes_on = rules.after_hit == "asker" and rules.after_book != "left"
                sure = f"{self._at_a_glance(better)}, so {'you keep your turn' if goes_on else 'you cannot miss'}"
                return _Clauses(sure, "this may miss, and another ask cannot")
            case Ground.POSSIBLE:
                other = "" if better.target == worse.target else f"{subject(self._names[worse.target])} "
                return _Clauses(
                    f"{subject(name)} may have {card}, but {other}{self._cannot(worse)}", "this can only miss"
                )
            case Ground.LIKELIER:
                other = "someone else is more likely to have " + deck.show(worse.wanted)
                against = other if better.wanted == worse.wanted else "another ask is more likely to work"
                return _Clauses(self._likelier(better, worse), against)
            case Ground.SAFER_MISS:
                danger = self._danger(worse)
                return _Clauses(f"a miss with {whom(self._names[worse.target])} {danger}", f"a miss {danger}")
            case Ground.DOUBTFUL_FIRST:
                both = f"you need both {card} and {deck.show(worse.wanted)}"
                first = f"a harder {deck.one(worse.rank)} should come first, so that a miss gives less away"
                return _Clauses(f"{both}, and trying the harder one first gives less away if you miss", first)
            case Ground.CONTESTED:
                rival = self._names[grounds.rival_in(better.rank) or 0]
                race = f"{does(rival, 'is')} collecting {ours} too, and could take yours if you wait"
                return _Clauses(race, "some of your other cards could be taken if you wait")
            case Ground.SECRET:
                hidden = theirs if worse.held > 1 else deck.one(worse.rank)
                kept = f"asking for {self._of_rank(better)} keeps your {hidden} a secret"
                return _Clauses(kept, f"this tells everyone that you are collecting {theirs}")
            case Ground.NEARER_BOOK:
                fewer = f"only {self._counted(worse)}" if worse.held else self._counted(worse)
                nearer = f"you have {self._counted(better)} and {fewer}"
                return _Clauses(f"{nearer}, so the {ours} are closer to a {book}", f"another {book} is closer")
            case Ground.EASIER_BOOK:
                easier = f"the rest of the {ours} look easier to find than the rest of the {theirs}"
                return _Clauses(easier, f"another {book} looks easier to collect")
            case Ground.WORTH_MORE:
                return _Clauses(f"the {ours} score more points than the {theirs}", f"another {book} scores more points")
            case Ground.QUIETER:
                known = f"everyone knows already that you need {card}, so asking for it gives less away"
                return _Clauses(known, f"this tells everyone that you need {deck.show(worse.wanted)}")
            case Ground.SIGNAL:
                signal = f"asking for {card} tells your team that you do not have it"
                return _Clauses(signal, "another ask tells your team more about your hand")
            case Ground.UNFINISHED:
                exposed = f"would not finish the {book}, and everyone would see where it went"
                return _Clauses(f"winning {deck.show(worse.wanted)} {exposed}", f"winning this card {exposed}")
            case Ground.NEXT_PLAYER:
                kinder, harsher = (whom(self._names[grounds.next_player(one)]) for one in (better, worse))
                rather = f"the coach would rather give the turn to {kinder} than to {harsher}"
                return _Clauses(rather, f"the coach would rather not give the turn to {harsher}")
            case Ground.EVEN:
                return _Clauses(f"{self._asking(worse)} looks about as good", "this looks about as good as any ask")
            case Ground.HUNCH:
                if not grounds.fitted:
                    guess = "from the asks so far, the coach guesses that {} is easier to finish"
                    return _Clauses(guess.format(f"a {book} of {ours}"), guess.format(f"another {book}"))
                hunch = f"{self._asking(better)} tends to win more {book}s than {self._asking(worse)}"
                return _Clauses(hunch, f"another ask tends to win more {book}s")
            case _:
                assert_never(ground)

    def _sure_book(self, option: Option) -> str:
        if self._grounds.completes_book(option):
            return f"{self._at_a_glance(option)}, and that completes your {self._book}"
        rest = f"you can finish your {self._book} of {self._deck.many(option.rank)} without a miss"
        return f"{self._at_a_glance(option)}, and {rest}"

    def _likelier(self, better: Option, worse: Option) -> str:
        name, other, card = self._names[better.target], self._names[worse.target], self._deck.show(better.wanted)
        who = does(name, "is")
        if self._grounds.has_asked(better.target, better.rank):
            who = f"{does(name, 'has')} asked for {self._of_rank(better)}, and {verb(name, 'is')}"
        if better.wanted == worse.wanted:
            return f"{who} more likely than {whom(other)} to have {'one' if better.wanted == better.rank else 'it'}"
        rival = "" if name == other else f"{does(other, 'is')} to have "
        return f"{who} more likely to have {card} than {rival}{self._deck.show(worse.wanted)}"

    def _danger(self, option: Option) -> str:
        rival = self._grounds.next_player(option)
        threat = self._grounds.threat_from(rival)
        assert threat is not None
        whose = "you" if threat.holder == self._grounds.seat else whom(self._names[threat.holder])
        return f"lets {whom(self._names[rival])} take {self._deck.many(threat.rank)} that everyone saw go to {whose}"

    def _cannot(self, option: Option) -> str:
        any_of = "any " if option.wanted == option.rank else ""
        return f"cannot have {any_of}{asked_for(option.wanted, self._deck)}"

    def _asking(self, option: Option) -> str:
        return f"asking {whom(self._names[option.target])} for {asked_for(option.wanted, self._deck)}"

    def _of_rank(self, option: Option) -> str:
        """What someone who is in this rank has asked for: `nines`, or where asks name a card, `a nine`."""
        return self._deck.many(option.rank) if option.wanted == option.rank else self._deck.show(option.rank)

    def _counted(self, option: Option) -> str:
        """The mover's cards of this rank: `one nine`, `two nines`."""
        name = self._deck.one if option.held == 1 else self._deck.many
        return f"{in_words(option.held)} {name(option.rank)}"
