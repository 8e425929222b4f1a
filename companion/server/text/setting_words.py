"""The table's settings as the console's panel is given them: their shapes, and their words."""

from companion.reading.declaring import (
    Choice,
    Number,
    Reach,
    Section,
    declared,
    offered,
    value_at,
    walk,
)
from companion.table import Settings


def setting_words(lang: str) -> dict[str, str]:
    """Phrases of the topic "settings": timers_talk, timers_talk_hint, vote_blind."""
    found = {}
    for key, one in walk(declared(Settings)):
        if isinstance(one, Section) and one.label:
            found[key] = one.label
    for key, setting in offered(Settings).items():
        found |= {key: setting.label, f"{key}_hint": setting.hint}
        for option, words in setting.options.items() if isinstance(setting, Choice) else ():
            found[f"{key}_{str(option).lower()}"] = words
    return {key.replace(".", "_"): words.text(lang) for key, words in found.items()}


def panel_fields() -> list[dict[str, object]]:
    """As `PanelField` in the browser's types."""
    fields: list[dict[str, object]] = []
    for key, setting in offered(Settings, Reach.CONSOLE).items():
        section, _, name = key.rpartition(".")
        field = {"section": section, "name": name, "in_game": setting.reach is Reach.IN_GAME}
        if isinstance(setting, Number):
            standard = value_at(Settings(), key)
            fields.append(field | {"range": (setting.low, setting.high, setting.step, standard)})
        elif isinstance(setting, Choice):
            fields.append(field | {"options": list(setting.options)})
    return fields
