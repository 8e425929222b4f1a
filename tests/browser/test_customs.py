"""A challenge, a shot, last words, a detective and a dispute, on every kind of screen."""

from playwright.sync_api import expect

from tests.support.table import Night

ANIMATION = "(part) => getComputedStyle(part).animationName"


def test_a_challenge_is_asked_for_granted_and_entered(open_cafe):
    night = Night(challenge=True).seat_all().deal().to_round_two()
    cafe = open_cafe(night)
    speaker, listener, console = cafe.phone(2), cafe.phone(5), cafe.console()
    speaker.see("room.invite_time")
    listener.do("customs.ask_challenge").see("customs.asked_challenge")
    speaker.see("customs.grant_asked", who=speaker.who(5))
    speaker.tap("customs.grant").do("customs.grant_now")
    listener.see("customs.challenge").do("play.finish")
    speaker.current().do("play.finish")
    console.current().tap("acting.grant").tap("acting.grant_after").chair(6)
    console.see("room.step_speech_promised", who=console.who(3), other=console.who(6))


def test_a_shot_has_its_moment_and_its_victim_plays_on(open_cafe):
    night = Night(last_words=True).seat_all().deal().to_round_two()
    cafe = open_cafe(night)
    tv, victim, console = cafe.tv(), cafe.phone(9), cafe.console()
    tv.page.emulate_media(reduced_motion="reduce")
    night.shoot(9, guess=4)
    expect(tv.page.locator(".moment .stamp")).to_have_text(tv.words("table.leaves"))
    assert tv.page.locator(".moment .stamp").evaluate(ANIMATION) == "none"
    tv.page.emulate_media(reduced_motion="no-preference")
    assert tv.page.locator(".moment .stamp").evaluate(ANIMATION) == "stamp"

    with console.current().holding("acting.peek") as ledger:
        expect(ledger).to_contain_text(console.words("record.named", who=console.who(4)))
    with victim.current().holding("play.peek") as papers:
        expect(papers).to_contain_text(victim.words("papers.pressed_name_doctor", said=4))

    night.wait_for("last_words")
    victim.see("customs.last_words").do("play.finish").current().pick(1).do("game.role_kessler")
    expect(victim.button("notebook.hunches_peek")).to_be_visible()
    expect(victim.page.locator("main")).not_to_contain_text(victim.words("game.role_kessler"))
    with victim.holding("notebook.hunches_peek") as marks:
        expect(marks).to_contain_text(victim.words("game.role_kessler"))
    assert not victim.violations()

    night.console("call")
    night.console("next")
    tv.see("story.best_detective", names="Player 9", points=2)
