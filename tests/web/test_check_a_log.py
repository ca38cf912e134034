"""A log without a header, sent to the server or pasted into "Check a log"."""

import pytest
from playwright.sync_api import expect
from support.browsing import PHONE, serious_faults
from support.serving import Server

NOTES = "Rainy Sunday\nMum asked Sam for 7s - go fish\nSam asked Dad for kings, got 2\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "tables") as one:
        yield one


def test_the_refusal_drafts_a_header_and_the_query_supplies_one(server):
    refusal = server.send("POST", "/api/audit", NOTES.encode())
    assert (refusal.status, refusal.body["header"]) == (400, {"game": "go-fish", "players": "Mum, Sam, Dad"})
    report = server.send("POST", "/api/audit?game=go-fish&players=Mum,Sam,Dad", NOTES.encode()).body
    assert (report["status"], report["players"]) == ("clean", ["Mum", "Sam", "Dad"])


def test_the_page_offers_the_header_as_fields_that_can_be_put_right(server, browser):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(f"{server.link}#check")
        page.get_by_label("The log").fill(NOTES)
        page.get_by_role("button", name="Check", exact=True).click()
        players, again = page.get_by_label("Players"), page.get_by_role("button", name="Check with this header")
        expect(players).to_have_value("Mum, Sam, Dad", timeout=60_000)
        expect(page.get_by_role("combobox")).to_have_value("go-fish")
        assert serious_faults(page) == []

        players.fill("Mum, Sam")
        again.click()
        expect(page.get_by_text('no player called "Dad"')).to_be_visible(timeout=60_000)

        players.fill("Mum, Sam, Dad")
        again.click()
        expect(page.get_by_text("The log: clean.")).to_be_visible(timeout=60_000)
