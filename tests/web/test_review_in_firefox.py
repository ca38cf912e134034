"""The review page's main paths in Debian's Firefox, which Playwright cannot drive."""

import socket
import subprocess

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from support.browsing import DESKTOP, PHONE, program
from support.helpers import log_of

from referee.web.review import review_page


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "user.js").write_text(f'user_pref("marionette.port", {port});\n')
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--offline", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session(timeout=120)
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_a_retry_a_proof_and_the_verdict(firefox, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def press(*keys):
        for key in keys:
            firefox.actions.sequence("key", "keyboard").send_keys(key).perform()

    moves = "Ann holds AH AD KS QS / Ann asks Ben for AS: no / Ben asks Ann for KH: no / Ann asks Ben for AS: no"
    path = tmp_path / "game.html"
    path.write_text(review_page(log_of(moves, players="Ann, Ben, Cat", deck="ranks A K Q")), encoding="utf-8")
    # A window of Firefox is never as narrow as a phone, but its narrowest gets the phone's layout.
    for viewport in (DESKTOP, PHONE):
        firefox.set_window_rect(**viewport)
        firefox.navigate("about:blank")
        firefox.navigate(path.as_uri())
        find("#seats button").click()
        find("[data-retry]").click()
        find("#retry .try").click()
        assert " your move." in find("#outcome").text
        find("#leave").click()

        firefox.navigate(f"{path.as_uri()}#line=5&view=1")
        here = find("#place").text
        (cell := find("[aria-label='Proven: Cat has A♠']")).click()
        assert find("#why h2").text == "Why Cat has A♠"
        press(Keys.TAB, Keys.TAB, Keys.ENTER)
        assert find("#place").text != here and find("#why .current").is_displayed()
        press(Keys.ESCAPE)
        assert find("#place").text == here and firefox.get_active_element() == cell
        assert not firefox.execute_script("return document.documentElement.scrollWidth > innerWidth")

        find("#tabs a:last-child").click()
        assert "Who pays" in find("#verdict").text and firefox.get_url().endswith("#tab=verdict&view=1")
