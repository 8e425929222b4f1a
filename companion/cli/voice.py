"""Hear, record, check, install and render the narrator's voice."""

import argparse
import sys
from pathlib import Path

from msgspec.structs import replace

from companion.table import LANGUAGES
from companion.voice.clips import PIPER_MISSING, Clips
from companion.voice.playback import NoVoice, output_devices, write_line
from companion.voice.script import NoSuchLine, cue_named, script
from companion.voice.setup import (
    InstallError,
    install_voice,
    piper_is_installed,
    piper_trouble,
    render_ahead,
    review,
)

from .config import Config, add_config_arguments, load_config
from .failure import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    for name, action, purpose in (
        ("script", _script, "print the lines to record, each after its file's name"),
        ("say", _say, "write one line as the box would speak it, and print its words"),
        ("check", _check, "list the voices and speakers, and what a recorded pack lacks"),
        ("install", _install, "fetch a Piper voice, or take one from a file"),
        ("render", _render, "make every clip now, so that the box speaks from its first start"),
    ):
        command = actions.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(voice_action=action)
        add_config_arguments(command)
        if name == "install":
            command.add_argument("name", metavar="NAME", help="a voice's name, or an .onnx file")
        else:
            default = "both" if name == "render" else "the table's"
            command.add_argument("--lang", choices=LANGUAGES, help=f"default: {default}")
        if name == "say":
            command.add_argument("key", metavar="KEY", help="a line, such as close_eyes or turn")
            command.add_argument("--seat", type=int, metavar="N", help="for a line about a seat")
            command.add_argument("--number", type=int, metavar="N", help="for a line with a number")
            command.add_argument("--out", type=Path, required=True, metavar="FILE.wav")
        if name == "check":
            command.add_argument(
                "folder", nargs="?", type=Path, metavar="FOLDER", help="default: the config's pack"
            )


def run(args: argparse.Namespace) -> int:
    code: int = args.voice_action(args, load_config(args))
    return code


def _script(args: argparse.Namespace, config: Config) -> int:
    words = Clips(config.voice, config.data_dir).script(config.table.lang)
    needed = list(words.all_phrases(variety=False))
    print(f"# Record each of these {len(needed)} lines as NAME.wav, .m4a, .ogg or the like.")
    for phrase in needed:
        print(f"{phrase.id:24}{phrase.written}")
    print("\n# Optional: other wordings, and the short forms that follow a first hearing.")
    for phrase in words.all_phrases():
        if phrase not in needed:
            print(f"{phrase.id:24}{phrase.written}")
    return 0


def _say(args: argparse.Namespace, config: Config) -> int:
    try:
        cue = cue_named(args.key, args.seat, args.number)
        print(write_line(config.voice, config.data_dir, cue, config.table.lang, args.out))
    except (NoSuchLine, NoVoice) as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"cannot write {args.out}: {error.strerror}") from None
    return 0


def _check(args: argparse.Namespace, config: Config) -> int:
    lang, settings = config.table.lang, config.voice
    if args.folder:
        settings = replace(settings, pack=args.folder, pack_lang=lang)
    if settings.pack and not settings.pack.is_dir():
        raise Failure(f"{settings.pack} is not a folder; a pack is a folder of recordings")
    clips = Clips(settings, config.data_dir)
    trouble = piper_trouble(clips, lang)
    model = clips.model(lang)
    print(f"Speakers: {'; '.join(output_devices()) or 'none found'}")
    print(f"Piper ({lang}): {trouble or (model.stem if model else 'no voice installed')}")
    if not settings.pack:
        print("Pack: none. Give a folder, or set `pack` under [voice] in the config.")
        return 1 if trouble else 0
    found = review(clips.pack(lang), script(lang))
    for phrase in found.missing:
        print(f"missing   {phrase.id:24}{phrase.written}")
    for verdict, files in (("unusable", found.faults), ("doubtful", found.doubts)):
        for file, reason in sorted(files.items()):
            print(f"{verdict}  {_printable(file.relative_to(settings.pack))}: {reason}")
    print(
        f"Pack ({lang}): {found.recorded} recorded, {len(found.missing)} missing, "
        f"{len(found.faults)} unusable."
        + (" The next voice says the missing lines." if found.missing else "")
    )
    return 1 if found.missing or found.faults or trouble else 0


def _install(args: argparse.Namespace, config: Config) -> int:
    try:
        with _Bar(args.name) as bar:
            voice = install_voice(args.name, config.data_dir, bar.show)
    except InstallError as error:
        raise Failure(str(error)) from None
    print(voice.licence_note or "This voice came with no licence note.")
    print("\nCheck these terms before you use the voice in a business. Piper itself is GPL.")
    print(f"Installed {voice.model}")
    named = config.voice.piper.get(voice.lang, voice.model.stem)
    if not piper_is_installed():
        print(f"{PIPER_MISSING}.")
    elif named != voice.model.stem:
        print(f"The config still names {named} under [voice.piper]; change that to use this one.")
    else:
        print(f"It speaks {voice.lang} from the next start. `voice render` makes its clips now.")
    return 0


def _render(args: argparse.Namespace, config: Config) -> int:
    clips, troubles = Clips(config.voice, config.data_dir), []
    for lang in [args.lang] if args.lang else LANGUAGES:
        with _Bar(f"Rendering {lang}") as bar:
            rendered = render_ahead(clips, lang, bar.show)
        troubles += rendered.troubles
        print(f"{lang}: {rendered.ready} of {rendered.wanted} clips are ready")
    if troubles := list(dict.fromkeys(troubles)):
        raise Failure("; ".join(troubles[:3]) + ("; and more" if troubles[3:] else ""))
    return 0


def _printable(path: Path) -> str:
    return "".join(char if char.isprintable() or char == "\u200c" else "?" for char in str(path))


class _Bar:
    """On standard error: redrawn in place on a terminal, and in four lines in a log."""

    def __init__(self, title: str) -> None:
        self._title, self._live, self._shown = title, sys.stderr.isatty(), 0

    def __enter__(self) -> "_Bar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._live and self._shown:
            print(file=sys.stderr)

    def show(self, done: int, total: int) -> None:
        percent = min(100, 100 * done // total) if total else 0
        percent -= 0 if self._live else percent % 25
        if percent > self._shown:
            self._shown = percent
            bar = f"{self._title} [{'#' * (percent // 4):25}] {percent:3}%"
            print(bar, end="\r" if self._live else "\n", file=sys.stderr, flush=True)
