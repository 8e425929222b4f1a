"""The four steps of the recognition."""

from collections.abc import Collection

from companion.editions.roles import Role
from companion.rules import RoleKey
from companion.table import Evening, Look


class RecognitionDone(Look, frozen=True):
    kind = "recognition_done"
    runs_fixed = False
    says = ("recognition_done",)
    lasts = 2


class Curtis(Look, frozen=True):
    kind = "curtis"
    # A slow agent must not still be looking when the next thumbs go up.
    says = ("agents_done", "beat", "beat", "curtis")
    lasts = 8
    thumbs = (Role.DOCTOR, Role.PILOT, Role.KESSLER)
    then = RecognitionDone

    def wakes(self, evening: Evening) -> Collection[RoleKey]:
        return (Role.CURTIS,)


class AgentsAwake(Look, frozen=True):
    lasts = 6

    def wakes(self, evening: Evening) -> Collection[RoleKey]:
        return [sight.by for sight in evening.game.edition.recognition if sight.key == "kessler"]


class Kessler(AgentsAwake, frozen=True):
    kind = "kessler"
    says = ("kessler",)
    says_again = ("agents_again",)
    thumbs = (Role.KESSLER,)
    then = Curtis


class Agents(AgentsAwake, frozen=True):
    kind = "agents"
    says = ("agents",)
    then = Kessler
