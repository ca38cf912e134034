"""All that the review page shows, as plain data. `page/game.js` reads it.

`steps` has the deal and then each entry, with its text and its lessons. `views` has the public, each seat and
hindsight, with what each knows at every step: see `deltas`. `summaries` has each seat's game in brief. Reasons
are listed once, and given elsewhere by number.
"""

from collections.abc import Callable, Collection
from typing import Any

from referee.english import does, listed, opening, subject, whom, whose
from referee.events import Ask, Discard
from referee.families import family_of
from referee.family.advice import AS_READ, BY_RULES, book_word, caveat
from referee.family.knowledge import ignored_rules
from referee.family.lesson import Lesson
from referee.family.reasons import Reason
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.model.game import Game
from referee.model.log import Log
from referee.model.narration import asked_for, tell
from referee.model.validator import rules_named
from referee.study.knowledge import sight_of
from referee.web.card_data import deck_data
from referee.web.deltas import CERTAIN, OPEN, DeltaEncoder, ReasonTable, blocks_of
from referee.web.learn.offer import puzzle_commands
from referee.web.lesson_data import number_reasons
from referee.web.marks import MarkedVerdict
from referee.web.reviewer import Task, own_lessons, review_positions
from referee.web.summary_data import summary_of, the_asking


def page_data(
    log: Log,
    seed: int,
    progress: Callable[[int, int], None],
    player: str | None = None,
    jobs: int = 1,
    *,
    outline: bool = False,
) -> dict[str, Any]:
    """With a `player`, nothing is worked out from any other hand. An `outline` has only that seat's lessons."""
    game, widest = log.game, EVERYTHING if player is None else sight_of(log, player)
    task, reasons = Task(log, len(log.entries), widest, seed), ReasonTable()
    encoders = {sight: DeltaEncoder(reasons) for sight in (*task.sights, widest)}
    steps, verdicts = _steps(log, encoders), [MarkedVerdict(log, public=player is not None)]
    # Where the log has private cards, the seats' views need a second verdict, which does not give them away.
    if player is None and any("seen" in step for step in steps):
        verdicts.append(MarkedVerdict(log, public=True))
    # There are no odds from the step at which the log becomes impossible.
    task = task._replace(entries=(verdicts[0].impossible_step or len(steps)) - 1)

    taught: list[tuple[int, Lesson]] = []
    for done, position in enumerate(own_lessons(task) if outline else review_positions(task, jobs)):
        taught += [(done, lesson) for lesson in position.lessons]
        number_reasons(position.parts, reasons)
        steps[done] |= position.parts
        for sight, snapshot in position.snapshots.items():
            encoders[sight].add(snapshot)
        progress(done, task.entries)

    is_summed_up = [widest.sees(seat) and (player is not None or not outline) for seat in game.seats.values()]
    return {
        "title": log.header.title or f"{game.name.replace('-', ' ').title()}: {listed(log.players)}",
        "people": list(map(_person, log.players)),
        "unit": book_word(game),
        "labels": {"chance": BY_RULES, "read": AS_READ},
        "caveat": _caveat(game),
        "ignored": _ignored(game),
        "spare": "The discard" if Discard in game.rules.events else "The spare",
        "only": widest.seat,
        "outline": outline,
        "puzzles": puzzle_commands(log),
        "codes": {"certain": CERTAIN, "open": OPEN},
        "deck": deck_data(game.deck),
        "blocks": _blocks(game),
        "steps": steps,
        "views": [
            {"key": _key(sight), "seat": sight.seat, "deltas": encoder.deltas, "verdict": _verdict_of(sight, verdicts)}
            for sight, encoder in encoders.items()
        ],
        "verdicts": [verdict.to_dict() for verdict in verdicts],
        "reasons": list(map(_as_shown, reasons)),
        "summaries": [
            summary_of(name, taught, log) if is_summed_up[seat] else None for name, seat in game.seats.items()
        ],
        "play": [] if outline else the_asking(taught, log),
    }


def _caveat(game: Game) -> str:
    """The note that goes with the coach's figures, in a game that has a coach."""
    if Ask not in game.rules.events:
        return ""
    return caveat(game, family_of(game).coaching(game).is_fitted(game))


def _ignored(game: Game) -> str:
    """The odds take only the built-in rules as evidence."""
    kinds = ignored_rules(game)
    return f"These odds take no account of {rules_named(kinds)}." if kinds else ""


def _key(sight: Sight) -> str:
    """A view's name in the page's address."""
    if sight.everything:
        return "hindsight"
    return "0" if sight.seat is None else str(sight.seat + 1)


def _verdict_of(sight: Sight, verdicts: Collection[MarkedVerdict]) -> int:
    """A seat is given the last, which uses no private card."""
    return 0 if sight.seat is None else len(verdicts) - 1


def _steps(log: Log, sights: Collection[Sight]) -> list[dict[str, Any]]:
    """The deal, and then each entry: its `text` for the table, how other views have `seen` it, and any new score."""
    table, deck = family_of(log.game).replay(log, PUBLIC), log.game.deck
    steps: list[dict[str, Any]] = [{"line": 0, "move": 0, "text": f"{opening(does(log.dealer, 'deals'))}."}]
    shown: dict[str, object] = {}
    for entry in (None, *log.entries):
        if entry:
            texts = {_key(sight): f"{tell(table.seen(entry.event, sight), deck)}." for sight in sights}
            step: dict[str, Any] = {"line": entry.line, "move": entry.move, "text": texts[_key(PUBLIC)]}
            steps.append(step)
            if seen := {key: text for key, text in texts.items() if text != step["text"]}:
                step["seen"] = seen
            if entry.event != log.events[entry.move - 1]:
                step["corrected"] = True
            table.apply(entry)
        score = {"books": list(map(list, table.outcome.books)), "score": table.outcome.scores}
        steps[-1] |= {key: value for key, value in score.items() if value != shown.get(key)}
        shown = dict(score)
    return steps


def _person(player: str) -> dict[str, str]:
    """The forms that the page needs for its own sentences."""
    forms = {"has": does(player, "has"), "lacks": f"{does(player, 'does')} not have"}
    return forms | {"name": player, "subject": subject(player), "whom": whom(player), "whose": whose(player)}


def _blocks(game: Game) -> list[dict[str, Any]]:
    deck, blocks = game.deck, []
    for names in blocks_of(game):
        rank = "" if game.rules.bare_ranks else deck.rank_of(names[0])
        # The rank heads the block, unless its cards' names say it already.
        heading = "" if deck.suited and all(name.startswith(rank) for name in names) else rank
        rows = [{"name": name, "label": asked_for(name, deck)} for name in names]
        blocks.append({"title": rank and deck.many(rank), "heading": heading, "rows": rows})
    return blocks


def _as_shown(reason: Reason) -> dict[str, Any]:
    """A page has thousands of reasons, so each has only the fields that the page reads and that it fills."""
    fields = {"text": reason.text, "line": reason.line, "label": reason.label, "step": reason.step, "gist": reason.gist}
    return {key: value for key, value in fields.items() if value}
