"""An expectation's phrases, indexed by how they begin."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from voicegame.hearing.heard import Expectation

_NOT_A_LETTER = re.compile(r"[\W_]+")
_AFTER_EVERY_LETTER = "\U0010ffff"
_MOST_WORDS_OF_AN_ANSWER = 3


def letters(text: str) -> str:
    """Without case, accents, spaces or punctuation, none of which can be heard: "Star fish!" is "starfish"."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text.casefold()))


class Shares:
    """How likely each of some keys is."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        self._shares = shares
        self._keys = sorted(shares)
        self._running = [0.0, *accumulate(shares[key] for key in self._keys)]

    def share(self, key: str) -> float:
        return self._shares.get(key, 0.0)

    def share_beginning(self, prefix: str) -> float:
        """How likely a key is that begins so, or is just that."""
        first, last = self._beginning(prefix)
        return self._running[last] - self._running[first]

    def _beginning(self, prefix: str) -> tuple[int, int]:
        first = bisect_left(self._keys, prefix)
        if first == len(self._keys) or not self._keys[first].startswith(prefix):
            return first, first
        return first, bisect_left(self._keys, prefix + _AFTER_EVERY_LETTER, first)


class Phrasebook(Shares):
    """All keys are `letters`. Phrases with the same letters are one entry, named by the likeliest of them."""

    def __init__(self, expectation: Expectation) -> None:
        self.phrases: dict[str, str] = {}
        weights: dict[str, float] = {}
        for phrase, weight in expectation.phrases.items():
            if (key := letters(phrase)) and weight > weights.get(key, 0):
                self.phrases[key], weights[key] = phrase, weight
        total = sum(weights.values())
        super().__init__({key: weight / total for key, weight in weights.items()})
        self.answers = Shares({key: self.share(key) for key in map(letters, expectation.answers) if key in weights})

    def share_going_on(self, key: str) -> float:
        """How likely a phrase is that has further words after these."""
        longer = self._keys[slice(*self._beginning(key))]
        return sum(self.share(each) for each in longer if each != key and self._breaks_at(each, len(key)))

    def answers_in(self, text: str) -> list[str]:
        """The keys of the answers that stand as whole words in a text."""
        words = [letters(word) for word in re.split(r"[\s-]+", text)]
        runs = (
            "".join(words[at : at + more + 1]) for at in range(len(words)) for more in range(_MOST_WORDS_OF_AN_ANSWER)
        )
        return [run for run in dict.fromkeys(runs) if self.answers.share(run)]

    def _breaks_at(self, key: str, length: int) -> bool:
        return length in accumulate(len(letters(word)) for word in self.phrases[key].split())


@lru_cache(maxsize=4)
def phrasebook(expectation: Expectation) -> Phrasebook:
    return Phrasebook(expectation)
