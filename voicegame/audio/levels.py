"""How loud the microphone's blocks were, with nothing of their sound kept."""

from dataclasses import dataclass, field

import numpy as np

from voicegame.audio.device import Block
from voicegame.audio.dsp import rms

_PIECE = 256  # samples: 16 ms
_WORD_PIECES = 20  # the loudest so many stand for a spoken word
_FULL_SCALE = 0.985
_SILENCE = 1e-5


def decibels(level: float) -> int:
    """Of an RMS level, below full scale. Silence is -100."""
    return round(20 * float(np.log10(max(level, _SILENCE))))


@dataclass
class Levels:
    """The levels of a stretch of time. Those of the host's echo are kept apart from the room's."""

    overloads: int = 0  # pieces that reached full scale
    echo_overloads: int = 0
    _room: list[float] = field(default_factory=list)
    _echo: list[tuple[float, float]] = field(default_factory=list)  # before and after subtracting it

    def feed(self, block: Block) -> None:
        for first in range(0, len(block.raw), _PIECE):
            raw, sharp, echo = (track[first : first + _PIECE] for track in (block.raw, block.sharp, block.echo))
            is_overloaded = np.abs(raw).max() >= _FULL_SCALE
            if block.host_seconds or rms(echo) > rms(sharp):
                self._echo += [] if block.blind_at else [(rms(raw), rms(sharp))]
                self.echo_overloads += 1 if is_overloaded else 0
            else:
                self._room.append(rms(sharp))
                self.overloads += 1 if is_overloaded else 0

    @property
    def voice(self) -> int:
        """In decibels, as the others are: the loudest third of a second."""
        return decibels(rms(np.array(sorted(self._room)[-_WORD_PIECES:], np.float32)))

    @property
    def background(self) -> int:
        return decibels(float(np.quantile(self._room or [0.0], 0.2)))

    @property
    def echo_removed(self) -> int | None:
        """By how much subtracting lowers the echo's louder half. None if no echo stands well above the background."""
        loud = np.array(sorted(self._echo)[len(self._echo) // 2 :]).reshape(-1, 2)
        if not len(loud) or decibels(float(np.median(loud[:, 0]))) < self.background + 20:
            return None
        return -decibels(float(np.median(loud[:, 1] / loud[:, 0])))
