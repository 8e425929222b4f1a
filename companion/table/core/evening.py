"""The evening, its present step, and a draft of its next change. Each is made of the others."""

from collections.abc import Callable, MutableSequence, Sequence
from copy import copy
from datetime import datetime
from enum import Flag, auto
from secrets import SystemRandom, token_urlsafe
from typing import Any, ClassVar, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from companion.rules import MOST_PLAYERS, Call, Game, Move, RoleKey

from .cues import BEAT, CLOSE_EYES, OPEN_EYES, SOUNDS, Cue, as_said_at
from .live import Link, Live, Notice, Timer, Window, passed
from .play import Play
from .ports import Finished
from .requests import Request, SenderKind
from .seats import Access, Occupant
from .settings import Input, Settings
from .tasks import Asked, ConsoleTask, Expulsion, Need, Retreat, Task

NOTICE_SECONDS = 12
SETTLE_SECONDS = 2  # for eyes to close, or for news to sink in

Part = TypeVar("Part", bound=Struct)


class Stage(Flag):
    BETWEEN_GAMES = auto()
    SETTING_UP = auto()
    IN_PLAY = auto()
    OVER = auto()
    NO_GAME = BETWEEN_GAMES | SETTING_UP
    IN_GAME = IN_PLAY | OVER
    ANY = NO_GAME | IN_GAME


STEPS: dict[str, type["Step"]] = {}  # by kind, so that a saved one can be read back


class Step(Struct, frozen=True, kw_only=True):
    """One thing that the table does. A subclass overrides only where it differs."""

    kind: ClassVar[str]  # its name in views and in the journal
    stage: ClassVar[Stage] = Stage.IN_PLAY
    eyes_closed: ClassVar[bool] = False
    opens_eyes: ClassVar[bool] = False
    shows_clock: ClassVar[bool] = False
    is_speech: ClassVar[bool] = False  # its time runs down by itself, and outlasts a restart
    runs_fixed: ClassVar[bool] = False  # a moderator who narrates starts it, and cannot end it
    between_moves: ClassVar[bool] = False  # players have a moment to look at their papers

    id: int = 1
    cues: tuple[Cue, ...] = ()

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            assert STEPS.setdefault(cls.kind, cls) is cls, f"two steps are called {cls.kind}"

    # What is said, and for how long.

    def lines(self, evening: "Evening") -> Sequence[Cue]:
        """Asked once, as it begins, and kept in `cues`."""
        return self.cues

    def seconds(self, evening: "Evening") -> float | None:
        """Counted from the end of its lines. None waits for someone."""
        return None

    def begin(self, draft: "Draft") -> None:
        if not draft.evening.paused:
            draft.say(*self.cues)

    def end(self, draft: "Draft") -> None:
        """Finish with what it has, and begin the next step."""

    # What everyone may see.

    @property
    def seat(self) -> int | None:
        """The speaker, inviter, shooter or candidate."""
        return None

    @property
    def other(self) -> int | None:
        """The guest or target."""
        return None

    def waiting(self, evening: "Evening") -> list[int]:
        """The seats that the table is told it waits for."""
        return []

    def shown(self, evening: "Evening") -> dict[str, Any]:
        """Its other public facts."""
        return {}

    # What it asks of each seat, and of the console.

    def task(self, evening: "Evening", seat: int) -> Task | None:
        return None

    def task_at_console(self, evening: "Evening", seat: int) -> Task | None:
        """What the moderator may enter for this seat."""
        return self.task(evening, seat)

    def console_task(self, evening: "Evening") -> ConsoleTask:
        return {}

    def signs(self, evening: "Evening") -> list[tuple[int, str]]:
        """Whom the moderator should watch, and for what. Whoever is awake can see his console."""
        return []

    def asked(self, evening: "Evening", seat: int) -> Asked:
        return Asked.PRESS

    def need(self, seat: int) -> Need | None:
        """What it wants of this seat's phone. It rests on public facts alone."""
        return None

    def gathers_ready(self, evening: "Evening") -> bool:
        """Whether a shot or a vote comes next, so that phones are made ready during it."""
        return False

    def hides_papers(self, seat: int) -> bool:
        return False

    def has_begun(self, seat: int) -> bool:
        """Whether it is part of this seat's turn."""
        return False

    # What time, a pause and a restart do.

    def due(self, evening: "Evening") -> list[float | None]:
        """When `keep_time` has something to do."""
        return [evening.timer.ends if evening.timer else None]

    def keep_time(self, draft: "Draft") -> None:
        if (timer := draft.evening.timer) and passed(timer.ends, draft.now):
            self.time_out(draft)

    def time_out(self, draft: "Draft") -> None:
        self.end(draft)

    def after_change(self, draft: "Draft") -> None:
        """After every change to the evening, whatever made it."""

    def awaits_phones(self) -> bool:
        """Whether it ends only once every phone has reported."""
        return False

    def signalling(self, evening: "Evening") -> bool:
        """Whether eyes that opened now would see a raised hand, or who is awake."""
        return False

    def held_by(self, pause: str, request: Request) -> bool:
        """Whether this pause refuses a press for a seat. The moderator may still enter answers."""
        return request.by is SenderKind.SEAT

    def restate(self, draft: "Draft") -> None:
        """After a pause, or on Repeat. Eyes are closed again, and their time begins again."""
        if self.eyes_closed:
            draft.rewind_timer()
            draft.say(*CLOSE_EYES, BEAT, BEAT)
        draft.say(*self.lines_again(draft.evening))

    def lines_again(self, evening: "Evening") -> Sequence[Cue]:
        return [cue for cue in self.cues if cue.key not in SOUNDS]

    def restart(self, draft: "Draft") -> None:
        """After a power cut. A step of a game has come back paused."""

    # What the moderator's buttons do.

    def needs_moderator(self) -> bool:
        """Whether Next is refused at a table with no moderator, where a player holds the button."""
        return self.eyes_closed

    def next(self, draft: "Draft", request: Request) -> None:
        draft.cut()
        self.end(draft)

    def retreat(self) -> Retreat | None:
        """What Back drops of a move that is under way. With None it drops the last move."""
        return None

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.AFTER

    def recount(self, draft: "Draft") -> None:
        """Somebody whom it waited for is no longer waited for."""

    def wrap_up(self, draft: "Draft") -> None:
        """The game is being called: record what has already happened."""

    def unfinished(self, game: Game) -> Call:
        """The call that breaks it off, so that the story can say what was left undone."""
        return Call()


class Lobby(Step, frozen=True):
    kind = "lobby"
    stage = Stage.BETWEEN_GAMES


class Evening(Struct):
    """Everything that the table remembers."""

    access: Access
    settings: Settings
    configured: Settings  # what the settings file said when it was last read or written
    number: int = 1
    seats: tuple[Occupant, ...] = (Occupant(),) * MOST_PLAYERS
    pads: tuple[tuple[str, int], ...] = ()  # each number pad, and its seat
    buttons: tuple[int, ...] = ()  # the seats with a two-button pad
    friendly: bool = False  # the game in play, or the next one, earns no points
    narrated: bool = False  # the moderator has chosen to say the lines himself
    last_deal: str = ""  # when, in ISO 8601
    last_told: str = ""  # the time that a phone told, saved once a day
    practised: int = 0  # the number of the last evening that had a practice
    play: Play | None = None
    step: Step = field(default_factory=Lobby)
    timer: Timer | None = None
    paused: str | None = None  # why: "asked", "boot", "target", "storage" or "fault"
    live: Live = field(default_factory=Live)

    @property
    def dealt(self) -> Play:
        assert self.play, "no game is dealt"
        return self.play

    @property
    def game(self) -> Game:
        return self.dealt.game

    @property
    def practising(self) -> bool:
        return bool(self.play and self.play.practice)

    @property
    def in_game(self) -> bool:
        return self.step.stage is Stage.IN_PLAY or self.step.stage is Stage.OVER

    @property
    def in_play(self) -> bool:
        return self.step.stage is Stage.IN_PLAY

    @property
    def eyes_closed(self) -> bool:
        return self.step.eyes_closed and not self.paused

    @property
    def chairs(self) -> range:
        """All round the table, whether or not they were dealt in."""
        return range(1, max(self.settings.players, self.game.seats[-1] if self.in_game else 0) + 1)

    @property
    def numbers(self) -> Sequence[int]:
        """Tonight's seats. In a game they skip any chair that was empty at the deal."""
        return self.game.seats if self.in_game else self.chairs

    @property
    def moderated(self) -> bool:
        return self.dealt.moderated if self.in_game else self.settings.moderated

    @property
    def console_trusted(self) -> bool:
        return self.moderated and self.access.trusted

    @property
    def take(self) -> int:
        """The number of moves is public, so a line's wording may follow it."""
        return len(self.play.sheet.moves) if self.play else 0

    def call(self, key: str, seat: int) -> Cue:
        """A line that calls a player by seat and name."""
        return Cue(key, seat, self.occupant(seat).name, take=self.take)

    def occupant(self, seat: int) -> Occupant:
        return self.seats[seat - 1]

    def link(self, seat: int) -> Link:
        return self.live.links[seat - 1]

    def part(self, kind: type[Part]) -> Part:
        """A feature's own state, which lasts while the box is on."""
        kept = self.live.parts.get(kind)
        return kept if isinstance(kept, kind) else kind()

    def is_taken(self, seat: int) -> bool:
        """Where nobody scans a card, a deal fills chairs with nobody in particular."""
        occupant = self.occupant(seat)
        unnamed = occupant == Occupant(confirmed=True) and self.settings.input is not Input.PHONES
        return occupant.confirmed and not unnamed

    def is_in(self, seat: int) -> bool:
        return not self.in_game or (seat in self.game.seats and self.game.player(seat).in_game)


class Chance(Struct, frozen=True):
    """All that is not a function of the intents and the clock."""

    shuffle: Callable[[MutableSequence[RoleKey]], None] = field(default=SystemRandom().shuffle)
    token: Callable[[], str] = lambda: token_urlsafe(16)
    date: Callable[[], str] = lambda: datetime.now().astimezone().isoformat(timespec="seconds")


class Draft:
    """A change to the evening that nobody has seen or heard yet, because it is not saved."""

    def __init__(self, evening: Evening, now: float, chance: Chance) -> None:
        # Everything below these three is frozen, so the saved evening cannot be touched.
        self.evening = copy(evening)
        self.evening.live = self.live = copy(evening.live)
        self.live.window = copy(evening.live.window)
        self.now = now
        self.chance = chance
        self.cues: list[Cue] = []
        self.cuts_speech = False
        self.firm = False  # whether these cues must be heard to their end
        self.in_full = False  # whether they are said in full, even if they were heard before
        self.finished: Finished | None = None
        self.unconfirmed = False

    def make(self, move: Move) -> None:
        self.evening.play = self.evening.dealt.after(move)

    def change_play(self, **changes: Any) -> None:
        self.evening.play = replace(self.evening.dealt, **changes)

    def change_sheet(self, **changes: Any) -> None:
        self.change_play(sheet=replace(self.evening.dealt.sheet, **changes))

    def change_access(self, **changes: Any) -> None:
        self.evening.access = replace(self.evening.access, **changes)

    def change_occupant(self, seat: int, **changes: Any) -> None:
        seats = list(self.evening.seats)
        seats[seat - 1] = replace(seats[seat - 1], **changes)
        self.evening.seats = tuple(seats)

    def change_links(self, seats: Sequence[int], **changes: float) -> None:
        links = enumerate(self.live.links, 1)
        self.live.links = tuple(replace(it, **changes) if s in seats else it for s, it in links)

    def keep(self, *parts: Struct) -> None:
        """Replace these features' own state."""
        self.live.parts = {**self.live.parts, **{type(part): part for part in parts}}

    def cut(self) -> None:
        self.cuts_speech = True

    def say(self, *cues: Cue) -> None:
        self.cues += cues

    def tell(self, *cues: Cue, speaker: int | None = None) -> None:
        """Say something beside the step. It stays on the screens a while, even if it is cut."""
        self.say(*cues)
        notice = Notice(cues, self.now + NOTICE_SECONDS, speaker)
        self.live.notices = (*self.live.notices[-2:], notice)

    def insist(self, *cues: Cue, speaker: int | None = None) -> None:
        """Tell the table what nobody may keep from it. In a game, no press can cut this short."""
        self.tell(*cues, speaker=speaker)
        self.firm = self.firm or self.evening.in_game

    def enter(self, step: Step) -> None:
        evening = self.evening
        cues = as_said_at(evening.settings.input, tuple(step.lines(evening)))
        seconds = step.seconds(evening)
        if step.stage is not Stage.IN_PLAY:
            evening.paused = None
        if evening.step.eyes_closed and not (step.eyes_closed or step.opens_eyes):
            self.lower_hands()
            self.say(*OPEN_EYES)
            self.in_full = True  # nobody expects it
        evening.step = replace(step, id=evening.step.id + 1, cues=cues)
        evening.timer = None if seconds is None else Timer(seconds, seconds)
        self.live.step_began, self.live.warned, self.live.window = self.now, False, Window()
        self.live.first_id, self.live.deadline = evening.step.id, None
        evening.step.begin(self)

    def renumber_step(self) -> None:
        """So that a doubled Next, which names the old number, is refused."""
        self.evening.step = replace(self.evening.step, id=self.evening.step.id + 1)

    def pause(self, why: str, *cues: Cue) -> None:
        if not self.evening.paused:
            self.cut()
            self.lower_hands()
            cues = (*cues, Cue("paused"))
            if self.evening.step.eyes_closed:
                cues += OPEN_EYES  # somebody has to find the button
                self.in_full = True
        self.evening.paused = why
        self._hold_timer()
        if cues:
            self.tell(*cues)

    def resume(self) -> None:
        self.evening.paused = None
        self.renumber_step()
        self.live.just_booted, self.live.notices = False, ()
        self.say(Cue("resumed"))
        self.restate()

    def end_wait_for_target(self) -> None:
        if self.evening.paused == "target":
            self.evening.paused = None

    def restate(self) -> None:
        self.cut()
        self.in_full = True
        # The fresh window would forget a clock that a raised hand has stopped.
        self.evening.timer = self.evening.timer or self.live.window.stopped
        self._hold_timer()
        self.live.window = Window()
        self.evening.step.restate(self)

    def rewind_timer(self) -> None:
        if timer := self.evening.timer:
            self.evening.timer = Timer(timer.total, timer.total)

    def lower_hands(self) -> None:
        """Before eyes open."""
        if self.evening.step.signalling(self.evening):
            self.say(Cue("thumbs_down"), BEAT)
            self.firm = True

    def _hold_timer(self) -> None:
        if self.evening.timer:
            self.evening.timer = self.evening.timer.held(self.now)
