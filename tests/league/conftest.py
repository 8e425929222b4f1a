import pytest
from msgspec.structs import replace

from companion.league import open_league, read_archive, write_archive
from tests.support.data_fixtures import data, league, no_system_settings, store  # noqa: F401


@pytest.fixture
def other(tmp_path):
    return open_league(tmp_path / "other")


@pytest.fixture(params=["identities"])
def carry(tmp_path, request):
    """A box's games as another reads them. "names" gives the file that the first release wrote."""

    def games_of(box):
        with (path := tmp_path / "games.zip").open("wb") as file:
            write_archive(box, file)
        entries = read_archive(path)
        if request.param == "names":
            return [replace(entry, provenance=None) for entry in entries]
        return entries

    return games_of
