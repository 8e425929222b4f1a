import re

import pytest

from companion.admin import ownership
from companion.admin.password import GUESS_SECONDS, GUESSES_EACH, GUESSES_IN_ALL, IDLE_SECONDS
from tests.support.owner import PASSWORD, says, write_new_card

NEW = {"new": "a new password", "again": "a new password"}


def inside(phone):
    return phone.get("/owner/power").status_code == 200


@pytest.fixture
def cut_power(box, tmp_path, monkeypatch):
    boot_id = tmp_path / "boot_id"
    boot_id.write_text("first")
    monkeypatch.setattr(ownership, "BOOT_ID", boot_id)

    def cut(phone, really=True):
        """Gives the same browser, on the box that comes back."""
        if really:
            boot_id.write_text(boot_id.read_text() + "+")
        box.boot()
        return box.phone(name=phone.environ_base["REMOTE_USER"])

    return cut


def test_no_page_or_act_is_open_to_a_player_or_the_console(box):
    box.session()
    box.night.visitor("console", "pair", key=box.night.evening.access.console_key)
    box.night.seat_all()
    box.phone()
    rules = [r for r in box.app.url_map.iter_rules() if r.rule.startswith("/owner/")]
    closed = [rule for rule in rules if not rule.endpoint.startswith("signing_in.")]
    assert closed
    for browser in ("console", "phone-1"):
        phone = box.phone(name=browser)
        for rule in closed:
            path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
            path = re.sub(r"<[^>]*>", "1", path)
            if "GET" in rule.methods:
                assert phone.get(path).location == "/owner", path
            if "POST" in rule.methods:
                assert phone.post(path, data={"password": PASSWORD}).status_code == 403, path


def test_the_password_opens_it_until_half_an_hour_of_silence_or_signing_out(box):
    box.owner.password.set("كليد 12345")
    phone = box.phone()
    assert says(phone.post("/owner", data={"password": "12345"}), "owner.wrong_password")
    phone.post("/owner", data={"password": "کلید ۱۲۳۴۵ "})  # another keyboard
    box.clock.now += IDLE_SECONDS - 1
    assert inside(phone)
    box.clock.now += IDLE_SECONDS + 1
    assert not inside(phone)
    phone = box.signed_in()
    phone.post("/owner/sign-out")
    assert not inside(phone)


def test_guesses_are_limited_for_each_address_and_for_all(box):
    box.session()

    def guess(host, word="wrong"):
        return box.phone(f"10.0.0.{host}").post("/owner", data={"password": word}).status_code

    assert [guess(1) for _ in range(GUESSES_EACH)] == [403] * GUESSES_EACH
    assert (guess(1, PASSWORD), guess(2, PASSWORD)) == (429, 303)
    for host in range(10, 10 + GUESSES_IN_ALL - GUESSES_EACH):
        assert guess(host) == 403
    assert guess(2, PASSWORD) == 429
    box.clock.now += GUESS_SECONDS + 1
    assert guess(1, PASSWORD) == 303


def test_on_a_laptop_the_code_is_printed_and_works_once(laptop):
    phone = laptop.phone()
    assert says(phone.post("/owner/new-password", data={"code": "", **NEW}), "owner.wrong_code")
    phone.post("/owner/code")
    (code,) = laptop.printed
    differing = phone.post("/owner/new-password", data=NEW | {"code": code, "again": "other"})
    assert says(differing, "owner.passwords_differ")
    assert not laptop.spoken
    phone.post("/owner/new-password", data={"code": code, **NEW})
    assert inside(phone)
    again = laptop.phone().post("/owner/new-password", data={"code": code, **NEW})
    assert says(again, "owner.wrong_code")


def test_a_new_card_says_how_to_join_it_and_the_code_but_no_screen_shows_them(box, pi):
    write_new_card(pi)
    box.announcer.tick()
    (told,) = box.spoken
    wifi = box.system.network().setup_wifi
    digits = "".join(str(cue.number) for cue in told if cue.key == "digit")
    assert digits.startswith(wifi.name[-4:] + wifi.password + "1042018080")
    assert not {"owner_code", "setup_password"} & {
        c.key for c in box.night.evening.live.speech.cues
    }
    box.announcer.tick()
    assert len(box.spoken) == 1
    box.clock.now += 120
    box.announcer.tick()
    assert box.spoken == [told, told]

    phone = box.phone()
    assert phone.get("/").location == "/owner"
    phone.post("/owner/new-password", data={"code": box.heard_code(), **NEW})
    assert inside(phone)
    assert phone.get("/").status_code == 200
    box.clock.now += 120
    box.announcer.tick()
    assert len(box.spoken) == 2


@pytest.mark.parametrize("has_password", [True, False])
def test_a_box_in_use_says_a_code_only_to_the_phone_that_cut_its_power(
    box, cut_power, has_password
):
    old = box.session() if has_password else ""
    phone = box.phone()
    phone.post("/owner/code")
    assert not box.spoken
    phone.post("/owner/power-cut")
    assert [cue.key for cue in box.spoken.pop()] == ["owner_reset_asked"]
    phone = cut_power(phone)
    box.phone().post("/owner/code")
    assert not box.spoken
    phone.post("/owner/code")
    listener = box.phone()
    listener.post("/owner/new-password", data={"code": box.heard_code(), **NEW})
    assert not inside(listener)
    phone.post("/owner/new-password", data={"code": box.heard_code(), **NEW})
    assert inside(phone)
    assert not box.owner.password.knows(old)


def test_a_game_that_nobody_has_resumed_does_not_bar_a_new_password(box, cut_power):
    box.session()
    box.night.seat_all().deal().boot()
    box.restart()
    phone = box.phone()
    phone.post("/owner/power-cut")
    phone = cut_power(phone)
    phone.post("/owner/code")
    phone.post("/owner/new-password", data={"code": box.heard_code(), **NEW})
    assert box.night.evening.paused == "boot"
    assert inside(phone)


@pytest.mark.parametrize("what", ["closing time", "a crash", "a game"])
def test_nothing_else_passes_for_that_power_cut(box, cut_power, what):
    box.session()
    phone = box.phone()
    if what == "a game":
        box.night.seat_all().deal()
    phone.post("/owner/power-cut")
    if what == "closing time":
        box.clock.now += ownership.UNPLUG_SECONDS + 1
        box.announcer.tick()
    phone = cut_power(phone, really=what != "a crash")
    assert says(phone.get("/owner/new-password"), "owner.cut_why")


WAYS_INTO_THE_CONSOLE = {
    "its page": lambda phone: phone.get("/console"),
    "a tab that wakes": lambda phone: phone.post("/api/ping", json={"as": "console"}),
    "its view": lambda phone: phone.get("/api/view?as=console"),
    "a press": lambda phone: phone.post("/api/intent", json={"as": "console", "intent": "pause"}),
}


@pytest.mark.parametrize("way", WAYS_INTO_THE_CONSOLE)
def test_any_way_into_the_console_signs_the_owner_out_in_that_browser(laptop, way):
    phone, other = laptop.signed_in(), laptop.signed_in()
    phone.post("/owner/cards/console", data={"for": "cards"}, follow_redirects=True)
    assert phone.get("/owner/settings").status_code == 200
    WAYS_INTO_THE_CONSOLE[way](phone)
    assert phone.get("/owner/settings").location == "/owner"
    assert other.get("/owner/settings").status_code == 200


@pytest.mark.parametrize("path", ["backup/file", "backup/replaced/1/file", "health/report"])
def test_a_download_app_is_refused_and_not_handed_the_sign_in_page(laptop, path):
    assert laptop.app.test_client().get(f"/owner/{path}", follow_redirects=True).status_code == 403
