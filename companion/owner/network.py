"""Network: try a hotspot, a router or the café's Wi-Fi, and keep it only once a phone is on it."""

import hashlib
import secrets
from contextlib import suppress
from typing import Any, get_args

import msgspec
from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from companion.admin import settings_in_force
from companion.admin.config import WiFi
from companion.admin.health import network_state
from companion.admin.messages import Message, Problem
from companion.admin.network import HOTSPOT_ADDRESS
from companion.admin.system import Mode, Network, NetworkState, SystemRefused

from . import setup
from .frame import box, go, leave, require_ticket, show, show_again, system_problem
from .wifi_question import question_wifi

blueprint = Blueprint("owner_network", __name__)

DEFAULT_COUNTRY = "IR"


@blueprint.get("/network")
def page() -> Response:
    if not box().system.is_box:
        return show("network_form", **_form("router", None))
    state = box().system.network()
    if state.trying:
        return _trial(state)
    return show("network", state=state, address=box().overview.conditions.get("address"))


@blueprint.get("/network/trial")
def trial() -> Response:
    state = network_state(box())
    return _trial(state) if state and state.trying else go(".page")


@blueprint.get("/network/<any(hotspot, router, cafe):mode>")
def form(mode: Mode) -> Response:
    return show("network_form", **_form(mode, box().system.network()))


@blueprint.post("/network")
def change() -> Response:
    upkeep, typed = box(), request.form
    upkeep.require_idle()
    mode = next((known for known in get_args(Mode) if known == typed.get("mode")), None) or abort(
        400
    )
    if question := question_wifi():
        return question
    wifi = WiFi(typed.get("name", ""), typed.get("password", ""))
    country = typed.get("country", DEFAULT_COUNTRY).strip().upper()
    try:
        if wifi.name or wifi.password or mode != "router":
            _check(wifi)
        if not upkeep.system.is_box:
            return _put_on_cards(wifi, "owner_network.saved")
        with upkeep.doing("network"):
            upkeep.system.try_network(Network(mode, wifi.name, wifi.password, country))
            upkeep.owner.router_wifi = wifi
    except (Problem, SystemRefused) as error:
        problem = system_problem(error) if isinstance(error, SystemRefused) else error
        values = {"mode": mode, "wifi": wifi, "country": country, "nearby": []}
        return show_again("network_form", problem, **values)
    return go(".trial")


@blueprint.post("/network/confirm")
def confirm() -> Response:
    upkeep = box()
    with upkeep.doing("network"):
        wifi = _named_trials_wifi()
        upkeep.system.confirm_network()
        return _put_on_cards(wifi, "owner_network.kept")


@blueprint.post("/network/undo")
def undo() -> Response:
    with box().doing("network"):
        _named_trials_wifi()
        box().system.roll_back_network()
    return go(".page", Message("owner_network.undone"))


def _trial(state: NetworkState) -> Response:
    assert state.trying
    link = f"http://{HOTSPOT_ADDRESS}:{box().port}/owner"
    values: dict[str, Any] = {"wifi": _wifi_of(state.trying), "ticket": _ticket(state.trying)}
    return show("network_trial", state=state, link=link, live=url_for(".trial"), **values)


def _wifi_of(tried: Network) -> WiFi:
    """For the cards. The system knows nothing of a router's Wi-Fi."""
    if tried.mode == "router":
        return box().owner.router_wifi or box().config.wifi or WiFi("")
    return WiFi(tried.name, tried.password)


def _ticket(tried: Network) -> str:
    return hashlib.sha256(msgspec.json.encode((tried, _wifi_of(tried)))).hexdigest()[:16]


def _named_trials_wifi() -> WiFi:
    """Raises unless the network on trial is the one that the form's page showed."""
    if not (tried := box().system.network().trying):
        raise SystemRefused("no_change")
    require_ticket(_ticket(tried))
    return _wifi_of(tried)


def _check(wifi: WiFi) -> None:
    if not 1 <= len(wifi.name.encode()) <= 32:
        raise Problem("owner_system.bad_name")
    if wifi.password and not 8 <= len(wifi.password.encode()) <= 63:
        raise Problem("owner_system.bad_password")


def _put_on_cards(wifi: WiFi, news: str) -> Response:
    changes = {"wifi.name": wifi.name or None, "wifi.password": wifi.password or None}
    # A fixed address belonged to the old network. A laptop's network has not changed.
    settings_in_force.change(box(), changes | ({"address": None} if box().system.is_box else {}))
    return leave("restart", setup.after("network") or url_for(".page"), Message(news))


def _invent_hotspot() -> WiFi:
    """Never the set-up Wi-Fi, whose password the whole room has heard.

    Nor its name: a phone would keep trying the password that it has saved for it.
    """
    digits = f"{secrets.randbelow(10**16):016}"
    return WiFi(f"SecretArmy-Table-{digits[:4]}", digits[4:])


def _form(mode: Mode, state: NetworkState | None) -> dict[str, Any]:
    """Filled in with what the cards say, so that a restored box can make them work again."""
    upkeep, nearby = box(), []
    wifi, now = upkeep.config.wifi, state and state.confirmed
    if now and now.mode != mode:
        wifi = None
    if state and mode == "hotspot":
        own = WiFi(now.name, now.password) if now and now.mode == mode else None
        wifi = wifi or own or _invent_hotspot()
    if mode == "cafe":
        with suppress(SystemRefused):
            nearby = [heard.name for heard in upkeep.system.scan()]
    country = (now and now.country) or DEFAULT_COUNTRY
    return {"mode": mode, "wifi": wifi or WiFi(""), "country": country, "nearby": nearby}
