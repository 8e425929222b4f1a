"""One long recording of several lines, cut at its pauses."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import inf, log
from statistics import median

from msgspec import Struct

from .mastering import SYLLABLE, WINDOW, measure
from .pcm import Samples, frames_in
from .unusable import Unusable

SHORTEST_PAUSE = frames_in(0.5) // WINDOW  # a comma is shorter

_BREATH = 0.5  # a pause under this share of the usual one lies inside a line
_MOST_EXTRAS = 6  # coughs, repeats and breaths that are weighed in one page
# Against the squared log of how far a piece is from its line's length.
_JOIN_COST, _DROP_COST = 0.8, 0.2


class Split(Struct, frozen=True):
    pieces: list[Samples]
    sure: bool  # the pauses alone gave one piece for each line


class _Pause(Struct, frozen=True, order=True):
    """In windows."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2


def split_at_pauses(samples: Samples, letters: Sequence[int]) -> Split:
    """A piece for each line, given the letters in each. A breath inside a line stays whole."""
    cuts = len(letters) - 1
    if not cuts:
        return Split([samples], sure=True)
    syllables = measure(samples).syllables
    gaps = (_Pause(before + SYLLABLE, after) for before, after in pairwise(syllables))
    pauses = sorted((p for p in gaps if p.length >= SHORTEST_PAUSE), key=lambda p: -p.length)
    if len(pauses) < cuts:
        raise Unusable("too_few_pauses", f"{len(pauses) + 1} lines were heard, of {len(letters)}")
    usual = median(pause.length for pause in pauses[:cuts])
    sure = sum(pause.length >= _BREATH * usual for pause in pauses) == cuts
    edges = [
        _Pause(-syllables[0], syllables[0]),  # its middle is the recording's start
        *sorted(pauses[: cuts if sure else cuts + _MOST_EXTRAS]),
        _Pause(syllables[-1] + SYLLABLE, 2 * len(samples) // WINDOW),
    ]
    spans = _fit(edges, letters, usual)
    return Split([samples[a.middle * WINDOW : b.middle * WINDOW] for a, b in spans], sure)


def _fit(
    edges: Sequence[_Pause], letters: Sequence[int], usual: float
) -> tuple[tuple[_Pause, _Pause], ...]:
    """The pauses round each line. Spare sounds are joined or dropped, as the lengths fit best."""
    pace = sum(after.start - before.end for before, after in pairwise(edges)) / sum(letters)

    @cache
    def best(line: int, at: int) -> tuple[float, tuple[tuple[_Pause, _Pause], ...]]:
        if line == len(letters):
            return _DROP_COST * (len(edges) - 1 - at), ()
        if at == len(edges) - 1:
            return inf, ()
        cost, spans = best(line, at + 1)
        choices = [(cost + _DROP_COST, spans)]
        for to in range(at + 1, len(edges)):
            cost, spans = best(line + 1, to)
            cost += log((edges[to].start - edges[at].end) / (pace * letters[line])) ** 2
            cost += sum(_JOIN_COST * (p.length / usual) ** 2 for p in edges[at + 1 : to])
            choices.append((cost, ((edges[at], edges[to]), *spans)))
        return min(choices)

    return best(0, 0)[1]
