"""The printable seat cards, and QR images for the console."""

import re
from http import HTTPStatus

from flask import Blueprint, Response, render_template
from msgspec import Struct
from werkzeug import Response as AnyResponse

from companion.server import context
from companion.server.links import link_path
from companion.server.services import Wifi
from companion.server.text.wording import render_page
from companion.table import CONSOLE, Intent, Sender, SenderKind

from .pages import closed_door

blueprint = Blueprint("cards", __name__)


class Code(Struct, frozen=True):
    """A QR code as an SVG path, one unit to a module, with its quiet border."""

    size: int
    path: str


def qr_code(text: str) -> Code:
    # Only a console asks for one, and it is slow to import.
    from qrcode import QRCode
    from qrcode.image.svg import SvgPathImage

    code = QRCode()
    code.add_data(text)
    image = code.make_image(SvgPathImage)
    assert image.path is not None
    return Code(image.width + 2 * image.border, image.path.attrib["d"])


def wifi_text(wifi: Wifi) -> str:
    """What a phone's camera reads as an offer to join the network."""
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (wifi.name, wifi.password))
    return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"


@blueprint.get("/cards")
def cards() -> AnyResponse:
    if context.viewer("console") != CONSOLE:
        return closed_door("no_console", 403)
    overview, wifi = context.snapshot().overview, context.services().wifi
    links = (
        context.base_url() + link_path("s", context.snapshot().permits.cards[s - 1])
        for s in overview.chairs
    )
    return render_page(
        "cards/cards.html",
        "game",
        codes=[qr_code(link) for link in links],
        wifi=wifi,
        table_name=overview.settings.table_name,
        wifi_code=wifi and qr_code(wifi_text(wifi)),
    )


@blueprint.post("/cards")
def printed() -> AnyResponse:
    """Not sent as the console's intents are, since those sign the owner out."""
    if context.viewer("console") != CONSOLE:
        return closed_door("no_console", 403)
    console = Sender(SenderKind.CONSOLE, browser=context.named_browser())
    context.runner().ask(Intent("cards_printed", console))
    return Response(status=HTTPStatus.NO_CONTENT)


@blueprint.get("/qr/<any(s, h, c):kind>/<token>")
def link_image(kind: str, token: str) -> AnyResponse:
    if context.viewer("console") != CONSOLE:
        return closed_door("no_console", 403)
    code = qr_code(context.base_url() + link_path(kind, token[:64]))
    return Response(render_template("cards/qr.svg", code=code), mimetype="image/svg+xml")
