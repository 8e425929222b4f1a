"""Fetching a Piper voice, or taking one from a file. The old one stays until the new one works."""

import http.client
import os
import re
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from companion.reading import BadInput, read_json
from companion.table import LANGUAGES
from companion.voice.clips import Clip, Renderer, last_installed_note, voices_folder
from companion.voice.script import script
from companion.voice.settings import VOICE_NAME

HUB = "https://huggingface.co"
LARGEST_FILE = 500 * 1024 * 1024

_PUBLISHED = re.compile(r"([a-z]{2,3})_([a-z]{2})-(\w+)-(x_low|low|medium|high)", re.I | re.A)

Progress = Callable[[int, int], None]  # bytes so far, and in all (0 if unknown)


class InstallError(Exception):
    """Nothing was changed. The message names the cause."""


class Installed(Struct, frozen=True):
    model: Path
    lang: str
    licence_note: str  # the voice's model card; empty if it came with none


def piper_is_installed() -> bool:
    return find_spec("piper") is not None


def install_voice(voice: str, data_dir: Path, progress: Progress) -> Installed:
    """`voice` is a published name, or the path of an .onnx file with its .onnx.json beside it."""
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="voice-", dir=data_dir) as scratch:
            local = voice.lower().endswith((".onnx", ".onnx.json"))
            model = (_copy if local else _download)(voice, Path(scratch), progress)
            lang = _language(model)
            _try_voice(model, lang)
            return _keep(model, lang, data_dir)
    except OSError as error:
        raise InstallError(f"{error.filename or data_dir}: {error.strerror}") from error


def _copy(voice: str, scratch: Path, progress: Progress) -> Path:
    source = Path(voice.removesuffix(".json")).expanduser()
    if not VOICE_NAME.fullmatch(source.stem):
        raise InstallError(f"{source.name}: rename it, with letters, digits, - and _ only")
    for file in (source, _config(source)):
        if not file.is_file():
            raise InstallError(f"{file} is missing; a Piper voice is an .onnx and its .onnx.json")
    model = scratch / f"{source.stem}.onnx"
    with source.open("rb") as reader:
        _copy_stream(reader, source.stat().st_size, model, progress)
    for file, copy in ((_config(source), _config(model)), (_card(source), _card(model))):
        if file.is_file():
            with file.open("rb") as reader:
                _copy_stream(reader, 0, copy)
    return model


def _download(voice: str, scratch: Path, progress: Progress) -> Path:
    if not (match := _PUBLISHED.fullmatch(voice.strip())):
        raise InstallError(
            f"{voice!r} is neither a voice's name, such as en_US-ljspeech-medium, nor an .onnx file"
        )
    lang, speaker, quality = match[1].lower(), match[3], match[4].lower()
    if lang not in LANGUAGES:
        raise InstallError(f"{voice}: the narrator speaks only {' and '.join(LANGUAGES)}")
    locale = f"{lang}_{match[2].upper()}"
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    folder = f"{hub}/rhasspy/piper-voices/resolve/main/{lang}/{locale}/{speaker}/{quality}"
    model = scratch / f"{locale}-{speaker}-{quality}.onnx"
    for file in (_config(model), _card(model), model):
        try:
            with urllib.request.urlopen(f"{folder}/{file.name}", timeout=60) as reply:
                size = reply.length or 0
                _copy_stream(reply, size, file, progress if file == model else None)
        except urllib.error.HTTPError as error:
            error.close()
            if not (error.code == 404 and file == _card(model)):
                raise InstallError(
                    f"{hub} answered {error.code} for {file.name}; check the name, "
                    "or fetch the voice elsewhere and give its .onnx file"
                ) from None
        except (urllib.error.URLError, http.client.HTTPException, TimeoutError) as error:
            raise InstallError(
                f"cannot fetch from {hub} ({getattr(error, 'reason', error)}); "
                "fetch the voice elsewhere and give its .onnx file"
            ) from None
        except ConnectionError:
            raise InstallError(f"the connection to {hub} broke; try again") from None
    return model


def _copy_stream(
    reader: BinaryIO, size: int, target: Path, progress: Progress | None = None
) -> None:
    done = 0
    with target.open("wb") as file:
        while block := reader.read(256 * 1024):
            done += file.write(block)
            if done > LARGEST_FILE:
                raise InstallError(f"{target.name} is larger than 500 MB, which no Piper voice is")
            if progress:
                progress(done, size)
        file.flush()
        os.fsync(file.fileno())
    if done < size:
        raise InstallError(f"{target.name} stopped after {done} of {size} bytes; try again")


def _language(model: Path) -> str:
    try:
        config = dict(read_json(_config(model)).entries())
        spoken = dict(config["espeak"].entries())["voice"].text()
    except (BadInput, KeyError):
        raise InstallError(f"{_config(model).name} does not describe a Piper voice") from None
    lang = spoken.partition("-")[0]
    if lang not in LANGUAGES:
        raise InstallError(f"this voice speaks {lang!r}; the narrator, {' and '.join(LANGUAGES)}")
    return lang


def _try_voice(model: Path, lang: str) -> None:
    if piper_is_installed():
        line = script(lang).phrases_of("close_eyes")[0].spoken
        with Renderer() as renderer:
            failure = renderer.render(Clip(model.with_name("take.wav"), "piper", str(model), line))
        if failure:
            raise InstallError(f"Piper cannot speak with {model.name}: {failure}")


def _keep(model: Path, lang: str, data_dir: Path) -> Installed:
    folder, card = voices_folder(data_dir, lang), _card(model)
    folder.mkdir(parents=True, exist_ok=True)
    note = card.read_text("utf-8", "replace") if card.exists() else ""
    note = "".join(char for char in note if char.isprintable() or char == "\n").strip()
    (folder / f"{model.stem}.txt").write_text(note, "utf-8")
    _config(model).replace(_config(folder / model.name))
    model.replace(folder / model.name)
    last_installed_note(data_dir, lang).write_text(model.stem, "utf-8")
    return Installed(folder / model.name, lang, note)


def _config(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def _card(model: Path) -> Path:
    return model.with_name("MODEL_CARD")
