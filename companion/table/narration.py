"""Between the table and its narrator. Whatever the voice does, play goes on."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from .core import (
    SOUNDS,
    Cue,
    Draft,
    Evening,
    Narrator,
    SecretQuestion,
    Speech,
    left_to_the_box,
    prompted,
    reads_prompt,
    waits_for_moderator,
)
from .failures import log_failure

Result = TypeVar("Result")
_SECONDS_A_CUE = 2.0  # when the narrator cannot say


class Heard(Struct, frozen=True):
    """The lines that everyone at this table has heard in full."""

    evening: int = 0
    lang: str = ""
    people: frozenset[str] = frozenset()
    lines: Mapping[str, float] = field(default_factory=dict)  # each key, and when it ended


def _heard(evening: Evening) -> Heard:
    """A new evening, a new language or one newcomer, and everything is said in full again."""
    heard, lang = evening.part(Heard), evening.settings.lang
    people = frozenset(seat.name or seat.browser or "" for seat in evening.seats) - {""}
    same = (heard.evening, heard.lang) == (evening.number, lang) and people <= heard.people
    return heard if same else Heard(evening.number, lang, people)


def _as_spoken(draft: Draft, cues: Sequence[Cue], heard: Mapping[str, float]) -> tuple[Cue, ...]:
    evening = draft.evening
    if draft.in_full or evening.settings.long_instructions or reads_prompt(evening):
        return tuple(cues)
    return tuple(replace(cue, short=True) if cue.key in heard else cue for cue in cues)


def _safely(act: Callable[[], Result], otherwise: Result) -> Result:
    try:
        return act()
    except Exception as error:
        log_failure("the narrator", error)
        return otherwise


def _prompt(draft: Draft) -> tuple[Cue, ...]:
    """Hand the draft's lines to the moderator, and keep for the box what it still plays."""
    live, cues = draft.evening.live, tuple(draft.cues)
    if lines := tuple(cue for cue in cues if cue.key not in SOUNDS):
        # A word beside the step must not take away a line that he has yet to say.
        unsaid = () if draft.cuts_speech or live.step_began == draft.now else live.prompt
        live.prompt = (*(cue for cue in unsaid if cue not in lines), *lines)
    draft.cues = list(left_to_the_box(cues))
    return tuple(draft.cues)


class Narration:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._prepared: tuple[str, list[str], int] | None = None
        self._ambience = False

    def text(self, cue: Cue, lang: str) -> str:
        return _safely(lambda: self._narrator.text(cue, lang), "")

    def click(self) -> None:
        _safely(self._narrator.click, None)

    def time(self, draft: Draft) -> None:
        """Shorten the lines heard before, work out when all end, and start a held timer then."""
        evening, heard = draft.evening, _heard(draft.evening)
        last, lang = evening.live.speech, evening.settings.lang
        if draft.now < last.firm_until and not prompted(evening):
            draft.cuts_speech = False
        ends = draft.now if draft.cuts_speech else max(draft.now, last.ends)
        whole = {key: end for key, end in heard.lines.items() if end <= ends}  # not broken off
        cues = _as_spoken(draft, draft.cues, whole)
        draft.cues = list(cues)
        if cues:
            ends += self._length(cues, lang)
        if cues or draft.cuts_speech:
            said = {cue.key: ends for cue in cues if cue.key not in SOUNDS}
            draft.keep(replace(heard, lines=said | whole))
            if reads_prompt(evening):
                cues = _prompt(draft)
            else:
                draft.live.prompt = ()
            firm_until = ends if draft.firm else last.firm_until
            draft.live.speech = Speech(last.id + 1, cues, lang, draft.cuts_speech, ends, firm_until)
        if evening.timer and waits_for_moderator(evening):
            evening.timer = evening.timer.held(draft.now)
        elif evening.timer and evening.timer.since is None and not evening.paused:
            evening.timer = replace(evening.timer, since=ends)
        if isinstance(evening.step, SecretQuestion) and evening.live.window.called is None:
            # With eyes open nobody answers before they see the list, so the line's time is spare.
            asked = _as_spoken(draft, evening.step.cues, whole)
            line = self._length(asked, lang) if evening.eyes_closed else 0
            draft.live.window.called = ends - line

    def _length(self, cues: tuple[Cue, ...], lang: str) -> float:
        return _safely(lambda: self._narrator.length(cues, lang), _SECONDS_A_CUE * len(cues))

    def perform(self, draft: Draft) -> None:
        """Make heard what has been saved."""
        _safely(lambda: self._perform(draft), None)

    def _perform(self, draft: Draft) -> None:
        evening, narrator = draft.evening, self._narrator
        settings = evening.settings
        wanted = settings.lang, [seat.name for seat in evening.seats if seat.name], settings.volume
        if wanted != self._prepared:
            narrator.prepare(*wanted)
            self._prepared = wanted
        if draft.cuts_speech:
            narrator.cut()
        if evening.eyes_closed != self._ambience:
            narrator.ambience(not self._ambience)
            self._ambience = not self._ambience
        if draft.cues:
            narrator.say(draft.cues, settings.lang)
