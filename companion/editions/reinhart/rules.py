"""The Reinhart edition's rules: the classic ones, but for what stands here."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from companion.editions.classic.rules import Classic
from companion.editions.roles import Role
from companion.rules import (
    NO_SIDE,
    Announcement,
    Counts,
    Edition,
    Ending,
    EndingTest,
    Fate,
    Game,
    Move,
    Part,
    Phase,
    Player,
    RoleKey,
    Shoot,
    Side,
    Sight,
    Trait,
    endings,
)

from .moves import Choose, Guess, OwnPhase, OwnTrait, guesses, guesses_left, hits


class GuessMemory(Struct, frozen=True):
    round: int
    target: int | None
    role: RoleKey | None
    hit: bool


class OwnKnowledge(Struct, frozen=True):
    bluffed: bool  # whether this player has spent his bluff
    guesses: tuple[GuessMemory, ...] = ()  # these two are the guesser's alone
    guesses_left: int | None = None


def _chaos(game: Game, move: Move) -> Side | None:
    if not isinstance(move, Choose):
        return None
    [spared] = (seat for seat in game.seats_in if not game.has(seat, Trait.HUNTED))
    return game.player(spared).side


class Reinhart(Classic):
    key = "reinhart"
    sheet_format = 2
    cast: ClassVar[Mapping[RoleKey, Part]] = {
        Role.KESSLER: Part(
            Side.GESTAPO, (Trait.PRINCIPAL, Trait.VEST, Trait.LIES, OwnTrait.BLUFFS)
        ),
        Role.REINHART: Part(Side.GESTAPO, (Trait.PRINCIPAL, OwnTrait.GUESSES)),
        Role.GESTAPO: Part(Side.GESTAPO, (Trait.PRINCIPAL,)),
        **{role: part for role, part in Classic.cast.items() if part.side is not Side.GESTAPO},
    }
    recognition = (
        Sight("fellow_agent", by=Role.REINHART, of=(Role.GESTAPO,)),
        Sight("kessler", by=Role.REINHART, of=(Role.KESSLER,)),
        Sight("reinhart", by=Role.GESTAPO, of=(Role.REINHART,)),
        *(sight for sight in Classic.recognition if sight.key != "fellow_agent"),
    )
    identity_kind = "side"
    saves = 2
    tells_saves = False  # their number would tell the doctor of vests and guesses
    lacks_house_rules = ("parity", "doctor_counts")
    moves = (*Classic.moves, Guess, Choose)
    rulebook: ClassVar[Mapping[str, str]] = {
        **Classic.rulebook,
        "guess_due": "the round's turns are over, and the guess or a pass is next",
        "choose_due": "three are left, and the pilot's choice is next",
        "no_guess_due": "a guess comes once, after the turns of a round that had no shot",
        "no_choice_due": "the pilot chooses only in chaos",
        "guess_spent": "the guess must be a pass when Reinhart is out or his power is spent",
        "half_a_guess": "a guess names both a player and a role, or neither",
        "cannot_arm": (
            f"{Classic.rulebook['cannot_arm']}; to each once, and once from a rescue principal "
            "to Kessler as a bluff"
        ),
    }
    interruptions = (*Classic.interruptions, OwnPhase.GUESS)
    fates = (
        Fate.VEST,
        Fate.BEYOND_HELP,
        Fate.NO_HELP_LEFT,
        Fate.NAMED_DOCTOR,
        Fate.SAVED,
        Fate.KILLED,
    )
    endings: ClassVar[Mapping[str, EndingTest]] = {
        "chaos": _chaos,
        Ending.LAST_STAND: endings.last_stand,
        Ending.PILOT_KILLED: endings.pilot_killed,
        Ending.PILOT_EXPELLED: endings.pilot_expelled,
        Ending.GESTAPO_OUT: endings.gestapo_out,
        Ending.RESCUE_OUT: endings.rescue_out,
        Ending.PARITY: endings.parity,
        Ending.STALEMATE: endings.stalemate,
        Ending.CALLED: endings.called,
    }

    def round_order(self, game: Game) -> tuple[str, ...]:
        if game.round == 1:
            return super().round_order(game)
        emergency_night = () if game.shots else (OwnPhase.GUESS, Phase.VOTE)
        return Phase.TURNS, *emergency_night, Phase.ANNOUNCEMENT

    def interruption(self, game: Game) -> str | None:
        sides = sorted(self.identity(game.player(seat)) for seat in game.seats_in)
        last_three = sides == [Side.GESTAPO, Side.RESCUE, Side.RESCUE]
        return OwnPhase.CHOOSE if last_three and game.holder(Trait.HUNTED).in_game else None

    @property
    def identities(self) -> tuple[str, ...]:
        return Side.RESCUE, Side.GESTAPO, NO_SIDE

    def identity(self, player: Player) -> str:
        return player.side or NO_SIDE

    def side_of(self, identity: str) -> Side | None:
        return None if identity == NO_SIDE else Side(identity)

    def may_arm(self, giver: Player, receiver: Player) -> bool:
        if receiver.given_gun:
            return False
        if self.has(receiver.role, OwnTrait.BLUFFS):
            return self.has(giver.role, Trait.PRINCIPAL) and giver.side is Side.RESCUE
        return super().may_arm(giver, receiver)

    def gun_moves(self, receiver: Player) -> bool:
        return not self.has(receiver.role, OwnTrait.BLUFFS)

    def own_knowledge(self, game: Game, seat: int) -> OwnKnowledge:
        if not game.has(seat, OwnTrait.GUESSES):
            return OwnKnowledge(game.player(seat).given_gun and game.has(seat, OwnTrait.BLUFFS))
        made = (GuessMemory(when, g.target, g.role, hits(game, g)) for when, g in guesses(game))
        return OwnKnowledge(False, tuple(made), guesses_left(game))

    def settle(self, game: Game, shot: Shoot) -> Fate:
        target, doctor = game.player(shot.target), game.holder(Trait.SAVES)
        if target.vest:
            return Fate.VEST
        if target.role in (Role.KESSLER, Role.PILOT) or target.shot_at:
            return Fate.BEYOND_HELP
        if not doctor.in_game or game.saves_spent >= self.saves:
            return Fate.NO_HELP_LEFT
        if shot.guess == doctor.seat:
            return Fate.NAMED_DOCTOR
        return Fate.SAVED if shot.save else Fate.KILLED

    def spends_save(self, fate: Fate) -> bool:
        return fate in (Fate.NAMED_DOCTOR, Fate.SAVED)

    def vote_spares(self, game: Game, player: Player) -> bool:
        return super().vote_spares(game, player) and not game.spared_by_vote

    def announcement(self, game: Game) -> Announcement | None:
        told = {seat for earlier in game.announced for seat in earlier.seats}
        gone = [p.seat for p in game.players if not p.in_game and p.seat not in told]
        counts = Counts(game.all_shots, len(game.talks), game.owner_guns)
        return game.announcement_of(gone, counts) if len(gone) >= 2 else None


REINHART: Edition = Reinhart()
