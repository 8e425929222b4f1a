import gzip
import re
import subprocess
from importlib.resources import files

import pytest
from flask import Flask, url_for

from companion.server.routes.assets import Assets
from companion.server.transport.module_joining import modules


def serve(folder):
    app = Flask(__name__, static_folder=None)
    Assets(folder).install(app)
    with app.test_request_context():
        return app.test_client(), url_for("static", filename="page.js").removesuffix("page.js")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "page.js").write_text("let سلام;", encoding="utf-8")
    (tmp_path / "awake.mp4").write_bytes(b"0123456789")
    (tmp_path / "notes.py").write_text("private")
    return tmp_path


def test_a_script_is_zipped_and_kept_for_good(folder):
    client, base = serve(folder)
    reply = client.get(f"{base}page.js", headers={"Accept-Encoding": "gzip"})
    assert reply.content_type == "text/javascript; charset=utf-8"
    assert "immutable" in reply.headers["Cache-Control"]
    assert gzip.decompress(reply.data) == client.get(f"{base}page.js").data == "let سلام;".encode()


def test_a_change_to_any_file_changes_every_url(folder):
    _, old = serve(folder)
    (folder / "awake.mp4").write_bytes(b"new")
    client, new = serve(folder)
    assert new != old
    assert client.get(f"{old}page.js").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        (b"// why\n  /** what\n */\n  a('//'); // more\n", b"a('//');"),
        (b"b(/** @type {T} */ (c));\n", b"b((c));"),
        (b"a(`\n  // text\n`);\n", b"a(`\n  // text\n`);"),
    ],
)
def test_a_script_loses_its_comments_and_nothing_that_it_means(folder, written, sent):
    (folder / "page.js").write_bytes(written)
    client, base = serve(folder)
    assert client.get(f"{base}page.js").data == sent


def test_a_video_comes_in_ranges(folder):
    client, base = serve(folder)
    reply = client.get(f"{base}awake.mp4", headers={"Range": "bytes=0-1"})
    assert (reply.status_code, reply.data) == (206, b"01")
    assert reply.headers["Content-Range"] == "bytes 0-1/10"


@pytest.mark.parametrize("name", ["notes.py", "missing.js", "missing.joined.js", "../page.js", ""])
def test_nothing_else_is_served(folder, name):
    client, base = serve(folder)
    assert client.get(base + name).status_code == 404


def test_style_sheets_come_joined_in_the_order_asked(folder):
    (folder / "a.css").write_text("/* why */ a { color: red; }")
    (folder / "b.css").write_text("b { top: calc(1px + 2px); }")
    client, base = serve(folder)
    assert client.get(f"{base}b+a+b.css").text == "b{top:calc(1px + 2px)}a{color:red}"
    assert client.get(f"{base}a+missing.css").status_code == 404


def test_joined_modules_run_once_each_and_keep_their_own_names(folder):
    for name, source in {
        "count": "let own = 0;\nexport function next() { return (own += 1); } // last line",
        "first": 'import { next } from "./count.js";\nconst own = 10;\nnext();',
        "page": 'import "./first.js";\nimport {\n  next as own,\n} from "./count.js";\n'
        "console.log(own());",
    }.items():
        (folder / f"{name}.js").write_text(source)
    client, base = serve(folder)
    script = client.get(f"{base}page.joined.js").data
    assert subprocess.check_output(["node", "--input-type=module"], input=script) == b"2\n"


def test_what_the_players_page_fetches_later_shares_no_module_with_it():
    """It would get a second copy, with a second set of listeners."""

    def read(name):
        return (files("companion.web") / name).read_text(encoding="utf-8")

    joined = modules("play/play.js", read)
    later = re.findall(r'(?<!\{)import\("\.\./([\w/-]+\.js)"\)', "".join(joined.values()))
    assert later
    for name in later:
        assert not modules(name, read).keys() & joined.keys()
