import re
from contextlib import closing

import pytest

from companion.league import Points, Scope
from companion.rules import Call, HouseRules, Shoot, Vote
from companion.server.routes.league.common import PAGE_ROWS
from companion.table import StorageError
from tests.support.night import Reader, plain, play, reveal, seat
from tests.support.owner import PASSWORD, OwnedBox
from tests.support.store import NAMES, add, called, results, seated, sheet_of
from tests.support.table import Night

OTHERS = tuple(f"{name} B" for name in NAMES)


@pytest.fixture
def night(store):
    night = Night(journal=store.journal)
    night.visitor("console", "pair", key=night.evening.access.console_key)
    night.visitor("assistant", "pair", key=night.evening.access.assistant_key)
    return night


@pytest.fixture
def visitor(night, store):
    return Reader(night, store.league)


@pytest.fixture
def console(night, store):
    add(store.league, called(), called(OTHERS))
    return Reader(night, store.league, "console")


def rows(html):
    return [plain(row) for row in re.findall(r"(?s)<tr.*?</tr>", html)[1:]]


def change(reader, what, name, other="", confirm="yes"):
    form = {"change": what, "name": name, "other": other, "confirm": confirm}
    return reader.client.post("/league/change", data=form, follow_redirects=True)


def test_a_game_shows_only_once_its_story_is_told(night, visitor):
    before = [visitor.html("/league", when=when) for when in ("tonight", "all")]
    assert "No game is on record yet" in before[1]
    play(seat(night, NAMES).deal().to_round_two(), Shoot(2, 4), Call())
    assert night.step.kind == "over"
    assert [visitor.html("/league", when=when) for when in ("tonight", "all")] == before
    assert visitor.client.get("/league/player?name=Bahar").status_code == 404
    reveal(night)
    assert "6 Bahar 1 0 0 0.00 100% 1 of 1 – none" in rows(visitor.html("/league"))


def test_tonight_comes_first_once_it_has_a_game(night, store, visitor):
    add(store.league, called(OTHERS))
    assert len(rows(visitor.html("/league"))) == 10
    assert "No game has finished tonight." in visitor.text("/league", when="tonight")
    reveal(play(seat(night, NAMES).deal(), Call()))
    assert "Reza B" not in visitor.text("/league")
    assert len(rows(visitor.html("/league", when="all"))) == 20
    assert "21 March 2026" in visitor.text("/league")
    assert "۱ فروردین ۱۴۰۵" in visitor.text("/league", lang="fa")


def test_a_players_record_by_side_and_role(store, visitor):
    votes = Vote(((1, (4,)), (5, (4,)), (6, (4,))))
    add(store.league, sheet_of(Shoot(4, 2), votes, Call()), called((*NAMES[3:], *NAMES[:3])))
    text = visitor.text("/league/player", name="taraneh")
    assert "Games won 50% 1 of 2 Shots at the other side 100% 1 of 1" in text
    assert "Votes against the other side 33% 1 of 3" in text
    assert "Gestapo 0% 0 of 1 Rescue group 100% 1 of 1" in text
    assert "Colonel Kessler 0% 0 of 1 Captain Curtis 100% 1 of 1" in text
    assert "Change this name" not in text
    curtises = [row.split()[1:5] for row in rows(visitor.html("/league", by="role_curtis"))]
    assert curtises == [["Reza", "1", "1", "3"], ["Taraneh", "1", "1", "3"]]
    assert len(rows(visitor.html("/league", by="side_gestapo"))) == 6


def test_each_sides_wins_under_the_cafes_rules_and_under_any(store, visitor):
    instant = sheet_of(Shoot(2, 4), Shoot(3, 5), rules=HouseRules(parity="instant"))
    add(store.league, called(), called(OTHERS), instant)
    text = visitor.text("/league")
    assert "Tonight’s rules, 10 players games: 2 Rescue group 100% (2) Gestapo 0% (0)" in text
    assert "any table games: 3 Rescue group 67% (2) Gestapo 33% (1)" in text
    assert "date unknown" in text


def test_many_names_come_a_page_at_a_time_and_can_be_found(store, visitor):
    tables = ([f"بازیکن {10 * table + seat}" for seat in range(10)] for table in range(6))
    add(store.league, *map(called, tables))
    pages = [rows(visitor.html("/league", page=number)) for number in (1, 2)]
    winners = sum(row.position == 1 for row in store.league.standings())
    assert len(pages[0]) == winners > PAGE_ROWS  # the page does not end inside their tie
    assert len({row for page in pages for row in page}) == len(store.league.standings())
    for odd, same in [("99", pages[1]), ("-1", pages[0]), ("x", pages[0])]:
        assert rows(visitor.html("/league", page=odd, by="x", when="x", done="x")) == same
    [found] = rows(visitor.html("/league", find="بازيكن۴۲"))
    assert "بازیکن 42" in found
    assert any(found in page for page in pages)
    assert "Nobody was found." in visitor.text("/league", find="<i>")


@pytest.mark.parametrize("browser", [None, "phone-1", "assistant"])
def test_only_the_console_may_change_a_name(night, store, console, browser):
    before, reader = results(store.league), Reader(seat(night), store.league, browser)
    assert reader.client.get("/league/change?change=forget&name=Reza").status_code == 403
    for what in ("rename", "merge", "forget"):
        assert change(reader, what, "Reza", "Reza B").status_code == 403
    assert results(store.league) == before


def test_a_change_is_asked_about_and_needs_the_answer(store, console):
    before = results(store.league)
    asked = console.html("/league/change", change="rename", name="Reza", other="<b>رضا")
    assert "Rename Reza to <b>رضا?" in plain(asked)
    assert 'name="other" value="&lt;b&gt;رضا"' in asked
    assert change(console, "forget", "Reza", confirm="").status_code == 400
    assert change(console, "erase", "Reza").status_code == 400
    assert results(store.league) == before


def test_a_merge_is_asked_about_by_the_name_that_it_would_lead_to(store, console):
    def asked(other):
        query = {"change": "merge", "name": "Sara", "other": other}
        reply = console.client.get("/league/change", query_string=query, follow_redirects=True)
        return plain(reply.text)

    change(console, "rename", "Sara B", "Soraya")
    assert "Are Sara and Soraya one player?" in asked("sara b")
    assert "The league has no such name." in asked("Nobody")


def test_rename_merge_and_forget(store, console):
    assert "The name is changed." in change(console, "rename", "Reza", "a/b?&#").text
    assert "The two names are now one." in change(console, "merge", "Reza B", "a/b?&#").text
    assert "The name is forgotten." in change(console, "forget", "Sara").text
    now = results(store.league)
    assert now["a/b?&#"] == (2, 2)
    assert not {"Reza", "Reza B", "Sara"} & set(now)


@pytest.mark.parametrize(
    ("what", "other", "said"),
    [
        ("rename", "Sara", "Another player has that name."),
        ("rename", " ", "A name has 1 to 40 letters."),
        ("rename", "x" * 500, "A name has 1 to 40 letters."),
        ("merge", "Sara", "Those two have sat at one table"),
        ("merge", "Nobody", "The league has no such name."),
    ],
)
def test_a_refused_change_says_why_and_keeps_what_was_typed(store, console, what, other, said):
    before = results(store.league)
    html = change(console, what, "Reza", other).text
    assert said in html
    assert f'name="other" value="{other.strip()[:41]}"' in html
    assert results(store.league) == before


def test_a_league_that_cannot_be_read_says_so(store, console, visitor, monkeypatch):
    def fail(*_):
        raise StorageError("the card is worn out")

    monkeypatch.setattr(store.league, "read", fail)
    seen, secret = (reader.client.get("/league") for reader in (visitor, console))
    assert seen.status_code == 503
    assert "cannot read or save the league" in seen.text
    assert "worn out" in secret.text
    assert "worn out" not in seen.text


def post(reader, path, **form):
    reply = reader.client.post(path, data=form, follow_redirects=True)
    assert reply.status_code == 200, reply.text
    return plain(reply.text)


def test_a_double_tap_or_back_after_a_change_ends_on_a_page(store, console):
    reza, sara = (store.league.player(name).id for name in ("Reza", "Sara"))
    for _ in range(2):
        renamed = post(
            console, "/league/change", change="rename", id=reza, other="R", confirm="yes"
        )
        assert "The name is changed." in renamed
        assert "is forgotten" in post(
            console, "/league/change", change="forget", id=sara, confirm="yes"
        )
    for back in ("player?name=Reza", f"player?id={sara}", f"change?change=forget&id={sara}"):
        assert console.client.get(f"/league/{back}", follow_redirects=True).status_code == 200


def test_a_merge_is_undone_from_the_players_page(store, console):
    before, merged = results(store.league), store.league.player("Reza B").id
    assert "Reza B was merged into this player." in plain(
        change(console, "merge", "Reza B", "Reza").text
    )
    for _ in range(2):
        post(console, "/league/change", change="unmerge", id=merged, confirm="yes")
        assert results(store.league) == before


def test_a_forgotten_name_leaves_the_story_on_show_and_its_seat(night, console):
    reveal(play(seat(night, NAMES).deal(), Call()))
    assert "Taraneh" in console.text("/story")
    change(console, "forget", "Taraneh")
    change(console, "rename", "Javad", "Jojo")
    for path in ("/story", "/story/sheet.json", "/league/game/3", "/api/view?as=table"):
        shown = console.client.get(path).text
        assert ["Taraneh" in shown, "Javad" in shown, "Jojo" in shown] == [False, False, True], path


def test_a_rename_in_mid_game_leaves_a_newcomer_with_the_old_name_alone(night, store, console):
    change(console, "rename", "Reza", "Reza K")
    play(seat(night, seated(Reza=1, Reza_K=4)).deal(), Call())
    change(console, "rename", "Reza K", "Karimi")
    reveal(night)
    assert (results(store.league)["Karimi"], results(store.league)["Reza"]) == ((2, 2), (1, 0))


def test_the_month_is_the_cafes_in_either_language(night, store, visitor):
    add(store.league, called(played="2026-03-25"), called(OTHERS, played="2026-03-15"))
    persian, english = (visitor.html("/league", lang=lang) for lang in ("fa", "en"))
    assert ("فروردین ۱۴۰۵" in persian, len(rows(persian))) == (True, 10)
    assert ("Farvardin 1405" in english, len(rows(english))) == (True, 10)
    assert ("month=1404-12" in persian, "month=1405-02" in persian) == (True, False)
    post(Reader(night, store.league, "console"), "/league/calendar", calendar="gregorian")
    persian = visitor.html("/league", lang="fa")
    assert ("مارس ۲۰۲۶" in persian, len(rows(persian))) == (True, 20)
    for odd in ("1405-13", "9999-12", "0000-01", "x"):
        assert "March 2026" in visitor.text(
            "/league", lang="en", month=odd, season="9" * 30, edition="x"
        )


def test_the_table_screens_top_has_only_those_with_a_place(store, visitor):
    add(store.league, called(played="2026-03-25", best=4))
    assert visitor.client.get("/league/top").json["rows"] == []
    store.league.set_points(Points(minimum_games=1))
    top = visitor.client.get("/league/top?lang=fa").json
    assert (top["title"], top["rows"][0]) == ("برترین‌های فروردین ۱۴۰۵", ["۱", "Taraneh", "۱٫۰۰"])


def test_no_list_cuts_through_a_tie(store, visitor):
    store.league.set_points(Points(minimum_games=1))
    add(store.league, called(played="2026-03-21"), called(OTHERS, played="2026-03-22"))
    assert [row[0] for row in visitor.client.get("/league/top").json["rows"]] == ["1"] * 10
    assert visitor.html("/league/picture").count('"cells"') == 20
    add(store.league, called([f"{name} C" for name in NAMES], played="2026-03-23"))
    crowd = visitor.client.get("/league/top").json["rows"]
    assert crowd == [["1", "15 players share first place", "0.75"]]


def test_persian_pages_have_no_latin_digit(night, store):
    names = [f"بازیکن {letter}" for letter in "ابپتثجچحخد"]
    add(store.league, called(names, played="2026-03-21"), called(names[::-1]))
    console = Reader(night, store.league, "console")
    for path in ("", "/player", "/games", "/game/1", "/manage", "/split", "/import", "/imports"):
        assert not re.findall("[0-9]+", console.text(f"/league{path}", lang="fa", id=1)), path


def test_a_player_is_split_by_table_or_by_game(store, console, visitor):
    add(store.league, called(NAMES[::-1], table="B"), called((*NAMES[1:], "X"), table="B"))
    sara = store.league.player("Sara").id
    assert visitor.client.post("/league/split", data={"id": sara}).status_code == 403
    assert 'name="table" value="4 3"' in console.html("/league/split", id=sara)
    assert "Tick at least one" in post(console, "/league/split", id=sara, name="S", table="x ²")
    assert "now belong" in post(console, "/league/split", id=sara, name="Sara 2", table="4 3")
    post(console, "/league/split", id=store.league.player("Sara 2").id, name="Sara 3", game=3)
    assert [results(store.league)[f"Sara{n}"] for n in ("", " 2", " 3")] == [(1, 1), (1, 1), (1, 0)]


def test_no_game_is_left_in_the_future(store, console):
    assert "not come yet" in post(console, "/league/game/1", change="day", day="2026/3/22")
    assert store.league.game(1)[0].day is None
    add(store.league, called(NAMES[::-1], played="2027-01-01"))  # as by a clock that was wrong
    assert 'href="/league/game/3"' in console.html("/league/manage")


def test_a_past_game_is_told_and_amended(store, console, visitor):
    assert "Colonel Kessler" in visitor.text("/league/game/1")
    assert "Void this game" not in visitor.text("/league/game/1")
    assert "Best player: Pouya" in post(console, "/league/game/1", change="best", seat=3)
    assert "Write the date like" in post(console, "/league/game/1", change="day", day="۱۴۰۵/۱۲/۳۱")
    assert "21 March 2026" in post(console, "/league/game/1", change="day", day="۱۴۰۵/۱/۱")
    for what, counts in (("void", False), ("void", False), ("restore", True), ("friendly", False)):
        post(console, "/league/game/1", change=what)
        assert ("Pouya" in results(store.league)) == counts
    assert visitor.client.get("/league/game/1/sheet.json").json["best"] == 3
    assert visitor.client.get(f"/league/game/{10**30}").status_code == 404


def test_a_past_game_has_its_review_under_the_names_of_today(store, console, visitor):
    add(store.league, sheet_of(Shoot(5, 2), Call()))
    change(console, "rename", NAMES[4], "Newer")
    page = visitor.html("/league/game/3")
    assert "/league/game/3/review/" in page
    assert "/story/review/" not in page
    while (reply := visitor.client.get("/league/game/3/review/5?lang=en")).status_code == 202:
        pass  # each request waits a little for the review
    assert f"Newer shot at {NAMES[1]}. Truth: Gestapo agent" in plain(reply.text)


def test_the_standings_tell_whoever_can_mend_it_of_a_game_dated_ahead(store, console, visitor):
    add(store.league, called(NAMES[::-1], played="2099-01-01"))
    warning = "missing from their month or season: 1"
    assert warning in console.text("/league", when="month")
    assert warning not in visitor.text("/league", when="month")
    assert 'href="/league/game/3"' in console.html("/league/manage")
    post(console, "/league/game/3", change="day", day="2025/1/1")
    assert warning not in console.text("/league", when="month")


def test_the_points_form_saves_only_what_was_changed_in_it(store, console):
    page = console.client.get("/league/manage?lang=fa").text
    stale = dict(re.findall(r'name="([\w.]+)" value="([^"]*)"', page))
    stale["rank_by"] = stale["shown.rank_by"]
    post(console, "/league/points", win="5", rank_by="total")
    post(console, "/league/points", **stale | {"best": "۲"})
    points = store.league.read(Scope(), lambda reader: reader.points)
    assert points == Points(win=5, best=2, rank_by="total")


def test_points_and_a_season_from_the_console(store, console, visitor):
    assert "whole numbers from 0 to 100" in post(console, "/league/points", win="-1")
    post(console, "/league/points", win="۵", minimum_games="1", rank_by="total")
    post(console, "/league/season/open", name="<جام>", first_day="۱۴۰۵/۰۱/۰۱")
    add(store.league, called(NAMES[::-1], played="2026-03-21", best=4))
    assert "Tick the box" in post(console, "/league/season/close", season=1, last_day="2026/4/1")
    early = post(console, "/league/season/close", season=1, last_day="2026/4/1", confirm="yes")
    assert "That day has not come yet" in early
    post(console, "/league/season/close", season=1, last_day="2026/3/21", confirm="yes")
    assert "<جام> From 21 March 2026 to 21 March 2026 Champion Reza" in visitor.text(
        "/league", season=1
    )
    opened = visitor.text("/league/player", name="Reza", season=1)
    assert "Wins: 1 5 Best player: 1 1 Total 6" in opened
    assert "21 March 2026 Captain Curtis, won, Best player: 1 6" in opened


def test_the_owner_may_run_the_league_until_he_signs_out(store, tmp_path):
    with closing(OwnedBox(tmp_path / "box", league=store.league)) as box:
        box.session()
        phone = box.phone()
        assert phone.get("/league/manage").status_code == 403
        phone.post("/owner", data={"password": PASSWORD})
        assert 'href="/league/manage"' in phone.get("/owner", follow_redirects=True).text
        assert phone.get("/league/manage").status_code == 200
        phone.post("/owner/sign-out")
        assert phone.get("/league/manage").status_code == 403
