"""A box with its /owner pages, on a fake clock: a laptop, or a box with a simulated system."""

import re
import threading
from argparse import Namespace
from itertools import count

from boxsystem import networks
from markupsafe import escape
from msgspec.structs import replace

from companion.admin.announcer import Announcer
from companion.admin.lock import UpkeepLock
from companion.admin.messages import Message
from companion.admin.system import System
from companion.admin.upkeep import Owner, Upkeep
from companion.cli.config import load_config
from companion.owner import install
from companion.server.app import create_app
from companion.server.services import Services
from companion.store import logo_file
from companion.table import FakeClock
from tests.support.devices import WiredNight
from tests.support.server import as_browser, eventually

PASSWORD = "saffron and tea"
JOB_PATIENCE = 180  # a job may give way to every other process
_NUMBERS = count()


def system_of(simulated):
    """The client, with the simulated box's helper answering each call."""
    turn = threading.Lock()

    class Attended(System):
        def _ask(self, verb, kind, **arguments):
            with turn:
                return simulated.ask(lambda system: system._ask(verb, kind, **arguments))

    return Attended(helper=simulated.system.helper)


def write_new_card(simulated):
    """And boot it, until its set-up Wi-Fi is up."""
    networks.save(simulated.saved, networks.Saved(needs_setup=True))
    simulated.cut_power()
    simulated.wait(30)


class OwnedBox:
    """`phone()` is a new browser, and `signed_in()` one that has given the password."""

    def __init__(self, folder, system=None, night=None, **services):
        self.folder, self.clock = folder, FakeClock()
        self.night = night or WiredNight()
        self.system, self._services = system or System(), services
        self.spoken, self.printed = [], []
        folder.mkdir(exist_ok=True)
        self.lock = UpkeepLock(folder, self.night.runner)
        self.boot()

    def boot(self):
        self.owner = Owner(self.folder, self.clock)
        self.restart()

    def restart(self):
        """As for new settings."""
        self.lock.release()
        config = load_config(Namespace(data_dir=self.folder))
        night = self.night
        self.upkeep = Upkeep(
            self.owner,
            replace(config, pins="mock"),
            self.folder / "config.toml",
            self.system,
            night.runner,
            self.lock,
            night.devices,
            night.narrator,
            8080,
            speak=lambda cues, lang: self.spoken.append(list(cues)),
            show_code=None if self.system.is_box else self.printed.append,
        )
        self.upkeep.resume_trial()
        self.announcer = Announcer(self.upkeep)
        self.services = Services(
            wifi=config.wifi,
            logo=logo_file(self.folder),
            uploads=self.folder / "uploads",
            owner=lambda app: install(app, self.upkeep),
            is_owner=self.owner.password.knows,
            sign_owner_out=self.owner.password.close_session,
            forget_in_copies=self.upkeep.forget_in_copies,
            awaits_owner=self.upkeep.awaits_owner,
            **self._services,
        )
        self.app = create_app(night.runner, self.services, phone_silence=None)

    def close(self):
        self.lock.close()
        self.night.devices.close()

    def phone(self, address="127.0.0.1", name=None):
        client = as_browser(self.app.test_client(), name or f"visitor-{next(_NUMBERS)}")
        client.environ_base["REMOTE_ADDR"] = address
        client.get("/owner")
        return client

    def session(self):
        """The name of a new browser in which the owner has signed in."""
        if not self.owner.password.is_set:
            self.owner.password.set(PASSWORD)
        name = f"owner-{next(_NUMBERS)}"
        self.owner.password.open_session(name)
        return name

    def signed_in(self):
        return as_browser(self.app.test_client(), self.session())

    def finish_job(self, client):
        """The page that the job ends on."""
        eventually(lambda: not self.owner.jobs.busy, JOB_PATIENCE)
        return client.get("/owner/job", follow_redirects=True)

    def heard_code(self):
        return "".join(str(cue.number) for cue in self.spoken[-1][-6:])


def ticket_on(page):
    """As a form's data: what the page names, and its buttons confirm."""
    return {"ticket": re.search('name="ticket" value="(.*?)"', page.text)[1]}


def says(reply, key, **values):
    """Whether a Persian page holds these words."""
    return str(escape(Message(key, **values).text("fa"))) in reply.text
