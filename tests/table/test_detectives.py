"""Whoever is out marks who is who."""

import json

from companion.reading import Field
from companion.rules import detectives, replay, sheet_text
from companion.server.text.story_teller import Teller
from companion.store.sheets import read_game
from tests.support.table import Night, refusal


def with_out(*seats):
    night = Night().seat_all().deal().to_round_two()
    for seat in seats:
        night.console("expel", seat=seat)
    return night


def next_round(night):
    night.finish_turns()
    if night.step.kind == "announce":
        night.wait_for("close")
    night.vote().wait_for("turn")


def test_only_one_who_is_out_marks_and_only_those_who_are_in():
    night = with_out(9, 10)
    assert night.private(4)["notebook"] is None
    assert refusal(night.player, 4, "hunch", about=1, role="kessler") == "not_now"
    assert refusal(night.player, 9, "hunch", about=10, role="kessler") == "player_out"
    assert refusal(night.player, 9, "hunch", about=1, role="reinhart") == "bad_request"
    assert refusal(night.console, "hunch", about=1, role="kessler") == "forbidden"


def test_a_mark_reaches_nobody_else_and_outlasts_a_restart():
    night = with_out(9)
    views, heard, wake = (
        night.table.snapshot.views,
        [*night.narrator.heard],
        night.table.next_wake(),
    )
    for about, role in ((1, "doctor"), (1, "kessler"), (2, "pilot"), (2, None)):
        night.player(9, "hunch", about=about, role=role)
    now = night.table.snapshot.views
    assert [viewer for viewer in views if views[viewer] is not now[viewer]] == [9]
    assert (night.narrator.heard, night.table.next_wake()) == (heard, wake)
    night.boot()
    assert night.private(9)["notebook"]["hunches"] == [(1, "kessler")]
    assert len(night.evening.dealt.sheet.hunches) == 2


def test_one_who_is_back_in_the_game_loses_his_marks():
    night = with_out(9)
    night.player(9, "hunch", about=1, role="kessler")
    night.console("undo", confirm=True)
    assert (night.private(9)["notebook"], night.evening.dealt.sheet.hunches) == (None, ())


def test_a_mark_scores_for_each_round_that_it_stood_right():
    night = with_out(3, 9, 10)
    night.player(9, "hunch", about=1, role="kessler")  # 2, in each of two rounds
    night.player(9, "hunch", about=7, role="pilot")  # the right side: 1, twice
    night.player(10, "hunch", about=1, role="doctor")
    night.player(3, "hunch", about=1, role="kessler")  # an agent was shown him
    next_round(night)
    night.player(10, "hunch", about=1, role="kessler")  # a round later
    night.console("call")
    assert refusal(night.player, 10, "hunch", about=2, role="gestapo") == "not_now"
    sheet, _ = read_game(Field(json.loads(sheet_text(night.evening.dealt.sheet))))
    scores = [(it.seat, it.points) for it in detectives(sheet, replay(sheet))]
    assert scores == [(9, 6), (10, 2), (3, 0)]
    [line] = Teller(sheet, "en").best_detective()
    assert line.striptags() == "Best detective: Player 9, with a score of 6."
