"""Practice at an exchange or passing game."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from referee.english import does, listed, opening, verb, whom
from referee.errors import LogError
from referee.events import (
    Barter,
    Buy,
    Call,
    Cards,
    Deal,
    Discard,
    Draw,
    Event,
    Knock,
    Pass,
    PassCards,
    Round,
    Swap,
    Take,
    name_of,
)  # fmt: skip
from referee.families import family_of
from referee.family.lesson import Lesson
from referee.family.replay import is_unseen
from referee.family.sight import EVERYTHING, PUBLIC
from referee.matches.bots import MatchBot, hand_after
from referee.matches.dealer import Choice, MatchDealer
from referee.matches.rankings import RANKINGS
from referee.matches.replay import MatchReplay
from referee.matches.scene import SPARE
from referee.model.log import Log
from referee.model.narration import tell
from referee.study.practice.practice import Practice, Turn
from referee.user_text import folded

_WHOLE_SPARE = re.compile(r"take(?: the spare| the discard| it)?|swap all")
_PARTING = re.compile(r"^(?:pass|give|barter|put|discard) ")


class MatchPractice(Practice):
    """A hand that wins is shown, called or signalled for the player. Who follows a signal last is drawn by lot."""

    def _take_up(self, log: Log, told: int) -> None:
        family = family_of(self.game.rules)
        replay = family.replay(self._empty, EVERYTHING)
        assert isinstance(replay, MatchReplay)
        self._replay, self._teacher = replay, family.teacher(self._empty, self._sight, 0)
        self._dealer = MatchDealer(replay, self._random, person=self._seat)
        self._news: list[str | Lesson] = []
        for event in log.events[:told]:
            self._apply(event)
        for event in log.events[told:]:
            self._record(event)
        between_choices = replay.ended_at is not None or any(map(replay.scene.unknown, replay.in_play))
        if log.events and between_choices and not self.is_over:
            raise LogError("the game does not stop at a move of yours, so it cannot be resumed.", log.source)
        self._match = self._dealer.match()
        self._go_on(None)

    def _is_my_move(self, event: Event) -> bool:
        if PassCards in self.game.rules.events:
            return isinstance(event, PassCards) and self.player in event.cards
        return (
            isinstance(event, Swap | Pass | Knock | Buy | Barter | Call | Draw | Take | Discard)
            and event.player == self.player
        )

    @property
    def is_over(self) -> bool:
        return self._dealer.is_over

    def log(self) -> Log:
        return self._log

    def undo(self) -> None:
        """A buy or a barter that still lacks its card is simply dropped."""
        if self._half_made:
            self._take_up(self._log, told=len(self._log.events))
        else:
            super().undo()

    # What happens

    def _go_on(self, answer: Event | str | None) -> None:
        """Play as far as the player's next choice. Only then is the log fit to be saved."""
        before, self._choice = self._replay.at, Choice()
        try:
            step = self._match.send(answer)
            while not isinstance(step, Choice):
                self._record(step)
                step = next(self._match)
            self._choice = step
        except StopIteration:
            self._news += self._result()
        self._half_made = answer is not None and self._replay.at == before
        self._log = self._empty.extended(*(entry.event for entry in self._replay.entries))

    def _record(self, event: Event) -> None:
        replay, playing = self._replay, self._seat in self._replay.in_play
        seen = replay.seen(event, self._sight)
        if isinstance(event, Round):
            self._news += self._result()
        if self._coached and isinstance(event, Swap | Discard) and event.player == self.player:
            self._news += self._teacher.teach(entry := replay.next_entry(event))
            replay.apply(entry)
            return
        self._apply(event)
        if playing and self._seat not in replay.in_play:
            self._news.append("You are out, and the others play on.")
        elif playing and not (is_unseen(seen) or isinstance(seen, Deal)):
            self._news.append(f"{self._telling(seen)}.")

    def _apply(self, event: Event) -> None:
        self._teacher.watchers[PUBLIC].apply(entry := self._replay.next_entry(event))
        self._replay.apply(entry)

    def _telling(self, seen: Event) -> str:
        if not isinstance(seen, PassCards):
            return tell(seen, self.game.deck)
        cards, show = dict(seen.cards), self.game.deck.show
        passes = f"{does(self.player, 'passes')} {show(cards.pop(self.player))}"
        ((giver, card),) = cards.items()
        return opening(f"{passes}, and {verb(self.player, 'gets')} {show(card)} from {whom(giver)}")

    def _result(self) -> list[str]:
        """How the deal that has just ended came out."""
        earlier = len(self._replay.outcome.deals)
        scored = self._replay.standing().deals[earlier:]
        return [f"Deal {earlier + 1}: {deal.explanation}" for deal in scored] or ["Nobody wins this deal."]

    def until_my_turn(self) -> Iterator[str | Lesson]:
        news, self._news = self._news, []
        return iter(news)

    # The player's turn

    @property
    def _hand(self) -> Cards:
        return self._replay.scene.known(self._seat)

    @property
    def _spare(self) -> Cards:
        """Nothing while it is face down, since the dealer has not chosen its cards by then."""
        return self._replay.scene.known(SPARE)

    def turn(self) -> Turn:
        has_pile, hand = Take in self.game.rules.events, max(self._hand, self._choice.cards, key=len)
        spare = {"The discard" if has_pile else "The spare": self._shown(self._spare)} if self._spare else {}
        return Turn({"Your hand": self._with_worth(hand)} | spare, self._choice.cue)

    def _with_worth(self, hand: Cards) -> str:
        rules = self._replay.rules
        shown_down = rules.ranking and Knock in rules.events and len(hand) == rules.hand_size
        return self._shown(hand) + (f" ({RANKINGS[rules.ranking].worth(hand).name})" if shown_down else "")

    def how_to_move(self) -> str:
        examples = {card: card for card in self._choice.cards[:1]}
        for move in self._choice.moves:
            entry = self._entry_for(move)
            examples.setdefault(move.call if isinstance(move, Call) else entry.split()[0], entry)
        entries = (f'"{entry.lower()}"' for entry in examples.values())
        return f"Type a move like {listed(entries, 'or')}."

    def _entry_for(self, move: Event) -> str:
        match move:
            case Swap(give=tuple(give), take=tuple(take)) if len(give) < len(self._hand):
                return f"swap {' '.join(give)} for {' '.join(take)}"
            case Swap():
                return "take the spare"
            case Call(call=call, against=against):
                return f"call {call.replace('-', ' ')}" + (f" against {against}" if against else "")
        return name_of(move)

    def play(self, entry: str) -> None:
        deck, moves, cards = self.game.deck, self._choice.moves, self._choice.cards
        if cards and (card := deck.names.find(_PARTING.sub("", folded(entry)))):
            self._go_on(self._held(card, cards))
            return
        move = self._taking(moves) if _WHOLE_SPARE.fullmatch(folded(entry)) else self._read(entry)
        if isinstance(move, Barter) and Barter(self.player) in moves and move.give and not move.take:
            card = self._held("".join(move.give), self._hand)
            self._go_on(Barter(self.player))
            self._go_on(card)
            return
        if isinstance(move, Swap) and move.player == self.player:
            move = self._in_full(move)
        if move not in moves:
            raise LogError(f"you cannot do that now. {self.how_to_move()}")
        self._go_on(move)

    def _taking(self, moves: Sequence[Event]) -> Event:
        """All that lies face up: the top discard, or the spare."""
        return next((move for move in moves if isinstance(move, Take)), Swap(self.player, None))

    def _in_full(self, swap: Swap) -> Swap:
        """The swap as the replay lists it: with every card named, and in order."""
        give = [self._held(card, self._hand) for card in swap.give or self._hand]
        take = self._spare if swap.take is None else swap.take
        if missing := [card for card in take if card not in self._spare]:
            there = f"{self.game.deck.show(missing[0])} is not in the spare" if self._spare else "no spare is face up"
            raise LogError(f"{there}. {self.how_to_move()}")
        return replace(swap, give=tuple(sorted(give)), take=tuple(sorted(take)) or None)

    def _held(self, card: str, cards: Cards) -> str:
        if self.game.deck.is_rank(card):
            raise LogError(f"say which card, like {cards[0].lower()}.")
        if card in self._hand and card not in cards:
            raise LogError(f"you have just taken {self.game.deck.show(card)}, so discard another.")
        if card not in cards:
            raise LogError(f"you do not hold {self.game.deck.show(card)}.")
        return card

    def hint(self) -> str:
        """What a bot would do. It looks no further than the next hand."""
        bot, (moves, cards, _, invited) = MatchBot(self._replay.rules, Random(0)), self._choice
        if invited:
            return f'A sign nearly always means {self._replay.rules.goal.name}: "{self._entry_for(invited).lower()}".'
        if cards:
            bartering = cards == self._hand and Barter in self.game.rules.events
            card = (
                bot.best_to_barter(cards, self.game.deck.cards)
                if bartering
                else bot.least_missed(max(self._hand, cards, key=len), cards)
            )
            return f"You would miss {self.game.deck.show(card)} least."
        if Draw(self.player) in moves:
            return (
                "The discard improves your hand." if bot.better_take(self._hand, moves) else "The discard is no help."
            )
        if swap := bot.better_swap(self._hand, moves):
            after = self._with_worth(hand_after(swap, self._hand))
            return f'After "{self._entry_for(swap).lower()}" you would hold {after}.'
        return "No swap improves your hand." if self._spare else "No card is face up, so there is nothing to go by."
