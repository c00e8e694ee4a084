"""A room with players in it, behind the same interface as the sound card."""

from collections.abc import Callable

import numpy as np

from voicegame.audio.device import RATE, Block, Fault, Playback, Samples, Sound
from voicegame.audio.dsp import add_overlap, at_level, gain
from voicegame.audio.echo import EchoCanceller
from voicegame.audio.echo_path import HOP
from voicegame.audio.mixer import Mixer
from voicegame.audio.recordings import resample
from voicegame.audio.room import LightRoom, Room

_STEP = 2 * HOP
_OUTPUT_DELAY = 1_200  # samples
_PLAYER_LEVEL = 0.04
_HOST_LEVEL = 0.12  # as the engines render it
_NOISE_LEVEL = _PLAYER_LEVEL * gain(-35)


class SimulatedRoom:
    """Deterministic, and as fast as it is read.

    `echo_db` is the host's voice at the microphone over the players'. `room` replaces the light room, which needs
    only numpy, by another such as the test room. `microphone` changes what is heard, as gain control does.
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        echo_db: float = 0.0,
        record: bool = False,
        room: Room | None = None,
        microphone: Callable[[Samples], Samples] = np.asarray,
    ) -> None:
        self._microphone = microphone
        self._room = room or LightRoom(seed)
        self._noise = self._room.noise(250 * _STEP, _NOISE_LEVEL)
        self._mixer, self._canceller = Mixer(RATE), EchoCanceller()
        response = self._room.from_speaker(np.array([_PLAYER_LEVEL / _HOST_LEVEL * gain(echo_db)], np.float32))
        self._echo_size = 1 << (len(response) + _STEP).bit_length()
        self._echo_spectrum = np.fft.rfft(response, self._echo_size)
        self._in_the_air: list[tuple[int, Samples]] = []
        self._echoes = np.zeros(_OUTPUT_DELAY + self._echo_size, np.float32)
        self._recorded: list[Samples] | None = [] if record else None
        self._fault: Fault | None = None
        self._reads_of_fault = 0

    @property
    def now(self) -> float:
        return self._canceller.delivered / RATE

    @property
    def fault(self) -> Fault | None:
        return self._fault

    @property
    def echo_delay(self) -> float | None:
        return self._canceller.delay

    def describe(self) -> str:
        return "A simulated room"

    def set_fault(self, fault: Fault | None) -> None:
        """It lasts until it is set again, but SLEPT only for the next read."""
        self._fault, self._reads_of_fault = fault, 0

    def perform(self, sound: Sound, seat: int, at: float | None = None, gain_db: float = 0.0) -> float:
        """Have a player make a sound, `gain_db` louder than players usually are. Returns when it starts."""
        samples = self._room.at_seat(resample(sound, RATE), seat)
        first = max(self._mixer.position, round((at or 0.0) * RATE))
        self._in_the_air.append((first, at_level(samples, _PLAYER_LEVEL * gain(gain_db))))
        return first / RATE

    def play(self, sound: Sound, *, at: float | None = None) -> Playback:
        return self._mixer.play(sound, at, _OUTPUT_DELAY / RATE)

    def read(self) -> Block:
        if self._fault is Fault.SLEPT and self._reads_of_fault:
            self._fault = None
        self._reads_of_fault += 1
        position = self._mixer.position
        played = self._mixer.pull(_STEP)
        if self._fault is Fault.SPEAKER_GONE:
            played[:] = 0
        heard = self._noise[position % len(self._noise) :][:_STEP] + self._echo_of(played)
        for first, samples in self._in_the_air:
            add_overlap(heard, position, samples, first)
        self._in_the_air = [item for item in self._in_the_air if item[0] + len(item[1]) > position + _STEP]
        heard = self._microphone(heard).clip(-1, 1)
        if self._recorded is not None:
            self._recorded.append(heard)
        if self._fault in (Fault.MICROPHONE_GONE, Fault.MICROPHONE_SILENT):
            heard = np.zeros(_STEP, np.float32)
        return self._canceller.process(heard, played)

    def recording(self) -> Sound:
        """All that a listener in the room has heard, on the device's clock. Empty without `record`."""
        return Sound(np.concatenate(self._recorded or [np.zeros(0, np.float32)]), RATE)

    def close(self) -> None:
        self._in_the_air.clear()

    def _echo_of(self, played: Samples) -> Samples:
        if played.any():
            self._echoes[_OUTPUT_DELAY:] += np.fft.irfft(np.fft.rfft(played, self._echo_size) * self._echo_spectrum)
        due = self._echoes[:_STEP]
        self._echoes = np.concatenate([self._echoes[_STEP:], np.zeros(_STEP, np.float32)])
        return due
