"""The beats of a game, put into words: for the story page and for the terminal alike."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from companion.editions import Account, Sentence, own_story
from companion.rules import (
    Announcement,
    Call,
    Ending,
    Expel,
    Fate,
    Interrupted,
    OwnMove,
    Sheet,
    Shoot,
    Side,
    Talk,
    Trait,
    Undo,
    Vote,
    detectives,
    gift,
    members,
    replay,
    sights,
    strength,
    tally,
)

from .prose import listed, named, sentence
from .story_beats import Beat, Close, End, Recognition, Silenced, Substitute, Warned, beats
from .story_picture import FATE_MARKS, lied
from .wording import topics, words

_COUNTED = (Ending.BULLETS_OUT, Ending.STALEMATE, Ending.CALLED, Ending.PARITY)


class Telling(Struct, frozen=True):
    headline: Markup
    lines: list[Markup]
    upshots: list[tuple[str, Markup]]  # each beside its mark from the picture


class Teller:
    def __init__(self, sheet: Sheet, lang: str) -> None:
        self.sheet, self._lang = sheet, lang
        self.beats = beats(sheet)
        self.game = self.beats[-1].after
        self.own = own_story(sheet.edition)
        self.detectives = detectives(sheet, replay(sheet)) if sheet.hunches else []

    def say(self, key: str, /, **values: object) -> Markup:
        """A phrase of the story, in the edition's own words if it has them."""
        own = f"story_{self.sheet.edition.key}"
        topic = own if own in topics() and key in words(own, self._lang) else "story"
        return sentence(self._lang, f"{topic}.{key}", **values)

    def name(self, seat: int, beat: Beat | None = None) -> Markup:
        """Whoever held the seat at that beat, or else at the end."""
        return self.named((beat or self.beats[-1]).names[seat - 1], seat)

    def role(self, role: str) -> Markup:
        return sentence(self._lang, f"game.role_{role}")

    def reason(self) -> Markup:
        game = self.game
        assert game.outcome, "the game is not over"
        ending = game.outcome.ending
        last = next(beat for beat in reversed(self.beats) if not beat.before.outcome)
        who = dict(zip(("shooter", "target"), self._each(last.pair, last), strict=False))
        hunted = game.holder(Trait.HUNTED)
        said = [self.say(f"ending_{ending}", hunted=self.name(hunted.seat, last), **who)]
        if ending in _COUNTED:
            heads = {side.value: strength(game, side) for side in Side}
            said.append(self.say("ending_count", **heads))
            if game.holder(Trait.SAVES).in_game and not game.rules.doctor_counts:
                said.append(self.say("ending_saver_uncounted"))
            if ending is not Ending.PARITY and heads[Side.RESCUE] == heads[Side.GESTAPO]:
                said.append(self.say("ending_tie"))
        return Markup(" ").join(said)

    def best_detective(self) -> list[Markup]:
        """One line, if any mark has scored. Equal points share it."""
        most = max((detective.points for detective in self.detectives), default=0)
        if not most:
            return []
        best = (detective.seat for detective in self.detectives if detective.points == most)
        return [self.say("best_detective", names=self._names(best, self.beats[-1]), points=most)]

    def exit(self, seat: int) -> Markup:
        for beat in self.beats:
            if seat in beat.left:
                how = "expel" if beat.pair[:1] == (seat,) else beat.kind
                return self.say(f"exit_{how}", n=beat.round)
        return self.say("exit_stayed")

    def earlier_holders(self, seat: int) -> Iterator[Markup]:
        for beat in self.beats:
            if isinstance(beat.event, Substitute) and beat.event.seat == seat:
                yield self.say("held_until", name=self.name(seat, beat), n=beat.round)

    def meanwhile(self, beat: Beat) -> Iterator[Markup]:
        """What happened since the beat before."""
        if sorted(beat.spoke) == list(beat.before.seats_in):
            yield self.say("line_all_spoke")
        elif beat.spoke:
            yield self.say("line_spoke", names=self._names(beat.spoke, beat))
        for given in beat.challenges:
            giver, challenger = self._each((given.by, given.seat), beat)
            yield self.say("line_challenge", giver=giver, challenger=challenger)
        if beat.announced:
            yield from self._announcement(beat, beat.announced)

    def tell(self, beat: Beat) -> Telling:
        telling = self._event(beat)
        fired = beat.event.seat if isinstance(beat.event, Shoot) else None
        for seat in beat.left:
            if beat.was(seat).armed and seat != fired:
                left_gun = self.say("line_left_gun", name=self.name(seat, beat))
                telling.upshots.append(("gun", left_gun))
        for said in self.sheet.last_words:
            if said.after == beat.moves and said.seat in beat.left:
                telling.lines.append(self.say("line_last_words", name=self.name(said.seat, beat)))
        return telling

    def standing(self, beat: Beat) -> Markup:
        sides = {side.value: len(members(beat.after, side)) for side in Side}
        guns = beat.after.owner_guns or self.say("line_no_guns")
        return self.say("line_standing", guns=guns, **sides)

    def _event(self, beat: Beat) -> Telling:
        match event := beat.event:
            case Recognition():
                return self._recognition(beat)
            case Talk():
                return self._talk(beat, event)
            case Shoot():
                return self._shot(beat, event)
            case Vote():
                return self._vote(beat, event)
            case OwnMove():
                assert beat.account
                return self._own_move(beat, beat.account)
            case Call():
                return self._call(beat, event)
            case Expel(seat) | Warned(seat) | Silenced(seat):
                return Telling(self.say(f"line_{beat.kind}", name=self.name(seat, beat)), [], [])
            case Substitute(seat, newcomer):
                who = {"was": self.name(seat, beat), "newcomer": self.named(newcomer, seat)}
                return Telling(self.say("line_substitute", **who), [], [])
            case Undo():
                return Telling(self.say(f"undo_{event.move}"), [self.say("undo_heard")], [])
            case Close():
                return Telling(self.say("line_close", n=beat.round), [], [])
            case End():
                return self._end(beat)
            case _:
                assert_never(event)

    def _announcement(self, beat: Beat, told: Announcement) -> Iterator[Markup]:
        kind = self.game.edition.identity_kind
        said = [self._identity(identity) for identity in told.identities]
        if told.by_name:
            pairs = zip(self._each(told.seats, beat), said, strict=True)
            said = [self.say("line_whose", name=name, role=what) for name, what in pairs]
        key = "line_announce_by_name" if told.by_name else f"line_announce_{kind}"
        yield self.say(key, roles=listed(self._lang, said))
        if told.counts:
            yield self.say("line_counts", **asdict(told.counts))

    def _recognition(self, beat: Beat) -> Telling:
        lines = []
        for seat in beat.lookers:
            shown = sights(beat.before, seat)
            seen = [
                self.say(f"sight_{one.key}", seen=self._names(one.seats, beat)) for one in shown
            ]
            who = {"name": self.name(seat, beat), "role": self.role(beat.was(seat).role)}
            lines.append(self.say("line_looked", **who, seen=listed(self._lang, seen)))
        return Telling(self.say("line_recognition"), lines, [])

    def _talk(self, beat: Beat, talk: Talk) -> Telling:
        who = dict(zip(("host", "guest"), self._each(beat.pair, beat), strict=True))
        lines, upshots = [], []
        truth = self._identity(self.game.edition.identity(beat.was(talk.guest)))
        if not talk.claim:
            lines.append(self.say("line_no_claim"))
        elif lied(beat.before, talk):
            lie = self.say("line_lie", **who, claim=self._identity(talk.claim), role=truth)
            upshots.append(("lie", lie))
        else:
            lines.append(self.say("line_truth", **who, role=truth))
        if given := gift(beat.before, talk):
            giver, receiver = self._each((given.giver, given.receiver), beat)
            mark = self.own.gift_mark(beat.before, given.receiver)
            gun = self.say(f"line_{mark}", giver=giver, receiver=receiver)
            if not beat.was(given.receiver).side:
                joined = f"line_joined_{beat.now(given.receiver).side}"
                gun += " " + self.say(joined, receiver=receiver)
            upshots.append((mark, gun))
        else:
            lines.append(self.say("line_no_gun"))
        return Telling(self.say("line_talk", **who), lines, upshots)

    def _shot(self, beat: Beat, shot: Shoot) -> Telling:
        game = beat.before
        saver, fate = game.holder(Trait.SAVES), game.edition.settle(game, shot)
        who = {
            "shooter": self.name(shot.seat, beat),
            "target": self.name(shot.target, beat),
            "saver": self.name(saver.seat, beat),
            "guess": shot.guess and self.name(shot.guess, beat),
        }
        lines = ["friendly"] if beat.was(shot.seat).side == beat.was(shot.target).side else []
        right = shot.guess == saver.seat
        lines.append("right_guess" if right else "wrong_guess" if shot.guess else "no_guess")
        if not saver.in_game:
            lines.append("saver_out")
        elif fate is Fate.NO_HELP_LEFT:
            lines.append("saves_spent")
        elif shot.save and shot.target == saver.seat and fate is Fate.KILLED:
            lines.append("self_save_spent")
        else:
            lines.append("saver_yes" if shot.save else "saver_no")
        upshots = [(FATE_MARKS[fate], self.say(f"fate_{fate}", **who))]
        if shot.seat in beat.left:
            upshots.append(("out", self.say("line_hunted_fired", **who)))
        told = [self.say(f"line_{line}", **who) for line in lines]
        return Telling(self.say("line_shoot", **who), told, upshots)

    def _vote(self, beat: Beat, vote: Vote) -> Telling:
        counts = {seat: len(voters) for seat, voters in beat.against.items()}
        most, voters = max(counts.values()), len(counts)
        if not most:
            return Telling(self.say("vote_nobody"), [], [])
        top = self._names((seat for seat, count in counts.items() if count == most), beat)
        needed = self.say("vote_needed", most=most, needed=(voters + 1) // 2, voters=voters)
        return Telling(self.say(f"vote_{tally(beat.before, vote).reason}", top=top), [needed], [])

    def _own_move(self, beat: Beat, account: Account) -> Telling:
        def said(each: Sentence) -> Markup:
            names = {place: self.name(seat, beat) for place, seat in each.seats.items()}
            roles = {place: self.role(role) for place, role in each.roles.items()}
            return self.say(each.key, **names, **roles)

        upshots = []
        if account.upshot:
            upshots = [(account.marks[beat.pair[1]], Markup(" ").join(map(said, account.upshot)))]
        return Telling(said(account.headline), [said(line) for line in account.lines], upshots)

    def _call(self, beat: Beat, call: Call) -> Telling:
        lines = []
        if call.during:
            drawn = call.during is Interrupted.SHOT and not call.target
            who = {
                "shooter": call.seat and self.name(call.seat, beat),
                "target": call.target and self.name(call.target, beat),
            }
            lines.append(self.say(f"called_in_{'draw' if drawn else call.during}", **who))
        return Telling(self.say("line_call"), lines, [])

    def _end(self, beat: Beat) -> Telling:
        game = self.game
        if not game.outcome:
            name = game.turn and self.name(game.turn)
            return Telling(self.say(f"unfinished_{game.phase}", n=game.round, name=name), [], [])
        winner = game.outcome.winner
        seats = (player.seat for player in game.players if player.side is winner)
        winners = self.say("line_winners", names=self._names(seats, beat))
        return Telling(
            self.say(f"winner_{winner}"), [self.reason(), winners, *self.best_detective()], []
        )

    def named(self, name: str, seat: int) -> Markup:
        return named(name or sentence(self._lang, "game.seat", seat=self.sheet.chair(seat)))

    def _each(self, seats: Iterable[int], beat: Beat) -> list[Markup]:
        return [self.name(seat, beat) for seat in seats]

    def _names(self, seats: Iterable[int], beat: Beat) -> Markup:
        return listed(self._lang, self._each(seats, beat))

    def _identity(self, identity: str) -> Markup:
        return sentence(self._lang, f"game.{self.game.edition.identity_kind}_{identity}")
