import subprocess
import sys

from tests.support.pulse import private_pulse
from tests.support.room import real_whisper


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
