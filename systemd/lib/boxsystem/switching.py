"""Keeps the box on its network, and never out of its owner's reach.

Only a confirmed network is ever saved. One that is being tried lives in memory.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from subprocess import SubprocessError

from . import networks
from .answers import Refused
from .network_manager import Heard, Links, NetworkManager, hotspot_phones
from .networks import Network, Saved

ANSWER_SECONDS = 3  # for the page to reply before its link goes
CONFIRM_SECONDS = 120
CONNECT_SECONDS = 60
LOST_SECONDS = 180  # a router starts more slowly than a Pi
RETRY_SECONDS = 20


class Switcher:
    def __init__(self, manager: NetworkManager, file: Path, clock: Callable[[], float]) -> None:
        self._manager, self._file, self._clock = manager, file, clock
        self._saved = networks.load(file)
        self._trying: Network | None = None
        self._tried_at = 0.0
        self._rolled_back: str | None = None
        # While the confirmed network is lost. Its password is said aloud, so each has a new one.
        self._stand_in: Network | None = None
        self._good_at = clock()  # when the box was last in reach, or the set-up Wi-Fi last in use
        self._offered: Network | None = None
        self._switch_at = self._connect_at = 0.0
        self._heard: list[Heard] = []

    def state(self) -> dict[str, object]:
        links, chosen = self._manager.links(), self._trying or self._saved.confirmed
        setup = self._stand_in or self._saved.setup
        left = self._tried_at + CONFIRM_SECONDS - self._clock()
        return {
            "confirmed": self._saved.confirmed,
            "trying": self._trying,
            "seconds_left": max(math.ceil(left), 0) if self._trying else 0,
            "connected": self._is_on(chosen, links),
            "rolled_back": self._rolled_back,
            "setup_wifi": setup if self._is_on(setup, links) else None,
            "has_wifi": links.radio is not None,
            "has_cable": links.cable,
            "hotspot_phones": hotspot_phones(),
        }

    def scan(self) -> list[Heard]:
        links = self._manager.links()
        if links.radio is None:
            raise Refused("no_wifi")
        self._listen(links)
        strongest = {each.name: each for each in sorted(self._heard, key=lambda each: each.signal)}
        strongest.pop("", None)
        return sorted(strongest.values(), key=lambda each: -each.signal)

    def begin(self, network: Network) -> dict[str, object]:
        links = self._manager.links()
        if self._trying:
            raise Refused("change_waiting")
        if network.mode == "router" and not links.cable:
            raise Refused("no_cable")
        if network.mode != "router" and links.radio is None:
            raise Refused("no_wifi")
        self._trying, self._tried_at, self._rolled_back = network, self._clock(), None
        self._switch_at = self._clock() + ANSWER_SECONDS
        return self.state()

    def confirm(self) -> dict[str, object]:
        if not self._trying or self._clock() >= self._tried_at + CONFIRM_SECONDS:
            raise Refused("no_change")
        if not self._is_on(self._trying, self._manager.links()):
            raise Refused("not_connected")
        # The set-up Wi-Fi is forgotten: a phone that knew it would join it, and so keep it up.
        self._save(Saved(confirmed=self._trying))
        self._trying, self._stand_in, self._good_at = None, None, self._clock()
        return self.state()

    def roll_back(self) -> dict[str, object]:
        if not self._trying:
            raise Refused("no_change")
        self._give_up(None)
        self._switch_at = self._clock() + ANSWER_SECONDS
        return self.state()

    def tick(self) -> float:
        """Brings the radio in line with what is wanted. Returns the seconds until the next."""
        now = self._clock()
        if now < self._switch_at:
            return self._switch_at - now
        if self._trying and now >= self._tried_at + CONFIRM_SECONDS:
            self._give_up("not_confirmed")
        if not (self._wanted() or self._offered or self._manager.profile.exists()):
            return 60  # the network was set up by hand
        links = self._manager.links()
        self._judge(links, now)
        wanted = self._wanted()
        self._steer(wanted, links, now)
        return 10 if self._is_on(wanted, links) and not self._trying else 2

    def _wanted(self) -> Network | None:
        if self._trying:
            return self._trying
        if not self._saved.needs_setup:
            return self._stand_in or self._saved.confirmed
        if self._saved.setup is None:
            self._save(replace(self._saved, setup=networks.invent_setup_wifi()))
        return self._saved.setup

    def _judge(self, links: Links, now: float) -> None:
        confirmed = self._saved.confirmed
        if self._trying:
            if now >= self._tried_at + CONNECT_SECONDS and not self._is_on(self._trying, links):
                self._give_up("not_connected")
        elif confirmed is None or confirmed.mode == "hotspot" or links.radio is None:
            return
        elif not self._stand_in:
            if links.cable or links.wifi:
                self._good_at = now
            elif now >= self._good_at + LOST_SECONDS:
                self._stand_in, self._good_at = networks.invent_setup_wifi(), now
        elif links.cable and confirmed.mode == "router":
            self._stand_in, self._good_at = None, now
        elif links.wifi and self._manager.has_guests(links.radio):
            self._good_at = now
        elif confirmed.mode == "cafe" and now >= self._good_at + LOST_SECONDS:
            # Nobody came, so the café's Wi-Fi gets another short try.
            self._stand_in, self._good_at = None, now - LOST_SECONDS + CONNECT_SECONDS

    def _steer(self, wanted: Network | None, links: Links, now: float) -> None:
        if wanted is None or wanted.mode == "router":
            if wanted != self._offered or self._manager.profile.exists():
                self._offer(wanted)
        elif not links.radio_ready:
            self._manager.wake_radio()
        else:
            if wanted != self._offered:
                if wanted.mode == "hotspot" and links.profile != wanted.uuid:
                    self._listen(links)
                self._offer(wanted)
            if links.profile != wanted.uuid and now >= self._connect_at:
                self._connect_at = now + RETRY_SECONDS
                self._manager.connect(wanted)

    def _offer(self, network: Network | None) -> None:
        self._manager.offer(network, self._heard)
        self._offered, self._connect_at = network, 0.0

    def _listen(self, links: Links) -> None:
        if not links.radio_ready:
            self._manager.wake_radio()
        elif not (self._offered and self._offered.mode == "hotspot"):
            with suppress(SubprocessError, ValueError):  # the hotspot must come up anyway
                self._heard = self._manager.listen()

    def _is_on(self, network: Network | None, links: Links) -> bool:
        if network is None or network != self._offered:
            return False
        if network.mode == "router":
            return links.cable
        return links.wifi and links.profile == network.uuid

    def _give_up(self, reason: str | None) -> None:
        self._trying, self._rolled_back, self._good_at = None, reason, self._clock()

    def _save(self, saved: Saved) -> None:
        networks.save(self._file, saved)
        self._saved = saved
