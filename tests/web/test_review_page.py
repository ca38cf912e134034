"""The review page, in real Chromium, at the width of a desk and of a phone."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect
from support.browsing import DESKTOP, LIKE_SAFARI_15, PHONE, REFUSING_HISTORY, serious_faults
from support.helpers import EXAMPLES, log_of, run

import referee
from referee.cli.common import show
from referee.display.reports import report_lines
from referee.events import Ask
from referee.family.lesson import rounded_loss
from referee.model.offence_kinds import OffenceKind, offence_in_words
from referee.study.summary import costliest
from referee.study.summary_words import summed_up
from referee.web.review import review_page
from referee.web.verdict_data import verdict_data

FIRST = referee.read(EXAMPLES / "first.txt")
SMALL = {"players": "Ann, Ben, Cat", "deck": {"ranks": ["A", "K", "Q"]}}
CHAIN = log_of(
    "Ann asks Ben for AS: yes / Ann asks Ben for AH: yes / Ann asks Cat for AD: no / Ben asks Cat for KS: no"
)
NAMES = ("Michael", "Michelle", "Christopher", "Christina")

FIGURES = r"%|\bbits?\b|\d\.\d|\bbots\b"

both_widths = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
html_of = cache(review_page)


@cache
def dealt():
    """The start of a game with every hand recorded, and the lessons of the seat that lost most, costliest first."""
    log = referee.simulate("authors", NAMES, seed=3, moves=14, hands=True, deck="literary").log
    lessons = sorted(referee.lessons(log), key=lambda lesson: -lesson.loss)
    return log, [lesson for lesson in lessons if lesson.player == lessons[0].player]


def address_of(page):
    """As the page has it. Playwright hears of a change only a moment later."""
    return page.evaluate("location.href")


def seat_of(log, player):
    return f"view={log.players.index(player) + 1}"


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(context, tmp_path):
    """Opens a page or a log, offline. Any script error, or request for another file, fails the test."""
    problems, pages = [], []

    def visit(source, address="", viewport=DESKTOP, script=None):
        if isinstance(source, referee.Log):
            html, source = html_of(source), tmp_path / f"{len(pages)}.html"
            source.write_text(html, encoding="utf-8")
        pages.append(page := context.new_page())
        page.set_viewport_size(viewport)
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.url.startswith((source.as_uri(), "data:")) or problems.append(sent.url))
        if script:
            page.add_init_script(script)
        page.goto(source.as_uri() + address)
        return page

    yield visit
    for page in pages:
        page.close()
    assert problems == []


def copied(page):
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    spans = ("x", "width"), ("y", "height")
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in spans)


def test_a_whole_game(visit, tmp_path):
    log = referee.read(EXAMPLES / "full-game.txt")
    path = tmp_path / "game.html"
    assert run("review", EXAMPLES / "full-game.txt", "-o", path).returncode == 0
    assert path.stat().st_size < 2_000_000
    page = visit(path, "#move=15")
    expect(page.locator("#puzzles code")).to_have_text("referee learn full-game.txt -o puzzles.html")
    page.keyboard.press("ArrowRight")
    page.click("#next")
    assert address_of(page).endswith("#move=17")
    view = referee.knowledge(log, log.lines[16])
    chances = [view.chance(player, "10S") for player in log.players]
    cells = page.locator("#grid tr", has_text="10♠").locator(".cell")
    assert cells.all_inner_texts() == [f"{100 * chance:.0f}" if chance else "–" for chance in chances]
    expect(page.locator("#bits h2")).to_have_text(f"Bits still hidden: {view.bits:.1f}")
    expect(page.locator("#bits")).to_contain_text("halves the number of ways")
    ann = page.locator(".seat", has_text="Ann")
    expect(ann.locator(".made .card")).to_have_text(["9", "A"])
    expect(ann.locator(".proven .card:not(.back)")).to_have_text(["2?"])
    expect(ann.locator(".likely .card")).to_contain_text(["2"] * 3)

    page.locator("#slider").fill("73")
    page.get_by_label("Proven: Ann does not have K♠").click()
    expect(page.locator("#why summary:visible")).to_contain_text(["Ann's hand would need 5 cards"])
    page.locator("#why summary").first.click()
    expect(page.locator("#why summary:visible")).to_contain_text(["The queens: ", "The eights: "])
    expect(page.locator("#why")).to_contain_text("That makes 5 cards, but there was room for only 4.")
    expect(page.locator("#why a").first).to_be_hidden()

    page.get_by_role("link", name="Verdict").click()
    payments = page.locator(".payments tbody tr")
    assert payments.filter(has_text="book of").count() == 13 and payments.filter(has_text="most books").count() == 1


# For a learner


@both_widths
def test_it_opens_on_a_summary_with_the_costliest_moves_first(visit, viewport):
    log, lessons = dealt()
    page = visit(log, viewport=viewport)
    expect(page.locator(".lesson:visible")).to_have_count(0)
    page.locator("#seats").get_by_role("button", name=lessons[0].player, exact=True).click()
    own = [lesson for lesson in referee.lessons(log) if lesson.player == lessons[0].player]
    shown = page.locator("#summary .lesson a").all_text_contents()
    assert shown == [f"Move {log.lines.index(lesson.line) + 1}" for lesson in costliest(own)] != []
    expect(page.locator("#summary .lesson").first).to_contain_text(f"{lessons[0].grade.capitalize()}. ")
    assert not re.search(FIGURES, page.inner_text("main"))
    page.locator(".coaching .numbers summary").click()
    expect(page.locator(".coaching")).to_contain_text(summed_up(own, log, lessons[0].player).numbers)
    assert len(page.locator("#summary polyline").get_attribute("points").split()) == len(lessons)


def test_a_move_is_told_plainly_and_its_numbers_stay_out_once_asked_for(visit):
    log, (lesson, *_) = dealt()
    page = visit(log, f"#line={lesson.line}&{seat_of(log, lesson.player)}")
    assert not re.search(FIGURES, page.inner_text("#move") + page.inner_text("#bits"))
    page.locator("#move .numbers summary").click()
    expect(page.locator("#bits h2")).to_be_visible()
    for key in ("ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    loss = f"About {rounded_loss(lesson.loss)} books behind the best move ({lesson.grade})."
    said = page.inner_text("#move")
    assert (
        loss in said and "fitted on bots" in said and re.findall(r"\d+%(?! by the rules alone| going by)", said) == []
    )
    page.get_by_role("link", name="Summary").click()
    assert loss in page.inner_text(".coaching")


@both_widths
def test_a_retry_leads_with_how_it_compares_and_allows_another(visit, viewport):
    log, (lesson, *_) = dealt()
    page = visit(log, f"#line={lesson.line}&{seat_of(log, lesson.player)}", viewport)
    moves = referee.coach(log, lesson.line - 1, lesson.player)
    made = next(move for move in moves if (move.target, move.wanted) == (lesson.target, lesson.wanted))
    assert "Better: " not in page.text_content("main")
    page.locator("#move").get_by_role("button", name="Try again").click()
    expect(page.locator("#grid")).to_be_hidden()
    own = referee.knowledge(log, lesson.line - 1, lesson.player).odds[lesson.player]
    expect(page.locator("#retry .card:not(.book) b")).to_have_text([card for card in own if own[card] == 1])
    assert page.locator("#retry .number").first.inner_text() == str(log.lines.index(lesson.line))
    for key in ("ArrowRight", "End", "m"):
        page.keyboard.press(key)
    for move, lead in ((made, "About the same as your move."), (moves[0], "Better than your move.")):
        page.select_option("#whom", label=move.target)
        page.select_option("#what", label=move.wanted)
        page.get_by_role("button", name="Try it").click()
        expect(page.locator("#outcome .callout").first.locator("> p")).to_have_text([lead, move.plain])
    page.locator("#retry").get_by_role("button", name="Show the answer").click()
    expect(page.locator("#retry .answer")).to_contain_text(f"Better: ask {moves[0].target} for {moves[0].wanted}")
    for leave in (page.locator("#leave").click, page.go_back, lambda: page.keyboard.press("Escape")):
        leave()
        expect(page.locator("#move [data-retry]")).to_be_focused()
        assert address_of(page).endswith(f"#move={log.lines.index(lesson.line) + 1}&{seat_of(log, lesson.player)}")
        page.locator("#move [data-retry]").click()
        expect(page.locator("#retry h2").first).to_be_focused()


def test_the_page_works_without_what_safari_15_lacks(visit):
    log, (lesson, *_) = dealt()
    assert not re.search(r"importmap|^\s*import\b", html_of(log), re.MULTILINE)
    page = visit(log, f"#{seat_of(log, lesson.player)}", PHONE, script=f"{LIKE_SAFARI_15};{REFUSING_HISTORY}")
    assert page.evaluate("[].at") is None
    shown = [page.locator("main > :not([hidden])").get_attribute("id") for _ in each_screen(page)]
    assert shown == ["summary", "retry", "game", "verdict"]
    page.get_by_role("link", name="Moves").click()
    for key, told in (("Home", "deals"), ("End", "Christina asks"), ("m", f"{lesson.player} asks")):
        page.keyboard.press(key)
        expect(page.locator("#told")).to_contain_text(told)


def test_a_retry_and_a_proof_work_in_a_sandboxed_frame(visit, tmp_path):
    (tmp_path / "outer.html.inner.html").write_text(html_of(dealt()[0]), encoding="utf-8")
    frame = '<iframe sandbox="allow-scripts" src="outer.html.inner.html#view=hindsight" width=900 height=700></iframe>'
    (tmp_path / "outer.html").write_text(frame)
    page = visit(tmp_path / "outer.html").frame_locator("iframe")
    page.get_by_role("button", name="Try again").first.click()
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#outcome")).to_contain_text("'s move.")
    page.locator("#leave").click()
    page.get_by_role("link", name="Moves").click()
    page.locator("#grid .yes").first.click()
    expect(page.locator("#why")).to_be_focused()
    expect(page.locator("#link")).to_have_count(0)


def test_an_outline_asks_its_host_for_the_rest_and_for_the_way_back(visit, tmp_path):
    outline = review_page(CHAIN, player="Ann", outline=True, way_back="Back to the table")
    (tmp_path / "outer.html.inner.html").write_text(outline, encoding="utf-8")
    listen = "<script>heard = []; onmessage = ({data}) => heard.push(data.review)</script>"
    frame = '<iframe sandbox="allow-scripts" src="outer.html.inner.html" width=900 height=700></iframe>'
    (tmp_path / "outer.html").write_text(listen + frame)
    host = visit(tmp_path / "outer.html")
    page, send = host.frame_locator("iframe"), "(message) => frames[0].postMessage(message, '*')"
    page.get_by_role("link", name="Moves").click()
    page.locator("#last").click()
    expect(page.locator("#waiting")).to_contain_text("Working out the rest")
    host.evaluate(send, {"review": "failed", "text": "The server is busy."})
    expect(page.locator("#waiting")).to_contain_text("The server is busy.")
    page.get_by_role("button", name="Ask again").click()
    host.evaluate(send, {"review": "whole", "page": review_page(CHAIN, player="Ann")})
    expect(page.locator("#waiting")).to_be_hidden()
    page.get_by_label("Seen by").select_option(label="Everyone")
    expect(page.get_by_label("Proven: Ann has A♣")).to_be_visible()
    page.get_by_role("button", name="Back to the table").click()
    host.wait_for_function("heard.length === 3")
    assert host.evaluate("heard") == ["rest", "rest", "leave"]


def test_a_retry_with_hindsight_leaves_the_view_as_it_was(visit):
    page = visit(dealt()[0], "#view=hindsight")
    page.get_by_role("button", name="Try again").first.click()
    page.click("#leave")
    assert address_of(page).endswith("#view=hindsight")


EVERY_TEXT = """() => {
    const texts = [];
    for (const move of document.querySelectorAll("#moves a")) {
        move.click();
        for (const button of document.querySelectorAll("#move .lesson button:not(.primary)")) button.click();
        document.querySelector("#grid .yes.changed, #grid .no.changed")?.click();
        texts.push(["header", "main"].map((part) => document.querySelector(part).textContent).join());
        document.querySelector("#back")?.click();
    }
    return texts;
}"""


def test_a_seats_text_does_not_change_with_hidden_cards(visit):
    hands = "Ann holds AS AH KS QS / Ben holds AD KH KD QH / Cat holds AC KC QD QC"
    moves = "Ann asks Ben for AD: no / Ben asks Ann for KS: yes / Ben asks Ann for KC: no / Cat asks Ann for QH: no"
    others = "Ann holds AS AH KS QS / Ben holds QD KH KD QH / Cat holds AC KC AD QC"
    log, other = (log_of(f"{deal} / {moves}", **SMALL) for deal in (hands, others))
    assert referee.audit(log).status != referee.audit(other).status
    texts = [visit(one, "#move=0&view=1").evaluate(EVERY_TEXT) for one in (log, other)]
    assert texts[0] == texts[1] and "Ann is dealt A♠" in texts[0][0]
    assert len({visit(one, "#move=0&view=2").text_content("main") for one in (log, other)}) == 2


def test_a_page_for_one_seat(visit, tmp_path):
    path = tmp_path / "ben.html"
    assert run("review", EXAMPLES / "lesson.txt", "--as", "ben", "-o", path).returncode == 0
    page = visit(path)
    expect(page.locator("#view option")).to_have_text(["Everyone", "Ben"])
    expect(page.locator("#seats [aria-pressed=true]")).to_have_text("Ben")
    page.select_option("#view", label="Everyone")
    page.reload()
    expect(page.locator("#seats [aria-pressed=true]")).to_have_text("Everyone")


# Proofs


@both_widths
def test_a_proof_stays_open_while_it_is_followed_by_keyboard(visit, viewport):
    page = visit(CHAIN, "#move=4", viewport)
    assert page.locator("#grid [tabindex='0']").count() == 1
    page.locator("#moves [aria-current=true]").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    cell, why = page.get_by_label("Proven: Ann has A♣"), page.locator("#why")
    expect(cell).to_be_focused()
    page.keyboard.press("Enter")
    expect(why).to_be_focused()
    expect(why).to_be_in_viewport()
    assert not any(overlap(why, table) for table in page.locator("#grid table").all()[:3])
    expect(page.locator("#moves .cited .number")).to_have_text(["1", "2", "3"])
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert address_of(page).endswith("#move=1")
    expect(why.locator(".current")).to_contain_text("Line 2: Ann asks Ben for A♠")
    expect(why.locator(".current")).to_be_in_viewport()
    page.keyboard.press("Escape")
    assert address_of(page).endswith("#move=4")
    expect(why).to_be_hidden()
    expect(cell).to_be_focused()


@both_widths
def test_back_returns_from_a_findings_evidence_to_the_verdict(visit, viewport):
    page = visit(FIRST, "#tab=verdict&view=2", viewport)
    link = page.locator("#verdict").get_by_role("link", name="Line 8")
    for back in (page.locator("#back").click, page.go_back):
        link.click()
        assert address_of(page).endswith("#move=3&view=2")
        expect(page.locator("#why")).to_contain_text("Ben kept A♠ back")
        back()
        expect(link).to_be_in_viewport()
        assert address_of(page).endswith("#tab=verdict&view=2")


def test_a_page_that_is_written_anew_reloads_without_its_old_proof(visit, tmp_path):
    page = visit(FIRST, "#tab=verdict")
    page.get_by_role("link", name="Line 8").click()
    (tmp_path / "0.html").write_text(html_of(CHAIN), encoding="utf-8")
    page.reload()
    expect(page.locator("#told")).to_have_text("Ann asks Cat for A♦, and misses.")
    expect(page.locator("#why")).to_be_hidden()


def test_hindsight_agrees_with_the_proof_and_the_lie_is_not_repeated(visit):
    page = visit(FIRST, "#move=1&view=hindsight")
    page.get_by_label("Proven: Ben has A♠").click()
    expect(page.locator("#why")).to_contain_text("Line 8: Cat asks Ben for A♠, and gets it.")
    page.select_option("#view", label="Everyone")
    expect(page.locator("#why")).to_be_hidden()
    expect(page.locator("#move")).to_contain_text("The table could not know this until line 8")
    expect(page.locator("#move")).not_to_contain_text("Ben does not have A♠")


def test_a_proof_closes_when_another_move_is_chosen(visit):
    page = visit(CHAIN, "#move=4")
    for choose in (page.locator("#previous").click, page.locator("#moves a").nth(1).click):
        page.locator("#grid .yes").first.click()
        expect(page.locator("#why")).to_be_visible()
        choose()
        expect(page.locator("#why")).to_be_hidden()


def test_a_seat_learns_of_a_fine_only_at_its_proof(visit):
    page = visit(FIRST, "#move=1&view=1")
    for _ in range(2):
        shown = " ".join(page.locator("#move, #hands, #status").all_inner_texts())
        assert not re.search("nfraction|kept A♠ back|−3 chips", shown)
        page.click("#next")
    expect(page.locator("#move article")).to_contain_text("Ben kept A♠ back")
    expect(page.locator("#move")).to_contain_text("Chips (keeping a card back): 1 each from Ben to Ann, Cat, Dan.")
    expect(page.locator(".seat", has_text="Ben")).to_contain_text("−3 chips")
    expect(page.locator("#moves li", has_text="Infraction").locator(".number")).to_have_text(["3"])


# For a scorekeeper

MATCH = "Cat loses 4 / next deal / Ann swaps 7H 8H for 9H 10H / Ben loses"
CLAIM = "Ann claims low clubs: Ann 2C 3C 4C, Cat 5C 6C 7C; actually Ann 2C 3C 4C, Cat 5C 6C, Ben 7C"
VERDICTS = {
    "dispute": lambda: referee.read(EXAMPLES / "dispute.txt"),
    "doubt": lambda: referee.read(EXAMPLES / "by-hand.txt"),
    "impossible": lambda: referee.read(EXAMPLES / "slip.txt"),
    "ruling": lambda: log_of(
        "Ann asks Ben for AS: no / Ben asks Ann for KS: no / impose move 1 on Ben: peeked", **SMALL
    ),
    "match": lambda: referee.read(EXAMPLES / "games" / "schwimmen.txt"),
    "teams": lambda: log_of(CLAIM, "literature"),
}


@pytest.mark.parametrize("name", VERDICTS)
def test_the_page_says_all_that_the_audit_says(visit, name, capsys):
    log = referee.parse(referee.dumps(VERDICTS[name](), "text"))  # The page names no file.
    show(report_lines(referee.audit(log), payments=True))
    said = visit(log, "#tab=verdict").inner_text("body")

    def words(text):
        return re.findall(r"[\w♠♥♦♣]+", text.lower())

    # The page has a button to apply a mend, shows the lives that are left, and has one heading for its notes.
    assert set(words(capsys.readouterr().out)) - set(words(said)) <= {"to", "apply", "that", "lost", "note"}


@both_widths
@pytest.mark.parametrize(
    ("name", "mark", "moves"), [("dispute", "⇄ Dispute", ["1", "4"]), ("impossible", "⊘ Impossible", ["2"])]
)
def test_the_sentence_that_is_copied_settles_it(visit, viewport, name, mark, moves):
    log = VERDICTS[name]()
    page = visit(log, "#move=0", viewport)
    expect(page.locator("#moves li", has_text=mark).locator(".number")).to_have_text(moves)
    page.click("#next-infraction")
    page.locator("#move").get_by_role("button", name="Copy").first.click()
    report = referee.audit(referee.parse(referee.dumps(log, "text") + copied(page)))
    assert report.status != "impossible" and all(dispute.decided for dispute in report.disputes)


def test_a_dispute_says_who_pays(visit):
    page = visit(VERDICTS["dispute"](), "#move=1")
    expect(page.locator("#move article")).to_contain_text("Ann pays 1 chip each to Ben, Cat and Dan.")


def test_a_dispute_that_a_ruling_decided_reads_as_decided():
    log = VERDICTS["dispute"]()
    (open_dispute,) = verdict_data(referee.audit(log), log)["findings"]
    sentence = open_dispute["remedies"][0]["sentence"]
    log = referee.parse(referee.dumps(log, "text") + sentence)
    verdict = verdict_data(referee.audit(log), log)
    (found,) = verdict["findings"]
    assert (verdict["summary"], found["label"], found["remedies"]) == ("1 decided dispute", "Decided dispute", [])
    assert "a ruling imposes Ann's penalty for move 1: agreed at the table. Ann pays" in found["consequences"][0]
    assert not any(kind in sentence for kind in OffenceKind)


def test_one_ruling_decides_a_dispute_between_two_offences_of_one_move():
    hands = "Ben holds AH AD KS KH"
    log = log_of(f"{hands} / Ann asks Ben for AS: no / Ben asks Cat for AC: yes", **SMALL)
    (found,) = verdict_data(referee.audit(log), log)["findings"]
    assert [remedy["sentence"] for remedy in found["remedies"]] == ["impose move 2 on Ann: agreed at the table"]
    report = referee.audit(referee.parse(referee.dumps(log, "text") + found["remedies"][0]["sentence"]))
    assert report.disputes[0].decided and report.charged == referee.audit(log).charged


def test_every_kind_of_offence_has_its_own_words():
    assert len({offence_in_words(kind) for kind in OffenceKind}) == len(OffenceKind)
    assert not any("-" in offence_in_words(kind) for kind in (*OffenceKind, "own-rule"))


def test_a_wrong_claim_says_what_it_named_and_who_scored(visit):
    page = visit(VERDICTS["teams"](), "#move=1")
    expect(page.locator("#move")).to_contain_text("The claim said that Cat has 7♣. The set goes to Ben and Dan.")
    expect(page.locator("#hands")).to_contain_text("Ann & Cat: 0; Ben & Dan: 1")


def test_a_matchs_deals_have_their_losers_lives_and_a_jump(visit):
    page = visit(log_of(MATCH, "schwimmen", "Ann, Ben, Cat"), "#tab=verdict")
    expect(page.locator(".deals li")).to_contain_text(["Ann 3; Ben 3; Cat out", "Ben loses a life."])
    expect(page.locator("#verdict .infraction .consequence").first).to_have_text("Ann pays 1 chip to Ben.")
    page.get_by_role("link", name="Deal 2").click()
    expect(page.locator("#move")).to_contain_text("Ben loses a life.")
    expect(page.locator(".seat", has_text="Cat")).to_contain_text("Lives left: out")


SHOWDOWN = (
    "Ann loses 3 / next deal / Ben knocks / Cat passes / Ann passes"
    " / Ann shows 9H 10H 7S / Ben shows AS KS QH / Cat shows 9C 10C 8D"
)


def test_a_deals_link_lands_on_its_showdown_with_every_hand_and_the_tie_break(visit):
    page = visit(log_of(SHOWDOWN, "schwimmen", "Ann, Ben, Cat"), "#tab=verdict&view=2")
    expect(page.locator(".deals li").first).to_contain_text("Ann has no lives left, and is swimming: still in the game")
    page.get_by_role("link", name="Deal 2").click()
    expect(page.locator("#told")).to_contain_text("Cat shows")
    rows = page.locator("#move tbody tr")
    expect(rows).to_contain_text(["21 in spades", "19 in clubs", "19 in hearts"])
    expect(page.locator("#move")).to_contain_text("Cat beats Ann on a tie-break. Equal totals rank by suit")
    expect(page.locator(".seat", has_text="Ann")).to_contain_text("Lives left: out")
    page.click("#previous")
    expect(rows).to_have_count(0)
    expect(page.locator(".seat", has_text="Ann")).to_contain_text("Lives left: 0, swimming")


def test_moves_are_numbered_as_rulings_number_them(visit):
    moves = "Ann asks Ben for KS: yes / Ann asks Cat for QS: yes / Ben asks Ann for AS: yes / strike move 1"
    inserted = "correct move 2: Ann asks Ben for AH: no; then Ann asks Ben for AS: no"
    log = log_of(f"{moves} / {inserted} / Cat asks Ben for AH: yes", players="Ann, Ben, Cat")
    page = visit(log, "#move=2&part=2")
    expect(page.locator("#told")).to_have_text("Ann asks Ben for A♠, and misses.")
    expect(page.locator("#place")).to_have_text("Move 2, line 3, as corrected")
    expect(page.locator("#moves .number")).to_have_text(["", "2", "2", "3", "6"])
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#move article", has_text="Ben kept A♥ back")).to_contain_text("Infraction, move 2")


# Everywhere

TOO_SMALL = """() => [...document.querySelectorAll("a, button, select, input, summary, [data-cell]")]
    .filter((node) => node.checkVisibility())
    .filter((node) => Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height) < 43.9)
    .map((node) => node.outerHTML)"""
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def each_screen(page):
    """The summary, a retry, a move with a proof open, and the verdict, in that order."""
    yield
    page.get_by_role("button", name="Try again").first.click()
    page.get_by_role("button", name="Try it").click()
    yield
    page.click("#leave")
    page.locator("#summary .lesson a").first.click()
    page.locator("#grid .no:visible").first.click()
    yield
    page.get_by_role("link", name="Verdict").click()
    yield


def test_a_phone_has_large_targets_whole_names_and_room_for_large_text(visit):
    log, (lesson, *_) = dealt()
    page = visit(log, f"#{seat_of(log, lesson.player)}", PHONE)
    for _ in each_screen(page):
        assert page.evaluate(TOO_SMALL) == [] and not page.evaluate(TOO_WIDE)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not page.evaluate(TOO_WIDE)
        page.evaluate("document.documentElement.style.fontSize = ''")
    page.get_by_role("link", name="Moves").click()
    block = page.locator(".block", has_text="Tom Sawyer")
    expect(block.locator("caption")).to_have_text("Twain")
    expect(block.locator("thead th")).to_have_text(list(NAMES))
    assert block.locator("th").evaluate_all("(all) => all.every((th) => th.scrollWidth <= th.clientWidth)")


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme, viewport):
    hands = "Ann holds AS AH KS QS / Ben holds AD KH KD QH / Cat holds AC KC QD QC"
    moves = "Ann asks Ben for AD: no / Ben asks Ann for KS: yes / Ben asks Ann for KS: no / Cat asks Ben for AD: yes"
    page = visit(log_of(f"{hands} / {moves}", **SMALL), "#view=2", viewport)
    page.emulate_media(color_scheme=scheme)
    shade = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(shade) < 128) == (scheme == "dark")
    for _ in each_screen(page):
        assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("game", "players"), [("authors", 6), ("go-fish", 3), ("happy-families", 3), ("schwimmen", 3), ("pig", 3)]
)
def test_every_family_fits_a_phone(visit, game, players):
    log = referee.simulate(game, players, hands=True, moves=4 if game != "authors" else 1).log
    page = visit(log, "#move=99", PHONE)
    for view in ("Everyone", "Ann", "Hindsight"):
        page.select_option("#view", label=view)
        assert page.evaluate(TOO_SMALL) == [] and not page.evaluate(TOO_WIDE)
    expect(page.locator("#hands .proven .back")).to_have_count(0)


def test_next_infraction_scrolls_to_it(visit):
    page = visit(FIRST, "#move=3", PHONE)
    page.locator("#record").scroll_into_view_if_needed()
    page.keyboard.press("i")
    expect(page.locator("#move article")).to_be_in_viewport(ratio=1)
    assert not overlap(page.locator("#transport"), page.locator("#told"))


@both_widths
def test_choosing_a_move_leaves_the_list_where_it_is(visit, viewport):
    page = visit(FIRST, "#move=3", viewport)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    top = page.locator("#moves").bounding_box()["y"]
    page.locator("#moves a").nth(1).click()
    assert address_of(page).endswith("#move=1") and page.evaluate("scrollY") > 0
    assert page.locator("#moves").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_every_link_keeps_the_seat(visit):
    page = visit(FIRST, "#line=6&view=3")
    assert all("view=3" in link for link in page.locator("a").evaluate_all("(all) => all.map((a) => a.href)"))
    page.click("#link")
    assert copied(page) == address_of(page).partition("#")[0] + "#move=1&view=3"


def test_shortcuts_do_not_fire_inside_a_menu(visit):
    page = visit(FIRST, "#move=2")
    for key in ("i", "Home"):
        page.press("#view", key)
    assert address_of(page).endswith("#move=2")


def test_a_log_is_shown_as_far_as_it_goes(visit):
    page = visit(VERDICTS["impossible"](), "#move=2")
    expect(page.locator("#knowledge")).to_contain_text("No deal fits the log")
    page = visit(log_of("Ann asks Ben for AS: no / ...", **SMALL), "#move=2")
    expect(page.locator("#knowledge")).to_contain_text("counts: Ann N")
    expect(visit(log_of("", **SMALL), "#move=1").locator("#told")).to_have_text("Cat deals.")


def test_names_and_titles_stay_text(visit):
    name, card = "<img src=x onerror=alert(1)>", "</script><b>{{7*7}}"
    sets = {"<i>": [card, "b", "c", "d"]}
    header = referee.Header("quartets", (name, "Ben"), deck={"sets": sets}, title="</title><u>")
    page = visit(referee.Log(header, [Ask(name, "Ben", card, 0), Ask("Ben", name, card, 1)]), "#move=1")
    expect(page.locator("#told")).to_have_text(f"{name} asks Ben for {card}, and misses.")
    assert page.title() == "</title><u>" and page.locator("img, i, u").count() == 0
