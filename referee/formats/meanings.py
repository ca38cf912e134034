"""What each meaning of a phrase book adds to a log."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from referee import events
from referee.english import from_words, whose
from referee.errors import LogError
from referee.events import Ask, Book, Cards, Deal, Draw, End, Event, Hand, Result, Reveal, Skip
from referee.formats.draft import Draft
from referee.formats.phrase_asks import Asks, Question
from referee.formats.phrase_book import ANSWERS, MOVES, Match, PhraseBook
from referee.formats.phrase_checks import PrintedDraw, check_asks_name_ranks, check_draws_are_not_echoes
from referee.formats.phrase_claims import Claims
from referee.formats.phrase_fields import Fields, Vocabulary
from referee.formats.phrase_repeats import Details, Move, RecentMoves, moves_in, names_asked
from referee.formats.phrase_tallies import BookTallies
from referee.model.luck import is_lucky
from referee.model.vague import is_vague, rank_asked
from referee.user_text import quoted

_DRAWS = ("fish", "draw", "lucky")
_BEFORE_AN_ANSWER = ("hand", "count", "booked", "books")
"""A program may print these between an ask and its answer."""


class Meanings:
    """Has an `_on_` method for each action. A field that a phrase leaves out is taken from the lines before it."""

    def __init__(self, draft: Draft, book: PhraseBook) -> None:
        self._draft, self._game, self._deck = draft, draft.game, draft.game.deck
        self._vocabulary = Vocabulary.of(book, draft.game)
        self._misses_in_silence = book.settings.unanswered == "miss"
        self._asks, self._claims, self._tallies = Asks(draft), Claims(draft, self._player_on_turn), BookTallies(draft)
        self._recent = RecentMoves(self._deck)
        self._draws_printed: dict[str, list[PrintedDraw]] = defaultdict(list)
        self._player: str | None = None
        self._taken_for_a_miss: Question | None = None
        """The ask that nothing answered, while the action that shows that is in hand."""
        self._missed: Ask | None = None
        """The last ask, if it missed and no draw has followed."""
        self._last_card: str | None = None

    def take(self, match: Match, line: int) -> None:
        """Do what one phrase means."""
        start = len(self._draft.events)
        try:
            fields = Fields(match, line, self._vocabulary)
            for action in fields.each_action():
                self._miss_unless_answered(action)
                getattr(self, f"_on_{action}")(fields)
        except LogError:
            if any(action in MOVES for action in match.actions):
                self._recent.add_unreadable()
            raise
        if not {"ask", "claim", "round", "gap"}.isdisjoint(match.actions):
            self._recent.clear()
        self._recent.add(self._moves_made(match.actions, start), line)
        if match.actions not in (("start",), ("round",)):
            for key in fields.left_over():
                unread = f"nothing is made of {{{key}}} in {quoted(match.phrase)}."
                self._draft.note(f"{unread} If it does not matter, write {{any}} in its place.", line)

    def repeat(self, match: Match, line: int) -> None:
        """Check that a line says again what a recent move was. It adds nothing."""
        meanings = [action for action in match.actions if action != "repeat"]
        if not self._recent.has_it_all(Fields(match, line, self._vocabulary), meanings):
            self._draft.note("this repeat says more than the move before it, and only the move is kept.", line)

    def finish(self) -> None:
        if self._asks.waiting:
            self._draft.pass_over("the ask has no answer, so it is left out.", self._asks.waiting.line)
        if self._claims.waiting:
            self._draft.pass_over("the log does not say how the claim came out, so it is left out.", self._claims.line)
        check_asks_name_ranks(self._asks.printed, self._draft)
        for phrase, draws in self._draws_printed.items():
            check_draws_are_not_echoes(phrase, draws, self._draft)

    def _miss_unless_answered(self, action: str) -> None:
        question, self._taken_for_a_miss = self._asks.waiting, None
        if question and self._misses_in_silence and action not in ANSWERS + _BEFORE_AN_ANSWER:
            self._on_miss(Fields(Match(("miss",), {}), question.line, self._vocabulary))
            self._taken_for_a_miss = question

    def _moves_made(self, actions: Sequence[str], start: int) -> list[Move]:
        """What a line has done, from this event on. That may be to ask or to claim, with the answer still to come."""
        if "ask" in actions and self._asks.waiting:
            player, target, wanted, *_ = self._asks.waiting
            return [Move(("ask",), Details((player,), target=target, names=names_asked(wanted, self._deck)))]
        if "claim" in actions and self._claims.waiting:
            return [Move(("claim",), self._claims.waiting)]
        new = self._draft.events[start:]
        if "ask" in actions:  # Any ask before this line's own is one that had no answer.
            del new[: max(at for at, event in enumerate(new) if isinstance(event, Ask))]
        for action, kind in (("lucky", Draw), ("hit", Ask)):  # These can add to an event that is there already.
            if action in actions and not any(isinstance(event, kind) for event in new):
                new += [event for event in self._draft.events if isinstance(event, kind)][-1:]
        return moves_in(new, self._deck)

    # How things stand

    def _on_start(self, fields: Fields) -> None:
        """Games are cut apart before they are read."""

    def _on_turn(self, fields: Fields) -> None:
        self._player = self._who(fields)

    def _on_hand(self, fields: Fields) -> None:
        player, cards = self._who(fields), fields.cards("cards")
        dealing = all(isinstance(event, Deal) and event.player != player for event in self._draft.events)
        self._add((Deal if dealing else Hand)(player, cards), fields)

    def _on_empty(self, fields: Fields) -> None:
        self._add(events.Counts({self._who(fields): 0}), fields)

    def _on_count(self, fields: Fields) -> None:
        self._add(events.Counts({self._who(fields): fields.number("cards")}), fields)

    def _on_reveal(self, fields: Fields) -> None:
        self._add(Reveal(self._who(fields), fields.cards("cards"), partial=True), fields)

    def _on_gap(self, fields: Fields) -> None:
        self._missed = self._last_card = None
        self._add(events.Gap(), fields)

    # Asks and answers

    def _on_ask(self, fields: Fields) -> None:
        self._player = fields.player() or self._asks.other_of_two(fields.player("target")) or self._who(fields)
        self._asks.ask(self._player, fields, self._taken_for_a_miss)

    def _on_hit(self, fields: Fields) -> None:
        self._after(self._asks.hit(fields))

    def _on_miss(self, fields: Fields) -> None:
        self._after(self._asks.miss(fields, then_draws=any(action in _DRAWS for action in fields.later)))

    def _on_fish(self, fields: Fields) -> None:
        """The same words stand for a miss with its draw, and for a refill."""
        if self._asks.waiting:
            self._after(self._asks.miss(fields, then_draws=True))
        self._on_draw(fields)

    def _after(self, ask: Ask) -> None:
        self._player = ask.player
        self._missed = None if ask.got else ask
        self._last_card = rank_asked(ask.wanted, self._deck) if ask.got else None

    # Draws

    def _on_draw(self, fields: Fields) -> None:
        missed = self._missed
        if missed and fields.player("target") == missed.target:  # `Ben sends you fishing`
            player = fields.player() or missed.player
        else:
            player = self._who(fields)
        if missed and "for" in fields and fields.wanted(fields.peek("for")) == missed.wanted:
            fields.take("for")
        key = fields.with_cards("cards", "card", "rank")
        cards = fields.cards(key) if key else (None,) * fields.number("cards to draw")
        if "got" in fields and from_words(fields.peek("got")) == len(cards):
            fields.take("got")
        for card in cards:
            self._add_draw(player, card, fields)

    def _add_draw(self, player: str, card: str | None, fields: Fields) -> None:
        """A program that prints the lucky card has shown it."""
        missed, self._missed, self._last_card = self._missed, None, card
        if card and "lucky" not in fields.actions:
            was_asked = missed is not None and self._deck.answers(card, missed.wanted)
            printed = PrintedDraw(fields.line, player, len(self._draft.events), was_asked)
            self._draws_printed[fields.phrase].append(printed)
        draw = Draw(player, card)
        self._add(replace(draw, shown=missed is not None and is_lucky(draw, missed, self._game)), fields)

    def _on_lucky(self, fields: Fields) -> None:
        """The draw may have had a line of its own already."""
        played = self._draft.events
        ask = next((event for event in reversed(played) if isinstance(event, Ask | events.Gap)), None)
        if not isinstance(ask, Ask) or ask.got:
            raise LogError("this is a lucky draw, but no miss comes before it.")
        if fields.player() not in (None, ask.player):
            raise LogError(f"this is a lucky draw, but the miss before it is {whose(ask.player)}.")
        if self._missed:
            self._add_draw(ask.player, None, fields)
        asked_at = max(at for at, event in enumerate(played) if event is ask)
        at, draw = next((at, one) for at, one in enumerate(played) if at > asked_at and isinstance(one, Draw))
        self._last_card = self._lucky_card(ask, draw, fields)
        played[at] = replace(draw, card=self._last_card, shown=True)

    def _lucky_card(self, ask: Ask, draw: Draw, fields: Fields) -> str:
        key = fields.with_cards("card", "cards", "rank", "for")
        named: Cards = (draw.card,) if draw.card else ()
        if key:
            named += (fields.wanted(fields.take(key)),) if key == "for" else fields.cards(key)
        if is_vague(ask.wanted, self._deck) and not named:
            raise LogError("this is a lucky draw, but neither it nor the ask says of what. Give it a {card}.")
        if not is_vague(ask.wanted, self._deck):
            named += (ask.wanted,)
        card = min(named, key=self._deck.is_rank)  # With its suit, if any line has that.
        if not all(self._deck.answers(card, name) for name in named):
            raise LogError("this is a lucky draw, but what was drawn is not what was asked for.")
        return card

    # Books and claims

    def _on_book(self, fields: Fields) -> None:
        deck, player = self._deck, self._who(fields)
        cards = fields.cards("cards") if "cards" in fields else ()
        ranks = {fields.rank(key) for key in fields.among("rank", "for", "card")} | set(map(deck.rank_of, cards[:1]))
        if not ranks and self._last_card:
            ranks = {deck.rank_of(self._last_card)}
        if not ranks:
            raise LogError("this is a book, but neither it nor the line before says of what. Give it a {rank}.")
        if len(ranks) > 1:
            raise LogError("this is one book, and its fields name different ranks.")
        (rank,) = ranks
        says_only_the_rank = cards == (rank,) * fields.book_size(rank)  # `all four 3s`
        self._add(Book(player, rank, cards if cards and not says_only_the_rank else None), fields)

    def _on_booked(self, fields: Fields) -> None:
        self._tallies.add_new_books(self._who(fields), fields)

    def _on_claim(self, fields: Fields) -> None:
        self._claims.claim(fields)

    def _on_right(self, fields: Fields) -> None:
        self._claims.settle(fields, "right")

    def _on_wrong(self, fields: Fields) -> None:
        self._claims.settle(fields, "wrong")

    def _on_misplaced(self, fields: Fields) -> None:
        self._claims.settle(fields, "misplaced")

    # Turns and results

    def _on_pass(self, fields: Fields) -> None:
        target = fields.player("target")
        assert target
        self._add(events.PassTurn(fields.player() or self._player_on_turn(), target), fields)

    def _on_skip(self, fields: Fields) -> None:
        self._add(Skip(self._who(fields)), fields)

    def _on_winner(self, fields: Fields) -> None:
        self._add(Result(fields.team() or self._all_who(fields)), fields)

    def _on_books(self, fields: Fields) -> None:
        """Totals that follow each other make one result."""
        books, played = {self._who(fields): fields.number("books")}, self._draft.events
        last = played[-1] if played else None
        if isinstance(last, Result) and books.keys().isdisjoint(last.books or {}):
            played[-1] = replace(last, books=(last.books or {}) | books)
        else:
            self._add(Result(books=books), fields)

    def _on_wins(self, fields: Fields) -> None:
        self._add(events.Outcome(winners=self._all_who(fields)), fields)

    def _on_loses(self, fields: Fields) -> None:
        lives = fields.number("lives") if "got" in fields else None
        self._add(events.Outcome(losers=self._all_who(fields), lives=lives), fields)

    def _on_round(self, fields: Fields) -> None:
        self._add(events.Round(), fields)

    def _on_end(self, fields: Fields) -> None:
        self._add(End(), fields)

    # What they all use

    def _add(self, event: Event, fields: Fields) -> None:
        self._draft.add(event, fields.line)

    def _who(self, fields: Fields) -> str:
        player = fields.player()
        if player is None and "target" in fields and {"ask", *ANSWERS}.isdisjoint(fields.actions):
            raise LogError(f"{quoted(fields.phrase)} has a {{target}}, but whoever it is about is its {{player}}.")
        return player or self._player_on_turn()

    def _all_who(self, fields: Fields) -> tuple[str, ...]:
        return fields.players() or (self._who(fields),)

    def _player_on_turn(self) -> str:
        if self._player is None:
            raise LogError("neither this line nor any before it says whose move it is. Give the phrase a {player}.")
        return self._player
