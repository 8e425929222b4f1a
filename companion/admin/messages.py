"""What an owner is told, as a key of web/*/words, so that a page or a command can word it."""

from datetime import date

from companion.reading.declaring import Words
from companion.server.text.wording import phrase
from companion.store.dates import day_text


class Message:
    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def text(self, lang: str) -> str:
        values = {name: _worded(value, lang) for name, value in self.values.items()}
        return phrase(lang, self.key, **values)


class Problem(Exception):
    """Something was refused, and nothing was changed. The words say what to do."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return self.message.text("en")


def _worded(value: object, lang: str) -> object:
    if isinstance(value, Message | Words):
        return value.text(lang)
    if isinstance(value, date):
        return day_text(value, lang)
    # An address or a name keeps its own direction inside a Persian sentence.
    return f"\u2068{value}\u2069" if isinstance(value, str) and lang == "fa" else value
