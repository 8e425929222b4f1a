"""The classic edition's rules."""

from collections.abc import Mapping
from typing import ClassVar

from companion.editions.roles import Role
from companion.rules import (
    RULES,
    Announcement,
    Call,
    Edition,
    Ending,
    EndingTest,
    Expel,
    Fate,
    Game,
    IdentityKind,
    Move,
    Part,
    Phase,
    Player,
    RoleKey,
    Shoot,
    Side,
    Sight,
    Speak,
    Talk,
    Trait,
    Vote,
    endings,
)


class Classic(Edition):
    key = "classic"
    sheet_format = 1
    cast: ClassVar[Mapping[RoleKey, Part]] = {
        Role.KESSLER: Part(Side.GESTAPO, (Trait.PRINCIPAL, Trait.VEST, Trait.LIES)),
        Role.GESTAPO: Part(Side.GESTAPO, (Trait.PRINCIPAL,), copies=2),
        Role.CURTIS: Part(Side.RESCUE, (Trait.PRINCIPAL,)),
        Role.RESCUER: Part(Side.RESCUE, (Trait.PRINCIPAL,), copies=2),
        Role.DOCTOR: Part(Side.RESCUE, (Trait.SAVES,)),
        Role.PILOT: Part(Side.RESCUE, (Trait.HUNTED, Trait.VEST, Trait.LIES)),
        Role.CUSTOMER: Part(None, copies=None),
    }
    recognition: ClassVar[tuple[Sight, ...]] = (
        Sight("fellow_agent", by=Role.GESTAPO, of=(Role.GESTAPO,)),
        Sight("kessler", by=Role.GESTAPO, of=(Role.KESSLER,)),
        Sight("shown", by=Role.CURTIS, of=(Role.DOCTOR, Role.PILOT, Role.KESSLER)),
    )
    identity_kind: ClassVar[IdentityKind] = "role"
    saves = 1
    tells_saves = True
    moves: ClassVar[tuple[type[Move], ...]] = (Speak, Talk, Shoot, Vote, Expel, Call)
    rulebook: ClassVar[Mapping[str, str]] = {
        **RULES,
        "false_claim": "only Kessler and the pilot may answer falsely",
        "cannot_arm": (
            "a gun passes only from a principal to an unarmed customer who has not joined the "
            "other side, or from a rescue principal to the unarmed pilot"
        ),
    }
    fates: ClassVar[tuple[Fate, ...]] = (
        Fate.SELF_SAVE,
        Fate.NAMED_DOCTOR,
        Fate.VEST,
        Fate.SAVED,
        Fate.KILLED,
    )
    endings: ClassVar[Mapping[str, EndingTest]] = {
        Ending.LAST_STAND: endings.last_stand,
        Ending.PILOT_KILLED: endings.pilot_killed,
        Ending.PILOT_EXPELLED: endings.pilot_expelled,
        Ending.GESTAPO_OUT: endings.gestapo_out,
        Ending.RESCUE_OUT: endings.rescue_out,
        Ending.PARITY: endings.parity_by_house_rule,
        Ending.BULLETS_OUT: endings.bullets_out,
        Ending.STALEMATE: endings.stalemate,
        Ending.CALLED: endings.called,
    }

    def round_order(self, game: Game) -> tuple[str, ...]:
        if game.round == 1:
            return Phase.TURNS, Phase.RECOGNITION
        return Phase.TURNS, Phase.ANNOUNCEMENT, Phase.VOTE

    @property
    def identities(self) -> tuple[str, ...]:
        return tuple(self.cast)

    def identity(self, player: Player) -> str:
        return player.role

    def side_of(self, identity: str) -> Side | None:
        return self.cast[identity].side

    def may_arm(self, giver: Player, receiver: Player) -> bool:
        if not self.has(giver.role, Trait.PRINCIPAL) or receiver.armed:
            return False
        return receiver.role in (Role.PILOT, Role.CUSTOMER) and receiver.side in (None, giver.side)

    def settle(self, game: Game, shot: Shoot) -> Fate:
        target, doctor = game.player(shot.target), game.holder(Trait.SAVES)
        if target is doctor and shot.save and not game.saves_spent:
            return Fate.SELF_SAVE
        if shot.guess == doctor.seat:
            return Fate.NAMED_DOCTOR
        if target.vest:
            return Fate.VEST
        if doctor.in_game and target is not doctor and shot.save:
            return Fate.SAVED
        return Fate.KILLED

    def spends_save(self, fate: Fate) -> bool:
        return fate is Fate.SELF_SAVE

    def vote_spares(self, game: Game, player: Player) -> bool:
        return player.role == Role.PILOT

    def announcement(self, game: Game) -> Announcement | None:
        return game.announcement_of(game.exits) if len(game.exits) >= 2 else None


CLASSIC: Edition = Classic()
