"""What Safari 15.0 on an iPhone lacks, and Chromium has.

The list in safari_15.json is drawn from MDN's browser-compat-data, which is in the public domain. To renew it, unpack
the npm package @mdn/browser-compat-data, and run `python tests/support/safari.py package/data.json`.
"""

import json
import re
import sys
from pathlib import Path

_LIST = Path(__file__).with_name("safari_15.json")
_TAKE_AWAY = """(lacking) => {
    for (const [owner, members] of Object.entries(lacking.members)) {
        const places = [window[owner], window[owner]?.prototype, owner === "Window" && window].filter(Boolean);
        for (const member of members) {
            const [name, isStatic] = member.split("_");
            for (const place of isStatic ? places.slice(0, 1) : places) Reflect.deleteProperty(place, name);
        }
    }
    for (const name of lacking.globals) Reflect.deleteProperty(window, name);
}"""


def lacking():
    return json.loads(_LIST.read_text("utf-8"))


def init_script():
    """It takes every such interface, function and property away from a page."""
    scripts = {part: lacking()[part] for part in ("globals", "members")}
    scripts["members"]["Element"].remove("checkVisibility")  # Playwright's own script calls it.
    return f"({_TAKE_AWAY})({json.dumps(scripts)})"


# Drawing up the list


def _has(feature, browser, version):
    """Under its standard name, and with no flag."""
    statements = feature["__compat"]["support"].get(browser, [])
    for said in statements if isinstance(statements, list) else [statements]:
        added, removed = (_number(said.get(key)) for key in ("version_added", "version_removed"))
        if added <= version < removed and not {"flags", "prefix", "alternative_name"} & set(said):
            return True
    return False


def _number(version):
    found = re.search(r"\d+(\.\d+)?", version or "")
    return float(found[0]) if found else float("inf")


def _is_lacking(feature):
    return "__compat" in feature and _has(feature, "chrome", 999) and not _has(feature, "safari_ios", 15.0)


def _within(features, *, lacking=True):
    """The names of those that Safari lacks, or of the others. But for `_static`, an underscore marks a mere note."""
    names = [name for name in features if "_" not in name.removesuffix("_static")]
    return sorted(name for name in names if _is_lacking(features[name]) == lacking)


def _nested(features):
    """What Safari lacks of each feature that it has."""
    inner = {name: _within(features[name]) for name in _within(features, lacking=False)}
    return {name: some for name, some in inner.items() if some}


def drawn_up(data):
    scripts, css = data["api"] | data["javascript"]["builtins"], data["css"]
    members = _nested(scripts)
    known = {member for owner in _within(scripts, lacking=False) for member in _within(scripts[owner], lacking=False)}
    types = {name: one for group in css["types"].values() for name, one in group.items()} | css["types"]
    return {
        "version": data["__meta"]["version"],
        "globals": _within(scripts),
        "members": members,
        "names that nothing older has": sorted({member for some in members.values() for member in some} - known),
        "elements": _within(data["html"]["elements"]),
        "properties": _within(css["properties"]),
        "values": _nested(css["properties"]),
        "selectors": _within(css["selectors"]),
        "at-rules": _within(css["at-rules"]),
        "functions and units": _within(types),
    }


if __name__ == "__main__":
    parts = drawn_up(json.loads(Path(sys.argv[1]).read_text("utf-8")))
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(part)}" for name, part in parts.items())
    _LIST.write_text(f"{{\n{lines}\n}}\n", "utf-8")
