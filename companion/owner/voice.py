"""Recording the narrator from a phone: line by line, a page at a time, or from named files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from companion.admin.jobs import Job
from companion.admin.messages import Message, Problem
from companion.admin.upkeep import Upkeep
from companion.table import LANGUAGES
from companion.voice.audio import LARGEST_BYTES, Unusable
from companion.voice.clips import Clip, is_clutter, line_id
from companion.voice.recording import (
    LINES_A_PAGE,
    LONGEST_WORDING,
    BadWording,
    Cut,
    Line,
    Recordings,
)

from .frame import box, go, owner_upload, show, show_again, start_job

blueprint = Blueprint("owner_voice", __name__)

_LANG = f"/voice/<any({', '.join(LANGUAGES)}):voice_lang>"


@blueprint.get("/voice")
@blueprint.get(_LANG)
def page(voice_lang: str = "") -> Response:
    voice_lang = voice_lang or box().overview.settings.lang
    lines = _recordings(voice_lang).lines()
    pages = [lines[at : at + LINES_A_PAGE] for at in range(0, len(lines), LINES_A_PAGE)]
    return show("voice", voice_lang=voice_lang, lines=lines, pages=pages, limit=LARGEST_BYTES)


@blueprint.get(f"{_LANG}/line/<id>")
def line(voice_lang: str, id: str) -> Response:
    return _show_line(voice_lang, id)


@blueprint.post(f"{_LANG}/line/<id>/take")
@owner_upload(LARGEST_BYTES)
def take(upload: Path, voice_lang: str, id: str) -> Response:
    upkeep, recordings, wanted = box(), _recordings(voice_lang), _line(voice_lang, id)

    def work(file: Path) -> None:
        with _in_words():
            recordings.take(wanted, file)
        _play(upkeep, [recordings.clip(wanted)])

    return in_background(upload, work, url_for(".line", voice_lang=voice_lang, id=id))


@blueprint.post(f"{_LANG}/line/<id>/hear")
def hear(voice_lang: str, id: str) -> Response:
    box().require_no_game()
    _play(box(), [_recordings(voice_lang).clip(_line(voice_lang, id))])
    return go(".line", voice_lang=voice_lang, id=id)


@blueprint.get(f"{_LANG}/take/<id>.wav")
def take_sound(voice_lang: str, id: str) -> Response:
    return _sound(_recordings(voice_lang).clip(_line(voice_lang, id)) or abort(404))


@blueprint.post(f"{_LANG}/line/<id>/remove")
def remove(voice_lang: str, id: str) -> Response:
    box().require_idle()
    with _in_words():
        _recordings(voice_lang).remove(_line(voice_lang, id))
    return go(".line", Message("owner_voice.removed"), voice_lang=voice_lang, id=id)


@blueprint.post(f"{_LANG}/line/<id>/words")
def reword(voice_lang: str, id: str) -> Response:
    box().require_idle()
    typed, keep_take = request.form.get("words", ""), "keep_take" in request.form
    try:
        with _in_words():
            _recordings(voice_lang).reword(_line(voice_lang, id), typed, keep_take=keep_take)
    except BadWording as bad:
        problem = Problem(f"owner_voice.{bad.reason}", letters=LONGEST_WORDING)
        return _show_line(voice_lang, id, problem, typed)
    return go(".line", Message("owner_voice.reworded"), voice_lang=voice_lang, id=id)


@blueprint.get(f"{_LANG}/page/<int:number>")
def page_of_lines(voice_lang: str, number: int) -> Response:
    recordings, lines = _recordings(voice_lang), _page(voice_lang, number)
    last = number * LINES_A_PAGE >= len(recordings.lines())
    cuts = recordings.cuts(lines)
    values = {
        "lines": lines,
        "cuts": cuts,
        "take": _name(cuts),
        "last": last,
        "limit": LARGEST_BYTES,
    }
    return show("voice_page", 200, voice_lang=voice_lang, number=number, **values)


@blueprint.post(f"{_LANG}/page/<int:number>/take")
@owner_upload(LARGEST_BYTES)
def take_page(upload: Path, voice_lang: str, number: int) -> Response:
    recordings, lines = _recordings(voice_lang), _page(voice_lang, number)

    def work(file: Path) -> None:
        with _in_words():
            recordings.cut(lines, file)

    return in_background(
        upload, work, url_for(".page_of_lines", voice_lang=voice_lang, number=number)
    )


@blueprint.post(f"{_LANG}/page/<int:number>/hear")
def hear_page(voice_lang: str, number: int) -> Response:
    box().require_no_game()
    _play(box(), [cut.clip for cut in _recordings(voice_lang).cuts(_page(voice_lang, number))])
    return Response(status=204)  # the page stays, with its ticks


@blueprint.get(f"{_LANG}/cut/<id>.wav")
def cut_sound(voice_lang: str, id: str) -> Response:
    (cut,) = _recordings(voice_lang).cuts([_line(voice_lang, id)]) or abort(404)
    return _sound(cut.clip)


@blueprint.post(f"{_LANG}/page/<int:number>/keep")
def keep(voice_lang: str, number: int) -> Response:
    box().require_idle()
    kept, cuts = (
        request.form.getlist("keep"),
        _recordings(voice_lang).cuts(_page(voice_lang, number)),
    )
    if cuts and request.form.get("take") != _name(cuts):
        raise Problem("owner_voice.another_take")
    with _in_words():
        _recordings(voice_lang).settle(_page(voice_lang, number), kept)
    count = sum(line.recorded and line.id in kept for line in _page(voice_lang, number))
    news = Message("owner_voice.kept", count=count)
    return go(".page_of_lines", news, voice_lang=voice_lang, number=number)


@blueprint.post(f"{_LANG}/file")
@owner_upload(LARGEST_BYTES)
def take_named(upload: Path, voice_lang: str) -> Response:
    """One of several files that were picked together. The next is sent when this one is done."""
    name, recordings = unquote(request.headers.get("X-Upload-Name", "")), _recordings(voice_lang)
    if not is_clutter(name):
        named = next((line for line in recordings.lines() if line.id == line_id(name)), None)
        if not named:
            raise Problem("owner_voice.no_such_line")
        with _in_words():
            recordings.take(named, upload)
    return Response(status=204)


def _name(cuts: Sequence[Cut]) -> str:
    """So that Keep is of the cuts that were heard, and not of another phone's since."""
    return str(max((cut.clip.path.stat().st_mtime_ns for cut in cuts), default=0))


def _recordings(voice_lang: str) -> Recordings:
    upkeep = box()
    return Recordings(upkeep.config.data_dir, voice_lang, upkeep.narrator.reload)


def _line(voice_lang: str, id: str) -> Line:
    return next((line for line in _recordings(voice_lang).lines() if line.id == id), None) or abort(
        404
    )


def _page(voice_lang: str, number: int) -> list[Line]:
    start = (number - 1) * LINES_A_PAGE
    return (number > 0 and _recordings(voice_lang).lines()[start : start + LINES_A_PAGE]) or abort(
        404
    )


def _show_line(
    voice_lang: str, id: str, problem: Problem | None = None, typed: str = ""
) -> Response:
    lines, shown = _recordings(voice_lang).lines(), _line(voice_lang, id)
    at = lines.index(shown)
    following = next((line for line in lines[at + 1 :] + lines[:at] if not line.recorded), None)
    values: dict[str, Any] = {"voice_lang": voice_lang, "lines": lines, "line": shown}
    values |= {"following": following, "typed": typed or shown.text}
    values |= {"limit": LARGEST_BYTES, "longest": LONGEST_WORDING}
    # Asked for a recorder, Apple's browsers open the video camera. An iPad says that it is a Mac.
    values["apple"] = "Mac OS X" in request.user_agent.string
    if problem:
        return show_again("voice_line", problem, **values)
    return show("voice_line", **values)


def in_background(upload: Path, work: Callable[[Path], None], back: str) -> Response:
    file = upload.rename(upload.with_suffix(".take"))  # or it goes with this request

    def run(job: Job) -> str:
        try:
            work(file)
        finally:
            file.unlink()
        return back

    try:
        return start_job(Message("owner_voice.working"), run, back)
    except Problem:
        file.unlink()
        raise


def _sound(clip: Clip) -> Response:
    sound = Response(data := clip.path.read_bytes(), mimetype="audio/wav")
    return sound.make_conditional(request, accept_ranges=True, complete_length=len(data))


def _play(upkeep: Upkeep, clips: Sequence[Clip | None]) -> None:
    if not upkeep.overview.in_game:
        upkeep.narrator.play([clip for clip in clips if clip])


@contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except Unusable as refusal:
        raise Problem(f"owner_voice.{refusal.reason}") from None
