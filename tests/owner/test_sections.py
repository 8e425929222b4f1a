"""Health, the console, Update and Power, through their pages."""

import json
import re
from typing import get_args

import pytest

from companion.admin import health
from companion.admin.system import Reason
from companion.reading import BadInput
from companion.server.text.wording import topics, words
from companion.table import Settings, log_failure
from tests.support.owner import PASSWORD, says
from tests.support.table import refusal


def pages(owned):
    owned.phone()
    rules = owned.app.url_map.iter_rules()
    plain = (rule for rule in rules if "GET" in rule.methods and not rule.arguments)
    return sorted(rule.rule for rule in plain if rule.rule.startswith("/owner"))


@pytest.mark.parametrize(("machine", "lang"), [("laptop", "fa"), ("laptop", "en"), ("box", "fa")])
def test_every_page_opens(request, machine, lang):
    owned = request.getfixturevalue(machine)
    owned.night.narrator.reload = lambda: None
    phone = owned.signed_in()
    phone.set_cookie("lang", lang)
    opened = {path: phone.get(path, follow_redirects=True).status_code for path in pages(owned)}
    assert opened.pop("/owner/backup/file") == 404  # no backup has been made
    assert {path: status for path, status in opened.items() if status != 200} == {}


def test_every_phrase_that_the_owners_code_names_exists(request):
    root = request.config.rootpath
    for folder in ("companion/owner", "companion/admin", "web/owner"):
        for file in (f for f in (root / folder).rglob("*") if f.suffix in (".py", ".html")):
            for topic, key in re.findall(
                r'\b(?:t|Message|Problem)\(\s*"(\w+)\.(\w+)"(?! ~)', file.read_text()
            ):
                assert key in words(topic, "fa"), f"{file.name} names {topic}.{key}"
    assert set(get_args(Reason)) == set(words("owner_system", "fa"))


def test_nothing_shown_or_spoken_points_to_a_log_or_a_settings_file(request):
    texts = [text for t in topics() for lang in ("fa", "en") for text in words(t, lang).values()]
    for lang in ("fa", "en"):
        lines = (request.config.rootpath / f"sounds/{lang}.toml").read_text().splitlines()
        texts += [line for line in lines if not line.startswith("#")]
    pointer = re.compile(r"\blog\b|settings file|config\.toml|sudo|فایلِ? تنظیمات|گزارشِ? دستگاه")
    assert [text for text in texts if pointer.search(text)] == []
    assert [text for text in texts if "{cause}" in text] == []  # an error's own text may point


def test_a_reset_of_the_settings_also_undoes_what_the_console_chose(laptop):
    chosen = {"volume": 0, "preset": "quick", "players": 8, "table_name": "Window"}
    laptop.night.console("settings", settings=chosen)
    phone = laptop.signed_in()
    phone.post("/owner/reset", data={"what": "settings", "password": PASSWORD})
    laptop.finish_job(phone)
    assert laptop.night.evening.settings == Settings(table_name="Window")


@pytest.mark.parametrize(("then", "page"), [("/owner/update",) * 2, ("//elsewhere", "/owner")])
def test_signing_in_after_an_update_leads_to_its_outcome(box, then, page):
    box.session()
    phone = box.phone()
    asked = phone.get(f"/owner/away?run=old&then={then}", follow_redirects=True)
    form = {"then": re.search('name="then" value="(.*?)"', asked.text)[1], "password": PASSWORD}
    assert phone.post("/owner", data=form, follow_redirects=True).request.path == page


def test_a_forms_address_opened_as_a_page_leads_to_its_section(box):
    phone = box.signed_in()
    for form, page in (
        ("/power/reboot", "/power"),
        ("/setup", ""),
        ("/restore/file", "/restore"),
        ("/voice/fa/line/close_eyes/words", "/voice/fa/line/close_eyes"),
    ):
        assert phone.get(f"/owner{form}?lang=en").location == f"/owner{page}"
    assert not box.upkeep.leaving
    assert not says(phone.get("/owner/new-password", follow_redirects=True), "owner.cut_why")


def test_changing_the_password_needs_the_old_one_and_signs_others_out(laptop):
    phone, other, new = laptop.signed_in(), laptop.session(), {"new": "x" * 8, "again": "x" * 8}
    assert phone.post("/owner/settings/password", data=new).status_code == 403
    phone.post("/owner/settings/password", data=new | {"password": PASSWORD})
    assert not laptop.owner.password.knows(other)
    assert phone.get("/owner/settings").status_code == 200


def test_during_a_game_nothing_disturbs_it_and_no_secret_is_shown(box, pi):
    night, phone = box.night.seat_all().deal(), box.signed_in()
    night.narrator.reload = lambda: None
    before, heard, access = night.table.snapshot, list(night.narrator.heard), night.evening.access
    shown = "".join(phone.get(path, follow_redirects=True).text for path in pages(box))
    assert not [key for key in (access.console_key, *access.cards) if key in shown]
    form = {"password": PASSWORD, "table.volume": "0", "do": "start", "mode": "hotspot"}
    acts = "settings network network/confirm network/undo self-test backup restore/file reset"
    for (
        act
    ) in f"{acts} update/file cards/console power/reboot power/power_off power/restart".split():
        reply = phone.post(f"/owner/{act}", data=form)
        assert (reply.status_code, says(reply, "owner.in_game")) == (409, True), act
    assert (night.table.snapshot, night.narrator.heard) == (before, heard)
    assert not any([box.upkeep.leaving, box.spoken, pi.systemctl, box.owner.jobs.latest])


def test_a_restart_waits_for_a_game_that_began_while_settings_were_saved(box):
    box.night.seat_all().deal()
    box.upkeep.leave("restart")
    box.clock.now += 60
    assert box.upkeep.departure_due() is None
    box.night.console("abandon")
    assert refusal(box.night.deal) == "upkeep"
    assert box.upkeep.departure_due() == "restart"


def test_a_laptop_says_what_only_a_box_can_do(laptop):
    phone = laptop.signed_in()
    for act in ("power/power_off", "update/file"):
        assert says(phone.post(f"/owner/{act}"), "owner_system.not_a_box")
    assert says(phone.get("/owner/health"), "owner_health.laptop")


def test_the_owners_phone_can_be_the_console_but_a_left_over_game_keeps_its_secrets(box):
    phone = box.signed_in()
    assert (
        phone.post("/owner/cards/console", data={"for": "cards"}, follow_redirects=True).status_code
        == 200
    )
    box.night.seat_all().deal().boot()
    box.restart()
    phone = box.signed_in()
    phone.post("/owner/cards/console", follow_redirects=True)
    assert phone.get("/owner/settings").location == "/owner"
    assert box.night.evening.access.console
    assert not box.night.evening.console_trusted


def test_printing_the_cards_does_not_sign_the_owner_out(box):
    phone = box.signed_in()
    phone.post("/owner/cards/console", data={"for": "cards"}, follow_redirects=True)
    printed = phone.post("/cards")
    assert (printed.status_code, phone.get("/owner/settings").status_code) == (204, 200)
    phone.post("/api/intent", json={"as": "console", "intent": "cards_printed"})
    assert phone.get("/owner/settings").location == "/owner"


def test_a_left_over_game_that_blocks_a_backup_comes_with_the_way_out(box):
    box.night.seat_all().deal().boot()
    box.restart()
    phone = box.signed_in()
    for page in (phone.get("/owner/backup"), phone.post("/owner/backup")):
        assert says(page, "owner_cards.left_over")
        assert 'href="/owner/cards"' in page.text


def test_health_words_each_fault_and_its_report_names_nobody(box, tmp_path, monkeypatch):
    (sensor := tmp_path / "hwmon0").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("1\n")
    monkeypatch.setattr(health, "SENSORS", tmp_path)
    (box.folder / "config.toml").write_text('[wifi]\nname = "Naderi"\npassword = "saffron-tea"')
    box.restart()
    night, phone = box.night, box.signed_in()
    night.console("settings", settings={"table_name": "Window"})
    night.seat_all().deal()
    night.runner.report("speaker", False)
    night.runner.report("restored", "/home/sara/journal.db.damaged-1")
    night.runner.report("devices", "run sudo usermod -aG input $USER")
    log_failure("a test", ValueError("Kessler is Ali"))
    page, report = phone.get("/owner/health"), phone.get("/owner/health/report").text
    for key in ("speaker", "restored", "no_network", "weak_power"):
        assert says(page, f"owner_health.{key}")
        assert key in json.loads(report)["findings"]
    assert not re.search("sudo|journal", page.text)
    names = [occupant.name for occupant in night.evening.seats if occupant.name]
    for private in ("Naderi", "saffron", "Window", "sara", "kessler", "token", *names):
        assert private.casefold() not in report.casefold()


def test_a_failed_start_is_explained_and_its_text_stays_off_the_page_and_the_report(box):
    box.upkeep.start_failure = BadInput("config.toml", "wifi.password", "found 12345678")
    phone = box.signed_in()
    assert says(phone.get("/owner"), "owner_health.start_settings")
    for path in ("/owner/health", "/owner/health/report"):
        assert "12345678" not in phone.get(path).text
