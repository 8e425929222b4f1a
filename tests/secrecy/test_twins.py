"""SECRECY_GAMES=40 runs that many games, with every viewer probing at every beat."""

import logging
import os

import pytest
from msgspec.structs import replace

from companion.editions import EDITIONS, Role
from companion.rules import Shoot
from companion.rules.knowledge import Seen
from companion.server import context
from companion.server.routes import api
from companion.table import Cue, Refused, table
from companion.table.core import STEPS, Draft
from companion.table.views import private, public
from tests.secrecy import watching
from tests.secrecy.proof import Leak, after, around_intent, game, prove, shorten
from tests.secrecy.script import ROOM

GAMES = int(os.environ.get("SECRECY_GAMES", "0"))
UNMODERATED, MODERATED = 25, 122
# The secrets that each game's twins must be seen to differ in.
SECRETS = {
    UNMODERATED: ("ballots", "tally"),
    MODERATED: (
        *("unarmed draw", "gun handed over", "claim", "lie", "ballots"),
        *("right guess", "save", "vest", "fate", "doctor in"),
    ),
}


@pytest.mark.parametrize("seed", SECRETS)
def test_no_viewer_can_tell_a_game_from_its_twins(seed):
    real = game(seed)
    differed = prove(seed)
    assert differed["beats"] == len(real.beats) * (len(real.roles) + 1)
    assert differed["roles"] > 0.75 * differed["twins"]
    assert [secret for secret in SECRETS[seed] if not differed[secret]] == []
    assert len(real.games[-2].seats_in) < len(real.roles), "a player who is out must watch too"


if GAMES:

    @pytest.mark.parametrize("seed", range(GAMES))
    @pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
    def test_many_games(seed, edition):
        assert prove(seed, thorough=True, real=game(seed, True, edition))["roles"]


def before_intent(patch, name, meddle):
    def first(handle, draft, request):
        meddle(draft, request)
        handle(draft, request)

    around_intent(patch, name, first)


def owners_guns_on_the_screen(patch):
    after(patch, public, "_game", lambda seen, night: seen | {"guns": night.game.owner_guns})


def agents_meet_in_round_one(patch):
    def early(known, game, seat):
        if known.role is not Role.GESTAPO:
            return known
        return replace(known, seen=(Seen("kessler", (game.seat_of(Role.KESSLER),), True),))

    after(patch, private, "knowledge", early)


def waking_all_at_a_secret_press(patch):
    def woken(snapshot, evening, text, last):
        if not last or all(snapshot.views[who] is last.views[who] for who in snapshot.views):
            return snapshot
        return replace(snapshot, views={who: replace(view) for who, view in snapshot.views.items()})

    after(patch, table, "take_snapshot", woken)


def shorter_wait_after_a_right_guess(patch):
    shorten(patch, STEPS["doctor"], lambda it, game: it.occasion.named == game.seat_of(Role.DOCTOR))


def a_sound_for_each_way_to_stay(patch):
    honest = Draft.make

    def make(draft, move):
        if isinstance(move, Shoot):
            draft.say(
                Cue(
                    "sound_shot",
                    take=len(draft.evening.game.edition.settle(draft.evening.game, move)),
                )
            )
        honest(draft, move)

    patch.setattr(Draft, "make", make)


def refusal_that_knows_the_guest(patch):
    def fussy(draft, request):
        guest = draft.evening.game.player(request.args["guest"].integer())
        if request.seat != draft.evening.step.seat and guest.armed:
            raise Refused("not_your_turn", "wait for your turn")

    before_intent(patch, "invite", fussy)


def ballots_in_the_log(patch):
    def chatty(draft, request):
        logging.getLogger("companion").debug("pressed %s", request.args["yes"].value)

    before_intent(patch, "press", chatty)


def lamp_for_an_armed_speaker(patch):
    playing = []
    after(
        patch,
        table,
        "take_snapshot",
        lambda snapshot, evening, *_: playing.append(evening) or snapshot,
    )

    def telling(lamps, *_):
        evening = playing[-1]
        armed = evening.step.seat and evening.game.player(evening.step.seat).armed
        return replace(lamps, time=bool(armed))

    after(patch, watching, "lamps_for", telling)


def page_that_tells_the_deal(patch):
    def health():
        return " ".join(context.runner().table.evening.dealt.sheet.roles)

    patch.setitem(watching.app().view_functions, f"{api.blueprint.name}.health", health)


AN_AGENT = game(UNMODERATED).roles.index(Role.GESTAPO) + 1


@pytest.mark.parametrize(
    ("plant", "viewer", "channel"),
    [
        (owners_guns_on_the_screen, ROOM, "stream"),
        (agents_meet_in_round_one, AN_AGENT, "stream"),
        (waking_all_at_a_secret_press, ROOM, "stream"),
        (shorter_wait_after_a_right_guess, ROOM, "stream"),
        (a_sound_for_each_way_to_stay, ROOM, "sound"),
        (refusal_that_knows_the_guest, 1, "refusal"),
        (ballots_in_the_log, ROOM, "log"),
        (lamp_for_an_armed_speaker, ROOM, "lamps"),
        (page_that_tells_the_deal, ROOM, "page"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant, viewer, channel):
    plant(monkeypatch)
    with pytest.raises(Leak) as caught:
        prove(UNMODERATED, [viewer])
    assert caught.value.channel == channel
