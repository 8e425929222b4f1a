"""What a picture for the café's channel holds.

The phone draws it (league/picture.js), because a browser shapes Persian and has fonts for it.
"""

from typing import NotRequired, TypedDict

from flask import Response

from .common import render


class Row(TypedDict):
    name: str
    cells: list[str]
    mark: NotRequired[str]  # a place or a seat
    art: NotRequired[str]  # the id of a portrait
    note: NotRequired[str]
    bright: NotRequired[bool]


class Section(TypedDict):
    heading: str
    columns: list[str]
    rows: list[Row]


class Picture(TypedDict):
    title: str
    lead: str
    sections: list[Section]
    footer: list[str]


def picture_page(picture: Picture, file_name: str, back: str) -> Response:
    return render("league/picture.html", picture=picture, file_name=file_name, back=back)
