"""The config's [voice] table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.reading import Field
from companion.table import LANGUAGES

VOICE_NAME = re.compile(r"\w[\w.-]{0,99}")


@dataclass(frozen=True, slots=True)
class VoiceSettings:
    pack: Path | None = None
    piper: Mapping[str, str] = field(default_factory=dict)  # by language; else the last installed
    device: str | None = None  # part of its name; else a USB speaker, else the system's default
    subtitles_only: bool = False
    shipped_voice: bool = True  # else espeak-ng, through pyttsx3
    pack_lang: str = "fa"  # of the pack's files that lie outside its fa/ and en/


def read_voice_settings(field: Field, base_dir: Path, lang: str = "fa") -> VoiceSettings:
    """`lang` is the config's own language. Empty text counts as left out."""
    written = field.table(("pack", "piper", "device", "subtitles_only", "shipped_voice"))
    pack = written["pack"].text() if "pack" in written else ""
    return VoiceSettings(
        pack=_folder(written["pack"], base_dir) if pack else None,
        piper=_piper_voices(written["piper"]) if "piper" in written else {},
        device=(written["device"].text(255) or None) if "device" in written else None,
        subtitles_only="subtitles_only" in written and written["subtitles_only"].flag(),
        shipped_voice="shipped_voice" not in written or written["shipped_voice"].flag(),
        pack_lang=lang,
    )


def _folder(written: Field, base_dir: Path) -> Path:
    try:
        return base_dir / Path(written.text()).expanduser()
    except RuntimeError:
        raise written.error("no such home folder; write the whole path") from None


def _piper_voices(written: Field) -> dict[str, str]:
    voices = {}
    for lang, voice in written.table(LANGUAGES).items():
        if name := voice.text().removesuffix(".onnx"):
            if not VOICE_NAME.fullmatch(name):
                raise voice.error('expected an installed voice, such as "en_US-ljspeech-medium"')
            voices[lang] = name
    return voices
