"""What only a browser shows of /owner: sending a file, and pages that keep themselves fresh."""

import math
import os
import tempfile
import threading
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.admin import live_tester
from companion.admin.backups import finish_restore
from companion.admin.messages import Message
from companion.admin.upkeep import Upkeep
from companion.league import open_league
from tests.support.owner import PASSWORD, OwnedBox, system_of
from tests.support.server import eventually
from tests.support.simulated_box import SimulatedBox
from tests.support.store import add, called


def test_a_backup_is_downloaded_and_sent_back_from_a_phone(open_cafe, tmp_path):
    with closing(OwnedBox(tmp_path / "data")) as owned:
        owned.session()
        phone = open_cafe(owned.night, owned.services).screen().go("/owner")
        page = phone.page
        page.fill("[name=password]", "not this one")
        phone.tap("owner.sign_in").see("owner.wrong_password")
        assert page.reload().request.method == "GET"
        phone.opened().page.fill("[name=password]", PASSWORD)
        phone.tap("owner.sign_in")
        phone.see("owner_backup.never")
        assert (phone.violations(), phone.overflows()) == ([], False)

        # The second half of a double tap, whose first half opened this page.
        phone.go("/owner/power").button("owner_power.restart").dispatch_event(
            "click", {"detail": 2}
        )
        phone.go("/owner/backup").tap("owner_backup.make")
        with page.expect_download() as download:
            phone.text("owner_backup.download").click()
        assert not owned.upkeep.leaving
        download.value.save_as(tmp_path / "box.zip")
        assert (phone.violations(), phone.overflows()) == ([], False)
        phone.tap("owner_backup.received").see("owner_backup.counted")

        (tmp_path / "photo.jpg").write_bytes(os.urandom(300_000))
        phone.go("/owner/backup").upload(tmp_path / "photo.jpg")
        phone.see("owner_backup.foreign")
        phone.go("/owner/backup").upload(tmp_path / "box.zip")
        page.fill("[name=password]", PASSWORD)
        phone.tap("owner_backup.do_restore")
        phone.see("owner.away_restart")
        owned.lock.release()
        finish_restore(owned.folder, owned.folder / "config.toml")
        owned.upkeep.leaving = None  # as when the box is back
        phone.see("owner_backup.restored")

        page.clock.install()
        phone.go("/owner/backup")
        page.route("**/sealed", lambda _: None)  # no answer, and no error either
        phone.upload(tmp_path / "box.zip")
        page.clock.fast_forward(31_000)
        phone.see("upload.failed")


@pytest.mark.parametrize("path", ["/owner", "/league/manage", "/league/import"])
def test_on_slow_wifi_nothing_that_needs_the_script_is_offered_before_it(open_cafe, tmp_path, path):
    with closing(OwnedBox(tmp_path, league=open_league(tmp_path))) as owned:
        phone = open_cafe(owned.night, owned.services).screen(owned.session())
        page, held = phone.page, []
        page.route("**/forms.js", lambda route: held.append(route))
        page.goto(phone.url + path, wait_until="commit")
        page.wait_for_selector("#forms", state="attached")
        expect(page.locator("h1")).to_be_visible()
        controls = page.locator("form button, form label, [download]").locator("visible=true")
        expect(controls).to_have_count(0)
        eventually(lambda: page.title() and held)
        held[0].continue_()
        expect(controls.first).to_be_visible()


def test_the_second_half_of_a_double_tap_changes_nothing_in_the_league(open_cafe, tmp_path):
    add(league := open_league(tmp_path), called())
    with closing(OwnedBox(tmp_path, league=league)) as owned:
        phone = open_cafe(owned.night, owned.services).screen(owned.session())
        phone.go("/league/change?change=forget&name=Sara")
        phone.page.evaluate("addEventListener('submit', () => (window.sent = true))")
        phone.button("league.do_forget").dispatch_event("click", {"detail": 2})
        assert not phone.page.evaluate("window.sent")
        phone.tap("league.do_forget").see("league.done_forget")


def test_the_self_test_keeps_the_phone_awake_until_it_ends_and_stop_never_moves(
    open_cafe, tmp_path, monkeypatch
):
    def ask_and_wait(config, tester, running):
        tester.found = []
        tester.begin(Message("selftest.part_speaker"))
        tester.confirm("speaker")
        tester.tell("take_pad", number=1, keys="0 1")
        eventually(done.is_set)

    done = threading.Event()
    monkeypatch.setattr(live_tester, "run_selftest", ask_and_wait)
    with closing(OwnedBox(tmp_path / "data")) as owned:
        phone = open_cafe(owned.night, owned.services).screen(owned.session())
        phone.go("/owner/self-test").tap("owner_self_test.start").see("selftest.speaker_ask")
        stop, video = phone.button("owner_self_test.stop"), phone.page.locator("video")
        place = stop.bounding_box()
        phone.tap("owner_self_test.yes")
        expect(phone.page.locator(".prompt")).to_contain_text("0 1")
        expect(video).to_have_js_property("paused", False)
        assert stop.bounding_box() == place
        done.set()
        phone.see("owner_self_test.again")
        expect(video).to_have_js_property("paused", True)


def test_the_owners_phone_tells_the_date_and_the_cards_link_to_the_console_signs_her_out(
    open_cafe, tmp_path
):
    with closing(OwnedBox(tmp_path / "data")) as owned:
        phone = open_cafe(owned.night, owned.services).screen(owned.session())
        phone.page.clock.set_system_time(datetime(2090, 3, 10, 12, tzinfo=UTC))
        phone.go("/owner/cards").tap("owner_cards.print")
        phone.page.wait_for_url("**/cards")
        phone.page.locator("#print").wait_for()
        assert owned.night.table.today() == date(2090, 3, 10)
        phone.page.locator('a[href="/console"]').first.click()
        phone.page.wait_for_url("**/console")
        eventually(lambda: owned.owner.password.seconds_idle() == math.inf)
        phone.go("/owner/settings").see("owner.for_whom")


def test_a_waiting_page_does_not_leave_before_its_form_is_answered(
    open_cafe, tmp_path, monkeypatch
):
    with (
        tempfile.TemporaryDirectory() as short_path,
        closing(SimulatedBox(Path(short_path))) as pi,
        closing(OwnedBox(tmp_path / "data", system_of(pi))) as owned,
    ):
        phone = open_cafe(owned.night, owned.services).screen(owned.session())
        phone.go("/owner/network/hotspot").tap("owner_network.try").see("owner_network.trying")
        pi.wait(20)
        reached, answer, leave = threading.Event(), threading.Event(), Upkeep.leave

        def leave_slowly(*args):
            reached.set()
            answer.wait(60)
            leave(*args)

        monkeypatch.setattr(Upkeep, "leave", leave_slowly)
        phone.tap("owner_network.confirm")
        eventually(reached.is_set)
        phone.page.wait_for_timeout(2500)  # two refreshes find that the trial is over
        answer.set()
        phone.see("owner.away_restart")
