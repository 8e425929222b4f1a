"""The start and the end of a game: setting up, the deal, the story, a new evening."""

from dataclasses import replace

from companion.editions import EDITIONS
from companion.rules import FEWEST_PLAYERS, Sheet, games_at_chairs
from companion.table.core.cues import Cue
from companion.table.core.dating import local_time
from companion.table.core.draft import Draft
from companion.table.core.equipment import lacks
from companion.table.core.evening import Occupant, Play
from companion.table.core.settings import Input, Settings, read_settings
from companion.table.core.step import BETWEEN_GAMES, IN_GAME, Kind
from companion.table.editions import quiet_rounds_cue, steps_of
from companion.table.ports import Finished

from .deal_details import how_to_look, roles_to_deal, seat_only, seats_to_deal
from .dispatch import Refused, Request, SenderKind, confirmed, intent
from .seats.seating import put

SECOND_LOOK_SECONDS = 6
AUDIBLE = 30


@intent("settings", SenderKind.BOX, SenderKind.CONSOLE, needs=("settings",))
def change_settings(draft: Draft, request: Request) -> None:
    evening, old = draft.evening, draft.evening.settings
    new = read_settings(request.args["settings"], old)
    if evening.in_game and replace(new, lang=old.lang, volume=old.volume) != old:
        raise Refused("not_now")
    if evening.in_game and not evening.console_trusted and new.volume < min(old.volume, AUDIBLE):
        raise Refused("forbidden")  # the table must be able to hear what this console does
    if new.moderated and not old.moderated:
        draft.tell(Cue("secrets_given"))
        draft.firm = True
    removed = range(new.players + 1, old.players + 1)
    if any(map(evening.is_taken, removed)):
        raise Refused("seat_in_use")
    to_scan = new.input is Input.PHONES and old.input is not Input.PHONES
    for seat in evening.chairs if to_scan else removed:
        if not evening.is_taken(seat):
            put(draft, seat, Occupant())
    evening.settings = new


@intent(
    "deal",
    SenderKind.CONSOLE,
    during=BETWEEN_GAMES,
    takes=("confirm", "seats", "roles"),
    names_step=True,
)
def deal(draft: Draft, request: Request) -> None:
    evening, again = draft.evening, draft.evening.step.kind is Kind.STORY
    seats = seats_to_deal(evening, request)
    settings = replace(evening.settings, players=len(seats), moderator=evening.settings.moderated)
    left_out = (seat for seat in evening.numbers if seat not in seats)
    empty = [] if "seats" in request.args else [Cue("seat_empty", seat) for seat in left_out]
    # The console lists who plays. The button cannot, so it asks.
    if empty and (len(seats) < FEWEST_PLAYERS or request.by is not SenderKind.BOX):
        draft.cut()
        draft.tell(*empty[:3])
        draft.unconfirmed = True
        return
    missing = lacks(evening, seats)
    question = (
        [*empty, *missing, Cue("deal_seated" if empty else "deal_anyway")]
        if empty or missing
        else []
    )
    if again and request.by is SenderKind.BOX:
        # One stray press of the button must not wipe the story from every screen.
        question = question or [Cue("confirm_again")]
    if question and not confirmed(draft, request, "deal", *question):
        return

    roles = roles_to_deal(draft, request.args.get("roles"), len(seats))
    seat_only(draft, seats)
    seated = [evening.occupant(seat) for seat in seats]
    edition = EDITIONS[settings.edition]
    evening.last_deal = local_time(evening, draft.now, draft.chance.date()).isoformat()
    sheet = Sheet(
        roles=tuple(roles),
        rules=edition.house_rules(settings.rules),
        edition=edition,
        names=tuple(occupant.name for occupant in seated),
        bots=any(occupant.bot for occupant in seated),
        played=evening.last_deal,
        table=settings.table_name,
        friendly=evening.friendly,
        chairs=tuple(seats) if seats[-1] > len(seats) else (),
    )
    evening.play = Play(sheet, games_at_chairs(sheet), settings.moderator)
    draft.change_play(date_guessed=not evening.live.time_told)
    news = [] if again and evening.live.settings_told == settings else _departures(settings)
    draft.change_access(trusted=True, house_key="")
    draft.change_live(settings_told=settings, just_booted=False, confirming=None)
    draft.change_live(loans=(), handovers=(), notices=(), excused=frozenset())
    # Phones that have just shown the story are in hand, and need only a glance.
    quick = again and all(occupant.browser or occupant.bot for occupant in seated)
    draft.cut()
    cues = *news, *how_to_look(evening, seats)
    if settings.deals_paper:
        draft.enter(Kind.ROLES, *cues, seconds=0, ready=tuple(seats))
    else:
        draft.enter(Kind.ROLES, *cues, seconds=SECOND_LOOK_SECONDS if quick else None)


def _departures(settings: Settings) -> list[Cue]:
    standard, cues = Settings(), []
    if settings.players != standard.players:
        cues.append(Cue("house_players", number=settings.players))
    if not settings.moderator:
        cues.append(Cue("house_no_moderator"))
    if settings.timers != standard.timers:
        cues.append(Cue("house_timers"))
    cues += _changed_rules(settings)
    edition = map(Cue, steps_of(EDITIONS[settings.edition]).at_the_deal)
    return [*edition, *([Cue("house_rules"), *cues] if cues else [])]


def _changed_rules(settings: Settings) -> list[Cue]:
    edition, cues = EDITIONS[settings.edition], []
    for key, value in edition.house_rules(settings.rules).departures().items():
        if key != "quiet_rounds":
            cues.append(Cue(steps_of(edition).house_lines.get(key, f"house_{key}")))
        else:
            cues.append(quiet_rounds_cue(value))
    return cues


def reveal(draft: Draft) -> None:
    _keep(draft)
    draft.enter(Kind.STORY, Cue("story"), seconds=None)


@intent("abandon", SenderKind.CONSOLE, during=IN_GAME, names_step=True)
def abandon(draft: Draft, request: Request) -> None:
    _to_lobby(draft, Cue("practice_done" if draft.evening.practising else "abandoned"))


@intent("new_evening", SenderKind.CONSOLE, names_step=True)
def new_evening(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if evening.step.kind is Kind.OVER:  # the table has heard who won
        _keep(draft)
    _to_lobby(draft, Cue("welcome"))
    evening.friendly = False
    evening.number += 1
    evening.seats = tuple(Occupant() for _ in evening.seats)
    draft.change_access(assistant="", assistant_key=draft.chance.token())
    draft.change_live(phones=frozenset(), settings_told=None)


def _to_lobby(draft: Draft, cue: Cue) -> None:
    draft.cut()
    draft.enter(Kind.LOBBY, cue, seconds=None)
    draft.evening.play = None
    draft.change_live(loans=(), handovers=(), just_booted=False)


def _keep(draft: Draft) -> None:
    draft.finished = Finished(draft.evening.dealt.sheet, draft.evening.number)
    draft.evening.friendly = False
