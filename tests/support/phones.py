"""Phones at a real server, and what a test does with one. Each is Chromium, less all that Safari 15.0 lacks."""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect
from support.browsing import LIKE_SAFARI_15, PHONE, serious_faults

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = {"A": "an ace", "K": "a king", "Q": "a queen", "5": "a five"}
_TIME_STANDS_STILL = """() => {
    window.stillness = new MutationObserver(() => {
        for (const shield of document.querySelectorAll(".tap-shield")) shield.remove = () => {};
    });
    stillness.observe(document.body, { childList: true });
}"""
_A_MOMENT_PASSES = """() => {
    window.stillness?.disconnect();
    for (const shield of document.querySelectorAll(".tap-shield")) document.body.removeChild(shield);
}"""
expect.set_options(timeout=60_000)


@contextmanager
def phones(browser, server):
    """Opens a link on a new phone. A script error, a breach of the policy or a request elsewhere fails the test."""
    problems, contexts = [], []

    def phone(link, **options):
        contexts.append(browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True, **options))
        page = contexts[-1].new_page()
        page.add_init_script(LIKE_SAFARI_15)
        page.set_default_timeout(60_000)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((server.address, "data:")) or problems.append(sent.url))
        page.goto(link)
        return page

    yield phone
    for context in contexts:
        context.close()
    assert problems == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(control):
    """Two taps on one spot. However busy the machine is, the second comes in time, and the next step after a pause."""
    page = control.page
    page.evaluate(_A_MOMENT_PASSES)
    control.tap(trial=True)
    box = control.bounding_box()
    page.evaluate(_TIME_STANDS_STILL)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    with suppress(Error):  # The tap may be leading to another page.
        page.evaluate(_A_MOMENT_PASSES)


def tap(page, *names):
    """Each button gets a double tap, so every test shows at every step that the second answers nothing."""
    for name in names:
        double_tap(button(page, name))


def card(name):
    """The two taps that name a card."""
    return RANKS[name[0]], f"{name[0]} of {SUITS[name[1]]}"


def shows(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def has_chips(page, *chips):
    """Seat by seat."""
    for seat, number in enumerate(chips):
        shown = page.locator(f'[data-seat="{seat}"]').locator(".score.of-chips, .chips").first
        expect(shown).to_have_text(f"{number} chip{'s' * (number[1:] != '1')}")


def is_at_rest(page):
    """While a slow reply is awaited, the buttons take no taps."""
    expect(page.locator("[aria-busy]")).to_have_count(0)


def is_fit_for_a_phone(page):
    is_at_rest(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    sizes = page.locator("button:visible, summary:visible").evaluate_all("all => all.map((one) => one.offsetHeight)")
    assert min(sizes, default=44) >= 44, sizes
    faults = serious_faults(page)
    assert faults == [], faults
