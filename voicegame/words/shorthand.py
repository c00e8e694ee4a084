"""What is written short and said in full: "St. Ives", "fish n chips", "Rocky II" and "Henry VIII"."""

import re

from voicegame.words.numbers import cardinal, ordinal

_BEFORE_A_NAME = {
    "st": "saint",
    "mt": "mount",
    "ft": "fort",
    "mr": "mister",
    "mrs": "missus",
    "dr": "doctor",
    "prof": "professor",
    "capt": "captain",
    "sgt": "sergeant",
}
_AFTER_A_NAME = {
    "st": "street",
    "rd": "road",
    "ave": "avenue",
    "dr": "drive",
    "mt": "mountain",
    "mts": "mountains",
    "jr": "junior",
    "sr": "senior",
    "bros": "brothers",
    "vs": "versus",
}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(1, 40)}
_TITLES = frozenset(("king", "queen", "pope", "tsar", "czar", "emperor", "empress", "pharaoh", "prince", "sultan"))
_RULERS = frozenset(
    (
        *("alexander", "alfonso", "amenhotep", "benedict", "catherine", "charles", "cleopatra", "constantine"),
        *("darius", "david", "edward", "elizabeth", "ferdinand", "francis", "frederick", "george", "gregory"),
        *("harold", "henry", "isabella", "ivan", "james", "john", "leo", "leopold", "louis", "mary", "napoleon"),
        *("nicholas", "paul", "peter", "philip", "pius", "ptolemy", "rameses", "ramesses", "ramses", "richard"),
        *("robert", "thutmose", "wilhelm", "william", "xerxes"),
    )
)
# After other words, I and X are no numbers: "Mother May I", "Planet X".
_COUNTED = frozenset(("part", "episode", "war", "volume", "chapter", "book", "act", "phase", "type", "mark", "apollo"))
_RULERS_NUMBERS = {" ".join(ordinal(number)): " ".join(cardinal(number)) for number in _ROMAN.values()}
_SAID_TWO_WAYS = re.compile(
    rf"(?<= )the (?P<place>{'|'.join(_RULERS_NUMBERS)})\b|(?P<scale>hundred|thousand) and\b",
)

ABBREVIATIONS = frozenset((*_BEFORE_A_NAME, *_AFTER_A_NAME))
NUMERALS = frozenset(_ROMAN)
# A text with none of these words is said as it is written, and in one way only.
SHORTHAND = frozenset((*ABBREVIATIONS, *NUMERALS, *_RULERS_NUMBERS, "n", "the", "hundred", "thousand"))


def in_full(words: list[str]) -> list[str]:
    """Takes a text's lower-case words and gives those that are said for them."""
    return [
        said
        for at, word in enumerate(words)
        for said in (said_for(words[:at], word, words[at + 1 :]) if word in SHORTHAND else [word])
    ]


def said_one_way(words: list[str]) -> list[str]:
    """Takes spoken words and drops what people vary: "Olaf the Second" is Olaf II, "a hundred and one" is 101."""
    return _SAID_TWO_WAYS.sub(lambda found: found["scale"] or _RULERS_NUMBERS[found["place"]], " ".join(words)).split()


def counts_what_follows(word: str) -> bool:
    """Whether a lone I, V or X after this lower-case word may be a number."""
    return word in _RULERS or word in _COUNTED


def said_for(before: list[str], word: str, after: list[str]) -> list[str]:
    """What is said for a lower-case word between these others."""
    if after and word in _BEFORE_A_NAME and after != ["congo"]:  # the DR Congo is no doctor
        return [_BEFORE_A_NAME[word]]
    if not before or len(before[-1]) == 1 or before[-1] == "the":  # "S U V" and "C N N" are spelled out
        return [word]
    if word == "n" and after:
        return ["and"]
    if word in _RULERS_NUMBERS and before[-1] in _RULERS and not after:  # "Henry 8th"
        return ["the", word]
    if word in _ROMAN:
        return _numeral(before, word, after)
    return [_AFTER_A_NAME.get(word, word)]


def _numeral(before: list[str], word: str, after: list[str]) -> list[str]:
    is_letter = len(word) == 1
    ends_a_name = not is_letter or not after or after[0] in ("of", "part", "the")
    if ends_a_name and (before[-1] in _RULERS or (before[0] in _TITLES and len(before) > 1)):
        return ["the", *ordinal(_ROMAN[word])]
    if not is_letter or before[-1] in _COUNTED or (word == "v" and ends_a_name and len(before[-1]) > 2):
        return cardinal(_ROMAN[word])
    return ["versus"] if word == "v" and after else [word]
