"""Scraps of the host's voice, which slip through just before its echo is known to be lost and just after it ends."""

from collections import deque

from voicegame.audio.device import Block

_KEPT = 1_000  # moments: 16 seconds of blindness, longer than any utterance waits
_NOTICING_SECONDS = 0.45  # that it may take to notice that the echo has moved
_OVERRUN_SECONDS = 0.35  # by which an echo that was lost may outlast the blindness
_ADJOINING_SECONDS = 0.05


class BlindSpots:
    def __init__(self) -> None:
        self._moments: deque[float] = deque(maxlen=_KEPT)

    def feed(self, block: Block) -> None:
        self._moments.extend(block.blind_at)

    def may_be_host(self, start: float, end: float) -> bool:
        """Whether a sound between these times begins and ends close to a moment when the echo was lost."""
        return self._has_any(start - _ADJOINING_SECONDS, start + _NOTICING_SECONDS) and self._has_any(
            end - _OVERRUN_SECONDS, end + _NOTICING_SECONDS
        )

    def _has_any(self, first: float, last: float) -> bool:
        return any(first <= moment <= last for moment in self._moments)
