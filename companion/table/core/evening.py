"""Everything that the table remembers. Its parts are immutable, so a shallow copy is a draft."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field, structs
from msgspec.structs import replace

from companion.editions import EDITIONS
from companion.rules import MOST_PLAYERS, Edition, Game, Move, Sheet, as_written, play

from .conditions import Conditions
from .cues import Cue
from .practice import Practice
from .settings import Input, Settings
from .step import IN_GAME, Kind, Step, Timer
from .window import Window

MODERATOR_PAD = 0


class Occupant(Struct, frozen=True):
    name: str = ""
    browser: str = ""  # a digest of the holder's cookie; empty with no phone
    confirmed: bool = False
    bot: bool = False


class Access(Struct, frozen=True):
    cards: tuple[str, ...]
    console_key: str
    assistant_key: str
    console: str = ""
    assistant: str = ""
    trusted: bool = True  # false for a console paired by the button mid-game
    printed_for: str = ""  # the address on the printed cards
    lent: tuple[str, ...] = ()  # browsers that were lent, until their owners take them back
    house: str = ""  # the house phone, where it is not the console's
    house_key: str = ""  # for one to pair with, once


class LostSpeech(NamedTuple):
    seat: int
    round: int  # in which the seat's turn has no speech


class Play(Struct, frozen=True):
    """A dealt game. Its games know seats by their chairs; its sheet counts them with no gap."""

    sheet: Sheet
    games: tuple[Game, ...]  # at the deal, and after each move
    moderated: bool
    recognition_held: bool = False
    announcements_told: int = 0
    date_guessed: bool = False  # no phone had told the time by the deal
    to_expel: tuple[int, ...] = ()  # once the move in hand is done
    practice: Practice | None = None  # the deal is then a dummy
    silenced: tuple[LostSpeech, ...] = ()
    looks_owed: tuple[int, ...] = ()  # have had a talk on the house phone, and no look since

    @property
    def game(self) -> Game:
        return self.games[-1]

    def after(self, move: Move) -> "Play":
        sheet = replace(self.sheet, moves=(*self.sheet.moves, as_written(self.sheet, move)))
        return structs.replace(self, sheet=sheet, games=(*self.games, play(self.game, move)))


class Handover(Struct, frozen=True):
    """A seat, or the console's sight of the secrets, on its way to another browser."""

    kind: str  # "move", "lend" or "secrets"
    seat: int | None
    token: str
    name: str | None  # a substitute's
    until: float  # the end of the time to cancel; once open, of the link's life
    open: bool = False


class Need(StrEnum):
    """What a phone is borrowed for."""

    ROLE = "role"  # to see it at the deal
    MOVE = "move"  # a turn, a draw or a talk
    ANSWER = "answer"  # a shot or a vote


class Loan(Struct, frozen=True):
    seat: int
    browser: str
    need: Need | None  # None for a look at the papers
    until: float | None  # the end of such a look
    open: bool = False  # whether the borrower has left the hand-over screen
    shared: bool = False  # a visit of the shared phone


class Sharing(Struct, frozen=True):
    """The way of the phone that goes round."""

    due: tuple[int, ...] = ()  # who is to look at their papers, in order
    last: int = 0  # how far round it has come with the roles
    stopped: Kind | None = None  # the step at which it was handed back


class Notice(Struct, frozen=True):
    cues: tuple[Cue, ...]
    until: float


class Speech(Struct, frozen=True):
    id: int = 0
    cues: tuple[Cue, ...] = ()
    lang: str = "fa"
    cut: bool = False  # whether it broke off the one before
    ends: float = 0
    firm_until: float = 0  # nothing cuts it before this


class TimeTold(Struct, frozen=True):
    time: datetime  # by the console's phone, in its zone
    at: float


class LiveState(Struct, frozen=True):
    """What holds only while the box is on, and so is never saved."""

    phones: frozenset[int] = frozenset()
    pads: frozenset[str] = frozenset()
    phones_confirm: bool = False  # whether they report after each window, and time their presses
    excused: frozenset[int] = frozenset()  # cut off, and no longer waited for
    by_hand: frozenset[int] = frozenset()  # the moderator enters their answers, until eyes open
    awake: frozenset[int] = frozenset()  # have a pad, and a phone that last said it was awake
    attending: frozenset[int] = frozenset()  # those of them that were connected when eyes closed
    window: Window = Window()
    conditions: Conditions = field(default_factory=Conditions)
    handovers: tuple[Handover, ...] = ()
    loans: tuple[Loan, ...] = ()
    sharing: Sharing = Sharing()
    notices: tuple[Notice, ...] = ()
    speech: Speech = Speech()
    prompt: tuple[Cue, ...] = ()  # what a moderator who narrates has to say
    pairing_until: float | None = None
    confirming: tuple[str, int, float] | None = None  # what, after how many moves, until when
    step_began: float = 0
    next_pressed: float | None = None  # when the moderator last moved the table on
    warned: bool = False
    time_added: tuple[int, float] | None = None  # at which step, and when
    just_booted: bool = False
    time_told: TimeTold | None = None
    settings_told: Settings | None = None
    newly_bound: frozenset[str] = frozenset()


class Evening(Struct):
    access: Access
    settings: Settings
    configured: Settings  # what the settings file said at the last start
    number: int = 1
    seats: tuple[Occupant, ...] = (Occupant(),) * MOST_PLAYERS
    pads: tuple[tuple[str, int], ...] = ()  # each number pad, and its seat
    buttons: tuple[int, ...] = ()  # the seats with a two-button pad
    friendly: bool = False  # the game in play, or the next one, earns no points
    narrated: bool = False  # the moderator has chosen to say the lines himself
    last_deal: str = ""  # when, in ISO 8601
    practised: int = 0  # the number of the last evening that had a practice
    play: Play | None = None
    step: Step = field(default_factory=Step)
    timer: Timer | None = None
    paused: str | None = None  # why: "asked", "boot", "target", "storage" or "fault"
    live: LiveState = field(default_factory=LiveState)

    @property
    def dealt(self) -> Play:
        assert self.play, "no game is dealt"
        return self.play

    @property
    def game(self) -> Game:
        return self.dealt.game

    @property
    def edition(self) -> Edition:
        """Of the game in play, or else of the next."""
        return self.game.edition if self.in_game else EDITIONS[self.settings.edition]

    @property
    def practising(self) -> bool:
        return bool(self.play and self.play.practice)

    @property
    def in_game(self) -> bool:
        return self.step.kind in IN_GAME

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

    def occupant(self, seat: int) -> Occupant:
        return self.seats[seat - 1]

    def is_taken(self, seat: int) -> bool:
        """Where nobody scans a card, a deal fills chairs with nobody in particular."""
        occupant = self.occupant(seat)
        unnamed = occupant == Occupant(confirmed=True) and self.settings.input is not Input.PHONES
        return occupant.confirmed and not unnamed

    def is_in(self, seat: int) -> bool:
        return not self.in_game or (seat in self.game.seats and self.game.player(seat).in_game)
