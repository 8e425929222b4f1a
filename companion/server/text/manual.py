"""The Markdown of docs/ and hardware/, as pages for a phone.

A file is named by its path in a checkout, so that one link works both there and on the box.
"""

import logging
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

PERSIAN = "docs/fa/"  # the same pages as in docs/, where there is a translation
FILE_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".toml": "text/plain"}

# At the debug level it would log each rule that it tries, on each line of a page.
logging.getLogger("markdown_it").setLevel(logging.INFO)


class Page(Struct, frozen=True):
    title: str
    lang: str
    html: str
    sections: tuple[tuple[str, str], ...]  # the anchor and the heading of each


@cache
def sources() -> dict[str, Path]:
    found = {}
    for folder in ("docs", "hardware"):
        root = Path(str(files(f"companion.{folder}")))
        for path in root.rglob("*"):
            if path.suffix in (".md", *FILE_TYPES):
                found[f"{folder}/{path.relative_to(root).as_posix()}"] = path
    return found


def address(name: str) -> str:
    """A page and its translation share one, so that the language link leads between them."""
    return "/manual" + re.sub(r"^/docs(/fa)?(?=/)|(/README)?\.md$", "", f"/{name}")


def source_at(path: str, lang: str) -> str | None:
    """The file that an address shows, in that language if it has been translated."""
    names = [name for name in sources() if address(name) == path]
    return max(names, key=lambda name: _language(name) == lang, default=None)


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def page(name: str) -> Page:
    from markdown_it import MarkdownIt  # not at the top, where it would slow every start

    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(sources()[name].read_text("utf-8"))
    headings = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content.replace("`", "")
            token.attrSet("id", anchor(heading))
            headings.append((token.tag, heading))
        for part in token.children or ():
            for key in part.attrs.keys() & {"href", "src"}:
                part.attrSet(key, _on_the_box(str(part.attrs[key]), name))
    html = markdown.renderer.render(tokens, markdown.options, {})
    # What is wider than a phone scrolls by itself, and a keyboard must be able to scroll it.
    html = re.sub("<(table|pre)>", r'<\1 tabindex="0">', html)
    sections = tuple((anchor(heading), heading) for tag, heading in headings if tag == "h2")
    return Page(headings[0][1], _language(name), html, sections)


def _language(name: str) -> str:
    return "fa" if name.startswith(PERSIAN) else "en"


def _on_the_box(link: str, name: str) -> str:
    path, mark, place = link.partition("#")
    if not path or ":" in path:
        return link
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
    into_persian = (_language(name), _language(target)) == ("en", "fa")
    return address(target) + ("?lang=fa" if into_persian else "") + mark + place
