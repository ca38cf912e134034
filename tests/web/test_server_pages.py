"""Keeping score on the server's pages, in real Chromium at the width of a phone."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import PHONE
from support.helpers import EXAMPLES, moves_of
from support.phones import button, card, has_chips, is_fit_for_a_phone, phones, shows, tap
from support.serving import TWO_RANKS, Server

import referee
from referee.events import Ask
from referee.model.narration import tell

LIE = ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ben for AS: yes"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "tables") as one:
        yield one


@pytest.fixture
def phone(browser, server):
    with phones(browser, server) as opener:
        yield opener


def test_a_whole_scored_game_with_a_slip_and_a_fine(server, phone):
    page = phone(server.link)
    page.get_by_role("link", name="Keep score").tap()
    button(page, "Remove this player").last.tap()
    for seat, name in enumerate(["Ann", "Ben", "Cat"]):
        page.get_by_label("Name").nth(seat).fill(name)
    page.get_by_text("Deck and house rules").tap()
    page.get_by_label("Only these ranks").fill("A K")
    page.get_by_label("Chips for an offence").fill("2")
    page.get_by_label("I will enter").select_option("complete")
    is_fit_for_a_phone(page)
    tap(page, "Start", "Ben", *card("AS"), "No", "Cat", *card("KS"), "No")
    tap(page, "Ann", *card("AS"), "Yes")
    shows(page, "Was that a slip?")
    shows(page, "Ann asked Ben for A♠ while holding it")
    tap(page, "A slip: withdraw it", "Ben", *card("AS"), "Yes")
    has_chips(page, "0", "0", "0")
    is_fit_for_a_phone(page)
    tap(page, "It happened: let it stand")
    has_chips(page, "+2", "−4", "+2")
    shows(page, "Ben hands A♠ to Cat, and nobody has given it to Ben since move 1")
    tap(page, "Waive Ben's fine", "misheard")
    has_chips(page, "0", "0", "0")
    tap(page, "Undo move 4")
    has_chips(page, "+2", "−4", "+2")

    tap(page, "Ann", *card("AH"), "Yes", "Ben", *card("AD"), "Yes")
    shows(page, "Cat has four aces. Book?")
    tap(page, "Yes", "Ann", *card("KS"), "Yes", "Ann", *card("KH"), "Yes", "Ben", *card("KD"), "Yes")
    shows(page, "Cat has four kings. Book?")
    tap(page, "Yes")
    shows(page, "Cat wins.")
    has_chips(page, "−1", "−7", "+8")
    report = referee.audit(referee.read(server.file_of(page.url.rpartition("/")[2])))
    assert (report.finished, report.chips) == (True, {"Ann": -1, "Ben": -7, "Cat": 8})

    tap(page, "Review")
    review = page.frame_locator("iframe")
    shows(review, "1 proven infraction")
    review.get_by_role("navigation").get_by_text("Moves").tap()
    button(review, "Next move").tap()
    expect(review.locator("#move")).to_contain_text("Ann asks Ben for A♠")
    expect(review.get_by_text("Link to this move")).to_be_hidden()
    tap(page, "Close the review", "Rematch", "Start game 2")
    shows(page, "Ben's turn")
    has_chips(page, "0", "0", "0")
    shows(page, "Ben pays Cat 7 chips")
    page.mouse.wheel(0, 2000)
    expect(page.get_by_label("The score")).to_be_in_viewport(ratio=1)


def kept_by_hand(server, entries):
    table = server.table(players=["Ann", "Ben", "Cat", "Dan"], kept="by-hand")
    for entry in entries.split(" / "):
        assert not table.move(entry, questions=True)["question"]
    return table


def tap_move(page, number):
    """In the list of moves."""
    page.locator(".moves").get_by_role("button", name=re.compile(f"^Move {number} ")).tap()


def nobody_is_accused(server, table, page):
    """Returns the moves that stand, as sentences."""
    expect(page.locator(".callout")).to_have_count(0)
    has_chips(page, "0", "0", "0", "0")
    log = referee.read(server.file_of(table.id))
    assert referee.audit(log).status == "clean"
    return [tell(entry.event, log.game.deck) for entry in log.entries]


def test_a_wrong_tap_that_is_found_eleven_moves_later(server, phone):
    table = kept_by_hand(server, "b as y / b ks n / c kh n / d qh y / d 9h n / a 2c n / c 3d n")
    page = phone(table.link())
    tap(page, "Cat", *card("5S"), "Yes")  # It was 5♣.
    shows(page, "Undo move 8")
    for entry in ["c jd n", "d 9c n", "a 8h y", "a 7d n", "b 4h n", "c 6d n", "d 10s n", "b 2h y", "b 3s y", "c 4d n"]:
        table.move(entry, questions=True)
    shows(page, "Undo move 18")
    tap(page, "Ben", *card("5S"), "No")
    rests_on = ["Move 8: Ben asks Cat for 5♠, and gets it.", "Move 19: Ann asks Ben for 5♠, and misses."]
    expect(page.locator(".pad ul li")).to_have_text(rests_on)
    answers = ["It happened", "One of these moves is wrong", "Something is missing", "Leave it open"]
    expect(page.locator(".pad .blank button")).to_have_text(answers)
    has_chips(page, "0", "0", "0", "0")
    is_fit_for_a_phone(page)
    assert not re.search(r"[Ll]ines? \d", page.locator("main").text_content())

    tap(page, "One of these moves is wrong", "Move 8 should have 5♣, not 5♠.")
    shows(page, "Move 8 is corrected to: Ben asks Cat for 5♣, and gets it.")
    mended = nobody_is_accused(server, table, page)
    assert (mended[7], mended[18:]) == ("Ben asks Cat for 5♣, and gets it", ["Ann asks Ben for 5♠, and misses"])

    # The same from the list of moves, with no suggestion.
    tap(page, "Undo move 20", "Leave it open")
    shows(page, "Settle the doubt about move 19")
    tap(page, "All moves")
    tap_move(page, 8)
    tap(page, "Change it", "What was asked for", *card("5C"))
    expect(button(page, "Undo move 22")).to_be_in_viewport()
    assert nobody_is_accused(server, table, page) == mended


def test_two_forgotten_moves(server, phone):
    """Ben took A♠ and then K♠ back from Ann, and neither was entered."""
    table = kept_by_hand(server, "b as y / b ks y / c qh n / c 2h n")
    page = phone(table.link(), color_scheme="dark")
    tap(page, "Ann", *card("AS"), "No", "Something is missing")
    tap(page, "A move is missing before move 4: Ben asks Ann for A♠, and gets it.")
    tap(page, "Ann", *card("KS"), "No", "Something is missing", "Put a move in myself")
    is_fit_for_a_phone(page)
    tap(page, "Move 4: Ben asks Cat for 2♥, and misses.", "Ben asks", "Ann", *card("KS"), "Yes")
    shows(page, "Undo move 8")
    moves = nobody_is_accused(server, table, page)
    assert len(moves) == 8 and moves[3:5] == ["Ben asks Ann for A♠, and gets it", "Ben asks Ann for K♠, and gets it"]


def test_a_clash_is_put_right_at_the_earlier_move_and_others_are_struck_or_given_a_gap(server, phone):
    table = kept_by_hand(server, "b as y / b ks n")
    page = phone(table.link())
    tap(page, "Cat", *card("AS"), "Yes", "Change an earlier move myself", "Move 1: Ann asks Ben for A♠, and gets it.")
    tap(page, "Change it", "What was asked for", *card("AC"))
    shows(page, "Undo move 4")
    tap_move(page, 4)
    tap(page, "Put a gap before it: some play was missed")
    shows(page, "Undo move 5")
    tap_move(page, 2)
    tap(page, "Strike it")
    shows(page, "Move 2 is struck.")
    moves = ["Ann asks Ben for A♣, and gets it", "Some of the play is missing", "Ben asks Cat for A♠, and gets it"]
    assert nobody_is_accused(server, table, page) == moves
    tap(page, "I missed something", "Count a hand", "Dan")
    page.get_by_role("spinbutton").fill("9")
    tap(page, "OK")
    shows(page, "Dan has 9 cards.")


def test_doubts_are_confirmed_and_a_fine_is_waived_and_restored_later(server, phone):
    table = server.table(kept="by-hand")
    for entry in [*LIE, "Cat asks Ann for QS: yes", "Cat asks Ben for QS: no"]:
        table.move(entry)
    page = phone(table.link())
    tap(page, "Settle the doubt about move 1", "It happened")
    has_chips(page, "+1", "−2", "+1")
    tap(page, "Undo move 6", "Leave it open", "It all happened: confirm 2 doubts")
    has_chips(page, "+2", "−1", "−1")
    tap(page, "Waive Ben's fine", "misheard")
    has_chips(page, "+1", "+1", "−2")
    expect(page.get_by_text("Ben kept A♠ back")).to_have_count(0)
    tap(page, "Ben", *card("KH"), "No", "Restore Ben's fine")
    has_chips(page, "+2", "−1", "−1")


def test_a_double_tap_and_a_second_phone_enter_a_move_once(server, phone):
    table = server.table("thirty-one")
    page, other = phone(table.link()), phone(table.link())
    tap(other, "Ann swaps", "A of spades")
    tap(page, "Ann knocks")
    expect(button(other, "Ben swaps")).to_be_visible()
    tap(page, "The deal is won", "Ann", "Done")
    shows(other, "Ann wins.")
    assert moves_of(referee.read(server.file_of(table.id))) == ["Ann knocks", "Ann wins"]


def test_a_restart_in_mid_game(server, phone):
    scored = server.table(deck=TWO_RANKS)
    dealt = server.table(players=["Ann", "Ben"], dealt={"coach": False})
    keeper, ann = phone(scored.link()), phone(dealt.link("Ann"))
    tap(keeper, "Ben", *card("AS"), "Yes")
    shows(keeper, "Ann asks Ben for A♠, and gets it.")
    shows(ann, "Your turn")
    hand = ann.locator(".own-hand .card").all_text_contents()
    server.kill()
    for page in (keeper, ann):
        shows(page, "Out of touch with the server.")
    tap(keeper, "Cat", *card("AH"), "No")
    shows(keeper, "No answer came.")
    server.start()
    for page in (keeper, ann):
        expect(page.get_by_text("Out of touch")).to_be_hidden()
    tap(keeper, "Cat", *card("AH"), "No")
    shows(keeper, "Ben's turn")
    assert referee.read(server.file_of(scored.id)).events == (Ask("Ann", "Ben", "AS", 1), Ask("Ann", "Cat", "AH", 0))
    expect(ann.locator(".own-hand .card")).to_have_text(hand)
    ann.locator(".own-hand button").first.tap()
    expect(ann.locator(".own-hand [aria-pressed=true]")).to_have_count(1)


def test_a_log_is_pasted_or_dropped(server, phone):
    page = phone(f"{server.link}#check")
    page.get_by_label("The log").fill("game: authors\nplayers: Ann, Ben\nAnn asks Bob for AS: no")
    tap(page, "Check")
    shows(page, 'Line 3: cannot read "Ann asks Bob for AS: no": there is no player called "Bob".')
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "first.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, (EXAMPLES / "first.txt").read_text("utf-8"))
    shows(page, "first.txt: 1 proven infraction.")
    shows(page, "Ben pays 1 chip each to Ann, Cat and Dan.")
    is_fit_for_a_phone(page)


def test_a_pasted_log_fines_only_if_it_is_vouched_for_and_an_impossible_one_is_mended(server, phone):
    page = phone(f"{server.link}#check")
    page.get_by_label("The log").fill("game: authors\nplayers: Ann, Ben, Cat\n" + "\n".join(LIE))
    tap(page, "Check")
    shows(page, "The log: 1 doubt.")
    shows(page, "If confirmed")
    page.get_by_label("I vouch").check()
    tap(page, "Check")
    shows(page, "The log: 1 proven infraction.")

    page.get_by_label("The log").fill("game: go-fish\nplayers: Mum, Sam\nSam wins")
    tap(page, "Check")
    shows(page, 'tick "Only the score is written down"')
    page.get_by_label("Only the score is written down").check()
    expect(page.get_by_label("I vouch")).not_to_be_checked()
    tap(page, "Check")
    shows(page, "Sam wins.")
    page.get_by_label("I vouch").check()

    page.get_by_label("The log").fill((EXAMPLES / "slip.txt").read_text("utf-8"))
    tap(page, "Check", "Mend the log")
    shows(page, "The mended log: clean.")
    is_fit_for_a_phone(page)
    tap(page, "Edit it here")
    mended = referee.parse(page.get_by_label("The log").input_value())
    assert (mended.header.kept, len(mended.events), referee.audit(mended).status) == ("by-hand", 3, "clean")


def test_names_stay_text(server, phone):
    names = ["<img src=x onerror=alert(1)>", "__proto__", '"><b id=x> # </script>']
    deck = {"sets": {"<i>": ["<u>one", "<u>two"], "constructor": ["three", "four"]}}
    table = server.table(players=names, deck=deck)
    page = phone(table.link())
    tap(page, names[2], "a <i> card", "<u>one", "No")
    shows(page, f"{names[0]} asks {names[2]} for <u>one, and misses.")
    expect(page.locator(".tile .name")).to_have_text(names)
    assert page.locator("main").locator("img[src=x], #x, i, u").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_label("All tables").tap()
    shows(page, ", ".join(names))


def test_the_home_page_names_the_files_that_cannot_be_used(server, phone):
    file = server.file_of(server.table().id)
    copy = file.with_stem(f"{file.stem}_(<i>copy)_from_the_backup_of_last_friday")
    copy.write_bytes(file.read_bytes())
    page = phone(server.link)
    shows(page, f"{copy.name}: it is a copy of game 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    copy.unlink()


def test_a_link_without_its_key_says_so(server, phone):
    shows(phone(server.address), "Open the whole link")
