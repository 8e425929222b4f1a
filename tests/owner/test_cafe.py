"""The café's name, logo and music, through their page."""

import io

import pytest
from PIL import Image

from companion.admin.config import read_config
from companion.cli.main import main
from companion.league import open_league
from companion.store import logo_file
from companion.voice.audio import RATE, read_wav, save_wav, silence, wav_bytes
from companion.voice.audio.music import LOUDNESS
from companion.voice.clips import own_music
from tests.support.backups import restore_into
from tests.support.owner import says
from tests.support.voice import rms, tone


def picture(colour, size=(900, 600), kind="PNG", **options):
    image = Image.new("RGBA", size)
    image.paste(colour, (size[0] // 4, size[1] // 4, size[0] // 2, size[1] // 2))
    (image if kind == "PNG" else image.convert("RGB")).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def served_logo(owned):
    return Image.open(io.BytesIO(owned.phone().get("/logo.png", buffered=True).data))


@pytest.mark.parametrize(("ink", "ground"), [("black", (255, 255, 255)), ("white", (0, 0, 0))])
def test_a_logo_is_made_small_on_a_ground_that_it_shows_against(laptop, ink, ground):
    assert laptop.phone().get("/logo.png").status_code == 204
    laptop.signed_in().post("/owner/cafe/logo", data=picture(ink))
    logo = served_logo(laptop)
    assert (logo.size, logo.getpixel((0, 0))) == ((512, 341), ground)


def test_a_photograph_is_turned_upright_and_loses_where_it_was_taken(laptop):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Naderi Street"
    laptop.signed_in().post("/owner/cafe/logo", data=picture("red", kind="JPEG", exif=exif))
    assert served_logo(laptop).size == (341, 512)
    assert b"Naderi" not in logo_file(laptop.folder).read_bytes()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: b"<svg onload='x()'/>", "not_a_picture"),
        (lambda: picture("red")[:200], "not_a_picture"),
        (lambda: picture((0, 0, 0, 0)), "not_a_picture"),
        (lambda: picture("red", (4100, 4000), compress_level=1), "too_many_pixels"),
    ],
)
def test_what_is_no_logo_is_refused_and_the_old_one_stays(laptop, data, why):
    laptop.signed_in().post("/owner/cafe/logo", data=picture("red"))
    laptop.restart()
    before, phone = logo_file(laptop.folder).read_bytes(), laptop.signed_in()
    assert says(phone.post("/owner/cafe/logo", data=data()), f"owner_cafe.{why}")
    assert logo_file(laptop.folder).read_bytes() == before
    phone.post("/owner/cafe/logo/remove")
    assert not logo_file(laptop.folder).exists()


def test_music_is_levelled_kept_through_a_bad_file_and_removed(laptop):
    phone, file = laptop.signed_in(), own_music(laptop.folder, "talk")
    phone.post("/owner/cafe/music/talk", data=wav_bytes([tone(70, 0.02)]))
    assert says(laptop.finish_job(phone), "owner_cafe.music_saved")
    assert says(phone.get("/owner/cafe"), "owner_cafe.own")
    phone.post("/owner/cafe/music/talk", data=wav_bytes([silence(RATE)]))
    assert says(laptop.finish_job(phone), "owner_cafe.silent")
    music = read_wav(file)
    assert (len(music) / RATE, rms(music)) == pytest.approx((70, LOUDNESS), rel=0.05)
    phone.post("/owner/cafe/music/talk/remove")
    assert not file.exists()


def test_nothing_of_it_changes_during_a_game(laptop):
    laptop.night.seat_all().deal()
    phone = laptop.signed_in()
    for act in ("", "/logo", "/logo/remove", "/music/talk", "/music/talk/remove"):
        assert says(phone.post(f"/owner/cafe{act}", data={"table.music": "0"}), "owner.in_game"), (
            act
        )


def test_the_name_the_logo_and_the_music_come_back_from_a_backup(laptop, tmp_path):
    phone, new = laptop.signed_in(), tmp_path / "new"
    phone.post("/owner/cafe", data={"table.cafe_name": "نادری"})
    save_wav(own_music(laptop.folder, "lobby"), tone(1))
    phone.post("/owner/cafe/logo", data=picture("red"))
    open_league(laptop.folder)
    assert main(["backup", str(tmp_path / "b.zip"), "--data-dir", str(laptop.folder)]) == 0
    assert restore_into(new, tmp_path / "b.zip", "--yes") == 0
    assert read_config(new / "config.toml").table.cafe_name == "نادری"
    assert logo_file(new).read_bytes() == logo_file(laptop.folder).read_bytes()
    assert read_wav(own_music(new, "lobby")).tolist() == tone(1).tolist()
