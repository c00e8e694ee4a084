import sys
from contextlib import closing
from pathlib import Path

import pytest

from voicegame.voice import child
from voicegame.voice.engines import ChildEngine

COMMAND = (sys.executable, str(Path(__file__).with_name("stand_ins.py")), child.__file__)
SAM, ZIRA, PIPER = (pytest.approx(seconds, abs=0.02) for seconds in (0.3, 0.4, 0.7))


@pytest.fixture
def windows():
    with closing(ChildEngine(COMMAND, "install a voice")) as engine:
        yield engine


def test_a_voice_with_two_languages_or_no_age_is_listed_and_speaks(windows):
    assert windows.voices() == ["Microsoft Zira", "Microsoft Sam", "Microsoft Ageless", "Microsoft Uninstalled"]
    assert windows.render("Ready.").seconds == ZIRA
    assert windows.render("Ready.", voice="sam").seconds == SAM


def test_a_voice_that_fails_gives_way_to_the_best_other_and_is_offered_no_more(windows):
    assert windows.render("One.", voice="Uninstalled").seconds == ZIRA
    assert "Microsoft Uninstalled" not in windows.voices()
    assert windows.render("Two.", voice="Uninstalled").seconds == ZIRA


def test_piper_speaks_from_a_folder_whose_name_is_not_ascii(tmp_path):
    folder = tmp_path / "Zoë"
    (folder / "espeak-ng-data").mkdir(parents=True)
    (folder / "espeak-ng-data" / "phontab").touch()
    (folder / "voice.onnx.json").write_text("{}")
    with closing(ChildEngine((*COMMAND, str(folder / "voice.onnx")), "download it again")) as engine:
        assert engine.render("Ready.").seconds == PIPER
