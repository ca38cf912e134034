"""One player's game in a sentence or two, to that player as "you"."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.english import capitalised, in_words, listed
from referee.events import Ask
from referee.family.advice import book_word, in_books
from referee.family.lesson import Lesson, rounded_loss
from referee.model.game import Game
from referee.model.log import Log
from referee.study.summary import distinct_mistakes, luck_of

_LUCKY = 0.75
"""So many books of luck are worth a word."""


class SummedUp(NamedTuple):
    """`plain` has no figures but counts. `numbers` has the coach's estimates, and is empty if there are none."""

    plain: str
    numbers: str


def summed_up(lessons: Sequence[Lesson], log: Log, player: str) -> SummedUp:
    """It uses that player's lessons alone, so it gives nothing of a partner's hand away. Give it the claims too."""
    own, game = [lesson for lesson in lessons if lesson.player == player], log.game
    if Ask not in game.rules.events:
        return SummedUp(_exchanges(own), "")
    if not own:
        return SummedUp("You made no move.", "")
    plain = f"{_record(own, game)} {_judgement(own)}"
    if not (found := luck_of(own, log)):
        return SummedUp(f"{plain}.", "")
    (luck,) = found
    fortune = ""
    if abs(luck.luck) >= _LUCKY:
        fortune = f"; luck was {'on your side' if luck.luck > 0 else 'against you'}"
    team = " your team" if len(luck.side) > 1 else " you"
    numbers = (
        f"At your first move the coach expected{team} to make {in_books(luck.expected, game)}. "
        f"Your moves cost about {in_books(rounded_loss(luck.cost), game)}, counting each missed chance once, "
        f"and their luck {'won' if luck.luck >= 0 else 'lost'} about {in_books(abs(luck.luck), game)}."
    )
    return SummedUp(f"{plain}{fortune}.", numbers)


def _record(own: Sequence[Lesson], game: Game) -> str:
    asks, claims = [lesson for lesson in own if not lesson.set], [lesson for lesson in own if lesson.set]
    parts = []
    if len(asks) == 1:
        parts.append(f"asked once and {'got what you wanted' if asks[0].hit else 'missed'}")
    elif asks:
        hits = sum(bool(ask.hit) for ask in asks)
        outcome = {0: "missed every time", len(asks): "never missed"}.get(hits, f"got what you wanted {_times(hits)}")
        parts.append(f"asked {_times(len(asks))} and {outcome}")
    if claims:
        right = sum(bool(claim.hit) for claim in claims)
        sets = book_word(game) if len(claims) == 1 else f"{book_word(game)}s"
        how = {len(claims): " rightly", 0: " wrongly"}.get(right, f", {in_words(right)} of them rightly")
        parts.append(f"claimed {in_words(len(claims))} {sets}{how}")
    return f"You {', and '.join(parts)}."


def _judgement(own: Sequence[Lesson]) -> str:
    judged = [lesson for lesson in own if lesson.coach]
    mistakes = distinct_mistakes(own)
    broken = sum(lesson.broke_a_rule for lesson in mistakes)
    faults = [f"{_moves(broken)} broke a rule"] if broken else []
    if weak := len(mistakes) - broken:
        faults.append(f"the coach found {in_words(weak)} {'chance' if weak == 1 else 'chances'} to do better")
    if faults:
        return capitalised(listed(faults))
    if not judged:
        return "The log leaves too much open to judge your moves, such as which cards you held"
    among = "" if len(judged) == len(own) else " where your hand is known"
    if any(lesson.loss is not None for lesson in own):
        return f"The coach found no mistake{among}"
    return f"The coach does not grade this kind of game, and found no sure mistake{among}"


def _exchanges(own: Sequence[Lesson]) -> str:
    if not own:
        return "The log shows no exchange of yours."
    shown = sum(any(fact.holds and fact.player == lesson.player for fact in lesson.learned) for lesson in own)
    changed = f"You changed cards {_times(len(own))}"
    if not shown:
        return f"{changed}, and the table saw nothing that you took."
    how_often = "" if shown == len(own) else f"{_times(shown)} "
    return f"{changed}, and {how_often}everyone saw what you took."


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _moves(number: int) -> str:
    return "one move" if number == 1 else f"{in_words(number)} moves"
