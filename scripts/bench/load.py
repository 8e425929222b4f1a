"""The real `serve` process under a crowd, and over a long evening. Exits with 1 on a missed goal.

    python -m scripts.bench.load

About three minutes, all on loopback. The buttons are mock pins, pressed through the virtual box.
"""

import json
import multiprocessing
import os
import resource
import selectors
import signal
import socket
import sys
import time
from contextlib import closing
from itertools import cycle
from operator import le, sub
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import astuple

from companion.devices.contacts import DOUBLE_PRESS_SECONDS
from companion.server.client import JSON_HEADERS, Client
from scripts.bench.load_games import play
from scripts.bench.speed_probes import PATIENCE, Server, Streams

PHONES, RECONNECTS, ONLOOKERS, FLOOD_LINES = 12, 1000, 50, 64
PRESSES = 20  # at a time, until the crowd has done
GAMES, WARM_GAMES, COMPARED = 28, 8, 4
CROWD_SECONDS = 90  # at most
GOAL_MS, GOAL_MIB = 100, 80
LEAK_KB, LEAK_OBJECTS = 100, 1000  # docs/figures.md has the reasons


def sealed_request(browser, path, body=None):
    """As bytes, for a connection that is kept, or never read."""
    data = json.dumps(body).encode() if body else b""
    sealed, _ = browser.seal("POST" if body else "GET", path, data, JSON_HEADERS)
    return b"POST /sealed HTTP/1.1\r\nHost: box\r\nContent-Length: %d\r\n\r\n%s" % (
        len(sealed),
        sealed,
    )


def connect(port, address="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", port), PATIENCE, (address, 0))


def reconnect(port, done, count, keys):
    """Half come back in the same tab and half in a new one. None hangs up, or reads again."""
    phones, dead = [Client(port, key) for key in keys], []
    for number in range(RECONNECTS):
        dead.append(phones[number % PHONES].stream(tab=number if number % PHONES % 2 else "same"))
        count.value += dead[-1].status == 200
        time.sleep(0.005)
    done.wait(CROWD_SECONDS)


def look_on(port, done, count):
    lines = [connect(port, f"127.0.1.{number + 1}") for number in range(ONLOOKERS)]
    for line in lines * CROWD_SECONDS:
        line.sendall(b"GET /api/view?as=table HTTP/1.1\r\nHost: box\r\n\r\n")
        reply = b""
        while not reply.endswith(b'"private":null}'):
            reply += line.recv(1 << 16) or sys.exit("an onlooker was hung up")
        count.value += 1
        if done.wait(1 / ONLOOKERS):
            return


def flood(port, done, count, key):
    """Many connections, each asking again the moment that it is answered."""
    claim = {"as": "visitor", "intent": "claim", "args": {"card": "old"}}
    bodies = (claim, {"as": "seat", "intent": "give_back"})
    asks = [(path, None) for path in ("/api/view", "/rules", "/league", "/s/old")]
    asks += [("/api/intent", body) for body in bodies]
    browser = Client(port, key, address="127.0.0.2")
    asks = (sealed_request(browser, *ask) for ask in cycle(asks))
    selector, end = selectors.DefaultSelector(), time.monotonic() + CROWD_SECONDS
    while not done.is_set() and time.monotonic() < end:
        while len(selector.get_map()) < FLOOD_LINES:
            line = connect(port, "127.0.0.2")
            selector.register(line, selectors.EVENT_READ)
            line.sendall(next(asks))
        for key, _ in selector.select(1):
            try:
                reply = key.fileobj.recv(1 << 20)
                if reply.endswith(b"0\r\n\r\n"):  # the last chunk
                    count.value += 1
                    key.fileobj.sendall(next(asks))
            except ConnectionError:
                reply = b""
            if not reply:
                selector.unregister(key.fileobj).fileobj.close()


def press_times(console):
    """When each tap on Pause or Next was asked for, and when the console's stream showed it."""
    times = []
    with closing(console.stream("console")) as stream, connect(console.port) as line:
        for button, paused in [("pause", True), ("next", False)] * (PRESSES // 2):
            time.sleep(DOUBLE_PRESS_SECONDS / 2 + 0.02)  # or a button's two taps would be one
            began = time.monotonic()
            line.sendall(sealed_request(console, "/api/box", {"button": button}))
            while view := stream.next_event() or sys.exit("the console's stream was hung up"):
                if bool(view["public"]["paused"]) == paused:
                    break
                if time.monotonic() - began > PATIENCE:
                    sys.exit("a press was lost")
            times.append((began, time.monotonic()))
            reply = b""
            while not reply.endswith(b"0\r\n\r\n"):
                reply += line.recv(1 << 16) or sys.exit("the console was hung up")
    return times


def in_a_crowd(server, console, keys, flooder):
    done = multiprocessing.Event()
    jobs = {"reconnects": (reconnect, keys), "polls": (look_on,), "flood replies": (flood, flooder)}
    counts = {name: multiprocessing.Value("i") for name in jobs}
    crowd = [
        multiprocessing.Process(target=job, args=(server.port, done, counts[name], *more))
        for name, (job, *more) in jobs.items()
    ]
    for process in crowd:
        process.start()
    try:
        times = press_times(console)
        while crowd[0].is_alive() and counts["reconnects"].value < RECONNECTS:
            times += press_times(console)
    finally:
        done.set()
        for process in crowd:
            process.join()
    if any(process.exitcode for process in crowd) or counts["reconnects"].value < RECONNECTS:
        sys.exit("the box turned a phone or an onlooker away")
    return times, ", ".join(f"{count.value} {name}" for name, count in counts.items())


class Footprint(Struct, frozen=True):
    resident: float  # MiB
    heap: int  # kB in use
    objects: int
    threads: int
    files: int

    def __str__(self):
        return "{:.1f} MiB, {} kB of heap, {} objects, {} threads, {} open files".format(
            *astuple(self)
        )


def reading(server):
    server.process.send_signal(signal.SIGUSR2)
    return json.loads(next(line for line in server.process.stdout if line.startswith("{")))


def footprint(server):
    process, live = Path(f"/proc/{server.process.pid}"), reading(server)
    counts = (len(list((process / of).iterdir())) for of in ("task", "fd"))
    return Footprint(server.mebibytes(), live["heap"] // 1000, live["objects"], *counts)


def over_an_evening(server, console, phones, streams):
    sizes = []
    for game in range(GAMES):
        play(console, phones, streams, game)
        sizes.append(footprint(server))
    # The box holds the last game, and the league's thread may be at work: so, the least of several.
    early, late = (
        Footprint(*map(min, zip(*map(astuple, sizes[end - COMPARED : end]), strict=True)))
        for end in (WARM_GAMES, GAMES)
    )
    print(f"{f'by game {WARM_GAMES}':26} {early}\n{f'by game {GAMES}':26} {late}")
    _, *grown = map(sub, astuple(late), astuple(early))
    most = max(size.resident for size in sizes)
    return most < GOAL_MIB and all(map(le, grown, (LEAK_KB, LEAK_OBJECTS, 0, 0)))


def measure(server):
    console = server.console()
    phones = server.seat_phones(console)
    keys = [bytes(phone.key) for phone in phones]
    streams = Streams(phones)
    met = over_an_evening(server, console, phones, streams)

    console.do("console", "deal", console.view()["public"]["step"]["id"], confirm=True)
    console.do("console", "next", console.view()["public"]["step"]["id"])
    console.get("/api/box")  # as its page does; the mock pins are made at their first use
    floods = {"alone": None, "a visitor floods": os.urandom(32), "a player floods": keys[-1]}
    for what, key in floods.items():
        presses, crowd = (
            in_a_crowd(server, console, keys, key) if key else (press_times(console), "")
        )
        times = [(ended - began) * 1000 for began, ended in presses]
        met &= max(times) < GOAL_MS
        print(f"button, {what:18} median {median(times):.1f} ms, worst {max(times):.1f} ms", end="")
        print(f" of {len(times)}  {crowd}")
    print(f"{'after the crowds':26} {footprint(server)}")
    return met


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    # Otherwise each thread keeps freed blocks, which count as in use and look like a slow leak.
    os.environ["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0"
    with TemporaryDirectory() as folder:
        config = Path(folder) / "config.toml"
        config.write_text(
            f'data_dir = "data"\npins = "mock"\n[table]\nplayers = {PHONES}\n'
            "[voice]\nsubtitles_only = true\n"
        )
        serve = [sys.executable, "-m", "scripts.bench.load_probe", "serve", "--config", config]
        with Server(lambda port: [*serve, "--host", "127.0.0.1", "--port", str(port)]) as server:
            met = measure(server)
    print("met" if met else "MISSED")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
