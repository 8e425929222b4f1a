import re

import pytest
from msgspec import structs

from companion.editions import LINES, SEAT_LINES
from companion.table import LANGUAGES, NUMBER_LINES, SOUNDS, Cue
from companion.voice.audio import SECONDS
from companion.voice.script import script
from tests.support.voice import every_cue

both_languages = pytest.mark.parametrize("lang", LANGUAGES)


@both_languages
def test_every_cue_has_a_line_and_every_line_a_cue(lang):
    assert set(script(lang).lines) == set(LINES) >= set(script(lang).short_forms)


@both_languages
def test_every_wording_is_shown_and_spoken_from_clips_that_are_rendered_ahead(lang):
    words = script(lang)
    recorded, rendered = list(words.all_phrases()), set(words.all_rendered())
    assert len({phrase.id for phrase in recorded}) == len(recorded), "two share a file name"
    for cue in every_cue():
        for take in range(len(words.lines[cue.key])):
            text = words.text(structs.replace(cue, take=take))
            assert text
            assert not re.search("[{}\u064e-\u0652\n]", text)
            for sentence in words.sentences(structs.replace(cue, take=take)):
                assert set(sentence.recorded) <= set(recorded)
                assert set(sentence.rendered) <= rendered


@both_languages
def test_every_wording_tells_seats_and_numbers_apart(lang):
    words = script(lang)
    for key in SEAT_LINES | NUMBER_LINES:
        for take in range(len(words.lines[key])):
            cues = [structs.replace(cue, take=take) for cue in every_cue() if cue.key == key]
            assert len({words.text(cue) for cue in cues}) == len(cues)
            assert len({tuple(words.sentences(cue)) for cue in cues}) == len(cues)


def test_a_synthesiser_s_clips_meet_only_at_a_pause():
    def rendered(cue):
        return [phrase.written for phrase in script("fa").sentences(cue)[0].rendered]

    assert rendered(Cue("house_players", number=9)) == ["نُه نفر در این بازی هستند."]
    assert rendered(Cue("turn", 9)) == ["شمارهٔ نُه", "نوبتِ شماست."]


def test_the_persian_script_has_no_latin_or_arabic_letters():
    for cue in every_cue():
        assert not re.search("[A-Za-z0-9يك]", script("fa").text(cue))


@both_languages
def test_every_sound_has_a_caption_and_no_subtitle(lang):
    for key in set(SOUNDS) - {"beat"}:
        assert key in SECONDS
        assert script(lang).captions[key]
        assert script(lang).text(Cue(key)) == ""


def test_marks_and_respellings_are_spoken_and_not_shown():
    words, cue = script("fa"), Cue("role_kessler")
    assert words.text(cue) == "سرهنگ کسلر."
    assert words.phrases_of(cue.key)[0].spoken == "سرهنگ کِسلِر."


def test_a_name_is_isolated_in_the_subtitle_and_stays_text():
    assert script("fa").text(Cue("turn", 12, "Sara")) == "شمارهٔ ۱۲، \u2068Sara\u2069، نوبت شماست."
    assert script("en").text(Cue("turn", 3, "{seat}\\1\u2069\u202e %s")) == (
        "Seat 3, \u2068{seat}\\1 %s\u2069, your turn."
    )


@pytest.mark.parametrize(
    ("lang", "name", "spoken"),
    [
        ("fa", "علي‌رضا", "علی رضا"),
        ("fa", "مُنا", "مُنا"),
        ("en", "JEAN-LUC", "Jean Luc"),
        ("en", "Zoë O'Neil", "Zoë O'Neil"),
        ("fa", "Sara", None),
        ("en", "سارا", None),
        ("fa", "سارا ۲", None),
        *(
            ("en", name, None)
            for name in ("[[h@loU]]", "<break/>", "$(x)", "../x", "🙂", "'", "", "a" * 21)
        ),
    ],
)
def test_only_plain_words_of_the_language_are_said_as_a_name(lang, name, spoken):
    phrase = script(lang).name_phrase(name)
    assert (phrase and phrase.spoken) == spoken
