"""Asking the system for its default speaker, against stand-ins that take the C functions' arguments."""

import ctypes
from types import SimpleNamespace

import pytest

from voicegame.audio import default_speaker

WORD = ctypes.POINTER(ctypes.c_uint32)


@pytest.mark.parametrize(("status", "device", "found"), [(0, 73, "73"), (0, 0, None), (-50, 73, None)])
def test_core_audio_is_asked_for_the_default_output(status, device, found):
    asked = []

    @ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_uint32, WORD, ctypes.c_uint32, ctypes.c_void_p, WORD, WORD)
    def get_property(target, address, qualifier_size, qualifier, size, result):
        asked.append((target, address[:3], size[0]))
        result[0] = device
        return status

    assert default_speaker._ask_core_audio(SimpleNamespace(AudioObjectGetPropertyData=get_property)) == found
    assert asked == [(1, [0x644F7574, 0x676C6F62, 0], 4)]


@pytest.mark.parametrize(("status", "found"), [(0, "Kitchen"), (6, None)])
def test_windows_is_asked_for_the_name_of_its_preferred_device(status, found):
    @ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_size_t, ctypes.c_uint32, WORD, WORD)
    def message(handle, kind, device, flags):
        device[0] = 1 if (handle, kind) == (2**32 - 1, 0x2000 + 21) else 0
        return status

    @ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_size_t, ctypes.POINTER(default_speaker._Capabilities), ctypes.c_uint32)
    def capabilities(device, result, size):
        result[0].name = ("Laptop", "Kitchen")[device]
        return 0

    assert default_speaker._ask_winmm(SimpleNamespace(waveOutMessage=message, waveOutGetDevCapsW=capabilities)) == found
