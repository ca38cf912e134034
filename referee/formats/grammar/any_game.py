"""The phrases that every game has: hands, endings, rulings and corrections, and who is speaking."""

import re

from referee.errors import LogError
from referee.events import (
    Ask,
    Confirm,
    Correct,
    Deal,
    End,
    Event,
    Hand,
    Outcome,
    Result,
    Reveal,
    Ruling,
    SettleUp,
    Skip,
)
from referee.formats.grammar.clause import Clause, Phrasing, once_each
from referee.formats.grammar.said import Speaker, WhoseTurn
from referee.formats.grammar.slots import Misfit
from referee.model.records import event_from

THEN = "; then "
"""What separates the sentences of one correction."""

_OFFENCE_AND_REASON = re.compile(r"(?:\((?P<kind>[^(),]*)(?:,(?P<rank>[^()]*))?\))? ?: ?(?P<reason>.+)")
_ALSO_STRIKE = re.compile(r"(?P<sentences>.+); and strike move (?P<move>\d{1,9})\.?", re.IGNORECASE)


def _holds(clause: Clause) -> Event:
    player, cards = clause.mover(Hand), clause.cards() or ()
    is_dealt = clause.situation.before_play and all(isinstance(event, Deal) for event in clause.events)
    if clause.has("none") and not is_dealt and (clause.has("has") or clause.follows_a_move):
        raise Misfit(f'this could be an answer, or an empty hand. For an empty hand, write "{player} holds no cards".')
    if clause.has("has") and cards and not is_dealt:
        clause.check_no_plural(clause.get("cards"))
        if len(set(map(clause.deck.rank_of, cards))) == 1:
            raise Misfit(f'this could be part of a hand. Write "{player} holds" for the whole, or "{player} shows".')
        clause.assumed.append('"has" is taken to give the whole hand. For part of one, write "shows".')
    return Deal(player, cards) if is_dealt else Hand(player, cards)


def _side(clause: Clause, each: str, team: str) -> tuple[str, ...] | None:
    if clause.has(team):
        return clause.game.side_of(clause.get(team))
    return tuple(clause.all(each)) or None


def _outcome(clause: Clause) -> Event:
    winners, losers = _side(clause, "winner", "winning team"), _side(clause, "loser", "losing team")
    has_asks = any(isinstance(event, Ask) for event in clause.events)
    if has_asks and not losers and clause.game.counts(Ask):
        return Result(winners)  # The play decides, and this only announces.
    return Outcome(winners, losers, clause.get("lives"))


def _result(clause: Clause) -> Result:
    winners = tuple(clause.all("winner")) if clause.has("winner") or clause.has("nobody") else None
    return Result(winners, once_each(clause.all("name"), clause.all("number")) or None)


def _ruling(clause: Clause) -> Event:
    match = _OFFENCE_AND_REASON.fullmatch(clause.get("rest"))
    if not match:
        raise Misfit("a ruling needs its reason, after a colon.")
    record = {key: (text or "").strip() or None for key, text in match.groupdict().items()}
    decision = "waive" if clause.has("waive") else "impose"
    about = {"event": "ruling", "move": clause.get("move"), "player": clause.get("name"), "decision": decision}
    return event_from(about | record, [])


def _correct(clause: Clause) -> Correct:
    colon, sentences, struck = clause.get("rest")[0], clause.get("rest")[1:].strip(), None
    if colon != ":" or not sentences:
        raise Misfit("a correction needs a colon, and then the move as it should be.")
    also = _ALSO_STRIKE.fullmatch(sentences)
    if also:
        sentences, struck = also["sentences"], int(also["move"])
    parts = re.split(THEN, sentences, flags=re.IGNORECASE)
    if any(re.search(r"(?:correct|strike)\W+move", part.partition(":")[0], re.IGNORECASE) for part in parts):
        raise LogError("a correction cannot hold another one. Correct the original move again.")
    return Correct(clause.get("move"), tuple(map(clause.read, parts)), struck)


def _speaker(clause: Clause) -> Speaker:
    return Speaker(clause.get("name"))


def _turn(clause: Clause) -> WhoseTurn:
    return WhoseTurn(clause.get("name"))


def _turn_of_the_asked(clause: Clause) -> WhoseTurn:
    match clause.on_this_line[-1:]:
        case [Ask() as ask] if not ask.got:
            return WhoseTurn(ask.target)
    raise Misfit("this does not say whose turn it is. Write the name.")


def _name_alone(clause: Clause) -> WhoseTurn:
    if ":" in clause.line.keys:
        raise Misfit("this is who speaks.")
    return _turn(clause)


def _goes_again(clause: Clause) -> WhoseTurn:
    if clause.has("player"):
        return WhoseTurn(clause.get("player"))
    return WhoseTurn(clause.situation.mover(Ask, clause.on_this_line))


PHRASES = [
    Phrasing(
        Hand, "<who> (holds | hold) <hand> | {player} has @has <hand>", _holds, "last", "{Ann} holds {card} {other}"
    ),
    Phrasing(
        Hand, "{player} now holds <hand>", lambda clause: Hand(clause.get("player"), clause.cards() or ()), "last"
    ),
    Phrasing(
        Deal,
        "{player} ((is | was) dealt | (starts | started) with) <hand>",
        lambda clause: Deal(clause.get("player"), clause.cards() or ()),
        "last",
    ),
    Phrasing(
        Reveal,
        "<who> (reveals | revealed | reveal) <hand>",
        lambda clause: Reveal(clause.mover(Reveal), clause.cards() or ()),
        example="{Ann} reveals {card} {other}",
    ),
    Phrasing(
        Reveal,
        "<who> (shows | showed | show) <hand>",
        lambda clause: Reveal(clause.mover(Reveal), clause.cards() or (), partial=True),
        example="{Ann} shows {card}",
    ),
    Phrasing(
        Skip,
        "<who> (skips | skip) | {player} (skipped | (is | was) skipped)",
        lambda clause: Skip(clause.mover(Skip)),
        example="{Ann} skips",
    ),
    Phrasing(End, "<who> (forfeits | forfeited | forfeit)", lambda clause: End(clause.mover(End)), "last"),
    Phrasing(End, "[the] [game] (end | ends)", lambda _: End(), "alone"),
    Phrasing(Outcome, "<winners> <wins> [<losers> <loses>]", _outcome, "last", "{Ann} wins"),
    Phrasing(Outcome, "<losers> <loses> [<winners> <wins>]", _outcome, "last"),
    Phrasing(Outcome, "(winner | winners) [is | was | are] ({winner})+", _outcome, "alone"),
    Phrasing(
        Result,
        "result : [(winner | winners) (({winner})+ | none @nobody)] [books <each with a number>]",
        _result,
        "alone",
    ),
    Phrasing(Ruling, "(waive @waive | impose) move {move} (for | on) {name} {rest}", _ruling, "alone"),
    Phrasing(Correct, "correct move {move} {rest}", _correct, "alone"),
    Phrasing(Correct, "strike move {move}", lambda clause: Correct(clause.get("move"), ()), "alone"),
    Phrasing(
        Confirm,
        "confirm (all | move {move}) [for {name}]",
        lambda clause: Confirm(clause.get("move"), clause.get("name")),
        "alone",
    ),
    Phrasing(
        SettleUp,
        "{player} (settles | settled) [up] {number} [chip | chips] with {name}",
        lambda clause: SettleUp(clause.get("player"), clause.get("name"), clause.get("number")),
        "alone",
    ),
    # These make no event. Every game has `Skip`.
    Phrasing(Skip, "{name} :", _speaker),
    Phrasing(Skip, "{not addressed} {name}", _name_alone, "alone"),
    Phrasing(
        Skip, "[now | its | it 's] {name} 's (turn | go) | {name} (starts | started | (goes | went) first)", _turn
    ),
    Phrasing(Skip, "[the] turn (passes | passed | goes | went) to {name}", _turn),
    Phrasing(Ask, "[the] turn (passes | passed | goes | went) to <him>", _turn_of_the_asked),
    Phrasing(Ask, "<who> ((goes | went | go) again | (gets | got) another (turn | go))", _goes_again),
]
