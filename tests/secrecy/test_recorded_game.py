"""A whole game through a recording relay. tests/browser/test_seal.py records real pages."""

from collections import defaultdict

import pytest

from companion.bots.bot import Bot
from companion.server.transport import seal, sessions, view_encoder
from tests.secrecy.recording import Recording
from tests.support.server import Client, Served
from tests.support.table import Night

SEATS = range(1, 11)
VIEWS_EVERY = 25  # steps
MOST_STEPS = 2000


class Evening:
    """Ten phones and a console, none of which reaches the box but through the recording."""

    def __init__(self, served, recording):
        self.night, self.recording, self._served = served.night, recording, served
        self.lengths = defaultdict(set)  # each set is of calls that must look alike
        self.answers = set()
        access = self.night.evening.access
        self.tokens = [access.console_key, access.assistant_key, *access.cards]
        self.console = Client(recording.port)
        self.console.pair(access.console_key)
        self.phones = {seat: Client(recording.port) for seat in SEATS}
        for seat, card in enumerate(self.console.view("console")["private"]["cards"], 1):
            self.phones[seat].claim(card, f"Player {seat}")
        self.console.get("/cards").accepted()
        self.night.box("buttons", seats=list(SEATS))

    def play(self, steps):
        night, bots = self.night, {seat: Bot(1) for seat in SEATS}
        self.console.do("console", "deal", night.step.id, confirm=True)
        stream = self.phones[1].stream()
        assert stream.next_event()["private"]["secret"]
        for count in range(steps):
            if night.step.kind == "over":
                break
            if count % VIEWS_EVERY == 0:
                for phone in self.phones.values():
                    with self.recording.measuring(self.lengths["views", count]):
                        phone.view("seat")
            self._play_step(bots)
        stream.close()

    def _play_step(self, bots):
        night, step, acted = self.night, self.night.step, False
        if step.kind in ("doctor", "ballot"):
            night.wait(1)
        for seat in SEATS:
            planned = night.step.id == step.id and bots[seat].planned(
                night.public, night.private(seat)
            )
            if planned:
                with self.recording.measuring(self.lengths["intents"]):
                    self.phones[seat].do("seat", planned.intent, step.id, **planned.args)
                self.answers.add((planned.intent, planned.args.get("yes")))
                acted = True
        if not acted and night.step.id == step.id:
            if (wake := night.table.next_wake()) is None:
                self.console.do("console", "next", step.id)
            else:
                night.wait(max(0, wake - night.clock.now))

    def leaks(self):
        before, recording = self.night.evening, self.recording
        found = {"content"} if recording.readable(*self.tokens) else set()
        found |= {"length" for alike in self.lengths.values() if len(alike) > 1}
        sent, taken = recording.replay()
        assert sent > len(SEATS)
        found |= {"replay"} if taken else set()
        impostor, disguises = recording.impostor()
        for headers in disguises:
            for path in ("/api/view?as=seat", "/api/view?as=console"):
                replies = (
                    impostor.unsealed("GET", path, headers=headers),
                    impostor.get(path, headers),
                )
                found |= {"cookie" for reply in replies if reply.status != 403}
        return found | ({"acted"} if self.night.evening != before else set())


@pytest.fixture
def begin():
    with Served(Night()) as served, Recording(served.port) as recording:
        yield lambda: Evening(served, recording)


def test_a_recording_of_a_whole_game_gives_nothing(begin):
    evening = begin()
    evening.play(MOST_STEPS)
    assert evening.night.step.kind == "over"
    assert {("press", True), ("press", False), ("answer", None)} <= evening.answers
    assert evening.leaks() == set()


def leave_unsealed(patch):
    patch.setattr(seal.Box, "encrypt", lambda _, data, nonce: type("", (), {"ciphertext": data}))
    patch.setattr(seal.Box, "decrypt", lambda _, data, nonce: data)


def leave_unpadded(patch):
    whole = view_encoder.ViewEncoder.whole
    patch.setattr(view_encoder.ViewEncoder, "whole", lambda *given: whole(*given).rstrip())
    patch.setattr(seal, "BLOCK", 1)


def forget_numbers(patch):
    patch.setattr(sessions.Session, "take", lambda *_: True)


@pytest.mark.parametrize(
    ("plant", "leak"),
    [(leave_unsealed, "content"), (leave_unpadded, "length"), (forget_numbers, "replay")],
)
def test_a_planted_leak_is_caught(begin, monkeypatch, plant, leak):
    plant(monkeypatch)
    evening = begin()
    evening.play(steps=2)
    assert leak in evening.leaks()
