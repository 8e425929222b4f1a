import pytest

from companion.rules import HouseRules
from companion.table import Sender, SenderKind, name_key, tidy_name
from companion.table.dispatch import console_of, seat_of
from tests.support.table import Night, refusal


def card(night, seat):
    return night.evening.access.cards[seat - 1]


def link(night):
    return night.private("console")["links"][0]["token"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("علی", "علي"),
        ("کیان", "كيان"),
        ("علی‌رضا", "علی رضا"),
        ("مُحَمَّد", "محمد"),
        ("Sara", " sARA\u200d "),
        ("Reza 2", "Reza ۲"),
    ],
)
def test_spellings_of_one_name(one, other):
    night = Night()
    night.visitor("a", "claim", card=card(night, 1), name=one)
    assert refusal(night.visitor, "b", "claim", card=card(night, 2), name=other) == "name_taken"


def test_different_names_stay_different_and_lose_only_control_characters():
    assert len({name_key(name) for name in ("علی", "عالی", "Ali", "😀", "😎")}) == 5
    assert tidy_name(" \u202eعلی‌رضا\n <b>\x1b") == "علی‌رضا <b>"
    assert tidy_name("\u200d \u200c") == ""


def test_the_first_phone_owns_the_seat_until_a_new_evening(lobby):
    assert refusal(lobby.visitor, "photo", "claim", card=card(lobby, 3)) == "seat_taken"
    lobby.console("new_evening")
    assert seat_of(lobby.evening, "phone-3") is None
    assert lobby.visitor("photo", "claim", card=card(lobby, 3))


@pytest.mark.parametrize("after_a_game", [False, True])
def test_someone_seated_by_name_scans_in_between_games_and_the_table_hears_it(lobby, after_a_game):
    lobby.console("clear_seat", seat=3)
    lobby.console("seat_player", seat=3, name="Ali")
    if after_a_game:
        lobby.deal()
        assert refusal(lobby.visitor, "his-own", "claim", card=card(lobby, 3)) == "game_running"
        lobby.console("call")
        lobby.console("next")
    assert refusal(lobby.visitor, "phone-4", "claim", card=card(lobby, 3)) == "seat_taken"
    assert refusal(lobby.visitor, "new", "claim", card=card(lobby, 3), name="Sara") == "seat_taken"
    lobby.visitor("his-own", "claim", card=card(lobby, 3))
    assert (seat_of(lobby.evening, "his-own"), lobby.evening.occupant(3).name) == (3, "Ali")
    assert lobby.narrator.heard[-1] == "seat_moved 3"
    assert refusal(lobby.visitor, "photo", "claim", card=card(lobby, 3)) == "seat_taken"


def test_voiding_the_cards_leaves_one_phone_with_the_console_and_no_way_in(lobby):
    lobby.visitor("console", "pair", key=lobby.evening.access.console_key)
    lobby.visitor("assistant", "pair", key=lobby.evening.access.assistant_key)
    lobby.box("open_pairing")
    old = lobby.evening.access
    lobby.console("void_cards")
    viewer = lobby.table.snapshot.permits.viewer
    assert (viewer("console", "console"), viewer("assistant", "console")) == ("console", None)
    for key in ({"key": old.console_key}, {"key": old.assistant_key}, {}):
        assert refusal(lobby.visitor, "assistant", "pair", **key) in ("bad_link", "not_pairing")


def test_voided_cards_claim_nothing_and_the_seated_stay(lobby):
    old, key = card(lobby, 3), lobby.evening.access.console_key
    lobby.console("clear_seat", seat=3)
    lobby.console("void_cards")
    assert refusal(lobby.visitor, "late", "claim", card=old) == "bad_link"
    assert refusal(lobby.visitor, "late", "pair", key=key) == "bad_link"
    assert seat_of(lobby.evening, "phone-4") == 4


def test_players_change_chairs_before_the_deal_only(lobby):
    lobby.console("swap", seat=1, other=2)
    lobby.console("clear_seat", seat=5)
    lobby.visitor("phone-1", "claim", card=card(lobby, 5))
    names = [seat["name"] for seat in lobby.public["seats"]]
    assert names[:5] == ["Player 2", "", "Player 3", "Player 4", "Player 1"]
    lobby.console("seat_player", seat=2)
    lobby.deal()
    assert refusal(lobby.console, "swap", seat=1, other=2) == "not_now"
    assert refusal(lobby.visitor, "late", "claim", card=card(lobby, 2)) == "game_running"


def test_the_deal_waits_for_every_seat_and_names_missing_devices():
    night = Night(moderator=False).seat_all(buttons=False)
    night.console("clear_seat", seat=4)
    assert not night.console("deal", confirm=True)
    assert night.narrator.heard[-1] == "seat_empty 4"
    night.console("seat_player", seat=4)
    assert not night.box("next")
    assert night.narrator.heard[-3:] == ["needs_phone 4", "needs_pad 4", "deal_anyway"]
    assert night.box("next")
    assert night.step.kind == "roles"


def test_house_rules_are_told_once():
    night = Night(players=9, rules=HouseRules(parity="instant")).seat_all().deal()
    assert night.narrator.heard[1:5] == ["house_rules", "house_players", "house_parity", "dealt"]
    night.console("call")
    night.console("next")
    night.console("deal")
    assert night.narrator.heard[-2:] == ["story", "dealt"]


def test_a_smaller_table_drops_nobody(lobby):
    assert refusal(lobby.console, "settings", settings={"players": 9}) == "seat_in_use"


def test_a_moved_seat_leaves_the_old_browser_and_its_link_works_once(night):
    night.console("move_seat", seat=3, name="Nima")
    token = link(night)
    night.visitor("new", "take_seat", token=token)
    assert (seat_of(night.evening, "phone-3"), seat_of(night.evening, "new")) == (None, 3)
    assert night.narrator.heard[-1] == "substitute 3"
    assert night.evening.play.sheet.names[2] == "Nima"
    assert refusal(night.visitor, "third", "take_seat", token=token) == "bad_link"


def test_with_no_moderator_a_seat_can_object_to_being_moved(unmoderated):
    night = unmoderated
    night.console("move_seat", seat=3)
    assert (night.narrator.heard[-1], night.private("console")["links"]) == ("move_asked 3", [])
    assert refusal(night.player, 4, "object") == "not_now"
    night.player(3, "object")
    night.wait(30)
    assert seat_of(night.evening, "phone-3") == 3
    night.console("move_seat", seat=3)
    night.wait(30)
    assert night.visitor("new", "take_seat", token=link(night))


def test_a_console_paired_mid_game_gains_the_secrets_only_aloud(night):
    assert refusal(night.visitor, "spare", "pair") == "not_pairing"
    night.box("open_pairing")
    night.visitor("spare", "pair")
    assert refusal(night.visitor, "second", "pair") == "not_pairing"
    assert console_of(night.evening, "spare") is SenderKind.CONSOLE
    assert night.private("console")["secrets"] is None
    night.send(Sender(SenderKind.CONSOLE, browser="spare"), "ask_secrets")
    night.wait(30)
    assert night.private("console")["secrets"]
    assert {"console_paired", "secrets_asked", "secrets_given"} <= set(night.narrator.heard)


def test_pads_are_bound_in_seat_order_and_remembered(lobby):
    lobby.console("bind_pads")
    for pad in ("usb-1", "usb-1", "usb-2"):
        lobby.box("pad_key", pad=pad)
    lobby.wait_for("lobby").boot()
    assert lobby.evening.pads == (("usb-1", 1), ("usb-2", 2))
    lobby.console("bind_pads")
    lobby.box("pad_key", pad="usb-1")
    assert lobby.wait_for("lobby").evening.pads == (("usb-1", 1),)


def test_printed_cards_go_stale_when_the_address_changes(lobby):
    lobby.runner.report("address", "10.42.0.1:80")
    lobby.console("cards_printed")
    lobby.runner.report("address", "192.168.8.2:80")
    assert lobby.narrator.heard[-1] == "trouble_cards"
    assert lobby.private("console")["conditions"]["cards_stale"]
