"""The table: intents and time go in; after the commit, views and speech come out."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from datetime import date
from typing import Protocol

from companion.reading import BadInput
from companion.rules import MOST_PLAYERS, IllegalMove

from .core import (
    Access,
    Chance,
    Courses,
    Cue,
    Draft,
    EditionSteps,
    Evening,
    Intent,
    Journal,
    Narrator,
    Occupant,
    Refused,
    Settings,
    Speech,
    StorageError,
    UnreadableEvening,
    local_time,
)
from .dealing import to_lobby
from .dispatch import carry_out
from .failures import log_failure
from .lending import Loans, drop_pin
from .narration import Narration
from .saving import changed_parts, clock_part, restore, with_edits
from .seating import Handovers, Pairing
from .timekeeping import follow_up, keep_time, next_due
from .views.snapshot import Snapshot, take_snapshot

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 4


class SharedTable(Protocol):
    """The table as the box's other parts get it: with no way to the evening and its secrets."""

    clock: Callable[[], float]
    speeches: deque[Speech]
    snapshot: Snapshot

    def watch(self, watcher: Callable[[Snapshot], None]) -> None: ...
    def today(self) -> date: ...
    def click(self) -> None: ...
    def next_wake(self) -> float | None: ...


class Table:
    """One thread calls `handle` and `tick`. Any thread may read `snapshot`."""

    def __init__(
        self,
        journal: Journal,
        narrator: Narrator,
        clock: Callable[[], float],
        editions: Mapping[str, EditionSteps],
        configured: Settings,
        chance: Chance | None = None,
    ) -> None:
        self.clock = clock
        self.speeches: deque[Speech] = deque(maxlen=16)  # for a screen that plays the narration
        self._journal, self._chance = journal, chance or Chance()
        self._narration = Narration(narrator)
        self._watchers: list[Callable[[Snapshot], None]] = []
        self._saved_at = clock()
        restored = self._load(editions)
        self._ever_saved = restored is not None
        self.evening = restored or self._first_evening(configured)
        self.evening.live.parts = {Courses: Courses(editions)}
        self.snapshot = take_snapshot(self.evening, self._narration.text, None)
        try:
            self._change("boot", clock(), lambda draft: self._boot(draft, configured))
        except Refused as refusal:
            if not restored:  # cards that were never saved must not be printed
                raise StorageError(str(refusal)) from None

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """Call this on the table's thread with each new snapshot. It must not block."""
        self._watchers.append(watcher)

    def today(self) -> date:
        """Safe from any thread."""
        return local_time(self.evening, self.clock(), self._chance.date()).date()

    def click(self) -> None:
        """Sound a moderator's press. Safe from any thread."""
        self._narration.click()

    def handle(self, intent: Intent, at: float | None = None) -> bool:
        """Raises Refused. False means that the table asked a question aloud instead of acting."""
        now = self.clock() if at is None else at
        self.tick(now)
        return not self._change(intent.name, now, lambda d: carry_out(d, intent)).unconfirmed

    def tick(self, at: float | None = None) -> None:
        """Do what has fallen due. After a stall, steps still get their full time, one by one."""
        now = self.clock() if at is None else at
        try:
            while (due := next_due(self.evening)) is not None and due <= now:
                self._change("time", now, keep_time)
            if (due := self._checkpoint_due()) is not None and due <= now:
                self._commit("checkpoint", Draft(self.evening, now, self._chance))
        except Refused as refusal:
            if refusal.code != "not_saved":
                self._halt("fault", now)

    def next_wake(self) -> float | None:
        times = (next_due(self.evening), self._checkpoint_due())
        return min((time for time in times if time is not None), default=None)

    def _load(self, editions: Mapping[str, EditionSteps]) -> Evening | None:
        parts = self._journal.load()
        try:
            return (
                restore(parts, {key: it.rules for key, it in editions.items()}) if parts else None
            )
        except (LookupError, TypeError, ValueError, AttributeError, IllegalMove) as error:
            raise UnreadableEvening(
                f"the saved evening is damaged ({type(error).__name__})"
            ) from None

    def _first_evening(self, configured: Settings) -> Evening:
        token = self._chance.token
        access = Access(tuple(token() for _ in range(MOST_PLAYERS)), token(), token())
        return Evening(access, configured, configured)

    def _boot(self, draft: Draft, configured: Settings) -> None:
        evening = draft.evening
        evening.settings = with_edits(evening.settings, evening.configured, configured)
        evening.configured = configured
        if evening.practising:  # it is not worth resuming
            to_lobby(draft)
        evening.step.restart(draft)
        if not evening.in_game:  # only a game keeps its pads; a new table finds them again
            evening.buttons = ()
            drop_pin(draft)  # it may be last week's
        size = len(evening.chairs)
        evening.seats = (*evening.seats[:size], *[Occupant()] * (MOST_PLAYERS - size))
        draft.live.just_booted = any(occupant.confirmed for occupant in evening.seats)
        draft.tell(Cue("box_resume" if evening.paused else "box_ready"))

    def _change(self, event: str, now: float, change: Callable[[Draft], None]) -> Draft:
        draft = Draft(self.evening, now, self._chance)
        try:
            change(draft)
            follow_up(draft)
            self._narration.time(draft)
            snapshot = take_snapshot(draft.evening, self._narration.text, self.snapshot)
        except Refused:
            raise
        except IllegalMove as illegal:
            raise Refused(illegal.rule, str(illegal)) from None
        except BadInput as bad:
            raise Refused("bad_request", str(bad)) from None
        except Exception as error:
            log_failure("a change to the table", error)
            raise Refused("fault") from None
        if self._commit(event, draft) and draft.evening.live.conditions.get("storage"):
            draft.live.conditions = draft.live.conditions | {"storage": None}
            snapshot = take_snapshot(draft.evening, self._narration.text, self.snapshot)
        self._publish(draft, snapshot)
        return draft

    def _commit(self, event: str, draft: Draft) -> bool:
        """Whether anything was written."""
        evening, now = draft.evening, draft.now
        if event == "checkpoint":
            parts = clock_part(evening, now)
        else:
            parts = changed_parts(self.evening if self._ever_saved else None, evening, now)
        if not parts:
            return False
        try:
            self._journal.commit(event, parts, draft.finished)
        except StorageError as error:
            self._halt("storage", now, str(error))
            raise Refused("not_saved", f"the box cannot save: {error}") from None
        self._ever_saved = True
        if "clock" in parts:
            self._saved_at = now
        return True

    def _halt(self, why: str, now: float, storage: str | None = None) -> None:
        """Pause on the last saved state, which needs no commit."""
        draft = Draft(self.evening, now, self._chance)
        evening = draft.evening
        draft.keep(Handovers(), Loans(), Pairing())
        draft.live.notices = ()
        cues = [Cue("trouble_storage")] if storage else []
        if storage:
            if not evening.live.conditions.get("storage"):
                log.error("cannot save: %s", storage)
            draft.live.conditions = draft.live.conditions | {"storage": storage}
        if evening.in_play or evening.timer:
            draft.pause(why, *cues)
        elif cues:
            draft.cut()
            draft.tell(*cues)
        self._narration.time(draft)
        self._publish(draft, take_snapshot(evening, self._narration.text, self.snapshot))

    def _publish(self, draft: Draft, snapshot: Snapshot) -> None:
        if draft.evening.live.speech is not self.evening.live.speech:
            self.speeches.append(draft.evening.live.speech)
        self.evening, self.snapshot = draft.evening, snapshot
        for watcher in self._watchers:
            try:
                watcher(snapshot)
            except Exception as error:
                log_failure("a watcher of the table", error)
        self._narration.perform(draft)  # last, as the voice's threads would hold up the phones

    def _checkpoint_due(self) -> float | None:
        # Only a speech keeps its time left; a window restarts after a boot.
        evening = self.evening
        running = evening.step.is_speech and not evening.paused
        return self._saved_at + CHECKPOINT_SECONDS if running else None
