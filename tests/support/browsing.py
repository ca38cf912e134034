"""What the tests of pages ask of a browser."""

import os
import shutil

import pytest
from support import safari
from support.helpers import ROOT

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
LIKE_SAFARI_15 = safari.init_script()
REFUSING_HISTORY = """
    history.pushState = history.replaceState = () => {
        throw new DOMException("Attempt to use the history too often", "SecurityError");
    };
"""
"""An init script that makes the history refuse, as Safari's does at times."""


def lacking(what):
    """Skip the test, or in CI fail it."""
    (pytest.fail if os.environ.get("REFEREE_REQUIRE_BROWSER") else pytest.skip)(what)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"no {names[0]} on the PATH")


def serious_faults(page):
    """What axe-core finds serious or critical in the page as it stands."""
    if not AXE.exists():
        lacking("no axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"][:3]]
