"""Asks and their answers, which a program may print on one line or on several."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.english import counted, whom
from referee.errors import LogError
from referee.events import Ask, Cards
from referee.formats.draft import Draft
from referee.formats.phrase_checks import PrintedAsk
from referee.formats.phrase_fields import Fields
from referee.model.spelling import plain_answer
from referee.model.vague import rank_asked
from referee.user_text import quoted

_WHO_IS_WHO = "In an answer, {player} is whoever asked, and {target} whoever was asked."
_IF_AN_ECHO = 'If it is an echo, label it "repeat-ask"; or, if it has the answer too, just "hit" or "miss".'


class Question(NamedTuple):
    """An ask that waits for its answer, which may be the first to name the target."""

    player: str
    target: str | None
    wanted: str
    printed: PrintedAsk
    follows_its_like: bool = False
    """The same ask came just before it, and was taken for a miss since nothing answered it."""

    @property
    def line(self) -> int:
        return self.printed.line

    def is_like(self, other: "Question | None") -> bool:
        if other is None or (self.player, self.wanted) != (other.player, other.wanted):
            return False
        return None in (self.target, other.target) or self.target == other.target


class Asks:
    """Each answer adds its ask to the draft, and returns it."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._game, self._deck = draft, draft.game, draft.game.deck
        self.waiting: Question | None = None
        self.printed: list[PrintedAsk] = []
        """One for each ask that was added."""

    def other_of_two(self, player: str | None) -> str | None:
        players = self._game.players
        return players[players.index(player) - 1] if player and len(players) == 2 else None

    def ask(self, player: str, fields: Fields, taken_for_a_miss: Question | None) -> None:
        unanswered, self.waiting = self.waiting, None
        key = fields.first_of("for") or fields.among("card", "rank")[0]
        # `Ann takes 7H from Ben` has one field for both the ask and its answer.
        hit_has_its_own = "got" in fields or fields.with_cards("cards")
        is_also_handed = key == "card" and "hit" in fields.later and not hit_has_its_own
        text = fields.peek(key) if is_also_handed else fields.take(key)
        target = fields.player("target") or self.other_of_two(player)
        question = Question(player, target, fields.wanted(text), PrintedAsk(fields.line, text))
        self.waiting = question._replace(follows_its_like=question.is_like(taken_for_a_miss))
        if unanswered and question.is_like(unanswered):
            raise LogError(f"this asks just what line {unanswered.line} does, with no answer between. {_IF_AN_ECHO}")
        if unanswered:
            fix = "Add a phrase that means hit, miss or refused; or, if a miss prints nothing, "
            fix += 'set unanswered = "miss".'
            self._draft.faults.add(LogError(f"this ask gets no answer. {fix}"), unanswered.line)

    def hit(self, fields: Fields) -> Ask:
        if self.waiting is None and (longer := self._with_another_card(fields)):
            return longer
        question = self._answered(fields, fields.among("for", "rank"), by_the_asker="book" in fields.later)
        if question.follows_its_like:  # Whoever was asked would be fined for a miss that was never printed.
            raise LogError(f"this asks again for what the ask before it did not get. {_IF_AN_ECHO}", line=question.line)
        return self._add(question, self._handed(fields, question.wanted), fields.line)

    def miss(self, fields: Fields, *, then_draws: bool) -> Ask:
        """If the line goes on to a draw, the last card or rank in it is the one drawn."""
        echoes = fields.among("card", "rank")
        if then_draws and not fields.with_cards("cards"):
            del echoes[-1:]
        question = self._answered(fields, [*fields.among("for"), *echoes], by_the_asker=then_draws)
        if question.follows_its_like:
            self._draft.note(f"this asks just what the ask before it did, and counts too. {_IF_AN_ECHO}", question.line)
        return self._add(question, plain_answer(False, question.wanted, self._game), fields.line)

    def _handed(self, fields: Fields, wanted: str) -> Cards | int:
        key = fields.with_cards("card", "cards")
        cards = fields.handed(key, wanted) if key else None
        if "got" not in fields or not fields.peek("got"):
            return plain_answer(True, wanted, self._game) if cards is None else cards
        got = fields.got(wanted)
        if cards is None:
            return got
        if _how_many(cards) == _how_many(got):
            return cards
        if key == "card" and isinstance(cards, tuple) and all(self._deck.answers(card, wanted) for card in cards):
            return got  # `2 x 7`
        raise LogError(f"this counts {counted(_how_many(got), 'card')}, and names {_how_many(cards)}.")

    def _with_another_card(self, fields: Fields) -> Ask | None:
        """Some programs print a line for each card of one answer. If this is such a line, its card is added."""
        events, deck = self._draft.events, self._deck
        last = events[-1] if events and self._game.rules.bare_ranks and "card" in fields else None
        if not (isinstance(last, Ask) and isinstance(last.got, tuple) and last.got):
            return None
        for card in fields.peek_cards("card"):
            if card in last.got or deck.is_rank(card) or not deck.answers(card, last.wanted):
                return None
        self.waiting = Question(last.player, last.target, last.wanted, self.printed[-1])
        self._answered(fields, fields.among("for", "rank"), by_the_asker="book" in fields.later)
        events[-1] = longer = replace(last, got=last.got + fields.cards("card"))
        return longer

    def _answered(self, fields: Fields, echoes: Sequence[str], *, by_the_asker: bool) -> Question:
        """The ask that the line answers. Its names must agree with that, as must the `echoes` of what was wanted.

        A lone `player` may be either of the two, as in `Ben says go fish`, unless the line goes on to a move
        `by_the_asker`.
        """
        question, self.waiting = self.waiting, None
        if question is None:
            fix = 'If it says again what the last answer was, label it "repeat-hit" or "repeat-miss"'
            raise LogError(f'this is an answer, but no ask comes before it. {fix}; if a refill prints so too, "fish".')
        asked = f"the ask at line {question.line}"
        player, target = fields.player(), fields.player("target") or question.target
        if target is None:
            raise LogError(f"neither {asked} nor this answer names a {{target}}. {_WHO_IS_WHO}")
        players = (question.player,) if by_the_asker or "target" in fields else (question.player, target)
        if question.target not in (None, target) or player not in (None, *players):
            between = f"from {whom(question.player)} to {whom(question.target or target)}"
            raise LogError(f"the names here do not fit {asked}, which is {between}. {_WHO_IS_WHO}")
        for text in map(fields.take, echoes):
            if fields.wanted(text) not in (question.wanted, rank_asked(question.wanted, self._deck)):
                raise LogError(f"this answers an ask for {quoted(text)}, and {asked} is for something else.")
        return question._replace(target=target)

    def _add(self, question: Question, got: Cards | int, line: int) -> Ask:
        assert question.target
        ask = Ask(question.player, question.target, question.wanted, got)
        self._draft.add_over_lines(ask, question.line, line)
        self.printed.append(question.printed)
        return ask


def _how_many(cards: Cards | int) -> int:
    return cards if isinstance(cards, int) else len(cards)
