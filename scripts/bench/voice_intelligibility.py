"""How many of the narrator's letters Whisper mishears, clean and in babble.

    pip install --group voice
    python -m scripts.bench.voice_intelligibility --lang fa [--config F] [--data-dir D]

It measures whichever voice that config and data folder give the box, and exits with 1 if that is
worse than the shipped voice of release 1.0.0. docs/figures.md has the method.
"""

import argparse
import random
import re
import sys
import zlib
from collections import Counter

import numpy as np
from msgspec import Struct

from companion.cli.config import add_config_arguments, load_config
from companion.editions import SEAT_LINES
from companion.table import NUMBERS, Cue
from companion.voice.audio import RATE
from companion.voice.clips import Clips, Renderer
from companion.voice.playback import Sequencer
from companion.voice.recording.order import ESSENTIAL
from companion.voice.script import script
from scripts.voice import listener
from scripts.voice.listener import Transcripts, digest, edits, letters
from scripts.voice.synthesis import resampled

# Percent of the letters misheard: of all lines, and of those that nothing was tuned on.
GOALS = {
    "fa": {"clean": (8.0, 8.4), "babble": (9.2, 9.4)},
    "en": {"clean": (1.2, 1.1), "babble": (1.2, 1.1)},
}
MOST_MISSPELT = {"fa": 5, "en": 2}  # of the closed set
SPEECH_OVER_BABBLE = 10  # dB
TALKERS = 6
SEATS = range(1, 13)
# The voices, speeds and phoneme map were chosen on these lines.
TUNED = (*ESSENTIAL, "ending_pilot_expelled")
OPPOSITES = (
    ("stays", "leaves"),
    ("voted_out", "nobody_leaves"),
    ("winner_gestapo", "winner_rescue"),
    ("close_eyes", "open_eyes"),
)

_GAP = np.zeros(listener.RATE // 4)
_UNWRITTEN = re.compile("[\u064b-\u0654]")


class Spoken(Struct, frozen=True):
    key: str
    said: str  # its letters
    sound: np.ndarray
    digest: str


class Voice:
    def __init__(self, clips, renderer, lang, transcripts):
        self._sequencer, self._lang = Sequencer(clips, renderer.render), lang
        self._renderer, self._transcripts = renderer, transcripts
        self.names = set()
        talk = [self.say(Cue(key)) for key in ESSENTIAL if key.startswith(("ending_", "agents"))]
        self._talk = np.concatenate([line.sound for line in talk])[::-1]

    def say(self, cue):
        pieces = self._sequencer.pieces(cue, self._lang)
        if any(piece.awaited for piece in pieces):
            sys.exit(f"{cue.key} could not be rendered: {set(self._renderer.errors.values())}")
        self.names |= {piece.clip.voice for piece in pieces}
        samples = np.concatenate([piece.samples() for piece in pieces])
        sound = resampled(samples / 32768, RATE, listener.RATE)
        return Spoken(cue.key, self.letters(cue), sound, digest(samples))

    def letters(self, cue):
        return letters(self._sequencer.text(cue, self._lang), self._lang)

    def written(self, cue):
        """As a transcript would have it, with numbers in words and no vowel marks."""
        sentences = script(self._lang).sentences(cue)
        text = " ".join(phrase.written for one in sentences for phrase in one.rendered)
        return _UNWRITTEN.sub("", text)

    def sound(self, lines, condition):
        sound = np.concatenate([part for line in lines for part in (_GAP, line.sound)] + [_GAP])
        if condition == "babble":
            return self._in_babble(sound, random.Random(lines[0].digest))
        return sound

    def hear(self, groups, condition):
        sounds = {
            (condition, *(line.digest for line in lines)): self.sound(lines, condition)
            for lines in groups
        }
        return self._transcripts.hear(sounds, self._lang)

    def windows(self, lines, condition):
        """As many lines as fit Whisper's window. Groups that it has heard before stay together."""
        left = {line.digest: line for line in lines}
        for heard_in, *digests in list(self._transcripts.known):
            if heard_in == condition and len(digests) > 1 and left.keys() >= set(digests):
                yield [left.pop(one) for one in digests]
        group, room = [], listener.WINDOW - 2 * listener.RATE
        for line in left.values():
            if group and sum(len(one.sound) + len(_GAP) for one in [*group, line]) > room:
                yield group
                group = []
            group.append(line)
        if group:
            yield group

    def _in_babble(self, sound, chance):
        """Six talkers at once, played backwards so that Whisper can take no words from them."""
        talk = (np.roll(self._talk, chance.randrange(len(self._talk))) for _ in range(TALKERS))
        babble = np.resize(sum(talk), len(sound))
        return sound + babble * sound.std() / babble.std() / 10 ** (SPEECH_OVER_BABBLE / 20)


def every_wording(lang, keys):
    """Once each, with a seat or a number that its key picks. Shuffled, so that none is expected."""
    cues, lines, short_forms = [], script(lang).lines, script(lang).short_forms
    for key in keys:
        takes = [(take, False) for take in range(len(lines[key]))]
        takes += [(take, True) for take, form in enumerate(short_forms.get(key, ())) if form.rows]
        for take, short in takes:
            pick = zlib.crc32(f"{key}{take}{'short' if short else ''}".encode())
            seat = SEATS[pick % len(SEATS)] if key in SEAT_LINES else None
            number = NUMBERS[key][pick % len(NUMBERS[key])] if key in NUMBERS else None
            cues.append((pick, Cue(key, seat, number=number, take=take, short=short)))
    return [cue for _, cue in sorted(cues, key=lambda pair: pair[0])]


def error_rates(voice, cues, condition, lang):
    """In percent, over all the lines, and over those that nothing was tuned on."""
    lines, wrong, total = [voice.say(cue) for cue in cues], Counter(), Counter()
    for tuned in (True, False):
        groups = list(voice.windows([n for n in lines if (n.key in TUNED) == tuned], condition))
        for group, heard in zip(groups, voice.hear(groups, condition), strict=True):
            said = "".join(line.said for line in group)
            errors = min(len(said), edits(said, letters(heard, lang)))
            wrong[tuned] += errors
            total[tuned] += len(said)
            print(f"  {errors:3}/{len(said):<3} {heard}", file=sys.stderr, flush=True)
    rates = wrong.total() / total.total(), wrong[False] / total[False]
    print(
        f"{'+'.join(sorted(voice.names))}, {condition}: {rates[0]:.1%} of {total.total()} letters; "
        f"not tuned on, {rates[1]:.1%} of {total[False]}",
        flush=True,
    )
    return [round(100 * rate, 1) for rate in rates]


def closed_set():
    """Each line, with the lines that it must be told from and itself among them."""
    verdicts = [Cue(key, seat) for seat in SEATS for key in OPPOSITES[0]]
    trials = [(Cue("candidate", seat), [Cue("candidate", n) for n in SEATS]) for seat in SEATS]
    trials += [(Cue(OPPOSITES[0][seat % 2], seat), verdicts) for seat in SEATS]
    for pair in OPPOSITES[1:]:
        trials += [(Cue(key, 5), [Cue(rival, 5) for rival in pair]) for key in pair]
    return trials


def confusions_by_choice(voice, lang, threads):
    """Whisper hears each line alone, and must find its words likelier than any rival's."""
    margins = []
    for cue, rivals in closed_set():
        sound, texts = voice.sound([voice.say(cue)], "babble"), map(voice.written, rivals)
        scores = listener.likelihoods(sound, list(texts), lang, threads)
        margins.append(scores.pop(rivals.index(cue)) - max(scores))
        print(f"  {margins[-1]:5.1f} {cue.key} {cue.seat}", file=sys.stderr, flush=True)
    wrong = sum(margin <= 0 for margin in margins)
    print(
        f"closed set in babble, by choice: {len(margins) - wrong} of {len(margins)}; "
        f"at worst {np.exp(min(margins)):.2f} times as likely as a rival",
        flush=True,
    )
    return wrong


def confusions_by_spelling(voice, lang):
    """Whisper writes each line freely, and must come nearer to its words than to any rival's."""
    trials, results = closed_set(), Counter()
    transcripts = voice.hear([[voice.say(cue)] for cue, _ in trials], "babble")
    for (cue, rivals), heard in zip(trials, transcripts, strict=True):
        distances = {rival: edits(voice.letters(rival), letters(heard, lang)) for rival in rivals}
        own, nearest = distances.pop(cue), min(distances.values())
        result = "told apart" if own < nearest else "tied" if own == nearest else "wrong"
        results[result] += 1
        print(f"  {result:10} {cue.key} {cue.seat} {heard}", file=sys.stderr)
    print(f"closed set in babble, by spelling: {dict(results)}", flush=True)
    return len(trials) - results["told apart"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_config_arguments(parser)
    parser.add_argument("--lang", choices=("fa", "en"), default="fa")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    config, lang, transcripts = load_config(args), args.lang, Transcripts(args.threads)
    cues = every_wording(lang, script(lang).lines)
    with Renderer() as renderer:
        ours = Voice(Clips(config.voice, config.data_dir), renderer, lang, transcripts)
        met = True
        for condition, goals in GOALS[lang].items():
            rates = error_rates(ours, cues, condition, lang)
            met &= all(rate <= goal for rate, goal in zip(rates, goals, strict=True))
        met &= not confusions_by_choice(ours, lang, args.threads)
        met &= confusions_by_spelling(ours, lang) <= MOST_MISSPELT[lang]
    print("every goal is met" if met else "a goal is MISSED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
