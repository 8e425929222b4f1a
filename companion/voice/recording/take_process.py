"""The child process that turns an upload into clips, or into music.

    lines FILE LONGEST_SECONDS CLIPS
    music FILE LONGEST_SECONDS TARGET

CLIPS is JSON: each clip's path, with the number of letters in its line.
It prints nothing, or the reason and the message of its refusal.
"""

import json
import os
import resource
import sys
from pathlib import Path

from companion.voice.audio import (
    LONGEST_SECONDS,
    RATE,
    Samples,
    Unusable,
    decode_upload,
    levelled,
    master,
    save_wav,
    split_at_pauses,
)

from .recordings import GUESSED

MOST_MEMORY = 512 * 1024 * 1024  # for this process, and again for ffmpeg


def main(job: str, upload: str, longest: str, wanted: str) -> None:
    os.nice(10)  # at 19 a busy box could starve it past its time limit
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        samples = decode_upload(Path(upload), int(longest))
        if job == "music":
            save_wav(Path(wanted), levelled(samples))
        else:
            _save_lines(samples, {Path(path): n for path, n in json.loads(wanted).items()})
    except Unusable as error:
        print(json.dumps([error.reason, str(error)]))


def _save_lines(samples: Samples, targets: dict[Path, int]) -> None:
    split = split_at_pauses(samples, list(targets.values()))
    if max(map(len, split.pieces)) > LONGEST_SECONDS * RATE:
        raise Unusable("too_long", f"a line is longer than {LONGEST_SECONDS} s")
    clips = [master(piece) for piece in split.pieces]
    for target, clip in zip(targets, clips, strict=True):
        guessed = target.with_suffix(GUESSED)
        save_wav(target if split.sure else guessed, clip)
        (guessed if split.sure else target).unlink(missing_ok=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
