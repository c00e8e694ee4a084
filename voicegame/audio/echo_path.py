"""The linear part of echo cancelling: a model of the way from the loudspeaker to the microphone.

A partitioned frequency-domain Kalman filter. It knows how unsure it is, so it learns within seconds, goes on
learning while people talk, and can tell the suppressor how much echo it may have left.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.device import Samples

HOP = 256
BINS = HOP + 1
PARTS = 24  # hops of reverberation that it models

Spectrum = NDArray[np.complex64]

_PRIOR = np.array([[1.0]] + [[0.3 * 0.58**part + 2e-5] for part in range(PARTS - 1)], np.float32)
_LEARNED = 0.2  # under the theory's 0.5, since the parts of a voice are far from independent
_WANDER = 2e-4  # how much of the path's power may change in a hop
_CONSTRAINED_TOGETHER = 3  # every third part is cut back to its true length in a hop, to save time
_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)


class EchoPath:
    def __init__(self, strength: float = 1.0) -> None:
        """`strength` is a guess at the echo's power over the played sound's."""
        self._weights: Spectrum = np.zeros((PARTS, BINS), np.complex64)
        self._doubt: Samples = np.tile(_PRIOR * np.float32(strength), BINS)
        self._played: Spectrum = np.zeros((PARTS, BINS), np.complex64)
        self._played_power: Samples = np.zeros((PARTS, BINS), np.float32)
        self._error_power: Samples = np.zeros(BINS, np.float32)
        self._padded = np.zeros((2, 2 * HOP), np.float32)
        self._hops = 0
        self.unexplained: Samples = np.zeros(BINS, np.float32)  # power that doubt may leave in the last hop
        self.lateness = 0.0  # samples by which the last hop's echo came after the estimate, shrunk when unsure

    def remember(self, played: Samples) -> None:
        """`played` is the next hop and the one before it."""
        self._played[1:] = self._played[:-1]
        self._played_power[1:] = self._played_power[:-1]
        self._played[0] = np.fft.rfft(played)
        self._played_power[0] = power(self._played[0])

    def subtract(self, heard: Samples, played: Samples, gain: Callable[[Samples, Samples], Samples]) -> Samples:
        """The estimated echo in the next hop, learning from it. `gain` is `GainFollower.curve`."""
        self.remember(played)
        echo: Samples = np.fft.irfft((self._played * self._weights).sum(axis=0))[HOP:].astype(np.float32)
        curve = gain(heard, echo)
        self._learn(heard / curve, echo)
        if (factor := curve[-1]) != 1:
            self._weights *= factor
            for powers in (self._doubt, self._error_power, self.unexplained):
                powers *= factor**2
        return echo * curve

    def _learn(self, heard: Samples, echo: Samples) -> None:
        self._padded[0, HOP:], self._padded[1, HOP:] = heard - echo, echo
        error, estimate = np.fft.rfft(self._padded).astype(np.complex64, copy=False)
        error_power = power(error)
        # Rises at once, so that a clap or a first syllable teaches it nothing.
        self._error_power = np.maximum(0.7 * self._error_power + 0.3 * error_power, 0.7 * error_power)
        risk = self._doubt * self._played_power
        total_risk = risk.sum(axis=0)
        trust = 1 / (total_risk + 2 * self._error_power + 1e-9)
        self._weights += self._doubt * (self._played.conj() * (error * trust))
        self._doubt *= 1 - risk * (_LEARNED * trust)
        self.unexplained = total_risk / 2

        self._hops += 1
        turn = slice(self._hops % _CONSTRAINED_TOGETHER, None, _CONSTRAINED_TOGETHER)
        self._weights[turn] = np.fft.rfft(np.fft.irfft(self._weights[turn])[:, :HOP], 2 * HOP)
        self._doubt[turn] += _WANDER * _CONSTRAINED_TOGETHER * power(self._weights[turn])

        slope = _RADIANS * trust
        certainty = float(np.dot(slope * _RADIANS, power(estimate)))
        self.lateness = -float(np.dot(slope, (error * estimate.conj()).imag)) / (certainty + 50)

    def copy(self, factor: float = 1.0, error: float = 0.0) -> "EchoPath":
        """With an echo `factor` times as strong, of whose power the share `error` may now be wrong."""
        twin = EchoPath()
        twin._weights = self._weights * np.float32(factor)
        twin._doubt = self._doubt * np.float32(factor**2) + np.float32(error) * power(twin._weights)
        return twin

    def response(self) -> Samples:
        return np.fft.irfft(self._weights)[:, :HOP].ravel().astype(np.float32)


def power(spectrum: NDArray[np.complexfloating]) -> Samples:
    return np.asarray(np.square(np.abs(spectrum)), dtype=np.float32)
