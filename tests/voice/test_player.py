import pytest

from companion.table import Cue, FakeClock
from companion.voice.audio import RATE
from companion.voice.clips import Clips
from companion.voice.playback import Sequencer
from companion.voice.playback.player import Player
from companion.voice.settings import VoiceSettings
from tests.support.voice import FakeOutput, peak

ESPEAK = VoiceSettings(shipped_voice=False)
LINES = [Cue("sound_close"), Cue("close_eyes"), Cue("beat"), Cue("vote")]


class Listener:
    def __init__(self, clips):
        self.clock, self.output = FakeClock(), FakeOutput()
        self.player, self.sequencer = Player(clips, self.output, self.clock), Sequencer(clips)

    def say(self, cues):
        pieces = [piece for cue in cues for piece in self.sequencer.pieces(cue, "en")]
        self.player.say(pieces)
        return pieces

    def listen(self, seconds):
        heard = []
        for _ in range(round(seconds * 10)):
            if self.player.tend():
                heard += self.output.pull(0.1).tolist()
            self.clock.now += 0.1
        return heard


@pytest.fixture
def listener(shared_dir, espeak, renderer):
    clips = Clips(ESPEAK, shared_dir)
    espeak.length(LINES, "en")
    if not clips.effect("ambience").frames:
        renderer.render(clips.effect("ambience"))
    return Listener(clips)


def test_what_is_played_is_exactly_as_long_as_the_table_was_told(listener):
    listener.say([*LINES, Cue("sound_close")])
    heard, length = listener.listen(10), round(listener.sequencer.length(LINES, "en") * RATE)
    chime = list(listener.sequencer.pieces(Cue("sound_close"), "en")[0].samples())
    assert heard[: len(chime)] == chime == heard[length : length + len(chime)]
    assert not any(heard[length + len(chime) :])


def test_a_cut_drops_what_waits_and_the_next_line_starts_at_once(listener):
    listener.say(LINES * 3)
    listener.listen(0.3)
    listener.player.cut()
    assert not any(listener.listen(1)[RATE // 100 :])
    listener.say([Cue("close_eyes")])
    assert peak(listener.listen(0.2)) > 0.1


def test_lines_missed_with_no_speaker_are_not_said_later_but_the_ambience_returns(listener):
    listener.say(LINES)
    listener.listen(0.3)
    listener.output.plugged = False
    listener.player.mixer.ambience(True)
    listener.say(LINES)
    listener.listen(30)
    assert not listener.player.waiting
    listener.output.plugged = True
    assert 0.1 < peak(listener.listen(2)) < 0.2
    listener.say([Cue("close_eyes")])
    assert peak(listener.listen(1)) > 0.3


def test_a_stalled_machine_says_a_line_late_rather_than_never(listener):
    listener.say([Cue("close_eyes")])
    listener.clock.now += 5
    assert peak(listener.listen(1)) > 0.3


def test_a_first_boot_waits_a_moment_for_a_clip_and_no_longer(
    tmp_path, shared_dir, listener, renderer
):
    clips = Clips(ESPEAK, tmp_path)
    clips.effect = Clips(ESPEAK, shared_dir).effect
    cold = Listener(clips)
    (piece,) = cold.say([Cue("paused")])
    assert not any(cold.listen(0.5))
    renderer.render(piece.awaited)
    assert peak(cold.listen(3)) > 0.3
    (piece,) = cold.say([Cue("resumed")])
    cold.listen(2)
    renderer.render(piece.awaited)
    assert not any(cold.listen(2))
