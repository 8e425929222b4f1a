"""The pages' own code under the seal: recorded, reloaded, restarted and with storage blocked."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.server.keyed_browsers import RELEASED_COOKIE
from companion.server.links import link_path
from tests.secrecy.recording import Recording
from tests.support.browser import HOST, Cafe
from tests.support.owner import PASSWORD, OwnedBox
from tests.support.ports import reserved_port
from tests.support.server import Served
from tests.support.store import DataFolder
from tests.support.table import Night

RELEASED_DATA = Path(__file__).parents[1] / "fixtures/data-1"
BLOCK_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError'); }"
BLOCK_COOKIES = "Object.defineProperty(document, 'cookie', { get: () => '', set() {} })"
SEND_FORM_UNSEALED = "document.forms[0].submit()"


def through(recording, cafe):
    cafe.url = f"http://{HOST}:{recording.port}"
    return cafe


def lengths_sent(recording, start):
    return [
        len(sent.partition(b"\r\n\r\n")[2])
        for sent in recording.requests()
        if sent.startswith(start)
    ]


def test_a_recording_of_an_owners_visit_gives_nothing(open_cafe, tmp_path):
    with closing(OwnedBox(tmp_path / "data")) as owned:
        owned.session()
        cafe = open_cafe(owned.night, owned.services)
        with Recording(cafe.served.port) as recording:
            phone = through(recording, cafe).screen().go("/owner")
            for wrong in ("x", "نه این یکی " * 15):
                phone.page.fill("[name=password]", wrong)
                with phone.page.expect_navigation():
                    phone.tap("owner.sign_in")
                phone.see("owner.wrong_password")
            phone.page.fill("[name=password]", PASSWORD)
            phone.tap("owner.sign_in").see("owner_backup.never")
            passwords = lengths_sent(recording, b"POST /sealed")
            assert (len(passwords), len(set(passwords[:3]))) == (4, 1)  # and then the menu

            phone.go("/owner/backup").tap("owner_backup.make")
            with phone.page.expect_download() as download:
                phone.text("owner_backup.download").click()
            assert download.value.suggested_filename.startswith("secret-army-backup-")
            download.value.save_as(tmp_path / "box.zip")
            phone.go("/owner/backup").upload(tmp_path / "box.zip")
            phone.see("owner_backup.do_restore")

            assert b"league.db" in (tmp_path / "box.zip").read_bytes()
            assert recording.readable(PASSWORD, "league.db", phone.words("owner_backup.make")) == []
            sent, taken = recording.replay()
            assert (sent > 8, taken) == (True, 0)
            impostor, disguises = recording.impostor()
            for headers in disguises:
                assert impostor.get("/owner/backup", headers).headers["Location"] == "/owner"
            phone.page.evaluate("text => fetch(`/healthz?${text}`)", PASSWORD)  # a planted leak
            assert recording.readable(PASSWORD) == [PASSWORD]
            phone.context.close()


def test_a_recording_of_pairing_claiming_and_pressing_gives_nothing(open_cafe):
    night = Night()
    cafe, access = open_cafe(night), night.evening.access
    with Recording(cafe.served.port) as recording:
        through(recording, cafe)
        console = cafe.screen().go(link_path("c", access.console_key)).tap("door.pair")
        link = console.opened().current().chair(4).scan()
        phone = cafe.screen().go(link).tap("door.claim").see("play.seated")
        console.go("/cards").see("cards.print")
        phone.page.goto("about:blank")  # or its reports of the steps that fly by would pile up
        night.box("phones", seats=[4])
        for seat in night.evening.numbers:
            night.console("seat_player", seat=seat)
        night.box("buttons", seats=list(night.evening.numbers))
        night.deal().to_round_two().finish_turns().get_ready()
        night.wait_for("ballot").wait(1)
        phone.go("/play").current().do("game.yes").do("game.no")
        intents = lengths_sent(recording, b"POST /sealed/api/intent")
        assert len(intents) >= 4
        assert len(set(intents)) == 1, intents
        assert recording.readable(access.console_key, access.assistant_key, *access.cards) == []
        assert recording.replay()[1] == 0
        for screen in (phone, console):
            screen.context.close()


def test_a_form_cannot_be_sent_unsealed(open_cafe, tmp_path):
    with closing(OwnedBox(tmp_path)) as owned:
        owned.session()
        phone = open_cafe(owned.night, owned.services).screen().go("/owner")
        with phone.page.expect_console_message(lambda message: "form-action" in message.text):
            phone.page.evaluate(SEND_FORM_UNSEALED)
        phone.faults.clear()


def test_a_seat_outlives_a_reload_a_second_tab_and_a_restart(browser):
    night = Night()
    with (
        reserved_port() as port,
        Served(night, port=port) as served,
        closing(Cafe(browser, served)) as cafe,
    ):
        # As on a card that version 1 printed.
        phone = cafe.screen().go(f"/s/{night.evening.access.cards[3]}").tap("door.claim")
        phone.see("play.seated").page.reload()
        first = phone.see("play.seated").page
        phone.page = phone.context.new_page()
        phone.go("/play").see("play.seated")
        served.host.close()
        night.boot()
        with Served(night, port=port):
            night.console("seat_player", seat=4, name="After the restart")
            for page in (first, phone.page):
                expect(page.get_by_text("After the restart").first).to_be_visible()


@pytest.mark.parametrize("block", [BLOCK_STORAGE, BLOCK_COOKIES], ids=["storage", "cookies"])
def test_a_browser_that_cannot_keep_its_key_says_so_and_takes_no_seat(open_cafe, block):
    night = Night()
    cafe = open_cafe(night)
    phone = cafe.screen()
    phone.context.add_init_script(block)
    phone.go(link_path("s", night.evening.access.cards[0])).see("refusals.no_key")
    phone.tap("door.claim").see("refusals.no_key").go("/rules")
    assert (cafe.served.intents, night.evening.occupant(1).confirmed) == ([], False)


def test_a_seat_and_a_console_of_version_1_come_through_with_no_tap(open_cafe, tmp_path):
    shutil.copytree(RELEASED_DATA, tmp_path, dirs_exist_ok=True)
    with DataFolder(tmp_path) as store:
        cafe = open_cafe(Night(journal=store.journal))
        for cookie, path in ("phone-4", "/play"), ("console", "/console"):
            screen = cafe.screen()
            screen.context.add_cookies(
                [{"name": RELEASED_COOKIE, "value": cookie, "url": cafe.url}]
            )
            screen.go(path).current().go(path).current()
            assert RELEASED_COOKIE not in [kept["name"] for kept in screen.context.cookies()]
            assert (
                cafe.served.client().get(path, {"Cookie": f"{RELEASED_COOKIE}={cookie}"}).status
                == 403
            )
            screen.context.close()
