"""TOML files: a user's own deck, and the reading that phrase books share with it."""

import io
import re
import tomllib
from pathlib import Path
from typing import Any

from referee.errors import LogError
from referee.formats.decoding import UNPACKING_ERRORS, lines_of, unpacked
from referee.formats.pasted import unwrapped
from referee.model.decks import deck_from


def read_toml(path: Path, notes: list[str]) -> dict[str, Any]:
    """`notes` gets what was assumed of the file's encoding."""
    assumed: list[str] = []
    try:
        text = "\n".join(map(unwrapped, lines_of(unpacked(io.BytesIO(path.read_bytes())), assumed)))
        notes += [f"{path.name}: {note}" for note in assumed]
        return tomllib.loads(text)
    except LogError as error:
        raise LogError(error.cause, str(path), error.line) from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        fix = " It has typographic quotes, and TOML needs plain ones." if re.search("[=,[] *[“‘„]", text) else ""
        raise LogError(f"this is not TOML: {error}.{fix}", str(path), int(line[1]) if line else None) from None
    except (OSError, ValueError, RecursionError, *UNPACKING_ERRORS) as error:
        raise LogError(f"the file {path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_deck(path: Path, notes: list[str] | None = None) -> dict[str, Any]:
    """The description of a deck, as a header would hold it, from a file with `ranks` or `[sets]`."""
    description = read_toml(path, [] if notes is None else notes)
    try:
        deck_from(description)
    except LogError as error:
        raise LogError(f"in {path.name}, {error.cause}") from None
    return description
