"""Running the command line inside the test's own process."""

import io
import json
import sys
from dataclasses import dataclass

import pytest

from voicegame.cli import sound
from voicegame.cli.main import main


@dataclass
class Result:
    status: int
    out: str
    error: str
    spoken: list

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch):
    def run(command, *more, given=""):
        spoken = []
        monkeypatch.setattr(sound, "say_once", spoken.append)
        monkeypatch.setattr(sys, "stdin", io.StringIO(given))
        status = main([*command.split(), *map(str, more)])
        return Result(status, *capsys.readouterr(), spoken)

    return run
