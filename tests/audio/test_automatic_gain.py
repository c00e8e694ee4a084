"""Races in the simulated room, on a microphone that keeps turning itself up and down."""

import numpy as np
import pytest

from tests.support.echoes import AutomaticGain
from voicegame.audio.device import RATE, Sound
from voicegame.audio.percussion import percussion
from voicegame.audio.simulated import SimulatedRoom
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.enrolment import enrol
from voicegame.voice.cues import Cue

KINDS = ("clap", "knock", "glass")  # which are also the players' names


class Players:
    def __init__(self, host, release):
        self.room, self.ear = SimulatedRoom(echo_db=7, microphone=AutomaticGain(release)), SlapEar()
        self._noise = np.random.default_rng(0)
        self.wait_until(self.room.play(host).end + 0.3)
        for kind in KINDS:
            self.ear.sounds[kind] = enrol([self._take(kind) for _ in range(4)]).sound

    def wait_until(self, moment):
        while self.room.now < moment:
            self.ear.feed(self.room.read())

    def slap(self, kind, at):
        self.room.perform(percussion(kind, self._noise), KINDS.index(kind), at)

    def _take(self, kind):
        beep = self.room.play(Cue.READY.sound)
        self.slap(kind, beep.end + 0.4)
        self.wait_until(beep.end + 1)
        return self.ear.take(beep.end)


@pytest.fixture(scope="module", params=[3, 12], ids=["slow release", "fast release"])
def players(request, spoken):
    return Players(Sound(spoken[0].samples[: 8 * RATE], RATE), request.param)


@pytest.mark.parametrize("last", KINDS)
def test_the_last_to_slap_is_named(players, last):
    opened = players.room.play(Cue.WILD.sound).start
    for kind, seconds in zip(sorted(KINDS, key=last.__eq__), (0.3, 0.42, 0.55), strict=True):
        players.slap(kind, opened + seconds)
    players.wait_until(opened + 1.5)
    assert players.ear.judge(opened, players.room.now, KINDS).last == last


@pytest.mark.parametrize("slapper", [None, "clap", "glass"])
def test_a_slap_under_a_call_is_caught_and_the_call_alone_is_none(players, spoken, slapper):
    call = players.room.play(Sound(spoken[0].samples[: 3 * RATE // 2], RATE))
    if slapper:
        players.slap(slapper, call.start + 0.7)
    players.wait_until(call.end + 0.6)
    caught = players.ear.false_slap(call.start)
    assert (caught and caught.first) == slapper
