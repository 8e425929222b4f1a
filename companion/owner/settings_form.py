"""The fields of a form, made from the settings' declarations, and what was changed in them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from companion.admin.config import KEYS, Config
from companion.admin.config_file import Changes
from companion.admin.config_template import plain
from companion.admin.messages import Message, Problem
from companion.reading import BadInput, Field
from companion.reading.declaring import (
    NO_LIMIT,
    Choice,
    Number,
    Offered,
    Section,
    Text,
    Words,
    offered,
    value_at,
)
from companion.table import PRESET, preset_values
from companion.voice.settings import SpeakerChoice

# Beside each field goes the value that it was shown with, under this prefix.
SHOWN = "shown."

_OWN = Words("دلخواه خودمان", "Our own")


class FormField(Struct, frozen=True):
    key: str  # dotted, as in the file
    setting: Offered
    value: str
    standard: str  # of a number
    options: Mapping[str, Words]

    def read(self, typed: str) -> object:
        """Raises Problem."""
        setting, label = self.setting, self.setting.label
        try:
            if isinstance(setting, Choice) and typed not in self.options:
                raise Problem("owner_settings.bad_choice", label=label)
            return setting.read(Field(typed), Config().data_dir)
        except BadInput:
            raise Problem("owner_settings.refused", label=label, need=need(setting)) from None


def need(setting: Offered) -> Message:
    """What a value must be."""
    if isinstance(setting, Number):
        key = "need_at_least" if setting.high == NO_LIMIT else "need_number"
        return Message(f"owner_settings.{key}", low=setting.low, high=setting.high)
    if isinstance(setting, Text):
        return Message("owner_settings.need_text", longest=setting.longest)
    return Message("owner_settings.need_option")


def form_fields(config: Config, speakers: Iterable[str] = ()) -> dict[str, FormField]:
    fields, defaults = {}, Config()
    for key, setting in offered(Config).items():
        value, options = _text(value_at(config, key)), {}
        if isinstance(setting, Choice):
            options = {_text(option): words for option, words in setting.options.items()}
            if isinstance(setting, SpeakerChoice):
                options |= {name: Words(name, name) for name in (*speakers, value) if name}
            if setting is PRESET and not _follows_its_preset(config):
                value = ""
            options.setdefault(value, _OWN)
        standard = _text(value_at(defaults, key)) if isinstance(setting, Number) else ""
        fields[key] = FormField(key, setting, value, standard, options)
    return fields


def grouped(fields: Mapping[str, FormField]) -> dict[Words, list[FormField]]:
    """Under their headings, with the table's first."""
    groups: dict[Words, list[FormField]] = {}
    for key in sorted(fields, key=lambda key: not key.startswith("table.")):
        section = KEYS.get(key.rpartition(".")[0])
        heading = fields[key].setting.group or (isinstance(section, Section) and section.label)
        assert heading, f"{key} needs a group"
        groups.setdefault(heading, []).append(fields[key])
    return groups


def changes_in(form: Mapping[str, str], fields: Mapping[str, FormField]) -> Changes:
    """Only what differs from how the form was shown: the rest may have changed since.

    Raises Problem.
    """
    changes = {}
    for key, field in fields.items():
        shown = form.get(SHOWN + key, field.value)
        if key in form and form[key] != shown and _text(value := field.read(form[key])) != shown:
            changes[key] = value
    return changes


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(plain(value))


def _follows_its_preset(config: Config) -> bool:
    paced = preset_values(config.table.preset)
    return all(value_at(config.table, key) == value for key, value in paced.items())
