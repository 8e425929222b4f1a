import re

import pytest
from msgspec.structs import asdict

from companion.editions import CLASSIC, EDITION_STEPS
from companion.rules import HOUSE_CHOICES, HouseRules
from companion.server.routes.rules import SECTIONS
from companion.server.text.wording import phrase, words
from companion.table import CUSTOMS, Timers, Voting
from tests.support.night import Reader, plain, seat
from tests.support.table import Night

DEPARTURES = [
    *((key, other, f"{key}_house") for key, (_, other) in HOUSE_CHOICES.items()),
    ("doctor_counts", False, "doctor_counts_house"),
    ("quiet_rounds", 5, "quiet_rounds_house"),
    ("quiet_rounds", 0, "quiet_rounds_never"),
]


def page(lang="en", **settings):
    return Reader(Night(**settings)).html("/rules", lang=lang)


def test_every_written_rule_and_every_house_rule_has_one_place_on_the_page():
    placed = [key for section in SECTIONS.values() for key in (*section.main, *section.finer)]
    placed += [key for edition in EDITION_STEPS.values() for key in edition.page_rules.values()]
    placed += CUSTOMS
    written = {
        re.sub(r"^rule_|(_house|_never)?(_in_\w+)?$", "", key)
        for key in words("rules", "en")
        if key.startswith("rule_") and "_under_" not in key
    }
    assert sorted(placed) == sorted(written)
    assert set(asdict(HouseRules())) <= written


def test_rulings_are_told_from_tradition_in_words():
    text = plain(page())
    assert "Ruling A gun holds one bullet. Whoever leaves the game with a loaded gun" in text
    assert "Ruling The doctor is on the rescue side." in text
    assert "This café plays by the standard rules." in text
    assert text.count("House rule") == 1  # in the key


@pytest.mark.parametrize("lang", ["fa", "en"])
@pytest.mark.parametrize(("key", "value", "wording"), DEPARTURES)
def test_a_house_rule_takes_the_standard_ones_place_and_is_never_folded(key, value, wording, lang):
    html = page(lang, rules=HouseRules(**{key: value}))
    rule = phrase(lang, f"rules.rule_{wording}", quiet_rounds=value)
    unfolded = plain(re.sub(r"(?s)<details>.*?</details>", "", html))
    assert unfolded.count(f"{phrase(lang, 'rules.tag_house')} {rule}") == 2
    assert phrase(lang, f"rules.rule_{key}", quiet_rounds=3) not in plain(html)


@pytest.mark.parametrize("lang", ["fa", "en"])
@pytest.mark.parametrize(
    "wording", [key for key in words("rules", "en") if "_under_" in key and "_in_" not in key]
)
def test_no_line_that_a_house_rule_makes_untrue_stays_on_the_page(wording, lang):
    key, rule = wording.split("_under_")
    usual, changed = (phrase(lang, f"rules.{name}", ticks=15) for name in (key, wording))
    standard = plain(page(lang))
    if rule in HOUSE_CHOICES:
        house = plain(page(lang, rules=HouseRules(**{rule: HOUSE_CHOICES[rule][1]})))
    else:
        house = plain(page(lang, vote=Voting(rule)))
    assert (usual in standard, changed in standard) == (True, False)
    assert (usual in house, changed in house) == (False, True)


def test_the_one_minute_telling_has_the_houses_other_ways_to_win():
    html = page(rules=HouseRules(parity="instant", pilot_expelled="gestapo_wins"))
    brief = plain(html.split('class="paper brief"')[1].split("</section>")[0])
    assert "The Gestapo wins as soon as it is as strong" in brief
    assert "If the pilot is expelled, the Gestapo wins." in brief


def test_the_timers_in_force():
    text = plain(page(timers=Timers(speech=45.0, ballot=2.5), moderator=False))
    assert "Speak for 45 seconds" in text
    assert "A speech 45 s (usually 60) The time to invite 15 s A speech before a shot" in text
    assert "Each ballot 2.5 s" in text
    assert "Moderator the box itself" in text
    assert "۴۵ ثانیه صحبت می‌کنید" in plain(page("fa", timers=Timers(speech=45)))


@pytest.mark.parametrize(("players", "customers"), [(8, "None at this table"), (12, "× 4")])
def test_a_card_for_each_role_with_tonights_count(players, customers):
    html = page(players=players)
    assert re.findall(r'<article id="role-(\w+)"', html) == list(CLASSIC.cast)
    assert f"Customer No side {customers}" in plain(html)


def test_the_page_is_the_same_whatever_the_readers_role():
    nights = [seat(Night(roles)).deal() for roles in (CLASSIC.roles(10), CLASSIC.roles(10)[::-1])]
    first, second = (Reader(night, browser="phone-1").html("/rules") for night in nights)
    assert first == second


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_the_reinhart_edition_has_its_own_words_and_none_that_they_replace(lang):
    text = plain(page(lang, edition="reinhart", rules=HouseRules(parity="instant")))
    classic, all_words = plain(page(lang)), words("rules", lang)
    for key, own in all_words.items():
        if key.endswith("_in_reinhart") and not re.search("_under_|_house_|^heading", key):
            usual = all_words.get(key.removesuffix("_in_reinhart"))
            assert (own in text, own in classic) == (True, False), key
            assert not usual or key.startswith("brief") or usual not in text, key
    for lacked in ("rule_bullets_out", "rule_parity", "rule_doctor_counts"):
        assert all_words[lacked] not in text
