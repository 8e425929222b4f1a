"""The moderator's story so far, and a player's own presses."""

from companion.rules import HouseRules
from companion.server.transport.view_encoder import ViewEncoder
from tests.support.table import Night


def so_far(night):
    return night.private("console")["secrets"]["history"]


def pressed(night, seat, *keys):
    answers = night.private(seat)["presses"]["answers"]
    return [tuple(answer.get(key) for key in keys) for answer in answers]


def test_each_shot_has_its_guess_its_answer_and_its_reason():
    night = Night().seat_all().deal().to_round_two()
    night.shoot(9, guess=7).wait_for("turn").shoot(8, guess=1, save=True)
    told = [(it["other"], it["named"], it["save"], it["why"]) for it in so_far(night)]
    assert told == [(9, 7, False, "named_doctor"), (8, 1, True, "vest")]
    assert pressed(night, 8, "asked", "seats", "yes") == [
        ("name_doctor", (1,), None),
        ("doctor", None, True),
    ]
    assert pressed(night, 9, "asked", "yes") == [("doctor", True)]


def test_a_vote_keeps_who_missed_a_press_through_later_moves_and_a_restart():
    night = Night().seat_all().deal().to_round_two().finish_turns().wait_for("ballot")
    night.wait(1)
    night.player(2, "press", yes=True)
    night.player(3, "press", yes=False)
    assert night.private(2)["presses"] is None  # not before eyes open
    night.wait_for("verdict")
    assert pressed(night, 2, "about", "yes", "missed")[:2] == [(1, True, None), (3, None, True)]
    night.wait_for("turn").shoot(9)
    night.boot()
    vote = so_far(night)[0]
    assert (vote["against"], vote["why"]) == (((1, (2,)),), "too_few")
    assert dict(vote["missed"])[1] == [4, 5, 6, 7, 8, 9, 10]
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


def test_the_length_of_a_sealed_view_tells_nothing_of_the_ballots():
    def lengths(against):
        night = Night(players=12, rules=HouseRules(quiet_rounds=0)).seat_all().deal()
        night.to_round_two()
        for _ in range(8):
            night.finish_turns().vote(dict.fromkeys(range(1, 13), against)).wait_for("turn")
        views, encoder = night.table.snapshot.views, ViewEncoder(night.clock)
        return [len(encoder.whole(views[viewer])) for viewer in ("console", 1)]

    assert lengths(against=range(1, 13)) == lengths(against=())
