"""The JSON Schema of one line of a log."""

from typing import Any

import msgspec

from referee.events import FORMAT, Event, Header


def json_schema() -> dict[str, Any]:
    """Every line that `referee` writes is valid under it. The reader is more lenient about spelling."""
    (header, event), definitions = msgspec.json.schema_components([Header, Event])
    event.pop("discriminator", None)
    definitions["Counts"]["properties"]["cards"]["minProperties"] = 1
    definitions["Outcome"] |= _needs("anyOf", "winners", "losers")
    definitions["Claim"]["required"].append("set")
    definitions["Claim"]["allOf"] = [_needs("oneOf", "player", "team"), _needs("oneOf", "holders", "outcome")]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a referee log, format {FORMAT}: the header, or an event",
        "anyOf": [header, event],
        "$defs": definitions,
    }


def _needs(how_many: str, *keys: str) -> dict[str, Any]:
    return {how_many: [{"required": [key], "properties": {key: {"not": {"type": "null"}}}} for key in keys]}
