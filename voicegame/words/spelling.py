"""Letters and spellings: what a word starts and ends with, and when two spellings are one."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice, product

from voicegame.words.numbers import spoken_digits, ways_to_say
from voicegame.words.shorthand import SHORTHAND, in_full, said_one_way

# Letters that Unicode does not take apart into a plain letter and an accent, and signs that are said.
_SPELLED_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "&": " and ", "+": " plus "}
    | dict.fromkeys("'’‘`´ʻʼ", "")
)
_NUMBER = re.compile(r"([0-9]+(?:,[0-9]{3})*)(st\b|nd\b|rd\b|th\b|s\b)?")
_SQUEEZED_AND = re.compile(r"['’‘]n['’]")  # rock'n'roll
_WORD = re.compile(r"[a-z]+")
# The A of "a cappella" and "A minor" is no article.
_ARTICLE = re.compile(r"(?i:the|an|a(?!\s+(?:cap+el+a|la\s|and\s|&|tempo$|major$|minor$|line\s)))\s+(?=\S)")
# Only what cannot be heard. Other vowels and doubled consonants can: "tiger" is not Tigger, nor "butter" a boater.
_SAME_SOUNDS = {
    "ph": "f",
    "c(?=[eiy])": "s",
    "c(?!h)|q(?!u)": "k",
    "(?<=[^aeiou])(y|ie|ee|ey)$": "i",
    "(?<=[^aeiou])y(?=[^aeiou])": "i",
    "^ee(?=[^aeiou][aeiou])": "e",
    "(?<=[aeiou])h$": "",
}
_MOST_WAYS = 32
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_EDGES = " .,;:!?\"“”„«»'‘’()[]{}<>*_-–—…¿¡/\\|=#~"


def first_letter(word: str) -> str:
    """A to Z, past any article, accents dropped and numbers as spoken. Empty if the word has no letter."""
    return key(bare(word))[:1].upper()


def last_letter(word: str) -> str:
    """A to Z, accents dropped and numbers as spoken, so "Henry VIII" ends in H. Empty if the word has no letter."""
    return "".join(plain_words(word))[-1:].upper()


@lru_cache(maxsize=8192)
def spelled_sound(word: str) -> str:
    """What spellings share that are said the same, as far as letters tell: "Eevee" and "Evie"."""
    sound = key(word)
    for letters, said in _SAME_SOUNDS.items():
        sound = re.sub(letters, said, sound)
    return sound


def printable(text: str) -> str:
    """The text on one line with single spaces, and without control or invisible characters."""
    if not text.isprintable():
        text = "".join(c for c in " ".join(text.split()) if c.isprintable())
    return " ".join(text.split())


def bare(text: str) -> str:
    """The answer in a text: no leading article, and no punctuation around it."""
    text = printable(text).strip(_EDGES)
    article = _ARTICLE.match(text)
    return text[article.end() :].strip(_EDGES) if article else text


def plain_words(text: str) -> list[str]:
    """The words of a text in the letters a to z, with numbers and abbreviations as they are spoken."""
    text = text.casefold()
    if text.isascii() and text.isalpha():
        return [text]
    text = _SQUEEZED_AND.sub(" and ", text).translate(_SPELLED_OUT)
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).lower()
    words = _WORD.findall(_NUMBER.sub(_spoken_number, text))
    return words if SHORTHAND.isdisjoint(words) else in_full(words)


def key(text: str) -> str:
    """What spellings share that differ only in case, accents, spaces, punctuation, abbreviations or numerals."""
    words = text.lower().replace("-", " ").replace("'s", "s").split()
    letters = "".join(words)
    if letters.isalpha() and letters.isascii() and SHORTHAND.isdisjoint(words):
        return letters  # most of the lists' words, which must load fast
    words = plain_words(text)
    return "".join(words if SHORTHAND.isdisjoint(words) else said_one_way(words))


def number_keys(text: str) -> set[str]:
    """The keys of a text with its digits said in every way. Empty if it has no digits."""
    keys: set[str] = set()
    for written in {text, _DECIMAL_POINT.sub(" point ", text)} if _NUMBER.search(text) else ():
        pieces = _NUMBER.split(written.casefold())  # text, digits, ending, text, ...
        numbers = [ways_to_say(digits, end or "") for digits, end in zip(pieces[1::3], pieces[2::3], strict=True)]
        for said in islice(product(*numbers), _MOST_WAYS):
            keys.add(key(" ".join(f"{a} {b}" for a, b in zip(pieces[::3], (*said, ""), strict=True))))
    return keys


def _spoken_number(match: re.Match[str]) -> str:
    return f" {' '.join(spoken_digits(match[1], match[2] or ''))} "
