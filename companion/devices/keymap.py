"""What each key of a number pad means. The printed legend is drawn from this."""

from collections.abc import Mapping

from companion.editions import ROLE_NUMBERS

DIGITS = tuple("0123456789")
USED_KEYS = (*DIGITS, "+", "-", "*", ".", "enter")
KEYS = (*USED_KEYS, "/")

# The two bottom corners: a hand finds them with eyes shut.
YES, NO = "enter", "0"
CONFIRM, CLEAR, NOBODY = "enter", ".", "0"
TURN_KEYS = {"-": "finish", "+": "invite", "*": "draw", "/": "challenge"}
SEAT_KEYS = {**TURN_KEYS, YES: "yes", NO: "no", CLEAR: "clear"}
MODERATOR_KEYS = {"enter": "next", "-": "back", "0": "pause", "*": "repeat", "+": "add_time"}


def keys_for(intent: str, args: Mapping[str, object]) -> tuple[str, ...] | None:
    """What a player types for this intent, or None if a number pad cannot send it."""
    verb = tuple(key for key, name in TURN_KEYS.items() if name == intent)
    match intent:
        case "press":
            return (YES if args["yes"] else NO,)
        case "ready":
            return (CONFIRM,)
        case "finish" | "draw":
            return (*verb, CONFIRM)
        case "invite":
            return (*verb, *str(args["guest"]), CONFIRM)
        case "ask_challenge" if args["on"]:
            return ("/", CONFIRM)
        case "grant" if "after" not in args:
            return ("/", *str(args["to"]), CONFIRM)
        case "shoot":
            return (*str(args["target"]), CONFIRM)
        case "name_doctor":
            return (*str(args.get("doctor") or NOBODY), CONFIRM)
        case "tick" if args["yes"] and isinstance(seats := args["seats"], list):
            return tuple(key for seat in seats or [NOBODY] for key in (*str(seat), CONFIRM))
        case "guess" if args:
            role = ROLE_NUMBERS[str(args["role"])]
            return (*str(args["target"]), CONFIRM, str(role), CONFIRM)
        case "guess":
            return (NOBODY, CONFIRM)
    return None


def buttons_for(intent: str, args: Mapping[str, object]) -> tuple[str, ...] | None:
    """The same for a two-button pad."""
    if intent == "press":
        return ("yes" if args["yes"] else "no",)
    twice = ("yes", "yes")
    return {"ready": ("yes",), "finish": twice, "ask_challenge": twice}.get(intent)
