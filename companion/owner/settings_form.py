"""The keys of the config that a café needs, as the fields of a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from companion.admin.config import Config
from companion.admin.messages import Message, Problem
from companion.devices.profile import BUILT_IN
from companion.editions import EDITIONS
from companion.reading import BadInput, Field
from companion.rules import FEWEST_PLAYERS, HOUSE_CHOICES, MOST_PLAYERS
from companion.server.text.wording import words
from companion.table import LANGUAGES, LONGEST_NAME, PRESETS, TIMER_RANGES, Input, Voting

MOST_QUIET_ROUNDS = 20

_FLAGS = ("true", "false")


@dataclass(frozen=True, slots=True)
class Setting:
    """With neither `choices` nor `limits`, it is text."""

    key: str  # dotted, as in the file
    choices: Mapping[str, Message] = field(default_factory=dict)
    limits: tuple[float, float] | None = None

    @property
    def label(self) -> Message:
        return _words(self.key.split(".")[-1])

    @property
    def hint(self) -> Message:
        return _words(f"{self.key.split('.')[-1]}_hint")

    def shown(self, config: Config) -> str:
        value = reduce(getattr, self.key.split("."), config)
        if isinstance(value, bool):
            return str(value).lower()
        return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)

    def read(self, typed: str) -> object:
        """The value for the file. Raises Problem."""
        written = Field(typed)
        try:
            if self.limits:
                return written.number(*self.limits)
            if not self.choices:
                return written.text(LONGEST_NAME)
            if typed not in self.choices:
                raise self.refusal()
        except BadInput:
            raise self.refusal() from None
        return typed == "true" if typed in _FLAGS else typed or None

    def refusal(self) -> Problem:
        if self.limits:
            low, high = self.limits
            return Problem("owner_settings.bad_number", label=self.label, low=low, high=high)
        kind = "bad_choice" if self.choices else "bad_text"
        return Problem(f"owner_settings.{kind}", label=self.label, longest=LONGEST_NAME)


def groups(config: Config, speakers: list[str]) -> dict[str, list[Setting]]:
    """The address, port, folders and pins are left out: a mistake there would shut the page."""
    device = config.voice.device
    devices = {
        name: Message("owner_settings.as_is", name=name) for name in [*speakers, device] if name
    }
    profile = _choice("profile", BUILT_IN)
    if config.profile not in BUILT_IN:
        own = {config.profile: Message("owner_settings.profile_own")}
        profile = replace(profile, choices={**profile.choices, **own})
    return {
        "table": [
            Setting("table.table_name"),
            _choice("table.lang", LANGUAGES),
            Setting("table.players", limits=(FEWEST_PLAYERS, MOST_PLAYERS)),
            _choice("table.moderator", _FLAGS),
            _choice("table.preset", tuple(PRESETS)),
            _choice("table.vote", tuple(Voting)),
            _choice("table.practice", _FLAGS[::-1]),
            _choice("table.input", tuple(Input)),
            _choice("table.paper_cards", _FLAGS[::-1]),
        ],
        "sound": [
            Setting("table.volume", limits=(0, 100)),
            Setting("voice.device", {"": Message("owner_settings.device_any"), **devices}),
            _choice("voice.subtitles_only", _FLAGS[::-1]),
            _choice("voice.shipped_voice", _FLAGS),
        ],
        "devices": [profile, _choice("shutdown", _FLAGS)],
        "timers": [Setting(f"table.timers.{k}", limits=span) for k, span in TIMER_RANGES.items()],
        "rules": [
            _choice("table.edition", tuple(EDITIONS)),
            *(_choice(f"table.rules.{key}", choices) for key, choices in HOUSE_CHOICES.items()),
            _choice("table.rules.doctor_counts", _FLAGS),
            Setting("table.rules.quiet_rounds", limits=(0, MOST_QUIET_ROUNDS)),
        ],
    }


def _choice(key: str, choices: tuple[str, ...]) -> Setting:
    return Setting(key, {choice: _words(f"{key.split('.')[-1]}_{choice}") for choice in choices})


def _words(name: str) -> Message:
    """The console's own words, where it has the setting too."""
    topic = "owner_settings" if name in words("owner_settings", "en") else "settings"
    return Message(f"{topic}.{name}")
