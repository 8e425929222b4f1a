"""What the declarations of the settings must agree with."""

import re
from pathlib import Path

import pytest

from companion.admin.config import Config
from companion.admin.config_file import config_in
from companion.editions import EDITIONS
from companion.reading import Field
from companion.reading.declaring import Choice, offered, value_at
from companion.rules import HOUSE_CHOICES
from companion.table import LANGUAGES, PRESET, Settings

SETTINGS = offered(Config)
RELEASED = Path(__file__).parents[1] / "fixtures/config-1.toml"


@pytest.mark.parametrize("key", SETTINGS)
def test_a_settings_default_and_presets_are_values_that_it_takes(key):
    setting, default = SETTINGS[key], value_at(Config(), key)
    assert setting.presets.keys() <= PRESET.options.keys()
    for value in (default, *setting.presets.values()):
        assert setting.read(Field("" if value is None else value), Path()) == value
    options = setting.options.values() if isinstance(setting, Choice) else ()
    for words in (setting.label, setting.hint, *options):
        assert not re.search("[يك]", words.fa)
        assert words.fa == words.en or re.search("[آ-ی]", words.fa)


def test_the_options_are_those_of_the_game():
    options = {key: tuple(getattr(one, "options", ())) for key, one in offered(Settings).items()}
    assert (options["edition"], options["lang"]) == (tuple(EDITIONS), LANGUAGES)
    assert {key: options[f"rules.{key}"] for key in HOUSE_CHOICES} == HOUSE_CHOICES


def test_every_key_of_the_released_template_still_works():
    config = config_in(re.sub(r"(?m)^#(?=\w)", "", RELEASED.read_text("utf-8")), RELEASED)
    assert config.table == Settings()
    assert (config.address, config.wifi.password) == ("192.168.8.2", "saffron-and-tea")
    assert (config.voice.device, config.voice.pack.name) == ("Headphones", "our-voice")
    assert config.voice.piper == {"en": "en_US-ljspeech-medium"}
