"""Which speaker the system plays to at present. PortAudio knows only which it was when it started."""

import ctypes
import sys
from functools import cache
from typing import Any

_SYSTEM_OBJECT = 1  # kAudioObjectSystemObject
_WAVE_MAPPER = 0xFFFFFFFF
_PREFERRED_GET = 0x2015  # DRVM_MAPPER_PREFERRED_GET


class _Capabilities(ctypes.Structure):
    """WAVEOUTCAPSW."""

    _fields_ = (("maker", ctypes.c_uint32 * 2), ("name", ctypes.c_wchar * 32), ("formats", ctypes.c_uint32 * 3))


def identify() -> str | None:
    """A value that changes with the default speaker. None if unknown, and on Linux, whose server moves the stream."""
    if sys.platform == "darwin":
        return _ask_core_audio(_library("/System/Library/Frameworks/CoreAudio.framework/CoreAudio"))
    if sys.platform == "win32":
        return _ask_winmm(_library("winmm"))
    return None


@cache
def _library(name: str) -> ctypes.CDLL:
    return ctypes.CDLL(name)


def _ask_core_audio(library: Any) -> str | None:
    # kAudioHardwarePropertyDefaultOutputDevice, in the global scope, of the main element
    address = (ctypes.c_uint32 * 3)(int.from_bytes(b"dOut"), int.from_bytes(b"glob"), 0)
    device, size = ctypes.c_uint32(), ctypes.c_uint32(4)
    error = library.AudioObjectGetPropertyData(
        _SYSTEM_OBJECT, address, 0, None, ctypes.byref(size), ctypes.byref(device)
    )
    return None if error or not device.value else str(device.value)


def _ask_winmm(library: Any) -> str | None:
    """By name, since Windows renumbers its devices to put the default first."""
    device, flags, found = ctypes.c_uint32(), ctypes.c_uint32(), _Capabilities()
    if library.waveOutMessage(ctypes.c_size_t(_WAVE_MAPPER), _PREFERRED_GET, ctypes.byref(device), ctypes.byref(flags)):
        return None
    error = library.waveOutGetDevCapsW(ctypes.c_size_t(device.value), ctypes.byref(found), ctypes.sizeof(found))
    return None if error else str(found.name)
