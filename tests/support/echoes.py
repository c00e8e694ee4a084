"""The troubles that a real loudspeaker and sound card bring to the host's echo."""

import numpy as np

from voicegame.audio.device import RATE, Block, Sound
from voicegame.audio.echo import EchoCanceller
from voicegame.audio.recordings import resample

DELAY = 0.12


def late(samples, seconds=DELAY):
    return np.pad(samples, (round(seconds * RATE), 0))[: len(samples)]


def alternating(first, second, seconds=7.3):
    return np.where(np.arange(len(first)) // (seconds * RATE) % 2, second, first)


class AutomaticGain:
    """A microphone that turns itself down within 2 ms of a peak, and up again by so many decibels a second."""

    _STEP, _PEAK, _MOST_GAIN = 32, 0.25, 4.0

    def __init__(self, release):
        self._rise, self._gain = 10 ** (release / 20 * self._STEP / RATE), 1.0

    def __call__(self, samples):
        gains = [self._gain]
        for peak in np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), self._STEP)):
            gains.append(min(gains[-1] * self._rise, self._PEAK / (peak + 1e-9), self._MOST_GAIN))
        self._gain = gains[-1]
        return (samples * np.interp(np.arange(len(samples)) / self._STEP, range(len(gains)), gains)).astype(np.float32)


def _plain(played, room):
    return late(room.from_speaker(played)[: len(played)])


def _drifting(played, room):
    stretched = resample(Sound(played, 100_000), 100_010)  # 100 parts in a million
    return _plain(stretched, room)[: len(played)]


def _moving(played, room):
    reflection = 0.25 * late(room.at_seat(played, 0)[: len(played)], DELAY + 0.002)
    sway = np.sin(2 * np.pi * 0.3 * np.arange(len(played)) / RATE).astype(np.float32)
    return _plain(played, room) + reflection * sway


# Each gives the echo of what was played. Those that alternate change without warning every few seconds.
TROUBLES = {
    "none": _plain,
    "Bluetooth delay": lambda played, room: late(_plain(played, room), 0.25),
    "distortion": lambda played, room: _plain(np.tanh(3 * played + played**2) / 2.7, room),
    "drift": _drifting,
    "dropouts": lambda played, room: alternating(_plain(played, room), late(_plain(played, room), 0.0371)),
    "volume changes": lambda played, room: alternating(_plain(played, room) / 2, _plain(played, room)),
    "people moving": _moving,
    "slow gain": lambda played, room: AutomaticGain(3)(_plain(played, room)),
    "fast gain": lambda played, room: AutomaticGain(12)(_plain(played, room)),
    "headphones": lambda played, room: np.zeros_like(played),
}


def cancel(heard, played):
    """The whole of it as one Block."""
    padded = np.pad(np.array([heard, played], np.float32), ((0, 0), (0, 512)))
    block = EchoCanceller().process(*padded)
    return Block(0, *(signal[: len(heard)] for signal in (block.raw, block.speech, block.sharp, block.echo)))
