"""Finds the new books in a line that gives all of a player's books so far, as a list or as a number."""

import re
from collections import Counter

from referee.english import counted, does, whose
from referee.errors import LogError
from referee.events import Ask, Book, Deal, Draw, Gap
from referee.formats.card_lists import cards_in
from referee.formats.draft import Draft
from referee.formats.phrase_fields import Fields
from referee.model.vague import rank_asked
from referee.user_text import quoted


class BookTallies:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._game, self._deck = draft, draft.game, draft.game.deck
        self._last_counts: dict[str, tuple[int, int]] = {}
        """For each player: how many events there were after the last count, and how many books it gave."""

    def add_new_books(self, player: str, fields: Fields) -> None:
        key = fields.first_of("cards", "rank")
        if key is None and "got" not in fields:
            raise LogError(f"{quoted(fields.phrase)} needs {{cards}} or {{got}}, for the books so far.")
        if key:
            self._add(player, self._newly_listed(player, fields, key), fields.line)
            return
        books = fields.number("books")
        try:
            self._add(player, self._newly_counted(player, books), fields.line)
        finally:
            self._last_counts[player] = len(self._draft.events), books

    def _add(self, player: str, ranks: list[str], line: int) -> None:
        for rank in ranks:
            self._draft.add(Book(player, rank), line)

    def _recorded(self, player: str, since: int = 0) -> Counter[str]:
        events = self._draft.events[since:]
        return Counter(event.rank for event in events if isinstance(event, Book) and event.player == player)

    def _newly_listed(self, player: str, fields: Fields, key: str) -> list[str]:
        recorded, listed = self._recorded(player), self._books_in(fields.take(key))
        if left_out := list(recorded - listed):
            raise LogError(f"this leaves out {whose(player)} book of {self._deck.many(left_out[0])}.")
        if "got" in fields and fields.number("books") != listed.total():
            raise LogError(f"this lists {counted(listed.total(), 'book')}, and counts otherwise.")
        return list((listed - recorded).elements())

    def _books_in(self, text: str) -> Counter[str]:
        """A book is given by its rank, or by all its cards."""
        deck = self._deck
        ranks = [deck.names.find_rank(word) for word in re.split(r"[\s,;|\[\](){}]+", text) if word]
        if all(ranks):
            return Counter(filter(None, ranks))
        named = cards_in(text, deck)
        books = Counter(name for name in named if deck.is_rank(name))
        for rank, cards in Counter(deck.rank_of(name) for name in named if not deck.is_rank(name)).items():
            books[rank], odd = divmod(cards, self._game.asking_rules.cards_in_book(len(deck.sets[rank])))
            if odd:
                raise LogError(f"this lists {deck.some(rank, cards)}, which make no whole book.")
        return books

    def _newly_counted(self, player: str, books: int) -> list[str]:
        """A count says of what a new book is only if the player has gained cards of just one rank since the last."""
        unrecorded = books - self._recorded(player).total()
        if unrecorded < 0:
            raise LogError(f"by then {does(player, 'has')} {counted(-unrecorded, 'book')} more than this says.")
        if player in self._last_counts:
            since, before = self._last_counts[player]
            new = books - before - self._recorded(player, since).total()
            gains = self._ranks_gained(player, since)
            if len(gains) == 1 and (rank := gains.pop()):
                return [rank] * new
        if unrecorded and self._game.asking_rules.show_books != "automatic":
            fix = 'If books are never named, set show_books = "automatic" under [rules].'
            raise LogError(f"{does(player, 'has')} a new book, and the log does not show of what. {fix}")
        return []

    def _ranks_gained(self, player: str, since: int) -> set[str | None]:
        """None is a rank that is not known, such as that of a draw which the program does not print."""
        gains: set[str | None] = set()
        owes_a_draw = False
        for event in self._draft.events[since:]:
            match event:
                case Draw(card=card) if event.player == player:
                    gains.add(card and self._deck.rank_of(card))
                    owes_a_draw = False
                case Ask(wanted=wanted) if event.player == player:
                    if owes_a_draw:
                        gains.add(None)
                    if event.got:
                        gains.add(rank_asked(wanted, self._deck))
                    owes_a_draw = not event.got and self._has_stock()
                case Deal() | Gap():
                    gains.add(None)
        return gains | {None} if owes_a_draw else gains

    def _has_stock(self) -> bool:
        """Whether the draws that are printed leave any cards to draw."""
        draws = sum(isinstance(event, Draw) for event in self._draft.events)
        return sum(self._game.hand_sizes(0)) + draws < len(self._deck.cards)
