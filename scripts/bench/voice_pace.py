"""How long the narrator holds up a table, with the shipped clips' real lengths.

    python -m scripts.bench.voice_pace

It runs on a fake clock, so the machine's speed does not matter. It exits with 1 if Persian misses
a goal. docs/figures.md has the method.
"""

import sys

from companion.table import LANGUAGES
from tests.support.pace import (
    GOALS,
    WHOLE_GAMES,
    later_shot_seconds,
    later_vote_seconds,
    speech_seconds,
)


def share_of_released_speech():
    now = then = 0
    for game in WHOLE_GAMES:
        sheet, released = game["sheet"], game["released_seconds"]
        seconds = speech_seconds(sheet, "fa")
        now, then = now + seconds, then + released
        print(
            f"  {sheet.get('edition', 'classic')}, {len(sheet['moves'])} moves: "
            f"{seconds:.0f} s of {released:.0f} s, {seconds / released:.2f}"
        )
    return now / then


def longest_spans(lang):
    """The worst of every target and verdict, and of tables with names and without."""
    targets = [seat for seat in range(1, 11) if seat != 3]  # who shoots
    both = (True, False)
    return {
        "shot": max(later_shot_seconds(lang, seat, save) for seat in targets for save in both),
        "vote": max(later_vote_seconds(lang, named, seat) for named in both for seat in (None, 5)),
    }


def main():
    figures = {lang: longest_spans(lang) for lang in LANGUAGES}
    figures["fa"]["speech"] = share_of_released_speech()
    for lang, measured in figures.items():
        for what, figure in measured.items():
            print(f"{lang} {what}: {figure:.2f} (the Persian goal is {GOALS[what]})")
    missed = [what for what, goal in GOALS.items() if figures["fa"][what] > goal]
    print(f"MISSED: {', '.join(missed)}" if missed else "every goal is met")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
