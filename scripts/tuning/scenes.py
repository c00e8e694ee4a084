"""Speech as a laptop hears it: other throats, other microphones, living rooms, fans and other people."""

from collections.abc import Sequence

import numpy as np

from scripts.tuning.boxes import living_room
from scripts.tuning.noises import breathy, noise
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.dsp import active_rms, at_level, convolve, gain, rms
from voicegame.audio.recordings import resample

_SIMULATED_ROOMS = 40
_CLOSE_UP, _MEASURED, _ONE_TALKER, _AT_A_PARTY = 0.1, 0.45, 0.27, 0.23  # shares of the scenes
_PITCHES = np.array([0, 150, 300, 600, 1200, 2400, 4000, 6000, 8000])


class Scenes:
    def __init__(self, talk: Sequence[Samples], measured: Sequence[Sequence[Samples]], seed: int) -> None:
        """`talk` is what others say meanwhile, and `measured` holds each real room's impulse responses."""
        self._chance = np.random.default_rng(seed)
        self._talk = talk
        self._measured = measured
        self._simulated = [self._new_room() for _ in range(_SIMULATED_ROOMS)]

    def of_speech(self, samples: Samples) -> Samples:
        """Cut about as the listener cuts an utterance."""
        chance = self._chance
        voice = self._coloured(self._other_throat(samples), 3.5)
        before, after = round(chance.uniform(0.0, 0.22) * RATE), round(chance.uniform(0.04, 0.24) * RATE)
        if chance.random() < _CLOSE_UP:
            scene = np.pad(voice, (before // 2, after // 2))
            return scene + self._noise(len(scene), active_rms(voice) * gain(-chance.uniform(15, 60)))
        near, far = self._room()
        scene = np.pad(convolve(voice, near), (before, after))[: before + len(voice) + after]
        level = active_rms(scene)
        scene += self._noise(len(scene), level * gain(-chance.uniform(13, 30)))
        if (company := chance.random()) < _ONE_TALKER + _AT_A_PARTY:
            talkers = 1 if company < _ONE_TALKER else int(chance.integers(2, 6))
            scene += self._babble(len(scene), far, level * gain(-chance.uniform(7, 15)), talkers)
        return scene

    def of_a_stammer(self, word: Samples) -> Samples:
        chance = self._chance
        start = word[: min(len(word) // 2, round(chance.uniform(0.13, 0.22) * RATE))]
        start = np.pad(
            start * np.minimum(1, np.linspace(5, 0, len(start))), (0, round(chance.uniform(0.03, 0.2) * RATE))
        )
        return self.of_speech(np.concatenate([*[start] * chance.integers(1, 3), word]).astype(np.float32))

    def of_an_outburst(self, samples: Samples) -> Samples:
        return self.of_speech(breathy(samples, self._chance))

    def of_nothing(self) -> Samples:
        """A noise, or a stretch of talk from across the room with no voice standing out."""
        chance = self._chance
        if chance.random() < 0.45:
            return self.of_speech(noise(chance))
        length = round(chance.uniform(0.5, 1.2) * RATE)
        talk = self._babble(length, self._room()[1], 1.0, int(chance.choice([1, 1, 1, 2, 4])))
        return talk + self._noise(length, gain(-chance.uniform(6, 20)))

    def _room(self) -> tuple[Samples, Samples]:
        """Its responses from a seat, and from further off. A measured room is stretched, to make many of few."""
        chance = self._chance
        if chance.random() > _MEASURED:
            return self._simulated[chance.integers(len(self._simulated))]
        responses = self._measured[chance.integers(len(self._measured))]
        near, far = (self._other_throat(responses[at]).copy() for at in chance.integers(len(responses), size=2))
        near[RATE // 200 :] *= gain(chance.uniform(-5, 3))
        far[RATE // 200 :] *= gain(chance.uniform(2, 9))
        return near, far

    def _other_throat(self, samples: Samples) -> Samples:
        """Played faster, a woman's voice is much like a child's."""
        return resample(Sound(samples, round(RATE * np.exp(self._chance.uniform(-0.12, 0.2)), -2)), RATE)

    def _coloured(self, samples: Samples, spread_db: float, slope_db: float = 0.0) -> Samples:
        size = 1 << len(samples).bit_length()
        curve = self._chance.normal(0, spread_db, len(_PITCHES)) + slope_db * np.arange(len(_PITCHES))
        gains = 10 ** (np.interp(np.fft.rfftfreq(size, 1 / RATE), _PITCHES, curve) / 20)
        return np.fft.irfft(np.fft.rfft(samples, size) * gains)[: len(samples)].astype(np.float32)

    def _noise(self, length: int, level: float) -> Samples:
        hiss = self._coloured(self._chance.standard_normal(length, np.float32), 3, self._chance.uniform(-5, 0))
        return hiss * np.float32(level / rms(hiss))

    def _babble(self, length: int, response: Samples, level: float, talkers: int) -> Samples:
        mix = np.zeros(length + len(response), np.float32)
        for _ in range(talkers):
            voice = self._talk[self._chance.integers(len(self._talk))]
            piece = np.resize(np.roll(voice, self._chance.integers(len(voice))), 2 * len(mix))
            mix += at_level(self._other_throat(piece)[: len(mix)], 1.0)
        heard = self._coloured(convolve(mix, response)[len(response) : len(mix)], 3)
        return heard * np.float32(level / max(rms(heard), 1e-9))

    def _new_room(self) -> tuple[Samples, Samples]:
        chance = self._chance
        room, size, ring, microphone = living_room(chance, most_reflections=45)
        angle, reach = chance.uniform(0, 2 * np.pi), chance.uniform(0.5, 1.6)
        seat = microphone + np.array([reach * np.cos(angle), reach * np.sin(angle), chance.uniform(0.1, 0.6)])
        room.add_source(np.clip(seat, 0.3, size - 0.3))
        room.add_source(chance.uniform(0.3, (1.0, 1.0, 1.8)))
        room.add_microphone(microphone)
        room.compute_rir()
        near, far = (np.asarray(response[: round(ring * RATE)], np.float32) for response in room.rir[0])
        return near, far
