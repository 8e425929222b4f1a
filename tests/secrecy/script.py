"""A game as beats, and who learns what at each.

This is the rules' "who knows what", stated without the code that draws views.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from companion.editions import Role
from companion.editions.reinhart import Choose, Guess, OwnPhase
from companion.editions.reinhart.moves import guesses as guesses_made
from companion.rules import Expel, Shoot, Speak, Talk, Vote, gun_can_pass, play, tally

ROOM = "room"  # all that the whole table hears; whoever has no seat knows only this
NOBODY = "nobody"  # what lies behind a move's result
WITH_BUTTONS = (1, 2, 4, 5, 7, 8, 10)  # the others unlock a phone before eyes close


class Beat(Struct, frozen=True):
    by: int | str | None  # a seat, "console", "box", "time", or None when nobody does anything
    does: str = ""
    args: dict | None = None
    tells: dict | None = None  # by seat, or ROOM

    def learnt_by(self, viewer):
        tells = self.tells or {}
        own = (self.does, self.args) if self.by == viewer else None
        return own, tells.get(viewer), tells.get(ROOM)


class Act(Struct, frozen=True):
    """Everything but `choices` is public."""

    kind: str
    seat: int | None = None
    other: int | None = None
    brisk: bool = True  # it ends before its time is up
    upset: tuple[float, str] | None = None  # how far in, and what befalls the table
    at_once: bool = False  # a vote with eyes open
    all_wake: bool = False  # even those with buttons unlock a phone
    last_words: bool = False  # the table has that custom
    choices: dict = field(default_factory=dict)  # by seat


class Impossible(Exception):
    """These secrets cannot give what the table saw."""


PASS = Beat(None)
NEXT_STEP = Beat("time", "next_step")
A_SECOND = Beat("time", "second")


def deal(game):
    tells = {player.seat: _own(game, player.seat) for player in game.players}
    return [Beat("console", "deal", {"confirm": True}, tells), Beat("console", "next")]


def perform(act, games):
    """The act's beats, and the games after each move so far. Raises IllegalMove or Impossible."""
    game = games[-1]
    if act.kind == "undo":
        beats = [Beat("console", "undo", {"confirm": True}, _results(games[-2]))]
        return beats, games[:-1]
    beats, move = _ACTS[act.kind](act, game)
    after = play(game, move)
    hunches = {"hunches": act.choices} if act.kind == "hunches" else {}
    beats[0] = replace(beats[0], tells={NOBODY: _truth(move, game) | hunches})
    beats[-1] = replace(beats[-1], tells=(beats[-1].tells or {}) | _results(after))
    if act.upset:
        at = int(act.upset[0] * len(beats))
        beats.insert(at, Beat("box", act.upset[1]))
    if after.outcome:
        return beats[:-1], (*games, after)  # from here on there are no secrets
    if act.kind in ("talk", "shoot", "vote", "night"):
        beats.append(NEXT_STEP)  # past the verdict
    if act.last_words and set(game.seats_in) - set(after.seats_in) - {act.seat}:
        beats.append(NEXT_STEP)
    if after.announced != game.announced:
        tells = beats[-1].tells or {}
        tells = tells | {ROOM: (tells.get(ROOM), _announcement(after))}
        beats[-1:] = replace(beats[-1], tells=tells), NEXT_STEP
    if game.round == 1 and after.round == 2:
        beats.append(_until("turn"))
    return beats, (*games, after)


def truth(beats):
    """The hidden facts of one act, by name."""
    return next((beat.tells[NOBODY] for beat in beats if NOBODY in (beat.tells or ())), {})


def _truth(move, game):
    doctor = game.player(game.seat_of(Role.DOCTOR))
    match move:
        case Shoot():
            return {
                "right guess": move.guess == doctor.seat,
                "save": move.save,
                "vest": game.player(move.target).vest,
                "fate": game.edition.settle(game, move),
                "doctor in": doctor.in_game,
                "save spent": play(game, move).saves_spent > game.saves_spent,
            }
        case Talk():
            lie = move.claim not in (None, _identity(game, move.guest))
            bluff = move.arm and play(game, move).owner_guns == game.owner_guns
            return {"gun handed over": move.arm, "claim": move.claim, "lie": lie, "bluff": bluff}
        case Guess():
            return {
                "miss": bool(move.target) and play(game, move).seats_in == game.seats_in,
                "spent": _spent(game),
                "absent": game.seat_of(Role.REINHART) not in game.seats_in,
            }
        case Choose():
            return {"sides in chaos": [game.player(seat).side for seat in game.seats_in]}
        case Vote():
            return {"ballots": move.yes, "tally": tally(game, move).reason}
    return {}


def _classic(game):
    return game.edition.key == "classic"


def _identity(game, seat):
    player = game.player(seat)
    return player.role if _classic(game) else player.side or "none"


def _hit(game, guess):
    return game.player(guess.target).role == guess.role != Role.PILOT


def _spent(game):
    made = guesses_made(game)
    return len(made) == 2 or any(_hit(game, guess) for _, guess in made)


def _own(game, seat):
    player = game.player(seat)
    self_saved = game.saves_spent > 0 if player.role is Role.DOCTOR and _classic(game) else None
    guesses = [(g, _hit(game, g)) for _, g in guesses_made(game) if player.role is Role.REINHART]
    return player.role, player.side, player.armed, self_saved, guesses


def _recognition(game, seat):
    def seats(*roles):
        return [player.seat for player in game.players if player.role in roles]

    if seat not in game.recognised:
        return None
    if game.player(seat).role in (Role.GESTAPO, Role.REINHART):
        return seats(Role.GESTAPO), seats(Role.REINHART), seats(Role.KESSLER)
    if game.player(seat).role is Role.CURTIS:
        return seats(Role.DOCTOR, Role.PILOT, Role.KESSLER)
    return None


def _results(game):
    tells = {p.seat: (_own(game, p.seat), _recognition(game, p.seat)) for p in game.players}
    named = game.phase is OwnPhase.CHOOSE and game.seat_of(Role.PILOT)
    return tells | {ROOM: (game.seats_in, game.outcome, named)}


def _announcement(game):
    told = [_identity(game, seat) for seat in game.announced[-1].seats]
    guns = None if _classic(game) else game.owner_guns
    return told if game.rules.reveal == "by_name" else sorted(told), guns


def _until(kind):
    return Beat("time", "until", {"kind": kind})


def _speak(act, game):
    choice = act.choices[act.seat]
    if choice == "draw" and (game.player(act.seat).armed or game.round == 1 or game.shots == 2):
        raise Impossible
    opening = Beat(act.seat, choice) if choice else PASS
    return [opening, Beat(act.seat, "finish") if act.brisk else NEXT_STEP], Speak(act.seat)


def _challenge(act, game):
    """An unarmed draw before the grant must look like none."""
    opening = _speak(act, game)[0][0]
    asked = Beat(act.other, "ask_challenge", {"on": True})
    granted = Beat(act.seat, "grant", {"to": act.other, "after": act.brisk})
    return [opening, asked, A_SECOND, granted, NEXT_STEP, NEXT_STEP], Speak(act.seat)


def _hunches(act, game):
    """A speech, during which those who are out mark whom they like, or nobody."""
    marks = [Beat(seat, "hunch", made) if made else PASS for seat, made in act.choices.items()]
    return [A_SECOND, *marks, NEXT_STEP], Speak(act.seat)


def _talk(act, game):
    host, guest = pair = act.seat, act.other
    beats, claim, armed = [Beat(host, "invite", {"guest": guest}), A_SECOND], None, False
    if act.choices[host]["asks"]:
        role, pick = game.player(guest).role, act.choices[guest]["picks"]
        claim = pick if role in (Role.KESSLER, Role.PILOT) else _identity(game, guest)
        beats.append(Beat(host, "ask", tells={guest: "asked"}))
        beats.append(Beat(guest, "answer", {"role": pick}, {host: claim}))
    else:
        beats += [PASS, PASS]
    for proposer, other in (pair, pair[::-1]):
        want, agrees = act.choices[proposer]["wants"], act.choices[other]["agrees"]
        if armed or not want:
            beats += [A_SECOND, PASS, PASS]
            continue
        giver, receiver = (proposer, other) if want == "give" else (other, proposer)
        armed = agrees and gun_can_pass(game, giver, receiver)
        tells = {giver: armed, receiver: armed and game.player(giver).side}
        beats += [A_SECOND, Beat(proposer, "gun", {"want": want}, {other: want})]
        beats.append(Beat(other, "agree", {"yes": agrees}, tells))
    beats += [Beat(host, "return"), Beat(guest, "return")] if act.brisk else [NEXT_STEP]
    return beats, Talk(host, guest, armed, claim)


def _ready(game):
    return [Beat(seat, "ready") for seat in game.seats_in if seat not in WITH_BUTTONS]


def _ready_ahead(seats):
    """It counts in the step that waits for it too, and there is none after an emergency night."""
    return [Beat(seat, "ready_ahead") for seat in seats]


def _press(seat, yes):
    return PASS if yes is None else Beat(seat, "press", {"yes": yes})


def _shoot(act, game):
    shooter, target = act.seat, act.other
    guess = act.choices[target]["names"]
    beats = [Beat(shooter, "draw"), Beat(shooter, "shoot", {"target": target}), *_ready(game)]
    beats += [_until("name_doctor"), A_SECOND]
    beats += [Beat(target, "name_doctor", {"doctor": guess}) if guess else PASS, _until("doctor")]
    beats += [_press(seat, act.choices[seat]["saves"]) for seat in game.seats_in]
    saves = act.choices.get(game.seat_of(Role.DOCTOR), {}).get("saves")
    return [*beats, _until("open"), NEXT_STEP], Shoot(shooter, target, guess, bool(saves))


def _ticks(act, game):
    seats, ticks = game.seats_in, []
    for seat in seats:
        ticked = [other for other in seats if other != seat and act.choices[seat][other]]
        # Whether a player has answered at all is a secret too.
        ticks.append(Beat(seat, "tick", {"seats": ticked, "yes": True}) if ticked else PASS)
    yes = [(c, tuple(s for s in seats if s != c and act.choices[s][c])) for c in seats]
    return [*_ready_ahead(seats), A_SECOND, *ticks, NEXT_STEP], Vote(tuple(yes))


def _vote(act, game):
    if act.at_once:
        return _ticks(act, game)
    beats, yes = [*_ready_ahead(game.seats_in), _until("ballot")], []
    for candidate in game.seats_in:
        ballots = {s: act.choices[s][candidate] for s in game.seats_in if s != candidate}
        presses = [_press(seat, ballot) for seat, ballot in ballots.items()]
        # The table may hear that everyone has pressed, since the next candidate comes sooner.
        presses[-1] = replace(presses[-1], tells={ROOM: None not in ballots.values()})
        beats += [A_SECOND, *presses, NEXT_STEP]
        yes.append((candidate, tuple(seat for seat, ballot in ballots.items() if ballot)))
    return [*beats, NEXT_STEP], Vote(tuple(yes))


def _night(act, game):
    beats = [Beat(seat, "ready") for seat in game.seats_in] if act.all_wake else _ready(game)
    beats += [_until("guess"), A_SECOND]
    for seat in game.seats_in:
        made = act.choices[seat]
        beats.append(PASS if made is None else Beat(seat, "guess", made))
    made = None if _spent(game) else act.choices.get(game.seat_of(Role.REINHART))
    return [*beats, _until("open"), NEXT_STEP], Guess(**(made or {}))


def _choose(act, game):
    pleas = (seat for seat in game.seats_in if seat != act.seat)
    beats = [_until("plea"), *(Beat(seat, "finish") if act.brisk else NEXT_STEP for seat in pleas)]
    # The shot is heard before the ending is.
    beats += [A_SECOND, Beat(act.seat, "shoot", {"target": act.other}), NEXT_STEP]
    return beats, Choose(act.other)


def _expel(act, game):
    return [Beat("console", "expel", {"seat": act.seat})], Expel(act.seat)


_ACTS = {
    "speak": _speak,
    "challenge": _challenge,
    "hunches": _hunches,
    "talk": _talk,
    "shoot": _shoot,
    "night": _night,
    "vote": _vote,
    "choose": _choose,
    "expel": _expel,
}
