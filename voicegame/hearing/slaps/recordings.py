"""Recordings judged as live play is. Each is heard afresh, at whatever gain it was made, and teaches nothing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.hearing.slaps import lone
from voicegame.hearing.slaps.bands import DB, HOP, WINDOW, Array, Stretch, band_power, frames, pooled, steady_noise
from voicegame.hearing.slaps.enrolment import Enrolment, enrol, find_takes
from voicegame.hearing.slaps.lone import FalseSlap
from voicegame.hearing.slaps.race import hear_race
from voicegame.hearing.slaps.sounds import SlapSound, alike_groups
from voicegame.hearing.slaps.verdict import RaceVerdict, decide

_LEAD = frames(0.04)
_TAKES_WITHIN = 20 * DB  # of the third loudest; what is fainter is shuffling and breath
_LEVELS_WITHIN = 6 * DB
_MOST_TAKES = 30
USED_SECONDS = 120  # of an enrolment's or a race's recording, at most
_STEP, _OVERLAP = 20 * RATE, RATE


def enrol_recording(samples: Samples) -> Enrolment:
    samples = samples[: USED_SECONDS * RATE]
    stretch = _stretch(samples, tail=frames(0.3))
    padded = np.pad(np.abs(samples), (_LEAD * HOP, len(stretch.power) * HOP))
    takes = list(find_takes(stretch, padded[: len(stretch.power) * HOP].reshape(-1, HOP).max(axis=1), 0))
    levels = np.array([_level(take.power) for take in takes])
    faintest = np.sort(levels)[-3:].min(initial=np.inf) - _TAKES_WITHIN
    return enrol([take for take, level in zip(takes, levels, strict=True) if level >= faintest][:_MOST_TAKES])


def judge_recording(samples: Samples, sounds: Mapping[str, SlapSound], race_seconds: float = 2.0) -> RaceVerdict:
    """The race opens at the first sample, and closes after `race_seconds` or at the last."""
    stretch = _stretch(samples[: round((race_seconds + 2) * RATE)]).part(0, _LEAD + frames(race_seconds + 0.1))
    hearing = hear_race(stretch, 0.0, race_seconds, _at_the_gain_of(stretch, sounds, len(sounds)), {})
    return decide(hearing, {}, {}, alike_groups(sounds))


def false_slap_in(samples: Samples, sounds: Mapping[str, SlapSound]) -> FalseSlap | None:
    return false_slap_in_pieces([samples], sounds)


def false_slap_in_pieces(pieces: Iterable[Samples], sounds: Mapping[str, SlapSound]) -> FalseSlap | None:
    """The first, in a recording that is read a piece at a time."""
    for number, window in enumerate(_windows(pieces)):
        stretch = _stretch(window)
        levelled = _at_the_gain_of(stretch, sounds, 1)
        for frame in lone.sharp_onsets(stretch):
            if slap := lone.false_slap(stretch, frame, levelled):
                return replace(slap, at=max(slap.at, 0.0) + number * _STEP / RATE)
    return None


def _windows(pieces: Iterable[Samples]) -> Iterator[Samples]:
    waiting = np.zeros(0, np.float32)
    for piece in pieces:
        waiting = np.concatenate([waiting, piece])
        while len(waiting) > _STEP + _OVERLAP:
            yield waiting[: _STEP + _OVERLAP]
            waiting = waiting[_STEP:]
    if len(waiting):
        yield waiting


def _stretch(samples: Samples, tail: int = 0) -> Stretch:
    """With a little quiet before it, so that a sound on the first sample has an onset, and `tail` frames after."""
    samples = samples - np.float32(np.median(samples)) if len(samples) else samples
    heard = band_power(np.pad(samples, (WINDOW - HOP, 0)))
    noise = steady_noise(heard)
    power = np.vstack([np.tile(noise, (_LEAD, 1)), heard, np.tile(noise, (tail, 1))])
    # Digital silence stands for a room in which nothing happened.
    power[power.sum(axis=1) < 0.01 * noise.sum()] = noise
    return Stretch(-_LEAD, power, noise, np.zeros_like(power))


def _level(power: Array) -> float:
    """The log power of the loudest tenth of a second."""
    rows = np.arange(len(power))
    return float(np.log(pooled(power.sum(axis=1, keepdims=True), rows, rows + frames(0.1)).max() + 1e-20))


def _at_the_gain_of(stretch: Stretch, sounds: Mapping[str, SlapSound], slaps: int) -> dict[str, SlapSound]:
    """Any file may have been turned up or down, so a level that is far off is brought to the edge of the likely."""
    if not sounds:
        return {}
    levels = np.array([_level(sound.power) for sound in sounds.values()])
    middle = float(np.median(levels))
    off = _level(stretch.power) - middle - np.log(slaps)
    common = off * np.clip(abs(off) / _LEVELS_WITHIN - 1, 0, 1)
    wanted = np.clip(levels, middle - _LEVELS_WITHIN, middle + _LEVELS_WITHIN) + common
    return {
        name: replace(sound, power=sound.power * np.float32(np.exp(change)))
        for (name, sound), change in zip(sounds.items(), wanted - levels, strict=True)
    }
