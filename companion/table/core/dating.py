"""The date and time. An offline Pi resumes from when it was last on, so a phone has to tell it."""

from datetime import datetime, timedelta

from .evening import Evening


def local_time(evening: Evening, now: float, own_clock: str) -> datetime:
    """As a trusted phone last told it since the start. Until one does, the box guesses."""
    if told := evening.live.time_told:
        return told.time + timedelta(seconds=round(now - told.at))
    return guessed_time(own_clock, evening.last_deal, evening.last_told)


def guessed_time(own_clock: str, *known: str) -> datetime:
    """The box's own, but not before a time that is known to have passed, and in that one's zone."""
    own = datetime.fromisoformat(own_clock)
    last = max((datetime.fromisoformat(time) for time in known if time), default=own)
    return max(last, own.astimezone(last.tzinfo))
