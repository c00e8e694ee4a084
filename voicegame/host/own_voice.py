"""The last guard against the host answering itself, for what slips through the echo canceller after a dropout."""

from collections import deque
from dataclasses import dataclass

from rapidfuzz import fuzz

from voicegame.hearing.heard import Heard
from voicegame.host.stage import Line
from voicegame.talk.text import plain

_ALIKE = 75
_SLACK_SECONDS = 0.9  # where in a line a word falls is only estimated
_USUAL_LETTERS_A_SECOND = 14


@dataclass
class _Said:
    line: Line
    words: list[str]
    seconds: float  # that it takes if it is not cut short


class OwnVoice:
    def __init__(self) -> None:
        self._recent: deque[_Said] = deque(maxlen=6)

    def note(self, line: Line, text: str) -> None:
        """Call this as the line begins."""
        is_timed = line.start is not None and line.end is not None and not line.cut
        seconds = (line.end or 0) - (line.start or 0) if is_timed else len(text) / _USUAL_LETTERS_A_SECOND
        self._recent.append(_Said(line, plain(text).split(), seconds))

    def is_echo(self, heard: Heard) -> bool:
        """Whether the host was saying these very words at that moment."""
        texts = [heard.text, *(candidate.phrase for candidate in heard.candidates[:1])]
        return any(
            _is_among(plain(text).split(), _words_around(said, heard)) for said in self._recent for text in texts
        )


def _words_around(said: _Said, heard: Heard) -> list[str]:
    start, end = said.line.start, said.line.end
    if start is None or heard.end < start or (end is not None and heard.start >= end):
        return []
    seconds = said.seconds if said.line.cut or end is None else end - start
    pace, around = seconds / max(1, sum(len(word) + 1 for word in said.words)), []
    for word in said.words:
        if heard.start - _SLACK_SECONDS <= start + pace * len(word) and start <= heard.end + _SLACK_SECONDS:
            around.append(word)
        start += pace * (len(word) + 1)
    return around


def _is_among(words: list[str], said: list[str]) -> bool:
    runs = (said[first : first + length] for first in range(len(said)) for length in range(1, len(words) + 2))
    return bool(words) and any(fuzz.ratio("".join(words), "".join(run)) >= _ALIKE for run in runs)
