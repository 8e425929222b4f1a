"""Tying each number pad to its seat: "seat three, press a key"."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.table.core import (
    MODERATOR,
    Cue,
    Draft,
    Evening,
    Lobby,
    Request,
    SenderKind,
    Stage,
    Step,
    intent,
    step_intent,
)

PAD_SECONDS = 20  # a seat with no pad is passed over


@intent(
    "bind_pads", SenderKind.BOX, SenderKind.CONSOLE, during=Stage.BETWEEN_GAMES, names_step=True
)
def bind_pads(draft: Draft, request: Request) -> None:
    draft.cut()
    draft.evening.play = None
    draft.enter(PadCall(seat=1, pads_before=draft.evening.pads))


class PadCall(Step, frozen=True, kw_only=True):
    kind = "pads"
    stage = Stage.SETTING_UP
    shows_clock = True

    seat: int | None  # the moderator is called last
    pads_before: tuple[tuple[str, int], ...] = ()  # what Cancel restores
    tied: tuple[str, ...] = ()

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("pad_press", self.seat) if self.seat else Cue("pad_press_moderator")]

    def seconds(self, evening: Evening) -> float:
        return PAD_SECONDS

    def end(self, draft: Draft) -> None:
        """A seat that is passed over has no pad, whatever it had before."""
        seat = self.seat or MODERATOR
        draft.evening.pads = tuple(pair for pair in draft.evening.pads if pair[1] != seat)
        self._call_next(draft)

    @step_intent("pad_key", SenderKind.BOX, needs=("pad",))
    def key(self, draft: Draft, request: Request) -> None:
        if (pad := request.args["pad"].text()) not in self.tied:
            tie(draft, pad, self.seat or MODERATOR)
            draft.cut()
            self._call_next(draft, pad)

    @step_intent("finish_pads", SenderKind.CONSOLE, names_step=False)
    def finish(self, draft: Draft, request: Request) -> None:
        """The seats that were not reached keep the pads that they had."""
        draft.cut()
        draft.enter(Lobby(cues=(Cue("pads_done"),)))

    @step_intent("cancel_pads", SenderKind.CONSOLE, names_step=False)
    def cancel(self, draft: Draft, request: Request) -> None:
        draft.evening.pads = self.pads_before
        draft.cut()
        draft.enter(Lobby(cues=(Cue("pads_cancelled"),)))

    def _call_next(self, draft: Draft, *tied: str) -> None:
        if self.seat:
            seat = self.seat + 1 if self.seat + 1 in draft.evening.numbers else None
            draft.enter(replace(self, seat=seat, tied=(*self.tied, *tied)))
        else:
            draft.enter(Lobby(cues=(Cue("pads_done"),)))


def tie(draft: Draft, pad: str, seat: int) -> None:
    others = (pair for pair in draft.evening.pads if pair[0] != pad and pair[1] != seat)
    draft.evening.pads = (*others, (pad, seat))
