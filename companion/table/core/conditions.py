"""What the box's own parts have reported of themselves. A key is missing until then."""

from typing import TypedDict


class Conditions(TypedDict, total=False):
    address: str | None  # "host:port" as phones reach the box
    simulated: bool  # whether the pins are mocks
    speaker: bool  # whether sound can be played
    voice_progress: tuple[int, int] | None  # done and total, while lines are rendered
    storage: str | None  # why the box cannot save
    restored: str | None  # where a damaged database was set aside
    rewound: bool  # whether the journal came back without its last commits
    devices: str | None  # why the buttons or pads do not work
    upkeep: str | None  # the owner's work that is pending, during which no game begins
    backup_due: bool  # whether a month has passed with no backup
