"""`secret-army demo`: bots play a whole game against the real server, on a fast clock."""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from secrets import randbelow
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.admin.config import Config
from companion.demo import BotGame, DemoFailed, HandsGame, HousePhoneGame
from companion.editions import CLASSIC, EDITIONS
from companion.reading import Field
from companion.rules import sheet_text
from companion.server.client import Declined
from companion.table import LANGUAGES, PRESETS, Chance, FakeClock, Input, Settings, read_settings
from companion.voice.clips import Clips
from companion.voice.playback import NoVoice, Recorder

from .failure import Failure
from .running.box import Surroundings, open_box

# For each --input: how the table plays, its simulated pads, and who plays it.
INPUTS = {
    "buttons": (Input.PHONES, "buttons", BotGame),
    "numpads": (Input.PHONES, "numpads", BotGame),
    "phones": (Input.PHONES, "", BotGame),
    "house-phone": (Input.HOUSE_PHONE, "numpads", HousePhoneGame),
    "hands": (Input.HANDS, "", HandsGame),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same game")
    parser.add_argument("--lang", choices=LANGUAGES, default="fa")
    parser.add_argument("--edition", choices=EDITIONS, default=CLASSIC.key)
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    parser.add_argument("--input", choices=INPUTS, default="buttons")
    parser.add_argument("--no-moderator", action="store_true", help="the box alone is the owner")
    parser.add_argument("--sheet", type=Path, metavar="OUT.json", help="write the game sheet")
    parser.add_argument("--wav", type=Path, metavar="OUT.wav", help="write the narration")


def run(args: argparse.Namespace) -> int:
    table, pads, game_class = INPUTS[args.input]
    if table is Input.HANDS and args.no_moderator:
        raise Failure("--input hands needs a moderator to enter them; leave out --no-moderator")
    seed = randbelow(100_000) if args.seed is None else args.seed
    print(f"Seed {seed}; bots on simulated {args.input}, with a fast clock.", file=sys.stderr)
    with TemporaryDirectory(prefix="secret-army-demo-") as folder:
        settings = Settings(
            lang=args.lang, moderator=not args.no_moderator, edition=args.edition, input=table
        )
        settings = read_settings(Field({"preset": args.preset}), settings)
        config = Config("127.0.0.1", 0, Path(folder), pins="mock", table=settings)
        clock = FakeClock()
        with Recorder(clock, Clips(config.voice, config.data_dir) if args.wav else None) as heard:
            around = Surroundings(
                heard,
                clock=clock,
                wait=lambda seconds: game.wait(seconds),
                chance=Chance(Random(seed).shuffle),
                phone_silence=math.inf,
            )
            with open_box(config, around) as box:
                simulator = box.devices.simulator
                assert simulator, "the demo runs on mock pins"
                game = game_class(box.runner, simulator, box.port, clock, pads, seed)
                try:
                    sheet = replace(game.play(), bots=True, played=None)
                except (DemoFailed, Declined) as error:
                    raise Failure(str(error)) from None
            _write(args.sheet, lambda path: path.write_text(sheet_text(sheet), "utf-8"))
            _write(args.wav, heard.write_wav)
            print("\n".join(heard.transcript()))
    return 0


def _write(path: Path | None, write: Callable[[Path], object]) -> None:
    try:
        if path:
            write(path)
    except OSError as error:
        raise Failure(f"{path}: cannot be written: {error.strerror}") from None
    except NoVoice as error:
        raise Failure(f"{path}: the narration cannot be rendered: {error}") from None
