from companion.bots.live_bots import LiveBots
from tests.support.table import Night


def bots(night):
    return [seat["seat"] for seat in night.public["seats"] if seat["bot"]]


def test_bots_take_the_last_seats_and_make_room_when_asked():
    night = Night()
    live_bots = LiveBots(night.runner, 3)
    live_bots.act()
    assert bots(night) == [8, 9, 10]
    night.console("clear_seat", seat=8)
    live_bots.act()
    assert bots(night) == [9, 10]
    LiveBots(night.runner, 0).act()
    assert bots(night) == []


def test_a_table_of_bots_plays_to_an_ending_that_no_league_counts():
    night = Night(moderator=False)
    live_bots = LiveBots(night.runner, 10, seed=1)
    live_bots.act()
    night.console("deal")
    while night.step.kind != "over":
        assert night.clock.now < 1800
        live_bots.act()
        night.wait(0.7)
    assert night.evening.play.sheet.bots
