"""Phones and pads that are there, drop out, and come back."""

from companion.table.core import Draft, Request, SenderKind, first_few, intent, reach
from companion.table.steps import Ready

from .pad_binding import tie


@intent("phones", SenderKind.BOX, needs=("seats",))
def phones(draft: Draft, request: Request) -> None:
    """The seats whose phones are connected now."""
    connected = {seat.integer() for seat in request.args["seats"].items()}
    for seat, link in enumerate(draft.live.links, 1):
        back = seat in connected and not (link.connected or link.entered)
        draft.change_links([seat], connected=seat in connected, excused=link.excused and not back)
        if link.connected and seat not in connected:
            draft.change_links([seat], lost_at=draft.now)


@intent("attend", SenderKind.SEAT, needs=("awake",))
def attend(draft: Draft, request: Request) -> None:
    """Whether a phone is awake, on the player's page. If so, the table waits for its presses."""
    awake = request.args["awake"].flag()
    has_pad = reach(draft.evening, request.seat).by_touch
    draft.change_links([request.seat], awake=awake, attending=awake and has_pad)
    if not awake:
        draft.change_links([request.seat], ready=False)


@intent("ready_ahead", SenderKind.SEAT)
def ready_ahead(draft: Draft, request: Request) -> None:
    """Ready, tapped during the speech before a shot or a vote."""
    draft.change_links([request.seat], ready=True)


@intent("buttons", SenderKind.BOX, needs=("seats",))
def buttons(draft: Draft, request: Request) -> None:
    """The seats that have a two-button pad."""
    draft.evening.buttons = tuple(seat.integer() for seat in request.args["seats"].items())


@intent("pads", SenderKind.BOX, needs=("pads",))
def pads(draft: Draft, request: Request) -> None:
    """The number pads that are plugged in now."""
    evening, seats = draft.evening, dict(draft.evening.pads)
    before, now_on = draft.live.pads, frozenset(p.text() for p in request.args["pads"].items())
    draft.live.pads = now_on
    missing, strangers = seats.keys() - now_on, now_on - before - seats.keys()
    if evening.in_game and len(missing) == len(strangers) == 1:
        # Plugged back into another socket, a pad has another name.
        tie(draft, next(iter(strangers)), seats[missing.pop()])
    gone = {seat for pad, seat in evening.pads if pad in before - now_on}
    if evening.in_play and (players := [seat for seat in evening.game.seats_in if seat in gone]):
        # An unplugged pad keeps no press, so its window is taken again.
        draft.live.window.again |= evening.step.awaits_phones()
        draft.tell(*first_few("device_lost", players))
    if isinstance(evening.step, Ready):
        evening.step.recount(draft)


def watch_links(draft: Draft) -> None:
    """After every change. Once eyes are open, a device that is back is waited for again."""
    evening, answering = draft.evening, draft.evening.step.awaits_phones()
    for seat, link in enumerate(draft.live.links, 1):
        if link.awake and (evening.paused or not answering):
            draft.change_links([seat], attending=link.connected and reach(evening, seat).by_touch)
        if (link.excused or link.entered) and not answering:
            way, playing = reach(evening, seat), evening.in_game and evening.is_in(seat)
            lost = (
                playing and way.phone != "on" and way.needs_phone(evening.step.asked(evening, seat))
            )
            draft.change_links([seat], excused=link.excused and lost, entered=False)
