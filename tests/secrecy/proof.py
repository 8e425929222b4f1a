"""Two games that differ only in what a viewer may not know must be the same for that viewer."""

from collections import Counter
from functools import partial
from itertools import takewhile
from random import Random

from msgspec.structs import astuple, replace

from companion.editions import CLASSIC
from companion.rules import HOUSE_CHOICES, HouseRules
from companion.table.core import STEPS, intents_of
from tests.secrecy.script import ROOM
from tests.secrecy.twins import contrasts, random_plot, twins
from tests.secrecy.watching import Watched


class Leak(AssertionError):
    def __init__(self, viewer, number, beat, real, twin):
        self.channel = min(c for c in real.keys() | twin.keys() if real.get(c) != twin.get(c))
        one, other = (repr(seen.get(self.channel)) for seen in (real, twin))
        same = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
        at = max(0, len(list(same)) - 200)
        where = f"by {self.channel} to {viewer} at beat {number}, {astuple(beat)[:3]}"
        super().__init__(f"{where}:\n{one[at : at + 400]}\n{other[at : at + 400]}")


def game(seed, thorough=False, edition=CLASSIC):
    """Even seeds have a moderator. Every third has house rules, and 8 to 12 players."""
    chance, players, rules = Random(seed), 10, HouseRules()
    if seed % 3 == 0:
        players = chance.randint(8, 12)
        rules = HouseRules(**{key: chance.choice(among) for key, among in HOUSE_CHOICES.items()})
    return random_plot(chance, players, rules, 5 if thorough else 2, edition, seed % 2 == 0)


def prove(seed, viewers=None, thorough=False, real=None, secret=None, watched=Watched):
    """Raises Leak. Returns how often each kind of secret differed where the two were compared.

    Streams, replies, sounds, lamps and logs are compared at every beat. Viewers reload and try
    every intent at each tenth beat, or at all if `thorough`, and open every page at a twin's last.
    The game is the seed's own, unless it is given as `real`. With `secret`, each viewer has
    just one twin, which differs in that. `watched` is the kind of table.
    """
    real, moderator, differed = real or game(seed, thorough), seed % 2 == 0, Counter()
    viewers = viewers or [ROOM, *range(1, len(real.roles) + 1)]
    trials = {
        viewer: _trials(Random(f"{seed} {viewer}"), real, viewer, secret) for viewer in viewers
    }
    lasts = {viewer: {stop - 1 for _, _, stop in trials[viewer]} for viewer in viewers}

    def attention(among, start=0):
        def look_at(number):
            if number < start:
                return (), ()
            readers = [viewer for viewer in among if number in lasts[viewer]]
            return among if thorough or number % 10 == 0 else readers, readers

        return look_at

    expected = watched(real, moderator, viewers).play(real.beats, attention(viewers))
    for viewer in viewers:
        for twin, start, stop in trials[viewer]:
            table = watched(twin, moderator, [viewer])
            seen = table.play(twin.beats[:stop], attention([viewer], start))
            for number in range(start, stop):
                one, other = expected[viewer, number], seen[viewer, number]
                if one != other:
                    raise Leak(viewer, number, real.beats[number], one, other)
            differed += _differences(real, twin, start, stop)
    return differed


def _trials(chance, real, viewer, secret):
    if not secret:
        return list(twins(chance, real, viewer))
    firsts = (next(twins(chance, real, viewer)) for _ in range(500))
    return [next(trial for trial in firsts if _differences(real, *trial)[secret])]


def _differences(real, twin, start, stop):
    found = Counter(twins=1, beats=stop - start, roles=int(real.roles != twin.roles))
    number = len(real.beats) - sum(map(len, real.spans))
    for span, other in zip(real.spans, twin.spans, strict=False):
        if span and other and start < number + len(span) <= stop:
            found.update(contrasts(span, other))
            found["unarmed draw"] += (span[0].does == "draw") != (other[0].does == "draw")
        number += len(span)
    return found


def after(patch, module, name, meddle):
    """Let `meddle(result, *args)` change what a function returns."""
    honest = getattr(module, name)
    patch.setattr(module, name, lambda *args: meddle(honest(*args), *args))


def around_intent(patch, name, meddle):
    """`meddle(handle, draft, request)` takes the place of this intent's handler."""
    for taken in (intents_of(step) for step in STEPS.values()):
        if spec := taken.get(name):
            patch.setitem(taken, name, replace(spec, handle=partial(meddle, spec.handle)))


def shorten(patch, step, when):
    honest = step.seconds
    patch.setattr(step, "seconds", lambda it, evening: honest(it, evening) - when(it, evening.game))
