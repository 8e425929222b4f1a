"""What a picture for the café's channel holds.

The phone draws it (league/picture.js), because a browser shapes Persian and has fonts for it.
"""

from flask import Response
from msgspec import Struct, to_builtins

from .common import render


class Row(Struct, frozen=True):
    name: str
    cells: list[str]
    mark: str = ""  # a place or a seat
    art: str = ""  # the id of a portrait
    note: str = ""
    bright: bool = False


class Section(Struct, frozen=True):
    heading: str
    columns: list[str]
    rows: list[Row]


class Picture(Struct, frozen=True):
    title: str
    lead: str
    sections: list[Section]
    footer: list[str]


def picture_page(picture: Picture, file_name: str, back: str) -> Response:
    return render(
        "league/picture.html", picture=to_builtins(picture), file_name=file_name, back=back
    )
