"""Sounds that people make and that are no words, from a buzz and a hiss shaped by a mouth."""

import numpy as np
from scipy.signal import istft, stft

from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import rms
from voicegame.audio.percussion import KINDS, percussion
from voicegame.audio.recordings import resample


def noise(chance: np.random.Generator) -> Samples:
    """A sneeze, a cough, a laugh, a cry or a knock."""
    between = chance.uniform
    match chance.choice(["sneeze", "cough", "laugh", "cry", "knock"], p=[0.27, 0.18, 0.18, 0.25, 0.12]):
        case "sneeze":
            parts = [_breath(chance, between(0.15, 0.4), between(200, 450), between(0.3, 1), 0) * between(0, 0.4)]
            parts += [_pause(between(0.02, 0.15)), _breath(chance, between(0.08, 0.25), 200, 1, 1, higher=2.5)]
            parts += [_breath(chance, between(0.1, 0.35), between(180, 500), between(0.1, 0.9), 3) * between(0.2, 1.5)]
        case "cough":
            cough = _breath(chance, between(0.15, 0.35), between(120, 350), between(0.5, 1), 4)
            parts = [cough, _pause(between(0.03, 0.15))] * chance.integers(1, 4)
        case "laugh":
            pitch, hiss, length = between(150, 480), between(0.15, 0.8), between(0.08, 0.16)
            laughs = (
                _breath(chance, length, pitch * 0.95**at, hiss, 1) * 0.85**at for at in range(chance.integers(2, 7))
            )
            parts = [part for laugh in laughs for part in (laugh, _pause(between(0.04, 0.1)))]
        case "cry":
            parts = [_breath(chance, between(0.3, 1.1), between(330, 620), between(0, 0.4), 0, higher=1.4)]
        case _:
            parts = [resample(percussion(str(chance.choice(KINDS)), chance), RATE)[: RATE // 2]]
    return np.concatenate(parts).astype(np.float32)


def breathy(samples: Samples, chance: np.random.Generator) -> Samples:
    """Partly whispered and dying away, which turns a spoken "achoo" or "ha ha" into more of a sneeze or a laugh."""
    spectra = stft(samples, nperseg=128)[2]
    whispered = istft(np.abs(spectra) * np.exp(2j * np.pi * chance.random(spectra.shape)))[1][: len(samples)]
    hiss = chance.uniform(0.4, 1)
    mixed = (1 - hiss) * samples / rms(samples) + hiss * whispered / rms(whispered)
    return np.asarray(mixed * np.exp(-np.linspace(0, chance.uniform(0, 2), len(samples))), np.float32)


def _pause(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def _breath(
    chance: np.random.Generator, seconds: float, pitch: float, hiss: float, decay: float, higher: float = 1.0
) -> Samples:
    """`hiss` is the share that is not voiced, and `higher` moves the mouth's resonances up."""
    along = np.linspace(0, 1, round(seconds * RATE))
    tune = pitch * np.exp(np.interp(along, np.linspace(0, 1, 5), chance.normal(0, 0.12, 5)))
    buzz = np.diff(np.cumsum(tune * chance.normal(1, 0.2, len(along))) // RATE, prepend=0)
    source = (1 - hiss) * (buzz - buzz.mean()) / rms(buzz) + hiss * chance.standard_normal(len(along))
    pitches = np.fft.rfftfreq(len(along), 1 / RATE)

    def mouthed() -> Samples:
        peaks = chance.uniform((350, 1000, 2300, 3300), (950, 2100, 3100, 4500)) * higher
        shape = sum(chance.uniform(0.2, 1) / np.hypot(1, (pitches - peak) / (60 + 250 * hiss)) for peak in peaks)
        return np.fft.irfft(np.fft.rfft(source) * shape, len(along)).astype(np.float32)

    sound = mouthed() * along + mouthed() * (1 - along)
    sound *= np.minimum(1, along / chance.uniform(0.03, 0.3)) * np.minimum(1, (1 - along) * 5) * np.exp(-decay * along)
    return np.asarray(sound / rms(sound), np.float32)
