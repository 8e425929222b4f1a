"""The parts of an edition's folder that a table starts without, loaded at their first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.rules import Evidence

if TYPE_CHECKING:
    from companion.rules.odds import Odds


def odds_from(evidence: Evidence) -> "Odds":
    from companion.rules.odds import odds

    return odds(import_module(f"{__package__}.{evidence.edition.key}.facts").FACTS, evidence)
