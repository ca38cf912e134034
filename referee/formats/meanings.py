"""What each meaning of a phrase book adds to a log."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partialmethod
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee import events
from referee.english import counted, does, from_words, whose
from referee.errors import LogError
from referee.events import Ask, Book, Cards, Claim, Deal, Draw, End, Event, Hand, Result, Reveal, Skip
from referee.formats.card_lists import cards_in
from referee.formats.draft import Draft
from referee.formats.phrase_book import PhraseBook
from referee.formats.phrase_repeats import REPEATABLE, Details, Move, MoveBefore, moves_in, names_asked
from referee.formats.sentences import Sentences
from referee.model.luck import is_lucky
from referee.model.spelling import plain_answer
from referee.model.vague import is_vague, rank_asked, vague_in
from referee.user_text import folded, quoted

Fields = dict[str, str]
_ANSWERS = ("hit", "miss", "fish")
_BEFORE_AN_ANSWER = ("hand", "count", "booked", "books")
"""A program may print these between an ask and its answer."""


class _Question(NamedTuple):
    player: str
    target: str
    wanted: str
    line: int


class _LastMove(NamedTuple):
    """The last line with a move. `added` are the places of its events, or None if it could not be read."""

    line: int
    actions: tuple[str, ...]
    added: slice | None


class Meanings:
    """Has a method for each action. A field that a phrase leaves out is taken from the lines before it."""

    def __init__(self, draft: Draft, book: PhraseBook) -> None:
        self.draft, self.game, self.deck = draft, draft.game, draft.game.deck
        self._sentences = Sentences(draft.game)
        self.line = draft.first_line
        self.question: _Question | None = None
        self._settings = book.settings
        self._claim: tuple[Fields, int] | None = None
        """A claim that waits to be told how it came out, and its line."""
        self._aliases = {folded(word): card for word, card in book.settings.cards.items()}
        self._player: str | None = None
        self._counted_at: dict[str, int] = {}
        """How many events there were when each player's books were last counted."""
        self._missed: Ask | None = None
        self._last_card: str | None = None
        self._last_move: _LastMove | None = None

    def take(self, actions: tuple[str, ...], fields: Fields, line: int) -> None:
        """Do what one phrase means."""
        start, is_a_move = len(self.draft.events), any(action in REPEATABLE for action in actions)
        if is_a_move:  # This stands if the line turns out to be at fault.
            self._last_move = _LastMove(line, actions, None)
        self._act(actions, self._with_suit(fields), line)
        added = slice(start, len(self.draft.events))
        if is_a_move or moves_in(self.draft.events[added], self.deck):  # A list of books may hold a new one.
            self._last_move = _LastMove(line, actions, added)
        elif "gap" in actions:
            self._last_move = None

    def _act(self, actions: tuple[str, ...], fields: Fields, line: int) -> None:
        for action in actions:
            if self.question and self._settings.unanswered == "miss" and action not in _ANSWERS + _BEFORE_AN_ANSWER:
                self.line = self.question.line
                self.miss({})
            self.line = line
            getattr(self, "pass_turn" if action == "pass" else action)(fields)

    def repeat(self, meanings: Sequence[str], fields: Fields, line: int) -> None:
        """Check that a line says again what the last move was. It adds nothing."""
        last = self._last_move
        if last is None:
            raise LogError("this should repeat a move, but none comes before it. If it is a move, label it so.")
        if last.added is None:
            return  # That line has its own error.
        before = MoveBefore(self._moves_of(last.actions, last.added), last.line)
        before.repeated_as(meanings)  # The wrong kind of move makes a plainer error than a field that cannot be read.
        if not before.check(self._details(self._with_suit(fields), meanings), meanings, self.deck):
            self.draft.note("this repeat says more than the move before it, and only the move is kept.", line)

    def _moves_of(self, actions: tuple[str, ...], added: slice) -> list[Move]:
        """What the last line with a move did. That may be to ask or to claim, with the answer still to come."""
        if "ask" in actions and self.question:
            player, target, wanted, _ = self.question
            return [Move(("ask",), Details((player,), target=target or None, names=names_asked(wanted, self.deck)))]
        if "claim" in actions and self._claim:
            return [Move(("claim",), self._details(self._claim[0], actions))]
        new = self.draft.events[added]
        if "lucky" in actions and not any(isinstance(event, Draw) for event in new):  # It told of an earlier draw.
            new += [event for event in self.draft.events if isinstance(event, Draw)][-1:]
        return moves_in(new, self.deck)

    def _details(self, fields: Fields, meanings: Sequence[str]) -> Details:
        """All that the fields say, each read as it would be in a move with these meanings."""
        names = [
            name for key in ("for", "card", "rank") if key in fields for name in self._named(key, fields, meanings)
        ]
        cards = self._cards(fields["cards"]) if "cards" in fields else None
        number, got = None, fields.get("got")
        if got and "hit" in meanings and from_words(got) is None:
            answer = self._sentences.answer(self._spelt(got), self._last_ask().wanted)
            number, cards = (answer, cards) if isinstance(answer, int) else (None, answer)
        elif got:
            number = self._number(fields, "cards")
        return Details(
            players=self._all_who(fields) if "player" in fields else (),
            team=self._team(fields) if "team" in fields else (),
            target=self.game.player(fields["target"]) if "target" in fields else None,
            names=tuple(names),
            cards=cards,
            number=number,
            holders=self._holders(fields["holders"]) if fields.get("holders") else None,
            actual=self._holders(fields["actual"]) if fields.get("actual") else None,
        )

    def _named(self, key: str, fields: Fields, meanings: Sequence[str]) -> Cards:
        """The cards or ranks in the field `for`, `card` or `rank`."""
        if key == "for" or set(meanings) <= {"ask", "miss"}:
            return names_asked(self._wanted({"for": fields[key]}), self.deck)
        rank = self.deck.names.find_rank(self._spelt(fields[key])) if key == "rank" else None
        return (rank,) if rank else self._cards(fields[key])

    def _last_ask(self) -> Ask:
        return next(event for event in reversed(self.draft.events) if isinstance(event, Ask))

    def finish(self) -> None:
        if self.question:
            self.draft.pass_over("the ask has no answer, so it is left out.", self.question.line)
        if self._claim:
            self.draft.pass_over("the log does not say how the claim came out, so it is left out.", self._claim[1])

    def _with_suit(self, fields: Fields) -> Fields:
        """A `suit` goes with the rank that is printed apart from it. Together they name a card, or a half-suit."""
        if "suit" not in fields:
            return fields
        if not (key := next((key for key in ("for", "card", "rank") if key in fields), None)):
            raise LogError("this has a {suit}, and no {rank}, {card} or {for} to go with it.")
        name = self.deck.names.lookup(f"{self._spelt(fields[key])} {self._spelt(fields['suit'])}")
        others = {other: value for other, value in fields.items() if other != key}
        return others | {"card" if key == "rank" and not self.deck.is_rank(name) else key: name}

    def start(self, fields: Fields) -> None:
        """Games are cut apart before they are read."""

    def turn(self, fields: Fields) -> None:
        self._player = self._who(fields)

    def hand(self, fields: Fields) -> None:
        player, cards = self._who(fields), self._cards(fields["cards"])
        dealing = all(isinstance(event, Deal) and event.player != player for event in self.draft.events)
        self._add((Deal if dealing else Hand)(player, cards))

    def empty(self, fields: Fields) -> None:
        self._add(events.Counts({self._who(fields): 0}))

    def reveal(self, fields: Fields) -> None:
        self._add(Reveal(self._who(fields), self._cards(fields["cards"]), partial=True))

    def ask(self, fields: Fields) -> None:
        unanswered, self.question = self.question, None
        if unanswered:
            fix = 'Add a phrase for its hit or miss; or, if a miss prints nothing, unanswered = "miss".'
            self.draft.faults.add(LogError(f"this ask gets no answer. {fix}"), unanswered.line)
        players, target = self.game.players, fields.get("target")
        if target and len(players) == 2 and "player" not in fields:
            self._player = players[players.index(self.game.player(target)) - 1]
        else:
            self._player = self._who(fields)
        target = target or (players[players.index(self._player) - 1] if len(players) == 2 else "")
        self.question = _Question(self._player, target and self.game.player(target), self._wanted(fields), self.line)

    def _wanted(self, fields: Fields) -> str:
        text, names = self._spelt(fields.get("for") or fields.get("card") or fields["rank"]), self.deck.names
        if vague := vague_in(text, self.deck, by_rank=self.game.rules.bare_ranks):
            return vague
        if not self.game.rules.bare_ranks:
            return names.lookup(text)
        return names.find_rank(text) or self.deck.rank_of(names.lookup(text))

    def hit(self, fields: Fields) -> None:
        question = self._answered(fields)
        if got := fields.pop("got", None):
            self._add_ask(question, self._sentences.answer(got if got.isdigit() else self._spelt(got), question.wanted))
        elif cards := fields.get("cards") or fields.get("card"):
            self._add_ask(question, self._cards(cards))
        else:
            self._add_ask(question, plain_answer(True, question.wanted, self.game))

    def miss(self, fields: Fields) -> None:
        question = self._answered(fields)
        self._add_ask(question, plain_answer(False, question.wanted, self.game))

    def fish(self, fields: Fields) -> None:
        """The same words stand for a miss with its draw, and for a refill."""
        if asked := self.question:
            self.miss({key: value for key, value in fields.items() if key == "target"})
        self.draw({"player": asked.player} | fields if asked else fields)

    def _answered(self, fields: Fields) -> _Question:
        question, self.question = self.question, None
        if question is None:
            raise LogError('this is an answer, but no ask comes before it. If a refill prints so too, call it "fish".')
        target = self.game.player(fields["target"]) if "target" in fields else question.target
        if not target or question.target not in ("", target):
            raise LogError(f"the ask at line {question.line} and this answer must name one {{target}} between them.")
        if "for" in fields and self._wanted(fields) != question.wanted:
            raise LogError(f"this answers an ask for {quoted(fields['for'])}, and line {question.line} asks otherwise.")
        return question._replace(target=target)

    def _add_ask(self, question: _Question, got: Cards | int) -> None:
        # The ask is cited by its own line, unless something else was recorded before the answer came.
        line = question.line if not self.draft.lines or self.draft.lines[-1] <= question.line else self.line
        self.draft.add(ask := Ask(question.player, question.target, question.wanted, got), line)
        self._missed, self._last_card = None if got else ask, rank_asked(ask.wanted, self.deck) if got else None

    def draw(self, fields: Fields) -> None:
        player, named = self._who(fields), fields.get("cards", fields.get("card", fields.get("rank")))
        unseen = self._number(fields, "cards to draw")
        for card in [None] * unseen if named is None else self._cards(named):
            missed, self._missed, self._last_card = self._missed, None, card
            # A program that prints the lucky card has shown it.
            self._add(Draw(player, card, shown=bool(missed and is_lucky(Draw(player, card), missed, self.game))))

    def lucky(self, fields: Fields) -> None:
        ask = next((event for event in reversed(self.draft.events) if isinstance(event, Ask)), None)
        if ask is None or ask.got:
            raise LogError("this is a lucky draw, but no miss comes before it.")
        if is_vague(ask.wanted, self.deck) and not fields.keys() & {"card", "cards"}:
            raise LogError("this is a lucky draw, but neither it nor the ask says of what. Give it a {card}.")
        if self._missed:
            self.draw({"card": self._missed.wanted} | fields)
        at = next(i for i in count(-1, -1) if isinstance(self.draft.events[i], Ask | Draw))
        if isinstance(draw := self.draft.events[at], Draw):
            self._last_card = draw.card or ask.wanted
            self.draft.events[at] = replace(draw, card=self._last_card, shown=True)

    def book(self, fields: Fields) -> None:
        player = self._who(fields)
        if "rank" in fields:
            self._add(Book(player, self._spelt(fields["rank"])))
        elif "cards" in fields and (cards := self._cards(fields["cards"])):
            self._add(Book(player, self.deck.rank_of(cards[0]), cards))
        elif card := self._spelt(fields["card"]) if "card" in fields else self._last_card:
            self._add(Book(player, self.deck.rank_of(self.deck.names.lookup(card))))
        else:
            raise LogError("this is a book, but neither it nor the line before says of what. Give it a {rank}.")

    def booked(self, fields: Fields) -> None:
        """All of a player's books so far, as a list or a number. Those that are new have just been made."""
        player = self._who(fields)
        made = Counter(event.rank for event in self.draft.events if isinstance(event, Book) and event.player == player)
        if "got" in fields:
            new = self._newly_counted(player, self._number(fields, "books") - made.total())
        elif (listed := self._books_in(fields.get("cards") or fields.get("rank", ""))) >= made:
            new = list((listed - made).elements())
        else:
            raise LogError(f"this leaves out {whose(player)} book of {self.deck.many(next(iter(made - listed)))}.")
        for rank in new:
            self._add(Book(player, rank))

    def _books_in(self, text: str) -> Counter[str]:
        """A book is given by its rank, or by all its cards."""
        words = [word for word in re.split(r"[\s,;|\[\](){}]+", self._spelt(text)) if word]
        if words and all(ranks := list(map(self.deck.names.find_rank, words))):
            return Counter(filter(None, ranks))
        named = self._cards(text)
        books = Counter(name for name in named if self.deck.is_rank(name))
        for rank, cards in Counter(self.deck.rank_of(name) for name in named if not self.deck.is_rank(name)).items():
            books[rank], odd = divmod(cards, self.game.asking_rules.cards_in_book(len(self.deck.sets[rank])))
            if odd:
                raise LogError(f"this lists {self.deck.some(rank, cards)}, which make no whole book.")
        return books

    def _newly_counted(self, player: str, more: int) -> list[str]:
        """A count says of what a new book is only if the player has gained cards of just one rank since the last."""
        since, self._counted_at[player] = self._counted_at.get(player), len(self.draft.events)
        if more < 0:
            raise LogError(f"by then {does(player, 'has')} {counted(-more, 'book')} more than this says.")
        gains = {rank for event in self.draft.events[since:] for rank in self._ranks_gained(event, player)}
        if more and since is not None and len(gains) == 1 and (rank := gains.pop()):
            return [rank] * more
        if more and self.game.asking_rules.show_books != "automatic":
            fix = 'If books are never named, set show_books = "automatic" under [rules].'
            raise LogError(f"{does(player, 'has')} a new book, and the log does not show of what. {fix}")
        return []

    def _ranks_gained(self, event: Event, player: str) -> list[str | None]:
        """None is a rank that is not known."""
        match event:
            case Draw(card=card) if event.player == player:
                return [card and self.deck.rank_of(card)]
            case Ask(wanted=wanted) if event.player == player and event.got:
                return [rank_asked(wanted, self.deck)]
            case Deal() | events.Gap():
                return [None]
        return []

    def pass_turn(self, fields: Fields) -> None:
        self._add(events.PassTurn(self._who(fields), self.game.player(fields["target"])))

    def skip(self, fields: Fields) -> None:
        self._add(Skip(self._who(fields)))

    def winner(self, fields: Fields) -> None:
        self._add(Result(self._team(fields) if "team" in fields else (self._who(fields),)))

    def end(self, fields: Fields) -> None:
        self._add(End())

    def gap(self, fields: Fields) -> None:
        self._missed = self._last_card = None
        self._add(events.Gap())

    def count(self, fields: Fields) -> None:
        self._add(events.Counts({self._who(fields): self._number(fields, "cards")}))

    def books(self, fields: Fields) -> None:
        """Totals that follow each other make one result."""
        books = {self._who(fields): self._number(fields, "books")}
        last = self.draft.events[-1] if self.draft.events else None
        if isinstance(last, Result) and books.keys().isdisjoint(last.books or {}):
            self.draft.events[-1] = replace(last, books=(last.books or {}) | books)
        else:
            self._add(Result(books=books))

    def claim(self, fields: Fields) -> None:
        waiting, self._claim = self._claim, (fields, self.line)
        if waiting:
            cause = "this claim is never called right, wrong or misplaced. If it is always right, call it claim-right."
            self.draft.faults.add(LogError(cause), waiting[1])

    def right(self, fields: Fields, outcome: Literal["right", "wrong", "misplaced"] = "right") -> None:
        (earlier, line), self._claim = self._claim or ({}, self.line), None
        fields = fields | earlier
        holders, actual = (self._holders(fields[key]) if fields.get(key) else None for key in ("holders", "actual"))
        if not (
            name := self._spelt(fields["rank"]) if "rank" in fields else holders and self.deck.rank_of(min(holders))
        ):
            raise LogError("this is a claim, but neither it nor the line before says of what. Give it a {rank}.")
        claim = Claim(set=name, team=self._team(fields)) if "team" in fields else Claim(self._who(fields), name)
        if holders and (outcome == "right" or actual):
            claim = replace(claim, holders=holders, actual=actual)
            if (claim.true_holders == holders) != (outcome == "right"):
                raise LogError(f"this calls the claim {outcome}, and its holders show otherwise.")
        else:
            claim = replace(claim, outcome=outcome)
            if holders or actual:
                self.draft.note("a claim keeps its holders only with both those named and the actual ones.", line)
        self.draft.add(claim, line if not self.draft.lines or self.draft.lines[-1] <= line else self.line)

    wrong, misplaced = partialmethod(right, outcome="wrong"), partialmethod(right, outcome="misplaced")

    def _holders(self, text: str) -> dict[str, str]:
        """`Ann 2C 3C, Cat 4C` or `{2C: Ann, 3C: Ann}`. Cards with no name beside them go with the name before."""
        names = {folded(name): name for name in self.game.players}
        names |= {folded(word): name for word, name in self._settings.names.items()}
        a_name = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len)[::-1]), re.I)
        holders: dict[str, str] = {}
        holder = None
        for part in re.split("[,;]", text):
            found = a_name.findall(part)
            if len(found) > 1 or not (holder := names[folded(found[0])] if found else holder):
                raise LogError(f"{quoted(part.strip())} should be one name, and the cards that go with it.")
            for card in self._cards(re.sub(r"(?i)[{}:=]|\b(?:has|had|holds|held|with)\b", " ", a_name.sub(" ", part))):
                if holders.setdefault(card, self.game.player(holder)) != self.game.player(holder):
                    raise LogError(f"{self.deck.show(card)} is given two holders.")
        return holders

    def _team(self, fields: Fields) -> tuple[str, ...]:
        """The field names any of its members."""
        return self.game.side_of(self._sentences.players(fields["team"])[0])

    def wins(self, fields: Fields) -> None:
        self._add(events.Outcome(winners=self._all_who(fields)))

    def loses(self, fields: Fields) -> None:
        lives = self._number(fields, "lives") if "got" in fields else None
        self._add(events.Outcome(losers=self._all_who(fields), lives=lives))

    def round(self, fields: Fields) -> None:
        self._add(events.Round())

    def _number(self, fields: Fields, of: str) -> int:
        if (number := from_words(fields.get("got", "1"))) is None or number > len(self.deck.cards):
            raise LogError(f"{quoted(fields['got'])} is no number of {of}.")
        return number

    def _all_who(self, fields: Fields) -> tuple[str, ...]:
        return self._sentences.players(fields.get("player") or self._who(fields))

    def _add(self, event: Event) -> None:
        self.draft.add(event, self.line)

    def _who(self, fields: Fields) -> str:
        if player := self.game.player(fields["player"]) if "player" in fields else self._player:
            return player
        raise LogError("neither this line nor any before it says whose move it is. Give the phrase a {player}.")

    def _spelt(self, text: str) -> str:
        """The text with the program's own words for cards put into ours."""
        if folded(text) in self._aliases:
            return self._aliases[folded(text)]
        return re.sub(r"\w+", lambda word: self._aliases.get(folded(word[0]), word[0]), text)

    def _cards(self, text: str) -> Cards:
        return cards_in(self._spelt(text), self.deck)
