"""Zips as people's computers make them."""

import io
import unicodedata
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class _MacName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        """Decomposed UTF-8, without the flag that says so."""
        return unicodedata.normalize("NFD", self.filename).encode(), self.flag_bits


def through_a_mac(data, folder="آخرین فایل/"):
    """Unpacked, and compressed again by the Finder."""
    files = {f"{folder}.DS_Store": b"Bud1"} | ({folder: b""} if folder else {})
    for name, content in reversed(unzipped(data).items()):
        above, slash, last = f"{folder}{name}".rpartition("/")
        files |= {f"{folder}{name}": content, f"__MACOSX/{above}{slash}._{last}": b"\0\5\26\7"}
    return zipped({_MacName(name): content for name, content in files.items()})
