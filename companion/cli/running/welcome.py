"""What `serve` prints: where the box is, and the links and codes that no log may hold."""

import io
import os
import sys
from contextlib import suppress

from companion.admin import notify
from companion.server.links import link_path

from .box import Box


class Welcome:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._shown: tuple[str | None, str] | None = None

    def tick(self) -> None:
        """Print it again if the address or the console's link has changed."""
        box = self._box
        address, key = box.find_address(), box.runner.table.snapshot.permits.console_key
        if (address, key) != self._shown:
            self._shown = address, key
            notify.status(f"at http://{address}/" if address else "no network")
            _print(_welcome(box, address, key))


def show_code(code: str) -> None:
    _print(f"The code for a new owner's password: {code}")


def _print(text: str) -> None:
    with suppress(OSError):  # the game goes on if the terminal has gone
        print(text, flush=True)


def _welcome(box: Box, address: str | None, key: str) -> str:
    base = f"http://{address or f'127.0.0.1:{box.port}'}"
    lines = [f"Secret Army is at {base}/"]
    lines.append(f"The owner's page: {base}/owner")
    if not address:
        lines.append("This machine is on no network, so no phone can reach it yet.")
    if box.devices.simulated:
        lines.append("The buttons are simulated on mock pins; the console links to a virtual box.")
    if prints_to_a_log():
        lines.append("Hold the Pause button for two seconds to make a phone the console.")
    else:
        link = base + link_path("c", key)
        lines += [f"The moderator's console (keep this link private): {link}", _qr_text(link)]
    return "\n".join(lines)


def prints_to_a_log() -> bool:
    """The console's link is a secret, and no log may hold one."""
    status = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"


def _qr_text(link: str) -> str:
    from qrcode import QRCode  # not needed to answer the first request

    code, text = QRCode(border=2), io.StringIO()
    code.add_data(link)
    code.print_ascii(text, invert=True)
    # The colours are set, so that it scans on a light terminal as on a dark one.
    row = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    return "\n".join(map(row.format, text.getvalue().splitlines()))
