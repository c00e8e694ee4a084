import errno
import io
import os
import sys

import pytest

from voicegame.cli.main import main

GAME = ["play", "chain", "--players", "Łucja,Zoë", "--seed", "1", "--typed"]


class ClosedWindowsPipe(io.FileIO):
    """Fails until its descriptor is pointed elsewhere."""

    def write(self, data):
        if os.path.samestat(os.fstat(self.fileno()), os.stat(self.name)):  # noqa: PTH116
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(data)


@pytest.mark.parametrize("words", [["settings"], ["check", "animals", "cat"], GAME])
def test_a_pipe_closed_on_windows_ends_the_output_quietly(capsys, monkeypatch, tmp_path, words):
    with io.TextIOWrapper(io.BufferedWriter(ClosedWindowsPipe(tmp_path / "pipe", "w")), "utf-8") as pipe:
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(words) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("chosen", "name"), [("", "Łucja".encode()), ("cp1252", b"?ucja")])
def test_piped_output_is_utf8_whatever_the_code_page_unless_another_is_chosen(monkeypatch, chosen, name):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, "stdout", pipe)
    main(GAME)
    assert name in pipe.buffer.getvalue()
