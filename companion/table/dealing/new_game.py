"""The deal, and what the table is told with it."""

from msgspec.structs import replace

from companion.rules import FEWEST_PLAYERS, Sheet, games_at_chairs
from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Play,
    Refused,
    Request,
    SenderKind,
    Settings,
    Stage,
    confirmed,
    edition_of,
    first_few,
    intent,
    local_time,
    quiet_rounds_cue,
)
from companion.table.lending import Loans
from companion.table.seating import Handovers
from companion.table.steps import Roles, Story

from .lineup import how_to_look, lacks, roles_to_deal, seat_only, seats_to_deal
from .trial import Trial, is_trial


@intent(
    "deal",
    SenderKind.CONSOLE,
    during=Stage.BETWEEN_GAMES,
    takes=("confirm", "seats", "roles"),
    names_step=True,
)
def deal(draft: Draft, request: Request) -> None:
    evening, again = draft.evening, isinstance(draft.evening.step, Story)
    if request.by is SenderKind.BOX and draft.live.conditions.get("upkeep"):
        draft.cut()
        draft.tell(Cue("box_upkeep"))  # a button has no screen on which to be refused
        draft.unconfirmed = True
        return
    seats = seats_to_deal(evening, request)
    if not _agreed(draft, request, seats):
        return
    roles = roles_to_deal(draft, request.args.get("roles"), len(seats))
    seat_only(draft, seats)
    seated = [evening.occupant(seat) for seat in seats]
    edition, settings = edition_of(evening).rules, evening.settings
    evening.last_deal = local_time(evening, draft.now, draft.chance.date()).isoformat()
    sheet = Sheet(
        edition,
        tuple(roles),
        rules=edition.house_rules(settings.rules),
        names=tuple(occupant.name for occupant in seated),
        bots=any(occupant.bot for occupant in seated),
        played=evening.last_deal,
        table=settings.table_name,
        friendly=evening.friendly,
        trial=is_trial(evening),
        chairs=tuple(seats) if seats[-1] > len(seats) else (),
    )
    begin_game(draft, sheet, date_guessed=not draft.live.time_told)
    draft.keep(Trial())
    draft.change_access(trusted=True, house_key="")
    told = settings, len(seats)
    news = [] if again and draft.live.settings_told == told else _departures(evening, len(seats))
    draft.live.settings_told, draft.live.confirming = told, None
    draft.cut()
    cues = *news, *how_to_look(evening, seats)
    draft.enter(Roles(cues=cues, ready=tuple(seats) if settings.deals_paper else ()))


def begin_game(draft: Draft, sheet: Sheet, **facts: bool) -> None:
    """Nothing of the lobby, or of the last game, carries over."""
    evening = draft.evening
    if draft.live.conditions.get("upkeep"):  # which could undo the game, or cut its phones off
        raise Refused("upkeep")
    evening.play = replace(Play(sheet, games_at_chairs(sheet), evening.moderated), **facts)
    draft.keep(Loans(), Handovers())
    draft.change_links(evening.chairs, excused=False)
    draft.live.notices, draft.live.just_booted = (), False


def _agreed(draft: Draft, request: Request, seats: list[int]) -> bool:
    """The console lists who plays. The button cannot, so the box asks aloud."""
    evening, by_button = draft.evening, request.by is SenderKind.BOX
    empty = [] if "seats" in request.args else [s for s in evening.numbers if s not in seats]
    if empty and (len(seats) < FEWEST_PLAYERS or not by_button):
        draft.cut()
        draft.tell(*first_few("seat_empty", empty))
        draft.unconfirmed = True
        return False
    question = [*(Cue("seat_empty", seat) for seat in empty), *lacks(evening, seats)]
    if question:
        question.append(Cue("deal_seated" if empty else "deal_anyway"))
    elif by_button and isinstance(evening.step, Story):
        # One stray press of the button must not wipe the story from every screen.
        question.append(Cue("confirm_again"))
    return not question or confirmed(draft, request, "deal", *question)


def _departures(evening: Evening, players: int) -> list[Cue]:
    """How this game differs from the standard one."""
    edition, settings, standard, cues = edition_of(evening), evening.settings, Settings(), []
    if players != standard.players:
        cues.append(Cue("house_players", number=players))
    if not settings.moderated:
        cues.append(Cue("house_no_moderator"))
    if settings.timers != standard.timers:
        cues.append(Cue("house_timers"))
    for key, value in edition.rules.house_rules(settings.rules).departures().items():
        cues.append(
            quiet_rounds_cue(value) if key == "quiet_rounds" else edition.cue(f"house_{key}")
        )
    cues += (Cue(f"house_{custom}") for custom in settings.customs)
    return [*map(Cue, edition.at_the_deal), *([Cue("house_rules"), *cues] if cues else [])]
