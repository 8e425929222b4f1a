"""The lines that hold up ten people are short, at a real table and in the shipped clips."""

import pytest

from companion.table import LANGUAGES, Cue
from companion.voice.playback import Sequencer
from tests.support.pace import (
    GOALS,
    WHOLE_GAMES,
    ShippedNarrator,
    TimedTable,
    later_shot_seconds,
    later_vote_seconds,
    speech_seconds,
)

LOOK_SECONDS = 6  # at one's role, by the slowest player
both_languages = pytest.mark.parametrize("lang", LANGUAGES)


def test_whole_games_take_three_fifths_of_the_released_speech():
    now = sum(speech_seconds(game["sheet"], "fa") for game in WHOLE_GAMES)
    assert now / sum(game["released_seconds"] for game in WHOLE_GAMES) <= GOALS["speech"]


@both_languages
@pytest.mark.parametrize("save", [True, False])
def test_a_later_shot_takes_30_seconds_from_naming_the_target(lang, save):
    assert later_shot_seconds(lang, 5, save) <= GOALS["shot"]


@both_languages
@pytest.mark.parametrize("named", [True, False])
def test_a_later_vote_takes_45_seconds_from_the_last_speech(lang, named):
    assert later_vote_seconds(lang, named, expel=5) <= GOALS["vote"]


@both_languages
def test_the_first_vote_takes_a_minute_at_most_even_if_nobody_presses(lang):
    assert TimedTable(lang).timed_vote(press=False) <= 60


@both_languages
def test_the_first_shot_takes_35_seconds_at_most(lang):
    assert TimedTable(lang).timed_shot(5, save=False) <= 35


@both_languages
def test_playing_again_takes_15_seconds_to_the_first_speech(lang):
    table = TimedTable(lang)
    table.console("call")
    table.console("next")
    began = table.clock.now
    table.console("deal")
    table.hear(LOOK_SECONDS)
    for seat in table.game.seats_in:
        table.player(seat, "ready")
    assert table.wait_for("turn").evening.timer.since - began <= 15


@both_languages
def test_subtitles_alone_keep_about_the_voice_s_pace(lang):
    cues = [Cue(key, 4) for key in ("vote", "guess", "doctor", "dealt", "voted_out")]
    spoken = ShippedNarrator().length(cues, lang)
    assert Sequencer(None).length(cues, lang) == pytest.approx(spoken, rel=0.2)
