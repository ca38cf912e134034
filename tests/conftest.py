import gc
import importlib
import os
import pkgutil

import pytest
from hypothesis import HealthCheck, settings

import referee

# Hypothesis draws on the constants of whichever local modules are loaded. With all of them loaded from the start, its
# examples do not depend on which tests ran before.
for module in pkgutil.walk_packages(referee.__path__, "referee."):
    if module.name != "referee.__main__":
        importlib.import_module(module.name)

# The modules live to the end, and going through them at every collection only slows the tests.
gc.freeze()

# The same examples on every run. REFEREE_EXAMPLES=2000 searches further, and at random.
_examples = os.environ.get("REFEREE_EXAMPLES")
settings.register_profile(
    "tests",
    max_examples=int(_examples or 20),
    derandomize=not _examples,
    database=None,
    deadline=None,
    # That one check goes by the clock, so it would fail on a busy machine. Every other health check is on.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium or Firefox, and in CI gets a second run if it fails")


def pytest_itemcollected(item):
    if {"browser", "firefox"}.intersection(item.fixturenames):
        item.add_marker("browser")


@pytest.fixture
def no_suggestions(monkeypatch):
    """For tests that meet many impossible logs, and have no use for the mends that take most of the time."""
    monkeypatch.setattr("referee.verdict.verdict.Verdict.report", property(lambda verdict: verdict.plain))
    monkeypatch.setattr("referee.verdict.verdict.Verdict.mends", ())
    monkeypatch.setattr("referee.verdict.verdict.variants_that_fit", lambda *_: ())


@pytest.fixture(scope="module")
def browser():
    """Debian's Chromium. Playwright keeps an event loop running, so it is not left open for other modules."""
    from playwright.sync_api import sync_playwright
    from support.browsing import program

    chromium = program("chromium", "chromium-browser")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
