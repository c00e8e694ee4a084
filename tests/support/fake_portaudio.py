"""A stand-in for the sounddevice module, with devices that can be pulled out in ways that PulseAudio hides."""

import threading
import time
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

MME, WASAPI = "MME", "Windows WASAPI"
_MME_NAME_LENGTH = 31


class PortAudioError(Exception):
    pass


@dataclass
class Flags:
    input_underflow: bool = False

    def __bool__(self):
        return self.input_underflow


class WasapiSettings:
    def __init__(self, auto_convert=False):
        self.auto_convert = auto_convert
        self._streaminfo = SimpleNamespace(streamOption=0)


def device(name, inputs=0, outputs=0, rate=48_000):
    return {"name": name, "max_input_channels": inputs, "max_output_channels": outputs, "default_samplerate": rate}


class FakePortAudio:
    """Like the real one, it lists devices only as it starts, and a stream whose device has gone just stops.

    Under Core Audio, a stream that still has its speaker runs on, with zeros for the microphone and an underflow flag;
    and the latency that is asked for becomes the hardware's block. WASAPI in duplex gives the speaker one chunk for
    each of the microphone's, sets no flag, and reports the buffer's size as its latency.
    """

    PortAudioError = PortAudioError
    WasapiSettings = WasapiSettings
    default = SimpleNamespace(hostapi=0)

    def __init__(self, *devices, hosts=("ALSA",)):
        self.plugged, self.hosts = list(devices), hosts
        self.broken_hosts = set()
        self.level = 0.01  # of the microphone's noise
        self.loudest_played = 0.0
        self.streams = []
        self._initialize()

    def _initialize(self):
        self.listed = list(self.plugged)

    def _terminate(self):
        self.listed = []

    def query_hostapis(self, index=None):
        if index is None:
            return tuple(map(self.query_hostapis, range(len(self.hosts))))
        first = index * len(self.listed)
        defaults = {"default_input_device": first, "default_output_device": first}
        return {"name": self.hosts[index], "devices": range(first, first + len(self.listed))} | defaults

    def query_devices(self, index):
        host, found = self.look_up(index)
        return found | {"index": index, "name": found["name"][: _MME_NAME_LENGTH if host == MME else None]}

    def look_up(self, index):
        host, place = divmod(index, len(self.listed))
        return self.hosts[host], self.listed[place]

    def Stream(self, device, extra_settings, **settings):  # noqa: N802
        return _Stream(self, device, extra_settings, (0, 1), **settings)

    def InputStream(self, device, extra_settings, **settings):  # noqa: N802
        return _Stream(self, [device], [extra_settings], (0,), **settings)

    def OutputStream(self, device, extra_settings, **settings):  # noqa: N802
        return _Stream(self, [device], [extra_settings], (1,), **settings)


class _Stream:
    latency = 0.02

    def __init__(self, library, indices, extras, sides, samplerate, blocksize, callback, latency, **_):
        self._library, self._sides, self._size, self._callback = library, sides, blocksize, callback
        hosts, self._devices = zip(*map(library.look_up, indices), strict=True)
        self.host, self.extras = hosts[0], extras
        if len(set(hosts)) > 1:
            raise PortAudioError("Illegal combination of I/O devices")
        if self.host in library.broken_hosts:
            raise PortAudioError("Unanticipated host error")
        for each, extra in zip(self._devices, extras, strict=True):
            if extra and self.host != WASAPI:
                raise PortAudioError("Incompatible host API specific stream info")
            converts = self.host == MME or (extra and extra.auto_convert)
            if each["default_samplerate"] != samplerate and not converts:
                raise PortAudioError("Invalid sample rate")
        self._period = blocksize / samplerate
        self.hardware_block = latency if self.host == "Core Audio" else self._period
        self.latency = latency + self._period if self.host == WASAPI else self.latency
        self.lateness = []  # of each chunk's delivery; under WASAPI the first is the speaker's cushion from then on
        self.stalls = []  # the next callbacks are held up for so long
        self.active = False
        library.streams.append(self)

    def start(self):
        self.active = True
        threading.Thread(target=self._run, daemon=True).start()

    def abort(self, **_):
        self.active = False

    close = abort

    def _run(self):
        library, random, due = self._library, np.random.default_rng(0), time.monotonic()
        needed = self._devices[-1:] if self.host == "Core Audio" else self._devices
        while self.active and all(each in library.plugged for each in needed):
            time.sleep(self.stalls.pop(0) if self.stalls else 0)
            flags = Flags(input_underflow=self._devices[0] not in library.plugged)
            level = 0 if flags else library.level
            buffers = level * random.standard_normal((self._size, 1), "f4"), np.zeros((self._size, 2), "f4")
            self._callback(*(buffers[side] for side in self._sides), self._size, None, flags)
            library.loudest_played = max(library.loudest_played, buffers[1].max())
            self.lateness.append(time.monotonic() - due)
            due += self._period
            time.sleep(max(0, due - time.monotonic()))
