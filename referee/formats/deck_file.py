"""TOML files: a user's own deck, and the reading that phrase books share with it."""

import io
import re
import tomllib
from pathlib import Path
from typing import Any

from referee.errors import LogError
from referee.formats.decoding import UNPACKING_ERRORS, from_windows, lines_of, unpacked
from referee.model.decks import deck_from


def read_toml(path: Path) -> dict[str, Any]:
    try:
        lines = lines_of(unpacked(io.BytesIO(path.read_bytes())))
        return tomllib.loads("\n".join(map(from_windows, lines)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise LogError(f"this is not TOML: {error}.", str(path), int(line[1]) if line else None) from None
    except (OSError, ValueError, RecursionError, *UNPACKING_ERRORS) as error:
        raise LogError(f"the file {path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_deck(path: Path) -> dict[str, Any]:
    """The description of a deck, as a header would hold it, from a file with `ranks` or `[sets]`."""
    description = read_toml(path)
    try:
        deck_from(description)
    except LogError as error:
        raise LogError(f"in {path.name}, {error.cause}") from None
    return description
