"""The virtual box: the console's way to press simulated buttons and pads, and see the lamps."""

from flask import Blueprint, Response, abort, request

from companion.reading import Field, parse_json
from companion.server import context
from companion.server.services import VirtualBox
from companion.server.text.wording import render_page
from companion.server.transport.view_encoder import to_json
from companion.table import CONSOLE, MODERATOR, TABLE, Refused

blueprint = Blueprint("box", __name__)


@blueprint.get("/box")
def page() -> Response:
    return render_page("box/box.html", "game", "box", state=_state(_box()))


@blueprint.get("/api/box")
def state() -> Response:
    return _json(_state(_box()))


@blueprint.post("/api/box")
def touch() -> Response:
    box = _box()
    if request.mimetype != "application/json":
        abort(415, "send this as application/json")
    body = parse_json(request.get_data())
    if "pad" in dict(body.entries()):
        _touch_pad(box, body)
    else:
        _touch_button(box, body)
    return _json({})


def _box() -> VirtualBox:
    box = context.services().virtual_box or abort(404, "this box's hardware is not simulated")
    if context.viewer("console") != CONSOLE:
        raise Refused("forbidden")
    return box


def _touch_button(box: VirtualBox, body: Field) -> None:
    given = body.table(("button", "seat"), required=("button",))
    seat = given["seat"].integer() if "seat" in given else MODERATOR
    names = [name for name, owner in box.buttons() if owner == seat]
    if not names:
        raise body.error("this seat has no buttons")
    if seat == MODERATOR and "pause" in names:
        names.append("long_pause")
    name = given["button"].choice(names)
    if not _may_act_for(seat):
        raise Refused("forbidden")
    if name == "long_pause":
        box.long_pause()
    else:
        box.tap(name, seat)


def _touch_pad(box: VirtualBox, body: Field) -> None:
    given = body.table(("pad", "key", "plugged"), required=("pad",))
    pad = given["pad"].integer(1, len(_pads()))
    if len(given) != 2:
        raise body.error('give either "key" or "plugged"')
    if not _may_use(box, pad):
        raise Refused("forbidden")
    if "key" in given:
        box.type(pad, [given["key"].choice(box.keys)])
    elif given["plugged"].flag():
        box.plug(pad)
    else:
        box.unplug(pad)


def _pads() -> range:
    """One for each seat, and one for the moderator."""
    return range(1, len(context.snapshot().overview.chairs) + 2)


def _all_open() -> bool:
    snapshot = context.snapshot()
    return snapshot.overview.console_trusted or snapshot.views[TABLE].public["trial"]


def _may_act_for(seat: int) -> bool:
    # Not even for a bot: drawing with its pad would show whether it is armed.
    own = (MODERATOR, context.viewer("seat"))
    return _all_open() or seat in own


def _may_use(box: VirtualBox, pad: int) -> bool:
    overview = context.snapshot().overview
    if overview.step.kind == "pads":
        return _may_act_for(overview.step.seat or MODERATOR)
    seat = dict(overview.pads).get(box.pad_name(pad))
    if seat is None:  # in a game, a new pad would take the place of one that is lost
        return _all_open() or not overview.in_game
    return _may_act_for(seat)


def _state(box: VirtualBox) -> dict[str, object]:
    snapshot = context.snapshot()
    overview, public = snapshot.overview, snapshot.views[TABLE].public
    wired = {seat for _, seat in box.buttons()}
    return {
        "line": public["line"],
        "notice": public["notices"][-1]["line"] if public["notices"] else None,
        "trusted": overview.console_trusted,
        "trial": public["trial"],
        "in_game": overview.in_game,
        "legends": {"seat": box.legend(False), "moderator": box.legend(True)},
        "lamps": box.lamps(),
        "controls": [name for name, seat in box.buttons() if seat == MODERATOR],
        "seats": [
            {"seat": seat, "name": overview.occupant(seat).name, "usable": _may_act_for(seat)}
            for seat in overview.chairs
            if seat in wired
        ],
        "pads": [
            {
                "pad": pad,
                "seat": dict(overview.pads).get(box.pad_name(pad)),
                "plugged": box.pad_name(pad) in overview.plugged_pads,
                "usable": _may_use(box, pad),
            }
            for pad in _pads()
        ],
    }


def _json(value: dict[str, object]) -> Response:
    return Response(to_json(value), content_type="application/json")
