import socket

import pytest

from companion.admin import notify


@pytest.fixture(autouse=True)
def outside_systemd(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.delenv("SECRET_ARMY_RUN_DIR", raising=False)


@pytest.fixture(params=["", "@"], ids=["file", "abstract"])
def systemd(request, tmp_path_factory, monkeypatch):
    name = request.param + str(tmp_path_factory.mktemp("n") / "s")
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0", len(request.param)))
        listener.settimeout(5)
        yield listener


def test_systemd_hears_each_state(systemd):
    notify.ready()
    notify.feed_watchdog()
    notify.status("آماده\nSTOPPING=1")
    notify.stopping()
    heard = [systemd.recv(100).decode() for _ in range(4)]
    assert heard == ["READY=1", "WATCHDOG=1", "STATUS=آماده STOPPING=1", "STOPPING=1"]


def test_a_systemd_that_does_not_read_never_holds_up_the_table(systemd):
    for _ in range(2000):
        notify.feed_watchdog()
    assert systemd.recv(100) == b"WATCHDOG=1"


def test_outside_the_unit_trouble_is_always_told():
    notify.ready()
    assert [notify.is_news("no pins"), notify.is_news("no pins")] == [True, True]


def test_retries_tell_a_trouble_once_until_the_box_has_been_ready(tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET_ARMY_RUN_DIR", str(tmp_path))
    told = [notify.is_news(trouble) for trouble in ["no pins", "no pins", "full", "full"]]
    assert told == [True, False, True, False]
    notify.forget_trouble()
    assert notify.is_news("full")
