"""The box beside a bare Flask app on waitress, in one run. Exits with 1 if a goal is missed.

    python -m scripts.bench.speed

About two minutes. Sound goes to miniaudio's null device, which keeps time like a sound card.
"""

import compileall
import multiprocessing
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from companion.editions import CLASSIC, EDITION_STEPS
from companion.rules import Expel, Sheet, Shoot, Speak, Talk, Vote, legal_moves, new_game, play
from companion.store.store import Store
from companion.table import FakeClock, Settings, SheetPlayer, Table
from companion.voice.playback import Recorder
from scripts.bench.speed_probes import Server, Streams

STARTS, PRESSES, PHONES, ONLOOKERS = 9, 400, 12, 50
PING_SECONDS, SPEECH_SECONDS = 2.5, 30
WITH_NULL_SPEAKER = """
import sys
from companion.cli.main import main
from companion.voice.playback import speaker
speaker._backends = lambda: [speaker.miniaudio.Backend.NULL]
speaker._NOT_SPEAKERS = ()
sys.exit(main())
"""


def bare():
    script = Path(__file__).with_name("bare_app.py")
    return Server(lambda port: [sys.executable, script, str(port)])


def box(home):
    flags = ["serve", "--config", home / "config.toml", "--host", "127.0.0.1", "--port"]
    return Server(lambda port: [sys.executable, "-c", WITH_NULL_SPEAKER, *flags, str(port)])


def start_and_idle(home):
    """Taken in turn, so that a busy moment falls on both."""
    starts, memory = {"bare": [], "box": []}, {}
    for trial in range(STARTS):
        for name, launch in (("bare", bare), ("box", lambda: box(home))):
            with launch() as server:
                starts[name].append(server.started * 1000)
                if trial == 0:
                    time.sleep(6)
                    memory[name] = server.mebibytes()
    return {name: median(times) for name, times in starts.items()}, memory


class Evening:
    """Twelve seated phones, in the middle of round 2."""

    def __init__(self, server):
        self.console = server.console()
        self.phones = server.seat_phones(self.console)
        for phone in self.phones:
            phone.get("/play").accepted()
        self.console.get("/console").accepted()
        self.streams, self._pinged = Streams(self.phones), 0
        while (self.view()["public"]["game"] or {}).get("round") != 2:
            self.press("next")()

    def view(self):
        return self.console.view("console")

    def press(self, intent):
        return partial(self.console.do, "console", intent, self.view()["public"]["step"]["id"])

    def ping(self):
        if time.monotonic() - self._pinged >= PING_SECONDS:
            self._pinged = time.monotonic()
            for phone in self.phones:
                phone.ping().accepted()

    def pushes(self):
        """Next and Back by turns: each is a move saved, a line spoken and twelve new views."""
        for intent in ("next", "undo") * (PRESSES // 2):
            self.ping()
            yield self.streams.time_push(self.press(intent))

    def listen(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.ping()
            self.streams.drain(0.1)


def look_on(port, done):
    """Each fetches the whole public view once a second, for at most two minutes."""
    for _ in range(ONLOOKERS * 120):
        with urlopen(f"http://127.0.0.1:{port}/api/view?as=table") as reply:
            reply.read()
        if done.wait(1 / ONLOOKERS):
            return


def mid_game(home):
    with box(home) as server:
        evening = Evening(server)
        if not evening.view()["private"]["conditions"].get("speaker"):
            evening.listen(2)
        assert evening.view()["private"]["conditions"]["speaker"], "no sound is playing"
        evening.listen(8)  # until the line has been spoken
        before = server.processor_seconds()
        evening.listen(SPEECH_SECONDS)
        share = (server.processor_seconds() - before) / SPEECH_SECONDS
        push = median(evening.pushes())
        done = multiprocessing.Event()
        crowd = multiprocessing.Process(target=look_on, args=(server.port, done))
        crowd.start()
        crowded = quantiles(evening.pushes(), n=100)[98]
        done.set()
        crowd.join()
        return 100 * share, push, crowded, server.mebibytes()


def longest_game():
    """Twelve players under the standard rules, with one event only as often as stalemate needs."""
    game, moves = new_game(CLASSIC, CLASSIC.roles(12)), []
    while not game.outcome:
        move = Speak(game.turn) if game.turn else Vote()
        if game.quiet_rounds == 2 and not (game.round_talks or game.shots or game.exits):
            legal = list(legal_moves(game))
            events = [m for m in legal if isinstance(m, Talk) and not m.arm]
            events += [m for m in legal if isinstance(m, Shoot) and m.save]
            events += [] if game.turn else [m for m in reversed(legal) if isinstance(m, Expel)]
            move = next((m for m in events if not play(game, m).outcome), move)
        moves.append(move)
        game = play(game, move)
    return Sheet(CLASSIC, CLASSIC.roles(12), tuple(moves[:-1]))


def resume_milliseconds(home):
    sheet, clock = longest_game(), FakeClock()
    played = SheetPlayer(sheet, EDITION_STEPS, Recorder(clock), clock, "fa")
    played.play()
    with Store(home / "longest") as store:
        store.journal.commit("boot", played.journal.load(), None)
    times = []
    for _ in range(STARTS):
        began = time.perf_counter()
        with Store(home / "longest") as store:
            table = Table(
                store.journal, Recorder(clock), clock, EDITION_STEPS, Settings(players=12)
            )
            times.append((time.perf_counter() - began) * 1000)
        assert len(table.evening.play.sheet.moves) == len(sheet.moves)
    return len(sheet.moves), median(times)


def main():
    # As pip does, and has done for Flask. PYTHONDONTWRITEBYTECODE would else be what is timed.
    compileall.compile_dir(Path(__file__).parents[2] / "companion", quiet=1)
    with TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "config.toml").write_text(f'data_dir = "data"\n[table]\nplayers = {PHONES}\n')
        render = ["-m", "companion", "voice", "render", "--config", home / "config.toml"]
        subprocess.run([sys.executable, *render], check=True, capture_output=True)
        start, idle = start_and_idle(home)
        processor, push, crowded, memory = mid_game(home)
        moves, resume = resume_milliseconds(home)
    rows = [
        ("start to /healthz, ms", start["box"], 2.1 * start["bare"], f"bare {start['bare']:.0f}"),
        ("memory, mid-game, MiB", memory, 80, f"idle {idle['box']:.1f}, bare {idle['bare']:.1f}"),
        ("push, median ms", push, 20, ""),
        ("push with onlookers, p99 ms", crowded, 50, ""),
        ("processor in a speech, %", processor, 2, ""),
        ("resuming, ms", resume, 100, f"{moves} moves"),
    ]
    for what, figure, goal, note in rows:
        verdict = "met" if figure < goal else "MISSED"
        print(f"{what:28} {figure:7.2f}  goal {goal:7.2f}  {verdict:6} {note}")
    return int(any(figure >= goal for _, figure, goal, _ in rows))


if __name__ == "__main__":
    sys.exit(main())
