"""The table custom of last words."""

from collections.abc import Sequence

from companion.rules import Expel, Farewell, Shoot
from companion.table.core import Cue, Draft, Evening

from .news import News
from .speech import PlainSpeech


def owed_last_words(evening: Evening) -> int | None:
    """Whom the last move put out, unless that was a punishment, or he has spoken."""
    play, sheet = evening.dealt, evening.dealt.sheet
    spoken = any(said.after == len(sheet.moves) for said in sheet.last_words)
    if not (evening.settings.last_words and sheet.moves) or spoken:
        return None
    move = sheet.moves[-1]
    punished = (sheet.chair(move.seat),) if isinstance(move, Expel | Shoot) else ()
    left = (seat for seat in play.games[-2].seats_in if not evening.is_in(seat))
    return next((seat for seat in left if seat not in (*punished, *play.to_expel)), None)


class LastWords(PlainSpeech, News, frozen=True):
    kind = "last_words"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("last_words", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return evening.settings.timers.last_words

    def begin(self, draft: Draft) -> None:
        super().begin(draft)
        sheet = draft.evening.dealt.sheet
        said = Farewell(len(sheet.moves), sheet.place(self.seat))
        draft.change_sheet(last_words=(*sheet.last_words, said))
