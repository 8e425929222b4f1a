"""Random games, and twins of them in which all that one viewer may not know is drawn again."""

from itertools import count, islice

from msgspec import Struct, field
from msgspec.structs import replace

from companion.editions import CLASSIC, Role
from companion.editions.reinhart import OwnPhase
from companion.rules import IllegalMove, Shoot, Talk, legal_moves, new_game
from companion.table import Voting
from tests.secrecy.script import Act, Impossible, deal, perform, truth

UPSETS = ("pause", "repeat", "power_cut", "phone_lost")
ENOUGH = {"shoot": 10, "talk": 5, "night": 6, "vote": 2}  # fitting redraws to choose among


class Plot(Struct, dict=True):
    roles: list
    rules: object
    edition: object = CLASSIC
    vote: Voting = Voting.BLIND
    customs: bool = False
    acts: list = field(default_factory=list)
    spans: list = field(default_factory=list)  # each act's beats

    def __post_init__(self):
        self.games = (new_game(self.edition, self.roles, self.rules),)
        self.beats = deal(self.games[0])

    def add(self, act, beats, games):
        self.acts.append(act)
        self.spans.append(beats)
        self.beats += beats
        self.games = games


def random_plot(chance, players, rules, rounds, edition=CLASSIC, moderator=True):
    plot = Plot(chance.sample(edition.roles(players), players), edition.house_rules(rules), edition)
    while not (game := plot.games[-1]).outcome and game.round <= rounds:
        act = replace(_random_act(chance, plot), all_wake=not moderator)
        if act.kind != "undo" and chance.random() < 0.25:
            act = replace(act, upset=(chance.random(), chance.choice(UPSETS)))
        act = replace(act, choices=choices_in(chance, act, game))
        try:
            plot.add(act, *perform(act, plot.games))
        except Impossible:
            continue
    return plot


def _random_act(chance, plot):
    game, luck, brisk = plot.games[-1], chance.random(), chance.random() < 0.8
    if luck > 0.85 and plot.acts and plot.acts[-1].kind in ("talk", "shoot", "night"):
        return Act("undo")
    if game.phase is OwnPhase.CHOOSE:
        pilot = game.seat_of(Role.PILOT)
        return Act("choose", pilot, chance.choice([s for s in game.seats_in if s != pilot]), brisk)
    if not game.turn:
        return Act("night" if game.phase is OwnPhase.GUESS else "vote", brisk=brisk)
    if 0.83 < luck <= 0.85:
        return Act("expel", chance.choice([seat for seat in game.seats_in if seat != game.turn]))
    moves = list(legal_moves(game))
    talks = [move for move in moves if isinstance(move, Talk)]
    shots = [move for move in moves if isinstance(move, Shoot)]
    if luck < 0.35 and talks:
        talk = chance.choice([move for move in talks if move.arm] * 3 + talks)
        return Act("talk", game.turn, talk.guest, brisk)
    if luck < 0.6 and shots:
        return Act("shoot", game.turn, chance.choice(shots).target)
    return Act("speak", game.turn, brisk=brisk)


def choices_in(chance, act, game):
    """What each seat does in secret."""
    pick, seats = chance.choice, game.seats_in
    if act.kind in ("speak", "challenge"):
        return {act.seat: pick((None, "speak", "draw"))}
    if act.kind == "hunches":
        roles = game.edition.roles(len(game.seats))
        return {
            seat: pick([None, *[{"about": pick(seats), "role": pick(roles)}] * 3])
            for seat in game.seats
            if seat not in seats
        }
    if act.kind == "talk":
        return {
            seat: {
                "asks": pick((True, True, False)),
                "picks": pick(game.edition.identities),
                "wants": pick(("give", "give", "take", None)),
                "agrees": pick((True, True, False)),
            }
            for seat in (act.seat, act.other)
        }
    if act.kind == "shoot":
        suspects = [seat for seat in (*seats, game.seat_of(Role.DOCTOR)) if seat in seats]
        return {
            seat: {
                "names": pick([None, *(other for other in suspects if other != seat)]),
                "saves": pick((True, False, False, None)),
            }
            for seat in seats
        }
    if act.kind == "night":
        return {seat: _accusation(chance, game, seat) for seat in seats}
    if act.kind == "vote":
        hated = {pick(seats), pick((None, None, game.seat_of(Role.PILOT), pick(seats)))}
        ballots = {
            seat: {other: chance.random() < (0.8 if other in hated else 0.2) for other in seats}
            for seat in seats
        }
        for candidate in () if act.brisk else seats:
            ballots[pick([seat for seat in seats if seat != candidate])][candidate] = None
        return ballots
    return {}


def _accusation(chance, game, seat):
    target = chance.choice([other for other in game.seats_in if other != seat])
    role = chance.choice([game.player(target).role, *chance.sample(list(game.edition.cast), 3)])
    return chance.choice([None, {}, *[{"target": target, "role": role}] * 3])


def alike_for(viewer, beats, others):
    """How many beats, from the first, teach the viewer the same in both."""
    pairs = list(zip(beats, others, strict=False))
    unlike = (n for n, (a, b) in enumerate(pairs) if a.learnt_by(viewer) != b.learnt_by(viewer))
    return next(unlike, len(pairs))


def twins(chance, real, viewer):
    """(twin, start, stop): every beat lies in the span of a twin that is alike up to its stop.

    A twin is held only to what the viewer has learnt by its start, so that a secret which is
    shown too early differs too.
    """
    start = 0
    while start < len(real.beats):
        for attempt in count():
            roles = _recast(chance, real, viewer, attempt)
            twin = Plot(roles, real.rules, real.edition, real.vote, real.customs)
            _follow(chance, twin, real, viewer, start, keep=attempt / 200)
            stop = alike_for(viewer, real.beats, twin.beats)
            if stop > start:
                break
        yield twin, start, stop
        start = stop


def _recast(chance, real, viewer, attempt):
    """Late in a game few deals fit what is known, so later attempts move fewer roles."""
    movable = [n for n in range(len(real.roles)) if n + 1 != viewer]
    moved = chance.sample(movable, max(2, len(movable) - attempt // 4))
    roles = list(real.roles)
    for to, source in zip(moved, [*moved[1:], moved[0]], strict=True):  # a ring: none stays put
        roles[to] = real.roles[source]
    return roles


def _follow(chance, twin, real, viewer, start, keep):
    for act, span in zip(real.acts, real.spans, strict=True):
        tries = _redraws(chance, act, twin.games, viewer, keep)
        if len(twin.beats) > start and chance.random() < 0.1:
            tries = islice(tries, 1)  # let it turn out as it may
        best, best_fit, fitting = None, (-1, 0), 0
        for tried in tries:
            # As alike as can be in what the viewer learns, and as unlike in all else.
            fit = alike_for(viewer, span, tried[1]), len(contrasts(span, tried[1]))
            if fit > best_fit:
                best, best_fit = tried, fit
            fitting += fit[0] == len(span)
            if fitting >= ENOUGH.get(act.kind, 1):
                break
        if not best:
            return
        twin.add(*best)
        if best_fit[0] < len(span) or twin.games[-1].outcome:
            return


def _redraws(chance, act, games, viewer, keep):
    for _ in range(25):
        choices = choices_in(chance, act, games[-1])
        if viewer in choices:
            choices[viewer] = act.choices[viewer]
        other = act if chance.random() < keep else replace(act, choices=choices)
        try:
            yield other, *perform(other, games)
        except Impossible:
            continue
        except IllegalMove:
            return


def contrasts(beats, others):
    """The names of the hidden facts in which two playings of one act differ."""
    other = truth(others)
    return [name for name, fact in truth(beats).items() if fact != other.get(name, fact)]
