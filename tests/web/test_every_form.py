"""What holds on every screen: no double tap answers the next question, and no code is shown."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect
from support.phones import button, card, is_at_rest, is_fit_for_a_phone, phones, shows, tap
from support.serving import Server

from referee.model.offence_kinds import OffenceKind

PLAYERS = ["Ann", "Ben", "Cat", "Dan"]
GAMES = ["authors", "go-fish", "literature", "scat", "commerce-trade", "whisky-poker", "kemps", "my-ship-sails", "pig"]
"""The others have no form that these lack."""
CODE = re.compile(
    "|".join([*OffenceKind, "false-accusation", r"--\w", r"referee [a-z]+ -", r"\w_\w", r"undefined|null"])
)

# It goes through each form on offer, and makes each tap twice, on whatever then lies at that spot. No entry is let
# through, so the forms stay the same. It returns the steps, each with what its second tap did, and what was sent.
EVERY_STEP = """async () => {
    const [steps, sent, realFetch] = [[], [], fetch];
    window.fetch = (address, options) =>
        options.method === "POST" ? Promise.reject(sent.push(options.body)) : realFetch(address, options);
    const screen = () => `${sent.length} ${document.querySelector("main").innerHTML}`;

    function doubleTap(control) {
        for (const shield of document.querySelectorAll(".tap-shield")) shield.remove();
        control.scrollIntoView({ block: "center" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
        const tap = () => document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
        const before = screen();
        tap();
        const between = screen();
        tap();
        steps.push([control.ariaLabel ?? control.textContent, before !== between, between !== screen()]);
    }

    const starters = () => document.querySelectorAll(".pad > :is(.beside, .taps) > button, .pad details button");
    const next = () => document.querySelector(":is(.wanted, .pad .blank) button:not(:disabled, [aria-pressed=true])");
    let forms = 0;
    for (let form = next() ? -1 : 0; form < starters().length; form++, forms++) {
        document.querySelector(".pad details")?.setAttribute("open", "");
        if (form >= 0) doubleTap(starters()[form]);
        while (sent.length === forms) {
            for (const field of document.querySelectorAll(".pad input")) field.value = "1";
            doubleTap(next());
        }
        while (document.querySelector("[aria-busy]")) await new Promise((resolve) => setTimeout(resolve));
    }
    window.fetch = realFetch;
    return { steps, forms, sent };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "tables") as one:
        yield one


@pytest.fixture(scope="module")
def page(browser, server):
    with phones(browser, server) as phone:
        yield phone(server.link)


def open_table(page, table, who="host"):
    page.evaluate("document.querySelector('main').replaceChildren()")
    page.goto(table.link(who))
    expect(page.locator(".tiles")).to_be_visible()


def check_every_form(page):
    assert not CODE.findall(page.locator("main").text_content())
    walked = page.evaluate(EVERY_STEP)
    assert walked["forms"] == len(walked["sent"]) > 0
    assert [label for label, first_did, second_did in walked["steps"] if second_did or not first_did] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_second_tap_does_nothing_at_any_step_of_keeping_score(server, page, game):
    for kept in ("by-hand", "score"):
        open_table(page, server.table(game, PLAYERS, kept=kept))
        check_every_form(page)


@pytest.mark.parametrize("game", GAMES)
def test_a_second_tap_does_nothing_at_any_step_of_a_turn_with_dealt_cards(server, page, game):
    table = server.table(game, PLAYERS, dealt={"coach": False})
    (mover,) = [player["name"] for player in table.get()["players"] if player["to_act"]]
    open_table(page, table, mover)
    check_every_form(page)


@pytest.mark.parametrize(
    ("game", "entries", "scores"),
    [
        ("authors", ["Ben books aces"], ["0 books", "1 book", "0 books", "0 books"]),
        ("literature", ["Ben claims low clubs: wrong"], ["1 set", "0 sets", "1 set", "0 sets"]),
        ("schwimmen", ["Cat loses"], ["3 lives", "3 lives", "2 lives", "3 lives"]),
        ("donkey", ["Ann loses", "Ann loses"], ["DO of DONKEY", "0 letters", "0 letters", "0 letters"]),
        ("commerce", ["Dan wins"], ["−1 chip", "−1 chip", "−1 chip", "+3 chips"]),
        ("my-ship-sails", ["Dan wins"], ["0 wins", "0 wins", "0 wins", "1 win"]),
    ],
)
def test_the_big_number_is_the_one_that_decides_the_game(server, page, game, entries, scores):
    table = server.table(game, PLAYERS, kept="score")
    for entry in entries:
        table.move(entry)
    open_table(page, table)
    expect(page.locator(".tile .score")).to_have_text(scores)
    if game == "literature":
        expect(page.locator(".latest")).to_contain_text("The set goes to Ann and Cat.")


def test_long_names_are_shown_whole(server, page):
    names = ["Grandma Rose", "Grandma Jean", "Christopher", "Christophine", "Ann-Marie Featherstonehaugh"]
    open_table(page, server.table(players=names))
    expect(page.locator(".tile .name")).to_have_text(names)
    is_whole = "(one) => one.scrollWidth <= one.parentNode.clientWidth && one.scrollHeight <= one.offsetHeight + 1"
    assert page.locator(".tile .name").evaluate_all(f"(all) => all.every({is_whole})")
    is_fit_for_a_phone(page)


def test_a_fine_and_a_dispute_show_no_code_and_one_double_tap_makes_one_ruling(server, page):
    table = server.table()
    for entry in ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ben for AS: yes"]:
        table.move(entry)
    table.move("Cat asks Ann for KS: no")
    table.move("Ann asks Cat for KS: yes")
    open_table(page, table)
    tap(page, "Waive Ben's fine", "misheard")
    shows(page, "Restore Ben's fine")
    assert not CODE.findall(page.locator("main").text_content())
    expect(page.locator("main code, .complaint:visible")).to_have_count(0)
    assert table.get()["next"] == 7


def test_the_guard_lasts_half_a_second_and_a_slow_reply_says_what_is_awaited(browser, server):
    table, held = server.table(), []
    with phones(browser, server) as phone:
        page = phone(table.link())
        tap(page, "Ben")
        page.clock.pause_at(datetime.now() + timedelta(hours=1))
        button(page, "an ace").tap()
        page.clock.run_for(450)
        expect(page.locator(".tap-shield")).to_have_count(1)
        page.clock.run_for(100)
        expect(page.locator(".tap-shield")).to_have_count(0)

        page.route("**/moves?*", lambda route: held.append(route))
        tap(page, card("AS")[1], "No")
        expect(page.locator("#waiting")).to_be_empty()
        page.clock.run_for(1000)
        shows(page, "Recording that…")
        held[0].continue_()
        is_at_rest(page)
        expect(page.locator("#waiting")).to_be_empty()
