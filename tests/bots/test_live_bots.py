import pytest

from companion.bots.live_bots import SPEECH_SECONDS, TALK_SECONDS, LiveBots
from companion.bots.seeing import evidence_in
from companion.editions import EDITIONS
from companion.rules import Talk, evidence_by_move, moves_at_chairs
from tests.support.shared_phone import SharedNight
from tests.support.table import Night, refusal


def bots(night):
    return [seat["seat"] for seat in night.public["seats"] if seat["bot"]]


def run(night, live_bots, until, seconds=0.7):
    end = night.clock.now + 3600
    while not until():
        assert night.clock.now < end, f"stuck at {night.step.kind}"
        live_bots.act()
        if not until():
            night.wait(seconds)


def table_of_bots(seed=1, **settings):
    night = Night(moderator=False, **settings)
    live_bots = LiveBots(night.runner, 12, seed)
    live_bots.act()
    return night, live_bots


def test_the_flag_fills_the_last_seats_and_the_console_has_the_last_word():
    night = Night()
    live_bots = LiveBots(night.runner, 3)
    live_bots.act()
    assert bots(night) == [8, 9, 10]
    night.console("clear_seat", seat=8)
    night.console("seat_bot", seat=2)
    night.console("seat_bot", seat=2)  # a double tap
    live_bots.act()
    LiveBots(night.runner).act()  # after a power cut
    assert bots(night) == [2, 9, 10]


def test_a_bot_takes_nobodys_chair_and_nobody_speaks_as_one():
    night = Night().seat_all()
    assert refusal(night.console, "seat_bot", seat=3) == "seat_taken"
    night.deal()
    assert refusal(night.player, 1, "bot_speech") == "forbidden"


@pytest.mark.parametrize(("edition", "level"), list(zip(EDITIONS, ["normal", "easy"], strict=True)))
def test_bots_play_a_whole_game_on_what_the_review_says_they_saw(edition, level):
    night, live_bots = table_of_bots(edition=edition, bots=level, players=9, vote="at_once")
    night.console("clear_seat", seat=3)
    night.console("deal", seats=bots(night), confirm=True)

    def over():
        if night.step.kind == "turn":
            play, seat = night.evening.play, night.step.seat
            *_, replayed = evidence_by_move(play.games, moves_at_chairs(play.sheet), seat)
            assert evidence_in(night.public, seat, night.private(seat)["secret"]) == replayed
        return night.step.kind == "over"

    run(night, live_bots, over, seconds=2)
    assert night.evening.play.sheet.bots
    assert any(isinstance(move, Talk) for move in night.evening.play.sheet.moves)


def test_every_turn_of_a_bot_takes_as_long_and_so_does_every_talk_between_two():
    night, live_bots = table_of_bots(players=9)
    night.console("deal")
    lengths = {"turn": set(), "talk": set()}
    while night.game.round < 4 and not night.game.outcome:
        step, spoken = night.step, max(night.evening.live.speech.ends, night.clock.now)
        night.wait(spoken - night.clock.now)
        run(night, live_bots, lambda step=step: night.step.id != step.id, seconds=0.5)
        lengths.get(step.kind, set()).add(round(night.clock.now - spoken, 1))
    assert lengths == {"turn": {SPEECH_SECONDS}, "talk": {TALK_SECONDS + 0.5}}


def test_the_narrator_says_whom_a_bot_suspects_unless_its_speech_is_lost():
    night, _ = table_of_bots()
    night.console("deal")
    night.console("next")
    night.player(1, "bot_speech", suspect=4)
    first = night.evening.live.speech.cues[0]
    assert (first.key, first.seat) == ("bot_suspects", 4)
    assert night.step.seat == 2
    night.console("take_speech", seat=3)
    night.player(2, "bot_speech")
    night.player(3, "bot_speech", suspect=4)
    assert "bot_suspects" not in [cue.key for cue in night.evening.live.speech.cues]


@pytest.mark.parametrize(
    ("table", "paper"), [("house_phone", False), ("hands", False), ("hands", True)]
)
def test_with_no_phones_all_see_their_papers_after_the_recognition_and_can_talk_to_a_bot(
    table, paper
):
    night = SharedNight(table, paper_cards=paper)
    live_bots = LiveBots(night.runner, 8, seed=1)
    live_bots.act()
    cards = {"roles": list(night.edition.roles(10))} if paper else {}
    night.deal(**cards)
    assert night.game.seats == tuple(range(1, 11))
    run(night, live_bots, lambda: night.step.kind == "papers", seconds=3)
    seen = {}
    while seat := night.waits_for():
        night.take(seat)
        seen[seat] = [list(sight["seats"]) for sight in night.shown()["secret"]["seen"]]
        night.on_phone("ready")
    assert list(seen.items()) == [(1, []), (2, [[3], [1]])]  # Kessler, and an agent
    night.take(0)
    run(night, live_bots, lambda: night.step.kind == "turn")

    night.console("invite", seat=2, guest=7)
    night.take(2)
    night.on_phone("ask")
    run(night, live_bots, lambda: night.shown()["task"]["claim"])
    assert night.shown()["task"]["claim"] == "doctor"
    night.on_phone("return")
    run(night, live_bots, lambda: night.step.kind != "talk")
    assert night.evening.play.sheet.moves[-1] == Talk(2, 7, False, "doctor")


def test_a_table_of_people_is_not_asked_to_look_again():
    night, kinds = Night().seat_all(), set()
    night.table.watch(lambda snapshot: kinds.add(snapshot.overview.step.kind))
    night.deal().to_round_two()
    assert "curtis" in kinds
    assert "papers" not in kinds
