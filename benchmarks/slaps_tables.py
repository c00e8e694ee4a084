"""Tables of players for the slap benchmark: who makes which sound at which seat, and what the microphone gets."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tests.support.outbursts import cough, laugh
from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import active_rms, add_overlap, at_level, gain
from voicegame.audio.percussion import KINDS, percussion
from voicegame.audio.recordings import read_recording
from voicegame.audio.room import SEATS, Place, Room
from voicegame.hearing.slaps.recordings import enrol_recording
from voicegame.hearing.slaps.sounds import SlapSound, alike_groups

TAKES = 5
RACE_SECONDS = 2.0
_PEAK = 0.15

Clips = dict[str, list[Samples]]


class RestlessRoom(Room):
    """The test room, in which no hand lands in the same place twice: each is up to 10 cm off along each axis."""

    _OFFSETS = np.random.default_rng(0).uniform(-0.1, 0.1, (8, 3))

    def __init__(self, seed: int = 0) -> None:
        super().__init__(0)
        self._random = np.random.default_rng(seed)

    def _response(self, place: Place) -> Samples:
        x, y, z = place + self._OFFSETS[self._random.integers(len(self._OFFSETS))]
        return super()._response((x, y, z))


def recorded(folder: Path) -> tuple[Clips, Clips]:
    """The slaps and the other sounds in the folder's index.tsv, by maker."""
    slaps: Clips = defaultdict(list)
    others: Clips = defaultdict(list)
    with (folder / "index.tsv").open(encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            (slaps if row["kind"] == "slap" else others)[row["maker"]].append(read_recording(folder / row["file"]))
    return dict(slaps), dict(others)


def synthetic_slaps() -> Clips:
    rng = np.random.default_rng(1)
    return {kind: [percussion(kind, rng).samples for _ in range(20)] for kind in KINDS}


def synthetic_others() -> Clips:
    rng = np.random.default_rng(2)
    return {"laugh-synthetic": [laugh(rng) for _ in range(12)], "cough-synthetic": [cough(rng) for _ in range(12)]}


@dataclass
class Table:
    """Players are named after their seats."""

    room: Room
    rng: np.random.Generator
    noise: float = 0.0
    level: float = 0.0  # of a typical slap at the microphone
    makers: dict[str, str] = field(default_factory=dict)
    shown: dict[str, Samples] = field(default_factory=dict)  # each player's enrolment recording
    shown_takes: Clips = field(default_factory=dict)
    spare: Clips = field(default_factory=dict)  # the takes that enrolment has not heard
    sounds: dict[str, SlapSound] = field(default_factory=dict)

    def seat(self, maker: str, clips: Sequence[Samples]) -> str | None:
        """Enrol a player. Returns their name, or None if the takes were turned down."""
        name = str(self.rng.choice([seat for seat in range(SEATS) if str(seat) not in self.sounds]))
        takes = [clips[n] * np.float32(_PEAK / np.abs(clips[n]).max()) for n in self.rng.permutation(len(clips))]
        if not self.level:
            self.level = active_rms(self.room.at_seat(takes[0], int(name)))
            self.noise = self.level * gain(-20)
        shown = self.quiet(0.3 + 0.9 * TAKES)
        for number, take in enumerate(takes[:TAKES]):
            self._add(shown, take, int(name), 0.3 + 0.9 * number + self.rng.uniform(0, 0.1))
        sound = enrol_recording(shown).sound
        if sound is None:
            return None
        self.makers[name], self.shown[name], self.spare[name], self.sounds[name] = maker, shown, takes[TAKES:], sound
        self.shown_takes[name] = takes[:TAKES]
        return name

    def leave(self, name: str) -> None:
        del self.makers[name], self.shown[name], self.shown_takes[name], self.spare[name], self.sounds[name]

    def quiet(self, seconds: float) -> Samples:
        return self.room.noise(round(seconds * RATE), self.noise)

    def reactions(self) -> dict[str, float]:
        return {name: max(float(self.rng.normal(0.45, 0.12)), 0.12) for name in self.sounds}

    def slap(self, mix: Samples, name: str, at: float) -> None:
        self._add(mix, self.spare[name][self.rng.integers(len(self.spare[name]))], int(name), at)

    def utter(self, mix: Samples, clip: Samples, at: float) -> None:
        """From any seat, as loud as a slap, give or take 6 dB."""
        heard = at_level(self.room.at_seat(clip, int(self.rng.integers(SEATS))), self.level)
        add_overlap(mix, 0, heard * np.float32(gain(self.rng.uniform(-6, 6))), round(at * RATE))

    def race(self, times: dict[str, float]) -> Samples:
        mix = self.quiet(RACE_SECONDS)
        for name, at in times.items():
            self.slap(mix, name, at)
        return mix

    def _add(self, mix: Samples, take: Samples, seat: int, at: float) -> None:
        onset = int(np.argmax(np.abs(take) > 0.1 * np.abs(take).max()))
        heard = self.room.at_seat(take, seat) * np.float32(gain(self.rng.uniform(-6, 6)))
        add_overlap(mix, 0, heard, round(at * RATE) - onset)


def table_of(players: int, slaps: Clips, room: Room, rng: np.random.Generator) -> Table:
    """Each player has another maker's sound. One who is warned of a likeness picks again, while any are left."""
    table = Table(room, rng)
    warned = []
    for maker in rng.permutation(list(slaps)).tolist():
        name = table.seat(maker, slaps[maker]) if len(table.sounds) < players else None
        if name and alike_groups(table.sounds):
            table.leave(name)
            warned.append(maker)
    for maker in warned:
        if len(table.sounds) < players:
            table.seat(maker, slaps[maker])
    return table
