"""Synthetic players for the slap detector's tests, in a room that needs only numpy."""

from functools import cache

import numpy as np

from tests.support.outbursts import shout
from voicegame.audio.device import RATE, Block
from voicegame.audio.dsp import add_overlap, at_level, gain
from voicegame.audio.percussion import percussion
from voicegame.audio.room import LightRoom
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.recordings import enrol_recording

PLAYERS = {
    "Ann": "clap",
    "Bob": "knock",
    "Cy": "snap",
    "Di": "glass",
    "Ed": "wood block",
    "Flo": "keys",
    "Gus": "shout",
    "Hal": "clap",
}
LEVEL = 0.04


class Tape:
    """What the microphone hears."""

    def __init__(self, seconds=2.0, seed=0, noise_db=-30):
        self.rng, self.room = np.random.default_rng(seed), LightRoom(seed)
        self.samples = self.room.noise(round(seconds * RATE), LEVEL * gain(noise_db))

    def add(self, samples, at, seat=7, gain_db=0.0):
        heard = at_level(self.room.at_seat(samples, seat), LEVEL * gain(gain_db))
        add_overlap(self.samples, 0, heard, round(at * RATE))
        return self

    def slap(self, name, at, gain_db=0.0, seat=None):
        kind = PLAYERS[name]
        samples = shout(self.rng) if kind == "shout" else percussion(kind, self.rng).samples
        return self.add(samples, at, list(PLAYERS).index(name) if seat is None else seat, gain_db)

    def slaps(self, **times):
        for name, at in times.items():
            self.slap(name, at)
        return self

    def blocks(self, size=512, first=0):
        for start in range(0, len(self.samples), size):
            piece = self.samples[start : start + size]
            yield Block(first + start, piece, piece, piece, np.zeros_like(piece))

    def play_to(self, ear, ask=lambda: None):
        """Every answer that `ask` gave, with the time at which it did."""
        answers = []
        for block in self.blocks():
            ear.feed(block)
            if answer := ask():
                answers.append((block.end_time, answer))
        return answers


def five_takes(name, apart=0.8, **options):
    tape = Tape(0.5 + 5 * apart, seed=100 + 5 * list(PLAYERS).index(name), **options)
    for take in range(5):
        tape.slap(name, 0.3 + take * apart)
    return tape


@cache
def _sound(name):
    return enrol_recording(five_takes(name).samples).sound


def sounds_of(*names):
    return {name: _sound(name) for name in names}


def ear_for(*names):
    ear = SlapEar()
    ear.sounds = sounds_of(*names)
    return ear
