"""A table in the simulated room, where everything goes through the real audio path."""

import pytest

from tests.support.table import Table
from voicegame.audio.simulated import SimulatedRoom
from voicegame.cli.actors import Actors
from voicegame.cli.models import installed, load_recogniser
from voicegame.cli.sound import simulated_stage
from voicegame.screen.view import Entry


def real_whisper():
    if installed("whisper-base") is None:
        pytest.skip("needs the model: voicegame models download whisper-base")
    return load_recogniser("whisper", "base")


class RoomTable(Table):
    def __init__(self, folder, engine, recogniser, *, echo_db=0.0, seed=0, **flags):
        self.room, self.engine, self.recogniser = SimulatedRoom(seed, echo_db=echo_db), engine, recogniser
        self.actors = None
        super().__init__(folder, **flags)

    def make_stage(self):
        return simulated_stage(self.room, self.engine, self.recogniser, self.screens)

    def seat(self, *names):
        self.actors = Actors(names, self.engine, self.room.perform)
        self.log.readers.append(self.actors.follow)

    def step(self):
        super().step()
        if self.actors:
            self.actors.act(self.session.now, self.session.is_quiet)

    def settle(self):
        self.wait(0.1)
        self.run_until(lambda: self.session.is_quiet)

    def say(self, *lines):
        for line in lines:
            self.screen.typed.append(Entry(line, False, 0.0))
            self.settle()

    def press(self, key):
        self.screen.typed.append(Entry(key, True, 0.0))

    def wait(self, seconds):
        end = self.room.now + seconds
        self.run_until(lambda: self.room.now >= end, seconds + 1)

    def run_until(self, has_happened, most_seconds=60):
        end = self.room.now + most_seconds
        while not self.is_over and not has_happened():
            assert self.room.now < end, "\n".join(f"{c.kind}: {c.text}" for c in self.screen.captions[-40:])
            self.step()
