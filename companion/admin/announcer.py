"""What a box with no screen tells its owner: how to find it, and that a backup is due."""

from contextlib import suppress

from companion.table import Cue, address_cues

from .backup_reminder import a_month_without_backup
from .config import WiFi
from .network import HOTSPOT_ADDRESS, Interface, connected_interfaces
from .system import NetworkState, SystemRefused
from .upkeep import Upkeep

REST_SECONDS = 20  # between two tellings
TELLINGS = 3
FIRST_BOOT_TELLINGS = 30
LOOKS = 5  # at the helper, after the interfaces change: its state may follow them by a moment


class Announcer:
    def __init__(self, box: Upkeep) -> None:
        self._box = box
        self._interfaces: list[Interface] | None = None
        self._looks = 0
        self._state: NetworkState | None = None
        self._news: object = None
        self._told, self._quiet_until = 0, 0.0

    def tick(self) -> None:
        box = self._box
        box.owner.ownership.tick()
        box.free_lock_if_done()
        self._remind()
        if not box.system.is_box:
            return
        self._look()
        if not (state := self._state):
            return
        address = box.overview.conditions.get("address")
        box.first_boot = bool(
            state.setup_wifi and not state.confirmed and not box.owner.password.is_set
        )
        box.on_trial = bool(state.trying)
        news = (state.connected and address) if state.trying else state.setup_wifi
        if news != self._news:
            self._news, self._told, self._quiet_until = news, 0, 0
        if news and self._is_due(trying=bool(state.trying)):
            # Every third telling of a first boot is in English: nobody has chosen a language yet.
            lang = "en" if box.first_boot and self._told % 3 == 2 else box.overview.settings.lang
            if state.trying:
                self._say([Cue("owner_new_network"), *address_cues(address)], lang)
            elif state.setup_wifi:
                self._say(self._how_to_join(state.setup_wifi), lang)

    def _remind(self) -> None:
        box = self._box
        if not (box.overview.in_game or box.start_failure):
            due = a_month_without_backup(box.config.data_dir, box.runner.table.today())
            if due != box.overview.conditions.get("backup_due", False):
                box.runner.report("backup_due", due)

    def _look(self) -> None:
        interfaces = connected_interfaces()
        if interfaces != self._interfaces:
            self._interfaces, self._looks = interfaces, LOOKS
        if self._looks or (self._state and self._state.trying):
            self._looks = max(self._looks - 1, 0)
            with suppress(SystemRefused):
                self._state = self._box.system.network()

    def _is_due(self, trying: bool) -> bool:
        box, owner = self._box, self._box.owner
        if box.overview.in_game or owner.clock() < self._quiet_until:
            return False
        if box.first_boot:
            return self._told < FIRST_BOOT_TELLINGS and not box.found
        found = not trying and owner.password.seconds_idle() < 10 * 60
        return self._told < TELLINGS and not found

    def _how_to_join(self, wifi: WiFi) -> list[Cue]:
        box = self._box
        cues = [Cue("setup_wifi"), *digit_cues(wifi.name)]
        cues += [Cue("setup_password"), *digit_cues(wifi.password)]
        cues += [Cue("setup_open"), *address_cues(f"{HOTSPOT_ADDRESS}:{box.port}")]
        return cues + code_cues(box.owner.ownership.code()) if box.first_boot else cues

    def _say(self, cues: list[Cue], lang: str) -> None:
        self._box.speak(cues, lang)
        self._told += 1
        length = self._box.narrator.length(cues, lang)
        self._quiet_until = self._box.owner.clock() + length + REST_SECONDS


def digit_cues(text: str) -> list[Cue]:
    return [Cue("digit", number=int(sign)) for sign in text if sign.isdecimal()]


def code_cues(code: str) -> list[Cue]:
    return [Cue("owner_code"), *digit_cues(code)]
