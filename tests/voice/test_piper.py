"""The real Piper."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
import soundfile

from tests.support.room import real_whisper
from voicegame.cli.models import PIPER_VOICE, installed
from voicegame.errors import Problem
from voicegame.voice.engines import open_engine

piper = pytest.importorskip("piper", reason="Piper is an extra")


@pytest.fixture
def voice():
    folder = installed(PIPER_VOICE) or pytest.skip(f"needs the model: voicegame models download {PIPER_VOICE}")
    return folder / f"{PIPER_VOICE}.onnx"


def test_it_speaks_when_installed_in_the_folder_of_a_user_called_zoe(voice, tmp_path, monkeypatch):
    shutil.copytree(Path(piper.__file__).parent, tmp_path / "Zoë" / "piper")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "Zoë"))
    with closing(open_engine(piper_voice=voice)) as engine:
        assert engine.voices() == ["Piper"]
        assert 0.8 < engine.render("Bob, A as in Alpha.").seconds < 3


def test_the_recogniser_understands_it(voice, run, tmp_path):
    real_whisper()
    with closing(open_engine(piper_voice=voice)) as engine:
        sound = engine.render("What are my cards?", 0.8)
    soundfile.write(tmp_path / "said.wav", sound.samples, sound.rate)
    (record,) = run("hear --model base --letter e --cards animals", tmp_path / "said.wav").records
    assert record["verdict"] == "command"


def test_a_missing_or_damaged_voice_is_explained(tmp_path):
    voice = tmp_path / "voice.onnx"
    with pytest.raises(Problem, match="lacks its file"):
        open_engine(piper_voice=voice)
    for file in (voice, tmp_path / "voice.onnx.json"):
        file.write_text("not a voice")
    with pytest.raises(Problem, match="download the Piper voice again"):
        open_engine(piper_voice=voice).voices()
