"""What the whole table is told between moves, and the ending."""

from collections.abc import Sequence

from msgspec.structs import asdict

from companion.rules import Expel, Move
from companion.table.core import (
    BEAT,
    NUMBERS,
    SETTLE_SECONDS,
    Cue,
    Draft,
    Evening,
    Finished,
    Request,
    SenderKind,
    Stage,
    Step,
    edition_of,
    go_on,
)

# A Next meant for the last verdict must not go on to reveal the story, which cannot be undone.
REVEAL_GUARD_SECONDS = 2


class News(Step, frozen=True):
    """It belongs to the round, and the phase, that the last move was made in."""

    between_moves = True

    def seconds(self, evening: Evening) -> float:
        return SETTLE_SECONDS

    def end(self, draft: Draft) -> None:
        go_on(draft)


class Verdict(News, frozen=True):
    """The result of a move, in the cues that it is given."""

    kind = "verdict"

    def begin(self, draft: Draft) -> None:
        draft.say(*self.cues)  # in a pause too


class Announcement(News, frozen=True):
    """What those who have left were."""

    kind = "announce"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        told, kind = evening.game.announced[-1], evening.game.edition.identity_kind
        cues = [edition_of(evening).cue("announce")]
        for seat, identity in zip(told.seats, told.identities, strict=True):
            if told.by_name:
                cues.append(evening.call(f"{kind}_of", seat))
            cues.append(Cue(f"{kind}_{identity}"))
        for name, count in asdict(told.counts).items() if told.counts else ():
            number = Cue("count", number=count) if count in NUMBERS["count"] else Cue("count_many")
            cues += Cue(f"count_{name}"), number
        return cues

    def begin(self, draft: Draft) -> None:
        super().begin(draft)
        draft.change_play(announcements_told=len(draft.evening.game.announced))


class Over(Step, frozen=True):
    kind = "over"
    stage = Stage.OVER

    def lines(self, evening: Evening) -> Sequence[Cue]:
        outcome = evening.game.outcome
        assert outcome
        return Cue(f"ending_{outcome.ending}"), BEAT, Cue(f"winner_{outcome.winner}")

    def next(self, draft: Draft, request: Request) -> None:
        draft.cut()
        settled = draft.now > draft.live.step_began + REVEAL_GUARD_SECONDS
        if settled or request.by is not SenderKind.BOX:
            self.keep_game(draft)
            draft.enter(Story(cues=(Cue("story"),)))

    def keep_game(self, draft: Draft) -> None:
        draft.finished = Finished(draft.evening.dealt.sheet, draft.evening.number)
        draft.evening.friendly = False


class Story(Step, frozen=True):
    kind = "story"
    stage = Stage.BETWEEN_GAMES


def who_leaves(draft: Draft, move: Move) -> int | None:
    """Makes a move that puts out at most one player."""
    before = draft.evening.game.seats_in
    draft.make(move)
    return next((seat for seat in before if not draft.evening.is_in(seat)), None)


def expel(draft: Draft, seat: int) -> None:
    draft.make(Expel(seat))
    draft.enter(Verdict(cues=(draft.evening.call("expelled", seat),)))
    draft.firm = True
