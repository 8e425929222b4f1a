"""The league's games as files: a folder of sheets, or one zip that a phone can carry."""

import zipfile
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from companion.reading import BadInput, Field, parse_json
from companion.reading.zips import BadZip, Zip, open_zip
from companion.rules import Sheet, sheet_text
from companion.store import read_game, read_sheet
from companion.table import name_key

from .league import League
from .players import numbered
from .scoring import Entry, Provenance, Uncounted, digest_of, entry_for

ARCHIVE_FORMAT = 1
LARGEST_ARCHIVE = 20 * 1024 * 1024
MOST_GAMES = 20_000

_MANIFEST = "secret-army-games.json"
_PROVENANCE = "identities.json"  # by sheet. The first release wrote none, and passes it over
_LARGEST_PROVENANCE = 24 * 1024 * 1024
_LARGEST_SHEET = 256 * 1024
_LARGEST_UNPACKED = 200 * 1024 * 1024


class BadArchive(BadInput):
    """`code` is one of "too_large", "not_games", "newer" and "damaged"."""

    def __init__(self, code: str, file: str, cause: str) -> None:
        super().__init__(file, "", cause)
        self.code = code


def read_entry(path: Path) -> Entry:
    """Raises BadInput or Uncounted."""
    sheet, seats = read_sheet(path), dict[str, int]()
    for seat, name in enumerate(sheet.names, 1):
        if name and (first := seats.setdefault(name.casefold(), seat)) != seat:
            cause = f"seats {first} and {seat} have the same name; tell the two players apart"
            raise BadInput(str(path), "names", cause)
    return _entry(sheet)


def write_folder(league: League, folder: Path) -> int:
    """Gives the number of sheets. Raises OSError."""
    written = 0
    for number, sheet in league.sheets():
        # With the digest, a later export replaces its own files and never another box's.
        path = folder / f"game-{number:05}-{digest_of(sheet).hex()[:8]}.json"
        draft = path.with_suffix(".part")
        try:
            draft.write_text(sheet_text(sheet), "utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        written += 1
    return written


def write_archive(league: League, out: BinaryIO) -> None:
    """With the latest games only, if there are more than a box takes."""
    games = {
        f"game-{sheet.number:05}.json": (sheet, provenance)
        for sheet, provenance in league.stored_sheets()[-MOST_GAMES:]
    }
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:

        def put(name: str, value: object) -> None:
            # A ZipInfo of our own has a fixed date: zip cannot hold one from before 1980.
            text = msgspec.json.encode(value, order="deterministic")
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)

        put(_MANIFEST, {"format": ARCHIVE_FORMAT, "games": len(games)})
        put(_PROVENANCE, {name: provenance for name, (_, provenance) in games.items()})
        for name, (sheet, _) in games.items():
            put(name, sheet.written())


def read_archive(path: Path) -> list[Entry]:
    """All of its games, or BadArchive."""
    file = str(path)
    try:
        if path.stat().st_size > LARGEST_ARCHIVE:
            raise BadArchive("too_large", file, f"larger than {LARGEST_ARCHIVE >> 20} MB")
        with open_zip(
            path, _MANIFEST, most_bytes=_LARGEST_UNPACKED, most_files=MOST_GAMES + 2
        ) as archive:
            names, provenance = _sheets_in(archive, file), _read_provenance(archive)
            return [
                _entry(read_game(_read_member(archive, name))[0], provenance.get(name))
                for name in names
            ]
    except BadArchive:
        raise
    except (BadInput, Uncounted) as fault:
        code = "newer" if "upgrade secret-army" in str(fault) else "damaged"
        raise BadArchive(code, file, str(fault)) from None
    except BadZip as bad:
        code, cause = {
            "foreign": ("not_games", "not a file of a box's games"),
            "damaged": ("damaged", "damaged, or cut short"),
            "too_large": ("too_large", f"holds more than {MOST_GAMES:,} games"),
        }[bad.code]
        raise BadArchive(code, file, cause) from None
    except OSError as error:
        raise BadArchive("damaged", file, f"cannot be read: {error.strerror}") from None


def _sheets_in(archive: Zip, file: str) -> list[str]:
    manifest = dict(_read_member(archive, _MANIFEST).entries())
    if manifest.get("format", Field(None)).integer(1) > ARCHIVE_FORMAT:
        raise BadArchive("newer", file, "written by a newer version; upgrade secret-army")
    # In the order of play, whatever order a computer zipped them in.
    sheets = [name for name in archive.sizes if name.startswith("game-")]
    sheets.sort(key=lambda name: (len(name), name))
    if len(sheets) > MOST_GAMES:
        raise BadZip("too_large")
    if len(sheets) != manifest.get("games", Field(None)).integer():
        raise BadArchive("damaged", file, "some of its games are missing")
    return sheets


def _read_member(archive: Zip, name: str) -> Field:
    return parse_json(archive.read(name, _LARGEST_SHEET), name)


def _read_provenance(archive: Zip) -> dict[str, Provenance]:
    if _PROVENANCE not in archive.sizes:
        return {}
    written = archive.read(_PROVENANCE, _LARGEST_PROVENANCE)
    try:
        return msgspec.json.decode(written.decode("utf-8-sig"), type=dict[str, Provenance])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(_PROVENANCE, "", str(error)) from None


def _entry(sheet: Sheet, provenance: Provenance | None = None) -> Entry:
    # The first release seated names that only look alike, and its sheets must still count.
    names: list[str] = []
    taken: set[str] = set()
    for name in sheet.names:
        free = (spelling for spelling in numbered(name) if name_key(spelling) not in taken)
        names.append(next(free) if name_key(name) else name)
        taken.add(name_key(names[-1]))
    return replace(entry_for(replace(sheet, names=tuple(names))), provenance=provenance)
