import threading

import pytest
from msgspec.structs import replace

from companion.table import Intent, Sender, SenderKind, StorageError, Timers, UnreadableEvening
from tests.support.table import refusal


def fill_disk(night, monkeypatch):
    def full(*_):
        raise StorageError("the disk is full")

    monkeypatch.setattr(night.journal, "commit", full)


def test_nothing_is_shown_or_spoken_before_its_commit(night, monkeypatch):
    seen = []
    monkeypatch.setattr(
        night.journal, "commit", lambda *_: seen.append((night.step.seat, night.narrator.heard[-1]))
    )
    night.player(2, "finish")
    assert seen == [(2, "turn 2")]


def test_a_full_disk_pauses_the_game_and_it_resumes_once_there_is_room(night, monkeypatch):
    fill_disk(night, monkeypatch)
    assert refusal(night.player, 2, "finish") == "not_saved"
    assert (night.step.seat, night.public["paused"]) == (2, "storage")
    assert night.narrator.heard[-2:] == ["trouble_storage", "paused"]
    assert refusal(night.box, "next") == "not_saved"
    monkeypatch.undo()
    night.box("next")
    assert night.public["paused"] is night.private("console")["conditions"]["storage"] is None


def test_a_briefing_on_a_full_disk_does_not_spin(lobby, monkeypatch):
    lobby.console("brief")
    fill_disk(lobby, monkeypatch)
    lobby.wait(100)
    monkeypatch.undo()
    lobby.box("next")
    lobby.wait_for("lobby")


def test_a_boot_comes_back_paused_with_the_time_left(night):
    night.player(2, "invite", guest=9)
    night.player(2, "ask")
    night.player(9, "answer", role="pilot")
    night.wait(2 + 41)
    before = night.evening
    night.boot()
    after = night.evening
    assert (after.step, after.play, after.seats) == (before.step, before.play, before.seats)
    assert (after.paused, night.narrator.heard[-1]) == ("boot", "box_resume")
    assert 49 <= after.timer.left <= 53


def test_two_button_pads_are_remembered_through_a_game_and_no_longer(night):
    night.boot()
    assert all(seat["buttons"] for seat in night.public["seats"])
    night.console("abandon")
    night.boot()
    assert not any(seat["buttons"] for seat in night.public["seats"])


def test_parts_that_make_no_evening_are_named_as_damage(night):
    night.journal.parts["step"] = "{}"
    with pytest.raises(UnreadableEvening):
        night.boot()


def test_the_consoles_choice_wins_until_the_file_changes_that_key(lobby):
    lobby.console("settings", settings={"lang": "en", "timers": {"speech": 45, "talk": 60}})
    lobby.settings = replace(lobby.settings, timers=Timers(talk=120))
    lobby.boot()
    settings = lobby.evening.settings
    assert (settings.lang, settings.timers) == ("en", Timers(speech=45, talk=120))


def test_a_lost_pad_holds_the_ballot_and_works_again_in_another_socket(lobby):
    lobby.console("bind_pads")
    lobby.box("pad_key", pad="usb-1")
    lobby.box("pads", pads=["usb-1"])
    night = lobby.wait_for("lobby").deal().to_round_two().finish_turns().wait_for("ballot")
    night.box("pads", pads=[])
    night.wait(5)
    assert (night.step.seat, night.public["eyes_closed"]) == (1, True)
    assert {"device_lost 1", "once_more"} <= set(night.narrator.heard)
    night.box("pads", pads=["usb-7"])
    assert night.public["seats"][0]["numpad"] == "on"


@pytest.mark.parametrize("method", ["text", "length", "say", "cut", "ambience"])
def test_play_goes_on_when_the_voice_throws(night, monkeypatch, method):
    monkeypatch.setattr(night.narrator, method, lambda *_: 1 / 0)
    night.shoot(5)
    assert not night.game.player(5).in_game


def test_ten_presses_from_ten_threads_all_count(night):
    night.finish_turns().wait_for("ballot").wait(1)
    night.runner.start()
    step, gate = night.step.id, threading.Barrier(10)

    def press(seat):
        gate.wait()
        night.runner.ask(Intent("press", Sender(SenderKind.SEAT, seat), step, {"yes": True}))

    threads = [threading.Thread(target=press, args=(seat,)) for seat in range(1, 11)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    night.runner.stop()
    assert night.presses == tuple((seat, True) for seat in range(1, 11))
