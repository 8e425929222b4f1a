"""The box has no reliable clock. The owner's and the console's phones tell it with each page."""

from contextlib import suppress

from flask import request

from companion.table import BOX, Intent, Refused

from . import context

HEADER = "Phone-Time"  # web/shared/pages.js sends it


def take_phone_time() -> None:
    """Before the page is made, so that it already shows the right day."""
    if (time := request.headers.get(HEADER)) and context.may_manage():
        with suppress(Refused):  # an absurd date
            context.runner().ask(Intent("set_time", BOX, args={"time": time}))
