"""The briefing: slides in step with the voice, which tell the rules in force."""

import re
from importlib.resources import files
from itertools import product

import pytest

from companion.editions import EDITION_STEPS, EDITIONS, LINES
from companion.rules import HOUSE_CHOICES, HouseRules
from companion.server.text.wording import words
from companion.table import LANGUAGES, Terms, Voting
from companion.voice.playback import Sequencer
from tests.support.table import Night, refusal

every_edition = pytest.mark.parametrize("edition", EDITIONS)


def told(night):
    night.narrator.heard.clear()
    night.console("brief")
    return night.wait_for("lobby").narrator.heard


def slides(edition, at_once=False, phones=True, **rules):
    return EDITION_STEPS[edition].slides(Terms(HouseRules(**rules), at_once, phones, 15))


@every_edition
def test_each_slide_is_up_for_as_long_as_its_lines_are_said(edition):
    night = Night(edition=edition).seat_all()
    night.console("brief")
    for number, slide in enumerate(slides(edition), 1):
        assert (night.public["slide"]["key"], night.public["slide"]["number"]) == (
            slide.key,
            number,
        )
        assert night.narrator.heard[-len(slide.cues) :] == [cue.key for cue in slide.cues]
        night.wait(night.evening.live.speech.ends - night.clock.now)
        assert night.public["slide"]["number"] == number
        night.wait(1.5)
    assert (night.step.kind, night.public["slide"]) == ("lobby", None)


@every_edition
def test_it_covers_the_recognition_the_limits_and_the_pilots_penalty(edition):
    wanted = {"curtis", "two_talks", "one_invitation", "two_shots", "penalty"}
    assert {f"brief_{line}" for line in wanted} <= set(told(Night(edition=edition).seat_all()))


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, "briefing_12 briefing_13 briefing_14 house_quiet_rounds", "house_parity"),
        ({"rules": HouseRules(parity="instant")}, "house_parity", ""),
        ({"rules": HouseRules(last_stand="both_sides")}, "house_last_stand", "briefing_13"),
        ({"rules": HouseRules(talks="once_per_guest")}, "house_talks", "brief_one_invitation"),
        ({"rules": HouseRules(pilot_expelled="gestapo_wins")}, "house_pilot_expelled", ""),
        ({"rules": HouseRules(doctor_counts=False)}, "house_doctor_counts", ""),
        ({"rules": HouseRules(quiet_rounds=0)}, "", "house_quiet_rounds brief_quiet"),
        ({"vote": Voting.AT_ONCE}, "brief_vote_at_once", "briefing_12"),
        (
            {"edition": "reinhart", "rules": HouseRules(doctor_counts=False)},
            "house_parity brief_chaos brief_night brief_spared_once",
            "briefing_11 briefing_12 briefing_14 house_doctor_counts",
        ),
    ],
)
def test_it_tells_the_rules_in_force(settings, said, unsaid):
    heard = set(told(Night(**settings).seat_all()))
    assert set(said.split()) <= heard
    assert not set(unsaid.split()) & heard


def test_a_table_with_no_phones_hears_of_none():
    night = Night(vote=Voting.AT_ONCE)
    night.console("seat_player", seat=1)
    assert not {"briefing_4", "brief_vote_at_once"} & set(told(night))


def test_next_and_back_turn_the_slides_and_the_console_can_end_them():
    night = Night()
    night.console("brief")
    for intent, number in (("undo", 1), ("next", 2), ("next", 3), ("undo", 2)):
        night.box(intent)
        assert night.public["slide"]["number"] == number
    night.console("end_lesson")
    assert night.step.kind == "lobby"
    assert refusal(night.console, "end_lesson") == "not_now"


def test_the_edition_may_change_on_the_last_slide():
    night = Night(edition="reinhart")
    night.console("brief")
    while night.public["slide"]["key"] != "win":
        night.console("next")
    night.console("settings", settings={"edition": "classic"})
    night.wait_for("lobby")


@every_edition
def test_every_slide_has_its_lines_words_and_drawings(edition):
    web = files("companion.web")
    drawn = (web / "lesson/lesson.svg").read_text() + (web / "shared/art.svg").read_text()
    drawings = set(re.findall(r'<symbol id="(\w+)"', drawn))
    house = {key: values[1] for key, values in HOUSE_CHOICES.items()}
    for rules, other in product(({}, house), (False, True)):
        for slide in slides(edition, other, other, **rules):
            assert {cue.key for cue in slide.cues} <= LINES.keys()
            assert f"title_{slide.key}" in words("lesson", "fa")
            for label, art in ((panel.label, panel.art) for panel in slide.panels):
                assert label in words("lesson", "fa")
                assert set(art) <= drawings


@every_edition
@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_takes_under_four_minutes(edition, lang):
    seconds = [Sequencer(None).length(slide.cues, lang) for slide in slides(edition)]
    assert max(seconds) < 40
    assert sum(seconds) < 240
