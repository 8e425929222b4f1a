"""The editions that the box plays, by the key that sheets and settings store."""

from companion.table import LINES as TABLE_LINES
from companion.table import SEAT_LINES as TABLE_SEAT_LINES

from .balance import measured_balance
from .classic import CLASSIC, ESSENTIAL_LINES, ClassicSteps
from .late_parts import odds_from, own_story, own_tactics
from .reinhart import REINHART, ReinhartSteps, nameable_roles
from .roles import Role
from .telling import Account, Sentence

EDITION_STEPS = {steps.rules.key: steps for steps in (ClassicSteps(), ReinhartSteps())}
EDITIONS = {key: steps.rules for key, steps in EDITION_STEPS.items()}
ENDINGS = tuple(dict.fromkeys(key for edition in EDITIONS.values() for key in edition.endings))
# What is typed on a pad after the seat, to guess a role.
ROLE_NUMBERS = {role: number for number, role in enumerate(nameable_roles(REINHART), 1)}

# Every line that the box can say.
SEAT_LINES = TABLE_SEAT_LINES | {
    key: meaning for steps in EDITION_STEPS.values() for key, meaning in steps.seat_lines.items()
}
LINES = {
    **TABLE_LINES,
    **SEAT_LINES,
    **{key: text for steps in EDITION_STEPS.values() for key, text in steps.plain_lines.items()},
    **{f"ending_{ending}": f"why the game is over: {ending}" for ending in ENDINGS},
    **{
        f"{edition.identity_kind}_{identity}": f"the {edition.identity_kind} {identity}, alone"
        for edition in EDITIONS.values()
        for identity in edition.identities
    },
}

__all__ = [
    "CLASSIC",
    "EDITIONS",
    "EDITION_STEPS",
    "ENDINGS",
    "ESSENTIAL_LINES",
    "LINES",
    "ROLE_NUMBERS",
    "SEAT_LINES",
    "Account",
    "Role",
    "Sentence",
    "measured_balance",
    "odds_from",
    "own_story",
    "own_tactics",
    "reinhart",
]
