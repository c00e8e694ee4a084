"""The part that each name, game and computer player has in a sentence: who joins, who leaves, which game is wanted.

A sentence comes here masked, as in "it's {name} not {name}". A plain introduction is known by its template. In any
other sentence each slot in turn is put to the head `roles`, which does without the sentence model if it must.
"""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache
from itertools import dropwhile
from typing import TYPE_CHECKING

import numpy as np

from voicegame.talk.fillers import SECOND_THOUGHTS, is_hesitation, without_fillers
from voicegame.talk.head import Head
from voicegame.talk.sentences import words_of
from voicegame.talk.text import expand
from voicegame.words.numbers import read_number

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

NAME, GAME, ROBOT, TEAMS = SLOTS = "{name}", "{game}", "{robot}", "{teams}"


class Role(StrEnum):
    TALK = auto()  # only mentioned: "Dave, pass the crisps"
    NAMED = auto()  # "I'm Ann"
    LISTED = auto()  # nothing but its place says that this is a player: "Ann, then Bob"
    ADDED = auto()  # "Dave wants to play too"
    TEAMED = auto()  # a team, or one of its members: "Ann and Bob are the Robins"
    RIGHT = auto()  # "no, Rob"
    RETHOUGHT = auto()  # "sorry, it's Rob", which is a correction only if there is a name like it
    WRONG = auto()  # Bob, in "it's Rob, not Bob"
    LEAVING = auto()
    WANTED = auto()  # this and the rest are said of a game, or of playing in teams
    REFUSED = auto()
    ASKED = auto()  # "what's Wild Race?"
    TAUGHT = auto()  # "how do you play Wild Race?"


Chances = dict[Role, float]

_INTRODUCING = "(I'm|I am|we're|we are|my name is|my name's|call me|this is)"
_PLAIN = {
    tuple(words_of(phrase)): role
    for template, role in (
        (f"[it's] {NAME}", Role.LISTED),
        (f"{_INTRODUCING} {NAME} [[and] {_INTRODUCING} {NAME}]", Role.NAMED),
        (f"add {NAME}|{NAME} (wants|want) to (play|join)|add (a|two) {ROBOT}", Role.ADDED),
        (f"remove {NAME}", Role.LEAVING),
        (f"no [it's] {NAME}|[no] I said {NAME}", Role.RIGHT),
    )
    for phrase in expand(template)
}
_LIST_OF_NAMES = re.compile(rf"{NAME}(?:(?: and)? {NAME})+")


def roles_in(words: Sequence[str], sentences: "SentenceModel | None") -> dict[int, Chances]:
    """For each slot, by its place among the words, the probability of each role."""
    places = [at for at, word in enumerate(words) if word in SLOTS]
    if role := _plain_role(_with_lists_as_one(words)):
        return {at: dict.fromkeys(Role, 0.0) | {role: 1.0} for at in places}
    chances = {at: _chances(about_slot(words, at), sentences) for at in places}
    if tuple(words[-3:]) == (NAME, "and", NAME):  # nothing else is said of the last, so it goes with the one before
        chances[places[-1]] = chances[places[-2]]
    return chances


def _plain_role(words: tuple[str, ...]) -> Role | None:
    """Fillers are passed over unless they make a correction. By a bare name only "um" is, and not "come on"."""
    words = tuple("two" if read_number(word) else word for word in words)
    roles = (_PLAIN.get(tuple(rest)) for rest in without_fillers(words) if SECOND_THOUGHTS.isdisjoint(words))
    unhesitating = tuple(dropwhile(is_hesitation, words))
    return _PLAIN.get(unhesitating) or next((role for role in roles if role and role is not Role.LISTED), None)


def about_slot(words: Sequence[str], at: int) -> tuple[str, ...]:
    """The words as the head reads them, with that slot marked: `{this_name}`, `{this_game}` and so on."""
    return _with_lists_as_one([*words[:at], words[at].replace("{", "{this_"), *words[at + 1 :]])


def _with_lists_as_one(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(_LIST_OF_NAMES.sub(NAME, " ".join(words)).split())


def _chances(words: tuple[str, ...], sentences: "SentenceModel | None") -> Chances:
    head = _head()
    if sentences is None:
        chances = head.probabilities(np.zeros(head.embedding_size, np.float32), words)
    else:
        chances = sentences.about_word(head, words)
    return {Role(label): chance for label, chance in chances.items()}


@cache
def _head() -> Head:
    return Head.load("roles")
