"""The pages' source, held against what Safari 15.0 lacks. Each phone of the other tests has those things taken away."""

import re

import pytest
from support.helpers import ROOT
from support.safari import lacking

LACKING = lacking()
WEB = ROOT / "referee" / "web"
SINGLETONS = ("document", "history", "location", "navigator", "performance", "window")
NEWER_SYNTAX = {
    "a lookbehind": r"\(\?<[=!]",
    "a static block": r"\bstatic \{",
    "an import map or attribute": r"importmap|\bwith \{ type",
    "one of a group of details": r'"details",\s*\{[^}]*\bname\b',
    "an attribute": r"\b(inert|popover)\b",
    "a nested rule": r"^\s+&",
    "a unit of the visible screen": r"\d[dsl]v[hw]\b",
    "a range in a media query": r"@media[^{]*[<>]",
}
HARMLESS = {
    "@page": "it is for printing",
    "accent-color": "a control keeps its usual colour",
    "break-after: avoid": "it is for printing",
    "break-before: avoid": "it is for printing",
    "cursor: default": "a phone has no pointer",
    "cursor: pointer": "a phone has no pointer",
    "hyphens": "words are broken without a hyphen",
    "overflow-anchor": "it turns off what Safari does not do",
    "resize": "a phone has no handle to drag",
    "user-select": "it stands beside its prefixed form",
    "align-content: start": "the rows spread out, if there is room to spare",
    ":focus-visible": "Safari draws its own ring",
}


def without_comments(source):
    return re.sub(r"/\*.*?\*/|(?<![:\"])//[^\n]*", "", source, flags=re.DOTALL)


def lacking_in_styles(source):
    for name, value in re.findall(r"^\s*([a-z][a-z-]*):\s([^;{}]+);", source, re.MULTILINE):
        if name in LACKING["properties"]:
            yield name
        words = re.findall(r"(?<![\w-])[a-z][a-z-]*", value)
        yield from (f"{name}: {word}" for word in words if word in LACKING["values"].get(name, ()))
        functions = re.findall(r"([a-z-]+)\(", value)
        yield from (f"{function}()" for function in functions if function in LACKING["functions and units"])
    for selectors in re.findall(r"([^{};]+)\{", source):
        for pseudo in set(re.findall(r":([a-z-]+)", selectors)) & set(LACKING["selectors"]):
            # One selector that is not known voids the whole list that it is in.
            yield f":{pseudo}" + (" in a list" if "," in selectors else "")
    yield from (f"@{rule}" for rule in re.findall(r"@([a-z-]+)", source) if rule in LACKING["at-rules"])


def lacking_in_scripts(source, own):
    """`own` are the names that the pages themselves give to methods."""
    called = set(re.findall(r"\.(\w+)\(", source)) - own
    yield from (f".{name}()" for name in called & set(LACKING["names that nothing older has"]))
    for owner, member in re.findall(r"(?<![\w.])(\w+)\.(\w+)", source):
        members = LACKING["members"].get(owner.title() if owner in SINGLETONS else owner, ())
        if member in members or f"{member}_static" in members:
            yield f"{owner}.{member}"
    used = set(re.findall(r"(?:\bnew |(?<![\w.])(?=\w+[.(]))(\w+)", source)) - own
    yield from used & set(LACKING["globals"])
    tags = set(re.findall(r'element\(\s*"(\w+)"|<(\w+)[ >]', source))
    yield from (f"<{made or written}>" for made, written in tags if (made or written) in LACKING["elements"])


def lacking_in(source, own=frozenset()):
    source = without_comments(source)
    syntax = [what for what, pattern in NEWER_SYNTAX.items() if re.search(pattern, source, re.MULTILINE)]
    return {*syntax, *lacking_in_styles(source), *lacking_in_scripts(source, own)} - set(HARMLESS)


def test_no_page_uses_what_safari_15_lacks():
    sources = {path: path.read_text("utf-8") for path in WEB.rglob("*") if path.suffix in (".js", ".css", ".html")}
    defined = r"^\s*(?:export )?(?:static )?(?:async )?(?:function |class |const )?(\w+)(?:\(.*\) \{| \{| = \()"
    own = {name for source in sources.values() for name in re.findall(defined, source, re.MULTILINE)}
    # Only the worksheet's page breaks go by what is within a puzzle.
    worksheet = WEB / "worksheet" / "worksheet.css"
    sources[worksheet] = sources[worksheet].replace("article:has(.long)", "article")
    found = {str(path.relative_to(WEB)): lacking_in(source, own) for path, source in sources.items()}
    assert len(found) > 50 and {path: some for path, some in found.items() if some} == {}


@pytest.mark.parametrize(
    "source",
    [
        "AbortSignal.timeout(5)",
        "moves.at(-1)",
        "structuredClone(view)",
        'element("dialog", {})',
        'element("details", { name: "one" })',
        ".taps:has(.card) {}",
        "a:hover, a:focus-visible {}",
        "p {\n  height: 100dvh;\n}",
        "p {\n  overflow-wrap: anywhere;\n}",
        "p {\n  color: color-mix(in srgb, red, blue);\n}",
        "@container (min-width: 1px) {}",
    ],
)
def test_such_a_thing_would_be_found(source):
    assert lacking_in(source)
