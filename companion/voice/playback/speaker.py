"""The sound device: finding it, keeping one stream open on it, and noticing that it has gone."""

import logging
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import miniaudio

from companion.table import log_failure, name_key
from companion.voice.audio import RATE, Samples

from .sound_card import card_of, hdmi_is_empty, hdmi_name, turn_up

PERIOD_MS = 25
PERIODS = 2
STALLED_SECONDS = 1.5
SEARCH_SECONDS = 5.0
SETTLE_SECONDS = 3.0  # udev may set a new card's volume just after it can be opened
LONGEST_RETRY_SECONDS = 60.0  # for a device that will not open: ALSA logs every attempt

_CARDS = Path("/proc/asound/cards")
_NOT_SPEAKERS = ("discard all samples", "dummy output", "null playback device")

log = logging.getLogger(__name__)

Source = Callable[[int], Samples]


class Output(Protocol):
    def connect(self, source: Source) -> bool:
        """Whether `source` is being played. Called often; opens the device again if need be."""

    def close(self) -> None: ...


def output_devices() -> list[str]:
    return list(_devices())


class Stream:
    """Plays from the moment it is made, or raises OSError."""

    def __init__(self, source: Source, device_id: Any = None, backends: Any = None) -> None:
        self._pulled = time.monotonic()
        blocks = self._blocks(source)
        next(blocks)
        card = card_of(_id_text(device_id)) if device_id else None
        if card and (hdmi := hdmi_name(card)):
            device_id = _device_id(hdmi)
        try:
            self._device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=PERIOD_MS,
                callback_periods=PERIODS,
                device_id=device_id,
                backends=backends or _backends(),
                app_name="Secret Army",
            )
            self._device.start(blocks)
        except miniaudio.MiniaudioError as error:
            raise OSError(f"cannot open the sound device: {error.args[0]}") from error
        self._pulled = time.monotonic()
        if self._device.backend == "ALSA":  # a sound server's volume is its user's
            threading.Thread(target=_set_volume, args=[card], name="volume", daemon=True).start()

    @property
    def alive(self) -> bool:
        # An unplugged device may stop asking for sound without saying so.
        return bool(self._device.running) and time.monotonic() - self._pulled < STALLED_SECONDS

    def close(self) -> None:
        # Closing a device that has gone can hang in the driver.
        closing = threading.Thread(target=self._device.close, name="voice-close", daemon=True)
        closing.start()
        closing.join(1)

    def _blocks(self, source: Source) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._pulled = time.monotonic()
            try:
                block = source(frames).tobytes()
            except Exception as error:
                log_failure("the mixer", error)
                return
            frames = yield block


class Speaker:
    """The named device; with no name, a USB speaker, or else the system's default."""

    def __init__(self, wanted: str | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._wanted, self._clock = wanted, clock
        self._stream: Stream | None = None
        self._cards: bytes | None = None
        self._search_at, self._pause = 0.0, 1.0
        self._failure = ""

    def connect(self, source: Source) -> bool:
        changed = self._cards != (cards := _sound_cards())
        self._cards = cards
        if self._stream and not self._stream.alive:
            self.close()
            changed = True
        if changed or (not self._stream and self._clock() >= self._search_at):
            longest = LONGEST_RETRY_SECONDS if self._search(source) else SEARCH_SECONDS
            # A card that has just appeared needs a moment before it can be opened.
            self._pause = 1.0 if changed else min(2 * self._pause, longest)
            self._search_at = self._clock() + self._pause
        return self._stream is not None

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()

    def _search(self, source: Source) -> bool:
        """Open the right device if possible. Returns whether there is one."""
        devices = _devices()
        if not self._wanted and _matching(devices, "usb"):
            # From now on, no falling back on a socket with nothing in it.
            self._wanted = "usb"
            self.close()
        names = _matching(devices, self._wanted or "")
        if not names:
            self.close()  # a sound server moves the stream elsewhere, and says nothing
        try:
            if names:
                device_id = devices[names[0]] if self._wanted else _unnamed_choice(devices)
                self._stream = self._stream or Stream(source, device_id)
            else:
                raise OSError(
                    f'no sound device named "{self._wanted}"' if devices else "no speaker"
                )
            self._failure = ""
        except OSError as error:
            if str(error) != self._failure:
                log.warning("%s; the narrator has subtitles only until there is one", error)
            self._failure = str(error)
        return bool(names)


def _unnamed_choice(devices: dict[str, Any]) -> Any:
    """None is the system's default, which on a Pi may be an HDMI port with nothing in it."""
    sockets = _matching(devices, "bcm2835 Headphones")
    return devices[sockets[0]] if sockets and hdmi_is_empty() else None


def _id_text(device_id: Any) -> str:
    return bytes(miniaudio.ffi.buffer(device_id)).partition(b"\0")[0].decode(errors="replace")


def _device_id(text: str) -> Any:
    ffi = miniaudio.ffi
    device_id = ffi.new("ma_device_id *")
    ffi.memmove(device_id, text.encode(), len(text))
    return device_id


def _set_volume(card: str | None) -> None:
    turn_up(card)
    time.sleep(SETTLE_SECONDS)
    turn_up(card)


def _matching(devices: dict[str, Any], wanted: str) -> list[str]:
    return sorted((name for name in devices if name_key(wanted) in name_key(name)), key=len)


def _sound_cards() -> bytes:
    with suppress(OSError):
        return _CARDS.read_bytes()
    return b""


def _backends() -> list[Any]:
    # Left to itself, miniaudio falls back on a backend that plays to nowhere.
    backend = miniaudio.Backend
    return [backend.COREAUDIO, backend.PULSEAUDIO, backend.ALSA]


def _devices() -> dict[str, Any]:
    try:
        lister = miniaudio.Devices(_backends())
        # Asking for formats opens every device, and fails the whole list if one is busy.
        lister._get_info = lambda *_: {}  # noqa: SLF001
        found = lister.get_playbacks()
    except miniaudio.MiniaudioError:
        return {}
    return {d["name"]: d["id"] for d in found if not d["name"].casefold().startswith(_NOT_SPEAKERS)}
