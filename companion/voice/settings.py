"""The settings under [voice]."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from companion.reading import Field
from companion.reading.declaring import Choice, FileOnly, Reach, Section, Switch, Words
from companion.table import LANGUAGES

VOICE_NAME = re.compile(r"\w[\w.-]{0,99}")


class SpeakerChoice(Choice, frozen=True, eq=False):
    """Any part of a speaker's name. A form adds those that are plugged in to its options."""

    def read(self, written: Field, folder: Path) -> object:
        return written.text(255) or None


def _pack(written: Field, folder: Path) -> Path | None:
    try:
        return folder / Path(written.text()).expanduser() if written.text() else None
    except RuntimeError:
        raise written.error("no such home folder; write the whole path") from None


def _piper_voice(written: Field, folder: Path) -> str:
    name = written.text().removesuffix(".onnx")
    if name and not VOICE_NAME.fullmatch(name):
        raise written.error('expected an installed voice, such as "en_US-ljspeech-medium"')
    return name


def _piper_voices(written: Field, folder: Path) -> dict[str, str]:
    voices = {lang: _piper_voice(name, folder) for lang, name in written.table(LANGUAGES).items()}
    return {lang: name for lang, name in voices.items() if name}


class VoiceSettings(Struct, frozen=True):
    """Empty text counts as left out."""

    pack: Annotated[
        Path | None, FileOnly(_pack, "A folder of your own recordings.", example="our-voice")
    ] = None
    piper: Annotated[
        Mapping[str, str],
        Section(
            {
                "fa": FileOnly(_piper_voice, "For Persian.", example="fa_IR-amir-medium"),
                "en": FileOnly(_piper_voice, "For English.", example="en_US-ljspeech-medium"),
            },
            note="An installed Piper voice. Left out, it is the last one installed.",
            read_whole=_piper_voices,
        ),
    ] = {}
    device: Annotated[
        str | None,
        SpeakerChoice(
            {"": Words("خودش پیدا کند", "Find it by itself")},
            label=Words("بلندگو", "Speaker"),
            hint=Words(
                "فقط اگر صدا از جای اشتباهی می‌آید عوضش کنید.",
                "The speaker's name, or part of it. Set it only if the wrong one plays.",
            ),
            reach=Reach.OWNER,
        ),
    ] = None
    subtitles_only: Annotated[
        bool,
        Switch(
            {False: Words("با صدا", "Speaks"), True: Words("بی‌صدا", "Silent")},
            label=Words("گوینده", "The narrator"),
            hint=Words(
                "بی‌صدا که باشد، حرف‌هایش فقط روی صفحه‌ها می‌آید.",
                "When silent, its lines are only shown on the screens.",
            ),
            reach=Reach.OWNER,
        ),
    ] = False
    shipped_voice: Annotated[
        bool,
        Switch(
            {
                True: Words("صدای اصلی دستگاه", "The box's own voice"),
                False: Words("صدای ماشینی (espeak)", "The robotic voice (espeak)"),
            },
            label=Words("صدای گوینده", "The narrator's voice"),
            hint=Words(
                "برای جمله‌هایی که خودتان ضبط نکرده‌اید.",
                "For the lines that you have not recorded yourself.",
            ),
            reach=Reach.OWNER,
        ),
    ] = True
    pack_lang: Annotated[
        str,
        FileOnly(
            lambda written, _: written.choice(LANGUAGES),
            "The language of the pack's files outside fa/ and en/. Left out, it is the table's.",
        ),
    ] = "fa"
