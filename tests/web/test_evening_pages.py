"""An evening's score, home, setting up and "Check a log", on phones. Every tap is a double one."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from support.helpers import EXAMPLES, ROOT
from support.phones import button, double_tap, is_fit_for_a_phone, phones, shows, tap
from support.serving import Seats, Server

import referee
from referee.web.server import checking
from referee.web.server.messages import NewTable
from referee.web.server.setting_up import empty_log, games_on_offer

LIE = ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ben for AS: yes"]
RAW = re.compile(r"--[a-z]|[a-z]_[a-z]|\b(?:at-once|all-books|first-out|own-turn|by-hand|confirm move|strike move)\b")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/released/0.2.0/tables", tmp_path_factory.mktemp("serve") / "tables")
    with Server(folder) as one:
        yield one


@pytest.fixture
def phone(browser, server):
    with phones(browser, server) as opener:
        yield opener


def follow(page, name):
    double_tap(page.get_by_role("link", name=name))


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)


def looks_right(page):
    is_fit_for_a_phone(page)
    assert not RAW.findall(page.locator("body").text_content())


def owes(page, *debts):
    expect(page.locator(".tally li b").filter(has_text=" pays ")).to_have_text(debts)


def test_a_family_keeps_a_whole_evenings_score(server, phone):
    host = phone(f"{server.link}#new/scored")
    double_tap(button(host, "Remove this player").last)
    for seat, name in enumerate(["Ann", "Ben", "Cat"]):
        host.get_by_label("Name").nth(seat).fill(name)
    choose(host, "I will enter", "Every move, strictly")
    host.get_by_label("Stake").fill("2")
    tap(host, "Start")
    shows(host, "Ann's turn")
    table = Seats(server, host.url.rpartition("/")[2])
    guest = phone(table.link(None), color_scheme="dark")
    for entry in ["Cat books Q", *LIE, "Ben forfeits"]:
        table.move(entry)
    shows(guest, "Cat wins.")

    # The rematch asks first, may change the game, and leaves the result on the other phone.
    tap(host, "Rematch", "Not now")
    expect(host.get_by_role("dialog")).to_have_count(0)
    assert table.get()["game"] == 1
    tap(host, "Rematch")
    choose(host, "Game", "Scat")
    choose(host, "I will enter", "Only the score")
    expect(host.get_by_label("Stake")).to_have_value("2")
    tap(host, "Start game 2")
    shows(guest, "The table has gone on to Scat.")
    expect(guest.get_by_role("heading", name="Cat wins.")).to_be_visible()
    follow(guest, "Go to game 2")

    tap(host, "Cat", "Yes: two lives")
    for page in (host, guest):
        shows(page, "Deal 1: Cat loses 2 lives.")
        shows(page, "Cat knocked, and had the worst hand.")
    tap(host, "Next deal", "A tie", "Ben", "Cat", "Done", "Next deal", "Someone shows 31", "Ann")
    shows(host, "Ann showed 31.")
    table.move("Ben loses 2")
    shows(host, "Ann wins.")
    expect(host.get_by_role("button", name="Review")).to_have_count(0)
    owes(guest, "Ben pays Cat 5 chips", "Ben pays Ann 2 chips")
    expect(guest.get_by_label("The games").locator("li")).to_contain_text(["Authors: Cat wins.", "Scat: Ann wins."])

    # The first game is still open to waive, correct, save and review, and the one tally follows.
    follow(host, "Open game 1")
    tap(host, "Waive Ben's fine", "misheard")
    owes(guest, "Ben pays Cat 4 chips", "Ben pays Ann 1 chip")
    double_tap(host.get_by_role("button", name=re.compile("^Move 3 ")))
    tap(host, "Change it", "Who was asked", "Ann")
    shows(host, "Move 3 is corrected")
    with host.expect_download() as saved:
        tap(host, "Save the log")
    assert saved.value.path().read_text() == server.file_of(table.id).read_text()
    # Making the page is slow, and the API's tests do that for an earlier game.
    host.route("**/review?*", lambda route: route.fulfill(body=route.request.url, content_type="text/html"))
    tap(host, "Review")
    shows(host.frame_locator("iframe"), "/review?game=1")
    tap(host, "Close the review")

    tap(host, "Paid: Ben pays Ann 1 chip")
    owes(guest, "Ben pays Cat 4 chips")
    tap(host, "Take back: Ben paid Ann 1 chip")
    owes(guest, "Ben pays Cat 4 chips", "Ben pays Ann 1 chip")
    tap(host, "Settle up", "That is paid")
    shows(guest, "Nobody owes anything.")
    expect(guest.locator(".tally button")).to_have_count(0)
    looks_right(guest)
    ledger = referee.ledger(server.folder.glob(f"*-{table.id}*"))
    assert (ledger.chips, len(ledger.settled), ledger.settlement) == ({"Ann": 1, "Ben": -5, "Cat": 4}, 2, ())

    follow(host, "All tables")
    tables = host.get_by_role("link").filter(has_text="Ann, Ben")
    expect(tables.first).to_contain_text(re.compile(r"(Today|Yesterday), \d+:\d\d.*2 games.*Authors, Scat: Ann, Ben"))
    expect(tables.first).to_contain_text("Game 2: Ann wins. Ann and Cat have each won 1 game. All settled up.")
    expect(tables.filter(has_text="Schwimmen")).to_contain_text(
        re.compile("30 December.*Lives left: Ann 3; Ben 3; Cat 2")
    )
    looks_right(host)


def refusals_of(game):
    for rule in game.rules:
        for value in rule.choices or ["1", "99", "?"]:
            try:
                empty_log(NewTable(game.name, ("Ann", "Ben", "Cat", "Dan"), rules={rule.key: value}))
            except referee.LogError as error:
                yield error.cause


def no_refusal_of_a_house_rule_shows_its_key(page):
    games = [[list(set(refusals_of(game))), game.to_dict()["rules"]] for game in games_on_offer()]
    reworded = page.evaluate(
        """async (games) => {
            const { inTheFormsWords } = await import("/server/pages/game_choice.js");
            return JSON.parse(games).flatMap(([causes, rules]) => causes.map((one) => inTheFormsWords(one, rules)));
        }""",
        json.dumps(games),
    )
    assert RAW.search(str([causes for causes, _ in games])) and not [text for text in reworded if RAW.search(text)]


def test_setting_up_keeps_its_choices_and_one_code_shows_at_a_time(server, phone):
    page = phone(f"{server.link}#new/dealt", color_scheme="dark")
    choose(page, "Game", "Go Fish")
    page.get_by_label("Stake").fill("3")
    for seat, name in enumerate(["Ann", "Ben"]):
        page.get_by_label("Name").nth(seat).fill(name)
    page.get_by_label("Who", exact=True).nth(1).select_option(label="Person")
    double_tap(button(page, "Remove this player").last)
    double_tap(page.get_by_text("Deck and house rules"))
    choose(page, "Deck", "Piquet")
    choose(page, "Which lucky draw earns a turn", "One that makes a book")
    choose(page, "Game", "Literature")
    shows(page, "Two teams need an even number of players")
    choose(page, "Game", "Authors")
    shows(page, "“Which lucky draw earns a turn: One that makes a book” needs a stock")
    assert not RAW.findall(page.locator("body").text_content())
    no_refusal_of_a_house_rule_shows_its_key(page)
    page.reload()
    choose(page, "Game", "Go Fish")

    held = []
    page.route("**/api/tables", held.append)
    tap(page, "Start")
    shows(page, "Dealing the cards…")
    held.pop().continue_()
    tap(page, "For Ann", "For Ben")
    assert page.locator(".invitation img").evaluate_all("all => all.map((one) => one.alt)") == ["QR code for Ben"]
    shows(page, "These links work only on this computer.")
    assert not held and not RAW.findall(page.locator(".invitation").locator("..").text_content())
    header = referee.read(server.file_of(page.url.rpartition("/")[2])).header
    assert (header.game, header.players, header.deck) == ("go-fish", ("Ann", "Ben", "Bix"), "piquet")
    assert header.rules == {"lucky_draw": "book", "stake_each": 3}


def test_a_log_is_shown_with_its_line_numbers_and_no_verdict_outlasts_it(server, phone, tmp_path):
    page, file = phone(f"{server.link}#check", color_scheme="dark"), tmp_path / "friday.txt"
    box = page.get_by_label("The log")

    def choose_the_file(text):
        file.write_text(text, "utf-16")
        with page.expect_file_chooser() as chooser:
            tap(page, "Choose a file")
        chooser.value.set_files(file)

    text = "game: authors\nplayers: Ann, Ben, Cat\n" + "# Zoë's note\n" * 40 + "\n".join(LIE)
    choose_the_file(text.replace("Cat for KS", "Bob for KS"))
    shows(page, 'no player called "Bob"')
    expect(page.locator(".gutter .marked")).to_have_text("44")
    expect(page.locator(".gutter .marked")).to_be_in_viewport()
    assert box.evaluate("(box) => box.value.slice(box.selectionStart)").startswith("Ben asks Bob")

    choose_the_file(text)
    shows(page, "friday.txt: 1 doubt.")
    expect(box).to_have_value(text)
    assert page.locator("input[type=file]").input_value() == ""  # So a browser reports the same file as a change.
    double_tap(page.get_by_role("link", name="Line 43").first)
    expect(page.locator(".gutter .marked")).to_have_text("43")
    looks_right(page)
    tap(page, "It happened")
    shows(page, "The log: 1 proven infraction.")
    expect(box).to_have_value(f"{text}\nconfirm move 1\n")

    box.fill((EXAMPLES / "score.txt").read_text("utf-8"))
    expect(page.get_by_text("proven infraction")).to_have_count(0)
    tap(page, "Check")
    shows(page, "The log: clean.")
    expect(page.get_by_role("button", name="Review")).to_have_count(0)
    double_tap(page.get_by_role("checkbox", name="I vouch"))
    expect(page.get_by_text("The log: clean.")).to_have_count(0)


def test_a_file_of_several_games_is_refused_without_naming_a_command(server):
    refusal = server.send("POST", "/api/verdict", (EXAMPLES / "club.jsonl.gz").read_bytes())
    assert refusal.body["error"] == "this holds several games. Take them one at a time."


@pytest.mark.parametrize("name", ["game.txt", "game.jsonl", "game.jsonl.gz", "game.csv", "game.xlsx"])
def test_a_file_of_any_kind_has_the_lines_that_its_verdict_cites_and_can_be_amended(tmp_path, name):
    log = referee.parse("game: authors\nplayers: Ann, Ben, Cat\n" + "\n".join(LIE))
    referee.write(log, tmp_path / name)
    data = (tmp_path / name).read_bytes()
    shown = checking.text_of(data)
    assert "KS" in shown.text.split("\n")[referee.parse(data).lines[1] - 1]
    assert shown.editable == (name != "game.xlsx")
    assert referee.parse(checking.amended(data, {}, "confirm all")) == log.extended(referee.events.Confirm())
