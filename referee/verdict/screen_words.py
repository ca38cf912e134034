"""What the screen found, in the words that the terminal and the page share."""

from collections.abc import Iterator

from referee.asking.screen.examination import BY_HAND
from referee.english import counted, does, in_words, listed, opening, subject, whom, whose
from referee.how_to import HowTo
from referee.verdict.archive import Naming, game_name
from referee.verdict.career import FLAG, NOTABLE, Hit, Screened
from referee.verdict.screen import Screening, Unused

COLUMNS = "Games", "Asks tested", "Hits", "By chance", "Evidence"
WHAT_A_FLAG_IS = (
    "The screen counts how often each player's blind guesses came right. A flag means that the evidence has reached "
    f"{FLAG:,}: they came right too often to be luck. It is a reason to look into it, not proof of peeking. "
    "It is no infraction, and moves no chips."
)
"""It is said before anyone is named."""
_LUCKY = 10


def figures(result: Screened) -> list[str]:
    counts = (f"{number:,.0f}" for number in (result.games, result.asks, result.hits, result.expected_hits))
    return [*counts, amount(result.evidence)]


def amount(evidence: float) -> str:
    """It is rounded down, so that only a flag reads as 1,000."""
    if evidence >= 10**9:
        return "over a billion"
    if evidence >= _LUCKY:
        return f"{int(evidence):,}"
    return f"{int(evidence * 100 + 1e-9) / 100:.2f}" if evidence >= 0.01 else "under 0.01"


def reading(result: Screened) -> str:
    if result.flagged:
        return "flagged"
    if not result.asks:
        return "not tested"
    if result.evidence >= NOTABLE:
        return "unusual, but no flag"
    if result.undiscounted >= NOTABLE:
        return "unclear, for want of whole logs"
    return "within luck" if result.evidence >= _LUCKY else "no sign"


def is_notable(result: Screened) -> bool:
    return result.flagged or result.undiscounted >= NOTABLE or bool(result.knows)


def headline(screening: Screening) -> str:
    if not any(result.asks for result in screening.values()):
        return f"No ask could be tested in {_games(screening.games)}."
    flagged = [player for player, result in screening.items() if result.flagged]
    games = _games(screening.games)
    games = games if screening.used == screening.games else f"{screening.used:,} of {games}"
    return opening(f"{does(flagged, 'is') if flagged else 'Nobody is'} flagged. The screen used {games}.")


def account(result: Screened) -> Iterator[str]:
    """The evidence on one player, a sentence or two at a time."""
    player, peak = result.player, amount(result.peak)
    yield opening(
        f"{subject(player)} hit with {result.hits:,} of {counted(result.asks, 'tested ask')}, "
        f"where chance gives {result.expected_hits:,.1f}."
    )
    if result.flagged_after is not None:
        yield f"The evidence reached {FLAG:,} after {_games(result.flagged_after)}."
    if result.peak >= _LUCKY:
        rarely = "a billion" if result.peak >= 10**9 else peak
        now = "" if amount(result.evidence) == peak else f" It is now {amount(result.evidence)}."
        yield f"At most one honest player in {rarely} ever gets as high as {subject(player)} did.{now}"
    if result.undiscounted >= NOTABLE and amount(result.undiscounted) != amount(result.evidence):
        yield (
            f"The evidence would be {amount(result.undiscounted)}, but it allows for the misses that unfinished or "
            "broken logs may hide. Whole logs, with the hands recorded, would settle that."
        )
    if result.knows:
        hands = listed(f"{whose(other)} hand (evidence {amount(value)})" for other, value in result.knows.items())
        yield opening(f"{does(player, 'seems')} to know {hands}, allowing for the search among opponents.")
    elif result.flagged:
        yield "No one opponent's hand stands out."


def cited(hit: Hit, name: Naming = game_name) -> str:
    return (
        f"{name(hit.source, hit.number)}, line {hit.line}: asked {whom(hit.target)} for {hit.wanted}. "
        f"Of {in_words(hit.alike)} like choices, {in_words(hit.held)} would hit."
    )


def left_out(screening: Screening, name: Naming = game_name) -> Iterator[tuple[str, list[str]]]:
    """For each reason, a heading and the games."""
    groups: dict[tuple[str, bool], list[Unused]] = {}
    for game in screening.unused:
        groups.setdefault((game.reason, game.line is None), []).append(game)
    for (reason, wholly), games in groups.items():
        how = "Not used" if wholly else "Used only in part"
        yield f"{how}, because {reason} ({_games(len(games))})", [_named(game, name) for game in games]


def remedy(screening: Screening) -> str:
    """How to have the games that were kept by hand screened all the same. Empty if there are none."""
    if all(game.reason != BY_HAND for game in screening.unused):
        return ""
    return f"Typed logs and spreadsheets count as kept by hand unless they say otherwise. {HowTo.SCREEN_TYPED_LOGS}"


def _named(game: Unused, name: Naming) -> str:
    called = name(game.source, game.number)
    return f"{called}, from line {game.line}" if game.line else called


def small_print(screening: Screening) -> list[str]:
    tested = sum(result.asks > 0 for result in screening.values())
    if not tested:
        return []
    return [
        f"However well they play, at most one honest player in {FLAG:,} is ever flagged. "
        f"Among {counted(tested, 'player')} tested, expect at most {screening.false_flags:g} false flags.",
        "That assumes fair shuffles, no signals between partners, and no opponent whose play gives away which "
        "unnamed suit, or unmentioned rank, they hold. A player without a flag may still have peeked.",
    ]


def _games(number: int) -> str:
    return f"{number:,} game{'s' * (number != 1)}"
