"""How soon a press is heard and speech is cut, and what a silent narrator costs.

    python scripts/bench/voice_latency.py [--data-dir D]

A real table, journal and stream, on miniaudio's null device, which keeps time like a sound card.
About 15 s, and 10 s more when D has no English clips yet. It exits with 1 on a missed goal.
"""

import argparse
import random
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import miniaudio

from companion.editions import EDITION_STEPS
from companion.store.journal import SqliteJournal
from companion.table import Intent, Sender, SenderKind, Settings, Table, TableRunner
from companion.voice.clips import Clips, Renderer
from companion.voice.playback import LiveNarrator
from companion.voice.playback.speaker import PERIOD_MS, PERIODS, Stream
from companion.voice.settings import VoiceSettings

TRIALS = 30
CLICK_GOAL_MS = 50  # for the median
CUT_GOAL_MS = 100  # for the worst
# A block that is handed over waits behind the periods that the device already holds.
BUFFERED_MS = PERIOD_MS * (PERIODS - 1)


class Ear:
    """An output that notes when the device is first handed a block of a kind that it awaits."""

    def __init__(self):
        self._stream = self._awaited = None
        self._heard = threading.Event()

    def connect(self, source):
        def listening(frames):
            block = source(frames)
            if self._awaited and self._awaited(block):
                self._awaited, self._at = None, time.perf_counter()
                self._heard.set()
            return block

        self._stream = self._stream or Stream(listening, backends=[miniaudio.Backend.NULL])
        return True

    def close(self):
        self._stream.close()

    def milliseconds(self, act, awaited):
        self._heard.clear()
        began, self._awaited = time.perf_counter(), awaited
        act()
        if not self._heard.wait(5):
            raise SystemExit("the sound never came")
        return (self._at - began) * 1000 + BUFFERED_MS


def is_silent(block):
    return not any(block)


def missed_goals(clicks, cuts):
    met = {
        f"a median click within {CLICK_GOAL_MS} ms": statistics.median(clicks) <= CLICK_GOAL_MS,
        f"every cut within {CUT_GOAL_MS} ms": max(cuts) <= CUT_GOAL_MS,
    }
    return [goal for goal, is_met in met.items() if not is_met]


def measure(data_dir, journal):
    ear = Ear()
    began = time.perf_counter()
    narrator = LiveNarrator(VoiceSettings(), data_dir, lambda *_: None, output=ear)
    narrator.start()
    print(f"start: {(time.perf_counter() - began) * 1000:.0f} ms")
    runner = TableRunner(
        Table(journal, narrator, time.monotonic, EDITION_STEPS, Settings(lang="en"))
    )
    runner.start()
    time.sleep(0.5)
    narrator.cut()

    def send(name):
        sender = Sender(SenderKind.CONSOLE)
        runner.send(Intent(name, sender, runner.table.evening.step.id))

    clicks, lines, cuts = [], [], []
    for _ in range(TRIALS):
        time.sleep(random.uniform(0.04, 0.06))
        clicks.append(ear.milliseconds(runner.table.click, any))
        time.sleep(random.uniform(0.07, 0.09))
        lines.append(ear.milliseconds(lambda: send("brief"), any))
        time.sleep(random.uniform(0.09, 0.11))  # into the first word
        cuts.append(ear.milliseconds(lambda: send("end_lesson"), is_silent))
    for what, times in (("press to click", clicks), ("press to line", lines), ("cut", cuts)):
        print(f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    spent = time.process_time()
    time.sleep(5)
    print(f"silent: {(time.process_time() - spent) / 5:.1%} of a core")
    runner.stop()
    narrator.close()
    return missed_goals(clicks, cuts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data-dir", type=Path, help="where clips are kept between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data_dir = args.data_dir or Path(scratch)
        with Renderer() as renderer:
            for clip in Clips(VoiceSettings(), data_dir).wanted("en"):
                if not clip.frames and (failure := renderer.render(clip)):
                    raise SystemExit(failure)
        journal = SqliteJournal(Path(scratch), lambda: None, lambda _: None)
        missed = measure(data_dir, journal)
        journal.close()
    print(f"MISSED: {', '.join(missed)}" if missed else "every goal is met")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
