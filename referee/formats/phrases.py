"""Another program's output, read with a phrase book."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial, partialmethod
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee import events, limits
from referee.english import from_words, listed
from referee.errors import LogError
from referee.events import Ask, Book, Cards, Deal, Draw, End, Event, Hand, Result, Reveal, Skip
from referee.formats.card_lists import answer_in, cards_in, is_lucky, plain_answer
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.pasted import as_shown
from referee.formats.phrase_book import PhraseBook
from referee.formats.remembered import players_in
from referee.model.log import Log
from referee.model.vague import is_vague, rank_asked, vague_in
from referee.user_text import folded, quoted

Fields = dict[str, str]


class _Question(NamedTuple):
    player: str
    target: str
    wanted: str
    line: int


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    book, begun = context.phrases, False
    assert book

    def starts(line: str) -> int | None:
        nonlocal begun
        actions, _ = book.match(line) or ((), {})
        earlier = 0 if begun and "start" in actions else None
        begun = begun or bool(actions)
        return earlier

    has_start = any("start" in phrase.actions for phrase in book.phrases)
    for first, game in games_in(map(as_shown, lines), starts if has_start else lambda _: None):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    book, draft = context.phrases, Draft(context, first)
    assert book
    draft.notes += book.notes
    names = {folded(name): player for name, player in book.settings.names.items()}
    matched = []
    for number, line in draft.numbered(lines):
        if match := book.match(line):
            actions, fields = match
            fields |= {
                key: names.get(folded(fields[key]), fields[key]) for key in ("player", "target") if key in fields
            }
            matched.append((number, actions, fields))
        elif len(line) > limits.PHRASE_LENGTH:
            cause = f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for matching a phrase."
            if book.settings.unmatched == "note":
                draft.note(cause, number)
            else:
                draft.faults.add(LogError(cause), number)
        elif book.settings.unmatched == "note":
            draft.note("matched no phrase, and ignored.", number)
        else:
            draft.faults.add(
                LogError(f'no phrase matches {quoted(line.strip())}. Add one, or list it under "ignore".'), number
            )
    _set_header(draft, book, [fields for _, actions, fields in matched if actions])
    reader = _Reader(draft, book)
    for number, actions, fields in matched:
        with draft.faults.at(number):
            reader.line = number
            for action in actions:
                getattr(reader, action)(fields)
    if reader.question:
        draft.note("the ask has no answer, so it is left out.", reader.question.line)
    return draft.finish()


def _set_header(draft: Draft, book: PhraseBook, lines: Sequence[Fields]) -> None:
    settings, context = book.settings, draft.context
    players = context.players or settings.players
    if not players:
        named = [fields[key] for key in ("player", "target") for fields in lines if key in fields]
        spellings = {folded(name): name for name in reversed(named)}
        players = [spellings[key] for key in dict.fromkeys(map(folded, named))]
        if 2 < len(players) <= limits.PLAYERS:
            draft.notes.append(f"The seating is taken from the order in which names appear: {listed(players)}.")
    header = {"game": context.game or settings.game, "players": list(players), "deck": settings.deck}
    draft.set_header(header | {"rules": settings.rules | dict(context.rules), "kept": settings.kept}, draft.first_line)


class _Reader:
    """Has a method for each action. A field that a phrase leaves out is taken from the lines before it."""

    def __init__(self, draft: Draft, book: PhraseBook) -> None:
        self.draft, self.game, self.deck = draft, draft.game, draft.game.deck
        self.line = draft.first_line
        self.question: _Question | None = None
        self._aliases = {folded(word): card for word, card in book.settings.cards.items()}
        self._player: str | None = None
        self._missed: Ask | None = None
        self._last_card: str | None = None

    def start(self, fields: Fields) -> None:
        """Games are cut apart before they are read."""

    def turn(self, fields: Fields) -> None:
        self._player = self._who(fields)

    def hand(self, fields: Fields) -> None:
        player, cards = self._who(fields), self._cards(fields["cards"])
        dealing = all(isinstance(event, Deal) and event.player != player for event in self.draft.events)
        self._add((Deal if dealing else Hand)(player, cards))

    def reveal(self, fields: Fields) -> None:
        self._add(Reveal(self._who(fields), self._cards(fields["cards"]), partial=True))

    def ask(self, fields: Fields) -> None:
        unanswered, self.question = self.question, None
        if unanswered:
            self.draft.faults.add(
                LogError("this ask gets no answer. Add a phrase for its hit or miss."), unanswered.line
            )
        players, target = self.game.players, fields.get("target")
        if target and len(players) == 2 and "player" not in fields:
            self._player = players[players.index(self.game.player(target)) - 1]
        else:
            self._player = self._who(fields)
        target = target or (players[players.index(self._player) - 1] if len(players) == 2 else "")
        self.question = _Question(self._player, target and self.game.player(target), self._wanted(fields), self.line)

    def _wanted(self, fields: Fields) -> str:
        text, names = self._spelt(fields["for"]), self.deck.names
        if vague := vague_in(text, self.deck, by_rank=self.game.rules.bare_ranks):
            return vague
        if not self.game.rules.bare_ranks:
            return names.lookup(text)
        return names.find_rank(text) or self.deck.rank_of(names.lookup(text))

    def hit(self, fields: Fields) -> None:
        question = self._answered(fields)
        if got := fields.pop("got", None):
            self._add_ask(question, answer_in(got if got.isdigit() else self._spelt(got), question.wanted, self.game))
        elif cards := fields.get("cards") or fields.get("card"):
            self._add_ask(question, self._cards(cards))
        else:
            self._add_ask(question, plain_answer(True, question.wanted, self.game))

    def miss(self, fields: Fields) -> None:
        question = self._answered(fields)
        self._add_ask(question, plain_answer(False, question.wanted, self.game))

    def _answered(self, fields: Fields) -> _Question:
        question, self.question = self.question, None
        if question is None:
            raise LogError("this is an answer, but no ask comes before it.")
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
        player, named = self._who(fields), fields.get("cards", fields.get("card"))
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

    def skip(self, fields: Fields) -> None:
        self._add(Skip(self._who(fields)))

    def winner(self, fields: Fields) -> None:
        self._add(Result((self._who(fields),)))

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

    def right(self, fields: Fields, outcome: Literal["right", "wrong", "misplaced"] = "right") -> None:
        self._add(events.Claim(self._who(fields), self._spelt(fields["rank"]), outcome=outcome))

    wrong, misplaced = partialmethod(right, outcome="wrong"), partialmethod(right, outcome="misplaced")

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
        return players_in(fields.get("player") or self._who(fields), self.game)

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
