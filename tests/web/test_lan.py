"""`--lan` as a family has it: the server on one machine, a browser on another, and plain HTTP between them."""

import json
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import segno
from playwright.sync_api import expect, sync_playwright
from support.browsing import program
from support.networks import COMPUTER, CONTAINERS, home_network
from support.phones import phones, shows, tap

COPY_AS_SAFARI_DOES = """() => {
    const run = document.execCommand.bind(document);
    document.execCommand = (command) => !getSelection().isCollapsed && run(command);
}"""
FROM_THE_COMPUTER = """
import http.client, sys
connection = http.client.HTTPConnection("127.0.0.1", 8052)
connection.request("GET", sys.argv[1], headers={"Authorization": "Bearer " + sys.argv[2]})
print(connection.getresponse().read().decode())
"""


@pytest.fixture(scope="module")
def network():
    with home_network() as machines:
        yield machines


@pytest.fixture(scope="module")
def browser(network, tmp_path_factory):
    """Chromium on the phone. Playwright drives it through pipes, so it needs no network in common with the test."""
    _, phone = network
    launcher = tmp_path_factory.mktemp("phone") / "chromium"
    launcher.write_text(
        f'#!/bin/sh\nexec {shlex.join([*phone.inside, program("chromium", "chromium-browser")])} "$@"\n'
    )
    launcher.chmod(0o700)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=launcher, args=["--no-proxy-server"])


@contextmanager
def serving(computer, folder):
    """Gives all that it prints as it starts."""
    command = [*computer.inside, sys.executable, "-m", "referee", "serve", folder, "--lan"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            printed = ""
            while "plain HTTP" not in printed and (line := server.stdout.readline()):
                printed += line
            yield printed
        finally:
            server.kill()


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'pasted'}))")
    page.locator("#pasted").press("Control+V")
    return page.locator("#pasted").input_value()


def test_a_phone_hosts_a_table_and_a_link_that_it_copies_seats_another(network, browser, tmp_path):
    computer, address = network[0], f"http://{COMPUTER}:8052"
    with (
        serving(computer, tmp_path) as printed,
        phones(browser, SimpleNamespace(address=address)) as phone,
    ):
        links = re.findall(r"http://([\d.]+):8052/\?key=(\w+)", printed)
        assert [place for place, _ in links] == ["127.0.0.1", COMPUTER, CONTAINERS]
        key = links[1][1]
        host = phone(f"{address}/?key={key}#new/dealt")
        assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
        host.evaluate(COPY_AS_SAFARI_DOES)
        for seat, name in enumerate(["Ann", "Ben"]):
            host.get_by_label("Name").nth(seat).fill(name)
        host.get_by_label("Who", exact=True).nth(1).select_option("")
        tap(host, "Start", "For Ben", "Copy the link")
        shows(host, "Copied.")
        expect(host.get_by_text("only on this computer")).to_have_count(0)
        link = pasted(host)
        assert link.startswith(f"{address}/?key=")
        code = host.get_by_role("img", name="QR code for Ben").get_attribute("src")
        assert code == segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)

        ben = phone(link, color_scheme="dark", reduced_motion="reduce")
        expect(ben.get_by_label("Your hand").locator(".card").first).to_be_visible()

        # A host at the computer itself hands out the same links, and none that name the loopback.
        route = f"/api/tables/{link.partition('key=')[2].partition('.')[0]}/links"
        reply = subprocess.check_output([*computer.inside, sys.executable, "-c", FROM_THE_COMPUTER, route, key])
        assert [one["link"] for one in json.loads(reply) if one["player"] == "Ben"] == [link]
