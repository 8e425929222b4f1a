"""Running take_process, since a stranger's file may hang or crash its decoder."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Literal

from companion.voice.audio import Unusable

TIMEOUT_SECONDS = 180


def run_child(job: Literal["lines", "music"], upload: Path, longest: int, wanted: str) -> None:
    command = [sys.executable, "-P", "-m", "companion.voice.recording.take_process"]
    command += [job, str(upload), str(longest), wanted]
    # numpy would set memory aside for each core, and the child has a limit on memory.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        done = subprocess.run(
            command, env=environment, capture_output=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise Unusable("too_slow", f"not done after {TIMEOUT_SECONDS} s") from None
    if done.returncode:
        raise Unusable("failed", "the decoder crashed")
    if done.stdout:
        raise Unusable(*json.loads(done.stdout))
