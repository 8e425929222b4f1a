"""Pages and the public view are gzipped: a dozen phones share one weak Wi-Fi.

Sealed JSON never is, since its length would then depend on its secrets.
"""

import gzip

from flask import Response, request

_WORTH_IT = 600  # bytes


def takes_gzip() -> bool:
    return "HTTP_ACCEPT_ENCODING" in request.environ and request.accept_encodings["gzip"] > 0


def zip_reply(reply: Response) -> Response:
    large = (reply.content_length or 0) > _WORTH_IT
    unsealed_json = reply.mimetype == "application/json" and not request.remote_user
    text = (reply.mimetype == "text/html" or unsealed_json) and request.endpoint != "static"
    if large and text and takes_gzip():
        reply.set_data(gzip.compress(reply.get_data(), mtime=0))
        reply.content_encoding = "gzip"
    return reply
