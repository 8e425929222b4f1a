"""The parts of a finished game's review, which a story asks for once it is on show."""

import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from http import HTTPStatus
from typing import TYPE_CHECKING

from flask import Response, abort, render_template
from msgspec.structs import replace

from companion.rules import Sheet
from companion.server.text.wording import language

if TYPE_CHECKING:
    from companion.review import Review

KEPT = 8
PATIENCE_SECONDS = 0.3

_worker = ThreadPoolExecutor(1, "review")
_reviews: OrderedDict[Sheet, "Future[Review]"] = OrderedDict()
_lock = threading.Lock()


def review_part(sheet: Sheet, part: str) -> Response:
    """`part` is "moments", "best" or a seat of the sheet. After a 202, ask again."""
    from companion.server.text.review_teller import ReviewTeller, tenths

    seats = {str(seat): seat for seat in range(1, len(sheet.roles) + 1)}
    if part not in ("moments", "best", *seats):
        abort(404)
    if not (review := _review(sheet)):
        return Response(status=HTTPStatus.ACCEPTED)
    teller = ReviewTeller(sheet, review, language())
    page = render_template(
        f"story/review_{'seat' if part in seats else part}.html",
        review=teller,
        teller=teller.story,
        game=review.own_games.get(seats.get(part, 0)),
        tenths=tenths,
    )
    return Response(page, mimetype="text/html")


def _review(sheet: Sheet) -> "Review | None":
    """A review takes seconds on a Pi, so one is made at a time and no request waits it out."""
    from companion.review import review

    played = replace(sheet, names=(), best=None, played=None)
    with _lock:
        if played not in _reviews and all(made.done() for made in _reviews.values()):
            _reviews[played] = _worker.submit(review, played)
            if len(_reviews) > KEPT:
                _reviews.popitem(last=False)
        making = _reviews.get(played)
    return making.result() if making and wait([making], PATIENCE_SECONDS).done else None
