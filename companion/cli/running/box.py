"""The one place where the parts are put together."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from msgspec import Struct, field
from msgspec.structs import replace

from companion.admin.config import Config
from companion.admin.network import EVERY_ADDRESS, lan_address
from companion.cli.failure import Failure
from companion.devices.all_devices import Devices
from companion.devices.profile import load_profile
from companion.devices.trouble import DeviceError
from companion.editions import EDITION_STEPS
from companion.league import LeagueKeeper, refuse_newer
from companion.server.app import create_app
from companion.server.services import Services
from companion.server.transport.hosting import CannotListen, Host
from companion.server.transport.presence import SILENCE
from companion.store import Store
from companion.table import Chance, Narrator, Table, TableRunner


class Surroundings(Struct, frozen=True):
    """What differs between a real evening and the demo."""

    narrator: Narrator
    services: Callable[["Box"], Services] = lambda box: Services()
    clock: Callable[[], float] = time.monotonic
    wait: Callable[[float], object] = time.sleep
    chance: Chance = field(default_factory=Chance)
    phone_silence: float = SILENCE
    heartbeat: Callable[[], None] = lambda: None
    on_shutdown: Callable[[], object] | None = None


class Box(Struct, frozen=True):
    config: Config
    runner: TableRunner
    devices: Devices
    port: int

    def find_address(self) -> str | None:
        """Where phones reach the box now. The table is told too."""
        host = lan_address(self.config.host, self.config.address)
        address = host and (host if self.port == 80 else f"{host}:{self.port}")
        if self.runner.table.snapshot.overview.conditions.get("address", "") != address:
            self.runner.report("address", address)
        return address


@contextmanager
def open_box(config: Config, around: Surroundings) -> Iterator[Box]:
    """A running box. Raises BadInput, StorageError or Failure if it cannot start."""
    profile = load_profile(config.profile)
    with ExitStack() as parts:
        try:
            host = parts.enter_context(Host(config.host, config.port))
        except CannotListen as error:
            raise Failure(str(error)) from None
        refuse_newer(config.data_dir)
        store = parts.enter_context(Store(config.data_dir))
        league = parts.enter_context(LeagueKeeper(store)).league
        table = store.open_table(
            lambda journal: Table(
                journal, around.narrator, around.clock, EDITION_STEPS, config.table, around.chance
            )
        )
        runner = TableRunner(table, around.heartbeat)
        runner.start()
        parts.callback(runner.stop)
        store.report_to(runner.report)

        simulate = True if config.pins == "mock" else None
        devices = Devices(runner, profile, simulate, around.on_shutdown, wait=around.wait)
        parts.callback(devices.close)

        box = Box(config, runner, devices, host.port)
        uploads = config.data_dir / "uploads"
        shutil.rmtree(uploads, ignore_errors=True)  # whatever a power cut left there
        services = replace(
            around.services(box), league=league, uploads=uploads, virtual_box=devices.simulator
        )
        # No button may deal until an update or a network on trial has taken its lock again.
        try:
            devices.start()
        except DeviceError as error:
            raise Failure(str(error)) from None
        if config.address or config.host != EVERY_ADDRESS:  # or else it is sought while serving
            box.find_address()
            runner.ask(None)  # so that the first request may already use that name
        host.start(create_app(runner, services, phone_silence=around.phone_silence))
        parts.callback(host.close)  # first, so that no request meets a stopped table
        box.find_address()
        runner.ask(None)
        yield box
