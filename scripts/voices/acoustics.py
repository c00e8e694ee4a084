"""Rooms for the training: measured, computed from a box's walls, and drawn by statistics."""

from collections.abc import Sequence

import numpy as np

from scripts.tuning.boxes import living_room
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.dsp import gain
from voicegame.audio.recordings import resample

_BOXES, _SEATS_IN_A_BOX = 30, 6
_LENGTH = round(0.4 * RATE)
_EARLY = RATE // 200


class Acoustics:
    def __init__(self, measured: Sequence[Samples], chance: np.random.Generator) -> None:
        self._chance = chance
        self._measured = measured
        self._computed = [response for _ in range(_BOXES) for response in self._box()]

    def response(self) -> Samples:
        """A new impulse response of unit energy, which begins with the direct sound."""
        chance = self._chance
        kind = chance.choice(["close", "drawn", "measured", "computed"], p=[0.06, 0.24, 0.3, 0.4])
        if kind == "close":
            return np.ones(1, np.float32)
        if kind == "drawn":
            response = self._drawn()
        else:
            known = self._measured if kind == "measured" else self._computed
            stretched = Sound(known[chance.integers(len(known))], round(RATE * chance.uniform(0.85, 1.15), -2))
            response = resample(stretched, RATE)
        direct = int(np.argmax(np.abs(response) > np.abs(response).max() / 2))
        response = response[max(0, direct - 16) :][:_LENGTH].copy()
        response[_EARLY:] *= gain(chance.uniform(-5, 2))
        return response / np.linalg.norm(response)

    def _drawn(self) -> Samples:
        chance = self._chance
        seconds = np.arange(_LENGTH) / RATE
        tail = chance.standard_normal(_LENGTH) * 10 ** (-3 * seconds / chance.uniform(0.2, 0.7))
        tail *= gain(chance.uniform(-6, 6)) / np.linalg.norm(tail)
        tail[0] = 1
        tail[chance.integers(6, 40)] += chance.uniform(0, 0.6)  # off the table top
        return tail.astype(np.float32)

    def _box(self) -> list[Samples]:
        chance = self._chance
        room, size, _, microphone = living_room(chance, most_reflections=35)
        for _ in range(_SEATS_IN_A_BOX):
            angle, reach = chance.uniform(0, 2 * np.pi), chance.uniform(0.5, 1.6)
            seat = microphone + np.array([reach * np.cos(angle), reach * np.sin(angle), chance.uniform(0.1, 0.6)])
            room.add_source(np.clip(seat, 0.3, size - 0.3))
        room.add_microphone(microphone)
        room.compute_rir()
        return [np.asarray(response, np.float32) for response in room.rir[0]]
