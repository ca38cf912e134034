"""What a person who practises an exchange or a passing game is told."""

from referee.english import called, whom
from referee.events import Cards, Deal, Discard, Event, PassCards, Round, Swap, Take
from referee.family.dealer import Turn, in_a_row
from referee.family.lesson import Lesson
from referee.family.offers import OpenMove
from referee.family.replay import is_unseen
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.matches.hints import rule_of_thumb, worth_of
from referee.matches.replays import replay_of
from referee.matches.shorthand import entry_for
from referee.matches.teacher import MatchTeacher
from referee.model.log import Log
from referee.model.narration import tell


class MatchTutor:
    def __init__(self, log: Log, seat: int) -> None:
        self._game, self._seat, self._player = log.game, seat, log.players[seat]
        self._replay = replay_of(log, EVERYTHING)
        self._teacher = MatchTeacher(replay_of(log, PUBLIC), Sight(seat), 0)

    def pass_over(self, event: Event) -> None:
        entry = self._replay.next_entry(event)
        self._teacher.pass_over(entry)
        self._replay.apply(entry)

    def tell(self, event: Event, *, coached: bool) -> list[str | Lesson]:
        replay, was_playing = self._replay, self._seat in self._replay.in_play
        if coached and isinstance(event, Swap | Discard) and event.player == self._player:
            entry = replay.next_entry(event)
            replay.apply(entry)
            return [*self._teacher.teach(entry)]
        seen = replay.seen(event, Sight(self._seat))
        news: list[str | Lesson] = [*self.sum_up()] if isinstance(event, Round) else []
        self.pass_over(event)
        if was_playing and self._seat not in replay.in_play:
            news.append("You are out, and the others play on.")
        elif was_playing and not (is_unseen(seen) or isinstance(seen, Deal)):
            news.append(f"{self._telling(seen)}.")
        return news

    def _telling(self, seen: Event) -> str:
        if not isinstance(seen, PassCards):
            return tell(seen, self._game.deck, self._player)
        cards, show = dict(seen.cards), self._game.deck.show
        passed = cards.pop(self._player)
        ((giver, card),) = cards.items()
        return f"You pass {show(passed)}, and get {show(card)} from {whom(called(giver, self._player))}"

    def sum_up(self) -> list[str]:
        """How the deal that has just ended came out."""
        earlier = len(self._replay.outcome.deals)
        scored = self._replay.standing().deals[earlier:]
        return [f"Deal {earlier + 1}: {deal.explanation}" for deal in scored] or ["Nobody wins this deal."]

    def cards(self, turn: Turn) -> dict[str, str]:
        rows = {"Your hand": self._with_worth(turn.hand)}
        if turn.spare:
            rows["The discard" if Take in self._game.rules.events else "The spare"] = in_a_row(turn.spare, self._game)
        return rows

    def _with_worth(self, hand: Cards) -> str:
        worth = worth_of(hand, self._replay.rules)
        return in_a_row(hand, self._game) + (f" ({worth})" if worth else "")

    def hint(self, turn: Turn) -> str:
        tip = rule_of_thumb(turn)
        return f'{tip.text} Type "{entry_for(tip.move, turn)}".' if tip.move else tip.text

    def weigh(self, move: OpenMove) -> None:
        """These games have no coach."""
