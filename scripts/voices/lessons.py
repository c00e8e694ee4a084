"""What the voice model learns from: each speaker at several speeds, each speed as a person of its own, in many rooms.

Rooms are added once, to the sound. Noise, other talkers and the microphone's colour are added afresh to every batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct
from scipy.signal import fftconvolve

from scripts.voices.acoustics import Acoustics
from scripts.voices.speakers import Speaker
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.recordings import resample
from voicegame.hearing.voices.features import BANDS, HOP, WINDOW, Matrix, log_features, mel_power, power_spectra

SPEEDS = (0.84, 0.92, 1.0, 1.09, 1.19)
PIECE = 96  # frames in one room
_LONGEST_SECONDS = 90  # of one speaker
_FEWEST_PIECES = 12
_RAISED = 0.3  # the share said at another pitch, as an excited player does
_PITCHES = (0.9, 1.08, 1.15, 1.22, 1.3)
_ENVELOPE = 30  # cepstral coefficients: fewer than the period of a child's voice
_WITH_TALK = 0.35


@dataclass(frozen=True)
class Lessons:
    pieces: Matrix  # piece, frame, band: mel power with a mean of one
    people: NDArray[np.int64]  # who says each piece

    @staticmethod
    def of(speakers: Sequence[Speaker], acoustics: Acoustics, chance: np.random.Generator) -> "Lessons":
        pieces, people = [], []
        for number, speaker in enumerate(speakers):
            speech = np.concatenate(speaker.clips())[: _LONGEST_SECONDS * RATE]
            for at, speed in enumerate(SPEEDS):
                voice = resample(Sound(speech, round(RATE * speed)), RATE)
                count = max(_FEWEST_PIECES, round(1.5 * len(voice) / (PIECE * HOP)))
                starts = np.linspace(0, len(voice), count, endpoint=False) + chance.integers(len(voice))
                pieces += [_piece(voice, int(start), acoustics, chance) for start in starts]
                people += [number * len(SPEEDS) + at] * count
        return Lessons(np.stack(pieces), np.array(people))

    def batch(self, size: int, frames: int, chance: np.random.Generator) -> tuple[Matrix, NDArray[np.int64]]:
        """Features of that many words, and who says each."""

        def decibels(low: float, high: float) -> Matrix:
            return (10 ** (chance.uniform(low, high, (size, 1, 1)) / 10)).astype(np.float32)

        def cut(chosen: NDArray[np.int64]) -> Matrix:
            starts = chance.integers(PIECE - frames + 1, size=(size, 1))
            return self.pieces[chosen[:, None], starts + np.arange(frames)]

        chosen, other, third = chance.integers(len(self.pieces), size=(3, size))
        talk = cut(other) * decibels(-20, -8) + cut(third) * decibels(-25, -12)
        talk *= chance.random((size, 1, 1)) < _WITH_TALK
        hiss = _noise()[chance.integers(len(_noise()) - frames, size=(size, 1)) + np.arange(frames)]
        hiss *= _colours(size, 4, chance.uniform(-40, 0, (size, 1)), chance)
        hiss *= decibels(-32, -13) / hiss.mean(axis=(1, 2), keepdims=True)
        heard = (cut(chosen) + talk + hiss) * _colours(size, 2.5, chance.normal(0, 4, (size, 1)), chance)
        return log_features(heard), self.people[chosen]


def _piece(voice: Samples, start: int, acoustics: Acoustics, chance: np.random.Generator) -> Matrix:
    length = (PIECE - 1) * HOP + WINDOW
    said = voice.take(np.arange(start, start + length), mode="wrap")
    spectra = power_spectra(fftconvolve(said, acoustics.response())[:length])
    if chance.random() < _RAISED:
        spectra = np.exp(np.log(spectra + spectra.mean() * 1e-7) @ _repitching(chance.choice(_PITCHES)))
    power = mel_power(spectra)
    return power / power.mean()


@cache
def _repitching(factor: float) -> Matrix:
    """Moves the harmonics of a log spectrum, and leaves its envelope."""
    bins = np.arange(WINDOW // 2 + 1)
    smooth = dct(np.eye(len(bins)), norm="ortho", axis=0)[:_ENVELOPE]
    envelope = smooth.T @ smooth
    stretch = np.stack([np.interp(bins / factor, bins, row) for row in np.eye(len(bins))])
    return (envelope + (np.eye(len(bins)) - envelope) @ stretch).astype(np.float32)


@cache
def _noise() -> Matrix:
    return mel_power(power_spectra(np.random.default_rng(0).standard_normal(60 * RATE, np.float32)))


def _colours(size: int, spread_db: float, slope_db: NDArray[np.float64], chance: np.random.Generator) -> Matrix:
    """Smooth gains over the bands. The slope is from the lowest band to the highest."""
    knots = np.linspace(0, 1, 8)
    spread = np.stack([np.interp(np.linspace(0, 1, BANDS), knots, row) for row in np.eye(len(knots))])
    curves = (chance.normal(0, spread_db, (size, len(knots))) + slope_db * knots) @ spread
    return (10 ** (curves / 10)).astype(np.float32)[:, None, :]
