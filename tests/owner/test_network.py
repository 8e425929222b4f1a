"""The Network pages and the set-up, on the real helper with a simulated NetworkManager."""

import re

from companion.admin import announcer
from companion.admin.config import WiFi, read_config
from companion.admin.network import Interface
from tests.support.owner import PASSWORD, says, ticket_on, write_new_card

CAFE = {"mode": "cafe", "name": "Cafe", "password": "saffron-and-tea", "country": "ir"}


def on_cards(owned):
    file = owned.folder / "config.toml"
    return read_config(file).wifi if file.exists() else None


def confirm(phone):
    return phone.post("/owner/network/confirm", data=ticket_on(phone.get("/owner/network")))


def test_a_network_is_kept_once_the_owner_signs_in_on_it_and_confirms(box, pi):
    write_new_card(pi)
    box.signed_in().post("/owner/network", data=CAFE)
    pi.wait(10)
    box.night.runner.report("address", "192.168.1.7:8080")
    box.announcer.tick()
    assert [cue.key for cue in box.spoken[-1][:2]] == ["owner_new_network", "address"]
    assert on_cards(box) is None

    phone = box.phone()  # another address, so another key
    page = phone.post("/owner", data={"password": PASSWORD}, follow_redirects=True)
    assert says(page, "owner_network.confirm")
    confirm(phone)
    pi.wait(200)
    assert (pi.on, pi.country, on_cards(box)) == ("Cafe", "IR", WiFi("Cafe", "saffron-and-tea"))


def test_with_no_confirmation_the_old_network_returns_and_the_page_says_so(box, pi):
    write_new_card(pi)
    old, phone = pi.on, box.signed_in()
    phone.post("/owner/network", data=CAFE)
    pi.wait(140)
    assert says(phone.post("/owner/network/confirm"), "owner_system.no_change")
    assert says(phone.get("/owner/network"), "owner_network.back_not_confirmed")
    assert (pi.on, on_cards(box)) == (old, None)


def test_a_refused_network_keeps_what_was_typed(box):
    phone = box.signed_in()
    reply = phone.post("/owner/network", data=CAFE | {"password": "short"})
    assert says(reply, "owner_system.bad_password")
    assert 'value="Cafe"' in reply.text
    assert says(phone.post("/owner/network", data={"mode": "router"}), "owner_system.no_cable")


def test_a_routers_wifi_goes_on_the_cards_and_a_fixed_address_goes(box, pi):
    (box.folder / "config.toml").write_text('address = "10.0.0.9"')
    pi.cable, phone = True, box.signed_in()
    phone.post("/owner/network", data=CAFE | {"mode": "router", "name": "میز ۲", "sure": "yes"})
    pi.wait(10)
    confirm(phone)
    config = read_config(box.folder / "config.toml")
    assert (config.wifi.name, config.address) == ("میز ۲", None)


def test_a_name_that_was_refused_during_a_trial_never_lands_on_the_cards(box, pi):
    pi.cable, phone = True, box.signed_in()
    phone.post("/owner/network", data=CAFE | {"mode": "router", "name": "First"})
    second = box.signed_in().post("/owner/network", data=CAFE | {"mode": "router", "name": "Next"})
    assert second.status_code == 409
    pi.wait(10)
    confirm(phone)
    assert on_cards(box).name == "First"


def test_an_old_page_neither_confirms_nor_undoes_a_later_trial(box, pi):
    pi.cable, phone = True, box.signed_in()
    old = ticket_on(phone.post("/owner/network", data=CAFE, follow_redirects=True))
    phone.post("/owner/network/undo", data=old)
    pi.wait(10)
    box.signed_in().post("/owner/network", data=CAFE | {"mode": "router", "name": "Next"})
    pi.wait(10)
    for act in ("confirm", "undo"):
        assert says(phone.post(f"/owner/network/{act}", data=old), "owner.changed_since")
    assert (box.system.network().trying.mode, on_cards(box)) == ("router", None)


def test_a_box_that_lost_its_network_says_how_to_reach_it_but_no_code(box, pi, monkeypatch):
    phone = box.signed_in()
    phone.post("/owner/network", data=CAFE)
    pi.wait(10)
    confirm(phone)
    pi.nearby.clear()
    pi.wait(220)
    box.clock.now += 3600
    monkeypatch.setattr(
        announcer, "connected_interfaces", lambda: [Interface("wlan0", "10.42.0.1")]
    )
    box.announcer.tick()
    keys = {cue.key for cue in box.spoken[-1]}
    assert "setup_password" in keys
    assert "owner_code" not in keys


def test_on_a_laptop_only_the_cards_change(laptop):
    laptop.signed_in().post("/owner/network", data=CAFE | {"mode": "router"})
    assert on_cards(laptop) == WiFi("Cafe", "saffron-and-tea")


def test_a_new_card_is_set_up_in_six_steps_through_a_power_cut(box, pi):
    def step(phone):
        page = phone.get("/owner", follow_redirects=True)
        return next(
            (n for n in range(7) if says(page, "owner_setup.step", number=n, count=6)), None
        )

    def after_restart():
        assert box.upkeep.leaving
        box.restart()
        return box.signed_in()

    write_new_card(pi)
    box.announcer.tick()
    phone = box.phone()
    phone.post(
        "/owner/new-password", data={"code": box.heard_code(), "new": PASSWORD, "again": PASSWORD}
    )
    assert step(phone) == 2
    phone.post("/owner/setup/name", data={"table.table_name": "پنجره", "table.lang": "fa"})
    box.boot()
    phone = box.signed_in()
    assert step(phone) == 3
    spoken, form = box.system.network().setup_wifi, phone.get("/owner/network/hotspot").text
    wifi = WiFi(*re.findall('name="(?:name|password)" value="(.*?)"', form))
    assert spoken.name not in form
    assert spoken.password not in form
    assert len(wifi.password) == 12
    phone.post(
        "/owner/network", data={"mode": "hotspot", "name": wifi.name, "password": wifi.password}
    )
    pi.wait(10)
    confirm(phone)
    phone = after_restart()
    assert step(phone) == 4
    phone.post("/owner/setup/pads", data={"profile": "numpads"})
    phone = after_restart()
    assert step(phone) == 5
    for _ in range(2):
        phone.post("/owner/setup", data={"step": "self_test", "to": "next"})
    assert step(phone) == 6
    phone.post("/owner/setup", data={"step": "cards", "to": "next"})
    assert step(phone) is None
    config = box.upkeep.config
    assert (config.table.table_name, config.wifi, config.profile) == ("پنجره", wifi, "numpads")
