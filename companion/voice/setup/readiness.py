"""Whether the chosen voices can speak, and rendering their clips before they are needed."""

from msgspec import Struct

from companion.voice.clips import PIPER_MISSING, Clips, Renderer

from .piper_install import Progress, piper_is_installed


class Rendered(Struct, frozen=True):
    ready: int
    wanted: int
    troubles: list[str]


def piper_trouble(clips: Clips, lang: str) -> str:
    """Why the Piper voice that was asked for cannot speak, or ""."""
    if clips.model(lang):
        return "" if piper_is_installed() else PIPER_MISSING
    name = clips.settings.piper.get(lang)
    return f"{name} is not installed: run secret-army voice install {name}" if name else ""


def render_ahead(clips: Clips, lang: str, progress: Progress) -> Rendered:
    pack, wanted = clips.settings.pack, clips.wanted(lang)
    troubles = [f"the pack {pack} is not a folder"] if pack and not pack.is_dir() else []
    troubles.append(piper_trouble(clips, lang))
    with Renderer() as renderer:
        for done, clip in enumerate(wanted, 1):
            troubles.append("" if clip.frames else renderer.render(clip))
            progress(done, len(wanted))
    ready = sum(bool(clip.frames) for clip in wanted)
    return Rendered(ready, len(wanted), list(filter(None, troubles)))
