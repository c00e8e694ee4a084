import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.support.voices import system_voice
from voicegame.audio.device import RATE, Sound
from voicegame.audio.dsp import active_rms
from voicegame.errors import Problem
from voicegame.voice import engines
from voicegame.voice.engines import ChildEngine, Patience, english_voices
from voicegame.voice.players import synthetic_voice
from voicegame.voice.process import Voice
from voicegame.voice.shaping import hasten

PROMPT = "Bob, P as in Papa. Animals, two foods, tools."

# Stands in for a speech library, and takes its next mood from a file: the last one stays.
MOODY_CHILD = """
import io, os, sys, time, wave
from pathlib import Path

def reply(data):
    sys.stdout.buffer.write(len(data).to_bytes(4) + data)
    sys.stdout.buffer.flush()

reply(b"[]")
for request in sys.stdin:
    mood, *later = Path(sys.argv[1]).read_text().split()
    Path(sys.argv[1]).write_text(" ".join(later or [mood]))
    if mood == "hangs":
        time.sleep(60)
    if mood == "crashes":
        os._exit(1)
    with wave.open(encoded := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(bytes(8000) if mood == "silent" else bytes(range(250)) * 32)
    reply(b"" if mood == "empty" else encoded.getvalue())
"""


@pytest.fixture(scope="module")
def engine():
    with system_voice() as engine:
        yield engine


@pytest.fixture
def moody(tmp_path):
    moods = tmp_path / "moods"
    command = (sys.executable, "-c", MOODY_CHILD, str(moods))
    engine = ChildEngine(command, "install a voice", patience=Patience(sentence=0.5, rest=0))
    yield engine, moods
    engine.close()


def test_speech_is_trimmed_and_of_standard_loudness(engine):
    sound = engine.render(PROMPT)
    edge = sound.rate // 20
    assert 2 < sound.seconds < 5
    assert min(np.abs(sound.samples[:edge]).max(), np.abs(sound.samples[-edge:]).max()) > 0.002
    assert active_rms(sound.samples, sound.rate) == pytest.approx(0.12, rel=0.25)


def test_every_step_up_in_rate_is_shorter(engine):
    lengths = [engine.render(PROMPT, rate).seconds for rate in (0.5, 0.8, 1, 1.2, 1.4, 1.6, 2, 2.7, 3.5)]
    assert all(slower > faster for slower, faster in itertools.pairwise(lengths))
    assert lengths[2] / lengths[-1] == pytest.approx(3.5, rel=0.3)


def test_hastened_sound_keeps_its_pitch():
    fast = hasten(Sound(np.sin(2 * np.pi * 200 * np.arange(RATE, dtype=np.float32) / RATE), RATE), 2.0)
    assert fast.seconds == pytest.approx(0.5, abs=0.03)
    assert np.abs(np.fft.rfft(fast.samples, RATE)).argmax() == 200


@pytest.mark.parametrize("text", ["", " ", "...", "\x00\x1b", "🎉"])
def test_text_with_nothing_to_say_is_silence_and_no_failure(engine, text):
    assert engine.render(text).seconds == 0


def test_odd_names_are_spoken_and_a_lost_voice_falls_back(engine):
    assert engine.render('Zoë <b> [[x]] "\n\ud800', voice="No Such Voice").seconds > 0.3


def test_eight_players_have_eight_voices(engine):
    sounds = [synthetic_voice(engine, index)("polar bear") for index in range(8)]
    assert len({sound.samples.tobytes() for sound in sounds}) == 8
    assert all(0.4 < sound.seconds < 2 and sound.rate == RATE for sound in sounds)


def test_only_english_voices_are_offered_and_novelties_come_last():
    voices = [
        Voice("com.apple.speech.synthesis.voice.Bells", "Bells", "en_US"),
        Voice("sit/cmn", "Chinese (Mandarin, latin as English)", "cmn"),
        Voice("com.apple.voice.compact.en-US.Samantha", "Samantha", "en_US"),
    ]
    assert [voice.name for voice in english_voices(voices)] == ["Samantha", "Bells"]


@pytest.mark.parametrize("mood", ["hangs", "crashes", "silent", "empty"])
def test_one_lapse_is_retried_and_a_lasting_one_is_a_problem_until_it_ends(moody, mood):
    engine, moods = moody
    moods.write_text(f"{mood} well {mood}")
    assert engine.render("One.").seconds > 0.2
    with pytest.raises(Problem, match="install a voice"):
        engine.render("Two.")
    moods.write_text("well")
    assert engine.render("Two.").seconds > 0.2


def test_a_script_that_a_working_engine_cannot_read_is_no_failure(moody):
    engine, moods = moody
    moods.write_text("silent silent well")
    assert engine.render("李").seconds == 0


def test_the_cache_keeps_only_the_recent(moody, monkeypatch):
    engine, moods = moody
    moods.write_text("well")
    monkeypatch.setattr(engines, "_CACHE_BYTES", 40_000)
    oldest, _, newest = (engine.render(text) for text in ("One.", "Two.", "Three."))
    assert engine.render("Three.") is newest
    assert engine.render("One.") is not oldest


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_the_child_is_quiet_misses_ctrl_c_and_dies_with_a_killed_game(tmp_path):
    game = """
import signal, sys
from voicegame.voice.engines import open_engine
signal.signal(signal.SIGINT, lambda *_: None)
engine = open_engine()
for line in sys.stdin:
    engine.render(line)
    print(engine._process._child.pid, flush=True)
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", game], cwd=tmp_path, start_new_session=True, **pipes) as parent:

        def child_after(text):
            parent.stdin.write(text)
            parent.stdin.flush()
            return int(parent.stdout.readline())

        child = child_after(b"One.\n")
        os.killpg(parent.pid, signal.SIGINT)
        assert child_after(b"Two.\n") == child
        parent.kill()
        assert parent.communicate() == (b"", b"")
    deadline = time.monotonic() + 20
    while is_running(child):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return "(zombie)" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False
