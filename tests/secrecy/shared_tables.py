"""The twins' scripts at tables where no player has a phone.

A player sees the shared phone while it is open for them. Everyone sees its hand-over screen, except
in a talk, when only the two do.
"""

from companion.table import MODERATOR
from companion.table.lending.loans import HOUSE
from tests.secrecy.script import ROOM
from tests.secrecy.watching import ONLOOKERS, Watched
from tests.support.shared_phone import SharedNight


class _SharedPhoneWatched(Watched):
    def _browsers(self, viewer):
        return super()._browsers(viewer) if viewer == ROOM else []

    def _do(self, beat):
        night, step = self._night, self._night.step
        if beat.does in ("ready", "ready_ahead") or (self._beat == 1 and step.kind != "roles"):
            return
        if isinstance(beat.by, int):
            self._player(beat.by, beat.does, beat.args or {})
        else:
            super()._do(beat)
        if night.step.kind == "turn" and night.step.id != step.id:
            seats = night.evening.numbers
            self._ask_for_papers(seats[self._beat % len(seats)])
        self._finish_looks()

    def _finish_looks(self):
        night = self._night
        while night.step.kind != "talk" and (seat := night.waits_for()) not in (None, HOUSE):
            self._hand_to(seat)
            if seat == MODERATOR:
                continue
            if seat in self._viewers:
                self._probe(seat, night.shared, "seat")
            if night.step.kind == "roles":
                night.on_phone("ready")
            else:
                night.give_back()
        self._show_phone()

    def _hand_to(self, seat):
        self._show_phone()
        self._night.take(seat)
        self._show_phone()

    def _show_phone(self):
        night, step, screen = self._night, self._night.step, self._night.shown()
        if not screen:
            return
        if not screen.get("handover"):
            onlookers = [screen["seat"]]
        elif step.kind == "talk" and screen["lent"]:
            onlookers = [step.seat, step.other]
        else:
            onlookers = self._viewers
        for viewer in self._viewers:
            if viewer in onlookers:
                self._note(viewer, "phone", self._http(night.shared, "/api/view?as=seat"))


class HousePhoneWatched(_SharedPhoneWatched):
    def _set_the_table(self, roles, **settings):
        night = SharedNight("house_phone", roles, house=True, **settings)
        # The room's console is the one that is paired after the deal.
        night.visitor("moderator", "pair", key=night.evening.access.console_key)
        return night

    def _plug_in(self):
        self._night.plug_pads()

    def _ask_for_papers(self, seat):
        self._night.player(seat, "ask_papers")

    def _player(self, seat, intent, args):
        night = self._night
        if night.step.kind != "talk":
            night.player(seat, intent, **args)
            return
        holder = self._open_phone()
        if holder != seat and intent != "return":
            night.on_phone("return")  # which passes it to the other, who may still speak up
            self._open_phone()
        night.on_phone(intent, **args)

    def _open_phone(self):
        if seat := self._night.waits_for():
            self._hand_to(seat)
        return self._night.shown()["seat"]


class HandsWatched(_SharedPhoneWatched):
    """The console is the moderator's, so it is no onlooker until it is passed round."""

    def _set_the_table(self, roles, **settings):
        return SharedNight("hands", roles, **settings)

    def _plug_in(self):
        pass

    def _pair_console(self):
        pass

    def _browsers(self, viewer):
        return [pair for pair in ONLOOKERS.items() if viewer == ROOM and pair[0] != "console"]

    def _ask_for_papers(self, seat):
        self._night.console("show_papers", seat=seat)

    def _player(self, seat, intent, args):
        unarmed_draw = intent == "draw" and not self._night.game.player(seat).armed
        hand_down = intent == "press" and not args["yes"]
        if not (unarmed_draw or hand_down):
            self._night.console(intent, seat=seat, **args)

    def _pass_time(self, how, kind=None):
        """The moderator presses Next where no clock runs."""
        night, began = self._night, self._night.step.id
        if how == "second":
            night.wait(1)
        while (
            (night.step.id == began) if how == "next_step" else (kind and night.step.kind != kind)
        ):
            if night.evening.timer:
                night.wait(night.table.next_wake() - night.clock.now)
            else:
                night.console("next")
