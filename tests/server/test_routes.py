"""Every route and intent, tried by those who have no right to it. A new one must be listed here."""

import os
import re
from itertools import product
from pathlib import Path

import pytest

from companion.server.app import create_app
from companion.server.services import Services
from companion.table.dispatch import all_intents
from companion.table.seating import handovers
from tests.support.devices import WiredNight
from tests.support.routes import all_rules
from tests.support.store import DataFolder

ANYONE, SEAT, CONSOLE, CONSOLES, ITS_KIND, LINK = range(6)

ROUTES = {
    "GET /": ANYONE,
    "GET /healthz": ANYONE,
    "GET /static/<stamp>/<path:filename>": ANYONE,
    "GET /words/<lang>/<topic>": ANYONE,
    "GET /table": ANYONE,
    "GET /rules": ANYONE,
    "GET /manual": ANYONE,
    "GET /manual/<path:name>": ANYONE,
    "GET /story": ANYONE,
    "GET /story/panel": ANYONE,
    "GET /story/review/<part>": ANYONE,
    "GET /story/sheet.json": ANYONE,
    "GET /league": ANYONE,
    "GET /league/player": ANYONE,
    "GET /league/picture": ANYONE,
    "GET /league/top": ANYONE,
    "GET /league/games": ANYONE,
    "GET /league/game/last": ANYONE,
    "GET /league/game/last/picture": ANYONE,
    "GET /league/game/<int:number>": ANYONE,
    "GET /league/game/<int:number>/picture": ANYONE,
    "GET /league/game/<int:number>/review/<part>": ANYONE,
    "GET /league/game/<int:number>/sheet.json": ANYONE,
    "GET /regular": ANYONE,
    "GET /api/speech/<int:number>.wav": ANYONE,
    "GET /api/ambience.wav": ANYONE,
    "GET /api/music/<scene>.wav": ANYONE,
    "GET /logo.png": ANYONE,
    "GET /play": SEAT,
    "GET /console": CONSOLES,
    "GET /cards": CONSOLE,
    "POST /cards": CONSOLE,
    "GET /qr/<any(s, h, c):kind>/<token>": CONSOLE,
    "GET /box": CONSOLE,
    "GET /api/box": CONSOLE,
    "POST /api/box": CONSOLE,
    "GET /league/change": CONSOLE,
    "POST /league/change": CONSOLE,
    "POST /league/game/<int:number>": CONSOLE,
    "GET /league/manage": CONSOLE,
    "POST /league/points": CONSOLE,
    "POST /league/season/open": CONSOLE,
    "POST /league/season/close": CONSOLE,
    "POST /league/season/cancel": CONSOLE,
    "GET /league/games.zip": CONSOLE,
    "GET /league/import": CONSOLE,
    "POST /league/import": CONSOLE,
    "POST /league/import/confirm": CONSOLE,
    "POST /league/import/cancel": CONSOLE,
    "GET /league/imports": CONSOLE,
    "POST /league/imports": CONSOLE,
    "GET /league/split": CONSOLE,
    "POST /league/split": CONSOLE,
    "POST /league/calendar": CONSOLE,
    "GET /api/view": ITS_KIND,
    "GET /api/stream": ITS_KIND,
    "POST /api/ping": ITS_KIND,
    "POST /api/intent": ITS_KIND,
    "GET /s/<card>": LINK,
    "GET /h/<token>": LINK,
    "GET /c/<key>": LINK,
}

MOVES = (
    "ready speak finish invite draw shoot guess press report ask answer gun withdraw agree return"
    " name_doctor tick ask_challenge grant"
)
SANCTIONS = "warn withdraw_warning take_speech restore_speech"
INTENTS = {
    "visitor": "claim take_seat take_phone give_back pair choose_pin take_without_pin",
    "seat": f"{MOVES} ready_ahead hunch bot_speech rename leave object give_back ask_papers attend",
    "assistant": f"pause resume expel {SANCTIONS}",
    "console": "pause resume expel next repeat add_time undo call settings brief deal abandon "
    "new_evening seat_player seat_bot clear_seat swap void_cards cards_printed bind_pads "
    "trial new_pin move_seat lend_seat ask_secrets cancel_handover end_loan take_hand enter_guess"
    f" {SANCTIONS} enter_answer enter_gun narrate hold_window finish_pads cancel_pads"
    " practise end_lesson seat_substitute set_time friendly show_papers pass_phone new_house_phone",
    "box alone": "condition say phones buttons pads pad_key open_pairing player_renamed"
    " settings_filed rekey",
}

NOBODIES = [None, "made-up", "moved-away", "old-console", "last-evening", "old-assistant"]
HOLDERS = {"phone-2": {SEAT}, "assistant": {CONSOLES}, "console": {CONSOLE, CONSOLES}}
KINDS = {"seat": SEAT, "console": CONSOLES}


class Cafe:
    """Round 2, with every kind of credential that has stopped being one."""

    def __init__(self, league, moderator=True):
        self.night = night = WiredNight(moderator=moderator)
        self.dead_links = [night.evening.access.cards[0], night.evening.access.assistant_key]
        night.visitor("last-evening", "claim", card=night.evening.access.cards[0])
        night.visitor("old-assistant", "pair", key=night.evening.access.assistant_key)
        night.visitor("old-console", "pair", key=night.evening.access.console_key)
        self.dead_links.append(night.evening.access.assistant_key)
        night.console("new_evening")
        night.console("void_cards")
        night.visitor("moved-away", "claim", card=night.evening.access.cards[0])
        night.console("move_seat", seat=1, name="Substitute")
        self.dead_links.append(handovers(night.evening)[0].token)
        night.visitor("phone-1", "take_seat", token=self.dead_links[-1])
        night.visitor("console", "pair", key=night.evening.access.console_key)
        night.visitor("assistant", "pair", key=night.evening.access.assistant_key)
        night.seat_all().deal().to_round_two()
        night.console("lend_seat", seat=9)
        services = Services(
            speech_wav=lambda *_: b"sound",
            ambience_wav=lambda: b"sound",
            music=lambda scene: Path(os.devnull),
            league=league,
            virtual_box=night.simulator,
        )
        self.app = create_app(night.runner, services, phone_silence=None)
        self.client = self.app.test_client(use_cookies=False)

    def call(self, route, browser, view_kind="seat", link="link", headers=None, **body):
        method, rule = route.split(" ", 1)
        values = {"stamp": "x", "filename": "shared/base.css", "number": "1", "kind": "s"}
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: values.get(name[1], link), rule)
        return self.client.open(
            f"{path}?as={view_kind}",
            method=method,
            buffered=True,
            headers=headers,
            environ_overrides={"REMOTE_USER": browser or ""},
            json={"as": view_kind, **body} if method == "POST" else None,
        )

    def send(self, browser, view_kind, intent, /, **args):
        step = self.night.step.id
        return self.call(
            "POST /api/intent", browser, view_kind, intent=intent, step=step, args=args
        )


@pytest.fixture
def cafe(tmp_path, request):
    with DataFolder(tmp_path) as store:
        cafe = Cafe(store.league, getattr(request, "param", True))
        cafe.night.box("pause")
        cafe.night.wait(20)
        yield cafe
        cafe.night.devices.close()


def test_every_route_is_listed_and_is_a_get_or_a_post(cafe):
    rules = all_rules(cafe.app)
    found = {f"{m} {rule.rule}" for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}
    assert found == set(ROUTES)
    assert {route.split()[0] for route in found} == {"GET", "POST"}


def test_every_intent_is_listed():
    assert set(" ".join(INTENTS.values()).split()) == set(all_intents())


def test_each_route_admits_only_its_own(cafe):
    night = cafe.night
    before, access = night.evening, night.evening.access
    tokens = [*access.cards, access.console_key, access.assistant_key, "phone-"]
    tokens.append(handovers(before)[0].token)
    for (route, who), browser in product(ROUTES.items(), [*NOBODIES, *HOLDERS]):
        for view_kind in KINDS if who == ITS_KIND else ["seat"]:
            extra = {"intent": "no_such"} if route == "POST /api/intent" else {}
            reply, tried = (
                cafe.call(route, browser, view_kind, **extra),
                (route, browser, view_kind),
            )
            needed = KINDS[view_kind] if who == ITS_KIND else who
            admitted = needed in (ANYONE, LINK, *HOLDERS.get(browser, ()))
            assert (reply.status_code != 403) == admitted, tried
            assert reply.status_code < 500, tried
            if browser != "console":
                assert not [token for token in tokens if token.encode() in reply.data], tried
            if "/static/" not in route:
                assert reply.headers["Cache-Control"] == "no-store", tried
                assert "default-src 'none'" in reply.headers["Content-Security-Policy"], tried
                assert reply.headers["Referrer-Policy"] == "same-origin", tried
    assert night.evening == before


def test_no_route_serves_another_origin(cafe):
    for route in ROUTES:
        reply = cafe.call(route, "console", "console", headers={"Origin": "http://other.test"})
        assert reply.status_code == 403, route


def test_opening_a_link_changes_nothing(cafe):
    before = cafe.night.evening
    for route, link in {
        "GET /s/<card>": before.access.cards[0],
        "GET /h/<token>": handovers(before)[0].token,
        "GET /c/<key>": before.access.console_key,
    }.items():
        assert cafe.call(route, None, link=link).status_code == 200
    assert cafe.night.evening == before


def test_a_dead_link_opens_nothing(cafe):
    for link in cafe.dead_links:
        for route in (route for route, who in ROUTES.items() if who == LINK):
            assert cafe.call(route, None, link=link).status_code == 404
        for intent, key in (("claim", "card"), ("take_seat", "token"), ("pair", "key")):
            reply = cafe.send("made-up", "visitor", intent, **{key: link})
            assert reply.json["error"]["code"] == "bad_link"


@pytest.mark.parametrize("cafe", [True, False], indirect=True, ids=["moderated", "unmoderated"])
def test_each_intent_is_forbidden_to_all_but_its_own(cafe):
    before = cafe.night.evening
    holds = {("phone-2", "seat"): "seat", ("assistant", "console"): "assistant"}
    holds["console", "console"] = "console"
    for browser, view_kind in product([*NOBODIES, *HOLDERS], ["visitor", *KINDS]):
        held = browser and "visitor" if view_kind == "visitor" else holds.get((browser, view_kind))
        allowed = INTENTS.get(held, "").split()
        if held == "console" and before.moderated:
            allowed += [*MOVES.split(), "bot_speech"]
        for intent in (
            all_intents() if held or browser in (None, "moved-away") else ["press", "pause"]
        ):
            # An argument that no intent takes stops those that are let in.
            code = cafe.send(browser, view_kind, intent, nothing=1).json["error"]["code"]
            assert (code != "forbidden") == (intent in allowed), (browser, view_kind, intent)
    assert cafe.night.evening == before


def test_a_seat_cannot_act_for_another(cafe):
    night = cafe.night
    night.box("resume")
    before, speaker = night.evening, night.step.seat
    for intent in INTENTS["seat"].split():
        assert cafe.send("phone-5", "seat", intent, seat=speaker).status_code in (400, 409), intent
    assert cafe.send("phone-5", "seat", "finish").json["error"]["code"] == "not_your_turn"
    assert night.evening == before
    assert cafe.send(f"phone-{speaker}", "seat", "finish").status_code == 200
