from pathlib import Path

import pytest

from companion.admin.config import parse_config
from companion.reading import BadInput, Field
from companion.voice.settings import VoiceSettings


def read(written):
    return parse_config(Field({"voice": written}, "config.toml"), Path("/etc/box")).voice


def test_keys_are_read_as_people_write_them():
    written = {"Pack": "ours", "piper": {"EN": "en_GB-cori-high.onnx"}, "Subtitles-Only": "yes"}
    assert read(written | {"device": " USB "}) == VoiceSettings(
        Path("/etc/box/ours"), {"en": "en_GB-cori-high"}, "USB", subtitles_only=True
    )


def test_empty_text_counts_as_left_out():
    assert read({"pack": "", "device": "", "piper": {"fa": ""}}) == read({}) == VoiceSettings()


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"devise": "USB"}, 'voice.devise: unknown key; did you mean "device"'),
        ({"piper": {"en": "../../x"}}, "voice.piper.en: expected an installed voice"),
        ({"piper": "en_GB-cori-high"}, "voice.piper: expected a table"),
        ({"pack": "~no-such-user/x"}, "voice.pack: no such home folder"),
    ],
)
def test_a_mistake_is_named(written, message):
    with pytest.raises(BadInput, match=message):
        read(written)
