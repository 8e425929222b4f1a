"""The owner's form of the settings, and mending a broken file."""

import html
import re

import pytest
from msgspec.structs import replace

from companion.admin.config import Config, read_config
from companion.admin.config_template import plain
from companion.admin.settings_in_force import keep_file
from companion.owner.settings_form import form_fields
from companion.reading import BadInput
from companion.reading.declaring import NO_LIMIT
from tests.support.owner import says


def as_opened(page):
    """What a browser would send, if nothing were changed."""
    inputs = re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', page.text)
    selects = re.findall(r'(?s)<select name="([^"]*)".*?value="([^"]*)" selected', page.text)
    return {name: html.unescape(value) for name, value in inputs + selects}


def stored(owned):
    return read_config(owned.folder / "config.toml")


def test_saving_the_volume_undoes_nothing_that_the_console_chose_meanwhile(laptop):
    phone = laptop.signed_in()
    form = as_opened(phone.get("/owner/settings"))
    assert form.keys() >= form_fields(Config()).keys()
    chosen = {"edition": "reinhart", "moderator": False, "timers": {"speech": 30}}
    laptop.night.console("settings", settings=chosen)
    # A refusal on the way must not make the form forget what it showed.
    refused = phone.post("/owner/settings", data=form | {"table.volume": "۵۰۰"})
    phone.post("/owner/settings", data=as_opened(refused) | {"table.volume": "۵۰"})
    now = laptop.night.evening.settings
    assert (now.volume, now.edition, now.moderator, now.timers.speech) == (
        50,
        "reinhart",
        False,
        30,
    )
    assert stored(laptop).table.volume == 50
    assert not laptop.upkeep.leaving


def start_again(owned):
    owned.night.settings = stored(owned).table
    owned.night.boot()
    owned.restart()
    return owned.night.evening.settings


def test_the_file_follows_the_console_and_an_edit_back_to_the_old_value_counts(laptop):
    file = laptop.folder / "config.toml"
    file.write_text("[table]\nplayers = 10 # ours\n[table.timers]\ntalk = 90")
    laptop.night.console("settings", settings={"players": 8, "preset": "quick"})
    laptop.night.console("settings", settings={"timers": {"speech": 60}})
    keep_file(laptop.upkeep)
    chosen = laptop.night.evening.settings
    assert stored(laptop).table == chosen
    file.write_text(file.read_text().replace("players = 8 # ours", "players = 10"))
    assert start_again(laptop) == replace(chosen, players=10)


def test_the_consoles_choice_outlasts_a_file_that_could_not_take_it(laptop):
    file = laptop.folder / "config.toml"
    file.write_text("[table]\nvolume = loud")
    laptop.night.console("settings", settings={"players": 8})
    keep_file(laptop.upkeep)
    file.write_text("[table]\nvolume = 30")
    now = start_again(laptop)
    keep_file(laptop.upkeep)
    assert (now.players, now.volume, stored(laptop).table) == (8, 30, now)


def test_a_form_that_was_not_changed_saves_nothing(laptop):
    laptop.night.console("settings", settings={"timers": {"doctor": 4.5}})
    phone = laptop.signed_in()
    form = as_opened(phone.get("/owner/settings"))
    reply = phone.post("/owner/settings", data=form, follow_redirects=True)
    assert says(reply, "owner_settings.unchanged")


def test_a_save_changes_only_its_keys_and_keeps_comments_and_spelling(laptop):
    file = laptop.folder / "config.toml"
    file.write_text(
        "# کافه\r\nPort = ۸۰۸۱ # ours\r\n[Table]\r\nPLAYERS = 9 # a small table\r\n", "utf-16"
    )
    laptop.restart()
    typed = {"table.players": "۱۱", "table.timers.speech": "۴۵", "table.table_name": 'کنار "پنجره"'}
    typed |= {"table.volume": "۸۰", "profile": "numpads"}
    laptop.signed_in().post("/owner/settings", data=typed)
    text, config = file.read_text(), read_config(file)
    assert all(kept in text for kept in ("# کافه", "Port = 8081 # ours", "PLAYERS = 11 # a small"))
    assert "volume" not in text
    assert (config.table.timers.speech, config.table.table_name) == (45, 'کنار "پنجره"')
    assert laptop.upkeep.leaving[0] == "restart"


def test_every_field_can_be_saved_into_the_template(laptop):
    def another(field):
        if field.options:
            return next((option for option in field.options if option != field.value), "")
        return str(min(field.setting.high, NO_LIMIT - 1)) if field.standard else "x"

    typed = {key: another(field) for key, field in form_fields(Config()).items()}
    laptop.signed_in().post("/owner/settings", data=typed)
    saved = {key: field.value for key, field in form_fields(stored(laptop)).items()}
    assert saved == typed | {"table.preset": ""}  # its timers were changed
    assert "8 to 12." in (laptop.folder / "config.toml").read_text()


def test_a_preset_replaces_the_timers_that_the_file_had_and_can_be_chosen_again(laptop):
    phone = laptop.signed_in()
    for _ in range(2):
        phone.post("/owner/settings", data={"table.timers.speech": "45"})
        form = as_opened(phone.get("/owner/settings"))
        phone.post("/owner/settings", data=form | {"table.preset": "quick"})
        assert stored(laptop).table == laptop.night.evening.settings
        assert plain(stored(laptop).table.timers.speech) == 20


def test_a_packs_recordings_keep_their_language_when_the_tables_changes(laptop):
    (laptop.folder / "config.toml").write_text('[voice]\npack = "ours"')
    laptop.signed_in().post("/owner/settings", data={"table.lang": "en"})
    assert (stored(laptop).table.lang, stored(laptop).voice.pack_lang) == ("en", "fa")


def test_the_owners_choice_outranks_the_consoles_even_if_the_file_had_it(laptop):
    laptop.night.console("settings", settings={"players": 8})
    laptop.signed_in().post("/owner/settings", data={"table.players": "10"})
    laptop.night.boot()
    assert laptop.night.evening.settings.players == 10


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("table.players", "13"),
        ("table.players", "9.5"),
        ("table.timers.talk", ""),
        ("profile", "/etc/x"),
    ],
)
def test_one_bad_value_saves_nothing_and_is_named(laptop, key, typed):
    reply = laptop.signed_in().post("/owner/settings", data={key: typed, "table.table_name": "<i>"})
    assert reply.status_code == 409
    assert f"«{form_fields(Config())[key].setting.label.fa}»" in reply.text
    assert 'value="&lt;i&gt;"' in reply.text
    assert not (laptop.folder / "config.toml").exists()
    assert laptop.night.evening.settings.table_name == ""


GOOD = """\
profile = "numpads"
[wifi]
name = "Naderi"
password = "saffron-tea"
[table]
table_name = "Window" # by the street
players = 9
"""


def test_health_names_a_broken_line_and_the_mend_touches_only_that(laptop):
    file = laptop.folder / "config.toml"
    file.write_text(GOOD)
    laptop.restart()
    laptop.night.runner.report("address", "10.0.0.2")
    phone = laptop.signed_in()
    assert says(phone.get("/owner/health"), "owner_health.well")
    file.write_text(GOOD.replace("players = 9", "players = 19"))
    page, label = phone.get("/owner/health"), form_fields(Config())["table.players"].setting.label
    assert not says(page, "owner_health.well")
    assert says(page, "owner_health.bad_setting", line=7, label=label)
    refused = phone.post("/owner/settings", data={"table.volume": "5"})
    assert says(refused, "owner_settings.stored_mistake")
    assert laptop.night.evening.settings.volume == 80

    form = as_opened(phone.get("/owner/mend"))
    assert says(phone.post("/owner/mend", data=form | {"cure": "other"}), "owner_mend.changed")
    phone.post("/owner/mend", data=form | {"table.players": "۱۱"})
    assert all(line in file.read_text() for line in GOOD.splitlines()[:-1])
    assert stored(laptop).table.players == 11


@pytest.mark.parametrize("spoilt", [GOOD.replace("saffron-tea", "saffr"), "\0junk\n" * 50])
def test_a_running_box_mends_with_the_values_that_it_runs_on_and_shows_no_password(laptop, spoilt):
    file = laptop.folder / "config.toml"
    file.write_text(GOOD)
    laptop.restart()
    file.write_text(spoilt)
    with pytest.raises(BadInput):
        stored(laptop)
    phone = laptop.signed_in()
    for path in ("/owner/health", "/owner/health/report", "/owner/mend"):
        assert "saffr" not in phone.get(path).text
    phone.post("/owner/mend", data=as_opened(phone.get("/owner/mend")))
    assert (stored(laptop).wifi.password, stored(laptop).profile) == ("saffron-tea", "numpads")


def test_a_file_whose_loss_stopped_the_start_is_written_afresh(laptop):
    laptop.upkeep.start_failure = BadInput("config.toml", "", "cannot be read")
    phone = laptop.signed_in()
    assert says(phone.get("/owner/health"), "owner_health.settings_unreadable")
    phone.post("/owner/mend", data=as_opened(phone.get("/owner/mend")))
    assert stored(laptop).table == laptop.night.evening.settings


@pytest.mark.parametrize(
    ("name", "password", "slip"),
    [
        ("Naderi 2 ", "tea12345", "name_space"),
        ("Naderi ۲", "tea12345", "name_digits"),
        ("Naderi 2", "tea۱۲۳٤٥", "password_digits"),
        ("Naderi 2", "tea12345 ", "password_space"),
        ("Naderi 2", "\u200ftea12345", "password_unseen"),
    ],
)
@pytest.mark.parametrize("answer", [0, 1])
def test_wifi_as_a_persian_keyboard_types_it_is_questioned(laptop, name, password, slip, answer):
    phone = laptop.signed_in()
    asked = phone.post(
        "/owner/network", data={"mode": "router", "name": name, "password": password}
    )
    assert says(asked, f"owner_wifi.{slip}")
    assert not (laptop.folder / "config.toml").exists()
    form = asked.text.split("<form")[1 + answer]
    phone.post("/owner/network", data=dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))
    wifi = stored(laptop).wifi
    assert (wifi.name, wifi.password) == [("Naderi 2", "tea12345"), (name, password)][answer]


@pytest.mark.parametrize("mode", ["hotspot", "router", "cafe"])
def test_every_network_form_questions_it(box, mode):
    form = {"mode": mode, "name": "Naderi ", "password": "۱۲۳۴۵۶۷۸", "country": "IR"}
    asked = box.signed_in().post("/owner/network", data=form)
    assert says(asked, "owner_wifi.name_space")
    assert says(asked, "owner_wifi.password_digits")
    assert not box.system.network().trying
