"""The page that teaches the game, as this café plays it tonight."""

from flask import Blueprint, Response
from msgspec import Struct
from msgspec.structs import asdict

from companion.editions import EDITION_STEPS, ENDINGS
from companion.rules import NO_SIDE, Edition, HouseRules
from companion.server import context
from companion.server.text.wording import in_edition, language, phrase, words
from companion.table import CUSTOMS, Timers

from .side_pages import render_side_page

blueprint = Blueprint("rules", __name__)


class Section(Struct, frozen=True):
    main: tuple[str, ...]
    finer: tuple[str, ...]  # all rulings, folded away unless the café has changed one


# Each is a `rule_` phrase. One named after a house rule has a `_house` wording too, and one
# that a single edition has is worded for that edition alone.
SECTIONS = {
    "cast": Section(
        ("principals", "one_bullet", "gun_left"), ("guns_hidden", "doctor_side", "customers")
    ),
    "first": Section(("introduce", "no_hints", "agents", "shown"), ("no_hints_ever",)),
    "turn": Section(("order", "speak", "invite", "shoot", "expel"), ("opener",)),
    "talk": Section(
        ("coffee", "talks", "ask", "arm", "arm_pilot", "truce"),
        ("truce_guest", "any_lie", "arm_empty", "no_reason"),
    ),
    "shot": Section(
        ("draw", "guess", "fate", "only_verdict", "pilot_shoots"),
        ("guess_anyone", "always_asked", "vest_spent", "pilot_misses"),
    ),
    "night": Section(("night", "night_guess", "night_how"), ("night_fixed",)),
    "vote": Section(
        ("announce", "ballot", "half", "most", "nobody"),
        ("reveal", "announce_customer", "tallies"),
    ),
    "winning": Section(
        ("wipe_out", "rescue_out", "pilot_killed", "last_of_side", "head_count"),
        (
            *("last_stand", "doctor_counts", "no_side", "parity", "pilot_expelled"),
            *("quiet_rounds", "called", "bullets_out"),
        ),
    ),
}
OTHER_WINS = ("parity", "pilot_expelled")  # house rules that belong in the shortest telling too
RULINGS = {"one_bullet", "talks", "only_verdict", "most", "rescue_out"}.union(
    *(section.finer for section in SECTIONS.values())
)


class Rule(Struct, frozen=True):
    key: str
    text: str
    source: str  # "tradition", "ruling" or "house"


@blueprint.get("/rules")
def page() -> Response:
    overview, lang = context.snapshot().overview, language()
    edition = overview.edition
    house = overview.house_rules
    timers, changed = _seconds(overview.settings.timers), house.departures()

    def in_force(key: str) -> str:
        """A phrase that a house rule would make untrue has an `_under_` wording for that rule.

        So has one that a way of voting would.
        """
        wordings = (f"{key}_under_{name}" for name in (*changed, overview.settings.vote))
        return next((other for other in wordings if other in words("rules", lang)), key)

    def say(key: str) -> str:
        name = in_edition(f"rules.{in_force(key)}", edition)
        return phrase(lang, name, quiet_rounds=house.quiet_rounds, **timers)

    def rule(key: str) -> Rule:
        wording, source = key, "ruling" if key in RULINGS else "tradition"
        if key in changed:
            never = key == "quiet_rounds" and not house.quiet_rounds
            wording, source = f"{key}_{'never' if never else 'house'}", "house"
        elif in_force(f"rule_{key}") != f"rule_{key}":
            source = "house"
        return Rule(key, say(f"rule_{wording}"), source)

    sections = {
        name: (
            [rule(key) for key in (*it.main, *(key for key in it.finer if key in changed))],
            [rule(key) for key in it.finer if key not in changed],
        )
        for name, it in _sections(edition).items()
    }
    if customs := overview.settings.customs:
        sections["customs"] = [Rule(key, say(f"rule_{key}"), "house") for key in customs], []
    dealt = edition.roles(len(overview.numbers))
    return render_side_page(
        "rules/rules.html",
        sections=sections,
        cards=[
            (role, part.side or NO_SIDE, dealt.count(role)) for role, part in edition.cast.items()
        ],
        fates=edition.fates,
        in_force=say,
        edition=edition.key,
        other_wins=[rule(key) for key in OTHER_WINS if key in changed],
        house_rules=[
            rule(key) for key in asdict(HouseRules()) if key not in edition.lacks_house_rules
        ],
        players=len(dealt),
        moderated=overview.moderated,
        timers={k: v for k, v in timers.items() if k in customs or k not in CUSTOMS},
        customs=customs,
        usual_timers=_seconds(Timers()),
    )


def _sections(edition: Edition) -> dict[str, Section]:
    """Without the rules that this edition does not have."""
    lacked = {*edition.lacks_house_rules, *(set(ENDINGS) - edition.endings.keys())}

    own = EDITION_STEPS[edition.key].page_rules

    def kept(shared: tuple[str, ...]) -> tuple[str, ...]:
        keys = [key for before in shared for key in (before, own.get(before)) if key]
        wordings = {key: in_edition(f"rules.rule_{key}", edition).split(".")[1] for key in keys}
        return tuple(k for k in keys if k not in lacked and wordings[k] in words("rules", "en"))

    sections = {name: Section(kept(it.main), kept(it.finer)) for name, it in SECTIONS.items()}
    return {name: section for name, section in sections.items() if section.main}


def _seconds(timers: Timers) -> dict[str, float]:
    """Whole seconds lose their ".0"."""
    return {key: int(time) if time % 1 == 0 else time for key, time in asdict(timers).items()}
