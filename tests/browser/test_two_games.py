"""Two games in a row on the real store. Speeches and ballots go by pad, and the rest by page."""

import json

from playwright.sync_api import expect

from companion.rules import Call, Shoot, Speak, Vote
from companion.server.services import Services
from tests.support.night import play, seat
from tests.support.store import DataFolder
from tests.support.table import ROLES, Night

NAMES = ("Kian", "Bahar", "Pouya", "Taraneh", "Javad", "علی", "Reza", "Sara", "Mina", "Arash")


def talk_with_a_lie(night, host, guest):
    """Curtis invites the pilot, who claims to be the doctor and is armed."""
    host.current().tap("moves.invite").pick(8).do("moves.invite_confirm", who=host.who(8))
    host.current().do("moves.ask")
    guest.tap("game.role_doctor").do("moves.answer_confirm", role=guest.words("game.role_doctor"))
    host.do("moves.gun_give")
    guest.do("moves.agree")
    night.console("next")


def shoot(night, shooter, target):
    shooter.current().tap("moves.shoot").do("moves.draw")
    shooter.current().pick(target).do("moves.shoot_confirm", who=shooter.who(target))
    night.wait_for("verdict")


def reveal(night, console, *screens):
    night.wait_for("over")
    for screen in screens:
        expect(screen.current().page.locator(".story")).to_have_count(0)
    console.current().do("console.next_over")
    for screen in screens:
        expect(screen.page.locator(".story-head")).to_be_visible()


def headlines(screen):
    return screen.page.locator(".story-beats h4").all_text_contents()


def cast(screen, side):
    cards = screen.page.locator(f".story-side.{side} li").all()
    return {
        card.locator("bdi").text_content(): card.locator("> span").text_content() for card in cards
    }


def standings(screen, when):
    """Each name's games, wins, points, average, and good shots and votes."""
    screen.page.set_viewport_size({"width": 1024, "height": 768})  # a phone shows fewer columns
    rows = screen.go(f"/league?when={when}").page.locator("tbody tr").all_inner_texts()
    cells = (row.split("\t") for row in rows)
    return {name.strip(): " ".join(" ".join(rest).split()) for _, name, *rest in cells}


def test_two_games_with_one_player_changed(open_cafe, tmp_path):
    with DataFolder(tmp_path) as store:
        night = seat(Night(journal=store.journal, lang="en"), NAMES)
        cafe = open_cafe(night, Services(league=store.league))
        console, tv, curtis, pilot = cafe.console(), cafe.tv(), cafe.phone(4), cafe.phone(8)

        console.do("console.next_lobby").current().tap("console.next_roles")
        console.do("console.confirm")
        play(night.to_round_two(), Shoot(2, 5, guess=7), Speak(3))
        talk_with_a_lie(night, curtis, pilot)
        play(night, Speak(7))
        shoot(night, pilot, 3)
        play(night, Vote(((2, (4, 5, 6, 7, 8)), (4, (1, 2)))), Vote(((1, (4, 5, 6, 8)),)))
        reveal(night, console, tv, curtis, pilot)

        for screen in (tv, curtis, pilot):
            assert headlines(screen)[1:] == [
                "Bahar shot at Javad.",
                "Taraneh took Sara for coffee.",
                "Sara shot at Pouya.",
                "Bahar was voted out.",
                "Kian was voted out.",
                "Rescue group wins",
            ]
        assert cast(tv, "gestapo") == {
            "Kian": "Colonel Kessler",
            "Bahar": "Gestapo agent",
            "Pouya": "Gestapo agent",
        }
        assert pilot.page.locator(".story-upshot").all_text_contents() == [
            "Javad stayed, by naming the doctor.",
            "Sara lied, and said “Doctor”. The truth: Pilot.",
            "Taraneh had the owner’s gun given to Sara.",
            "Pouya was killed, with nothing to stop the bullet.",
            "Pouya left a loaded gun to the owner.",
            "Kian left a loaded gun to the owner.",
        ]
        with pilot.page.expect_download() as download:
            pilot.tap("story.download")
        assert json.loads(download.value.path().read_bytes())["names"] == list(NAMES)

        pilot.tap("play.change").tap("play.leave").see("door.no_seat")
        newcomer = cafe.screen().go(f"/s/{night.evening.access.cards[7]}")
        newcomer.page.get_by_label(newcomer.words("door.name")).fill("Nima")
        newcomer.do("door.claim")
        expect(newcomer.page.locator(".story-head")).to_be_visible()
        assert cast(newcomer, "rescue")["Sara"] == "Pilot"

        night.roles = ROLES[::-1]  # Nima is an agent, Pouya the pilot, and Taraneh the doctor
        console.current().do("console.next_story")
        for screen in (tv, curtis, newcomer):
            expect(screen.current().page.locator(".story")).to_have_count(0)
        night.get_ready()
        play(night.to_round_two(), Speak(7))
        shoot(night, newcomer, 6)
        play(night, Shoot(9, 5), Call())
        reveal(night, console, tv, curtis, newcomer)

        for screen in (tv, curtis, newcomer):
            assert headlines(screen)[1:] == [
                "Nima shot at علی.",
                "Mina shot at Javad.",
                "The moderator called the game.",
                "Gestapo wins",
            ]
        assert set(cast(tv, "gestapo")) == {"Nima", "Mina", "Arash"}

        visitor = cafe.screen()
        assert standings(visitor, "tonight") == {
            "Sara": "1 1 3 0.75 100% 1 of 1 100% 2 of 2",
            "Nima": "1 1 3 0.75 100% 1 of 1 – none",
            "Taraneh": "2 1 3 0.60 – none 100% 2 of 2",
            "Javad": "2 1 3 0.60 – none 100% 2 of 2",
            "علی": "2 1 3 0.60 – none 100% 2 of 2",
            "Reza": "2 1 3 0.60 – none 100% 1 of 1",
            "Mina": "2 1 3 0.60 100% 1 of 1 – none",
            "Arash": "2 1 3 0.60 – none – none",
            "Kian": "2 0 0 0.00 – none 100% 1 of 1",
            "Bahar": "2 0 0 0.00 100% 1 of 1 100% 1 of 1",
            "Pouya": "2 0 0 0.00 – none – none",
        }
        assert standings(visitor, "tonight") == standings(visitor, "all")
        assert visitor.page.locator(".recent b").all_text_contents() == [
            "Gestapo wins",
            "Rescue group wins",
        ]
