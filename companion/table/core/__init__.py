"""What every step and feature is built on: the evening, a draft of it, and the base steps."""

from .conditions import Conditions
from .course import Course, Courses, Drill, EditionSteps, Entry, course_of, edition_of, go_on
from .cues import BEAT, CLOSE_EYES, OPEN_EYES, SOUNDS, Cue, first_few
from .dating import local_time
from .evening import SETTLE_SECONDS, STEPS, Chance, Draft, Evening, Hidden, Lobby, Stage, Step
from .intents import Spec, confirmed, intent, intents_of, player_intent, read_seat, step_intent
from .lesson import Panel, Slide, Terms, panel, quiet_rounds_cue, said
from .lines import LINES, NUMBER_LINES, NUMBERS, SEAT_LINES
from .live import Speech, Timer, TimeTold, passed
from .lost_speeches import broken_off, is_silent, next_speech, owed
from .names import LONGEST_NAME, name_key, name_order, tidy_name
from .occasion import OCCASIONS, Answer, Occasion, OccasionStep
from .play import Play
from .ports import Finished, Journal, Narrator, StorageError, UnreadableEvening
from .presets import PRESETS, measured_minutes
from .prompt import left_to_the_box, next_starts_step, prompted, reads_prompt, waits_for_moderator
from .question import SecretQuestion
from .reach import (
    by_hand,
    can_vote_at_once,
    needing_house_phone,
    needing_phones,
    reach,
    shared_phone,
)
from .requests import BOX, REFUSALS, Intent, Refused, Request, Sender, SenderKind
from .seats import MODERATOR, Access, Occupant, digest, matches
from .settings import (
    LANGUAGES,
    PRESET,
    SOUND,
    Input,
    Settings,
    Timers,
    Voting,
    preset_values,
    read_house_rules,
    read_settings,
)
from .tasks import Asked, ChoiceView, ConsoleTask, Expulsion, Need, Retreat, Task
from .window import WindowStep

__all__ = [
    "BEAT",
    "BOX",
    "CLOSE_EYES",
    "LANGUAGES",
    "LINES",
    "LONGEST_NAME",
    "MODERATOR",
    "NUMBERS",
    "NUMBER_LINES",
    "OCCASIONS",
    "OPEN_EYES",
    "PRESET",
    "PRESETS",
    "REFUSALS",
    "SEAT_LINES",
    "SETTLE_SECONDS",
    "SOUND",
    "SOUNDS",
    "STEPS",
    "Access",
    "Answer",
    "Asked",
    "Chance",
    "ChoiceView",
    "Conditions",
    "ConsoleTask",
    "Course",
    "Courses",
    "Cue",
    "Draft",
    "Drill",
    "EditionSteps",
    "Entry",
    "Evening",
    "Expulsion",
    "Finished",
    "Hidden",
    "Input",
    "Intent",
    "Journal",
    "Lobby",
    "Narrator",
    "Need",
    "Occasion",
    "OccasionStep",
    "Occupant",
    "Panel",
    "Play",
    "Refused",
    "Request",
    "Retreat",
    "SecretQuestion",
    "Sender",
    "SenderKind",
    "Settings",
    "Slide",
    "Spec",
    "Speech",
    "Stage",
    "Step",
    "StorageError",
    "Task",
    "Terms",
    "TimeTold",
    "Timer",
    "Timers",
    "UnreadableEvening",
    "Voting",
    "WindowStep",
    "broken_off",
    "by_hand",
    "can_vote_at_once",
    "confirmed",
    "course_of",
    "digest",
    "edition_of",
    "first_few",
    "go_on",
    "intent",
    "intents_of",
    "is_silent",
    "left_to_the_box",
    "local_time",
    "matches",
    "measured_minutes",
    "name_key",
    "name_order",
    "needing_house_phone",
    "needing_phones",
    "next_speech",
    "next_starts_step",
    "owed",
    "panel",
    "passed",
    "player_intent",
    "preset_values",
    "prompted",
    "quiet_rounds_cue",
    "reach",
    "read_house_rules",
    "read_seat",
    "read_settings",
    "reads_prompt",
    "said",
    "shared_phone",
    "step_intent",
    "tidy_name",
    "waits_for_moderator",
]
