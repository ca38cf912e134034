"""Real games, dealt by the real dealer, whose positions can be stacked for the coach's arrays."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from referee.asking.coach.appraisal import Asks
from referee.asking.coach.listener import Listener
from referee.asking.coach.lots import innocence
from referee.asking.coach.outlook import Outlook, outlook, stacked
from referee.asking.dealer import Dealer
from referee.asking.replay import AskingReplay
from referee.asking.steps import Asking
from referee.engine.arrays import Floats, Ints, Mask
from referee.events import Ask, Claim
from referee.family.offers import ask_move, move_for
from referee.family.sight import PUBLIC
from referee.model.log import Log
from referee.study.simulation import empty_log


class Setting(NamedTuple):
    game: str
    players: int
    rules: Mapping[str, Any] = {}

    def log(self, random: Random) -> Log:
        return empty_log(self.game, self.players, random, self.rules, None)


class Game:
    def __init__(self, log: Log, habits: Floats, random: Random) -> None:
        self.dealer, self.public = Dealer(log, random, {}), AskingReplay(log, PUBLIC)
        self.listener = Listener(self.public, habits)
        self._advance()

    def _advance(self) -> None:
        seat = self.dealer.next_seat()
        self.seat, self.over = seat or 0, seat is None
        for event in self.dealer.events[len(self.public.entries) :]:
            self.public.apply(self.public.next_entry(event))
        self.listener.catch_up(self.public.story)

    def own_lots(self) -> list[int]:
        lots, places = [0] * len(self.public.deck.ranks), self.public.deck.places
        for rank, card in map(places.__getitem__, self.dealer.hands[self.seat]):
            lots[rank] += 1 if self.listener.lots.by_count else 1 << (card or 0)
        return lots

    def ask(self, target: int, rank: int, name: int) -> bool:
        """Says whether it hit."""
        deck, before = self.public.deck, len(self.dealer.events)
        wanted = deck.ranks[rank] if self.public.rules.bare_ranks else deck.sets[deck.ranks[rank]][name]
        self.dealer.play(self.seat, ask_move(self._player(0), self._player(target), wanted))
        self._advance()
        ask = self.dealer.events[before]
        return isinstance(ask, Ask) and bool(ask.got)

    def claim(self, rank: int, holders: Sequence[int]) -> None:
        name = self.public.deck.ranks[rank]
        named = dict(zip(self.public.deck.sets[name], map(self._player, holders), strict=True))
        self.dealer.play(self.seat, move_for(Claim(self._player(0), name, named), self.public.game))
        self._advance()

    def made_of_ranks(self, seat: int) -> Floats:
        """1 for each rank whose book the seat's side has, 0 for its rivals', and a half for any other."""
        made = np.full(len(self.public.deck.ranks), 0.5)
        for other, books in enumerate(self.public.outcome.books):
            made[[self.public.deck.places[rank][0] for rank in books if rank]] = other in self.public.side_of(seat)
        return made

    def _player(self, offset: int) -> str:
        return self.public.players[(self.seat + offset) % len(self.public.players)]


class Positions:
    """Some games of one setting, each as its mover sees it."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games, self.lots, self.rules = games, games[0].listener.lots, games[0].public.rules
        self.own: Ints = np.array([game.own_lots() for game in games])
        self.held: Ints = self.lots.counts[self.own]
        anything = np.ones(games[0].listener.weights[1:, :, 0].shape, bool)
        self.public: Outlook = stacked([outlook(game.listener, game.public, game.seat, anything) for game in games])
        possible = self.public.possible.copy()
        possible[:, 0] = self.own[..., None] == np.arange(len(self.lots.counts))
        self.outlook = self.public._replace(possible=possible)
        self.side = self.rules.side_of(0, self.outlook.sizes.shape[1])

    @cached_property
    def may_name(self) -> Mask:
        """By name and lot."""
        names = [None] if self.lots.by_count else range(self.lots.size)
        return np.array([innocence(self.lots, self.lots.size, self.rules, Asking(0, 0, 0, n)) == 1 for n in names])

    @cached_property
    def asks(self) -> Asks:
        targets = (self.outlook.sizes > 0) | (not self.rules.teams)
        targets[:, self.side] = False
        return Asks(*(targets[..., None, None] & self.may_name.T[self.own][:, None]).nonzero())
