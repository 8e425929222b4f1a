import re
from random import Random

import pytest
from msgspec.structs import replace

from companion.editions import EDITIONS, Role
from companion.rules import (
    Call,
    Expel,
    HouseRules,
    Interrupted,
    Sanction,
    Shoot,
    Speak,
    Substitution,
    Talk,
    Undo,
    Vote,
    replay,
)
from companion.server.text.story_beats import beats
from companion.server.text.story_picture import column
from companion.server.text.story_teller import Teller
from companion.store.sheets import read_sheet
from tests.support.endings import ENDINGS
from tests.support.night import ODD_NAMES, Reader, plain, play, reveal, seat, told
from tests.support.rules import (
    AGENT,
    AGENT_2,
    CURTIS,
    CUSTOMER,
    DOCTOR,
    KESSLER,
    PILOT,
    RESCUER,
    RESCUER_2,
    random_sheet,
)
from tests.support.table import Night

REASONS = {
    "last_stand": "P1, the last of that side, shot the pilot, P8.",
    "pilot_killed": "P3 killed the pilot, P8, and so lost",
    "pilot_expelled": "The pilot, P8, was expelled.",
    "gestapo_out": "Nobody of the Gestapo was left.",
    "rescue_out": "Nobody of the rescue group was left.",
    "parity": "at least as strong",
    "bullets_out": "heads were counted. Rescue group 6, Gestapo 2.",
    "stalemate": "quiet for too long, so heads were counted. Rescue group 5, Gestapo 3.",
    "called": "Rescue group 3, Gestapo 3. A tie goes to the Gestapo.",
}


def story_of(*moves, **settings):
    return Reader(told(*moves, Call(), **settings)).text("/story/panel")


def marks_of(*moves):
    """What the picture shows for the last of these moves."""
    sheet = told(*moves, Call()).evening.play.sheet
    cells = column(beats(sheet)[-3]).cells
    return {seat: cell.marks for seat, cell in enumerate(cells, 1) if cell.marks}


def test_nothing_of_the_story_is_served_at_any_other_step():
    night, steps = seat(Night()), set()
    night.visitor("console", "pair", key=night.evening.access.console_key)
    readers = [Reader(night, browser=browser) for browser in (None, "phone-1", "console")]

    def check(snapshot):
        if snapshot.overview.step.kind in steps or snapshot.overview.step.kind == "story":
            return
        steps.add(snapshot.overview.step.kind)
        for reader in readers:
            pages = [reader.client.get(f"/story{part}") for part in ("", "/panel", "/sheet.json")]
            seen.append(([page.status_code for page in pages], plain(pages[0].text)))

    seen = []
    night.table.watch(check)
    night.deal().to_round_two()
    play(night, Talk(AGENT, CUSTOMER), Shoot(AGENT_2, CURTIS), Vote(), Call())
    assert "Colonel Kessler" in Reader(reveal(night)).text("/story")
    assert {"talk", "name_doctor", "ballot", "over"} <= steps
    steps.clear()
    night.deal().console("call")
    night.console("new_evening")

    assert steps == {"roles", "turn", "over", "lobby"}
    for statuses, words in seen:
        assert statuses == [200, 409, 409]
        assert "It will appear here by itself." in words
    assert len({words for _, words in seen}) <= len(readers)


@pytest.mark.parametrize(("rules", "moves", "winner", "ending"), ENDINGS)
def test_each_ending_gives_its_winner_and_reason(rules, moves, winner, ending):
    words = Reader(told(*moves, rules=HouseRules(**rules))).text("/story/panel")
    head = words.partition("Who was who")[0]
    assert head.startswith("Gestapo wins" if winner == "gestapo" else "Rescue group wins")
    assert REASONS[ending] in head


def test_a_head_count_says_when_it_leaves_out_the_doctor():
    words = story_of(rules=HouseRules(doctor_counts=False))
    assert "Rescue group 4, Gestapo 3. The doctor is not counted here." in words


@pytest.mark.parametrize(
    ("moves", "said", "mark"),
    [
        ([Shoot(AGENT, DOCTOR, save=True)], "P7 stayed: the doctor’s one self-save.", "saved"),
        ([Shoot(AGENT, PILOT, DOCTOR)], "P8 named P7 as the doctor, and was right.", "named"),
        ([Shoot(AGENT, PILOT, save=True)], "P8 stayed: the vest took the bullet.", "vest"),
        ([Shoot(AGENT, CURTIS, save=True)], "P4 stayed: saved by the doctor.", "saved"),
        (
            [Shoot(AGENT, CURTIS, PILOT)],
            "P4 named P8 as the doctor, and was wrong. The doctor, P7, did not choose to save. "
            "P4 was killed, with nothing to stop the bullet. P4 left a loaded gun to the owner.",
            "killed",
        ),
        (
            [Shoot(AGENT, DOCTOR, save=True), Shoot(AGENT_2, DOCTOR, save=True)],
            "had already used the one self-save. P7 was killed",
            "killed",
        ),
        (
            [Expel(DOCTOR), Shoot(AGENT, CURTIS, save=True)],
            "The doctor was already out. P4 was killed",
            "killed",
        ),
    ],
)
def test_why_each_target_lived_or_died(moves, said, mark):
    assert said in story_of(*moves)
    assert marks_of(*moves) == {moves[-1].seat: ["shot"], moves[-1].target: [mark]}


def test_a_pilot_lies_is_armed_and_shoots_a_friend():
    talk, shot = Talk(RESCUER, PILOT, True, Role.DOCTOR), Shoot(PILOT, CURTIS, DOCTOR)
    words = story_of(talk, shot)
    assert (
        "P8 lied, and said “Doctor”. The truth: Pilot. P5 had the owner’s gun given to P8." in words
    )
    assert "They were on the same side!" in words
    assert "so P8 was expelled." in words
    assert "P8 Pilot expelled, round 2" in words
    assert "left a loaded gun" not in words
    assert marks_of(talk) == {RESCUER: ["talk"], PILOT: ["lie", "gun"]}
    assert marks_of(talk, shot) == {CURTIS: ["named"], PILOT: ["shot", "out"]}


def test_a_customer_who_asks_for_a_gun_is_cast_with_the_side_joined():
    talk = Talk(CUSTOMER, KESSLER, True, Role.KESSLER)
    words = story_of(talk)
    assert "P1 answered truly: Colonel Kessler." in words
    assert "P1 had the owner’s gun given to P9. So P9 joined the Gestapo." in words
    assert "P3 Gestapo agent still in 9 P9 Customer still in No side 10 P10" in words
    assert marks_of(talk) == {CUSTOMER: ["talk", "gun"], KESSLER: ["guest"]}


@pytest.mark.parametrize(
    ("yes", "said"),
    [
        ({2: (4, 5, 6, 7, 8), 4: (1,)}, "P2 was voted out. Most votes: 5. Needed: 5 of 10."),
        ({2: (4, 5, 6, 7)}, "Nobody had enough votes. Most votes: 4. Needed: 5 of 10."),
        ({2: (4, 5, 6, 7, 8), 4: (1, 2, 3, 9, 10)}, "P2 and P4 tied, so nobody left."),
        ({8: (1, 2, 3, 9, 10)}, "P8 had the most votes, but no vote expels the pilot."),
        ({}, "Nobody voted against anybody."),
    ],
)
def test_a_vote_shows_who_voted_against_whom_and_why_it_ended_so(yes, said):
    html = Reader(told(Vote(tuple(yes.items())), Call())).html("/story/panel")
    assert said in plain(html)
    rows = [re.findall(r"<td[^>]*>", row) for row in html.split('<th scope="row">')[1:]]
    grid = {
        candidate: tuple(voter for voter, cell in enumerate(row, 1) if "yes" in cell)
        for candidate, row in enumerate(rows, 1)
    }
    assert {candidate: voters for candidate, voters in grid.items() if voters} == yes


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ("together", "roles of those who had left: Captain Curtis and Gestapo agent."),
        ("by_name", "who had been who: P2 (Gestapo agent) and P4 (Captain Curtis)."),
    ],
)
def test_speeches_and_the_announcement_are_folded_into_the_next_move(how, said):
    moves = Shoot(AGENT, CURTIS), Shoot(RESCUER_2, AGENT), Vote()
    words = story_of(*moves, rules=HouseRules(reveal=how))
    assert "Before this, P3 and P5 spoke." in words
    assert words.count(said) == 1


def test_an_undo_is_marked_where_it_happened():
    night = seat(Night()).deal().to_round_two()
    play(night, Talk(AGENT, CUSTOMER), Shoot(AGENT_2, PILOT)).console("undo", confirm=True)
    reveal(play(night, Call()))
    kinds = [beat.kind for beat in beats(night.evening.play.sheet)]
    assert kinds == ["recognition", "talk", "undo", "call", "end"]
    words = Reader(night).text("/story")
    assert "One move was taken back after it was heard." in words
    assert "A shot was taken back here." in words


def test_a_game_called_in_round_one_has_no_recognition_and_seats_stand_in_for_names():
    night = seat(Night(), [""] * 10).deal()
    words = Reader(reveal(play(night, Speak(1), Expel(CURTIS), Call()))).text("/story")
    assert "The moderator expelled Seat 4." in words
    assert "Recognition" not in words


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_any_game_is_told_whole(edition):
    for seed in range(12):
        chance = Random(seed)
        sheet = random_sheet(
            chance, HouseRules(reveal=chance.choice(["together", "by_name"])), edition=edition
        )
        sheet = replace(sheet, undone=(Undo(chance.randint(0, len(sheet.moves)), "vote"),))
        teller = Teller(sheet, "fa" if seed % 2 else "en")
        for beat in teller.beats:
            telling = teller.tell(beat)
            said = " ".join([telling.headline, *telling.lines, *dict(telling.upshots).values()])
            assert not re.search(r"None|[{}]", said + " ".join(teller.meanwhile(beat)))
        spoken = sum(len(beat.spoke) for beat in teller.beats)
        shown = sum(isinstance(beat.event, edition.moves) for beat in teller.beats)
        assert spoken + shown == len(sheet.moves)
        exits = [
            seat
            for beat in teller.beats
            for seat, cell in enumerate(column(beat).cells, 1)
            if {"killed", "out", "unmasked"} & set(cell.marks)
        ]
        assert sorted(exits) == [p.seat for p in replay(sheet)[-1].players if not p.in_game]


def test_odd_names_stay_text():
    html = Reader(told(Vote(((2, (1, 3)),)), Call(), names=ODD_NAMES, players=12)).html(
        "/story/panel", lang="fa"
    )
    assert "<b>x</b>" not in html
    assert all(name in plain(html) for name in ODD_NAMES)


def test_the_download_is_the_sheet(tmp_path):
    night = told(Talk(AGENT, KESSLER, claim=Role.PILOT), Call(), names=ODD_NAMES[:10])
    reply = Reader(night).client.get("/story/sheet.json")
    assert reply.headers["Content-Disposition"] == (
        "attachment; filename=secret-army-202603212000.json"
    )
    (tmp_path / "sheet.json").write_bytes(reply.data)
    assert read_sheet(tmp_path / "sheet.json") == night.evening.play.sheet


def test_a_game_called_before_the_recognition_is_over_tells_of_none():
    night = seat(Night()).deal()
    while night.step.kind != "agents":
        night.console("next")
    night.console("call")
    words = Reader(reveal(night)).text("/story")
    assert "The recognition had not been held." in words
    assert "was shown" not in words
    assert "Round 2" not in words
    assert "P2 (Gestapo agent) was shown the other agent (P3) and Kessler (P1)." in story_of()


def test_a_game_called_in_the_middle_of_a_shot_tells_of_that_shot():
    night = seat(Night()).deal().to_round_two()
    night.player(AGENT, "draw")
    night.player(AGENT, "shoot", target=CURTIS)
    night.console("call")
    assert night.evening.play.sheet.moves[-1] == Call(Interrupted.SHOT, AGENT, CURTIS)
    words = Reader(reveal(night)).text("/story")
    assert "had shot at Reza, but the shot was never settled and did not count." in words


def test_each_holder_of_a_seat_is_told_with_their_own_moves():
    sheet = told(Talk(AGENT, CUSTOMER), Vote(), Shoot(AGENT, CURTIS), Call()).evening.play.sheet
    changes = Substitution(AGENT, 11, "First"), Substitution(AGENT, 11, "Second")
    teller = Teller(replace(sheet, substitutions=changes, warnings=(Sanction(3, AGENT),)), "en")
    headlines = [teller.tell(beat).headline.striptags() for beat in teller.beats]
    assert headlines[0] == "First was given a warning."
    assert headlines[2:5] == [
        "First took P9 for coffee.",
        "Second took over from First.",
        "P2 took over from Second.",
    ]
    assert "P2 shot at P4." in headlines
