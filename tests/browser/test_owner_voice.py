from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.voice.audio import RATE, frames_in, read_wav, silence, wav_bytes
from companion.voice.playback import LiveNarrator
from companion.voice.settings import VoiceSettings
from tests.support.owner import PASSWORD, OwnedBox
from tests.support.voice import FakeOutput, tone


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


@pytest.fixture
def box(tmp_path):
    with closing(OwnedBox(tmp_path)) as box:
        box.upkeep.narrator = LiveNarrator(VoiceSettings(), tmp_path, print, output=FakeOutput())
        yield box


@pytest.fixture
def phone(open_cafe, box):
    return open_cafe(box.night, box.services).screen(box.session())


def test_an_owner_records_a_line_a_page_and_a_folder_of_files(phone, tmp_path):
    page, take = phone.page, wav_bytes([tone(0.5)])

    phone.go("/owner").tap("owner_voice.title").tap("owner_voice.line_by_line")
    phone.upload(file("Voice 001.m4a", take), "input[capture]")
    phone.see("owner_voice.hear")

    phone.tap("owner_voice.all_lines").tap("owner_voice.page_by_page").see("owner_voice.page_how")
    lines = wav_bytes([tone(0.4), silence(frames_in(0.8))] * 10)
    phone.upload(file("page.m4a", lines))
    phone.see("owner_voice.check")
    assert (phone.violations(), phone.overflows()) == ([], False)
    page.locator("[value=seat_4]").uncheck()
    downloads = []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    phone.tap("owner_voice.hear_all")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    phone.tap("owner_voice.keep").see("owner_voice.kept", count=9)
    assert downloads == []

    phone.tap("owner_voice.all_lines").see("owner_voice.files_hint")
    folder = [file("Thumbs.db", b"x"), file("vote.amr", b"x"), file("close_eyes (1).oga", take)]
    phone.upload(folder, "input[multiple]")
    refusal = f"{phone.words('owner_voice.not_sound')} \u2068vote.amr\u2069"
    expect(page.locator("form [role=alert]")).to_contain_text(refusal, use_inner_text=True)
    phone.see("upload.others")
    takes = {take.stem for take in tmp_path.glob("recordings/fa/*.wav")}
    assert takes == {"close_eyes", *(f"seat_{seat}" for seat in range(1, 11) if seat != 4)}


def test_of_two_takes_picked_together_the_later_one_is_kept(phone, tmp_path):
    first, second = wav_bytes([tone(0.5)]), wav_bytes([tone(1)])
    folder = [file("close_eyes (1).oga", second), file("close_eyes.oga", first)]
    phone.go("/owner/voice").upload(folder, "input[multiple]")
    phone.see("owner_voice.files_saved")
    kept = read_wav(tmp_path / "recordings/fa/close_eyes.wav")
    assert len(kept) / RATE == pytest.approx(1, abs=0.05)


def test_many_files_give_up_together_when_the_wifi_is_gone(phone):
    page, tried = phone.go("/owner/voice").page, []
    page.route("**/sealed", lambda route: (tried.append(route), route.abort()))
    phone.upload([file(f"{n}.m4a", b"x") for n in range(40)], "input[multiple]")
    phone.see("upload.failed")
    said = page.locator("form [role=alert]").inner_text()
    assert (len(tried), said.count(phone.words("upload.failed"))) == (3, 1)
    assert phone.words("upload.others") not in said


def test_a_take_sent_after_the_session_ended_leads_back_to_its_line(phone, box):
    page = phone.go("/owner/voice/fa/line/paused").page
    expect(phone.button("upload.sign_in")).to_be_hidden()
    box.owner.password.set(PASSWORD)  # which ends every session
    phone.upload(file("a.m4a", wav_bytes([tone(0.5)])), "input[capture]")
    phone.see("owner.signed_out").tap("upload.sign_in")
    page.fill("[name=password]", PASSWORD)
    phone.tap("owner.sign_in")
    expect(page).to_have_url(f"{phone.url}/owner/voice/fa/line/paused")
