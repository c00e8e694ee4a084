"""The real command, of this checkout or another, playing on a private PulseAudio. Linux only."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.pulse import Pulse

CATEGORIES = ("animals", "food", "household", "body", "clothing", "transportation")
_COMMAND = (sys.executable, "-m", "voicegame")
_PLAY = f"play chain --players Ann,Bob --turn-seconds off --seed 1 --categories {','.join(CATEGORIES)}"


@dataclass(frozen=True)
class Contender:
    title: str
    checkout: Path
    cache: Path  # of its own, since two versions set a model up differently
    models: tuple[str, ...]
    flags: str = ""

    @property
    def env(self) -> dict[str, str]:
        return {
            "PYTHONPATH": str(self.checkout),
            "XDG_CACHE_HOME": str(self.cache),
            "VOICEGAME_NO_PIPER": "1",
            "PYTHONDONTWRITEBYTECODE": "",  # a player's Python compiles each module only once
        }

    def set_up(self) -> float:
        """Installs or updates its models, and gives the most megabytes of memory that this took."""
        peak = 0.0
        for model in self.models:
            command = [*_COMMAND, "models", "download", model]
            process = subprocess.Popen(command, cwd=self.checkout, env=os.environ | self.env, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{self.title} could not set up {model}")
            peak = max(peak, usage.ru_maxrss / 1024)
        return peak


class Game:
    def __init__(self, contender: Contender, pulse: Pulse, folder: Path, flags: str) -> None:
        self.folder, self._log = folder, folder / "log"
        self._log.write_text("")
        self.process = subprocess.Popen(
            [*_COMMAND, *f"{_PLAY} {contender.flags} {flags}".split(), "--log", self._log],
            cwd=contender.checkout,
            env=pulse.env | contender.env | {"VOICEGAME_HOME": str(folder / "home")},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            text=True,
        )

    def events(self) -> list[dict]:
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]]

    def wait_for(self, kinds: tuple[str, ...], after: int, seconds: float) -> str | None:
        """The first of these kinds of event among those after the first so many."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if kind := next((event["event"] for event in self.events()[after:] if event["event"] in kinds), None):
                return kind
            time.sleep(0.02)
        return None

    def type(self, *lines: str, until: str | None = None) -> None:
        before = len(self.events())
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()
        if until and not self.wait_for((until,), before, seconds=60):
            sys.exit(f"No {until!r} came after {lines}, but {self.events()[before:]}")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        """Without the speech engine's own process."""
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


@contextmanager
def playing(contender: Contender, pulse: Pulse, flags: str = "") -> Iterator[Game]:
    """A game of Word Chain that has only just been started."""
    with tempfile.TemporaryDirectory() as folder:
        game = Game(contender, pulse, Path(folder), flags)
        try:
            yield game
        finally:
            game.process.kill()
            game.process.wait()
