"""`voicegame hear --enrol`."""

import numpy as np
import pytest
import soundfile

from tests.support.hearing import scene, spoken
from tests.support.room import real_whisper
from voicegame.audio.device import RATE


def record(path, voice, *words):
    soundfile.write(path, scene(*(part for word in words for part in (0.8, spoken(word, voice))), 0.8), RATE)
    return path


def test_each_result_says_whose_voice_it_is_and_whose_it_is_not(run, tmp_path):
    real_whisper()
    ann = record(tmp_path / "ann.wav", "en-us+f3", "banana", "motorbike", "telescope")
    bob = record(tmp_path / "bob.wav", "en-us", "banana", "motorbike", "telescope")
    word = record(tmp_path / "word.wav", "en-us", "elephant")
    soundfile.write(tmp_path / "silence.wav", np.zeros(RATE), RATE)
    result = run("hear --cards animals", f"--enrol=Ann={ann}", f"--enrol=Bob={bob}", word, tmp_path / "silence.wav")
    assert [(each["speaker"], each["not_from"]) for each in result.records] == [("Bob", ["Ann"]), (None, [])]


@pytest.mark.parametrize(
    ("given", "message"), [("Ann", "NAME=FILE"), ("Ann={}/none.wav", "none.wav"), ("Ann={}/silence.wav", "No voice")]
)
def test_a_bad_enrolment_is_explained(run, tmp_path, given, message):
    soundfile.write(tmp_path / "silence.wav", np.zeros(RATE), RATE)
    result = run("hear --cards animals", f"--enrol={given.format(tmp_path)}", tmp_path / "silence.wav")
    assert result.status == 2 and message in result.error
