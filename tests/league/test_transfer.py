"""Games carried from one box to another."""

import io
import json
import re
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from companion.league import Effect, read_archive
from companion.league.league_file import LOCK_FILE
from companion.league.transfer import BadArchive
from companion.server.services import Services
from companion.store import locked
from tests.support.night import Reader, plain
from tests.support.server import Served, eventually
from tests.support.store import add, called, contents, results, season, seated, who
from tests.support.table import Night
from tests.support.zips import through_a_mac

MANIFEST = "secret-army-games.json"


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def archive_of(*sheets, format=1):
    manifest = json.dumps({"format": format, "games": len(sheets)})
    return zipped(**{MANIFEST: manifest}, **{f"game-{n}.json": s for n, s in enumerate(sheets)})


def test_twice_is_the_same_as_once_and_so_is_the_way_back(league, other, carry):
    add(other, *season(5))
    add(league, called())
    for added in (5, 0):
        assert league.add(carry(other)).count(Effect.ADDED) == added
    assert other.add(carry(league)).count(Effect.ADDED) == 1
    assert league.records() == other.records()


def test_a_file_that_a_mac_has_zipped_again_holds_the_same_games(other, carry, tmp_path):
    add(other, *season(3))
    games, path = carry(other), tmp_path / "games.zip"
    path.write_bytes(through_a_mac(path.read_bytes()))
    assert read_archive(path) == games


def test_a_game_whose_date_and_names_were_both_mended_is_still_known(league, other, carry):
    add(other, called(played="1970-01-01T00:20:00+00:00"))
    league.add(carry(other))
    league.set_void(1, void=True)
    for box, day, name in ((other, 22, "Sara"), (league, 23, "Reza")):
        box.set_day(1, date(2026, 12, day))
        box.rename(who(box, name), f"{name} Karimi")
    assert league.add(carry(other)).effects == [Effect.KNOWN]
    assert other.add(carry(league)).effects == [Effect.KNOWN]
    assert results(other) == {}


def test_a_preview_changes_nothing_and_sorts_the_names(league, other, carry, data):
    add(league, called(seated(Ali_Karimi=1, Sara=2, Mina=3, Old=4)))
    league.rename(who(league, "Old"), "New")
    add(other, called(seated(Ali=1, Sarah=2, Mina=3, Old=4, Zubin=5), table="میز ۲"))
    before = contents(data)["league.db"]
    report = league.preview(carry(other))
    assert contents(data)["league.db"] == before
    assert report.tables == {"میز ۲": 1}
    asked = {one.name: (one.same_name, *one.regulars) for one in report.newcomers}
    assert [asked[name] for name in ("Zubin", "Ali", "Sarah", "Mina", "Old")] == [
        *((False,), (False, "Ali Karimi"), (False, "Sara"), (True, "Mina"), (True, "New"))
    ]


def test_a_box_takes_whatever_another_has_written(league, other, carry, monkeypatch):
    monkeypatch.setattr("companion.league.transfer.MOST_GAMES", 2)
    add(other, *season(2), called())
    with closing(sqlite3.connect(other.folder / "league.db")) as db, db:  # as older rules allowed
        db.execute("UPDATE players SET name = 'SARA' WHERE name = 'Reza'")
        db.execute("UPDATE league SET revision = revision + 1")
    assert league.add(carry(other)).count(Effect.ADDED) == 2
    assert (results(league)["SARA"], results(league)["Sara 2"]) == ((1, 1), (1, 1))


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (b"", "not_games"),
        (b"\x89PNG", "not_games"),
        (zipped(photo="x"), "not_games"),
        (archive_of()[:-9], "damaged"),
        (archive_of("{}"), "damaged"),
        (archive_of(" " * 300_000), "damaged"),
        (zipped(**{MANIFEST: '{"format": 1, "games": 2}'}), "damaged"),
        (zipped(**{MANIFEST: '{"format": 1, "games": 0}', "identities.json": "[]"}), "damaged"),
        (archive_of(format=2), "newer"),
        (archive_of('{"format": 99}'), "newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_reason(tmp_path, file, code):
    (path := tmp_path / "games.zip").write_bytes(file)
    with pytest.raises(BadArchive) as refusal:
        read_archive(path)
    assert refusal.value.code == code


def test_a_file_past_a_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.league.transfer.MOST_GAMES", 2)
    (path := tmp_path / "games.zip").write_bytes(archive_of("", "", ""))
    with pytest.raises(BadArchive, match="more than 2 games"):
        read_archive(path)


def test_from_a_phone_download_upload_preview_and_confirm(league, other):
    add(league, called(seated(Sara=1)))
    add(other, called(seated(Sarah=1, Zubin=5), table="میز ۲"))
    night = Night(table_name="میز ۲")
    night.visitor("console", "pair", key=night.evening.access.console_key)
    with Reader(night, other, "console").client.get("/league/games.zip") as download:
        file = download.data
    console = Reader(night, league, "console")

    def after(path, body):
        assert console.client.post(path, data=body).status_code == 303
        eventually(lambda: "league/wait" not in console.html("/league/import"))
        return console.html("/league/import")

    assert "damaged or cut short" in after("/league/import", file[:-30])
    preview = after("/league/import", file)
    assert "Games to be added: 1 From میز ۲: 1" in plain(preview)
    form = {"token": re.search(r'name="token" value="(\w+)"', preview)[1]}
    assert "<details" not in preview
    assert "to be added" in after("/league/import/confirm", form), "known names need an answer"
    form |= dict.fromkeys(re.findall(r'type="radio" name="(n\d+)"', preview), "0")
    assert "to be added" in after("/league/import/confirm", form | {"token": "an older one"})
    assert "Zubin" not in results(league)
    for _ in range(2):
        assert "Games added: 1" in after("/league/import/confirm", form)
    assert (results(league)["Sara"], league.regulars.known_as("zubin")) == ((2, 0), "Zubin")
    undo = {"number": league.imports()[0].number}
    for form, is_there in ((undo, True), (undo | {"confirm": "yes"}, False)):
        console.client.post("/league/imports", data=form)
        assert ("میز ۲" in console.text("/league/imports")) == is_there
        assert ("Zubin" in results(league)) == is_there
    too_large = {"X-Upload-Size": str(21 * 1024 * 1024)}
    assert console.client.post("/league/import", headers=too_large).status_code == 413


def test_play_goes_on_while_every_phone_waits_for_the_league(league, data, monkeypatch):
    monkeypatch.setattr("companion.server.routes.league.PATIENCE_SECONDS", 600)
    add(league, called())
    night = Night().seat_all()
    night.console("clear_seat", seat=10)
    with Served(night, Services(league=league)) as served, ThreadPoolExecutor(12) as pool:
        with locked(data / LOCK_FILE):  # as an import holds it
            phones = [served.client(f"phone-{seat}") for seat in range(1, 10)]
            phones += [served.client(address=f"127.0.0.{n}") for n in (2, 3, 4)]
            pages = [pool.submit(phone.get, "/league") for phone in phones]
            eventually(lambda: all(page.running() for page in pages))
            newcomer = served.client("phone-10")
            assert "Arash" in newcomer.get(f"/s/{night.evening.access.cards[9]}").text
            assert newcomer.get("/regular?name=sara").json["regular"] == "Sara"
            assert (
                newcomer.send("visitor", "claim", card=night.evening.access.cards[9]).status == 200
            )
            assert served.console().send("console", "deal", confirm=True).status == 200
            assert not any(page.done() for page in pages)
        assert {page.result().status for page in pages} == {200}


def test_during_a_long_import_pages_say_so_and_its_own_page_answers(league, data, monkeypatch):
    monkeypatch.setattr("companion.server.routes.league.PATIENCE_SECONDS", 0)
    night = Night()
    night.visitor("console", "pair", key=night.evening.access.console_key)
    console = Reader(night, league, "console")
    with locked(data / LOCK_FILE):
        busy = console.client.get("/league")
        assert (busy.status_code, "being updated" in busy.text) == (503, True)
        assert "Upload another" in console.text("/league/import")
