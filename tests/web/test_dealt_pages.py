"""Dealt cards on the server's pages, in real Chromium at the width of a phone. Each tap is a double tap."""

from random import Random

import pytest
from playwright.sync_api import expect
from support.helpers import log_of
from support.phones import button, double_tap, has_chips, is_at_rest, is_fit_for_a_phone, phones, shows, tap
from support.serving import Seats, Server, stack_the_deck

import referee
from referee.events import Ask, Claim

ROBBED = [
    "Ann holds AS AH KS KH QS QH JS JH 9S / Ada holds AD KD 9H QC JC / Bix holds QD JD 9D AC KC 9C",
    "Ann asks Ada for 9D: no",
    *(f"Ada asks Ann for {card}: yes" for card in ("AS", "AH", "KS", "KH")),
    "Ada asks Bix for QS: no",
    *(f"Bix asks Ann for {card}: yes" for card in ("QS", "QH", "JS", "JH")),
    "Bix asks Ada for 9S: no",
]
SIX = "Ann, Grandma Rose, Grandma Jean, Dan, Eve, Fay"
SETS = {"sets": {name: [f"{name}{number}" for number in "1234"] for name in "wxy"}}
STACKED = {
    "robbed": (
        log_of(
            " / ".join(ROBBED),
            players="Ann, Ada, Bix",
            deck="ranks A K Q J 9",
            hand_sizes=[9, 5, 6],
        ),
        {"bots": {"Ada": "remembering", "Bix": "remembering"}, "coach": False, "pace": 60},
    ),
    "paced": (
        log_of("Ada holds AS AH AD KS / Ann holds AC KH KD KC", players="Ada, Ann", deck="ranks A K"),
        {"bots": {"Ada": "exact"}, "coach": False, "pace": 60},
    ),
    "pair": (
        log_of("Ann holds AS AH AD KS / Ben holds AC KH KD KC", players="Ann, Ben", deck="ranks A K"),
        {"coach": False},
    ),
    "cheat": (
        log_of(
            "Ann holds AS AH KS KH / Bix holds AD AC KD KC / Ann asks Bix for AD: no",
            players="Ann, Bix",
            deck="ranks A K",
        ),
        {"bots": {"Bix": "random"}, "cheating": 0.1, "coach": False, "pace": 60},
    ),
    "coached": (
        log_of("Ann holds AS KS KH / Ada holds AD AC KD / Bix holds AH KC", players="Ann, Ada, Bix", deck="ranks A K"),
        {"bots": {"Ada": "remembering", "Bix": "exact"}},
    ),
    "teams": (
        log_of(
            "Ann holds w1 w2 / Grandma Rose holds x1 x2 / Grandma Jean holds w3 x3 / "
            "Dan holds w4 x4 / Eve holds y1 y2 / Fay holds y3 y4",
            "literature",
            SIX,
            deck=SETS,
            dealer="Ann",
        ),
        {"coach": False},
    ),
    "scat": (
        log_of("Ann holds 2S 3H 4D / Ada holds AS KS 9S / the spare is 5C", "scat", "Ann, Ada", rules={"lives": 1}),
        {"coach": False},
    ),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve") / "tables"
    for table, (log, dealing) in STACKED.items():
        stack_the_deck(folder, table, log, **dealing)
    with Server(folder) as one:
        yield one


@pytest.fixture
def phone(browser, server):
    with phones(browser, server) as opener:
        yield opener


def tap_in_hand(page, face):
    double_tap(page.locator(".own-hand button").filter(has_text=face))


def last_event(server, table):
    return referee.read(server.file_of(table)).events[-1]


def test_a_child_who_lost_eight_cards_in_a_round_sees_each_beside_her_hand(server, phone):
    page = phone(Seats(server, "robbed").link("Ann"))
    expect(page.locator(".taken li")).to_have_text(["A♠A♥K♠K♥by Ada", "Q♠Q♥J♠J♥by Bix"])
    expect(page.locator(".recap ol > li")).to_have_count(11)
    expect(page.locator(".recap .loss")).to_have_count(8)
    shows(page, "Bix asks you for J♥, and gets it.")
    for beside_each_other in (".own-hand", ".taken"):
        expect(page.locator(beside_each_other)).to_be_in_viewport(ratio=1)
    tap_in_hand(page, "9♠")
    tap(page, "9 of hearts")
    shows(page, "Whom do you ask for 9♥?")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        is_fit_for_a_phone(page)


def test_two_people_ask_by_a_card_and_a_player_while_others_look_on(server, phone):
    table = Seats(server, "pair")
    host = phone(table.link())
    tap(host, "For Ben")
    ben = phone(server.address + host.get_by_role("link", name="Open the link for Ben").get_attribute("href"))
    ann, onlooker = phone(table.link("Ann")), phone(table.link(None))
    expect(ben.locator(".own-hand .group")).to_have_text(["A♣", "K♥K♦K♣"])
    shows(ben, "Ann's turn")
    expect(ann.locator(".own-hand button").first).to_have_accessible_name("A of spades A of hearts A of diamonds")
    expect(ben.locator(".pad:visible, .own-hand button")).to_have_count(0)

    tap_in_hand(ann, "A♥")
    shows(ann, "Whom do you ask for A♣?")
    tap_in_hand(ann, "K♠")  # She changes her mind.
    tap(ann, "K of hearts", "Ben")
    shows(onlooker, "Ann asks Ben for K♥, and gets it.")
    assert last_event(server, "pair") == Ask("Ann", "Ben", "KH", ("KH",))
    expect(ann.locator(".own-hand .fresh")).to_have_text(["K♥"])
    expect(ben.locator(".taken .card")).to_have_text(["K♥"])
    expect(onlooker.locator("main").locator(".card, .pad:visible, .coach")).to_have_count(0)
    for held, *taps in [("A♠", "Ben"), ("K♠", "K of diamonds", "Ben"), ("K♠", "Ben")]:
        is_at_rest(ann)
        tap_in_hand(ann, held)
        tap(ann, *taps)
    for page in (ann, ben, onlooker, host):
        shows(page, "Ann wins.")

    ben.get_by_label("Home").tap()
    ben.get_by_text("Back to the table").tap()
    shows(ben, "Ann wins.")


FLIGHTS = """() => {
    window.flights = [];
    const centre = (node) => Math.round(node.getBoundingClientRect().top + node.getBoundingClientRect().height / 2);
    const heightAt = (node, share) => {
        const [flight] = node.getAnimations();
        const { delay, duration } = flight.effect.getTiming();
        flight.currentTime = delay + share * duration;
        return centre(node);
    };
    new MutationObserver(() => {
        for (const node of document.querySelectorAll(".flying:not([data-seen])")) {
            node.dataset.seen = true;
            const [hand, tile] = [".own-hand", "[data-seat='0']"].map((one) => centre(document.querySelector(one)));
            flights.push([node.textContent, heightAt(node, 0) - hand, heightAt(node, 0.999) - tile]);
        }
    }).observe(document.body, { childList: true });
}"""


def test_bots_are_paused_stepped_and_paced_and_their_cards_fly_unless_motion_is_reduced(server, phone):
    table = Seats(server, "paced")
    page, still = phone(table.link("Ann")), phone(table.link("Ann"), reduced_motion="reduce")
    for one in (page, still):
        shows(one, "Ada's turn")
        one.evaluate(FLIGHTS)
    tap(page, "Pause the bots")
    shows(still, "Paused: Ada's turn")
    is_at_rest(page)
    page.get_by_label("The bots' pace").select_option("Quick")
    expect(still.get_by_label("The bots' pace")).to_have_value("0.4")
    assert table.get()["next"] == 3

    tap(page, "Let one bot move")
    for one in (page, still):
        expect(one.locator(".taken .card")).to_have_count(1)
    (ask,) = [event for event in referee.read(server.file_of("paced")).events if isinstance(event, Ask)]
    ((face, from_the_hand, to_ada),) = page.evaluate("flights")
    assert (face, still.evaluate("flights")) == (page.locator(".taken .card").text_content(), [])
    assert face[0] == ask.wanted[0] and abs(from_the_hand) <= 2 and abs(to_ada) <= 2
    tap(page, "Let the bots go on")
    shows(page, "Ada wins.")


def test_a_claim_is_laid_out_and_confirmed_and_a_wrong_one_says_which_card_and_who_scored(server, phone):
    table = Seats(server, "teams")
    page = phone(table.link("Ann"), color_scheme="dark")
    expect(page.locator(".tile .name")).to_have_text([*SIX.split(", ")[1:], "Ann you"])
    expect(page.locator(".tile .team")).to_have_text(["Team 2", "Partner", "Team 2", "Partner", "Team 2", "Team 1"])
    assert page.locator(".tile .name").evaluate_all("all => all.every((one) => one.scrollWidth <= one.clientWidth)")
    tap(page, "Claim a set")
    is_fit_for_a_phone(page)
    tap(page, "a w card")
    placed = page.get_by_label("Your claim so far").get_by_role("listitem")
    expect(placed).to_have_text(["Annw1w2", "To placew3w4"])
    tap(page, "Eve", "Back", "Grandma Jean", "Eve")
    expect(placed).to_have_text(["Annw1w2", "Grandma Jeanw3", "Evew4"])
    assert not isinstance(last_event(server, "teams"), Claim)
    tap(page, "Yes, claim w")
    shows(page, "You claim w, but are wrong: Dan was holding w4, not Eve. The set goes to Grandma Rose, Dan and Fay.")
    expect(page.locator(".recap .wrong .card")).to_have_text(["w4"])
    expect(page.locator(".tile .score")).to_have_text(["1 set", "0 sets"] * 3)


def test_a_call_out_states_its_terms_and_then_what_was_paid_and_why(server, phone):
    page = phone(Seats(server, "cheat").link("Ann"))
    tap(page, "Call out a cheat")
    shows(page, "If that bot has cheated and not yet paid for it, it pays every other player 1 chip. If not, you pay")
    tap(page, "Bix")
    shows(page, "right to call out Bix: Bix kept A♦ back when Ann asked for it. Bix pays 1 chip to you.")
    has_chips(page, "+1", "−1")
    tap(page, "Call out a cheat", "Bix")
    shows(page, "Bix had been fined already, and has got away with nothing. You pay 1 chip to Bix.")
    has_chips(page, "0", "0")


def test_a_match_is_played_on_the_piles_to_its_end(server, phone):
    table = Seats(server, "scat")
    page = phone(table.link("Ann"))
    expect(page.locator(".tile .score")).to_have_text(["1 life", "1 life"])
    shows(page, "You hold 4 in diamonds.")
    is_fit_for_a_phone(page)
    tap(page, "5 of clubs")
    shows(page, "Which card do you discard?")
    expect(button(page, "5 of clubs")).to_have_count(0)
    tap(page, "2 of spades")
    shows(page, "You discard 2♠.")
    table.move({"event": "take", "card": "2S"}, "Ada")
    table.move({"event": "discard", "card": "9S"}, "Ada")
    tap(page, "Knock")
    shows(page, "You knock.")
    table.move({"event": "pass"}, "Ada")
    shows(page, "Ada wins.")
    expect(page.locator(".tiles .score")).to_have_text(["Out", "1 life"])


def test_a_game_with_the_coach_whose_switch_outlasts_a_reload_and_then_its_review(server, phone):
    page, random, fetched = phone(Seats(server, "coached").link("Ann")), Random(0), []
    expect(page.locator(".primer li")).to_have_count(5)
    shows(page, "You, Ada and Bix sit in this order.")
    tap(page, "Got it", "Hint")
    hints = page.get_by_label("Hints")
    expect(hints).to_contain_text("Ask ")
    assert "%" not in hints.text_content()
    double_tap(hints.get_by_text("The numbers"))
    expect(hints).to_contain_text("%")
    tap_in_hand(page, "A♠")
    tap(page, "A of hearts", "Ada")
    expect(page.locator(".coach")).to_contain_text("you have an ace but not A♥")
    assert page.locator(".coach").bounding_box()["y"] < page.locator(".recap").bounding_box()["y"]
    is_fit_for_a_phone(page)
    double_tap(page.get_by_role("checkbox"))
    page.reload()
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    expect(page.locator(".coach p").or_(button(page, "Hint"))).to_be_hidden()

    over, choices = button(page, "Review"), page.locator(".wanted button, .pad .blank button")
    while True:
        is_at_rest(page)
        expect(over.or_(choices).first).to_be_visible()
        if over.is_visible():
            break
        double_tap(choices.nth(random.randrange(choices.count())))
    assert referee.audit(referee.read(server.file_of("coached"))).status == "clean"

    page.on("request", lambda sent: "/api/" in sent.url and fetched.append(sent.url.partition("coached/")[2]))
    tap(page, "Review")
    review = page.frame_locator("iframe")
    expect(review.get_by_role("navigation")).to_be_visible()
    expect(button(page.get_by_role("dialog"), "Puzzles")).to_be_visible()
    assert fetched == ["review/outline?game=1"]
    review.get_by_role("navigation").get_by_text("Moves").tap()
    button(review, "Next move").tap()
    assert fetched[1:] == ["review?game=1"]
    page.evaluate("history.back()")
    expect(page.locator("iframe")).to_have_count(0)
    expect(over).to_be_visible()


def test_someone_who_plays_alone_goes_straight_to_the_seat_and_has_a_way_home(server, phone):
    page = phone(f"{server.link}#new/dealt")
    games = page.get_by_role("combobox", name="Game", exact=True)
    expect(games.get_by_role("option")).to_have_count(19)
    page.get_by_label("Name").first.fill("Ann")
    games.select_option("pig")
    button(page, "Start").tap()  # It loads another document, and a second tap meanwhile can hang Playwright.
    shows(page, "Which card do you pass to Ada?")
    assert server.key not in page.url
    tap(page, "Hint")
    expect(page.get_by_label("Hints")).to_contain_text("does least for your hand")
    double_tap(page.locator(".own-hand button").first)
    expect(page.locator(".coach details")).to_be_attached()
    page.get_by_label("Home").tap()
    shows(page, "Keep score")
