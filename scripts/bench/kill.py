"""SIGKILL a real `secret-army serve` at random points of running games, and check each restart.

python -m scripts.bench.kill [--kills 200] [--seed 1]
"""

import argparse
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.kills import Marathon

LONGEST_DRIFT = 5
# Every tenth kill is sent to one of these in turn, since chance alone seldom lands on them.
RARE_STEPS = ("talk", "name_doctor", "doctor", "over", "story", "talk", "draw")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = Random(args.seed)
    with TemporaryDirectory() as home, Marathon(Path(home), args.seed) as marathon:
        marathon.sit_down()
        for number in range(args.kills):
            marathon.play(chance.randint(1, 20))
            if number % 10 == 0:
                marathon.play_to(chance.choice(("turn", "talk")))
                marathon.kill_after(chance.uniform(2, 12))
                continue
            if number % 10 == 5:
                marathon.play_to(RARE_STEPS[number // 10 % len(RARE_STEPS)])
            marathon.kill_mid_input()
        games = marathon.check_league()
    print(f"{args.kills} kills, by step: {dict(marathon.kills.most_common())}")
    print(f"{marathon.acknowledged} inputs acknowledged, none lost or applied twice")
    print(f"inputs that the kill left unanswered: {dict(marathon.unanswered)}")
    print(f"{games} finished games, each stored once and move for move")
    print(f"time left was off by at most {marathon.worst_drift:.1f} s (goal: {LONGEST_DRIFT} s)")
    return marathon.worst_drift > LONGEST_DRIFT


if __name__ == "__main__":
    sys.exit(main())
