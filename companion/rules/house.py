"""The points on which tables differ."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

HOUSE_CHOICES = {
    "talks": ("once_per_game", "once_per_guest"),
    "last_stand": ("either_side", "both_sides"),
    "parity": ("tie_break", "instant"),
    "reveal": ("together", "by_name"),
    "pilot_expelled": ("play_on", "gestapo_wins"),
    "opener": ("rotating", "fixed"),
}


class HouseRules(Struct, frozen=True):
    talks: str = "once_per_game"
    last_stand: str = "either_side"
    parity: str = "tie_break"
    doctor_counts: bool = True
    reveal: str = "together"
    pilot_expelled: str = "play_on"
    opener: str = "rotating"
    quiet_rounds: int = 3

    def __post_init__(self) -> None:
        for key, choices in HOUSE_CHOICES.items():
            if getattr(self, key) not in choices:
                raise ValueError(f"house rule {key} is one of {', '.join(choices)}")
        if self.quiet_rounds < 0:
            raise ValueError("house rule quiet_rounds is 0 or more")

    def departures(self) -> dict[str, Any]:
        """The rules that differ from the standard game."""
        return {key: value for key, usual in _STANDARD if (value := getattr(self, key)) != usual}


_STANDARD = tuple(asdict(HouseRules()).items())
