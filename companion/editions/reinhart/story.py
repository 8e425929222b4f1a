"""What the story says of Reinhart's guess, Kessler's bluff and chaos."""

from collections.abc import Mapping
from typing import ClassVar

from companion.editions.telling import Account, OwnStory, Sentence
from companion.rules import Game, OwnMove, Trait

from .moves import Choose, Guess, OwnTrait, guesses_left, hits, may_guess


class ReinhartStory(OwnStory):
    marks: ClassVar[Mapping[str, str]] = {
        "bluff": "gun",
        "guess": "look",
        "unmasked": "killed",
        "missed": "look",
    }

    def account(self, move: OwnMove, before: Game, after: Game) -> Account:
        if isinstance(move, Guess):
            return _guess(move, before, after)
        assert isinstance(move, Choose)
        pilot = before.holder(Trait.HUNTED).seat
        chose = Sentence("line_choose", {"hunted": pilot, "target": move.target})
        return Account(
            chose, (Sentence("line_chaos"),), marks={pilot: "shot", move.target: "killed"}
        )

    def gift_mark(self, game: Game, receiver: int) -> str:
        return "bluff" if game.has(receiver, OwnTrait.BLUFFS) else "gun"


def _guess(guess: Guess, before: Game, after: Game) -> Account:
    guesser = before.holder(OwnTrait.GUESSES)
    if not guess.target or not guess.role:
        why = "passed" if may_guess(before, guesser.seat) else "spent" if guesser.in_game else "out"
        return Account(Sentence(f"guess_{why}", {"name": guesser.seat}))
    who, truth = {"name": guesser.seat, "target": guess.target}, before.player(guess.target).role
    if hits(before, guess):
        mark, upshot = "unmasked", [Sentence("guess_hit", who)]
    else:
        miss = "guess_immune" if truth == guess.role else "guess_miss"
        mark, upshot = "missed", [Sentence(miss, who, {"role": truth})]
        if not guesses_left(after):
            upshot.append(Sentence("guess_last"))
    headline = Sentence("line_guess", who, {"role": guess.role})
    return Account(
        headline, upshot=tuple(upshot), marks={guesser.seat: "guess", guess.target: mark}
    )


STORY = ReinhartStory()
