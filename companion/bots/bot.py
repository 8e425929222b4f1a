"""What a bot does next, given what its phone would show."""

from random import Random
from typing import NamedTuple

from msgspec import Struct

from companion.editions import CLASSIC, EDITIONS
from companion.rules import NO_SIDE, Edition, Side, Trait, move_name
from companion.table import GameView, PublicView, SeatView, Secret, Task


class PlannedIntent(NamedTuple):
    intent: str
    args: dict[str, object]


def _plan(intent: str, **args: object) -> PlannedIntent:
    return PlannedIntent(intent, args)


def _practise(kind: str, task: Task, chance: Random) -> PlannedIntent | None:
    """In the practice a bot has no role, and so nobody to spare."""
    if kind == "ballot" and task["press"] is None:
        return _plan("press", yes=chance.random() < 0.5)
    if kind == "ticks" and task["ticked"] is None:
        return _plan("tick", seats=[chance.choice(task["candidates"])], yes=True)
    if kind == "guess" and not task["guess"]:
        target, role = chance.choice(task["suspects"]), chance.choice(task["roles"])
        return _plan("guess", target=target, role=role)
    return None


class Bot(Struct):
    """The same seed and views give the same plans, however often it is asked."""

    seed: int
    _known: Secret | None = None  # remembered, as there is no peeking in a talk
    _edition: Edition = CLASSIC

    @property
    def _secret(self) -> Secret:
        assert self._known, "a seat has its secret at every step but its own talk"
        return self._known

    def planned(self, public: PublicView, private: SeatView) -> PlannedIntent | None:
        self._known = private["secret"] or self._known
        self._edition = EDITIONS[public["edition"]]
        task, step, game = private["task"], public["step"], public["game"]
        if not task or not game or public["paused"] not in (None, "target"):
            return None
        chance = Random(f"{self.seed} {private['seat']} {step['id']}")
        if public["practice"] and (dummy := _practise(step["kind"], task, chance)):
            return dummy
        match step["kind"]:
            case "roles" | "ready" if private["seat"] in step["waiting"]:
                return _plan("ready")
            case "turn":
                return self._take_turn(game, task, chance)
            case _ if "targets" in task:
                return _plan("shoot", target=self._suspect(task["targets"], chance))
            case "talk":
                return self._talk(private["seat"], task, chance)
            case "name_doctor" if not task["named"]:
                return _plan("name_doctor", doctor=chance.choice([*task["seats"], None]))
            case "doctor" if task["press"] is None:
                return _plan("press", yes=chance.random() < 0.3)
            case "guess" if not task["guess"]:
                return self._accuse(task, chance)
            case "plea":
                return _plan("finish")
            case "ballot" if task["press"] is None and step["seat"]:
                return _plan("press", yes=self._against(step["seat"], public, game, chance))
            case "ticks" if task["ticked"] is None:
                seats = [s for s in task["candidates"] if self._against(s, public, game, chance)]
                return _plan("tick", seats=seats, yes=True)
        return None

    def _take_turn(self, game: GameView, task: Task, chance: Random) -> PlannedIntent:
        so_far = {event["event"] for event in game["history"]}
        guests, targets = task["invite"]["seats"], task["shoot"]["seats"]
        if guests and ("talk" not in so_far or chance.random() < 0.25):
            return _plan("invite", guest=self._suspect(guests, chance))
        # One shot cannot kill the pilot, so a game always reaches its first vote.
        eager = "shot" not in so_far or ("vote" in so_far and chance.random() < 0.4)
        if "guess" in map(move_name, self._edition.moves) and "guess" not in so_far:
            eager = False  # a shot would cancel the night, and many games would never have one
        if targets and self._secret["armed"] and eager:
            return _plan("draw")
        return _plan("finish")

    def _talk(self, seat: int, task: Task, chance: Random) -> PlannedIntent | None:
        known = self._known  # none after a restart in mid-talk
        if task["proposer"] not in (None, seat):
            return _plan("agree", yes=True)
        if not task["inviter"] and task["asked"] and not task["answered"]:
            if not known or Trait.LIES in known["traits"]:
                return _plan("answer", role=chance.choice(self._edition.identities))
            told = known.get(self._edition.identity_kind) or NO_SIDE
            return _plan("answer", role=told)
        if task["proposer"] or seat in task["returned"]:
            return None
        if not task["inviter"]:
            return _plan("return") if task["returned"] else None
        if not task["answered"]:
            return None if task["asked"] else _plan("ask")
        if task["gun"] is None:
            return _plan(
                "gun", want="give" if known and Trait.PRINCIPAL in known["traits"] else "take"
            )
        return _plan("return")

    def _accuse(self, task: Task, chance: Random) -> PlannedIntent:
        """Every bot answers, as every player is asked to."""
        if chance.random() < 0.3:
            return _plan("guess")
        side = self._secret["side"]
        roles = [role for role in task["roles"] if self._edition.cast[role].side != side]
        target = self._suspect(task["suspects"], chance)
        return _plan("guess", target=target, role=chance.choice(roles))

    def _friends(self) -> set[int]:
        secret = self._secret
        friends = {seat for seen in secret["seen"] if seen["allies"] for seat in seen["seats"]}
        for talk in secret["talks"]:
            claimed = talk["claim"] and self._edition.side_of(talk["claim"])
            if talk["gun"] or (claimed and claimed == secret["side"]):
                friends.add(talk["other"])
        return friends

    def _suspect(self, seats: list[int], chance: Random) -> int:
        spared = self._friends() | {seat for seen in self._secret["seen"] for seat in seen["seats"]}
        return chance.choice([seat for seat in seats if seat not in spared] or seats)

    def _against(self, candidate: int, public: PublicView, game: GameView, chance: Random) -> bool:
        if candidate in self._friends():
            return False
        # Bots cannot argue, so they share a hunch that anyone could work out from the round.
        seats = [seat["seat"] for seat in public["seats"] if seat["in"]]
        hunch = Random(f"{self.seed} {game['round']}").choice(seats)
        wary = 0.25 if self._secret["side"] == Side.GESTAPO else 0.1
        return chance.random() < (0.75 if candidate == hunch else wary)
