"""Restart and power off."""

from flask import Blueprint, url_for
from werkzeug import Response

from companion.admin.messages import Problem
from companion.admin.upkeep import Departure

from .frame import box, leave, show

blueprint = Blueprint("owner_power", __name__)


@blueprint.get("/power")
def page() -> Response:
    return show("power")


@blueprint.post("/power/<any(restart, reboot, power_off):how>")
def depart(how: Departure) -> Response:
    # Also during a trial, which a restart undoes: it is the way out of one that is stuck.
    with box().doing(box().lock.work or "restart"):
        if how != "restart" and not box().system.is_box:
            raise Problem("owner_system.not_a_box")
        return leave(how, url_for("owner_health.page"))
