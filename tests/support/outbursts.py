"""Synthetic laughs, coughs and shouts, of which recordings are scarce."""

import numpy as np

from voicegame.audio.device import RATE, Samples

_VOWELS = ((750, 1200, 2600), (550, 1800, 2550), (450, 850, 2500), (650, 1500, 2500))


def laugh(rng: np.random.Generator) -> Samples:
    pitch, vowel, step = rng.uniform(130, 380), _VOWELS[rng.integers(4)], rng.uniform(0.17, 0.24)
    bursts = [
        _syllable(rng, step, step * rng.uniform(0.45, 0.7), pitch * 0.95**n, vowel, rng.uniform(0.012, 0.03), 0.3)
        * 0.85**n
        for n in range(rng.integers(3, 7))
    ]
    return np.concatenate(bursts).astype(np.float32)


def cough(rng: np.random.Generator) -> Samples:
    pitch, vowel = rng.uniform(120, 280), _VOWELS[rng.integers(4)]
    burst = _syllable(rng, 0.4, rng.uniform(0.15, 0.3), pitch, vowel, rng.uniform(0.005, 0.015), 3.0)
    burst *= 0.35 + np.exp(-np.arange(len(burst)) / RATE / 0.04)
    return np.tile(burst, rng.integers(1, 3)).astype(np.float32)


def shout(rng: np.random.Generator) -> Samples:
    """One person's short "ha"."""
    pitch, seconds = 230 * rng.uniform(0.93, 1.07), 0.15 * rng.uniform(0.85, 1.15)
    return _syllable(rng, 0.25, seconds, pitch, _VOWELS[0], rng.uniform(0.012, 0.02), 0.15)


def _syllable(
    rng: np.random.Generator,
    room: float,
    seconds: float,
    pitch: float,
    formants: tuple[int, ...],
    attack: float,
    breath: float,
) -> Samples:
    time = np.arange(round(room * RATE)) / RATE
    cycles = np.cumsum(pitch * (1.1 - 0.25 * time / seconds)) / RATE
    pulses = np.diff(np.floor(cycles), prepend=0)
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    source = np.fft.rfft(pulses / pulses.std()) / (1 + 1j * hertz / 900)
    source += breath * np.fft.rfft(rng.standard_normal(len(time))) / (1 + 1j * hertz / 3000)
    tract = sum(1 / (1 + 1j * (hertz - f * rng.uniform(0.95, 1.05)) / (60 + f / 20)) for f in (*formants, 3600))
    wave = np.fft.irfft(source * tract, len(time))
    wave *= np.clip(time / attack, 0, 1) * np.clip((seconds - time) / (seconds / 2), 0, 1)
    return np.asarray(0.5 * wave / np.abs(wave).max(), np.float32)
