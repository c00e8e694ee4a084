"""The ear in the simulated room, behind the real echo canceller, asked what the host asks it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from benchmarks.slaps_tables import RACE_SECONDS, TAKES, Table
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.simulated import SimulatedRoom
from voicegame.hearing.slaps.ear import FalseSlap, RaceVerdict, SlapEar
from voicegame.hearing.slaps.enrolment import enrol
from voicegame.voice.cues import Cue

LOUD_ECHO_DB = 7.0

Answer = TypeVar("Answer")


class LiveTable:
    """The table's players enrol again, live, after the host has spoken for a while."""

    def __init__(
        self, table: Table, calls: Sequence[Sound], microphone: Callable[[Samples], Samples] = np.asarray
    ) -> None:
        self.table, self._calls, self._rng = table, calls, table.rng
        self.device, self.ear = SimulatedRoom(echo_db=LOUD_ECHO_DB, room=table.room, microphone=microphone), SlapEar()
        for _ in range(4):
            self.wait(self._call() - self.device.now + 0.2)
        for name in table.sounds:
            takes = []
            for clip in table.shown_takes[name][:TAKES]:
                since = self.device.play(Cue.READY.sound).start
                self._perform(clip, name, since + self._rng.uniform(0.3, 0.5))
                if take := self.wait(2.0, lambda: self.ear.take(since)):  # noqa: B023 (called at once)
                    takes.append(take)
            if sound := enrol(takes).sound:
                self.ear.sounds[name] = sound
        self.wait(0.5)

    def wait(self, seconds: float, ask: Callable[[], Answer | None] = lambda: None) -> Answer | None:
        until = self.device.now + seconds
        while self.device.now < until:
            self.ear.feed(self.device.read())
            if answer := ask():
                return answer
        return None

    def race(self, times: dict[str, float]) -> tuple[RaceVerdict, float]:
        """The verdict, and how long the race was open."""
        self.wait(self._call() - self.device.now + 0.5)
        opened, players = self.device.play(Cue.WILD.sound).start, list(self.table.sounds)
        for name, time in times.items():
            self.slap(name, opened + time)
        self.wait(opened + RACE_SECONDS - self.device.now, lambda: self.ear.all_slapped(opened, players))
        result = self.ear.judge(opened, self.device.now, players), self.device.now - opened
        self.wait(opened + max(times.values(), default=0) + 0.5 - self.device.now)
        return result

    def during_a_call(self, *, slapper: str | None = None, other: Samples | None = None) -> FalseSlap | None:
        since = self.device.now
        until = self._call()
        at = self._rng.uniform(since + 0.15, until - 0.1)
        if slapper:
            self.slap(slapper, at)
        if other is not None:
            self._perform(other, str(self._rng.integers(8)), at)
            until = max(until, at + len(other) / RATE)
        caught = self.wait(until + 0.5 - since, lambda: self.ear.false_slap(since))
        self.wait(until + 0.6 - self.device.now)
        return caught

    def at_a_decoy(self, slapper: str | None = None) -> FalseSlap | None:
        """What the ear makes of a decoy and the card's name after it, with a slap in answer or with none."""
        since = self.device.now
        decoy = self.device.play(Cue.DECOY.sound, at=since + 0.3)
        until = self._call(at=decoy.end + 0.04)
        if slapper:
            self.slap(slapper, decoy.start + self.table.reactions()[slapper])
        caught = self.wait(until + 0.5 - since, lambda: self.ear.false_slap(since))
        self.wait(until + 0.6 - self.device.now)
        return caught

    def slap_off(self, name: str, *, enrolled: bool, other: Samples | None = None) -> float | None:
        """How late the ear's time is for a lone slap, which `other` precedes. None if it heard none."""
        since = self.device.now
        opened = self.device.play(Cue.WILD.sound, at=since + 0.4).start
        at = opened + self._rng.uniform(0.15, 0.7)
        if other is not None:
            self._perform(other, str(self._rng.integers(8)), at)
            at += len(other) / RATE + 0.3
        self.slap(name, at)
        heard = self.wait(at + 0.5 - since, lambda: self.ear.first_onset(since, name if enrolled else None))
        self.wait(at + 0.6 - self.device.now)
        return None if heard is None else heard - at

    def slap(self, name: str, at: float) -> None:
        spare = self.table.spare[name]
        self._perform(spare[self._rng.integers(len(spare))], name, at)

    def _call(self, at: float | None = None) -> float:
        return self.device.play(self._calls[int(self._rng.integers(len(self._calls)))], at=at).end

    def _perform(self, clip: Samples, seat: str, at: float) -> None:
        onset = np.argmax(np.abs(clip) > 0.1 * np.abs(clip).max()) / RATE
        self.device.perform(Sound(clip, RATE), int(seat), at - float(onset), self._rng.uniform(-6, 6))
