"""How a name sounds, as far as its spelling shows."""

import re
import unicodedata

from rapidfuzz import fuzz

from voicegame.talk.text import plain

_SPELLINGS = (
    ("ph", "f"),
    ("c(?=[eiy])|z", "s"),
    ("ch(?=r)|ck|c(?!h)|q", "k"),
    ("(?<=[^cst])h", ""),
    ("(?:ie|ey|ee)$|y", "i"),
    (r"(.)\1", r"\1"),
    ("(?<=^.[^aeiou])e$", ""),
)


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
