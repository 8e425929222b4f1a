"""The lines that hold up ten people are short. These are lengths of the shipped clips."""

import pytest

from companion.table import LANGUAGES, Cue
from companion.voice.clips import Clips
from companion.voice.playback import Sequencer
from companion.voice.settings import VoiceSettings

pytestmark = pytest.mark.parametrize("lang", LANGUAGES)

LONGEST_SEAT = 12
LONG_NAMES = {"fa": "محمدرضا", "en": "Mohammadreza"}
PLAY_AGAIN = {"fa": 16.5, "en": 15}  # the goal is 15 s, but faster Persian is misheard


@pytest.fixture
def shipped(tmp_path):
    return Sequencer(Clips(VoiceSettings(), tmp_path))


def longest(sequencer, lang, keys, seat=LONGEST_SEAT, name=""):
    """Of all their wordings."""
    return sum(
        max(sequencer.length([Cue(key, seat, name, take=take)], lang) for take in range(4))
        for key in keys.split()
    )


def test_a_ten_player_vote_keeps_eyes_shut_for_a_minute_at_most(shipped, lang):
    lines = longest(shipped, lang, "sound_close close_eyes vote sound_open open_eyes")
    numbers = shipped.length([Cue("candidate", seat) for seat in range(1, 11)], lang)
    assert lines + 2 + numbers + 10 * 3 <= 60
    assert longest(shipped, lang, "voted_out") < 4.5


@pytest.mark.parametrize("verdict", ["stays", "leaves"])
def test_a_shot_s_verdict_begins_within_35_seconds_of_closing_eyes(shipped, lang, verdict):
    keys = "sound_close close_eyes guess doctor sound_open open_eyes beat"
    assert longest(shipped, lang, keys) + 2 + 10 + 4 <= 35
    assert longest(shipped, lang, verdict) < 4.5


def test_playing_again_is_quick(shipped, lang):
    named = longest(shipped, lang, "dealt round_first turn_first", 1, LONG_NAMES[lang])
    assert named > longest(shipped, lang, "dealt round_first turn_first", 1)
    assert named + 6 < PLAY_AGAIN[lang]


def test_subtitles_alone_keep_about_the_voice_s_pace(shipped, lang):
    cues = [Cue(key, 4) for key in ("vote", "guess", "doctor", "dealt", "voted_out")]
    assert Sequencer(None).length(cues, lang) == pytest.approx(shipped.length(cues, lang), rel=0.2)
