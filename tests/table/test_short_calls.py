"""An instruction is said in full once at a table, and in its short form after that."""

from tests.support.table import KeyNarrator, Night


class Listener(KeyNarrator):
    def say(self, cues, lang):
        self.last = {cue.key: "short" if cue.short else "full" for cue in cues}


def introductions(**settings):
    """Seat 1 has been called, and has heard it out."""
    night = Night(narrator=Listener(), **settings).seat_all().deal()
    night.wait(5)
    return night


def next_call(night):
    night.player(night.step.seat, "finish")
    return night.narrator.last["turn_first"]


def test_the_second_call_is_short_and_the_screens_keep_the_full_line():
    night = introductions()
    assert night.narrator.last["turn_first"] == "full"
    assert next_call(night) == "short"
    assert not any(cue.short for cue in night.step.cues)


def test_a_line_that_was_broken_off_has_not_been_heard():
    assert next_call(Night(narrator=Listener()).seat_all().deal()) == "full"


def test_repeat_says_it_in_full_once():
    night = introductions()
    next_call(night)
    night.console("repeat")
    assert night.narrator.last["turn_first"] == "full"
    assert next_call(night) == "short"


def test_beginners_keep_the_long_form():
    night = Night(narrator=Listener())
    night.console("settings", settings={"preset": "beginners"})
    night.seat_all().deal().wait(5)
    assert next_call(night) == "full"


def test_another_language_is_heard_in_full():
    night = introductions()
    night.console("settings", settings={"lang": "en"})
    assert next_call(night) == "full"


def test_the_next_game_is_short_unless_somebody_is_new():
    night = introductions()
    night.console("abandon")
    assert night.deal().narrator.last["turn_first"] == "short"
    night.console("abandon")
    night.console("seat_player", seat=4, name="A newcomer")
    assert night.deal().narrator.last["turn_first"] == "full"


def test_eyes_that_open_unexpectedly_are_told_so_in_words():
    night = introductions().to_round_two()
    night.finish_turns().wait_for("ballot")
    night.console("pause")
    assert night.narrator.last["open_eyes"] == "full"
    night.console("resume")
    assert night.wait_for("open").narrator.last["open_eyes"] == "short"


def test_a_short_call_s_window_is_timed_from_its_own_length():
    class Unequal(Listener):
        def length(self, cues, lang):
            return sum(1 if cue.short else 5 for cue in cues)

    night = Night(narrator=Unequal()).seat_all().deal().to_round_two()
    night.finish_turns().wait_for("ballot")
    while night.step.seat == 1:
        night.wait(0.25)
    assert night.evening.live.window.called == night.evening.live.step_began
