"""What is done to an engine's audio before it is played."""

import itertools

import numpy as np

from voicegame.audio.device import Samples, Sound
from voicegame.audio.dsp import at_level

_SPEECH_LEVEL = 0.12
_LOUDEST = 0.85
_FAINTEST_PEAK = 1e-3
_PAUSE_LEVEL = _SPEECH_LEVEL / 20


def tidy(sound: Sound) -> Sound | None:
    """Without the silence at its ends, and as loud as all other speech. None if there is no real sound in it."""
    magnitude = np.abs(sound.samples)
    peak = magnitude.max(initial=0)
    if not _FAINTEST_PEAK < peak < np.inf:
        return None
    audible = np.flatnonzero(magnitude > peak / 200)
    margin = sound.rate // 250
    samples = sound.samples[max(0, audible[0] - margin) : audible[-1] + margin]
    if len(samples) < 5 * margin:
        return None
    samples = at_level(samples, _SPEECH_LEVEL, sound.rate)
    samples *= min(1.0, _LOUDEST / np.abs(samples).max())
    fade = np.linspace(0, 1, margin, dtype=np.float32)
    samples[:margin] *= fade
    samples[-margin:] *= fade[::-1]
    return Sound(samples, sound.rate)


def shorten_pauses(sound: Sound, longest: float) -> Sound:
    """Tidied speech with the middle cut out of each pause of more than `longest` seconds."""
    size = sound.rate // 200
    half = max(1, round(longest / 2 * sound.rate / size))
    frames = np.pad(sound.samples, (0, -len(sound.samples) % size)).reshape(-1, size)
    kept = np.ones(len(frames), bool)
    start = 0
    for is_pause, run in itertools.groupby(np.square(frames).mean(axis=1) < _PAUSE_LEVEL**2):
        end = start + len(list(run))
        if is_pause and end - start > 2 * half:
            kept[start + half : end - half] = False
        start = end
    return Sound(sound.samples[kept.repeat(size)[: len(sound.samples)]], sound.rate)


def hasten(sound: Sound, factor: float) -> Sound:
    """Faster at the same pitch, by overlapping pieces where their waveforms agree (WSOLA)."""
    hop, reach = sound.rate // 80, sound.rate // 140
    count = int(len(sound.samples) / factor / hop) + 1
    source = np.pad(sound.samples, (reach, 4 * hop + reach))
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    result: Samples = np.zeros((count + 1) * hop, np.float32)
    taken = reach
    result[:hop] = source[taken : taken + hop] * window[hop:]
    for index in range(count):
        earliest = int(index * hop * factor)
        if index:
            sequel = source[taken + hop : taken + 3 * hop]
            taken = earliest + int(np.correlate(source[earliest : earliest + 2 * (hop + reach)], sequel).argmax())
        result[index * hop : (index + 2) * hop] += source[taken : taken + 2 * hop] * window
    return Sound(result, sound.rate)
