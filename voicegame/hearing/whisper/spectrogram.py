"""What Whisper's encoder is given for a clip."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.device import RATE, Samples
from voicegame.hearing.whisper.layout import SILENCE

_FFT, _HOP = 400, 160
# Slaney's scale of pitch is linear up to its knee, and logarithmic from there.
_KNEE_HERTZ, _KNEE_MELS, _MELS_A_NEPER = 1000, 15, 27 / np.log(6.4)


def mel_filters(bands: int) -> NDArray[np.float32]:
    """Triangles of equal area, evenly spaced in mels: a row for each band, and a column for each frequency."""
    mels = np.linspace(0, _KNEE_MELS + _MELS_A_NEPER * np.log(RATE / 2 / _KNEE_HERTZ), bands + 2)
    corners = _KNEE_HERTZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, np.exp((mels - _KNEE_MELS) / _MELS_A_NEPER))
    frequencies = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = np.array([np.interp(frequencies, corners[band : band + 3], (0, 1, 0)) for band in range(bands)])
    return np.asarray(triangles * 2 / (corners[2:] - corners[:-2])[:, None], np.float32)


def spectrogram(samples: Samples, filters: NDArray[np.float32]) -> NDArray[np.float32]:
    """Log-mel levels, two columns to each of the encoder's frames, with the window's silence before and after."""
    padded = np.pad(samples, [2 * _HOP * frames + _FFT // 2 for frames in SILENCE])
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP]
    power = np.abs(np.fft.rfft(windows[: len(windows) // 2 * 2] * np.hanning(_FFT + 1)[:-1])) ** 2
    # Not matmul, whose BLAS would leave threads spinning against the encoder's.
    mel = np.einsum("mf,tf->mt", filters, power.astype(np.float32), order="C")
    levels = np.log10(np.maximum(mel, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)
