"""All that touches PortAudio: finding devices, and one open stream."""

import atexit
import contextlib
import os
import queue
import sys
import time
from collections import deque
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from voicegame.audio.device import Samples
from voicegame.audio.mixer import Mixer
from voicegame.errors import Problem

Kind = Literal["input", "output"]

NOUNS = {"input": "microphone", "output": "speaker"}
_LATENCY = 0.06  # room for the callback to wait for Python's lock
_CORE_AUDIO_LATENCY = 0.03  # there it becomes the hardware's block, and so the usual gap between callbacks
_WASAPI_CUSHION = 0.04
_LATE_SECONDS = 0.07  # between two chunks, in which a sound server may have lost its place without saying so
_CHUNKS_A_SECOND = 100
_FEWEST_CHUNKS = 3  # every pass of the game's loop costs about the same, however few it takes
_MOST_CHUNKS = 30 * _CHUNKS_A_SECOND
_FIRST_CHUNKS_SECONDS = 2.5
_RECENT_CHUNKS = 30
_STARVED_CHUNKS = _CHUNKS_A_SECOND
_WASAPI, _CORE_AUDIO = "Windows WASAPI", "Core Audio"
_RAW = 1  # eStreamOptionRaw
_SPINNING = 0.15  # of a core


@dataclass(frozen=True)
class Endpoint:
    index: int
    name: str
    rate: int
    channels: int
    host: str
    spare: "Endpoint | None" = None  # the same device under the default host API, whose names may be cut short


@dataclass(frozen=True)
class Chunk:
    heard: Samples
    played: Samples
    position: int  # the mixer's, at its end
    arrived: float  # by time.perf_counter
    follows_dropout: bool
    is_starved: bool  # the microphone gave nothing, and zeros stand in
    effort: float  # processor time that the audio thread has used


@cache
def _library() -> Any:
    _silence_native_complaints()
    try:
        import sounddevice
    except OSError:
        cure = "install the libportaudio2 package" if sys.platform == "linux" else "reinstall the sounddevice package"
        raise Problem(f"The sound library PortAudio is missing; {cure}.") from None
    except Exception as error:  # its own error class cannot be named when the import fails
        raise Problem("The sound system does not answer; restart it or the computer.") from error
    # Its exit handler stops open streams, and waits for ever on one whose device has gone.
    atexit.unregister(getattr(sounddevice, "_exit_handler", _library))
    return sounddevice


def _silence_native_complaints() -> None:
    """ALSA and PortAudio print at every hiccup, which a screen reader would read out. Python's errors still show."""
    if sys.platform == "linux" and sys.stderr is sys.__stderr__ and sys.stderr is not None:
        sys.stderr.flush()
        sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, encoding=sys.stderr.encoding, errors="backslashreplace")
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)


def rescan() -> None:
    """PortAudio lists devices only as it starts. No stream may be open."""
    library = _library()
    with contextlib.suppress(library.PortAudioError):
        library._terminate()
    with contextlib.suppress(library.PortAudioError):
        library._initialize()


def endpoints(kind: Kind) -> list[Endpoint]:
    """The default first. Windows lists each device under four host APIs, of which WASAPI's are taken."""
    usual = _listed(kind, _library().default.hostapi)
    if (wasapi := _wasapi()) is None:
        return usual
    return [
        replace(endpoint, spare=next((old for old in usual if endpoint.name.startswith(old.name)), None))
        for endpoint in _listed(kind, wasapi)
    ] or usual


def _wasapi() -> int | None:
    """Unlike the default, MME, it gives whole names, and the microphone without gain control or noise suppression."""
    with contextlib.suppress(_library().PortAudioError):
        for index, host in enumerate(_library().query_hostapis()):
            if host["name"] == _WASAPI:
                return index
    return None


def _listed(kind: Kind, host_index: int) -> list[Endpoint]:
    library = _library()
    try:
        host = library.query_hostapis(host_index)
        devices = [library.query_devices(index) for index in host["devices"]]
    except library.PortAudioError:
        return []
    found = [
        Endpoint(device["index"], device["name"], round(device["default_samplerate"]), channels, host["name"])
        for device in devices
        if (channels := device[f"max_{kind}_channels"])
    ]
    return sorted(found, key=lambda endpoint: endpoint.index != host[f"default_{kind}_device"])


def choose(kind: Kind, name: str | None) -> Endpoint | None:
    """The device with that name or part of it; without a name the default, or None if there is none."""
    found = endpoints(kind)
    if not name:
        return found[0] if found else None
    matches = _named(name, found) or _named(name, _listed(kind, _library().default.hostapi))
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(f'"{endpoint.name}"' for endpoint in matches or found)
    if matches:
        raise Problem(f'More than one {NOUNS[kind]} is called "{name}"; choose one of {names}.')
    raise Problem(f'No {NOUNS[kind]} is called "{name}"; {f"choose one of {names}" if found else "plug one in"}.')


def _named(name: str, found: list[Endpoint]) -> list[Endpoint]:
    wanted = name.strip().casefold()
    exact = [endpoint for endpoint in found if wanted == endpoint.name.strip().casefold()]
    return exact[:1] or [endpoint for endpoint in found if wanted in endpoint.name.casefold()]


def _settings(endpoint: Endpoint, kind: Kind) -> Any:
    if endpoint.host != _WASAPI:
        return None
    settings = _library().WasapiSettings(auto_convert=True)  # or both devices would need the same rate
    if kind == "input":
        settings._streaminfo.streamOption = _RAW  # sounddevice has no argument for it
    return settings


class Stream:
    """Both directions in one stream, or one alone, whose other side is then silence."""

    def __init__(self, microphone: Endpoint | None, speaker: Endpoint | None, mixer: Mixer) -> None:
        """Returns once samples flow, at the mixer's rate. Raises OSError if they will not."""
        self.microphone, self.speaker, self.mixer = microphone, speaker, mixer
        self._chunks: queue.Queue[Chunk] = queue.Queue()
        self._recent: deque[Chunk] = deque(maxlen=_RECENT_CHUNKS)
        self._is_abandoned = self._has_dropped_out = False
        self._starved_chunks = 0
        self._is_wasapi_duplex = microphone is not None and speaker is not None and speaker.host == _WASAPI
        self._lacks_cushion = self._is_wasapi_duplex
        library = _library()
        try:
            self._stream = self._open(library)
        except library.PortAudioError as error:
            raise OSError(str(error)) from error
        with contextlib.suppress(library.PortAudioError):
            self._stream.start()
        deadline = time.perf_counter() + _FIRST_CHUNKS_SECONDS
        while self._chunks.empty():
            if time.perf_counter() > deadline or not self._stream.active:
                self.close()
                raise TimeoutError
            time.sleep(0.005)
        latencies = np.broadcast_to(self._stream.latency, 2)
        self.input_latency = float(latencies[0]) if microphone else 0.0
        self.output_latency = float(latencies[1]) if speaker else 0.0

    def take(self, seconds: float) -> list[Chunk]:
        """What has come in, waiting so long for each of the first few."""
        chunks: list[Chunk] = []
        with contextlib.suppress(queue.Empty):
            while len(chunks) < _FEWEST_CHUNKS:
                chunks.append(self._chunks.get(timeout=seconds))
            while len(chunks) < _MOST_CHUNKS:
                chunks.append(self._chunks.get_nowait())
        self._recent.extend(chunks)
        self._has_dropped_out |= any(chunk.follows_dropout for chunk in chunks)
        for chunk in chunks:
            self._starved_chunks = self._starved_chunks + 1 if chunk.is_starved else 0
        return chunks

    @property
    def longest_harmless_gap(self) -> float:
        """Between two chunks. After a longer one the speaker may have run dry, whether or not a flag says so."""
        if self._is_wasapi_duplex:  # it never sets a flag, and reports a buffer that it does not fill
            return _WASAPI_CUSHION + 1 / _CHUNKS_A_SECOND
        return max(_LATE_SECONDS, self.output_latency)

    @property
    def is_starved(self) -> bool:
        """On macOS the speaker keeps a stream running whose microphone has been unplugged."""
        return self._starved_chunks > _STARVED_CHUNKS

    @property
    def is_clogged(self) -> bool:
        """After a long dropout, ALSA's PulseAudio plug-in stays that much behind, and PortAudio spins on it."""
        if not self._has_dropped_out or len(self._recent) < _RECENT_CHUNKS:
            return False
        return self._recent[-1].effort - self._recent[0].effort > _SPINNING * _RECENT_CHUNKS / _CHUNKS_A_SECOND

    def abandon(self) -> None:
        """Never blocks. It takes nothing more from the mixer."""
        self._is_abandoned = True

    def close(self) -> None:
        """May block for long on a device that has gone."""
        self.abandon()
        self._stream.abort(ignore_errors=True)
        self._stream.close(ignore_errors=True)

    def _open(self, library: Any) -> Any:
        rate, microphone, speaker = self.mixer.rate, self.microphone, self.speaker
        is_core_audio = any(end.host == _CORE_AUDIO for end in (microphone, speaker) if end)
        latency = _CORE_AUDIO_LATENCY if is_core_audio else _LATENCY
        shared = {"samplerate": rate, "blocksize": rate // _CHUNKS_A_SECOND, "dtype": "float32", "latency": latency}
        if microphone and speaker:
            return library.Stream(
                device=(microphone.index, speaker.index),
                channels=(1, min(2, speaker.channels)),
                extra_settings=(_settings(microphone, "input"), _settings(speaker, "output")),
                callback=self._exchange,
                **shared,
            )
        if speaker:
            return library.OutputStream(
                device=speaker.index,
                channels=min(2, speaker.channels),
                extra_settings=_settings(speaker, "output"),
                callback=lambda outgoing, *rest: self._exchange(None, outgoing, *rest),
                **shared,
            )
        assert microphone
        return library.InputStream(
            device=microphone.index,
            channels=1,
            extra_settings=_settings(microphone, "input"),
            callback=lambda incoming, *rest: self._exchange(incoming, None, *rest),
            **shared,
        )

    def _exchange(self, incoming: Samples | None, outgoing: Samples | None, count: int, _: Any, status: Any) -> None:
        if self._lacks_cushion:
            # In duplex, WASAPI's speaker gets one chunk for each that the microphone gives, and nothing ahead.
            # The chunks that pile up during this one wait stay queued for the speaker from then on.
            self._lacks_cushion = False
            time.sleep(_WASAPI_CUSHION)
        silence = _silence(count)
        played = silence if self._is_abandoned else self.mixer.pull(count)
        if outgoing is None:
            played = silence
        else:
            outgoing[:] = played[:, None]
        heard = silence if incoming is None else incoming[:, 0].copy()
        if self._chunks.qsize() >= _MOST_CHUNKS:  # nobody is reading: keep the time, but not the sound
            heard = played = silence
        is_starved = status.input_underflow and not heard.any()
        self._chunks.put(
            Chunk(heard, played, self.mixer.position, time.perf_counter(), bool(status), is_starved, time.thread_time())
        )


@cache
def _silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def open_best(microphone: Endpoint | None, speaker: Endpoint | None, mixer: Mixer | None) -> Stream | None:
    """Both if they work, else the speaker, else the microphone. Keeps the mixer, and what is in it, if it can."""
    wanted = [(microphone, speaker), (None, speaker), (microphone, None)]
    pairs = dict.fromkeys(pair for ends in wanted for pair in (ends, (_spare(ends[0]), _spare(ends[1]))))
    for pair in pairs:
        native = [endpoint.rate for endpoint in reversed(pair) if endpoint]
        if not native:
            continue
        for rate in dict.fromkeys([*([mixer.rate] if mixer else []), *native, 48_000, 44_100, 16_000]):
            try:
                return Stream(*pair, mixer if mixer and mixer.rate == rate else Mixer(rate))
            except TimeoutError:
                break
            except OSError:
                continue
    return None


def _spare(endpoint: Endpoint | None) -> Endpoint | None:
    return endpoint and (endpoint.spare or endpoint)
