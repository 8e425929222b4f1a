"""The table custom of the challenge: a speaker gives one player a moment of the turn."""

from collections.abc import Sequence

from companion.rules import Granted, Speak
from companion.table.core import Cue, Draft, Evening, Expulsion, Retreat, go_on, is_silent

from .choices import others
from .speech import PlainSpeech


def challengers(evening: Evening, speaker: int) -> list[int]:
    """Those whom this speaker may give a challenge. It rests on public facts alone."""
    play, game = evening.dealt, evening.game
    if not evening.settings.challenge or game.round == 1 or is_silent(evening, speaker):
        return []
    given = (it for it in play.sheet.challenges if play.games[it.after].round == game.round)
    had = {play.sheet.chair(it.seat) for it in given}
    return [s for s in others(game, speaker) if s not in had and not is_silent(evening, s)]


class GrantedTurn(PlainSpeech, frozen=True, kw_only=True):
    """The rest of a turn whose speaker has granted a challenge, and so has chosen to speak."""

    time_left: float  # of the speaker's own speech

    @property
    def speaker(self) -> int:
        return self.seat

    def has_begun(self, seat: int) -> bool:
        return seat == self.speaker

    def retreat(self) -> Retreat:
        return Retreat()

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.NOW if seat == self.speaker else Expulsion.BESIDE

    def end_turn(self, draft: Draft) -> None:
        draft.make(Speak(self.speaker))
        go_on(draft)


class OwnSpeech(GrantedTurn, frozen=True, kw_only=True):
    kind = "speech"

    promised: int | None = None  # whose challenge follows it

    @property
    def other(self) -> int | None:
        return self.promised

    def lines(self, evening: Evening) -> Sequence[Cue]:
        """A promise does not interrupt the speaker."""
        return [] if self.promised else [evening.call("challenge_over", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return self.time_left

    def end(self, draft: Draft) -> None:
        # He may have been expelled or silenced since the promise.
        if self.promised and self.promised in challengers(draft.evening, self.seat):
            draft.enter(Challenge(seat=self.promised, giver=self.seat, time_left=0))
        else:
            self.end_turn(draft)


class Challenge(GrantedTurn, frozen=True, kw_only=True):
    kind = "challenge"

    giver: int

    @property
    def speaker(self) -> int:
        return self.giver

    @property
    def other(self) -> int:
        return self.giver

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("challenge", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return evening.settings.timers.challenge

    def begin(self, draft: Draft) -> None:
        super().begin(draft)
        sheet = draft.evening.dealt.sheet
        given = Granted(len(sheet.moves), sheet.place(self.seat), sheet.place(self.giver))
        draft.change_sheet(challenges=(*sheet.challenges, given))

    def after_change(self, draft: Draft) -> None:
        if draft.evening.is_in(self.seat):
            super().after_change(draft)
        else:
            self.end(draft)

    def end(self, draft: Draft) -> None:
        if self.time_left:
            draft.enter(OwnSpeech(seat=self.giver, time_left=self.time_left))
        else:
            self.end_turn(draft)
