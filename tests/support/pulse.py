"""A real sound card without hardware: a PulseAudio of our own with a speaker, a microphone and an echo between them."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

_SINK = "module-null-sink sink_name={} rate=48000 channels=1 norewinds=1"
_ECHO = (
    "module-loopback source=speaker.monitor sink=mic latency_msec=40 adjust_time=0 sink_dont_move=1 source_dont_move=1"
)
_ALSA = "pcm.!default { type pulse }\nctl.!default { type pulse }\n"


class Pulse:
    def __init__(self, folder: Path, echo: bool):
        self._folder, self._has_echo = folder, echo
        (folder / "client.conf").write_text("autospawn = no\n")
        (folder / "alsa.conf").write_text(_ALSA)
        # The whole environment of a child process that is to use this server and no other device.
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_CLIENTCONFIG": str(folder / "client.conf"),
            "PULSE_COOKIE": str(folder / "cookie"),
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        }
        self._server = None
        self._modules = {}

    def start(self):
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH"), str(self._folder))
        flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no"]
        socket = f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"
        self._server = subprocess.Popen(
            ["pulseaudio", *flags, "-L", socket], env=self.env | home, stderr=subprocess.DEVNULL
        )
        deadline = time.monotonic() + 20
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            assert self._server.poll() is None and time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.05)
        self._modules.clear()
        self.plug("speaker")
        self.plug("mic")

    def stop(self):
        if self._server:
            self._server.kill()
            self._server.wait()
            (self._folder / "socket").unlink(missing_ok=True)

    @property
    def server(self):
        return self._server

    def play(self, wav_path):
        """A player makes this sound. Returns when it is over."""
        self._run("paplay", "--device=mic", "--latency-msec=60", str(wav_path))

    def plug(self, device):
        """`device` is "mic" or "speaker"."""
        self._modules[device] = self._run("pactl", "load-module", *_SINK.format(device).split())
        if self._has_echo and len(self._modules) == 2:
            self._run("pactl", "load-module", *_ECHO.split())

    def unplug(self, device):
        self._run("pactl", "unload-module", self._modules.pop(device))

    def prefer_microphone(self):
        self._run("pactl", "set-default-source", "mic.monitor")

    def mute(self, muted=True):
        self._run("pactl", "set-source-mute", "mic.monitor", str(int(muted)))

    def _run(self, *command):
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True, timeout=60
        ).stdout.strip()


@contextmanager
def private_pulse(echo=True):
    """Skips the test where PulseAudio is not installed."""
    if missing := [program for program in ("pulseaudio", "pactl", "paplay") if not shutil.which(program)]:
        pytest.skip(f"needs {missing[0]} (Debian: pulseaudio, pulseaudio-utils and libasound2-plugins)")
    with tempfile.TemporaryDirectory(prefix="pulse-") as folder:  # short, for the socket's sake
        pulse = Pulse(Path(folder), echo)
        try:
            pulse.start()
            yield pulse
        finally:
            pulse.stop()
