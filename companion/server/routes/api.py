"""Views out, intents in."""

from functools import partial

from flask import Blueprint, Response, abort, current_app, request
from msgspec import Struct
from werkzeug.http import http_date

from companion.reading import Field, parse_json
from companion.server import context
from companion.server.transport.receipts import MOST_UNANSWERED, Answer
from companion.server.transport.streams import TAKE_OVER, Stream
from companion.server.transport.view_encoder import to_json
from companion.table import VIEW_KINDS, Intent, Refused, Sender, SenderKind

blueprint = Blueprint("api", __name__)

LONGEST_TAB = 64
CLOCK_RANGE = 1e10
ANSWER_ROOM = 256  # each answer is padded to this, so that its length does not show what it says

_SENDERS = {"seat": SenderKind.SEAT, "console": SenderKind.CONSOLE, "visitor": SenderKind.VISITOR}
_INTENT_KEYS = ("as", "intent", "step", "args", "at", "number", "boot")


class _Sent(Struct, frozen=True):
    kind: str
    intent: Intent
    number: int | None
    boot: str | None


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain", headers={"Date": http_date()})


@blueprint.get("/api/view")
def view() -> Response:
    kind = _query("as", "table").choice(VIEW_KINDS)
    seen, encoder = context.view(kind), context.parts().encoder
    if kind == "table" and request.args.get("have") == f"{encoder.boot}.{seen.version}":
        return _json(encoder.stamp(seen))
    return _json(encoder.whole(seen))


@blueprint.get("/api/stream")
def stream() -> Response:
    kind = _query("as").choice(("seat", "console"))
    tab = _query("tab", "").text(LONGEST_TAB)
    seen = context.view(kind)
    parts, browser = context.parts(), context.named_browser()
    if request.method == "GET":
        take_over = request.environ.get(TAKE_OVER) or abort(404, "this server has no streams")
        if kind == "seat":
            parts.presence.hear(browser)
        sent = seen if request.args.get("have") == f"{parts.encoder.boot}.{seen.version}" else None
        take_over(Stream(browser, kind, tab, sent))
    return Response(iter(()), mimetype="text/event-stream", headers={"Connection": "close"})


@blueprint.post("/api/ping")
def ping() -> Response:
    body = _body(("as", "have"), ("as",))
    kind = body["as"].choice(VIEW_KINDS)
    seen, parts = context.view(kind), context.parts()
    if kind == "seat":
        parts.presence.hear(context.named_browser())
    behind = "have" in body and body["have"].text() != f"{parts.encoder.boot}.{seen.version}"
    return _json(parts.encoder.whole(seen) if behind else parts.encoder.stamp(seen))


@blueprint.post("/api/intent")
def intent() -> Response:
    """`earlier` holds the page's intents that have had no answer yet. They are done first."""
    body = _body((*_INTENT_KEYS, "page", "earlier"), ("as", "intent"))
    listed = body["earlier"].items() if "earlier" in body else []
    if len(listed) > MOST_UNANSWERED:
        abort(400, f"earlier: at most {MOST_UNANSWERED} intents")
    page = body["page"].text(LONGEST_TAB) if "page" in body else None
    written = [*(item.table(_INTENT_KEYS, ("as", "intent")) for item in listed), body]
    *earlier, last = [_answer(page, sent) for sent in [_read_intent(keys) for keys in written]]
    reply = _as_json(last) | ({"earlier": list(map(_as_json, earlier))} if earlier else {})
    padded = to_json(reply).ljust(ANSWER_ROOM * len(written))
    if not isinstance(last, Refused):
        return _json(padded)
    refusal = current_app.make_response(current_app.handle_user_exception(last))
    return _json(padded, refusal.status_code)


@blueprint.get("/api/speech/<int:number>.wav")
def speech(number: int) -> Response:
    render = context.services().speech_wav or abort(404)
    recent = {said.id: said for said in tuple(context.runner().table.speeches)}
    said = recent.get(number) or abort(404, "this line is too old, or has not been spoken")
    return _wav(render(said.cues, said.lang))


@blueprint.get("/api/ambience.wav")
def ambience() -> Response:
    render = context.services().ambience_wav or abort(404)
    return _wav(render())


def _read_intent(keys: dict[str, Field]) -> _Sent:
    kind = keys["as"].choice(_SENDERS)
    step = keys["step"].integer() if "step" in keys else None
    args = {key: arg.value for key, arg in keys["args"].entries()} if "args" in keys else {}
    at = keys["at"].number(-CLOCK_RANGE, CLOCK_RANGE) if "at" in keys else None
    sender = Sender(_SENDERS[kind], browser=context.named_browser())
    number = keys["number"].integer() if "number" in keys else None
    boot = keys["boot"].text() if "boot" in keys else None
    return _Sent(kind, Intent(keys["intent"].text(), sender, step, args, at), number, boot)


def _answer(page: str | None, sent: _Sent) -> Answer:
    ask = partial(_ask, sent)
    if page is None or sent.number is None:
        return ask()
    return context.parts().receipts.once(context.named_browser(), page, sent.number, ask)


def _ask(sent: _Sent) -> Answer:
    parts = context.parts()
    try:
        # Receipts end with the process, so nobody knows whether this was done before the restart.
        if sent.boot not in (None, parts.encoder.boot):
            raise Refused("restarted")
        if sent.kind == "visitor":
            return _ask_as_visitor(sent.intent)
        # The table checks again; this keeps strangers out of its queue.
        if context.viewer(sent.kind) is None:
            raise Refused("forbidden")
        if sent.kind == "console":
            context.enter_console()
        done = parts.runner.ask(sent.intent)
    except Refused as refusal:
        if refusal.code == "busy":  # no answer: the page sends it again, and all that follows it
            raise
        return Refused(refusal.code, str(refusal))  # without the request's frames
    parts.presence.review()  # seats may have been swapped, moved or cleared
    return done


def _as_json(answer: Answer) -> dict[str, object]:
    if isinstance(answer, Refused):
        return {"error": {"code": answer.code, "message": str(answer)}}
    return {"done": answer}


def _ask_as_visitor(sent: Intent) -> bool:
    parts, address = context.parts(), request.remote_addr or ""
    parts.guesses.admit(address)
    try:
        done = parts.runner.ask(sent)
    except Refused as refusal:
        if refusal.code == "bad_link":
            link = [arg for key, arg in sent.args.items() if key != "name"]
            parts.guesses.miss(address, "".join(map(str, link)))
        raise
    parts.presence.hear(context.named_browser())
    return done


def _query(name: str, default: str | None = None) -> Field:
    return Field(request.args.get(name, default), place=name)


def _body(known: tuple[str, ...], required: tuple[str, ...]) -> dict[str, Field]:
    # Another site's page cannot send this type without asking first, and is never told yes.
    if request.mimetype != "application/json":
        abort(415, "send this as application/json")
    return parse_json(request.get_data()).table(known, required)


def _json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, content_type="application/json")


def _wav(sound: bytes) -> Response:
    reply = Response(sound, mimetype="audio/wav")
    reply.make_conditional(request, accept_ranges=True, complete_length=len(sound))
    return reply
