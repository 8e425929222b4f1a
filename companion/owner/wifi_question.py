"""Asking whether a Wi-Fi name or password is really meant as a Persian keyboard typed it."""

from contextlib import suppress

from flask import request
from werkzeug import Response

from companion.admin.config import WiFi
from companion.admin.system import SystemRefused
from companion.admin.wifi_typing import likely_meant, slips

from .frame import box, show


def question_wifi() -> Response | None:
    """For a form with the fields `name` and `password`. Either answer sends that form again."""
    typed = WiFi(request.form.get("name", ""), request.form.get("password", ""))
    if request.form.get("sure") or likely_meant(typed) == typed:
        return None
    upkeep, heard = box(), []
    if request.form.get("mode") == "cafe":
        with suppress(SystemRefused):
            heard = [network.name for network in upkeep.system.scan()]
    meant = likely_meant(typed, [upkeep.config.wifi] if upkeep.config.wifi else [], heard)
    if meant == typed:
        return None
    return show("wifi_question", typed=typed, meant=meant, slips=slips(typed, meant))
