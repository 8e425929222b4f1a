"""What the lamps and the buzzer do. They know the public view and the time, and nothing else."""

from msgspec import Struct

from companion.table import WARNING_SECONDS, PublicView

BLINK_SECONDS = 0.5
BUZZ_SECONDS = 0.4


class Lamps(Struct, frozen=True):
    ready: bool = False  # blinks while the game is paused
    eyes_closed: bool = False
    time: bool = False  # a speech's last seconds
    buzzer: bool = False  # as those seconds begin, and as they end


def lamps_for(public: PublicView, now: float) -> Lamps:
    if public["paused"]:
        return Lamps(ready=now // BLINK_SECONDS % 2 == 0)
    clock = public["clock"]
    if not (clock and clock["warning"]):
        return Lamps(ready=True, eyes_closed=public["eyes_closed"])
    since = clock["since"]
    running = since is not None and now >= since
    left = clock["left"] - (0 if since is None else max(0, now - since))
    buzzing = left > WARNING_SECONDS - BUZZ_SECONDS or 0 < left <= BUZZ_SECONDS
    return Lamps(ready=True, time=True, buzzer=running and buzzing)


def lamps_move(public: PublicView) -> bool:
    """Whether time alone can change them."""
    return bool(public["paused"] or (public["clock"] and public["clock"]["warning"]))
