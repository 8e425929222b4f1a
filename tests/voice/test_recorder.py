from itertools import pairwise

import pytest

from companion.table import Cue, FakeClock
from companion.voice.audio import AMBIENCE_PEAK, RATE, frames_in, read_wav
from companion.voice.clips import Clips
from companion.voice.playback import NoVoice, Recorder
from companion.voice.settings import VoiceSettings
from tests.support.table import Night
from tests.support.voice import peak, rms


def test_the_transcript_has_each_line_sound_and_pause_with_its_time():
    clock = FakeClock()
    recorder = Recorder(clock)
    recorder.prepare("en", [], 80)
    recorder.ambience(True)
    recorder.say([Cue("sound_close"), Cue("beat"), Cue("vote"), Cue("paused")], "en")
    clock.now += 3
    recorder.click()
    recorder.cut()
    recorder.ambience(False)
    clock.now += 60
    recorder.cut()
    recorder.say([Cue("candidate", 7)], "fa")
    assert [row.split("  ") for row in recorder.transcript()] == [
        ["00:00.0", "[ambience starts]"],
        ["00:00.0", "[falling chime]"],
        ["00:00.8", "[pause 1.0 s]"],
        ["00:01.8", recorder.text(Cue("vote"), "en")],
        ["00:03.0", "[click]"],
        ["00:03.0", "[cut short]"],
        ["00:03.0", "[ambience stops]"],
        ["00:03.0", "[۶۰.۰ ثانیه مکث]"],
        ["01:03.0", "رأی برای اخراج: شمارهٔ ۷."],
    ]


def test_a_name_is_printed_with_no_direction_marks():
    recorder = Recorder(FakeClock())
    recorder.say([Cue("turn", 3, "علی")], "fa")
    assert recorder.transcript() == ["00:00.0  شمارهٔ ۳، علی، نوبت شماست."]


def test_long_silences_are_shortened_in_the_file_unless_asked(shared_dir, tmp_path):
    clock = FakeClock()
    with Recorder(clock, Clips(VoiceSettings(), shared_dir)) as recorder:
        recorder.say([Cue("sound_time_up")], "en")
        clock.now += 60
        recorder.say([Cue("sound_time_up")], "en")
        recorder.write_wav(tmp_path / "short.wav")
        recorder.write_wav(tmp_path / "whole.wav", longest_silence=None)
    assert len(read_wav(tmp_path / "short.wav")) / RATE == pytest.approx(5, abs=0.1)
    assert len(read_wav(tmp_path / "whole.wav")) / RATE == 62


def test_a_recording_with_lines_missing_is_refused_with_the_cause(tmp_path):
    (tmp_path / "clips").write_text("in the way")
    with Recorder(FakeClock(), Clips(VoiceSettings(shipped_voice=False), tmp_path)) as recorder:
        recorder.say([Cue("paused")], "en")
        with pytest.raises(NoVoice, match="cannot write to"):
            recorder.write_wav(tmp_path / "game.wav")
    assert not (tmp_path / "game.wav").exists()


class WatchedNight(Night):
    """Notes when eyes are shut from the table's own state, and not from the narrator."""

    def __init__(self, clips):
        self.shut, self._was_shut = [], False
        self.clock = FakeClock()
        self.began = self.clock.now
        self.recorder = Recorder(lambda: self.clock.now, clips)
        super().__init__(narrator=self.recorder)

    def boot(self):
        super().boot()
        ask = self.runner.ask

        def ask_and_watch(intent):
            answer = ask(intent)
            if self.evening.eyes_closed != self._was_shut:
                self._was_shut = not self._was_shut
                self.shut.append(frames_in(self.clock.now - self.began))
            return answer

        self.runner.ask = ask_and_watch


def test_a_whole_game_has_no_clipping_overlap_or_gap_in_the_ambience(shared_dir, tmp_path):
    night = WatchedNight(Clips(VoiceSettings(), shared_dir))
    with night.recorder as recorder:
        night.seat_all().deal().to_round_two()
        night.shoot(5, save=True).wait_for("turn")
        night.finish_turns().vote({1: [4, 5, 6, 7, 8]}).wait_for("turn")
        night.shoot(8).wait_for("turn")
        night.shoot(8).wait_for("over")
        recorder.write_wav(tmp_path / "game.wav", longest_silence=None)
    sound = read_wav(tmp_path / "game.wav")
    assert 0.5 < peak(sound) < 1

    lines = [event for event in recorder.events() if event.pieces]
    assert {"agents", "stays", "voted_out", "leaves", "winner_gestapo"} <= {e.kind for e in lines}
    assert all(first.end <= second.at for first, second in pairwise(lines))
    clicks = [event.at for event in recorder.events() if event.kind == "click"]
    for line in lines:
        # Take away the line, and nothing as loud as a second line is left.
        alone = [sample for piece in line.pieces for sample in piece.samples()]
        skip = frames_in(0.05) if line.at in clicks else frames_in(0.01)
        mixed = sound[line.at + skip : line.end]
        rest = [a - b for a, b in zip(mixed[::7], alone[skip::7], strict=False)]
        assert peak(rest) <= AMBIENCE_PEAK, line.kind

    window, fade_in = frames_in(0.02), frames_in(0.1)
    spans = list(zip(night.shut[::2], night.shut[1::2], strict=True))
    assert len(spans) == 5, "the recognition, three shots and a vote"
    for start, end in spans:
        for at in range(start + fade_in, end - window, window):
            assert rms(sound[at : at + window : 4]) > 0.01, f"a gap at {at / RATE:.2f} s"
