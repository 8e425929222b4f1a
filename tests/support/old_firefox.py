"""What scripts/old-firefox runs."""

import base64
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.other_browsers import CANDIDATE, SEAT, claim_and_vote, firefox
from tests.support.ports import reserved_port


def main(program, pictures=None):
    with (
        TemporaryDirectory() as home,
        reserved_port() as port,
        firefox(program, Path(home), port) as browser,
    ):

        def seen(moment):
            if pictures:
                png = base64.b64decode(browser.command("TakeScreenshot", full=False))
                Path(pictures, f"{moment}.png").write_bytes(png)

        vote = claim_and_vote(browser, seen)
    assert dict(vote.yes)[CANDIDATE] == (SEAT,), vote
    print("The vote was counted.")


if __name__ == "__main__":
    main(*sys.argv[1:])
