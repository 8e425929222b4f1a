"""Whole games played at a Night, for the pages that come after a game."""

import re
from html import unescape
from random import Random

from companion.rules import Call, Expel, HouseRules, Shoot, Speak, Talk, Trait, Vote
from companion.server.app import create_app
from companion.server.services import Services
from companion.server.text.wording import LANG_COOKIE
from tests.support.rules import random_sheet
from tests.support.server import as_browser
from tests.support.table import Night

NAMES = ("سارا", "امیر", "نیلوفر", "Reza", "مریم", "بهرام", "شیرین", "کاوه", "Leila", "آرش")
ODD_NAMES = (
    *("محمدحسین میرزاابوالقاسمی طباطبایی نژاد", "<b>x</b>", "W" * 40, "Reza 2", "😀😀", "علی Ali"),
    *("Jo", "=1+1", "Anne-Marie O’Connor", '"&amp;', "۱۲۳", "{n}"),
)


def seat(night, names=NAMES):
    """Seat n's phone is "phone-n". All have pads too, so that no step waits for a Ready."""
    for number, name in enumerate(names, 1):
        card = night.evening.access.cards[number - 1]
        night.visitor(f"phone-{number}", "claim", card=card, name=name)
    seats = list(night.evening.numbers)
    night.box("phones", seats=seats)
    night.box("buttons", seats=seats)
    return night


def play(night, *moves):
    """Make these moves. Whoever has the turn in between only speaks."""
    for move in moves:
        _reach(night, move)
        match move:
            case Speak():
                night.player(move.seat, "finish")
            case Talk():
                _talk(night, move)
            case Shoot():
                night.shoot(move.target, move.guess, move.save)
            case Vote():
                night.vote(dict(move.yes))
            case Expel():
                night.console("expel", seat=move.seat)
            case Call():
                night.console("call")
    return night


def reveal(night):
    night.wait_for("over").console("next")
    return night


def told(*moves, names=(), **settings):
    """A night at the story of a game with these moves after round 1. Seat n is "Pn"."""
    night = Night(**settings)
    seat(night, names or [f"P{number}" for number in night.evening.numbers]).deal().to_round_two()
    return reveal(play(night, *moves))


def long_story(players, **settings):
    """A night at the story of a random game: 74 moves for eight players, or 138 for twelve."""
    rules = HouseRules(talks="once_per_guest")
    sheet = random_sheet(Random({8: 8, 12: 1}[players]), rules, players)
    night = seat(Night(sheet.roles, rules=rules, **settings), ODD_NAMES[:players]).deal()
    return reveal(play(night, *sheet.moves))


def _reach(night, move):
    while True:
        voting = night.public["step"]["purpose"] == "vote"
        if night.step.kind != "turn" and not voting:
            night.wait(night.table.next_wake() - night.clock.now)
        elif isinstance(move, Expel | Call) or (voting and isinstance(move, Vote)):
            return
        elif voting:
            night.vote()
        elif not isinstance(move, Vote) and night.step.seat == move.seat:
            return
        else:
            night.player(night.step.seat, "finish")


def _talk(night, talk):
    night.player(talk.seat, "invite", guest=talk.guest)
    if talk.claim:
        night.player(talk.seat, "ask")
        night.player(talk.guest, "answer", role=talk.claim)
    if talk.arm:
        gives = night.game.has(talk.seat, Trait.PRINCIPAL)
        night.player(talk.seat, "gun", want="give" if gives else "take")
        night.player(talk.guest, "agree", yes=True)
    night.player(talk.seat, "return")
    night.player(talk.guest, "return")


class Reader:
    """Fetches a Night's pages without a browser, in English unless asked otherwise."""

    def __init__(self, night, league=None, browser=None):
        app = create_app(night.runner, Services(league=league), phone_silence=None)
        self.client = as_browser(app.test_client(), browser)
        self.client.set_cookie(LANG_COOKIE, "en")

    def html(self, path, **query):
        reply = self.client.get(path, query_string=query)
        assert reply.status_code == 200, reply.text
        return reply.text

    def text(self, path, **query):
        return plain(self.html(path, **query))


def plain(html):
    """A page's words, as one line."""
    html = re.sub(r"(?s)<script.*?</script>|</?bdi>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
