"""The last step of scripts/make-release, on a small image."""

import hashlib
import io
import json
import lzma
import subprocess
import zipfile

from scripts.image.publishing import NOTICES, publish


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def test_the_download_page_gets_an_image_that_its_list_and_checksums_describe(tmp_path):
    card = b"boot" + bytes(50_000)
    library = zipped({"a-1.dist-info/licenses/LICENSE": "A's terms", "a/licenses/x.py": "code"})
    ours = zipped({"companion/pages/0a/licences/font-OFL.txt": "The font's terms"})
    wheels = {"wheels/a-cp311.whl": library, "wheels/a-cp313.whl": library, "wheels/b.whl": ours}
    (tmp_path / "secret-army-9.img").write_bytes(card)
    (tmp_path / "secret-army-9.update.zip").write_bytes(zipped(wheels))

    publish(tmp_path, "9", "https://example.com/army/")

    (entry,) = json.loads((tmp_path / "os_list.json").read_text())["os_list"]
    download, icon = (
        (tmp_path / entry[key].removeprefix("https://example.com/army/")).read_bytes()
        for key in ("url", "icon")
    )
    assert (lzma.decompress(download), icon[:4]) == (card, b"<svg")
    for kind, data in (("extract", card), ("image_download", download)):
        assert entry[f"{kind}_size"] == len(data)
        assert entry[f"{kind}_sha256"] == hashlib.sha256(data).hexdigest()
    checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=tmp_path, text=True)
    assert checked.count(": OK") == len(list(tmp_path.iterdir())) - 1 == 6
    notices = (tmp_path / NOTICES).read_text()
    assert [notices.count(text) for text in ("A's terms", "The font's terms", "code")] == [1, 1, 0]
