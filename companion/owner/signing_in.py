"""The only pages of /owner that anyone may open: the password, and the code that sets a new one."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion.admin.announcer import code_cues
from companion.admin.messages import Message, Problem
from companion.admin.password import check_new_password
from companion.server import context
from companion.server.text.wording import language
from companion.table import Cue

from . import home, setup
from .frame import box, go, show, show_again, signed_in, with_session

blueprint = Blueprint("signing_in", __name__)

QUIET_SECONDS = 8


@blueprint.get("")
@blueprint.get("/")
def door() -> Response:
    if signed_in():
        return home.menu()
    if box().owner.password.is_set and not _cut_the_power():
        return show("sign_in")
    return new_password()


@blueprint.post("")
def sign_in() -> Response:
    try:
        box().owner.password.check(request.form.get("password", ""), request.remote_addr or "")
    except Problem as problem:
        return show_again("sign_in", problem)
    then = request.form.get("then")
    return with_session(go("owner.away", then=then) if then else redirect("/owner", 303))


@blueprint.post("/sign-out")
def sign_out() -> Response:
    box().owner.password.close_session(context.named_browser())
    return redirect("/owner", 303)


@blueprint.get("/new-password")
def new_password() -> Response:
    upkeep = box()
    if signed_in():  # by Back, from the page after it
        return go(".door")
    if not _may_hear_code():
        return show("power_cut", waiting=upkeep.owner.ownership.expects_power_cut)
    upkeep.found = True
    return show("new_password", **_code_form())


@blueprint.post("/power-cut")
def expect_power_cut() -> Response:
    if not box().game_is_left_over:  # its console may be lost too, and only the owner can pair one
        box().require_idle()
    _say([Cue("owner_reset_asked")])
    box().owner.ownership.expect_power_cut(context.named_browser())
    return go(".new_password")


@blueprint.post("/code")
def tell_code() -> Response:
    upkeep = box()
    if not _may_hear_code():
        return go(".new_password")
    if upkeep.show_code:
        upkeep.show_code(upkeep.owner.ownership.code())
    else:
        if not upkeep.game_is_left_over:
            upkeep.require_no_game()
        _say(code_cues(upkeep.owner.ownership.code()))
    return go(".new_password")


@blueprint.post("/new-password")
def set_password() -> Response:
    owner, code = box().owner, request.form.get("code", "")
    if not _may_hear_code():
        return go(".new_password")
    is_first, typed = not owner.password.is_set, request.form.get("new", "")
    try:
        check_new_password(typed, request.form.get("again", ""))
        address = request.remote_addr or ""
        if not owner.password.guesses.judge(address, lambda: owner.ownership.is_code(code)):
            raise Problem("owner.wrong_code")
    except Problem as problem:
        return show_again("new_password", problem, code=code, **_code_form())
    owner.password.set(typed)
    owner.ownership.spend()
    box().first_boot = False
    if is_first:
        setup.begin()
    return with_session(go(".door", Message("owner.password_set")))


def _code_form() -> dict[str, bool]:
    upkeep = box()
    return {
        "is_first": not upkeep.owner.password.is_set,
        "on_terminal": upkeep.show_code is not None,
        "code_is_out": upkeep.owner.ownership.code_is_out,
    }


def _cut_the_power() -> bool:
    return box().owner.ownership.power_was_cut_for(context.browser() or "")


def _may_hear_code() -> bool:
    return bool(box().first_boot or box().show_code or _cut_the_power())


def _say(cues: list[Cue]) -> None:
    upkeep, now = box(), box().owner.clock()
    if now >= upkeep.quiet_until:
        upkeep.quiet_until = now + QUIET_SECONDS
        upkeep.narrator.cut()
        upkeep.speak(cues, language())
