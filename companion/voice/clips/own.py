"""What a café has made of the script on the owner's page: its takes, and its own words."""

import json
import logging
from pathlib import Path

from companion.store import CAFE_FOLDER, replacing
from companion.voice.script import Script

# The box's address is one sentence, made of many cues.
_ADDRESS = {"address", "dot", "colon", *(f"number_{digit}" for digit in range(10))}

log = logging.getLogger(__name__)


class OwnLines:
    """One language's, as they lay when this was made. The folder is also a valid pack."""

    def __init__(self, data_dir: Path, words: Script) -> None:
        self.folder = data_dir.absolute() / "recordings" / words.lang
        try:
            self.takes = {file.stem: file for file in self.folder.glob("*.wav")}
        except OSError:
            self.takes = {}
        held_back = set() if self.takes.keys() >= _ADDRESS else _ADDRESS
        self.playable = {id: file for id, file in self.takes.items() if id not in held_back}
        self.rewordings = self._read_rewordings()
        self.script = words.reworded(self.rewordings)

    def save_rewordings(self, rewordings: dict[str, str]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"format": 1, "lines": rewordings}, ensure_ascii=False, indent=1)
        with replacing(self.folder / "wording.json") as draft:
            draft.write_text(text, "utf-8")

    def _read_rewordings(self) -> dict[str, str]:
        file = self.folder / "wording.json"
        try:
            lines = json.loads(file.read_bytes())["lines"]
            texts = {id: text.strip() for id, text in lines.items() if isinstance(text, str)}
            return {id: text for id, text in texts.items() if text}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            log.warning("%s cannot be read (%s); the standard words are used", file, error)
            return {}


def own_music(data_dir: Path, scene: str) -> Path:
    return data_dir.absolute() / CAFE_FOLDER / "music" / f"{scene}.wav"
