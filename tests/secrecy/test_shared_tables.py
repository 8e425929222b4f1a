"""The twins with a house phone, and by hands."""

import pytest

from companion.editions import EDITIONS
from companion.table.lending import loans, shared_phone
from companion.table.views import snapshot
from tests.secrecy.proof import Leak, after, game, prove
from tests.secrecy.script import ROOM
from tests.secrecy.shared_tables import HandsWatched, HousePhoneWatched
from tests.secrecy.test_twins import GAMES, MODERATED, UNMODERATED

TABLES = {"house_phone": HousePhoneWatched, "hands": HandsWatched}


def talkers(real):
    invitation = next(beat for beat in real.beats if beat.does == "invite")
    return [invitation.by, invitation.args["guest"]]


@pytest.mark.parametrize(("table", "seed"), [("house_phone", UNMODERATED), ("hands", MODERATED)])
def test_neither_the_room_nor_the_two_of_a_talk_can_tell_a_game_from_its_twins(table, seed):
    real = game(MODERATED)
    differed = prove(seed, [ROOM, *talkers(real)], real=real, watched=TABLES[table])
    assert differed["beats"] == 3 * len(real.beats)
    wanted = ("roles", "gun handed over", "claim", "ballots", "save", "fate")
    assert [secret for secret in wanted if not differed[secret]] == []


if GAMES:

    @pytest.mark.parametrize("seed", range(GAMES))
    @pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
    @pytest.mark.parametrize("table", TABLES)
    def test_many_games(table, seed, edition):
        real = game(seed, True, edition)
        assert prove(seed, real=real, watched=TABLES[table])["roles"]


def console_follows_the_phone_in_a_talk(patch):
    def nosy(view, evening):
        return view | {"loans": [loan.seat for loan in loans(evening)]}

    after(patch, snapshot, "console_view", nosy)


def a_look_only_after_a_gun(patch):
    def fewer(_, draft):
        step = draft.evening.step
        if step.kind == "talk" and not step.secret.gun:
            draft.change_play(looks_owed=())
            draft.keep(shared_phone.Sharing())

    after(patch, shared_phone, "_keep_list", fewer)


def hand_over_screen_that_knows_the_next_role(patch):
    def early(screens, evening):
        return {
            number: screen | {"role": screen["lent"] and evening.game.player(screen["seat"]).role}
            for number, screen in screens.items()
        }

    after(patch, snapshot, "handover_views", early)


@pytest.mark.parametrize(
    ("plant", "table", "where"),
    [
        (console_follows_the_phone_in_a_talk, "house_phone", "by stream to room .*'ask'"),
        (a_look_only_after_a_gun, "house_phone", "by phone"),
        (hand_over_screen_that_knows_the_next_role, "hands", "by phone to room at beat 0"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant, table, where):
    plant(monkeypatch)
    with pytest.raises(Leak, match=where):
        prove(MODERATED, [ROOM], secret="gun handed over", watched=TABLES[table])
