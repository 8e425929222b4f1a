"""The manual, as a checkout holds it and as the box serves it."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from companion.server.app import create_app
from companion.server.services import Services
from companion.server.text import manual
from companion.server.text.wording import topics, words
from tests.support.night import Reader
from tests.support.table import Night

CHECKOUT = Path(__file__).parents[2]
PAGES = sorted(name for name in manual.sources() if name.endswith(".md"))
TRANSLATED = [name for name in PAGES if re.match("docs/(README|player|moderator|owner)", name)]


def links(html):
    return [urlsplit(unescape(link)) for link in re.findall(r'(?:href|src)="([^"]*)"', html)]


def rendered(file):
    return MarkdownIt().enable("table").render(file.read_text("utf-8"))


def dead_links(file):
    for link in links(rendered(file)):
        target = file.parent / unquote(link.path) if link.path else file
        if link.scheme:
            continue
        if not target.is_file():
            yield link.path
        elif link.fragment:
            headings = re.findall(r"<h\d>(.*)</h\d>", rendered(target))
            anchors = [manual.anchor(unescape(re.sub("<.*?>", "", it))) for it in headings]
            if unquote(link.fragment) not in anchors:
                yield f"{link.path}#{unquote(link.fragment)}"


def test_every_link_in_a_checkout_leads_somewhere():
    names = ["README.md", "CHANGELOG.md", *PAGES]
    assert [(name, link) for name in names for link in dead_links(CHECKOUT / name)] == []


def test_a_missing_file_picture_or_heading_is_a_dead_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# A `b`\n[1](#a-b) [2](page.md#c) [3](gone.md) <img src="gone.png">')
    assert list(dead_links(page)) == ["page.md#c", "gone.md", "gone.png"]


def test_every_page_that_the_code_names_exists():
    folders = ("companion", "scripts", "sounds", "systemd", "tests", "web")
    for file in (file for folder in folders for file in (CHECKOUT / folder).rglob("*")):
        if file.is_file() and file.suffix in ("", ".py", ".js", ".sh", ".toml", ".html"):
            text = "" if "node_modules" in file.parts else file.read_text("utf-8", "ignore")
            assert set(re.findall(r"\bdocs/[\w/-]+\.md", text)) <= set(PAGES), file


def test_the_box_serves_every_page_and_each_is_reached_from_the_first():
    reader, reached = Reader(Night()), set()
    for lang in ("fa", "en"):
        waiting, seen = ["/manual"], set()
        while waiting:
            seen.add(path := waiting.pop())
            reply = reader.client.get(path, query_string={"lang": lang})
            assert reply.status_code == 200, path
            reached.add(manual.source_at(path, lang))
            if reply.mimetype == "text/html":
                article = reply.text.partition("<article")[2].partition("</article>")[0]
                paths = {link.path for link in links(article) if link.path and not link.scheme}
                waiting += paths - seen - set(waiting)
    assert set(PAGES) - reached == set()


@pytest.mark.parametrize("name", TRANSLATED)
def test_what_a_cafe_reads_is_in_persian_too_with_the_same_sections_steps_and_rows(name):
    english, persian = manual.page(name), manual.page(name.replace("docs/", manual.PERSIAN))
    assert len(persian.sections) == len(english.sections)
    if name != "docs/README.md":  # which leaves the English pages out of its table
        for tag in ("<li>", "<tr>"):
            assert persian.html.count(tag) == english.html.count(tag)


def test_a_button_that_the_persian_pages_quote_is_on_some_screen():
    on_screens = "\n".join(text for topic in topics() for text in words(topic, "fa").values())
    for name in (name for name in PAGES if name.startswith(manual.PERSIAN)):
        text = " ".join(manual.sources()[name].read_text("utf-8").split())
        assert [it for it in re.findall("«(.*?)»", text) if it not in on_screens] == [], name


def test_a_page_is_in_the_readers_language_or_says_that_it_is_not():
    reader = Reader(Night())
    assert '"manual" lang="en" dir="ltr"' in reader.html("/manual/owner")
    assert 'href="/manual?lang=fa"' in reader.html("/manual")
    assert '"manual" lang="fa" dir="rtl"' in reader.html("/manual/owner", lang="fa")
    untranslated = reader.html("/manual/builder", lang="fa")
    assert '"manual" lang="en" dir="ltr"' in untranslated
    assert words("manual", "fa")["english_only"] in untranslated


@pytest.mark.parametrize(
    "path", ["nothing", "__init__.py", "../pyproject.toml", "hardware/__init__.py"]
)
def test_nothing_but_the_manual_is_served(path):
    assert Reader(Night()).client.get(f"/manual/{path}").status_code == 404


def test_a_box_that_cannot_start_still_serves_the_manual():
    app = create_app(Night().runner, Services(owner_alone=True), phone_silence=None)
    assert app.test_client().get("/manual/owner/upkeep").status_code == 200
    assert app.test_client().get("/rules").status_code == 302
