"""The self-test, live: it says what to press, and takes the owner's answers."""

from itertools import chain

from flask import Blueprint, request, url_for
from werkzeug import Response

from companion.admin.messages import Message, Problem
from companion.admin.selftest_faults import forget_faults, standing_faults
from companion.table import BOX, Intent

from .frame import box, go, show

blueprint = Blueprint("owner_self_test", __name__)


@blueprint.get("/self-test")
def page() -> Response:
    upkeep = box()
    test = upkeep.owner.self_test
    live = url_for(".page") if test and test.running else None
    has_pads = bool(upkeep.overview.plugged_pads)
    standing = [*chain(*standing_faults(upkeep.config.data_dir).values())]
    return show("self_test", test=test, live=live, has_pads=has_pads, standing=standing)


@blueprint.post("/self-test")
def act() -> Response:
    upkeep, typed = box(), request.form
    test, asked = upkeep.owner.self_test, typed.get("do")
    if test and test.running:
        if asked in ("yes", "no"):
            test.answer(typed.get("question", ""), asked == "yes")
        elif asked == "skip":
            test.skip(typed.get("part", ""))
        elif asked == "stop":
            test.stop()
    elif asked == "start":
        upkeep.require_idle()
        if upkeep.start_failure:
            raise Problem("owner.not_started")
        upkeep.start_self_test()
    elif asked == "forget":
        forget_faults(upkeep.config.data_dir)
    elif asked == "tie":
        upkeep.require_idle()
        upkeep.runner.ask(Intent("bind_pads", BOX, upkeep.overview.step.id))
        return go(".page", Message("owner_self_test.tying"))
    return go(".page")
