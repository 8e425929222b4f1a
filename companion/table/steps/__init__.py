"""The steps that every edition has."""

from .choices import check_turn, others
from .closed_eyes import Close, Open, Ready, first_step_of, ready_ahead, watch_readiness
from .news import News, Over, Story, Verdict, expel, who_leaves
from .order import StandardOrder
from .readiness import Roles
from .recognition import Look
from .shot import Aim, Shot
from .speech import WARNING_SECONDS, SpeechStep
from .talk import Talk
from .turn import Turn
from .vote import Vote

__all__ = [
    "WARNING_SECONDS",
    "Aim",
    "Close",
    "Look",
    "News",
    "Open",
    "Over",
    "Ready",
    "Roles",
    "Shot",
    "SpeechStep",
    "StandardOrder",
    "Story",
    "Talk",
    "Turn",
    "Verdict",
    "Vote",
    "check_turn",
    "expel",
    "first_step_of",
    "others",
    "ready_ahead",
    "watch_readiness",
    "who_leaves",
]
