"""What a log that is `kept: score` means in any game: the play is not judged, and there is nothing to teach."""

from collections.abc import Callable, Iterable

from referee.english import capitalised, some_lines_named
from referee.events import Event
from referee.how_to import HowTo
from referee.model.game import Score
from referee.model.log import Entry


def is_score(event: Event) -> bool:
    return isinstance(event, Score)


def play_ignored(entries: Iterable[Entry], counts: Callable[[Event], bool] = is_score) -> list[str]:
    """A note on the entries that do not count, if there are any."""
    lines = [line for event, _, line in entries if not counts(event)]
    ignored = f"ignored, because {HowTo.JUDGE_THE_PLAY}"
    return [f"{capitalised(some_lines_named(lines))}: {ignored}"] if lines else []
