import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.admin import config, password
from tests.store.conftest import disk  # noqa: F401
from tests.support.backups import back_up, new_box, old_box
from tests.support.owner import OwnedBox, system_of
from tests.support.simulated_box import SimulatedBox


@pytest.fixture(autouse=True)
def _quick_and_alone(monkeypatch, tmp_path):
    monkeypatch.setattr(config, "SYSTEM_FILE", tmp_path / "absent.toml")
    monkeypatch.setattr(password, "_HASH", "scrypt:256:8:1")


@pytest.fixture
def laptop(tmp_path):
    with closing(OwnedBox(tmp_path / "data")) as owned:
        yield owned


@pytest.fixture
def pi():
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, closing(SimulatedBox(Path(folder))) as simulated:
        yield simulated


@pytest.fixture
def box(tmp_path, pi):
    with closing(OwnedBox(tmp_path / "data", system_of(pi))) as owned:
        yield owned


@pytest.fixture
def old(tmp_path):
    return old_box(tmp_path)


@pytest.fixture
def new(tmp_path):
    return new_box(tmp_path)


@pytest.fixture
def backup(old, tmp_path):
    assert back_up(old, tmp_path / "box.zip") == 0
    return tmp_path / "box.zip"
