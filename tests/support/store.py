"""Sheets to store, a real `secret-army serve`, and a small disk that can fill up."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from companion.cli.main import main
from companion.editions import CLASSIC
from companion.league import Effect, LeagueKeeper, Reader, Scope, entry_for, refuse_newer
from companion.rules import Call, Sheet, Shoot, Speak, Talk, Vote, new_game, play, write_sheet
from companion.store import Store
from tests.support.rules import random_sheet
from tests.support.server import Client
from tests.support.table import ROLES

NAMES = ("Arash", "Bahar", "Pouya", "Taraneh", "Javad", "علی", "Reza", "Sara", "Kian", "Mina")
COMMAND = (sys.executable, "-c", "from companion.cli.main import main; raise SystemExit(main())")
# Timers so long that only a press ends a speech or a window.
CONFIG = """
host = "127.0.0.1"
port = 0
pins = "mock"
[table.timers]
speech = 600
draw = 600
talk = 600
guess = 60
doctor = 60
ballot = 60
[voice]
subtitles_only = true
"""


class DataFolder(Store):
    """The store and the league, opened as a box opens them."""

    def __init__(self, folder):
        refuse_newer(folder)
        super().__init__(folder)
        self._keeper = LeagueKeeper(self)
        self.league = self._keeper.league

    def close(self):
        self._keeper.close()
        super().close()


def sheet_of(*moves, names=NAMES, **keys):
    """Roles as in ROLES. Speeches, and votes that expel nobody, are filled in."""
    sheet = Sheet(CLASSIC, ROLES, names=tuple(names), **keys)
    game, made = new_game(CLASSIC, ROLES, sheet.rules), []

    def is_due(move):
        if isinstance(move, Vote):
            return not game.turn
        return not isinstance(move, Talk | Shoot) or (game.round > 1 and game.turn == move.seat)

    for move in moves:
        while not is_due(move):
            made.append(Speak(game.turn) if game.turn else Vote())
            game = play(game, made[-1])
        made.append(move)
        game = play(game, move)
    return replace(sheet, moves=tuple(made))


def called(names=NAMES, **keys):
    """The shortest game. The rescue group, seats 4 to 8, wins it."""
    return sheet_of(Call(), names=names, **keys)


def season(games, regulars=40):
    """Random finished games among a café's regulars. Past 500, the moves come round again."""
    chance, crowd = Random(0), [f"بازیکن {number}" for number in range(regulars)]
    for number in range(games):
        sheet = _random_game(number % 500)
        yield replace(sheet, names=tuple(chance.sample(crowd, len(sheet.roles))))


@cache
def _random_game(seed):
    return random_sheet(Random(seed))


def add(league, *sheets):
    """Whether each game was new."""
    return [did is Effect.ADDED for did in league.add(list(map(entry_for, sheets))).effects]


def records(league):
    return to_builtins(league.records())


def results(league, evening=None, **scope):
    rows = league.standings(Scope(evening, **scope))
    return {row.name: (row.tally.games, row.tally.wins) for row in rows}


def recent(league, evening=None):
    return league.read(Scope(evening), lambda reader: reader.games(0, 100))


def balance(league, evening=None):
    return league.read(Scope(evening), Reader.balance)


def who(league, name):
    return league.player(name).id


def seated(**seats):
    """Guests, but for these names in these seats."""
    names = {seat: name.replace("_", " ") for name, seat in seats.items()}
    return [names.get(seat, f"Guest {seat}") for seat in range(1, 11)]


def save(path, sheet):
    path.write_text(json.dumps(write_sheet(sheet)))
    return path


def finish_game(night):
    """From a seated table to the story. Seats 4 to 8 win."""
    night.deal().console("call")
    night.console("next")
    return night


def run(capsys, *words):
    """A command in this process: its status, output and errors."""
    status = main(list(map(str, words)))
    return (status, *capsys.readouterr())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def power_cut(data, name="cut"):
    """The journal as a kill would leave it now."""
    return shutil.copytree(data, data.with_name(name), ignore=shutil.ignore_patterns("league*"))


def flip(path, offset, bit=0):
    damaged = bytearray(path.read_bytes())
    damaged[offset] ^= 1 << bit
    path.write_bytes(damaged)


def overwrite(path, offset=0, size=None):
    """Damage a file in place, as a worn card does."""
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(Random(offset).randbytes(size or path.stat().st_size - offset))


class Running:
    """`secret-army serve` in a process of its own, on loopback."""

    def __init__(self, home, data=None, *flags, prefix=(), env=None):
        self.config, self.log = home / "config.toml", home / "serve.log"
        self.config.write_text(CONFIG)
        self._common = ("--config", self.config, "--data-dir", data or home / "data")
        self._prefix, self._clients = prefix, {}
        self._env = {k: v for k, v in os.environ.items() if k != "NOTIFY_SOCKET"} | (env or {})
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._words("serve", *flags), stdout=subprocess.PIPE, stderr=log, env=self._env
            )
        for line in self.process.stdout:
            if link := re.search(rb":(\d+)/c/\w+#(\S+)", line):
                self.port, self.key = int(link[1]), link[2].decode()
                return
        self.kill()
        raise AssertionError(f"serve did not start: {self.log.read_text()}")

    def command(self, name, *words):
        """Another command on the same data."""
        return subprocess.run(
            self._words(name, *words), capture_output=True, text=True, env=self._env, timeout=120
        )

    def client(self, name=None):
        """A named one is kept, so that it says hello only once."""
        return self._clients.setdefault(name or object(), Client(self.port, name))

    def console(self):
        console = self.client("console")
        if console.get("/api/view?as=console").status != 200:
            assert console.send("visitor", "pair", key=self.key).status == 200
        return console

    def deal(self):
        """Seat NAMES by phone, and go to the first speech. Gives the console."""
        console = self.console()
        for seat, card in enumerate(console.view("console")["private"]["cards"], 1):
            self.client(f"phone-{seat}").send("visitor", "claim", card=card, name=NAMES[seat - 1])
        console.send("console", "deal")
        console.send("console", "next")
        assert console.view()["public"]["step"]["kind"] == "turn"
        return console

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if not self.process.stdout.closed:
            self.kill()

    def _words(self, name, *words):
        return list(map(str, (*self._prefix, *COMMAND, name, *self._common, *words)))


class Disk:
    """A real 4 MB file system on `folder`, seen only by commands that start with `prefix`."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && read -r _'
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.mounted = bool(self._holder.stdout.readline())
        pid = str(self._holder.pid)
        self.prefix = ("nsenter", "--target", pid, "--user", "--mount", "--preserve-credentials")
        self.outside = Path(f"/proc/{pid}/root{folder}")

    def fill(self):
        self._inside("sh", "-c", '! cat /dev/zero >>"$0/filler" 2>/dev/null', self.folder)

    def free(self):
        self._inside("rm", self.folder / "filler")

    def remount(self, mode):
        self._inside("mount", "--options-mode=ignore", "-o", f"remount,{mode}", self.folder)

    def close(self):
        self._holder.communicate(b"\n")

    def _inside(self, *words):
        subprocess.run([*self.prefix, *words], check=True)
