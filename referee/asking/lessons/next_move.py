"""The coach's order of the moves that are open, and lessons on moves that have not been made yet."""

from collections.abc import Mapping

from referee.asking.coach.coach import Coach
from referee.asking.coach.models import model_for
from referee.asking.lessons import known
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.knowledge import AskingWatcher
from referee.asking.replay import AskingReplay
from referee.english import listed, whom
from referee.errors import ImpossibleLogError, KnowledgeError
from referee.events import Ask, Claim
from referee.family.advice import BY_RULES
from referee.family.chances import percent
from referee.family.knowledge import entries_up_to
from referee.family.lesson import Answer, Move, WhatIf, counted_once
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.model.game import Game
from referee.model.log import Log
from referee.model.spelling import Speller
from referee.model.vague import is_vague


def coach(log: Log, at: int | None = None, player: str | None = None, *, seed: int = 0) -> list[Move]:
    teacher, line, seat = _before_next_ask(log, at, player, seed)
    return teacher.counsel(seat, line).moves


def likely_hands(
    log: Log, at: int | None = None, viewer: str | None = None, *, seed: int = 0
) -> dict[str, dict[str, float]]:
    """Like the `odds` of `knowledge`, but allowing for why people ask. All but 0 and 1 are estimates."""
    at, entries = entries_up_to(log, at)
    watcher = AskingWatcher(log, PUBLIC if viewer is None else Sight(log.game.seats[log.game.player(viewer)]), seed)
    for entry in entries:
        watcher.apply(entry)
    public = AskingReplay(log, PUBLIC).apply_all(entries)
    return known.likely_hands(Coach(public), public, [watcher.view(at)])[0]


def what_if_claimed(
    log: Log,
    name: str,
    holders: Mapping[str, str] | None = None,
    at: int | None = None,
    player: str | None = None,
    *,
    seed: int = 0,
) -> tuple[Move, Move]:
    """A claim of this set after line `at`, and the best move there. By default it names the likeliest holders.

    The set, the cards and the players are in standard spelling.
    """
    teacher, line, seat = _before_next_ask(log, at, player, seed)
    if not teacher.replay.rules.teams:
        raise KnowledgeError(f"nobody claims sets in {log.game.name}.")
    counsel = teacher.counsel(seat, line)
    claim, best = counsel.on_claim(name, holders), counsel.best
    if claim is None or best is None:
        raise KnowledgeError(f"{name} has been claimed by line {line - 1}.")
    return claim, best


def what_if(
    log: Log, target: str, wanted: str, at: int | None = None, player: str | None = None, *, seed: int = 0
) -> WhatIf:
    before, line, seat = _before_next_ask(log, at, player, seed)
    target, wanted, deck = log.game.player(target), Speller(log.game).wanted(wanted), log.game.deck
    if is_vague(wanted, deck):
        raise KnowledgeError("say just which card or rank would be asked for.")
    gives_all = deck.is_rank(wanted) and before.replay.rules.give == "all"
    found = []
    for got in range(len(deck.sets[wanted]) + 1 if gives_all else 2):
        teacher, entry = before.copy(), before.replay.next_entry(Ask(log.players[seat], target, wanted, got))
        try:
            (lesson,) = teacher.teach(entry._replace(line=line), supposed=True)
            watcher = teacher.public if teacher.seats[seat].missing() else teacher.seats[seat]
            after = watcher.view(line)
        except ImpossibleLogError as error:
            if error.line < line:
                raise
            continue
        found.append((after, got, lesson))
    fewest = min(after.offences for after, _, _ in found)
    likely = [(after.worlds, got, lesson) for after, got, lesson in found if after.offences == fewest]
    total = sum(worlds for worlds, _, _ in likely)
    answers = tuple(Answer(got, worlds / total, lesson) for worlds, got, lesson in reversed(likely))
    parts = [f"With a chance of {percent(answer.chance)} {BY_RULES}: {answer.lesson.text}" for answer in answers]
    return WhatIf(answers, answers[0].lesson.chance is not None, "\n\n".join(parts))


def losses(log: Log) -> dict[str, list[float]]:
    """The lessons' losses, without the rest of the lessons, for each player whose every move can be weighed.

    A chance that was passed over more than once counts once.
    """
    if not is_fitted(log.game):
        return {}
    teacher, lost = AskingTeacher(log, EVERYTHING), {player: list[dict[str, float]]() for player in log.players}
    for entry in log.entries:
        event, stakes = entry.event, None
        if not isinstance(event, Ask | Claim) or event.player not in lost:
            teacher.pass_over(entry)
            continue
        try:
            if isinstance(event, Claim):
                (lesson,) = teacher.copy().teach(entry)
                stakes = None if lesson.loss is None else lesson.stakes
            elif is_vague(event.wanted, log.game.deck):
                del lost[event.player]
            else:
                counsel = teacher.counsel(log.game.seats[event.player], entry.line)
                stakes = counsel.stakes_of_ask(event.target, event.wanted)
        except KnowledgeError:
            del lost[event.player]
        if stakes is not None:
            lost[event.player].append(stakes)
        teacher.pass_over(entry)
    return {player: counted_once(own) for player, own in lost.items() if own}


def is_fitted(game: Game) -> bool:
    return model_for(game)[1]


def _before_next_ask(log: Log, at: int | None, player: str | None, seed: int) -> tuple[AskingTeacher, int, int]:
    """A teacher who has seen the log up to a line, the next ask's line, and the seat that will make it."""
    at, entries = entries_up_to(log, at)
    replay = AskingReplay(log, PUBLIC).apply_all(entries)
    if replay.outcome.finished:
        raise KnowledgeError(f"the game is over by line {at}. Choose an earlier line.")
    due = replay.to_act()
    if player is None and len(due) != 1:
        names = listed(map(whom, replay.names(due)), "or")
        raise KnowledgeError(f"after line {at} the turn may be with {names}. Say which.")
    seat = due[0] if player is None else log.game.seats[log.game.player(player)]
    teacher = AskingTeacher(log, Sight(seat), seed)
    for entry in entries:
        teacher.pass_over(entry)
    return teacher, at + 1, seat
