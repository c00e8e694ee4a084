"""Voiceprints of make-believe people, drawn as the shipped model says that real ones are spread."""

import zlib

import numpy as np

from voicegame.hearing.voices.model import voice_model
from voicegame.hearing.voices.voice import Voice, Voiceprint


class People:
    def __init__(self):
        self._chance = np.random.default_rng(0)

    def voice(self, person):
        spread = np.sqrt(voice_model().calibration.spread)
        centre = spread * np.random.default_rng(zlib.crc32(person.encode())).standard_normal(len(spread))
        return Voice(Voiceprint(centre + self._chance.standard_normal(len(spread)), 0.6))
