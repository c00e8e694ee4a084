import sys
from argparse import Namespace

import numpy as np
import pytest

from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import write_recording
from voicegame.cli.log_path import check_recording_path, log_path
from voicegame.errors import Problem

CHAIN = "play chain --typed --players Ann,Bob"


@pytest.mark.parametrize("words", ["lists", "lists/elves.txt", "lists/../lists/elves.txt"])
def test_the_log_never_overwrites_a_word_list(run, tmp_path, words):
    elves = tmp_path / "lists" / "elves.txt"
    elves.parent.mkdir()
    elves.write_text("Legolas\n")
    result = run(f"{CHAIN} --words", tmp_path / words, "--log", elves)
    assert result.status == 2
    assert "--log would overwrite" in result.error
    assert elves.read_text() == "Legolas\n"


def test_the_log_never_overwrites_a_stored_file_or_takes_its_place(run, home):
    run(CHAIN)
    for path in (*home.glob("saves/*.json"), home / "players.json", home / "settings.toml", home / "words.json"):
        with pytest.raises(Problem, match="would overwrite"):
            log_path(Namespace(log=path))


def test_the_log_never_overwrites_the_piped_input(tmp_path, monkeypatch):
    script = tmp_path / "script.txt"
    script.write_text("cat\n")
    with script.open() as piped, pytest.raises(Problem, match="would overwrite"):
        monkeypatch.setattr(sys, "stdin", piped)
        log_path(Namespace(log=script))


def test_an_earlier_log_is_replaced_even_beside_the_stored_files(run, home):
    assert [run(f"{CHAIN} --log", home / "log.json").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("contents", [b"PK\x03\x04 a document", b"Buy milk\n", b'{"t": 1, "note": "mine"}\n', b"\n"])
def test_the_log_overwrites_nothing_but_a_log(run, tmp_path, contents):
    (notes := tmp_path / "notes.docx").write_bytes(contents)
    result = run(f"{CHAIN} --log", notes)
    assert (result.status, notes.read_bytes()) == (2, contents)
    assert "not an earlier log" in result.error


def test_an_empty_file_may_become_the_log(run, tmp_path):
    (log := tmp_path / "log").touch()
    assert run(f"{CHAIN} --log", log).status == 0
    assert '"event": "said"' in log.read_text()


@pytest.mark.parametrize("name", ["demo.wav", "demo.flac"])
def test_a_demo_overwrites_a_recording_and_nothing_else(run, tmp_path, name):
    write_recording(out := tmp_path / name, Sound(np.zeros(100, np.float32), RATE))
    check_recording_path(out)
    out.write_bytes(b"Buy milk")
    result = run("demo race --out", out)
    assert (result.status, out.read_bytes()) == (2, b"Buy milk")
    assert "not a recording" in result.error
