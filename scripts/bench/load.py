"""The real `serve` process under a crowd, and over a long evening. Exits with 1 on a missed goal.

    python -m scripts.bench.load

About a minute, all on loopback. The buttons are mock pins, pressed through the virtual box.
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
from itertools import cycle
from operator import le, sub
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from companion.devices.contacts import DOUBLE_PRESS_SECONDS
from scripts.bench.load_games import play
from scripts.bench.speed_probes import PATIENCE, Browser, Server, Streams

PHONES, RECONNECTS, ONLOOKERS, FLOOD_LINES = 12, 1000, 50, 64
PRESSES = 20  # at a time, until the crowd has done
GAMES, WARM_GAMES, COMPARED = 28, 8, 4
CROWD_SECONDS = 90  # at most
GOAL_MS, GOAL_MIB = 100, 80
LEAK_KB, LEAK_OBJECTS = 100, 1000  # docs/speed.md has the reasons


def request(path, cookie, body=None):
    data = json.dumps(body) if body else ""
    return (
        f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Cookie: secret_army={cookie}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(data)}\r\n\r\n{data}"
    ).encode()


def connect(port, address="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", port), PATIENCE, (address, 0))


def reconnect(port, done, count):
    """Half come back in the same tab and half in a new one. None hangs up, or reads again."""
    dead = []
    for number in range(RECONNECTS):
        tab = number if number % PHONES % 2 else "same"
        dead.append(connect(port))
        dead[-1].sendall(request(f"/api/stream?as=seat&tab={tab}", f"phone-{number % PHONES}"))
        count.value += b" 200 " in dead[-1].recv(64)
        time.sleep(0.005)
    done.wait(CROWD_SECONDS)


def look_on(port, done, count):
    lines = [connect(port, f"127.0.1.{number + 1}") for number in range(ONLOOKERS)]
    for line in lines * CROWD_SECONDS:
        line.sendall(request("/api/view?as=table", "onlooker"))
        reply = b""
        while not reply.endswith(b'"private":null}'):
            reply += line.recv(1 << 16) or sys.exit("an onlooker was hung up")
        count.value += 1
        if done.wait(1 / ONLOOKERS):
            return


def flood(port, done, count, cookie):
    """Many connections, each asking again the moment that it is answered."""
    claim = {"as": "visitor", "intent": "claim", "args": {"card": "old"}}
    bodies = (claim, {"as": "seat", "intent": "give_back"})
    asks = [request(path, cookie) for path in ("/api/view", "/rules", "/league", "/s/old")]
    asks = cycle(asks + [request("/api/intent", cookie, body) for body in bodies])
    selector, end = selectors.DefaultSelector(), time.monotonic() + CROWD_SECONDS
    while not done.is_set() and time.monotonic() < end:
        while len(selector.get_map()) < FLOOD_LINES:
            line = connect(port, "127.0.0.2")
            selector.register(line, selectors.EVENT_READ)
            line.sendall(next(asks))
        for key, _ in selector.select(1):
            try:
                reply = key.fileobj.recv(1 << 20)
                if reply.startswith(b"HTTP/"):
                    count.value += 1
                    key.fileobj.sendall(next(asks))
            except ConnectionError:
                reply = b""
            if not reply:
                selector.unregister(key.fileobj).fileobj.close()


class Console(Browser):
    def __init__(self, server):
        super().__init__(server.port, "console")
        key = next(line for line in server.process.stdout if "/c/" in line).split("/c/")[1].strip()
        self.call("/api/intent", {"as": "visitor", "intent": "pair", "args": {"key": key}})

    def view(self):
        return self.call("/api/view?as=console")

    def do(self, intent, step=None, **args):
        step = step or self.view()["public"]["step"]["id"]
        self.call("/api/intent", {"as": "console", "intent": intent, "step": step, "args": args})

    def stream(self):
        line = connect(self.port)
        line.sendall(request("/api/stream?as=console", "console").replace(b"/1.1", b"/1.0"))
        return line


def press_times(console):
    """When each tap on Pause or Next was asked for, and when the console's stream showed it."""
    times = []
    with console.stream() as line, line.makefile("rb") as events:
        for button, paused in [("pause", True), ("next", False)] * (PRESSES // 2):
            time.sleep(DOUBLE_PRESS_SECONDS / 2 + 0.02)  # or a button's two taps would be one
            began = time.monotonic()
            console.send("/api/box", {"button": button})
            for event in events:
                if event.startswith(b"data:") and _is_paused(event) == paused:
                    break
                if time.monotonic() - began > PATIENCE:
                    sys.exit("a press was lost")
            else:
                sys.exit("the console's stream was hung up")
            times.append((began, time.monotonic()))
            console.reply()
    return times


def _is_paused(event):
    return bool(json.loads(event[5:])["public"]["paused"])


def in_a_crowd(server, console, flooder):
    done = multiprocessing.Event()
    jobs = {"reconnects": (reconnect,), "polls": (look_on,), "flood replies": (flood, flooder)}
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


class Footprint(NamedTuple):
    resident: float  # MiB
    heap: int  # kB in use
    objects: int
    threads: int
    files: int

    def __str__(self):
        return "{:.1f} MiB, {} kB of heap, {} objects, {} threads, {} open files".format(*self)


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
        Footprint(*map(min, zip(*sizes[end - COMPARED : end], strict=True)))
        for end in (WARM_GAMES, GAMES)
    )
    print(f"{f'by game {WARM_GAMES}':26} {early}\n{f'by game {GAMES}':26} {late}")
    grown = Footprint(*map(sub, late, early))
    most = max(size.resident for size in sizes)
    allowed = Footprint(0, LEAK_KB, LEAK_OBJECTS, 0, 0)
    return most < GOAL_MIB and all(map(le, grown[1:], allowed[1:]))


def measure(server):
    console = Console(server)
    phones = [Browser(server.port, f"phone-{seat}") for seat in range(PHONES)]
    for seat, card in enumerate(console.view()["private"]["cards"]):
        args = {"card": card, "name": f"بازیکن {seat + 1}"}
        phones[seat].call("/api/intent", {"as": "visitor", "intent": "claim", "args": args})
    streams = Streams(phones)
    met = over_an_evening(server, console, phones, streams)

    console.do("deal", confirm=True)
    console.do("next")
    console.call("/api/box")  # as its page does; the mock pins are made at their first use
    for what, cookie in (
        ("alone", ""),
        ("a visitor floods", "stranger"),
        ("a player floods", "phone-11"),
    ):
        presses, crowd = (
            in_a_crowd(server, console, cookie) if cookie else (press_times(console), "")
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
