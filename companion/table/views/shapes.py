"""What each view holds. web/types/views.d.ts says the same to the pages."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, final

from companion.rules import RoleKey, Side
from companion.table.core import Conditions, Task
from companion.table.detecting import NotebookView
from companion.table.teaching import PracticeView, SlideView

Line = dict[str, str]  # a subtitle, by language


class StepView(TypedDict):
    id: int
    kind: str
    seat: int | None
    other: int | None
    purpose: str | None
    waiting: list[int]
    ended: float | None
    at_once: bool
    silent: bool
    inviting: bool
    challengers: list[int]
    asking: list[int]


class ClockView(TypedDict):
    total: float
    left: float
    since: float | None
    warning: bool


class SpeechView(TypedDict):
    id: int
    cut: bool


_StillIn = TypedDict("_StillIn", {"in": bool})  # a keyword, which a class cannot declare


class OccupantView(_StillIn):
    seat: int
    name: str
    confirmed: bool
    bot: bool
    phone: str | None
    numpad: str | None
    buttons: bool
    warnings: int
    speeches_owed: int


class CountsView(TypedDict):
    shots: int
    talks: int
    owner_guns: int


class PastEvent(TypedDict, total=False):
    round: int
    event: str
    seat: int
    other: int
    left: list[int]
    held_by: dict[str, str]  # by seat, where a substitute has come since
    # An announcement's:
    seats: tuple[int, ...]
    identities: tuple[str, ...]
    by_name: bool
    counts: CountsView | None


class OutcomeView(TypedDict):
    winner: Side
    ending: str


class GameView(TypedDict):
    round: int
    rules: Mapping[str, object]
    identity_kind: str
    identities: tuple[str, ...]
    talks_left: int
    shots_left: int
    phase: str
    history: list[PastEvent]
    to_expel: list[int]
    bots: bool
    outcome: OutcomeView | None


class RequestView(TypedDict):
    kind: str
    seat: int | None
    until: float


class NoticeView(TypedDict):
    line: Line
    speaker: int | None


class PromptView(TypedDict):
    line: Line
    fixed: bool


class PublicView(TypedDict):
    evening: int
    settings: Mapping[str, object]
    edition: str
    moderated: bool
    step: StepView
    paused: str | None
    eyes_closed: bool
    music: str | None
    clock: ClockView | None
    line: Line
    notices: list[NoticeView]
    narrated: bool
    prompt: PromptView | None
    speech: SpeechView
    speaker: bool
    seats: list[OccupantView]
    game: GameView | None
    requests: list[RequestView]
    friendly: bool
    trial: bool
    pairing: bool
    slide: SlideView | None
    practice: PracticeView | None


class SeenView(TypedDict):
    key: str
    seats: tuple[int, ...]
    allies: bool


class TalkView(TypedDict):
    round: int
    other: int
    invited: bool
    claim: str | None
    gun: bool


class Secret(TypedDict):
    """A player's `Knowledge`."""

    role: RoleKey
    traits: tuple[str, ...]
    side: Side | None
    armed: bool
    self_saved: bool | None
    seen: list[SeenView]
    own: dict[str, Any] | None  # of the edition's own moves
    talks: list[TalkView]


class PressesView(TypedDict):
    round: int
    answers: list[dict[str, Any]]


@final
class SeatView(TypedDict):
    seat: int
    lent: bool
    secret: Secret | None
    presses: PressesView | None
    notebook: NotebookView | None
    task: Task | None
    ready_ahead: bool | None  # None unless a shot or a vote is near


class PinView(TypedDict):
    wanted: Literal["choose", "enter"]
    tries_left: int
    mistyped: bool


@final
class HandoverView(TypedDict):
    seat: int
    handover: Literal[True]
    lent: bool
    pin: NotRequired[PinView]


class SeatSecrets(TypedDict):
    seat: int
    role: RoleKey
    side: Side | None
    joined: bool
    saves: int
    own: dict[str, Any] | None
    armed: bool
    vest: bool
    task: Task | None


class WatchView(TypedDict):
    seat: int
    sign: str


class SecretEvent(TypedDict, total=False):
    round: int
    event: str
    left: list[int]
    held_by: dict[str, str]
    missed: list[tuple[int | None, list[int]]]  # each candidate, and from whom no press came
    seat: int
    other: int
    why: str  # a shot's fate, or the reason of a vote's tally
    # A talk's:
    claim: str | None
    gun: bool
    # A shot's:
    named: int | None
    doctor: int | None  # None once he is out
    save: bool
    # A vote's:
    seats: tuple[int, ...]
    against: tuple[tuple[int, tuple[int, ...]], ...]
    own: dict[str, object]  # an edition's own move, as a sheet writes it


class AllSecrets(TypedDict):
    owner_guns: int
    entered: list[int]
    yet_to_press: list[int]
    by_hand: list[int]
    watch: list[WatchView]
    watch_from: float
    seats: list[SeatSecrets]
    history: list[SecretEvent]
    task: Task | None


class ConditionsView(Conditions):
    cards_stale: bool


class LinkView(TypedDict):
    kind: str
    seat: int | None
    token: str
    name: str | None


class LackView(TypedDict):
    seat: int | None
    needs: str


class HousePhoneView(TypedDict):
    paired: bool
    key: str  # of the link that pairs one, if one is open
    stopped: bool  # the shared phone was handed back, and waits to be sent on


class UndoView(TypedDict):
    heard: str | None


@final
class ConsoleView(TypedDict):
    viewer: Literal["console"]
    trusted: bool
    just_booted: bool
    time_told: bool
    practice_due: bool
    conditions: ConditionsView
    cards: list[str]
    assistant_key: str
    has_assistant: bool
    has_pin: bool
    may_show_papers: bool
    links: list[LinkView]
    loans: list[int]
    lacks: list[LackView]
    house_phone: HousePhoneView
    undo: UndoView | None
    secrets: AllSecrets | None


@final
class AssistantView(TypedDict):
    viewer: Literal["assistant"]


PrivateView = SeatView | HandoverView | ConsoleView | AssistantView
