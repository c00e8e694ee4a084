"""Which listed words a misspelling may stand for."""

import re
from bisect import bisect_left
from collections.abc import Set
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegame.words.plurals import plurals, singulars

_SHORTEST = 4
_MOST_CANDIDATES = 16
# First letters that people mix up because they can sound alike: "selery", "fesant", "nife", "rench".
_ALIKE_STARTS = ("ckq", "cs", "fp", "gj", "nk", "ng", "rw", "hw", "xz", "ae", "ei", "ao", "ou", "uy")
_SOUND_RULES = tuple(
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("^[kg]n", "n"),
        ("^wr|rh", "r"),
        ("wh", "w"),
        ("^x|z|s?c(?=[eiy])", "s"),
        ("x", "ks"),
        ("qu", "kw"),
        ("t?ch(?![lr])", "C"),
        ("ch|c|q", "k"),
        ("gh(?=[aeiou])", "g"),
        ("d?g(?=[eiy])", "j"),
        ("ee|ea|ie|ey$|(?<=.)y", "i"),
        ("oo", "u"),
        ("le$", "el"),
        ("[aeo]r$", "a"),
        (r"(.)\1+", r"\1"),
    )
)


class Speller:
    def __init__(self, keys: Set[str]) -> None:
        self._keys = keys
        self._by_letter: dict[str, list[str]] = {}  # sorted when a typo first needs it, to load fast

    def near(self, typo: str) -> dict[str, float]:
        """The keys, and plurals of keys, that are close enough to be meant, each with its distance."""
        if len(typo) < _SHORTEST:
            return {}
        close = self._close(typo)
        for singular in singulars(typo)[-1:]:
            close += [plurals(word)[0] for word in self._close(singular) if not word.endswith("s")]
        nearest = sorted(set(close), key=lambda word: (OSA.distance(typo, word), word))[:_MOST_CANDIDATES]
        distances = {word: _distance(typo, word) for word in nearest}
        return {word: far for word, far in distances.items() if far <= _allowance(typo, word)}

    def _close(self, typo: str) -> list[str]:
        others = {letter for group in _ALIKE_STARTS if typo[0] in group for letter in group} - {typo[0]}
        starts = {typo[0], *(other + second for other in others for second in typo[:3] + "hu")}
        edits = 2 if len(typo) < 6 else 3
        close = []
        for start in sorted(starts):
            keys = self._starting_with(start)
            close += [hit[0] for hit in process.extract(typo, keys, scorer=OSA.distance, score_cutoff=edits, limit=8)]
        slips = [typo[1] + typo[0] + typo[2:]]
        if len(typo) >= 6:
            slips += [typo[1:], *(letter + rest for letter in ascii_lowercase for rest in (typo, typo[1:]))]
        return close + [slip for slip in slips if slip in self._keys]

    def _starting_with(self, start: str) -> list[str]:
        letter = start[0]
        if letter not in self._by_letter:
            self._by_letter[letter] = sorted(word for word in self._keys if word[0] == letter)
        keys = self._by_letter[letter]
        return keys[bisect_left(keys, start) : bisect_left(keys, start + "~")]


def _distance(typo: str, word: str) -> float:
    """Slips of the finger count one each. A spelling by ear counts less."""
    heard, meant = _by_ear(typo), _by_ear(word)
    slips, by_ear = OSA.distance(typo, word), OSA.distance(heard, meant)
    costs = [slips, 0.5 + by_ear]
    if len(word) >= 6 and _without_vowels(heard) == _without_vowels(meant):
        costs.append(0.5 + 0.4 * by_ear)
    if slips == 2 and sorted(typo) == sorted(word):
        costs.append(1.2)  # one letter out of place, as in "tounge"
    return min(costs) + (0.25 if heard[0] != meant[0] and len(word) >= 6 else 0)


def _allowance(typo: str, word: str) -> float:
    shorter = min(len(typo), len(word))
    return 0.5 if shorter < 4 else 1 if shorter < 6 else 1.3 if shorter < 8 else 1.7 if shorter < 10 else 2


@lru_cache(maxsize=256)
def _by_ear(word: str) -> str:
    for spelling, sound in _SOUND_RULES:
        word = spelling.sub(sound, word)
    return word


def _without_vowels(word: str) -> str:
    return re.sub("[aeiou]+", ".", word.removesuffix("e"))
