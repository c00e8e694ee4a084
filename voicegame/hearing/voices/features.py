"""The log-mel spectrogram that the voice model reads, in play and in its training."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.device import RATE, Samples

Matrix = NDArray[np.float32]

BANDS = 80
WINDOW = 512  # long enough to show the harmonics of a low voice
HOP = 256
_LOWEST, _HIGHEST = 70.0, 7200.0  # Hz; microphones differ too much beyond
_FLOOR = 1e-5  # of the mean power


def power_spectra(samples: Samples) -> Matrix:
    """A row for each frame; at least one."""
    padded = np.pad(samples, (0, max(0, WINDOW - len(samples))))
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP]
    spectra = np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32))
    return np.asarray(spectra.real**2 + spectra.imag**2, np.float32)


def mel_power(spectra: Matrix) -> Matrix:
    return spectra @ _filters()


def log_features(power: Matrix) -> Matrix:
    """Of one mel spectrogram or a batch of them. How loud it was makes no difference."""
    level = power.mean(axis=(-2, -1), keepdims=True) + np.float32(1e-20)
    return np.asarray(np.log(power / level + np.float32(_FLOOR)), np.float32)


@cache
def _filters() -> Matrix:
    edges = np.geomspace(_LOWEST + 700, _HIGHEST + 700, BANDS + 2) - 700
    pitches = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = np.stack([np.interp(pitches, edges[at : at + 3], (0, 1, 0)) for at in range(BANDS)], axis=1)
    return np.asarray(triangles, np.float32)
