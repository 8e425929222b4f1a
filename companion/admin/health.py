"""What is wrong with the box and what to do about it, and a report that anyone may be sent."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from importlib.metadata import version
from pathlib import Path

import psutil
from msgspec import Struct, to_builtins

from companion.reading import BadInput
from companion.table import RECENT_FAILURES, StorageError

from .backup_reminder import backup_overdue
from .config import KEYS, Config
from .config_mending import Mistake
from .messages import Message
from .selftest import LEAST_FREE_MEGABYTES, MEGABYTE
from .selftest_faults import standing_faults
from .settings_in_force import needed_mending
from .system import NetworkState, SystemRefused, UpdateState
from .upkeep import Upkeep
from .wifi_typing import likely_meant

SENSORS = Path("/sys/class/hwmon")
HOT_DEGREES = 80  # from here a Pi slows itself down


class Finding(Struct, frozen=True):
    message: Message
    section: str = ""  # of /owner, where it is mended
    is_fault: bool = True
    needs_owner: bool = True  # else it is only worth knowing


def network_state(box: Upkeep) -> NetworkState | None:
    with suppress(SystemRefused):
        return box.system.network()
    return None


def update_state(box: Upkeep) -> UpdateState | None:
    with suppress(SystemRefused):
        return box.system.update()
    return None


def findings(box: Upkeep, network: NetworkState | None, today: date) -> list[Finding]:
    """Faults first."""
    if box.start_failure:  # then the table and the settings at hand are not the box's own
        return [_of_start(box.start_failure), *_of_settings(box), *_of_machine(box)]
    found = [*_of_settings(box), *_of_table(box), *_of_self_test(box)]
    found += [*_of_network(box, network), *_of_machine(box)]
    if overdue := backup_overdue(box.config.data_dir, today):
        found.append(Finding(overdue, "backup", is_fault=False))
    return sorted(found, key=lambda finding: (not finding.is_fault, not finding.needs_owner))


def report(box: Upkeep, today: date) -> dict[str, object]:
    """Built from the fields that it may hold, so no role, name, password or link is in it."""
    network, update, failure = network_state(box), update_state(box), box.start_failure
    return {
        "date": today.isoformat(),
        "release": update.running if update else version("secret-army"),
        "last_update": update and update.outcome,
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "python": platform.python_version(),
        "is_box": box.system.is_box,
        "findings": [found.message.key.split(".")[1] for found in findings(box, network, today)],
        "start_failure": failure and type(failure).__name__,
        "network": network and _network_facts(network),
        "pins_simulated": box.devices.simulated,
        "pads_plugged_in": len(box.overview.plugged_pads),
        "free_megabytes": free_megabytes(box.config.data_dir),
        "free_memory_megabytes": psutil.virtual_memory().available // MEGABYTE,
        "degrees": _degrees(),
        "settings": _settings_facts(box),
        "failures": list(RECENT_FAILURES),
    }


def of_mistake(mistake: Mistake) -> Message:
    """It names the line and the field, and never the value, which may be a password."""
    if not mistake.key:
        return Message("owner_health.bad_line", line=mistake.line)
    label = KEYS[mistake.key].label or mistake.key
    return Message("owner_health.bad_setting", line=mistake.line, label=label)


def free_megabytes(folder: Path) -> int | None:
    with suppress(OSError):
        return shutil.disk_usage(folder).free // MEGABYTE
    return None


def _fault(key: str, section: str = "", **values: object) -> Finding:
    return Finding(Message(f"owner_health.{key}", **values), section)


def _note(key: str, section: str = "", **values: object) -> Finding:
    message = Message(f"owner_health.{key}", **values)
    return Finding(message, section, is_fault=False, needs_owner=False)


def _of_start(failure: Exception) -> Finding:
    if isinstance(failure, BadInput):
        return _fault("start_settings")
    if isinstance(failure, StorageError):
        return _fault("start_storage", "backup")
    return _fault("start_devices", "power")


def _of_settings(box: Upkeep) -> Iterator[Finding]:
    cure, folder = needed_mending(box), box.config_file.resolve().parent
    if cure.is_needed and not box.start_failure:
        yield _fault("will_not_start")
    if cure.unreadable:
        yield _fault("settings_unreadable", "mend")
    yield from (Finding(of_mistake(mistake), "mend") for mistake in cure.mistakes)
    if not os.access(folder, os.W_OK):
        yield _fault("settings_locked")
    if (pack := box.config.voice.pack) and not os.path.isdir(pack):  # noqa: PTH112  (never raises)
        yield _fault("pack_missing")


def _of_self_test(box: Upkeep) -> Iterator[Finding]:
    for faults in standing_faults(box.config.data_dir).values():
        yield from (_fault("self_test", "self_test", fault=fault) for fault in faults)


def _of_table(box: Upkeep) -> Iterator[Finding]:
    overview = box.overview
    conditions = overview.conditions
    for key, section in (("storage", "backup"), ("restored", "backup"), ("devices", "self_test")):
        if conditions.get(key):
            yield _fault(key, section)
    if conditions.get("rewound"):
        yield _fault("rewound", "backup")
    if box.config.voice.subtitles_only:
        yield _note("silent", "settings")
    elif conditions.get("speaker") is False:
        yield _fault("speaker", "self_test")
    if overview.cards_stale:
        yield _fault("cards_stale", "cards")
    if lost := sum(pad not in overview.plugged_pads for pad, _ in overview.pads):
        yield _fault("pads_lost", "self_test", count=lost)


def _of_network(box: Upkeep, state: NetworkState | None) -> Iterator[Finding]:
    wifi, players = box.config.wifi, box.overview.settings.players
    if not box.overview.conditions.get("address"):
        yield _fault("no_network", "network")
    if not state:
        if box.system.is_box:
            yield _fault("no_helper", "power")
    elif state.setup_wifi:
        yield _fault("network_lost" if state.confirmed else "network_not_chosen", "network")
    elif (network := state.confirmed) and network.mode != "router":
        if not wifi or (wifi.name, wifi.password) != (network.name, network.password):
            yield _fault("other_wifi", "network")
        if network.mode == "hotspot" and state.hotspot_phones <= players:
            yield _fault("small_hotspot", "network", phones=state.hotspot_phones)
    if wifi and likely_meant(wifi) != wifi:
        yield _note("wifi_slip", "network")
    if not wifi and not (state and state.setup_wifi):
        yield _note("no_wifi_code", "network")


def _of_machine(box: Upkeep) -> Iterator[Finding]:
    free = free_megabytes(box.config.data_dir)
    if free is not None and free < LEAST_FREE_MEGABYTES:
        yield _fault("little_room", "backup", megabytes=free)
    if not box.system.is_box:
        yield _note("laptop")
        return
    if _power_is_weak():
        yield _fault("weak_power")
    if (degrees := _degrees()) and degrees >= HOT_DEGREES:
        yield _fault("hot", degrees=degrees)
    if (update := update_state(box)) and update.outcome == "rolled_back":
        yield _note("update_rolled_back", "update")


def _power_is_weak() -> bool:
    """The kernel's raspberrypi-hwmon driver passes on the firmware's low-voltage flag."""
    for name in SENSORS.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
    return False


def _degrees() -> int | None:
    readings = psutil.sensors_temperatures().get("cpu_thermal") if psutil.LINUX else None
    return round(readings[0].current) if readings else None


def _network_facts(state: NetworkState) -> dict[str, object]:
    facts = ("connected", "rolled_back", "has_wifi", "has_cable", "hotspot_phones")
    return {"mode": state.confirmed and state.confirmed.mode} | {
        fact: getattr(state, fact) for fact in facts
    }


def _settings_facts(box: Upkeep) -> dict[str, object]:
    config: Config = box.config
    table = box.overview.settings
    return {
        "profile": config.profile if config.profile.isalpha() else "its own",
        "pins": config.pins,
        "port": box.port,
        "players": table.players,
        "moderator": table.moderator,
        "lang": table.lang,
        "volume": table.volume,
        "timers": to_builtins(table.timers),
        "subtitles_only": config.voice.subtitles_only,
        "shipped_voice": config.voice.shipped_voice,
    }
