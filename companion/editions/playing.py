"""What an edition's `tactics.py` tells a bot about its own steps."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.table import Task

if TYPE_CHECKING:
    from companion.rules.odds import Odds

Plan = tuple[str, dict[str, object]]  # an intent and its arguments


class Tactics(Struct, frozen=True):
    own_knowledge: Any = None  # the type of what the edition's `own_knowledge` gives
    # By the step's kind. In the practice a bot has no odds.
    steps: Mapping[str, Callable[[Task, "Odds | None", Random], Plan | None]] = {}
