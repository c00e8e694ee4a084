"""The real sounddevice and PortAudio on a private PulseAudio, in a child process since they read its address once."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests.support.pulse import private_pulse
from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import write_recording

REPORTER = """
import json, select, sys
from pathlib import Path
import numpy as np
from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import read_recording
from voicegame.audio.soundcard import SoundCard

card, playback = SoundCard(), None
while True:
    if select.select([sys.stdin], [], [], 0)[0]:
        if not (path := sys.stdin.readline().strip()):
            break
        playback = card.play(Sound(read_recording(Path(path)), RATE))
    block = card.read()
    print(json.dumps({
        "now": card.now, "fault": card.fault and card.fault.name, "delay": card.echo_delay,
        "raw": float(np.abs(block.raw).max()), "speech": float(np.abs(block.speech).max()),
        "peak_at": (block.start + int(np.abs(block.raw).argmax())) / RATE,
        "start": playback and playback.start, "end": playback and playback.end,
    }), flush=True)
card.close()
"""


class RemoteCard:
    def __init__(self, child):
        self._child = child
        self.last = {"start": None}

    def play(self, path):
        """The reports from the start of the sound until just after its end."""
        earlier = self.last["start"]
        print(path, file=self._child.stdin, flush=True)
        return self.until(lambda report: report["start"] != earlier and report["now"] > report["end"] + 0.2)

    def until(self, condition):
        reports, deadline = [], time.monotonic() + 40
        while not reports or not condition(self.last):
            assert time.monotonic() < deadline, self.last
            self.last = json.loads(self._child.stdout.readline())
            reports.append(self.last)
        return reports


@contextmanager
def remote_card(pulse):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", REPORTER], env=pulse.env, text=True, **pipes) as child:
        try:
            yield RemoteCard(child)
            assert (child.communicate(timeout=30)[1], child.returncode) == ("", 0)
        finally:
            child.kill()


@pytest.fixture
def sounds(tmp_path, spoken):
    write_recording(tmp_path / "host.wav", Sound(spoken[0].samples[: 5 * RATE // 2], RATE))
    write_recording(tmp_path / "word.wav", spoken[1])
    write_recording(tmp_path / "click.wav", Sound(np.hanning(9).astype(np.float32) / 2, RATE))
    return tmp_path


def test_the_echo_is_timed_and_cancelled_and_a_player_is_heard(sounds):
    def is_cancelled(card):
        prompt = card.play(sounds / "host.wav")
        return max(report["raw"] for report in prompt) > 0.3 and max(report["speech"] for report in prompt) < 0.05

    def is_on_time(card):
        card.play(sounds / "word.wav")  # shows the delay anew, should it have changed
        loudest = max(card.play(sounds / "click.wav"), key=lambda report: report["raw"])
        return abs(loudest["peak_at"] - card.last["start"]) < 0.002

    with private_pulse() as pulse, remote_card(pulse) as card:
        # A busy machine makes PulseAudio itself drop out, which spoils that one try.
        assert any(is_cancelled(card) for _ in range(12))
        assert any(is_on_time(card) for _ in range(12))
        assert 0.03 < card.last["delay"] < 1
        pulse.play(sounds / "word.wav")
        card.until(lambda report: report["speech"] > 0.1)


def test_it_survives_the_loss_of_every_device_and_hears_again_when_they_return(sounds):
    with private_pulse(echo=False) as pulse, remote_card(pulse) as card:
        card.until(lambda report: report["now"] > 0.2)
        pulse.stop()
        lost_at = card.until(lambda report: report["fault"] == "MICROPHONE_GONE")[-1]["now"]
        card.until(lambda report: report["now"] > lost_at + 0.3)
        pulse.start()
        card.until(lambda report: report["fault"] is None)
        pulse.play(sounds / "word.wav")
        card.until(lambda report: report["speech"] > 0.1 and report["fault"] is None)


def test_a_stream_that_is_moved_to_the_speakers_monitor_has_lost_its_microphone_until_that_returns(sounds):
    with private_pulse(echo=False) as pulse:
        del pulse.env["PULSE_SOURCE"]  # as on a desktop, where the default follows what is plugged in
        pulse.prefer_microphone()
        with remote_card(pulse) as card:
            card.until(lambda report: report["now"] > 3)  # by when it has seen where its sound comes from
            pulse.unplug("mic")
            card.until(lambda report: report["fault"] == "MICROPHONE_GONE")
            pulse.plug("mic")
            pulse.prefer_microphone()
            card.until(lambda report: report["fault"] is None)
            pulse.play(sounds / "word.wav")
            card.until(lambda report: report["speech"] > 0.1)
