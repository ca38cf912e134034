"""Every game by name."""

from referee.errors import LogError
from referee.model import asking_rules as asking
from referee.model import match_rules as hands
from referee.model.rules import Rules
from referee.user_text import folded, hint, quoted

PRESETS: dict[str, Rules] = {**asking.PRESETS, **hands.PRESETS}
_OTHER_NAMES = {"bastard": "stop-the-bus", "canadian-fish": "literature"}
HOUSE_RULES = frozenset(key for rules in PRESETS.values() for key in rules.house_rules)


def preset_name(text: str) -> str:
    """The name of the preset that the text means: `Go Fish` is `go-fish`."""
    name = text if text in PRESETS else folded(text).replace(" ", "-").replace("_", "-")
    name = _OTHER_NAMES.get(name, name)
    if name not in PRESETS:
        raise LogError(f"there is no game called {quoted(text)}. {hint(name, PRESETS)}")
    return name
