"""What the sound card and the simulated room have in common.

There is one clock: seconds of microphone samples delivered. Playback times are on it too, and name the moment at
which a sound is audible in the room, which is when its echo shows in the microphone's samples.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE = 16_000


@dataclass(frozen=True)
class Sound:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


@dataclass(frozen=True)
class Block:
    """A stretch of microphone audio at RATE. The arrays are equally long and aligned to the sample."""

    start: int
    raw: Samples
    speech: Samples  # the host's echo suppressed, for recognition
    sharp: Samples  # the host's echo only subtracted, which keeps claps whole
    echo: Samples  # the estimate of the host's sound in `raw`; zeros while it is silent
    host_seconds: float = 0.0  # for which the host's sound went to the speaker meanwhile
    blind_at: tuple[float, ...] = ()  # moments, 16 ms apart, at which the echo was lost and `speech` holds only hiss

    @property
    def end_time(self) -> float:
        return (self.start + len(self.raw)) / RATE


class Playback(Protocol):
    @property
    def start(self) -> float:
        """When it becomes audible."""

    @property
    def end(self) -> float:
        """When it stops being audible; `stop` brings this forward."""

    def stop(self) -> None: ...


class Fault(Enum):
    MICROPHONE_GONE = "microphone gone"
    MICROPHONE_SILENT = "microphone silent"  # digital silence: muted, or permission denied
    SPEAKER_GONE = "speaker gone"
    SLEPT = "slept"  # lasts for one read


class Device(Protocol):
    @property
    def now(self) -> float:
        """The clock. It never goes back, and keeps running while the microphone is gone."""

    @property
    def fault(self) -> Fault | None:
        """What is wrong at present. The device keeps trying to mend itself."""

    @property
    def echo_delay(self) -> float | None:
        """The measured round trip in seconds. None until the host has been heard to speak, and with headphones."""

    def describe(self) -> str: ...

    def read(self) -> Block:
        """Wait for the next 10 to 40 ms, or return all that has piled up. Zeros while the microphone is gone."""

    def play(self, sound: Sound, *, at: float | None = None) -> Playback:
        """Mix a sound into the output, audible at `at` or as soon after it as can be."""

    def close(self) -> None: ...
