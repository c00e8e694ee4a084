"""What PulseAudio, or PipeWire in its place, has done with this program's stream."""

import os
import sys
from collections.abc import Callable
from typing import Any


def records_own_speaker() -> bool:
    """Whether the microphone's stream is fed from the monitor of the speaker that this program plays to.

    PulseAudio moves it there without a word when the last microphone is unplugged. This waits for the server.
    """

    def is_so(server: Any) -> bool:
        monitors = {server.sink_info(stream.sink).monitor_source for stream in _own(server.sink_input_list())}
        return any(stream.source in monitors for stream in _own(server.source_output_list()))

    return _ask(is_so, seconds=1)


def records_bluetooth() -> bool:
    """Whether the microphone's stream comes from a Bluetooth device. This waits for the server."""

    def is_so(server: Any) -> bool:
        sources = (server.source_info(stream.source) for stream in _own(server.source_output_list()))
        return any(source.name.startswith("bluez_") for source in sources)

    return _ask(is_so, seconds=0.1)  # the hello waits for it


def _ask(question: Callable[[Any], bool], seconds: float) -> bool:
    """False where there is no server. Connecting takes all of those seconds, however soon the server answers."""
    if sys.platform != "linux":
        return False
    try:
        import pulsectl
    except OSError:  # no libpulse, and so no PulseAudio
        return False
    try:
        with pulsectl.Pulse("voicegame", connect=False) as server:
            server.connect(timeout=seconds)
            return question(server)
    except (pulsectl.PulseError, pulsectl.PulseDisconnected):
        return False


def _own(streams: list[Any]) -> list[Any]:
    return [stream for stream in streams if stream.proplist.get("application.process.id") == str(os.getpid())]
