"""What each view holds. web/types/views.d.ts says the same to the pages."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, final

from companion.rules import RoleKey, Side
from companion.table.core.conditions import Conditions
from companion.table.core.step import Kind, Purpose

Line = dict[str, str]  # a subtitle, by language


class StepView(TypedDict):
    id: int
    kind: Kind
    seat: int | None
    other: int | None
    purpose: Purpose | None
    waiting: list[int]
    ended: float | None
    at_once: bool
    silent: bool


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
    chaos: bool
    history: list[PastEvent]
    to_expel: list[int]
    outcome: OutcomeView | None


class RequestView(TypedDict):
    kind: str
    seat: int | None
    until: float


class PromptView(TypedDict):
    line: Line
    fixed: bool


class PanelView(TypedDict):
    label: str
    art: list[str]


class SlideView(TypedDict):
    key: str
    number: int
    of: int
    panels: list[PanelView]


class RegisteredView(TypedDict):
    seat: int
    asked: Kind
    about: int | None
    missed: bool
    by_hand: bool
    yes: bool | None
    seats: list[int]
    role: RoleKey | None


class PracticeView(TypedDict):
    answers: list[RegisteredView] | None  # once a drill is over


class PublicView(TypedDict):
    evening: int
    settings: Mapping[str, object]
    edition: str
    moderated: bool
    step: StepView
    paused: str | None
    eyes_closed: bool
    clock: ClockView | None
    line: Line
    notices: list[Line]
    narrated: bool
    prompt: PromptView | None
    speech: SpeechView
    speaker: bool
    seats: list[OccupantView]
    game: GameView | None
    requests: list[RequestView]
    friendly: bool
    pairing: bool
    slide: SlideView | None
    practice: PracticeView | None


class SeenView(TypedDict):
    key: str
    seats: tuple[int, ...]
    allies: bool


class GuessView(TypedDict):
    round: int
    target: int | None
    role: RoleKey | None
    hit: bool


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
    bluffed: bool
    seen: list[SeenView]
    guesses: list[GuessView]
    guesses_left: int | None
    talks: list[TalkView]


class ChoiceView(TypedDict):
    seats: list[int]
    why_not: str | None


class AccusationView(TypedDict):
    target: int | None
    role: RoleKey | None


class Task(TypedDict, total=False):
    """What a step asks of a seat. It has the keys of one of these groups."""

    ready: bool
    # A turn:
    speaking: bool
    invite: ChoiceView
    shoot: ChoiceView
    partners: list[int]
    # A draw:
    targets: list[int]
    # A talk:
    inviter: bool
    asked: bool
    answered: bool
    claim: str | None
    proposer: int | None
    giver: int | None
    gun: bool | None
    returned: list[int]
    # A target's guess:
    seats: list[int]
    guessed: bool
    guess: int | None
    # An emergency night:
    suspects: list[int]
    roles: Sequence[RoleKey]
    accusation: AccusationView | None
    # A ballot, or the question of a save:
    press: bool | None
    # A vote at once:
    candidates: list[int]
    ticked: list[int] | None


@final
class SeatView(TypedDict):
    seat: int
    lent: bool
    secret: Secret | None
    task: Task | None


@final
class HandoverView(TypedDict):
    seat: int
    handover: Literal[True]
    lent: bool


class SeatSecrets(TypedDict):
    seat: int
    role: RoleKey
    side: Side | None
    joined: bool
    saves: int
    guesses: int
    armed: bool
    vest: bool
    task: Task | None


class WatchView(TypedDict):
    seat: int
    sign: str


class AllSecrets(TypedDict):
    owner_guns: int
    entered: list[int]
    yet_to_press: list[int]
    by_hand: list[int]
    watch: list[WatchView]
    watch_from: float
    seats: list[SeatSecrets]
    night: Task | None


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
