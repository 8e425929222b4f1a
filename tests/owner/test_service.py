"""The real `serve`, as systemd would start it, on loopback."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urlencode

import pytest

from companion.admin.password import Password
from tests.support.owner import PASSWORD, says
from tests.support.ports import reserved_port
from tests.support.server import Client, eventually

SILENT = "[voice]\nsubtitles_only = true\n"


@pytest.fixture
def serve(tmp_path, unused_port):
    Password(tmp_path, time.monotonic).set(PASSWORD)
    (tmp_path / "config.toml").write_text(f'pins = "mock"\nprofile = "gone.toml"\n{SILENT}')
    flags = f"--host 127.0.0.1 --port {unused_port} --config {tmp_path}/config.toml".split()
    command = [sys.executable, "-m", "companion", "serve", *flags, "--data-dir", tmp_path]
    environment = os.environ | {"NOTIFY_SOCKET": str(tmp_path / "nobody")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        yield Client(unused_port)
        process.terminate()
    assert process.returncode == 0


@pytest.fixture
def unused_port():
    with reserved_port() as port:
        yield port


def test_a_box_that_cannot_start_is_mended_from_a_phone_and_reopens_for_a_reset(serve, tmp_path):
    def health():
        with suppress(OSError, HTTPException):
            return serve.get("/healthz").status
        return None

    def post(path, **form):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return serve.request("POST", path, urlencode(form).encode(), kind)

    eventually(lambda: health() == 503)
    assert serve.get("/table").headers["Location"] == "/owner"
    post("/owner", password=PASSWORD)
    assert says(serve.get("/owner"), "owner_health.start_settings")

    post("/owner/settings", profile="numpads", **{"table.table_name": "Window"})
    eventually(lambda: health() == 200)
    assert says(serve.get("/owner/settings"), "owner_settings.saved")

    post("/owner/reset", what="everything", password=PASSWORD)
    eventually(lambda: (tmp_path / "replaced/1/backup.zip").exists() and health() == 200)
    assert "Window" not in serve.get("/owner/settings").text
