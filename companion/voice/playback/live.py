"""The narrator of a real evening."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from companion.table import TABLE, Cue, Snapshot
from companion.voice.audio import SCENES, silence, wav_bytes
from companion.voice.clips import Clip, Clips, Renderer
from companion.voice.settings import VoiceSettings

from .jukebox import Jukebox
from .player import Player
from .sequencer import SENTENCE_GAP, Piece, Sequencer
from .speaker import Output, Speaker

BUSY_SECONDS = 0.05
IDLE_SECONDS = 0.5
REPORT_SECONDS = 1.0
RETRY_SECONDS = 60.0

log = logging.getLogger(__name__)


class LiveNarrator:
    """`report` is told "speaker" (a bool) and "voice_progress" ((done, total) or None)."""

    def __init__(
        self,
        settings: VoiceSettings,
        data_dir: Path,
        report: Callable[[str, Any], None],
        *,
        output: Output | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._mute = settings.subtitles_only
        self._report, self._clock = report, clock
        self._clips = Clips(settings, data_dir)
        self._sequencer = Sequencer(self._clips)
        self._output = output or Speaker(settings.device)
        self._player = Player(self._clips, self._output, clock)
        self._jukebox = Jukebox(self._player.mixer, lambda scene: self._clips.music(scene), clock)
        self._music: str | None = None
        self._evening: tuple[str, tuple[str, ...]] | None = None
        self._renderer: Renderer | None = None
        self._progress: tuple[int, int] | None = None
        self._logged: set[str] = set()
        self._render_again_at = 0.0
        self._pruned = False
        self._told: dict[str, tuple[object, float]] = {"voice_progress": (None, -REPORT_SECONDS)}
        self._closed, self._to_play, self._to_render = (threading.Event() for _ in range(3))
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        if self._mute:
            self._report("speaker", False)
            return
        for name, work in (("voice-play", self._play), ("voice-render", self._render)):
            thread = threading.Thread(target=self._keep, args=(work,), name=name, daemon=True)
            self._threads.append(thread)
            thread.start()

    def close(self) -> None:
        for event in (self._closed, self._to_play, self._to_render):
            event.set()
        if renderer := self._renderer:
            renderer.interrupt()
        for thread in self._threads:
            thread.join(3)
        self._output.close()

    def text(self, cue: Cue, lang: str) -> str:
        return self._sequencer.text(cue, lang)

    def length(self, cues: Sequence[Cue], lang: str) -> float:
        return self._sequencer.length(cues, lang)

    def say(self, cues: Sequence[Cue], lang: str) -> None:
        if self._mute:
            return
        pieces = [piece for cue in cues for piece in self._sequencer.pieces(cue, lang)]
        self._player.say(pieces)
        self._to_play.set()
        if any(piece.awaited for piece in pieces) and self._clock() >= self._render_again_at:
            self._render_again_at = self._clock() + RETRY_SECONDS
            self._to_render.set()

    def cut(self) -> None:
        self._player.cut()

    def ambience(self, on: bool) -> None:
        self._player.mixer.ambience(on)

    def follow(self, snapshot: Snapshot) -> None:
        """Play the music of the table screen's view, which holds no secret. It never blocks."""
        public = snapshot.views[TABLE].public
        self._player.mixer.set_music_gain((snapshot.overview.settings.music / 100) ** 2)
        if (scene := public["music"]) != self._music:
            self._music = scene
            self._jukebox.want(scene)
            self._to_play.set()

    def music_file(self, scene: str) -> Path | None:
        file = self._clips.music(scene) if scene in SCENES else None
        return file if file and file.is_file() else None

    def click(self) -> None:
        self._player.mixer.click()

    def prepare(self, lang: str, names: Sequence[str], volume: int) -> None:
        self._player.mixer.set_volume(volume)
        evening = (lang, tuple(filter(None, names)))
        if evening != self._evening:
            self._evening = evening
            self._to_render.set()

    @property
    def clips(self) -> Clips:
        return self._clips

    def reload(self) -> None:
        """From any thread: take up what has been recorded or reworded since the start."""
        clips = Clips(self._clips.settings, self._clips.data_dir)
        self._clips, self._sequencer = clips, Sequencer(clips)
        self._to_render.set()

    def play(self, clips: Sequence[Clip]) -> None:
        """Let an owner hear these, in place of whatever is being said."""
        if not self._mute:
            self._player.cut()
            self._player.say(Piece(clip.frames + SENTENCE_GAP, clip) for clip in clips)
            self._to_play.set()

    def wav(self, cues: Sequence[Cue], lang: str) -> bytes:
        """What `say` would play, for a browser."""
        pieces = (piece for cue in cues for piece in self._sequencer.pieces(cue, lang))
        return wav_bytes(piece.samples() for piece in pieces)

    def ambience_wav(self) -> bytes:
        """One seamless loop."""
        loop = silence(0) if self._mute else self._clips.effect("ambience").read()
        return wav_bytes([loop if len(loop) else silence(1000)])

    def _keep(self, work: Callable[[], None]) -> None:
        while not self._closed.is_set():
            try:
                work()
            except Exception as error:
                self._log_once(f"{type(error).__name__}: {error}")
                self._closed.wait(1)
                self._to_render.set()

    def _play(self) -> None:
        self._to_play.clear()
        self._tell("speaker", self._player.tend())
        self._jukebox.tend()
        self._tell("voice_progress", self._progress)
        if not self._closed.is_set():
            self._to_play.wait(BUSY_SECONDS if self._player.waiting else IDLE_SECONDS)

    def _render(self) -> None:
        self._to_render.wait()
        self._to_render.clear()
        evening = self._evening
        if not evening or self._closed.is_set():
            return
        wanted = self._clips.wanted(*evening)
        missing = [clip for clip in wanted if not clip.frames]
        try:
            with Renderer(low_priority=True) as self._renderer:
                for done, clip in enumerate(missing, len(wanted) - len(missing)):
                    if self._closed.is_set() or self._evening != evening:
                        return
                    self._progress = (done, len(wanted))
                    if failure := self._renderer.render(clip):
                        self._log_once(failure)
        finally:
            self._progress = None
        if not self._pruned:  # once: a voice installed since our start keeps its clips
            self._pruned = True
            self._clips.prune(evening[0], wanted)

    def _log_once(self, failure: str) -> None:
        if failure not in self._logged and not self._closed.is_set():
            self._logged.add(failure)
            log.warning("narrator: %s", failure)

    def _tell(self, key: str, value: object) -> None:
        told = self._told.get(key)
        if not told or (value != told[0] and self._clock() - told[1] >= REPORT_SECONDS):
            self._report(key, value)
            self._told[key] = (value, self._clock())
