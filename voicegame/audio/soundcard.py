"""The real microphone and speaker: one clock over whatever streams come and go, and the watchdog."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from voicegame.audio import default_speaker, portaudio, pulse
from voicegame.audio.device import RATE, Block, Fault, Playback, Samples, Sound
from voicegame.audio.echo import EchoCanceller
from voicegame.audio.portaudio import Endpoint, Kind, Stream
from voicegame.errors import Problem

_STALL_SECONDS = 1.0
_GRACE_SECONDS = 2.0  # a stream that is back by then was no fault
_RETRY_SECONDS = 2.0
_UNCLOG_SECONDS = 10.0
_SILENT_SECONDS = 3.0
_SLEEP_SECONDS = 4.0
_LONG_SILENCE_SECONDS = 30.0  # of exact zeros, after which the microphone is looked for again
_ROUTE_SECONDS = 2.0
_HIGHEST_HEADSET_RATE = 24_000  # of Bluetooth's telephone modes
_IDLE_STEP = 0.02
_LEAST_SIGNAL = 1e-7

_SETTINGS = {
    "darwin": "System Settings, under Sound and under Privacy and Security, Microphone",
    "win32": "Settings, under Sound and under Privacy, Microphone",
}.get(sys.platform, "the sound settings")
_CURES = {
    Fault.MICROPHONE_GONE: f"I cannot find a working microphone; plug one in, or check {_SETTINGS}.",
    Fault.MICROPHONE_SILENT: f"The microphone gives only silence; unmute it, or check {_SETTINGS}.",
    Fault.SPEAKER_GONE: "I cannot find a working speaker; plug one in, or choose one in the sound settings.",
    Fault.SLEPT: "The computer was asleep; keep its lid open and its charger in.",
}
_HEADSET = (
    "This seems to be a headset's microphone. With Bluetooth, that makes my voice and my hearing poor; "
    "choose the laptop's own microphone in the sound settings."
)


def cure(fault: Fault) -> str:
    """One sentence with the cause and the cure on this platform."""
    return _CURES[fault]


def device_names() -> dict[Kind, list[str]]:
    """Under "input" and "output", the default first."""
    kinds: tuple[Kind, Kind] = ("input", "output")
    return {kind: [endpoint.name for endpoint in portaudio.endpoints(kind)] for kind in kinds}


class SoundCard:
    """Belongs to one thread, except `clock_time`.

    Raises Problem for a bad name, or if there is no device at all. With only one of the two it opens with that fault.
    """

    def __init__(self, input_name: str | None = None, output_name: str | None = None) -> None:
        self._names = (input_name, output_name)
        self._default_speaker = default_speaker.identify()
        self._has_new_speaker = False
        stream = portaudio.open_best(
            portaudio.choose("input", input_name), portaudio.choose("output", output_name), None
        )
        if stream is None:
            raise Problem(f"I cannot find a working microphone or speaker; plug them in, or check {_SETTINGS}.")
        self.has_heard_anything = False
        self._canceller = EchoCanceller()
        self._fed = self._last_signal = 0.0  # on the clock; `_fed` is ahead of `now` by what is being processed
        self._emitted = 0  # samples at RATE given to the canceller
        self._clock_offsets = deque([-time.perf_counter()], maxlen=200)  # the clock less the arrival times
        self._clock_offset = self._clock_offsets[0]
        self._wall = time.time()
        self._next_unclogging = 0.0
        self._has_slept = self._is_closed = False
        self._mender: threading.Thread | None = None
        self._mended: Stream | None = None
        self._stream: Stream | None = None
        self._missing: Fault | None = None
        self._mixer = stream.mixer
        self._origin = 0.0  # when the mixer's sample 0 left for the speaker
        self._last = stream
        self._misrouted: Stream | None = None
        self._minds_route = False
        self._adopt(stream)
        _in_background(self._watch_route)
        if not output_name and self._default_speaker:
            _in_background(self._watch_default_speaker)

    @property
    def now(self) -> float:
        return self._canceller.delivered / RATE

    @property
    def fault(self) -> Fault | None:
        if self._has_slept:
            return Fault.SLEPT
        return self._missing or (Fault.MICROPHONE_SILENT if self.silent_seconds > _SILENT_SECONDS else None)

    @property
    def silent_seconds(self) -> float:
        """How long the microphone has given exact zeros, as a muted one does, but a gated one too between words."""
        return self._fed - self._last_signal

    @property
    def echo_delay(self) -> float | None:
        return self._canceller.delay

    def describe(self) -> str:
        microphone, speaker = (
            f'"{end.name}"' if end else "none" for end in (self._last.microphone, self._last.speaker)
        )
        return f"Microphone {microphone}, speaker {speaker}, at {self._mixer.rate} Hz"

    def headset_advice(self) -> str | None:
        """Why the sound is poor, if the microphone seems to be a Bluetooth headset's. Waits for the sound server."""
        microphone = self._last.microphone
        if microphone and (microphone.rate <= _HIGHEST_HEADSET_RATE or pulse.records_bluetooth()):
            return _HEADSET
        return None

    def clock_time(self, reading: float) -> float:
        """The time that a clap would carry if it were made at this reading of time.perf_counter()."""
        way_in = min(self._round_trip - self._last.output_latency, self._last.input_latency)
        return reading + self._clock_offset + max(0.0, way_in)

    def play(self, sound: Sound, *, at: float | None = None) -> Playback:
        return self._mixer.play(sound, at, self._origin + self._round_trip)

    def read(self) -> Block:
        self._has_slept = False
        while True:
            self._watch()
            heard, played = self._from_stream(self._stream) if self._stream else self._from_wall_clock()
            self._emitted += len(heard)
            block = self._canceller.process(heard, played)
            if len(block.raw):
                return block

    def close(self) -> None:
        self._is_closed = True
        stream, mender, self._stream = self._stream, self._mender, None

        def finish() -> None:
            if mender:
                mender.join()
            for each in filter(None, (stream, self._mended)):
                each.close()
            self._mended = None

        _in_background(finish).join(timeout=1.0)

    @property
    def _round_trip(self) -> float:
        # The reported latencies are buffer sizes: the output's is kept full, and the input's mostly empty.
        return self.echo_delay or self._last.output_latency + self._last.input_latency / 2

    def _adopt(self, stream: Stream) -> None:
        is_new_device = self._missing is not None or _name(stream.speaker) != _name(self._last.speaker)
        self._stream = self._last = stream
        self._mixer, self._position = stream.mixer, stream.mixer.position
        self._resampler = soxr.ResampleStream(stream.mixer.rate, RATE, 2, quality="LQ")
        self._fed = self._last_signal = self._emitted / RATE
        self._canceller.expect_new_delay(is_new_device=is_new_device)
        self._missing = None if stream.speaker else Fault.SPEAKER_GONE
        if not stream.microphone:
            self._missing = Fault.MICROPHONE_GONE
        self._changed_at = time.perf_counter()
        self._last_arrival: float | None = None
        self._clock_offsets.clear()

    def _watch(self) -> None:
        # Only the calendar clock runs during sleep on every platform. A late reader is no sleeper: the stream ran.
        wall, position = time.time(), self._mixer.position
        if wall - self._wall - (position - self._position) / self._mixer.rate > _SLEEP_SECONDS:
            self._has_slept = True
            self._reopen()
            self._clock_offset = self._fed - time.perf_counter()
        self._wall, self._position = wall, position

        waited = time.perf_counter() - self._changed_at
        if self._mender is None:
            is_wanting = self._missing or self.silent_seconds > _LONG_SILENCE_SECONDS
            # Looking again closes the stream, so wait until the host has finished its sentence.
            may_look = waited > _RETRY_SECONDS and (self._mixer.is_idle or not self._last.speaker)
            has_lost_microphone = self._stream and (self._stream.is_starved or self._stream is self._misrouted)
            if has_lost_microphone or (is_wanting and may_look):
                self._reopen()
            elif self._has_new_speaker and may_look:
                self._has_new_speaker = False
                self._reopen(keeps_microphone=True)  # or a Bluetooth speaker's own would take over
            elif self._stream and self._stream.is_clogged and self._fed >= self._next_unclogging:
                self._next_unclogging = self._fed + _UNCLOG_SECONDS
                self._reopen()
        elif not self._mender.is_alive():
            stream, self._mended, self._mender = self._mended, None, None
            if stream:
                self._adopt(stream)
            else:
                self._missing, self._changed_at = Fault.MICROPHONE_GONE, time.perf_counter()
                self._mixer.clear()
        elif waited > _GRACE_SECONDS:
            self._missing = self._missing or Fault.MICROPHONE_GONE

    def _watch_route(self) -> None:
        """In a thread of its own, since asking the sound server may take long."""
        self._minds_route = not pulse.records_own_speaker()  # if it is so from the start, someone has chosen it
        while self._minds_route and not self._is_closed:
            stream = self._stream
            if stream and pulse.records_own_speaker():
                self._misrouted = stream
            time.sleep(_ROUTE_SECONDS)

    def _watch_default_speaker(self) -> None:
        while not self._is_closed:
            if (speaker := default_speaker.identify()) and speaker != self._default_speaker:
                self._default_speaker, self._has_new_speaker = speaker, True
            time.sleep(_ROUTE_SECONDS)

    def _reopen(self, *, keeps_microphone: bool = False) -> None:
        if self._mender or self._is_closed:
            return
        old, self._stream = self._stream, None
        if old:
            old.abandon()

        def mend() -> None:
            if old:
                old.close()
            portaudio.rescan()
            kept = _present("input", _name(self._last.microphone)) if keeps_microphone else None
            microphone, speaker = kept or _present("input", self._names[0]), _present("output", self._names[1])
            stream = portaudio.open_best(microphone, speaker, self._mixer)
            if stream and self._minds_route and pulse.records_own_speaker():
                stream.close()
                stream = portaudio.open_best(None, speaker, self._mixer)
            self._mended = stream

        self._changed_at = time.perf_counter()
        self._mender = _in_background(mend)

    def _from_stream(self, stream: Stream) -> tuple[Samples, Samples]:
        chunks = stream.take(_STALL_SECONDS)
        if not chunks:
            self._reopen()
            return self._from_wall_clock()
        for chunk in chunks:
            self._fed += len(chunk.heard) / self._mixer.rate
            gap, self._last_arrival = chunk.arrived - (self._last_arrival or chunk.arrived), chunk.arrived
            if chunk.follows_dropout:
                self._clock_offsets.clear()
            if chunk.follows_dropout or gap > stream.longest_harmless_gap:
                self._canceller.note_dropout(gap)
            self._clock_offsets.append(self._fed - chunk.arrived)
            if np.ptp(chunk.heard) > _LEAST_SIGNAL:
                self._last_signal, self.has_heard_anything = self._fed, True
        self._clock_offset = max(self._clock_offsets)  # a callback can be late, but never early
        # Sounds that waited while a device was looked for keep their order if the origin stays until they end.
        if self._missing is None or self._mixer.is_idle:
            self._origin = self._fed - chunks[-1].position / self._mixer.rate
        both = np.concatenate([np.column_stack([chunk.heard, chunk.played]) for chunk in chunks])
        heard, played = self._resampler.resample_chunk(np.nan_to_num(both).clip(-1, 1)).T
        return heard, played

    def _from_wall_clock(self) -> tuple[Samples, Samples]:
        time.sleep(_IDLE_STEP)
        due = min(max(0.0, time.perf_counter() + self._clock_offset - self._fed), _SLEEP_SECONDS)
        self._fed += due
        self._last_signal = self._fed
        self._clock_offset = self._fed - time.perf_counter()
        if self._mender is None:
            self._mixer.pull(round(due * self._mixer.rate))
        if self._mender is None or self._mixer.is_idle:
            self._origin = self._fed - self._mixer.position / self._mixer.rate
        silence = np.zeros(max(0, round(self._fed * RATE) - self._emitted), np.float32)
        return silence, silence


def _name(endpoint: Endpoint | None) -> str | None:
    return endpoint.name if endpoint else None


def _present(kind: Kind, name: str | None) -> Endpoint | None:
    try:
        return portaudio.choose(kind, name)
    except Problem:
        return None


def _in_background(work: Callable[[], None]) -> threading.Thread:
    """A daemon, since PortAudio can hang on a device that has gone."""
    thread = threading.Thread(target=work, name="sound card", daemon=True)
    thread.start()
    return thread
