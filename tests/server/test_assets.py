import gzip
import re
import shutil
import subprocess

import pytest
from flask import Flask, url_for

from companion import bundling
from companion.server.routes.assets import Assets


class Checkout:
    """A small web/ of its own, built with the real checkout's packages."""

    def __init__(self, root):
        bundling.pages()
        for name in ("package.json", "package-lock.json"):
            shutil.copy(bundling.CHECKOUT / name, root)
        (root / "node_modules").symlink_to(bundling.CHECKOUT / "node_modules")
        self.web = root / "web"
        self.web.mkdir()
        self.write("page.html", "{{ url_for('static', filename='page.js') }}")
        self.write("page.js", 'import { word } from "./word.js"; // why\nconsole.log(word);')
        self.write("word.js", 'export const word = "سلام";')
        self.write("awake.mp4", "0123456789")
        self.restart()

    def restart(self):
        self._app = Flask(__name__, static_folder=None)
        Assets(self.web.parent).install(self._app)
        self.client = self._app.test_client()

    def write(self, name, text):
        (self.web / name).write_text(text, "utf-8")

    def url(self, name):
        with self._app.test_request_context():
            return url_for("static", filename=name)

    def get(self, name, **headers):
        return self.client.get(self.url(name), headers=headers)

    def run(self, name):
        script = self.get(name).data
        return subprocess.check_output(["node", "--input-type=module"], input=script).decode()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_a_script_is_bundled_zipped_and_kept_for_good(checkout):
    reply = checkout.get("page.js", **{"Accept-Encoding": "gzip"})
    assert reply.content_type == "text/javascript; charset=utf-8"
    assert "immutable" in reply.headers["Cache-Control"]
    assert gzip.decompress(reply.data) == checkout.get("page.js").data
    assert b"why" not in gzip.decompress(reply.data)
    assert checkout.run("page.js") == "سلام\n"


def test_a_changed_script_is_served_under_a_new_url_after_a_restart(checkout):
    old = checkout.url("page.js")
    assert checkout.run("page.js") == "سلام\n"
    checkout.write("word.js", 'export const word = "درود";')
    checkout.restart()
    assert checkout.run("page.js") == "درود\n"
    assert checkout.url("page.js") != old
    assert checkout.client.get(old).headers["Cache-Control"] == "no-store"


def test_a_broken_script_is_named_and_the_last_good_one_is_not_served(checkout):
    checkout.url("page.js")
    checkout.write("word.js", "export const = ;")
    checkout.restart()
    with pytest.raises(bundling.CannotBuild, match=r"word\.js:1"):
        checkout.url("page.js")


def test_a_library_and_a_font_come_from_npm(checkout):
    checkout.write("page.js", 'import nacl from "tweetnacl"; console.log(nacl.box.nonceLength);')
    checkout.write("page.css", (bundling.CHECKOUT / "web/shared/base.css").read_text("utf-8"))
    assert checkout.run("page.js") == "24\n"
    font = checkout.get(re.search(r"fonts/\w+\.woff2", checkout.get("page.css").text)[0])
    assert (font.mimetype, font.data[:4]) == ("font/woff2", b"wOF2")


def test_a_video_comes_in_ranges(checkout):
    reply = checkout.get("awake.mp4", Range="bytes=0-1")
    assert (reply.status_code, reply.data) == (206, b"01")
    assert reply.headers["Content-Range"] == "bytes 0-1/10"


def test_nothing_else_is_served(checkout):
    for name in ("page.html", "word.js", "missing.js", "../../../web/page.js", ""):
        assert checkout.get(name).status_code == 404
