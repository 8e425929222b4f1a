from contextlib import ExitStack, closing

import pytest

from companion.table import FakeClock
from tests.support.browser import Cafe, chromium
from tests.support.server import Served


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_cafe(browser):
    """`open_cafe(night, services)` takes what Served does, and gives a Cafe."""
    with ExitStack() as stack:

        def open_one(*args, **options):
            served = stack.enter_context(Served(*args, **options))
            served.night.pages_untimed = isinstance(served.night.clock, FakeClock)
            return stack.enter_context(closing(Cafe(browser, served)))

        yield open_one
