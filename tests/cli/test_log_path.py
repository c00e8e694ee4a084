import sys
from argparse import Namespace

import pytest

from voicegame.cli.log_path import log_path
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
