"""Play with sound, on a sound card or in the simulated room."""

from collections.abc import Callable, Sequence

from voicegame.audio.blind_spots import BlindSpots
from voicegame.audio.device import Block, Device, Fault
from voicegame.audio.silence import SilenceWatch
from voicegame.hearing.heard import Expectation
from voicegame.hearing.listener import Listener
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.voices.model import voice_model
from voicegame.host import faults
from voicegame.host.stage import Input, Line, Screens, Trouble
from voicegame.storage.options import Values
from voicegame.voice.cues import Cue
from voicegame.voice.speaker import HostVoice

_SETTLING_SECONDS = 0.3  # for a microphone that has come back
_CRASHES_FORGIVEN = 3
_CRASH_MEMORY_SECONDS = 120


class RoomStage:
    scripted = False
    ended = False

    def __init__(
        self,
        device: Device,
        speaker: HostVoice,
        new_listener: Callable[[], Listener],
        screens: Screens,
        *,
        voices: Callable[[], list[str]],
        key_time: Callable[[float], float] | None = None,
    ) -> None:
        self.device, self._speaker, self._screens = device, speaker, screens
        self._new_listener = new_listener
        self._listener = new_listener()
        self._expectation: Expectation | None = None
        self._voices = voices
        self._key_time = key_time or (lambda _: device.now)
        self._silence = SilenceWatch()
        self._blind_spots = BlindSpots()
        self._crashes: list[float] = []
        self._is_deaf = False
        self._settled_at = 0.0
        self.slaps = SlapEar()
        self.taps: list[Callable[[Block], None]] = []  # each is given every block
        self.trouble: Trouble | None = None

    @property
    def now(self) -> float:
        return self.device.now

    @property
    def busy_since(self) -> float | None:
        return None if self._is_deaf else self._listener.busy_since

    def step(self, until: float | None) -> list[Input]:
        block = self.device.read()
        self._speaker.pump()
        self.slaps.feed(block)
        self._silence.feed(block)
        self._blind_spots.feed(block)
        for tap in self.taps:
            tap(block)
        if self.device.fault is Fault.MICROPHONE_GONE or self._silence.is_muted:
            self._settled_at = self.now + _SETTLING_SECONDS
        if self.now < self._settled_at:
            self._listener.start_afresh()
        heard = [] if self._is_deaf else self._listener.feed(block)
        inputs: list[Input] = [each for each in heard if not self._blind_spots.may_be_host(each.start, each.end)]
        inputs += [
            self._screens.take(entry, source, self._key_time(entry.at)) for entry, source in self._screens.entries()
        ]
        self.trouble = self._find_trouble()
        return inputs

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line:
        line = self._speaker.say(parts, at=at)
        self._speaker.pump()
        return line

    def cue(self, cue: Cue) -> None:
        self._speaker.cue(cue)

    def hush(self) -> None:
        self._speaker.hush()

    def prepare(self, texts: Sequence[str]) -> None:
        self._speaker.prepare(texts)

    def expect(self, expectation: Expectation | None) -> None:
        if expectation is not self._expectation:
            self._expectation = expectation
            self._listener.expect(expectation)

    def tune(self, values: Values) -> None:
        self._speaker.rate = values.speech_rate
        self._speaker.voice = values.voice or None
        self._speaker.speech_volume = values.speech_volume / 100
        self._speaker.cue_volume = values.cue_volume / 100
        self._listener.voices = voice_model() if values.voices else None

    def voices(self) -> list[str]:
        return self._voices()

    def renew_listener(self) -> None:
        self._listener, failed = self._new_listener(), self._listener
        self._listener.voices = failed.voices
        self._listener.expect(self._expectation)

    def _find_trouble(self) -> Trouble | None:
        if self._listener.failure is not None and not self._is_deaf:
            return self._restart_listener()
        match self.device.fault:
            case Fault.MICROPHONE_GONE:
                return Trouble(faults.MICROPHONE_GONE)
            case Fault.SPEAKER_GONE:
                return Trouble(faults.SPEAKER_GONE)
            case Fault.SLEPT:
                return Trouble(faults.SLEPT, waits_for_table=True)
        if self._silence.is_muted:
            return Trouble(faults.microphone_silent(paused=True))
        if self._silence.is_suspect:
            return Trouble(faults.microphone_silent(paused=False), stops_play=False)
        if self._speaker.failure is not None:
            return Trouble(faults.voice_failed(str(self._speaker.failure)))
        return Trouble(faults.DEAF) if self._is_deaf else None

    def _restart_listener(self) -> Trouble:
        self._crashes = [at for at in self._crashes if at > self.now - _CRASH_MEMORY_SECONDS] + [self.now]
        if len(self._crashes) > _CRASHES_FORGIVEN:
            self._is_deaf = True
            return Trouble(faults.DEAF)
        self.renew_listener()
        return Trouble(faults.HEARING_RESTARTED, is_already_mended=True)
