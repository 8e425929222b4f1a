import re
from datetime import date
from typing import get_args
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from companion.admin.backups import write_backup
from companion.admin.jobs import Job
from companion.admin.messages import Message
from companion.table import Cue
from companion.voice.audio import RATE, Reason, frames_in, silence, wav_bytes
from companion.voice.playback import LiveNarrator
from companion.voice.settings import VoiceSettings
from tests.support.owner import says
from tests.support.voice import FakeOutput, peak, tone

VOICE = "/owner/voice/fa"
TAKE = wav_bytes([tone(1)])


@pytest.fixture
def narrator(laptop):
    laptop.upkeep.narrator = LiveNarrator(
        VoiceSettings(), laptop.folder, print, output=FakeOutput()
    )
    return laptop.upkeep.narrator


@pytest.fixture
def phone(laptop, narrator):
    return laptop.signed_in()


def on_the_speaker(narrator):
    narrator._player.tend()
    return narrator._output.pull(0.5)


def send(phone, path, data, name="take.m4a"):
    headers = {"X-Upload-Name": quote(name), "Accept": "application/json"}
    return phone.post(
        VOICE + path, data=data, headers=headers, content_type="application/octet-stream"
    )


def recorded(laptop):
    return sorted(file.stem for file in laptop.folder.glob("recordings/fa/*.wav"))


def test_a_take_is_played_on_the_speaker_and_used_with_no_restart(laptop, phone, narrator):
    assert f"{VOICE}/line/seat_1" in phone.get("/owner/voice").text
    send(phone, "/line/close_eyes/take", TAKE)
    page = laptop.finish_job(phone)
    assert says(page, "owner_voice.next")
    assert f"{VOICE}/line/open_eyes" in page.text
    (on_the_phone,) = re.findall(r'<audio [^>]*src="([^"]+)"', page.text)
    assert len(phone.get(on_the_phone).data) / 2 / RATE == pytest.approx(1, abs=0.02)
    assert says(page, "owner_voice.take_goes")
    assert peak(on_the_speaker(narrator)) > 0.2
    assert narrator.length([Cue("close_eyes")], "fa") == pytest.approx(1.2, abs=0.02)

    send(phone, "/line/close_eyes/take", b"%PDF-1.7")
    assert says(laptop.finish_job(phone), "owner_voice.not_sound")
    assert narrator.length([Cue("close_eyes")], "fa") == pytest.approx(1.2, abs=0.02)
    assert not list(laptop.folder.glob("uploads/*"))


def test_work_that_cannot_tell_its_progress_shows_no_percentage(laptop, phone):
    laptop.owner.jobs.latest = Job(Message("owner_voice.working"), VOICE)
    assert says(phone.get("/owner/job"), "owner.job_wait")


def test_a_page_is_shown_for_checking_and_only_its_ticked_lines_are_kept(laptop, phone):
    send(phone, "/page/1/take", wav_bytes([tone(0.4), silence(frames_in(0.8))] * 10))
    page = laptop.finish_job(phone)
    sounds = re.findall(r'<audio [^>]*src="([^"]+)"', page.text)
    assert (len(sounds), recorded(laptop)) == (10, [])
    assert len(phone.get(sounds[3]).data) / 2 / RATE == pytest.approx(0.46, abs=0.03)
    (take,) = re.findall(r'name="take" value="(\d+)"', page.text)
    stale = phone.post(f"{VOICE}/page/1/keep", data={"keep": "seat_1", "take": take[:-1]})
    assert says(stale, "owner_voice.another_take")
    for ticked in (["seat_2", "seat_3", "../x"], ["seat_2", "seat_3", "seat_4"]):  # then by Back
        form = {"keep": ticked, "take": take}
        page = phone.post(f"{VOICE}/page/1/keep", data=form, follow_redirects=True)
        assert says(page, "owner_voice.kept", count=2)
    assert recorded(laptop) == ["seat_2", "seat_3"]


def test_nothing_is_ticked_when_a_line_was_read_twice_until_the_page_is_read_again(laptop, phone):
    for count, ticked in ((11, 0), (10, 10), (11, 0)):
        send(phone, "/page/1/take", wav_bytes([tone(0.4), silence(frames_in(0.8))] * count))
        page = laptop.finish_job(phone)
        assert (page.text.count("<audio"), page.text.count(" checked>")) == (10, ticked)
        assert says(page, "owner_voice.check" if ticked else "owner_voice.guessed")


def test_files_are_taken_by_their_names(laptop, phone):
    assert send(phone, "/file", TAKE, "Close Eyes (1).oga").status_code == 204
    assert send(phone, "/file", b"junk", "Thumbs.db").status_code == 204
    assert send(phone, "/file", TAKE, "صدا ۰۰۱.m4a").json["error"]["code"].endswith("no_such_line")
    assert recorded(laptop) == ["close_eyes"]


def test_new_words_stay_text(phone, narrator):
    typed = "<b>چای</b> {seat} حاضر است."
    page = phone.post(f"{VOICE}/line/paused/words", data={"words": typed}, follow_redirects=True)
    assert "&lt;b&gt;چای" in page.text
    assert narrator.text(Cue("paused"), "fa") == typed
    assert says(
        phone.post(f"{VOICE}/line/paused/words", data={"words": "؟"}), "owner_voice.no_words"
    )
    assert narrator.text(Cue("paused"), "fa") == typed


def test_a_line_break_is_one_letter_and_is_shown_as_a_space(phone, narrator):
    phone.post(f"{VOICE}/line/paused/words", data={"words": "ب" * 150 + "\r\n" + "د" * 149})
    assert narrator.text(Cue("paused"), "fa") == "ب" * 150 + " " + "د" * 149


def test_a_backup_keeps_the_words_and_counts_only_the_takes(laptop, phone):
    send(phone, "/file", TAKE, "vote.wav")
    phone.post(f"{VOICE}/line/paused/words", data={"words": "چای حاضر است."})
    config, file = laptop.upkeep.config, laptop.folder / "backup.zip"
    assert write_backup(config, laptop.upkeep.config_file, file, date(2026, 1, 1)).recordings == 1
    with ZipFile(file) as backup:
        assert "چای" in backup.read("recordings/fa/wording.json").decode()


def test_nothing_is_changed_or_played_during_a_game_or_for_a_stranger(laptop, phone):
    assert send(laptop.phone(), "/line/paused/take", TAKE).status_code == 403
    laptop.night.seat_all().deal()
    for path in ("take", "hear", "remove", "words"):
        assert send(phone, f"/line/paused/{path}", b"x").json["error"]["code"] == "owner.in_game"
    for path in ("take", "hear", "keep"):
        assert send(phone, f"/page/1/{path}", b"x").json["error"]["code"] == "owner.in_game"


@pytest.mark.parametrize(
    "path", ["line/nothing", "page/0", "page/99", "cut/seat_1.wav", "take/seat_1.wav"]
)
def test_what_is_not_there_is_not_found(phone, path):
    assert phone.get(f"{VOICE}/{path}").status_code == 404


def test_every_refusal_has_words():
    assert len({Message(f"owner_voice.{why}").text("fa") for why in get_args(Reason)}) == 9


@pytest.mark.parametrize(
    ("browser", "is_apple"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Safari/604.1", True),
        ("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/126 Mobile Safari", False),
    ],
)
def test_an_iphone_is_led_to_voice_memos_and_not_to_its_camera(phone, browser, is_apple):
    page = phone.get(f"{VOICE}/line/close_eyes", headers={"User-Agent": browser})
    assert says(page, "owner_voice.voice_memos") is is_apple
    assert (" capture" in page.text) is not is_apple
