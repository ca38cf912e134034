"""The taps that say who lost a deal and why, where no hands are written down. They fill in what the rules then take."""

from collections.abc import Iterator, Sequence

from referee.english import listed, opening, subject
from referee.events import Knock, Outcome
from referee.family.forms import Blank, Form, Place, Tap, form, named
from referee.matches.exchange import ExchangeReplay
from referee.matches.losing import KEY, LostBy
from referee.matches.replay import MatchReplay

_LABEL = "The deal is lost"
_WHY = ("meta", KEY)


def loss_forms(replay: MatchReplay, place: Place) -> Iterator[Form]:
    rules, players = replay.rules, replay.names(replay.in_play)
    if rules.calls:
        yield form(_LABEL, Outcome, _by_a_call(replay), place=place)
    elif isinstance(replay, ExchangeReplay):
        yield from _by_a_showdown(replay, place)
    else:
        yield form(_LABEL, Outcome, *_by_a_signal(replay), place=place)
    if rules.lives:
        lives = Blank("How many lives each?", ("lives",), typed="number")
        yield form("Several lives are lost", Outcome, named("Who lost?", "losers", players, len(players)), lives)


def _by_a_showdown(replay: ExchangeReplay, place: Place) -> Iterator[Form]:
    rules, players = replay.rules, replay.names(replay.in_play)
    alone = [Tap(player, [player], then=_lives_lost_by(player, replay)) for player in players]
    tie = Tap("A tie", group="tie", then=[_tied(replay)])
    who = Blank("Who had the worst hand?", ("losers",), [*alone, tie])
    yield form(_LABEL, Outcome, who, place=place, meta={KEY: LostBy.WORST_HAND})
    if rules.beats_all and rules.lives:
        showers = [Tap(player, [other for other in players if other != player]) for player in players]
        who = Blank(f"Who? Everyone else loses a life.{_knock_first(replay)}", ("losers",), showers)
        yield form(f"Someone shows {rules.beats_all.name}", Outcome, who, place="beside", meta={KEY: LostBy.TOP_HAND})
    if _knock_first(replay) and not replay.game.counts(Knock):
        yield form("Someone knocks", Knock, named("Who?", "player", players), place="beside")


def _lives_lost_by(player: str, replay: ExchangeReplay) -> list[Blank]:
    """What is left to ask of a player who had the worst hand alone."""
    if replay.rules.knocker == "like-others":
        return []
    if replay.knocker is None:
        answers = [Tap("Yes: two lives", 2), Tap("No: one life", 1)]
        return [Blank(f"Did {subject(player)} knock?", ("lives",), answers)]
    if replay.knocker == replay.seats[player]:
        return [Blank(opening(f"{subject(player)} knocked."), ("lives",), [Tap("Take two lives", 2)])]
    return []


def _tied(replay: ExchangeReplay) -> Blank:
    seats, prompt, least = replay.in_play, f"Who tied?{_knock_first(replay)}", 2
    if replay.rules.knocker == "alone":
        seats = [seat for seat in seats if seat != replay.knocker]
        prompt, least = "Who tied? Leave out the knocker, who loses no life for a tie.", 1
    return Blank(prompt, ("losers",), [Tap(player, player) for player in replay.names(seats)], least, len(seats))


def _knock_first(replay: ExchangeReplay) -> str:
    """An outcome has one number for all its losers. So a knocker among several needs the knock on record."""
    is_needed = replay.rules.knocker == "always-two" and replay.knocker is None
    return " If anyone knocked, go back and enter that first." if is_needed else ""


def _by_a_signal(replay: MatchReplay) -> tuple[Blank, Blank]:
    who = [Tap(player, [player]) for player in replay.names(replay.in_play)]
    why = [
        Tap("Last to signal", LostBy.LAST_SIGNAL),
        Tap(f"Signalled without {replay.rules.goal.name}", LostBy.FALSE_SIGNAL),
    ]
    return Blank("Who lost?", ("losers",), who), Blank("Why?", _WHY, why)


def _by_a_call(replay: MatchReplay) -> Blank:
    sides = list(dict.fromkeys(tuple(replay.side_of(seat)) for seat in replay.in_play))

    def which(prompt: str, *, loses: bool) -> Blank:
        """A side, which `loses`, or else all the others do."""
        taps = []
        for side in sides:
            losers: Sequence[int] = side if loses else replay.opponents_of(side[0])
            taps.append(Tap(listed(replay.names(side)), replay.names(losers)))
        return Blank(prompt, ("losers",), taps)

    two_letters = Blank("That counts twice.", ("lives",), [Tap("Two letters to the others", 2)])
    by_whom = {
        "partner": (LostBy.RIGHT_CALL, [which("Who called?", loses=False)]),
        "opponent": (LostBy.BEING_STOPPED, [which("Who was stopped?", loses=True)]),
        "both": (LostBy.DOUBLE_CALL, [which("Who called?", loses=False), two_letters]),
    }
    taps = []
    for call, holder in replay.rules.calls.items():
        reason, blanks = by_whom[holder]
        taps.append(Tap(f'A right "{call.replace("-", " ")}"', reason, then=blanks))
    taps.append(Tap("A wrong call", LostBy.WRONG_CALL, then=[which("Who called?", loses=True)]))
    return Blank("By what call?", _WHY, taps)
