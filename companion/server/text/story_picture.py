"""The picture of a game: a line for each seat, and a column for each beat."""

from msgspec import Struct

from companion.editions import own_story
from companion.rules import Call, Fate, Game, OwnMove, Player, Shoot, Talk, gift

from .story_beats import Beat, Recognition, Silenced, Substitute, Warned

# In the order of the key. Each is a drawing in story/marks.svg.
MARKS = (
    *("look", "talk", "guest", "lie", "gun", "shot"),
    *("vest", "saved", "named", "killed", "out", "vote"),
    *("warned", "silenced", "substitute", "undo", "call", "end"),
)
FATE_MARKS = {
    Fate.SELF_SAVE: "saved",
    Fate.NAMED_DOCTOR: "named",
    Fate.VEST: "vest",
    Fate.SAVED: "saved",
    Fate.KILLED: "killed",
    Fate.BEYOND_HELP: "killed",
    Fate.NO_HELP_LEFT: "killed",
}


class Cell(Struct, frozen=True):
    classes: str
    marks: list[str]
    votes: int


class Column(Struct, frozen=True):
    beat: Beat
    cells: list[Cell]
    mark: str | None  # under the column, for a beat of the whole table


def column(beat: Beat) -> Column:
    marks = _marks(beat)
    against = beat.against
    cells = [
        Cell(_classes(beat, seat), marks.get(seat, []), len(against.get(seat, ())))
        for seat in range(1, len(beat.before.players) + 1)
    ]
    drawn = beat.kind in _all_marks(beat)
    return Column(beat, cells, beat.kind if beat.against or (drawn and not marks) else None)


def marks_used(columns: list[Column]) -> list[str]:
    used = {mark for each in columns for cell in each.cells for mark in cell.marks}
    used |= {each.mark for each in columns if each.mark}
    return [mark for mark in _all_marks(columns[0].beat) if mark in used]


def _all_marks(beat: Beat) -> tuple[str, ...]:
    return *MARKS, *own_story(beat.before.edition).marks


def lied(game: Game, talk: Talk) -> bool:
    return talk.claim not in (None, game.edition.identity(game.player(talk.guest)))


def _marks(beat: Beat) -> dict[int, list[str]]:
    game = beat.before
    marks: dict[int, list[str]] = {}
    match event := beat.event:
        case Recognition():
            marks = {seat: ["look"] for seat in beat.lookers}
        case Talk(host, guest):
            marks = {host: ["talk"], guest: ["lie"] if lied(game, event) else []}
            if given := gift(game, event):
                marks[given.receiver].append(
                    own_story(game.edition).gift_mark(game, given.receiver)
                )
            marks[guest] = marks[guest] or ["guest"]
        case Shoot(shooter, target):
            marks = {shooter: ["shot"], target: [FATE_MARKS[game.edition.settle(game, event)]]}
        case OwnMove() if beat.account:
            marks = {seat: [mark] for seat, mark in beat.account.marks.items()}
        case Call(seat=int(shooter), target=int()):
            marks = {shooter: ["shot"]}
        case Warned(seat) | Silenced(seat) | Substitute(seat):
            marks = {seat: [beat.kind]}
    for seat in beat.left:
        if (seat,) != beat.pair[1:]:
            marks.setdefault(seat, []).append("out")
    return marks


def _classes(beat: Beat, seat: int) -> str:
    was, now = beat.was(seat), beat.now(seat)
    classes = [now.side or "none", f"was-{_state(was)}", f"now-{_state(now)}"]
    if beat.pair and min(beat.pair) <= seat <= max(beat.pair):
        classes.append({min(beat.pair): "top", max(beat.pair): "bottom"}.get(seat, "through"))
    return " ".join(classes)


def _state(player: Player) -> str:
    return "armed" if player.armed else "in" if player.in_game else "out"
