"""What each kind of console can do."""

from playwright.sync_api import expect

from tests.support.table import Night


def test_pause_time_undo_expel_call_and_abandon(open_cafe):
    night = Night().seat_all().deal()
    console = open_cafe(night).console()
    assert console.words("game.role_kessler") not in console.page.locator("main").inner_html()
    with console.holding("acting.peek") as ledger:
        expect(ledger.locator("tr").first).to_contain_text(console.words("game.role_kessler"))
    console.do("console.pause").see("room.paused_asked").do("console.resume")
    console.current().do("console.add_time").do("console.repeat")
    assert night.evening.timer.total == 90

    console.chair(6).tap("seat.expel").tap("console.cancel")
    assert 6 in night.game.seats_in
    console.tap("seat.expel").do("console.confirm").current()
    assert 6 not in night.game.seats_in
    console.tap("console.undo").see("console.undo_expel").do("console.confirm").current()
    assert 6 in night.game.seats_in

    console.tap("console.more").tap("more.call").do("console.confirm").see("room.ending_called")
    console.tap("console.more").tap("more.abandon").do("console.confirm").see("room.step_lobby")


def test_settings_are_chosen_and_the_briefing_is_given(open_cafe):
    night = Night()
    console = open_cafe(night).console().tap("console.settings")
    console.do("settings.rules_parity_instant").do("settings.moderator_false")
    for key, label in (("players", "less"), ("timers_speech", "more")):
        group = console.page.get_by_role("group", name=console.words(f"settings.{key}"), exact=True)
        console.send(group.get_by_label(console.words(f"settings.{label}")))
    settings = night.evening.settings
    assert (settings.players, settings.timers.speech) == (9, 70)
    assert (settings.rules.parity, settings.moderator) == ("instant", False)

    console.tap("settings.lang_en")
    console.lang = "en"
    expect(console.button("console.next_lobby")).to_be_disabled()
    console.do("console.brief").see("room.step_briefing")


def test_with_no_moderator_the_console_has_no_secret_and_acts_for_nobody(open_cafe):
    night = Night(moderator=False).seat_all().deal().to_round_two()
    night.player(2, "invite", guest=9)
    console = open_cafe(night).console()
    expect(console.button("console.runs_itself")).to_be_disabled()
    assert not console.page.locator(".hold, .answers").count()
    assert not console.button("console.add_time").count()


def test_a_console_paired_by_the_button_in_mid_game_must_ask_for_the_secrets(open_cafe):
    night = Night().seat_all().deal()
    console = open_cafe(night).screen().go("/").tap("door.moderator").tap("door.pair")
    console.see("refusals.not_pairing")
    night.box("open_pairing")
    console.tap("door.pair").see("trouble.blind")
    assert not console.page.locator(".hold").count()
    console.do("trouble.ask_secrets").see("trouble.secrets_asked")
    night.wait(40)
    console.see("acting.peek")


def test_the_assistant_pauses_and_expels_and_no_more(open_cafe):
    night = Night().seat_all().deal()
    cafe = open_cafe(night)
    link = cafe.console().tap("console.more").tap("more.assistant").scan()
    assistant = cafe.screen().go(link).tap("door.pair").do("console.pause").do("console.resume")
    assert not assistant.page.locator(".hold, .next").count()
    assistant.chair(3).see("seat.expel")
    assert not assistant.button("seat.move").count()
    assistant.tap("seat.expel").do("console.confirm")
    assert 3 not in night.game.seats_in


def test_the_boxs_troubles_are_told_and_a_boot_offers_a_new_evening(open_cafe):
    night = Night().seat_all().deal()
    night.boot()
    told = {"restored": "/old.db", "devices": "GPIO busy", "simulated": True, "address": None}
    for key, value in (told | {"speaker": False, "voice_progress": [3, 40]}).items():
        night.runner.report(key, value)
    console = open_cafe(night).console().see("console.resume")
    for key in (*told, "speaker"):
        console.see(f"trouble.{key}")
    console.see("trouble.voice_progress", done=3, total=40)
    expect(console.button("trouble.box")).to_have_attribute("href", "/box")
    assert console.violations() == []
    console.tap("trouble.new_evening").do("console.confirm").see("room.seated", seated=0, all=10)
