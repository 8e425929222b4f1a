"""Whether a typed name is a regular's. It is answered from memory, so seating never waits."""

from flask import Blueprint, Response, jsonify, request

from companion.server import context
from companion.server.text.wording import language, words
from companion.table import LONGEST_NAME

blueprint = Blueprint("regulars", __name__)


@blueprint.get("/regular")
def known_as() -> Response:
    league, name = context.services().league, request.args.get("name", "")[: 2 * LONGEST_NAME]
    regular = league.regulars.known_as(name) if league else None
    return jsonify(regular=regular, words=words("regular", language()) if regular else {})
