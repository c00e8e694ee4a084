"""The names, games and computer players that a sentence mentions, each with the part that it has there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voicegame.talk.name_words import AGAINST, Piece
from voicegame.talk.roles import SLOTS, Chances, Role, roles_in
from voicegame.talk.sentences import words_of
from voicegame.words.numbers import read_number

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

# A role with less probability than the first is talk, and one with less than the second is asked about.
LIKELY, SURE = 0.4, 0.8


@dataclass(frozen=True, eq=False)
class Mention:
    piece: Piece
    chances: Chances
    before: tuple[str, ...]  # the words since the previous mention
    after: tuple[str, ...]  # and those up to the next

    def chance(self, *roles: Role) -> float:
        return sum(self.chances[role] for role in roles)

    @property
    def role(self) -> Role:
        """The likeliest one but talk."""
        return max((role for role in Role if role is not Role.TALK), key=self.chance)

    @property
    def is_team(self) -> bool:
        """Whether it is worded as a team's name: "the Robins", "Team Red", "boys against girls"."""
        is_a_side = not self.piece.is_known and not AGAINST.isdisjoint((*self.before[-1:], *self.after[:1]))
        is_several = self.piece.word.endswith("s") and (self.before[-1:] == ("the",) or is_a_side)
        return is_several or "team" in self.piece.word.split()

    @property
    def number(self) -> float | None:
        """As in "three robots" and "two more robots"."""
        return next(filter(None, map(read_number, self.before[-2:])), None)


def mentions_in(pieces: Sequence[Piece], sentences: "SentenceModel | None") -> list[Mention]:
    masked = " ".join(piece.slot or ("and" if piece.word == "and" else piece.written) for piece in pieces)
    words = words_of(masked.replace(" 's", "'s"))
    edges = [-1, *(at for at, word in enumerate(words) if word in SLOTS), len(words)]
    chances = roles_in(words, sentences)
    return [
        Mention(piece, chances[at], tuple(words[last + 1 : at]), tuple(words[at + 1 : following]))
        for piece, last, at, following in zip(
            (piece for piece in pieces if piece.slot), edges, edges[1:], edges[2:], strict=False
        )
    ]
