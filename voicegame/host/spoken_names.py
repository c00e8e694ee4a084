"""Names in other scripts, which an English voice cannot say nor an English recogniser write."""

import re
from collections.abc import Mapping
from dataclasses import replace

from voicegame.hearing.heard import Expectation, Heard


class SpokenNames:
    """Swaps each such name for the way to say it on the way out, and back on the way in."""

    def __init__(self, ways: Mapping[str, str]) -> None:
        self.ways = ways
        self._names = {way: name for name, way in ways.items()}
        self._latest: tuple[Expectation, Expectation] | None = None

    def aloud(self, text: str) -> str:
        return type(text)(_swapped(text, self.ways))

    def expected(self, expectation: Expectation | None) -> Expectation | None:
        if expectation is None or not self.ways:
            return expectation
        if self._latest is None or self._latest[0] is not expectation:  # the recogniser goes by identity
            phrases = {self.aloud(phrase): weight for phrase, weight in expectation.phrases.items()}
            self._latest = expectation, replace(expectation, phrases=phrases)
        return self._latest[1]

    def as_written(self, heard: Heard) -> Heard:
        candidates = tuple(replace(each, phrase=_swapped(each.phrase, self._names)) for each in heard.candidates)
        return heard if heard.typed else replace(heard, text=_swapped(heard.text, self._names), candidates=candidates)


def _swapped(text: str, swaps: Mapping[str, str]) -> str:
    for old in sorted(swaps, key=len, reverse=True):
        text = swaps[old].join(re.split(rf"(?<!\w){re.escape(old)}(?!\w)", text, flags=re.IGNORECASE))
    return text
