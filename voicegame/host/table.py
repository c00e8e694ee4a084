"""Who is seated, and what makes a name fit to play under."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from voicegame.errors import Problem
from voicegame.host.characters import BOT_NAMES
from voicegame.screen.view import Seat, View
from voicegame.talk.text import plain

MOST_PLAYERS = 8
_LONGEST_NAME = 30
_SPELLINGS = (
    ("ph", "f"),
    ("c(?=[eiy])|z", "s"),
    ("ch(?=r)|ck|c(?!h)|q", "k"),
    ("(?<=[^cst])h", ""),
    ("(?:ie|ey|ee)$|y", "i"),
    (r"(.)\1", r"\1"),
    ("(?<=^.[^aeiou])e$", ""),
)


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Problem("A player's name is empty; give names with commas between them, as in Ann,Bob.")
    if not name.isprintable() or not any(map(str.isalpha, name)) or len(name) > _LONGEST_NAME:
        raise Problem(f"The name {name[:_LONGEST_NAME]!a} cannot be said; use letters, {_LONGEST_NAME} at most.")
    return name


def checked_names(texts: Sequence[str]) -> list[str]:
    names = [checked_name(text) for text in texts]
    for index, name in enumerate(names):
        if plain(name) in map(plain, names[:index]):
            raise Problem(f"The name {name} is given twice; give one of them a nickname.")
    return names


def is_in_latin_letters(name: str) -> bool:
    """Whether an English voice could say it, and an English recogniser write it."""
    return all("LATIN" in unicodedata.name(letter, "") for letter in name if letter.isalpha())


def sound_alike(name: str, other: str) -> bool:
    """Whether a recogniser would confuse them: Ann and Anne, Jon and John, Cathy and Kathy, Tim and Kim."""
    a, b = sound_of(name), sound_of(other)
    return (
        a == b or fuzz.ratio(a, b) >= 85 or (len(a) == len(b) >= 3 and a[1:] == b[1:] and _is_stop(a) and _is_stop(b))
    )


def _is_stop(sound: str) -> bool:
    return sound[0] in "ptkbdg"


def sound_of(name: str) -> str:
    sound = plain(name).replace(" ", "")
    for spelling, said in _SPELLINGS:
        sound = re.sub(spelling, said, sound)
    return sound


@dataclass
class Table:
    players: list[str] = field(default_factory=list)  # clockwise
    bots: list[str] = field(default_factory=list)

    @property
    def people(self) -> list[str]:
        return [name for name in self.players if name not in self.bots]

    def named(self, name: str) -> str | None:
        """The player of that name, whatever its capitals and accents."""
        return next((player for player in self.players if plain(player) == plain(name)), None)

    def add_bots(self, count: int) -> list[str]:
        """Seat up to that many computer players, and return their names."""
        free = [name for name in BOT_NAMES if plain(name) not in map(plain, self.players)]
        names = free[: min(count, MOST_PLAYERS - len(self.players))]
        self.players += names
        self.bots += names
        return names

    def remove(self, name: str) -> None:
        self.players.remove(name)
        self.bots = [bot for bot in self.bots if bot != name]

    def view(self, text: str, commands: tuple[str, ...] = ()) -> View:
        seats = tuple(Seat(name, "computer" if name in self.bots else "") for name in self.players)
        return View(main=text, main_label=text, seats=seats, commands=commands)
