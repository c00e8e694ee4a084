"""Simulated living rooms, for the training of the hearing and of the voice model."""

import numpy as np
import pyroomacoustics
from numpy.typing import NDArray

from voicegame.audio.device import RATE


def living_room(
    chance: np.random.Generator, most_reflections: int
) -> tuple[pyroomacoustics.ShoeBox, NDArray[np.float64], float, NDArray[np.float64]]:
    """An empty room, its size, the seconds for which it rings, and a place near its middle for the microphone."""
    size, ring = chance.uniform((3.8, 3.4, 2.3), (7, 5.5, 3)), chance.uniform(0.25, 0.6)
    absorption, order = pyroomacoustics.inverse_sabine(ring, size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=walls, max_order=min(order, most_reflections))
    return room, size, ring, np.array([*(size[:2] / 2 + chance.uniform(-0.6, 0.6, 2)), chance.uniform(0.5, 1)])
