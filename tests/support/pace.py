"""How long a table of phones waits for the narrator, with the shipped clips' real lengths."""

import json
from pathlib import Path

from companion.editions import EDITION_STEPS
from companion.reading import Field
from companion.store.sheets import read_game
from companion.table import SOUNDS, FakeClock, SheetPlayer
from companion.voice.clips import Clips
from companion.voice.playback import Sequencer
from companion.voice.settings import VoiceSettings
from tests.support.table import KeyNarrator, Night

GOALS = {"speech": 0.6, "shot": 30, "vote": 45}
# Whole games of ten bots, each with the seconds of Persian that release 1.0.0 spoke in it.
WHOLE_GAMES = json.loads((Path(__file__).parents[1] / "fixtures/whole-games.json").read_bytes())
NAMES = ("محمدرضا", "سارا", "علی", "مریم", "امیرحسین", "نگار", "رضا", "فاطمه", "حسین", "زهرا")
PRESS_SECONDS = 1  # after a ballot's call


class ShippedNarrator(KeyNarrator):
    """`spoken` is the length of all its words, without the sounds."""

    def __init__(self):
        super().__init__()
        self.length = Sequencer(Clips(VoiceSettings(), Path("no-such-folder"))).length
        self.spoken = 0

    def say(self, cues, lang):
        self.spoken += self.length([cue for cue in cues if cue.key not in SOUNDS], lang)


def speech_seconds(sheet, lang):
    """In a game that is played as `replay --narrate` plays it: the first at its table."""
    narrator = ShippedNarrator()
    SheetPlayer(read_game(Field(sheet))[0], EDITION_STEPS, narrator, FakeClock(), lang).play()
    return narrator.spoken


class TimedTable(Night):
    """Ten phones and no pads. Everyone hears each line out, and taps Ready when it is offered."""

    def __init__(self, lang, named=True, **settings):
        super().__init__(narrator=ShippedNarrator(), lang=lang, **settings)
        self.seat_all(buttons=False)
        for seat, name in enumerate(NAMES if named else (), 1):
            self.console("seat_player", seat=seat, name=name)
        self.deal().speak_until(None).wait_for("turn")

    def hear(self, seconds=0):
        self.wait(max(0, self.evening.live.speech.ends - self.clock.now) + seconds)
        for seat in self.game.seats_in:
            if self.private(seat)["ready_ahead"] is False:
                self.player(seat, "ready_ahead")

    def speak_until(self, seat):
        while self.step.kind == "turn" and self.step.seat != seat:
            self.hear()
            self.player(self.step.seat, "finish")
        return self

    def timed_shot(self, target, save):
        """From naming the target to the verdict's last word."""
        shooter = self.step.seat
        self.hear()
        self.player(shooter, "draw")
        self.hear()
        began = self.clock.now
        self.player(shooter, "shoot", target=target)
        self.wait_for("doctor")
        for seat in self.game.seats_in:
            self.player(seat, "press", yes=save)
        return self._until_the_verdict_ends(began)

    def timed_vote(self, expel=None, press=True):
        """From the end of the round's last speech to the verdict's last word."""
        began = self.speak_until(None).clock.now
        self.wait_for("ballot")
        while press and self.step.kind == "ballot":
            step = self.step
            self.hear(PRESS_SECONDS)
            for seat in self.game.seats_in:
                self.player(seat, "press", yes=step.seat == expel)
            while self.step.id == step.id:
                self.wait(self.table.next_wake() - self.clock.now)
        return self._until_the_verdict_ends(began)

    def _until_the_verdict_ends(self, began):
        ended = self.wait_for("verdict").evening.live.speech.ends
        self.wait_for("turn")
        return ended - began


def later_shot_seconds(lang, target, save):
    """Seat 2 has shot at seat 9, who stayed. Seat 3 now shoots."""
    table = TimedTable(lang)
    table.timed_shot(9, save=True)
    return table.timed_shot(target, save)


def later_vote_seconds(lang, named, expel):
    table = TimedTable(lang, named)
    table.timed_vote()
    return table.timed_vote(expel)
