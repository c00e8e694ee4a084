"""The game's sounds. All are near-pure notes, so that none passes for a voice or a slap."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

import numpy as np

from voicegame.audio.device import Samples, Sound

_RATE = 48_000
_RELEASE = 0.025
_WILD_CHORD = (74, 80, 86)


class Cue(Enum):
    """The value is the caption."""

    ACCEPT = "ding"
    REFUSE = "low boop"
    ASK = "questioning note"
    MISSED = "didn't catch that"
    DRAW = "falling notes"
    LIGHTNING = "zap"
    GO = "starting beep"
    TICK = "tick"
    TIME_UP = "time-up tone"
    LAST_CARD = "alert trill"
    WIN = "fanfare"
    PAUSE = "winding down"
    RESUME = "winding up"
    UNDO = "rewind"
    READY = "ready beep"
    FLIP = "flip"
    WILD = "wild call"
    DECOY = "decoy call"
    PENALTY = "sad slide"
    BOT_SLAP = "robot blip"
    HELLO = "hello chime"
    FAULT = "warning tones"

    @property
    def caption(self) -> str:
        return self.value

    @property
    def sound(self) -> Sound:
        return _synthesise(self)


@dataclass(frozen=True)
class _Note:
    start: float
    seconds: float
    pitch: float  # a MIDI note number: 69 is 440 Hz
    glide: float = 0.0  # semitones over its length
    fade: float = 2.5  # nepers over its length
    steady: float = 0.0  # seconds before it begins to glide and fade


@dataclass(frozen=True)
class _Tune:
    notes: tuple[_Note, ...]
    peak: float = 0.25
    attack: float = 0.012  # gentle, since an abrupt start is what marks a slap


def _run(pitches: tuple[int, ...], step: float, last: float, start: float = 0.0) -> tuple[_Note, ...]:
    """Notes one after another, the last of which rings on."""
    lengths = [step * 1.3] * (len(pitches) - 1) + [last]
    return tuple(_Note(start + index * step, lengths[index], pitch) for index, pitch in enumerate(pitches))


def _held(start: float, seconds: float, pitch: float, glide: float = 0.0) -> _Note:
    return _Note(start, seconds, pitch, glide, fade=0.3)


_TUNES = {
    Cue.ACCEPT: _Tune(_run((79, 84), 0.06, 0.18)),
    Cue.REFUSE: _Tune((_held(0, 0.09, 67), _held(0.1, 0.14, 63)), peak=0.18),
    Cue.ASK: _Tune((_held(0, 0.07, 76), _held(0.08, 0.11, 78, 3)), peak=0.17),
    Cue.MISSED: _Tune((_held(0, 0.16, 69, 3),), peak=0.1, attack=0.03),
    Cue.DRAW: _Tune(_run((79, 76, 72), 0.07, 0.14)),
    Cue.LIGHTNING: _Tune((_held(0, 0.09, 98, -12), _held(0.08, 0.09, 100, -12), *_run((88, 95), 0.05, 0.2, 0.17))),
    Cue.GO: _Tune((_held(0, 0.22, 84), _held(0, 0.22, 79))),
    Cue.TICK: _Tune((_held(0, 0.06, 86),), peak=0.1),
    Cue.TIME_UP: _Tune((_held(0, 0.13, 74), _held(0.16, 0.13, 74), _Note(0.32, 0.3, 67, fade=1.5)), peak=0.22),
    Cue.LAST_CARD: _Tune(_run((81, 86, 81, 86, 81, 86), 0.055, 0.16)),
    Cue.WIN: _Tune(
        (*_run((67, 72, 76, 79), 0.11, 0.22), _Note(0.58, 0.13, 76), *(_Note(0.7, 0.6, p) for p in (72, 76, 79, 84))),
        peak=0.45,
    ),
    Cue.PAUSE: _Tune(_run((81, 74), 0.13, 0.24), peak=0.2),
    Cue.RESUME: _Tune(_run((74, 81), 0.13, 0.24), peak=0.2),
    Cue.UNDO: _Tune(tuple(_held(0.08 * step, 0.08, 90 - 3 * step, -7) for step in range(3)), peak=0.15),
    Cue.READY: _Tune((_held(0, 0.11, 81),), peak=0.17),
    Cue.FLIP: _Tune((_held(0, 0.06, 72, 4),), peak=0.1, attack=0.02),
    # A bare chord at full strength from its first millisecond, below the ring of a glass, and never decaying.
    Cue.WILD: _Tune(tuple(_Note(0, 0.15, pitch, fade=0) for pitch in _WILD_CHORD), peak=0.6, attack=0.002),
    # The same for 40 ms, and then it droops by an octave and dies away.
    Cue.DECOY: _Tune(tuple(_Note(0, 0.15, pitch, -12, 1.5, 0.04) for pitch in _WILD_CHORD), peak=0.6, attack=0.002),
    Cue.PENALTY: _Tune((_held(0, 0.12, 75, -1), _held(0.14, 0.12, 73, -1), _Note(0.28, 0.26, 71, -3, 1)), peak=0.18),
    Cue.BOT_SLAP: _Tune((_held(0, 0.06, 91), _held(0.05, 0.07, 79)), peak=0.15),
    Cue.HELLO: _Tune(_run((72, 76, 79, 84), 0.08, 0.22)),
    Cue.FAULT: _Tune(tuple(_held(0.13 * step, 0.12, pitch) for step, pitch in enumerate((76, 70, 76, 70))), peak=0.2),
}


@cache
def _synthesise(cue: Cue) -> Sound:
    tune = _TUNES[cue]
    samples: Samples = np.zeros(max(round(n.start * _RATE) + round(n.seconds * _RATE) for n in tune.notes), np.float32)
    for note in tune.notes:
        time = np.arange(round(note.seconds * _RATE)) / _RATE
        progress = np.maximum(0, time - note.steady) / (note.seconds - note.steady)
        phase = 2 * np.pi * np.cumsum(440 * 2 ** ((note.pitch + note.glide * progress - 69) / 12)) / _RATE
        edges = np.minimum(1, np.minimum(time / tune.attack, (note.seconds - time) / _RELEASE))
        envelope = np.sin(edges * np.pi / 2) ** 2 * np.exp(-note.fade * progress)
        first = round(note.start * _RATE)
        samples[first : first + len(time)] += envelope * (np.sin(phase) + 0.12 * np.sin(2 * phase))
    return Sound(samples * np.float32(tune.peak / np.abs(samples).max()), _RATE)
