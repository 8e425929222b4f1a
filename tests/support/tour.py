"""One evening that passes through every step, for screenshots and for checks of every screen."""

NAMES = {
    "fa": ["سارا", "علی", "مریم", "Dan", "نیلوفر", "امیرحسین", "شیرین", "کاوه", "لیلا", "بهرام"],
    "en": ["Sara", "Ali", "Maryam", "Dan", "نیلوفر", "Amirhossein", "Lise", "Kaveh", "Max", "Yves"],
}


def tour(night):
    """Yields a name for each moment, and the seat whose phone is worth a look at it."""
    for seat, name in enumerate(NAMES[night.settings.lang], 1):
        night.visitor(
            f"phone-{seat}", "claim", card=night.evening.access.cards[seat - 1], name=name
        )
        night.box("phones", seats=list(range(1, seat + 1)))
        if seat == 7:
            night.wait(20)
            yield "lobby", 4
    night.console("bind_pads")
    yield "pads", 4
    night.wait_for("lobby").console("brief")
    yield "briefing", 4
    night.wait_for("lobby").console("settings", settings={"vote": "at_once"})
    night.console("practise")
    night.wait_for("ticks").player(4, "tick", seats=[7], yes=True)
    yield "ticks", 4
    night.wait_for("drill")
    yield "drill", 4
    night.wait_for("lobby").console("settings", settings={"vote": "blind"})
    night.console("deal")
    yield "roles", 4
    night.console("next")
    night.finish_turns(until=4).wait(20)
    yield "introduction", 4
    night.finish_turns()
    for kind in ("close", "agents", "kessler", "curtis", "recognition_done", "open"):
        night.wait_for(kind)
        yield kind, 4
    night.wait_for("turn").finish_turns(until=4).wait(12)
    yield "turn", 4
    yield from _talk(night)
    yield from _shot(night)
    night.wait_for("turn").shoot(2)
    night.wait_for("turn").finish_turns()
    yield "announce", 2
    night.wait_for("ready").get_ready()
    night.wait_for("ballot").wait(1)
    night.player(5, "press", yes=True)
    yield "ballot", 4
    night.console("pause")
    yield "paused", 4
    night.console("resume")
    night.wait_for("turn").finish_turns(until=4).wait(20)
    yield "spent", 4
    night.console("call")
    yield "over", 4
    night.console("next")
    yield "story", 4


def second_tour(night):
    """The steps that only a game of eight has, with a bot, both customs and Reinhart."""
    for seat in range(1, 8):
        night.visitor(f"phone-{seat}", "claim", card=night.evening.access.cards[seat - 1])
    night.console("seat_bot", seat=8)
    night.box("phones", seats=list(range(1, 8)))
    night.deal().finish_turns().wait_for("papers")
    yield "papers", 4
    night.wait_for("turn").player(2, "grant", to=5, after=True)
    yield "speech", 2
    night.wait_for("challenge")
    yield "challenge", 5
    night.wait_for("guess").player(2, "guess", target=7, role="doctor")
    yield "guess", 2
    for kind, seat in (("guess_done", 2), ("last_words", 7)):
        night.wait_for(kind)
        yield kind, seat
    for seat in (3, 5, 1, 6):
        night.console("expel", seat=seat)
    for kind in ("chaos", "plea", "choose"):
        night.wait_for(kind)
        yield kind, 2


def _talk(night):
    night.player(4, "invite", guest=1)
    yield "talk", 4
    night.player(4, "ask")
    yield "asked", 1
    night.player(1, "answer", role="pilot")
    night.player(1, "gun", want="take")
    yield "gun", 4
    night.player(4, "agree", yes=True)
    yield "answered", 4
    night.console("next")
    night.wait_for("turn")


def _shot(night):
    night.player(5, "draw")
    yield "draw", 5
    night.wait_for("aim")
    yield "aim", 5
    night.player(5, "shoot", target=9)
    night.player(1, "ready")
    yield "ready", 4
    night.get_ready()
    night.wait_for("name_doctor").player(9, "name_doctor", doctor=3)
    yield "name_doctor", 9
    night.wait_for("doctor")
    yield "doctor", 4
    night.wait_for("verdict")
    yield "verdict", 9
