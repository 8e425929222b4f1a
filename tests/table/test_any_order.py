"""Legal and clumsy intents from every sender, with restarts and lost phones, at every table."""

import pytest

from companion.editions import EDITIONS, Role
from companion.rules import replay
from companion.table import CUSTOMS, Input, Sender, SenderKind, restore
from tests.support.clumsy import ClumsyTable

# Expelling these from a table of eight leaves the three of chaos.
BEFORE_CHAOS = (Role.GESTAPO, Role.RESCUER, Role.KESSLER, Role.RESCUER, Role.DOCTOR)
TABLES = [(e, t, m) for e in EDITIONS for t in Input for m in (True, False)]


def keeps_the_customs(play):
    sheet = play.sheet
    given = [(play.games[it.after].round, it) for it in sheet.challenges]
    assert (
        len({(n, it.seat) for n, it in given}) == len({(n, it.by) for n, it in given}) == len(given)
    )
    assert all(number > 1 for number, _ in given)
    assert not {sheet.chair(it.seat) for it in (*sheet.last_words, *sheet.hunches)} & {
        *play.game.seats_in
    }


def walk(table, presses):
    night = table.night
    for press in range(presses):
        table.stumble()
        evening = night.evening
        assert evening.paused != "fault"
        assert evening.console_trusted or not night.private("console")["secrets"]
        if evening.play:
            keeps_the_customs(evening.play)
        if press % 10 == 0:
            saved = restore(night.journal.load(), EDITIONS)
            assert (saved.step, saved.play) == (evening.step, evening.play)
        if press % 30 == 0:
            assert table.has_a_way_on(), night.step
    for kept in night.journal.finished:
        assert kept.sheet.played, "a practice reached the league"
        assert replay(kept.sheet)[-1].outcome


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(TABLES * 2)))
def test_no_order_of_presses_faults_sticks_or_saves_another_evening(seed, kind):
    edition, way, moderator = kind
    settings = {"edition": edition, "moderator": moderator, "players": 8 + seed % 5}
    settings |= dict.fromkeys(CUSTOMS, seed % 5 < 3)
    table = ClumsyTable(seed, way, buttons=seed % 3 == 0, paper_cards=moderator, **settings)
    table.console("settings", settings={"preset": ("quick", "beginners", "standard")[seed % 3]})
    table.console("practise" if seed < len(TABLES) else "resume")
    walk(table, 250)
    if not table.night.evening.last_deal:  # a practice can take that long
        walk(table, 250)
    assert table.night.evening.last_deal or table.night.journal.finished


@pytest.mark.parametrize(("seed", "way"), list(enumerate(Input)))
def test_nor_does_chaos(seed, way):
    table = ClumsyTable(seed, way, moderator=False, edition="reinhart", players=8)
    night = table.night.deal().to_round_two()
    for role in BEFORE_CHAOS:
        seats = (seat for seat in night.game.seats_in if night.game.player(seat).role is role)
        night.console("expel", seat=next(seats))
        night.wait(5)
    night.wait_for("plea")
    walk(table, 100)
    assert night.journal.finished


def test_a_substitute_can_take_a_seat_during_the_practice():
    night = ClumsyTable(0, Input.PHONES, moderator=True).night
    night.console("practise")
    night.console("move_seat", seat=3, name="Sara")
    [link] = night.private("console")["links"]
    night.send(Sender(SenderKind.VISITOR, browser="sara"), "take_seat", token=link["token"])
    assert night.evening.occupant(3).name == "Sara"
