"""The date and time. An offline Pi resumes from when it was last on, so a phone has to tell it."""

from datetime import datetime, timedelta

from .evening import Evening


def local_time(evening: Evening, now: float, own_clock: str) -> datetime:
    """As the console's phone told it. Until then the box's own, but not before the last deal."""
    if told := evening.live.time_told:
        return told.time + timedelta(seconds=round(now - told.at))
    own = datetime.fromisoformat(own_clock)
    if not evening.last_deal:
        return own
    last = datetime.fromisoformat(evening.last_deal)
    return max(last, own.astimezone(last.tzinfo))
