import io
import re
import subprocess
import sys

import pytest

from tests.support.pulse import private_pulse
from tests.support.room import real_whisper
from voicegame.cli.models import LARGE, SMALL


def doctor(pulse, *flags):
    command = [sys.executable, "-m", "voicegame", "doctor", *flags]
    return subprocess.run(command, env=pulse.env, capture_output=True, text=True, timeout=120)


def test_the_doctor_checks_devices_level_echo_voice_and_model(home):
    real_whisper()
    (home / "settings.toml").write_text("speech_rate = 2")
    with private_pulse() as pulse:
        result = doctor(pulse, "--model", "base")
    assert result.returncode == 0, result.stdout
    for finding in ("Microphone", "level", "echo's delay is", "voice works", "whisper-base"):
        assert finding in result.stdout


def test_the_doctor_names_an_unknown_device():
    with private_pulse() as pulse:
        result = doctor(pulse, "--input", "trombone")
    assert result.returncode == 2 and "trombone" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "seconds", "is_capable", "advised"),
    [(LARGE, 0.03, True, "small"), (SMALL, 0.03, True, "base"), (SMALL, 0, True, "large"), (SMALL, 0, False, None)],
)
def test_the_doctor_times_a_word_and_names_the_model_that_suits(
    laptop, run, monkeypatch, name, seconds, is_capable, advised
):
    laptop.install(name)
    laptop.seconds, laptop.is_capable = seconds, is_capable
    monkeypatch.setattr("voicegame.cli.doctor._SLOW_WORD_SECONDS", 0.01)
    for check in ("check_devices", "check_voice"):
        monkeypatch.setattr(f"voicegame.cli.doctor._Doctor.{check}", lambda *_: None)
    monkeypatch.setattr("voicegame.cli.doctor.BestVoice", io.StringIO)
    out = run("doctor").out
    assert "Recognising a word takes" in out
    assert re.findall(r"settings model (\w+)", out) == ([advised] if advised else [])
