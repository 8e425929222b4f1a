"""The menu, and the pages on which the owner waits for a job or for the box."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from companion.admin.health import findings, network_state
from companion.admin.messages import Message

from . import setup
from .frame import box, go, show, today

blueprint = Blueprint("owner", __name__)


def menu() -> Response:
    upkeep = box()
    state = network_state(upkeep)
    if state and state.trying:
        return go("owner_network.page")
    if (step := setup.current()) and not upkeep.start_failure:
        return go(step.endpoint)
    troubles = [finding for finding in findings(upkeep, state, today()) if finding.needs_owner]
    return show("menu", busy=upkeep.owner.jobs.busy, troubles=troubles)


@blueprint.get("/job")
def job() -> Response:
    latest = box().owner.jobs.latest
    if not latest:
        return redirect("/owner", 303)
    if request.args.get("ticket", latest.ticket) != latest.ticket:
        return show("refused", 409, problem=Message("owner.changed_since"))
    if latest.running:
        return show("job", job=latest, live=url_for(".job", ticket=latest.ticket))
    if latest.failure:
        return show("job", job=latest, problem=latest.failure)
    return redirect(latest.then, 303)


@blueprint.get("/away")
def away() -> Response:
    upkeep, then = box(), request.args.get("then", "")
    if upkeep.leaving and request.args.get("run") == upkeep.run_id:
        return show("away", how=upkeep.leaving[0], live=request.full_path)
    return redirect(then if then.startswith("/owner/") else "/owner", 303)
