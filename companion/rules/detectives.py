"""The score of those who were out, and went on guessing who is who."""

from collections.abc import Sequence

from msgspec import Struct

from .game import Game
from .knowledge import sights
from .roles import RoleKey
from .sheet import Sheet

ROLE_POINTS = 2
SIDE_POINTS = 1


class Detective(Struct, frozen=True):
    seat: int
    points: int
    marks: tuple[tuple[int, RoleKey], ...]  # the last on each seat


def standing_marks(sheet: Sheet, seat: int, moves: int) -> dict[int, RoleKey]:
    """This seat's marks, once that many moves had been made."""
    marks = {it.about: it.role for it in sheet.hunches if it.seat == seat and it.after <= moves}
    return {about: role for about, role in sorted(marks.items()) if role}


def detectives(sheet: Sheet, games: Sequence[Game]) -> list[Detective]:
    """Best first. A mark scores as each round ends, so one that is right early scores more.

    `games` is the sheet's replay. The last move may tell roles, so no mark after it counts.
    """
    last_moves = {game.round: made for made, game in enumerate(games[:-1])}.values()
    found = []
    for seat in sorted({hunch.seat for hunch in sheet.hunches}):
        points, marks = 0, {}
        for made in (made for made in last_moves if seat not in games[made].seats_in):
            marks = standing_marks(sheet, seat, made)
            points += sum(_points(games[made], seat, *mark) for mark in marks.items())
        if marks or points:
            found.append(Detective(seat, points, tuple(marks.items())))
    return sorted(found, key=lambda detective: -detective.points)


def _points(game: Game, seat: int, about: int, role: RoleKey) -> int:
    player = game.player(about)
    if any(seen.allies and about in seen.seats for seen in sights(game, seat)):
        return 0  # he was shown this one
    if role == player.role:
        return ROLE_POINTS
    return SIDE_POINTS if player.side and game.edition.cast[role].side is player.side else 0
