"""Taking a café's own music. A failure changes nothing."""

from pathlib import Path

from companion.voice.clips import own_music

from .child import run_child

LONGEST_MUSIC_SECONDS = 600


def take_music(data_dir: Path, scene: str, upload: Path) -> None:
    """Blocks. Raises Unusable."""
    run_child("music", upload, LONGEST_MUSIC_SECONDS, str(own_music(data_dir, scene)))
