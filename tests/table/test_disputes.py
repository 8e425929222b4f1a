"""The moderator's story so far, and a player's own presses."""

from tests.support.table import Night


def so_far(night):
    return night.private("console")["secrets"]["history"]


def pressed(night, seat, *keys):
    answers = night.private(seat)["presses"]["answers"]
    return [tuple(answer[key] for key in keys) for answer in answers]


def test_each_shot_has_its_guess_its_answer_and_its_reason():
    night = Night().seat_all().deal().to_round_two()
    night.shoot(9, guess=7).wait_for("turn").shoot(8, guess=1, save=True)
    told = [(it["other"], it["named"], it["save"], it["why"]) for it in so_far(night)]
    assert told == [(9, 7, False, "named_doctor"), (8, 1, True, "vest")]
    assert pressed(night, 8, "asked", "seats", "yes") == [
        ("name_doctor", (1,), None),
        ("doctor", (), True),
    ]
    assert pressed(night, 9, "asked", "yes") == [("doctor", True)]


def test_a_vote_keeps_who_missed_a_press_through_later_moves_and_a_restart():
    night = Night().seat_all().deal().to_round_two().finish_turns().wait_for("ballot")
    night.wait(1)
    night.player(2, "press", yes=True)
    night.player(3, "press", yes=False)
    assert night.private(2)["presses"] is None  # not before eyes open
    night.wait_for("verdict")
    assert pressed(night, 2, "about", "yes", "missed")[:2] == [(1, True, False), (3, None, True)]
    night.wait_for("turn").shoot(9)
    night.boot()
    vote = so_far(night)[0]
    assert (vote["against"], vote["why"]) == (((1, (2,)),), "too_few")
    assert [seat for seat, about in vote["missed"] if about == 1] == [4, 5, 6, 7, 8, 9, 10]
    assert pressed(night, 2, "asked") == [("doctor",)]


def test_what_is_undone_leaves_both():
    night = Night().seat_all().deal().to_round_two().shoot(9)
    night.console("undo", confirm=True)
    assert (so_far(night), night.private(9)["presses"]) == ([], None)


def test_reinharts_miss_is_in_it():
    night = Night(edition="reinhart").seat_all().deal().to_round_two().finish_turns()
    night.wait_for("guess").console("enter_guess", target=7, role="curtis")
    [guess] = so_far(night.wait_for("verdict"))
    assert (guess["own"], guess["left"]) == ({"at": 7, "role": "curtis"}, [])
