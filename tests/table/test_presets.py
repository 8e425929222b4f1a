import pytest

from companion.editions import EDITIONS
from companion.reading import BadInput, Field
from companion.rules import HouseRules
from companion.table import PRESETS, Settings, measured_minutes, read_settings
from tests.support.timed_game import minutes_of_a_game


def chosen(base=None, **written):
    return read_settings(Field(written), base or Settings())


@pytest.mark.parametrize("preset", PRESETS)
def test_standard_undoes_any_preset_and_is_the_default(preset):
    assert chosen(chosen(preset=preset), preset="standard") == Settings()


def test_what_each_preset_changes():
    quick, beginners, usual = chosen(preset="quick"), chosen(preset="beginners"), Settings().timers
    assert (quick.vote, quick.timers.ticks) == ("at_once", 15)
    assert beginners.practice
    for window in ("guess", "doctor", "ballot", "ticks"):
        assert getattr(beginners.timers, window) > getattr(usual, window)
    written = HouseRules(opener="fixed", reveal="by_name", quiet_rounds=0)
    assert chosen(preset="as_written").rules == written


def test_a_key_beats_the_preset_wherever_it_stands_and_other_choices_stay():
    own = chosen(players=9, rules={"talks": "once_per_guest"})
    settings = chosen(own, timers={"speech": 45}, vote="blind", preset="quick")
    assert (settings.timers.speech, settings.vote) == (45, "blind")
    assert settings.timers.talk == PRESETS["quick"]["timers"]["talk"]
    assert (settings.players, settings.rules.talks) == (9, "once_per_guest")


def test_an_unknown_preset_is_refused_with_the_choices():
    with pytest.raises(BadInput, match="as_written"):
        chosen(preset="slow")


def test_every_preset_of_every_edition_has_an_estimate():
    for edition in EDITIONS:
        assert measured_minutes()[edition].keys() == PRESETS.keys()


def test_the_same_game_is_far_shorter_when_quick():
    quick, standard = (minutes_of_a_game(1, preset=preset) for preset in ("quick", "standard"))
    assert quick < 0.6 * standard
