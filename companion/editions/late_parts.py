"""The parts of an edition's folder that a table starts without, loaded at their first use."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from companion.rules import Edition, Evidence

from .playing import Tactics
from .telling import OwnStory

if TYPE_CHECKING:
    from companion.rules.odds import Odds


def odds_from(evidence: Evidence) -> "Odds":
    from companion.rules.odds import Odds

    return Odds(_part(evidence.edition, "facts").FACTS, evidence)


def own_story(edition: Edition) -> OwnStory:
    story: OwnStory = _part(edition, "story").STORY
    return story


def own_tactics(edition: Edition) -> Tactics:
    tactics: Tactics = _part(edition, "tactics").TACTICS
    return tactics


def _part(edition: Edition, name: str) -> ModuleType:
    return import_module(f"{__package__}.{edition.key}.{name}")
