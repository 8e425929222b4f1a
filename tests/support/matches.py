"""Whole games between bots, played straight through the rules, as the benchmarks need many."""

from random import Random

from companion.bots.choices import Choices
from companion.editions import odds_from
from companion.editions.reinhart import Choose, Guess, may_guess, nameable_roles
from companion.editions.reinhart.tactics import best_guess
from companion.rules import (
    Evidence,
    HouseRules,
    IllegalMove,
    Sheet,
    Shoot,
    Side,
    Speak,
    Talk,
    Trait,
    Vote,
    answer_given,
    check,
    gun_can_pass,
    knowledge,
    new_game,
    play,
    replay,
    seen_of,
)

LONGEST_ROUND = 60  # with quiet_rounds = 0, no rule says that a game must end


class RandomChoices:
    """Every open choice is as likely as any other."""

    def __init__(self, game, seat, chance):
        self._me, self._edition, self._chance = game.player(seat), game.edition, chance

    def _toss(self, *_):
        return self._chance.random() < 0.5

    gives = takes = saves = against = _toss

    def shot(self, targets):
        return self.target(targets) if targets and self._me.armed and self._toss() else None

    def guest(self, guests):
        return self.target(guests) if guests and self._toss() else None

    def target(self, seats):
        return self._chance.choice(seats)

    def doctor(self, seats):
        return self._chance.choice([*seats, None])

    def claim(self):
        return self._chance.choice(self._edition.identities)


class Match:
    """`levels` gives "random", "easy" or "normal" for each side, and under None for no side."""

    def __init__(self, edition, players, levels, seed, rules=None):
        self._chance, self._levels = Random(seed), levels
        self._roles = tuple(Random(f"deal {seed}").sample(edition.roles(players), players))
        self.game = new_game(edition, self._roles, rules or HouseRules())
        self._events = dict.fromkeys(self.game.seats, ())
        self._odds = {}

    def played(self):
        moves = []
        while not self.game.outcome and self.game.round <= LONGEST_ROUND:
            moves.append(getattr(self, f"_{self.game.phase}")())
            before, self.game = self.game, play(self.game, moves[-1])
            for seat in self.game.seats_in:
                self._events[seat] += tuple(seen_of(moves[-1], before, self.game, seat))
        return Sheet(self.game.edition, self._roles, tuple(moves), self.game.rules)

    def _choices(self, seat):
        game = self.game
        level = self._levels[game.player(seat).side]
        if level == "random":
            return RandomChoices(game, seat, self._chance)
        mine, events = knowledge(game, seat), self._events[seat]
        evidence = Evidence(game.edition, game.rules, game.seats, seat, mine, events)
        known = self._odds.get(seat)
        self._odds[seat] = known.after(evidence) if known else odds_from(evidence)
        return Choices(self._odds[seat], self._chance, easy=level == "easy")

    def _others(self, seat):
        return [other for other in self.game.seats_in if other != seat]

    def _open(self, kind, seat):
        def legal(other):
            try:
                check(self.game, kind(seat, other))
            except IllegalMove:
                return False
            return True

        return list(filter(legal, self._others(seat)))

    def _turns(self):
        seat = self.game.turn
        targets, guests = self._open(Shoot, seat), self._open(Talk, seat)
        if not targets and not guests:
            return Speak(seat)
        choices = self._choices(seat)
        if target := choices.shot(targets):
            doctor = self.game.holder(Trait.SAVES)
            save = doctor.in_game and self._choices(doctor.seat).saves(seat, target)
            return Shoot(seat, target, self._choices(target).doctor(self._others(target)), save)
        if guest := choices.guest(guests):
            host, answering = choices, self._choices(guest)
            claim = answer_given(self.game, guest, answering.claim())
            ways = (seat, guest, host, answering), (guest, seat, answering, host)
            arm = any(
                gun_can_pass(self.game, giver, receiver) and gives.gives(receiver) and takes.takes()
                for giver, receiver, gives, takes in ways
            )
            return Talk(seat, guest, arm, claim)
        return Speak(seat)

    def _vote(self):
        voters = {seat: self._choices(seat) for seat in self.game.seats_in}
        return Vote(
            tuple(
                (
                    candidate,
                    tuple(s for s in self._others(candidate) if voters[s].against(candidate)),
                )
                for candidate in voters
            )
        )

    def _guess(self):
        guesser = next((seat for seat in self.game.seats_in if may_guess(self.game, seat)), None)
        if not guesser:
            return Guess()
        choices, suspects = self._choices(guesser), self._others(guesser)
        if isinstance(choices, Choices):
            return best_guess(choices.odds, suspects)
        named = self._chance.choice(nameable_roles(self.game.edition))
        return self._chance.choice([Guess(), Guess(choices.target(suspects), named)])

    def _choose(self):
        pilot = self.game.holder(Trait.HUNTED).seat
        return Choose(self._choices(pilot).target(self._others(pilot)))


def levels(rescue, gestapo):
    """A customer plays as his side does, and until he has one as the weaker of the two."""
    weaker = min(rescue, gestapo, key=["random", "easy", "normal"].index)
    return {Side.RESCUE: rescue, Side.GESTAPO: gestapo, None: weaker}


def results(sheets):
    """The rescue side's wins, its shots at the Gestapo, and all its shots."""
    wins = hits = shots = 0
    for sheet in sheets:
        games = replay(sheet)
        wins += bool(games[-1].outcome) and games[-1].outcome.winner is Side.RESCUE
        for move, game in zip(sheet.moves, games, strict=False):
            if isinstance(move, Shoot) and game.player(move.seat).side is Side.RESCUE:
                shots += 1
                hits += game.player(move.target).side is Side.GESTAPO
    return wins, hits, shots
