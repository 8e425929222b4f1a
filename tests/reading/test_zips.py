import random
import tracemalloc
import zipfile

import pytest

from companion.reading.zips import BadZip, open_zip
from tests.support.zips import through_a_mac, zipped

FILES = {"about.json": b"{}", "names/آرش.wav": b"RIFF" * 50, "names/about.json": b"[]"}


@pytest.fixture
def opened(tmp_path):
    def read(data):
        (tmp_path / "file.zip").write_bytes(data)
        with open_zip(tmp_path / "file.zip", "about.json", most_bytes=9999, most_files=5) as zip:
            return {name: zip.read(name, 9999) for name in zip.sizes}

    return read


@pytest.mark.parametrize("folder", ["", "box/", "Downloads/آخرین فایل/"])
def test_a_zip_that_a_mac_has_zipped_again_is_the_same_file(opened, folder):
    assert opened(through_a_mac(zipped(FILES), folder)) == FILES


def test_so_is_one_with_the_slashes_and_clutter_of_windows(opened):
    files = {f"box/{name}".replace("/", "\\"): data for name, data in FILES.items()}
    assert opened(zipped(files | {"box\\Thumbs.db": b"", "box\\names\\": b""})) == FILES


BAD = {
    "a photo": (b"\xff\xd8" + bytes(99), "foreign"),
    "empty": (b"", "foreign"),
    "cut": (zipped(FILES)[:-9], "damaged"),
    "no manifest": (zipped({"other.json": b""}), "foreign"),
    "two in one": (zipped({"a/about.json": b"", "b/about.json": b""}), "foreign"),
    "a way out": (zipped(FILES | {"names/../../x": b""}), "foreign"),
    "from the root": (zipped(FILES | {"/etc/x": b""}), "foreign"),
    "a name too long": (zipped(FILES | {"x" * 300: b""}), "foreign"),
    "one name twice": (zipped(FILES | {"./about.json": b""}), "damaged"),
    "bzip2": (zipped(FILES, zipfile.ZIP_BZIP2), "damaged"),
    "lzma": (zipped(FILES, zipfile.ZIP_LZMA), "damaged"),
    "too much": (zipped(FILES | {"more": bytes(9999)}), "too_large"),
    "too many": (zipped(FILES | dict.fromkeys("abc", b"")), "too_large"),
}


@pytest.mark.parametrize("what", BAD)
def test_a_bad_zip_is_refused_with_its_reason(opened, what):
    data, code = BAD[what]
    with pytest.raises(BadZip, match=code):
        opened(data)


def test_a_zip_that_lies_about_its_size_or_has_a_huge_index_takes_little_memory(opened):
    bomb = zipped({"about.json": bytes(30_000_000)})
    lying = bomb.replace((30_000_000).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    small = zipped({"about.json": b""})
    start, end = small.index(b"PK\1\2"), small.index(b"PK\5\6")
    index = small[start:end] * 150_000
    tail = small[end : end + 12] + len(index).to_bytes(4, "little") + small[end + 16 :]
    for data, code in ((lying, "damaged"), (small[:start] + index + tail, "too_large")):
        tracemalloc.start()
        with pytest.raises(BadZip, match=code):
            opened(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 5_000_000


def test_a_changed_byte_is_refused_or_changes_no_contents(opened):
    whole, chance = zipped(FILES), random.Random(1)
    for at in range(len(whole)):
        try:
            files = opened(whole[:at] + bytes([chance.randrange(256)]) + whole[at + 1 :])
        except BadZip:
            continue
        assert set(files.values()) <= set(FILES.values())
