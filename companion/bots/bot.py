"""What a bot does next, given what its phone would show."""

from random import Random

from msgspec import Struct

from companion.editions import EDITIONS, odds_from, own_tactics
from companion.rules import Side
from companion.rules.odds import Odds
from companion.table import PublicView, SeatView, Task

from .choices import Choices
from .seeing import evidence_in


class PlannedIntent(Struct, frozen=True):
    intent: str
    args: dict[str, object] = {}


def _plan(intent: str, **args: object) -> PlannedIntent:
    return PlannedIntent(intent, args)


class Bot:
    """The same seed and views give the same plans, however often it is asked."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        # As of its last look at its papers, which are hidden during its own talk.
        self._odds: Odds | None = None
        self._history: object = None

    def think(self, public: PublicView, private: SeatView) -> None:
        """Do the slow part of any choice now, while the table is listening to the narrator."""
        odds = self._seen(public, private)
        # A move that ends the game is shown before its ending is, and may then fit no deal.
        if odds and odds.deals:
            for seat in odds.evidence.seats:
                odds.of_side(seat, Side.RESCUE)

    def planned(self, public: PublicView, private: SeatView) -> PlannedIntent | None:
        odds, seat = self._seen(public, private), private["seat"]
        task, step = private["task"], public["step"]
        if not task or public["paused"] not in (None, "target"):
            return None
        if "ready" in task and seat in step["waiting"]:
            return _plan("ready")
        chance = Random(f"{self._seed} {seat} {step['id']}")
        if own_step := own_tactics(EDITIONS[public["edition"]]).steps.get(step["kind"]):
            intent = own_step(task, odds, chance)
            return intent and PlannedIntent(*intent)
        if not odds:
            return _blindly(public, seat, task, chance)
        choices = Choices(odds, chance, easy=public["settings"]["bots"] == "easy")
        match step["kind"]:
            case "turn" if step["asking"]:
                return _plan("grant", to=step["asking"][0], after=False)
            case "turn":
                return _take_turn(public, seat, task, choices)
            case "draw" | "aim":
                return _plan("shoot", target=choices.target(task["targets"]))
            case "talk" if step["seat"] and step["other"]:
                partner = step["other"] if task["inviter"] else step["seat"]
                gives, takes = choices.gives(partner), choices.takes()
                return _talk(seat, task, choices.claim(), gives, takes)
            case "name_doctor" if not task["named"]:
                return _plan("name_doctor", doctor=choices.doctor(task["seats"]))
            case "doctor" if task["press"] is None and step["seat"] and step["other"]:
                return _plan("press", yes=choices.saves(step["seat"], step["other"]))
            case "ballot" if task["press"] is None and step["seat"]:
                return _plan("press", yes=choices.against(step["seat"]))
            case "ticks" if task["ticked"] is None:
                return _plan(
                    "tick", seats=list(filter(choices.against, task["candidates"])), yes=True
                )
        return _speech(public, seat) if "speaking" in task else None

    def _seen(self, public: PublicView, private: SeatView) -> Odds | None:
        game = public["game"]
        if not game or public["practice"]:
            return None
        if private["secret"]:
            evidence = evidence_in(public, private["seat"], private["secret"])
            known = self._odds and self._odds.evidence.edition is evidence.edition
            self._odds = self._odds.after(evidence) if self._odds and known else odds_from(evidence)
            self._history = game["history"]
        return self._odds if game["history"] == self._history else None


def _take_turn(public: PublicView, seat: int, task: Task, choices: Choices) -> PlannedIntent:
    if choices.shot(task["shoot"]["seats"]):
        return _plan("draw")
    if guest := choices.guest(task["invite"]["seats"]):
        return _plan("invite", guest=guest)
    # Nobody knows anything in round 1, and nobody may speak about one with whom he has talked.
    spoken_of = [other for other in choices.others if other not in task["partners"]]
    if public["game"] and public["game"]["round"] > 1 and spoken_of:
        return _speech(public, seat, suspect=choices.suspect(spoken_of))
    return _speech(public, seat)


def _speech(public: PublicView, seat: int, **said: object) -> PlannedIntent:
    """The demo's bots sit as people do, whom the narrator does not speak for."""
    return _plan("bot_speech", **said) if public["seats"][seat - 1]["bot"] else _plan("finish")


def _talk(seat: int, task: Task, claim: str, gives: bool, takes: bool) -> PlannedIntent | None:
    if task["proposer"] not in (None, seat):
        return _plan("agree", yes=gives if task["giver"] == seat else takes)
    if not task["inviter"] and task["asked"] and not task["answered"]:
        return _plan("answer", role=claim)
    if task["proposer"] or seat in task["returned"]:
        return None
    if not task["inviter"]:
        return _plan("return") if task["returned"] else None
    if not task["answered"]:
        return None if task["asked"] else _plan("ask")
    if gives and task["giver"] is None:
        return _plan("gun", want="give")
    if takes and not task["gun"] and task["giver"] in (None, seat):
        return _plan("gun", want="take")
    return _plan("return")


def _blindly(public: PublicView, seat: int, task: Task, chance: Random) -> PlannedIntent | None:
    """With no papers to read: in the practice, or after a restart in the middle of its talk."""
    match public["step"]["kind"]:
        case "draw" | "aim":
            return _plan("shoot", target=chance.choice(task["targets"]))
        case "talk":
            edition = EDITIONS[public["edition"]]
            harmless = [it for it in edition.identities if edition.side_of(it) is Side.RESCUE]
            return _talk(seat, task, chance.choice(harmless), gives=True, takes=True)
        case "name_doctor" if not task["named"]:
            return _plan("name_doctor", doctor=chance.choice(task["seats"]))
        case "doctor" | "ballot" if task["press"] is None:
            return _plan("press", yes=chance.random() < 0.5)
        case "ticks" if task["ticked"] is None:
            return _plan("tick", seats=[chance.choice(task["candidates"])], yes=True)
    return None
