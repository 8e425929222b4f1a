"""A review in plain words. A chance is told as so many times in ten."""

from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup
from msgspec import Struct

from companion.review import Decision, Moment, OwnGame, Review, Shares
from companion.rules import ANNOUNCEMENT, NO_SIDE, SHOT, TALK, VOTE, Sheet, Side, Speak, replay

from .prose import listed, sentence
from .story_teller import Teller

SIDES = (Side.GESTAPO, None, Side.RESCUE)  # from the bottom of a strip to its top


class Highlight(Struct, frozen=True):
    key: str
    seats: tuple[int, ...]
    headline: Markup
    line: Markup
    shares: Shares | None = None


class Band(Struct, frozen=True):
    """One side's part of a strip, as a path in a box that is 100 wide and 100 high."""

    side: str
    path: str


def tenths(shares: Shares) -> dict[Side | None, int]:
    """Adding up to ten, with at least one for whatever is possible."""
    counts = {side: max(int(10 * shares[side]), int(shares[side] > 0)) for side in SIDES}
    while (spare := 10 - sum(counts.values())) != 0:
        if spare > 0:
            counts[max(SIDES, key=lambda side: 10 * shares[side] - counts[side])] += 1
        else:
            counts[max(SIDES, key=lambda side: counts[side])] -= 1
    return counts


class ReviewTeller:
    def __init__(self, sheet: Sheet, review: Review, lang: str) -> None:
        self.story, self.review, self._lang = Teller(sheet, lang), review, lang
        self._sheet, self._games = sheet, replay(sheet)

    def highlights(self) -> Iterator[Highlight]:
        if turn := self.review.turning_point:
            yield self._turning_point(turn.moves, turn.took_lead)
        for key, made in (
            ("deduction", self.review.best_deduction),
            ("luck", self.review.luckiest_shot),
        ):
            if made:
                assert made.target_side
                first = self.review.own_games[made.seat].unaided.shares[made.target]
                line = self.say(
                    f"{key}_{'sure' if made.enemy_chance == 1 else 'line'}",
                    **self._who(made),
                    side=self._side(made.target_side),
                    n=tenths(made.shares)[made.target_side],
                    first=tenths(first)[made.target_side],
                )
                yield Highlight(key, (made.seat, made.target), self.did(made), line, made.shares)

    def best_player(self) -> Markup:
        if not (seat := self.review.best_player):
            return self.say("best_nobody")
        made = self.review.own_games[seat].decisions
        right = sum(decision.result == 1 for decision in made)
        return self.say("best", name=self.story.name(seat), right=right, total=len(made))

    def rounds(self, game: OwnGame) -> list[tuple[int, list[Moment]]]:
        by_round = groupby(game.moments, lambda moment: moment.cause.round)
        return [(number, list(moments)) for number, moments in by_round]

    def bands(self, moments: list[Moment], seat: int) -> Iterator[Band]:
        """Each is drawn from the top down, over the one before it."""
        for place, side in enumerate(SIDES):
            path = "M0 0"
            for count, moment in enumerate(moments, 1):
                depth = sum(moment.shares[seat][above] for above in SIDES[place:])
                path += f"V{100 * depth:.0f}H{100 * count / len(moments):.0f}"
            yield Band(side or NO_SIDE, path + "V0z")

    def certainties(self, game: OwnGame) -> Iterator[tuple[Markup, list[Markup]]]:
        """Each moment at which something became certain, and what did."""
        found: dict[int, list[Markup]] = {}
        for seat in game.moments[0].shares:
            dealt, name = self._games[0].player(seat), self.story.name(seat)
            of_side, of_role = game.sure_of_side(seat), game.sure_of_role(seat)
            if of_side and of_side is not of_role:
                said = self.say("sure_side", name=name, side=self._side(dealt.side))
                found.setdefault(game.moments.index(of_side), []).append(said)
            if of_role:
                said = self.say("sure_role", name=name, role=self.story.role(dealt.role))
                found.setdefault(game.moments.index(of_role), []).append(said)
        for place, lines in sorted(found.items()):
            yield self._since(game.moments[place], game.seat), lines

    def did(self, made: Decision) -> Markup:
        if made.kind in (SHOT, VOTE):
            return self.say(f"did_{made.kind}", **self._who(made))
        return self._headline(made.moves + 1)

    def could_tell(self, made: Decision) -> Markup:
        for side, share in made.shares.items():
            if share == 1:
                return self.say("could_be_sure", **self._who(made), side=self._side(side))
        return self.say("could_tell", **self._who(made), parts=self.in_ten(made.shares))

    def in_ten(self, shares: Shares) -> Markup:
        counts = tenths(shares).items()
        return listed(
            self._lang, (self.say("times", n=n, side=self._side(side)) for side, n in counts if n)
        )

    def truth(self, made: Decision) -> Markup:
        dealt = self._games[0].player(made.target)
        key = "truth" if dealt.side is made.target_side else f"truth_joined_{made.target_side}"
        return self.say(key, role=self.story.role(dealt.role))

    def verdict(self, made: Decision) -> str | None:
        """Its key. The odds do not judge a choice by, or at, one who was dealt no side."""
        if not made.result or not self._games[0].player(made.target).side:
            return None
        if made.result == 1:
            return "sound" if made.edge > 0 else "lucky"
        return "unlucky" if made.edge > 0 else "unsound"

    def _turning_point(self, moves: int, took_lead: bool) -> Highlight:
        assert self.story.game.outcome
        beat = next((b for b in self.story.beats if b.moves == moves), None)
        seats = (beat.pair or tuple(beat.left)) if beat else ()
        key = "turn_lead" if took_lead else "turn_taught"
        if self._games[moves].outcome:
            key = "turn_last"
        line = self.say(
            key, n=self._games[moves - 1].round, side=self._side(self.story.game.outcome.winner)
        )
        return Highlight("turn", seats, self._headline(moves), line)

    def _headline(self, moves: int) -> Markup:
        if isinstance(self._sheet.moves[moves - 1], Speak):  # it closed a round
            return self.say("announced")
        beat = next(beat for beat in self.story.beats if beat.moves == moves)
        return self.story.tell(beat).headline

    def _since(self, moment: Moment, viewer: int) -> Markup:
        cause = moment.cause
        if cause.kind in (TALK, SHOT):
            seat, other = (self._name(s, moment.moves - 1) for s in (cause.seat, cause.other))
            what = self.say(f"cause_{cause.kind}", name=seat, target=other)
        elif cause.kind == ANNOUNCEMENT:
            what = self.say("cause_announce")
        else:
            what = self.story.say(f"kind_{cause.kind}")
        playing = self._games[moment.moves].player(viewer).in_game
        return self.say("since" if playing else "since_out", n=cause.round, what=what)

    def _who(self, made: Decision) -> dict[str, Markup]:
        return {
            "name": self._name(made.seat, made.moves),
            "target": self._name(made.target, made.moves),
        }

    def _name(self, seat: int, moves: int) -> Markup:
        return self.story.named(self._sheet.holders(moves)[seat - 1], seat)

    def _side(self, side: Side | None) -> Markup:
        return self.say(f"side_{side or NO_SIDE}")

    def say(self, key: str, /, **values: object) -> Markup:
        return sentence(self._lang, f"review.{key}", **values)
