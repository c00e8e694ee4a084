"""The folder .venv: making it, filling it from a lock file, and mending it."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from scripts.launch import SetUpFailed, supported, tell
from scripts.launch.causes import cause_and_cure

_PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
_SITE_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
_UNFINISHED = "unfinished"
_LINES_SHOWN = 12
_PIP_INSTALL = ("-m", "pip", "install", "--no-deps", "--no-input", "--disable-pip-version-check", "--progress-bar=off")


class Environment:
    """Each lock file has a stamp: a digest of what was asked for, then the names of what was installed."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = root / ".venv"
        self._python = self._folder / _PYTHON

    def holds(self, lock: str) -> bool:
        return self._stamp(lock)[:1] == [self._digest(lock)] and not self._is_damaged(lock)

    def is_ready(self, lock: str) -> bool:
        return self.holds(lock) and self._runs()

    def follow_moved_python(self) -> None:
        """Keeps the packages if the Python has only moved, as a fetched one does with the game's folder."""
        settings = self._folder / "pyvenv.cfg"
        lines = settings.read_text(encoding="utf-8", errors="replace").splitlines() if settings.is_file() else []
        made_from = {key: value for key, _, value in (line.partition(" = ") for line in lines)}
        is_same_version = made_from.get("version", "").startswith("{}.{}.".format(*sys.version_info))
        if is_same_version and not Path(made_from.get("home", "")).exists():
            for link in self._python.parent.glob("python*"):
                link.unlink()
            _run(sys.executable, "-m", "venv", "--without-pip", self._folder)

    def make_if_broken(self) -> None:
        if not (self._runs() and self._succeeds("-m", "pip", "--version")):
            _run(sys.executable, "-m", "venv", "--clear", self._folder)

    def install(self, lock: str, pip_options: Sequence[str], *, with_the_game: bool) -> None:
        """After an interruption pip would take a half-written package for whole, so then all are written afresh."""
        afresh = ["--force-reinstall"] if self._is_damaged(lock) else []
        self._write_stamp(lock, [_UNFINISHED])
        before = self._installed()
        try:
            for name in ("build", lock):
                _run(self._python, *_PIP_INSTALL, *pip_options, *afresh, "--requirement", self._lock_file(name))
            if with_the_game:
                _run(self._python, *_PIP_INSTALL, "--no-build-isolation", "--editable", self._root)
        except SetUpFailed:
            if not afresh and self._installed() == before:  # nothing was touched, as when there is no network
                self._write_stamp(lock, [])
            raise
        self._point_at_the_game()
        self._write_stamp(lock, [self._digest(lock), *self._installed()])

    def _point_at_the_game(self) -> None:
        """By a relative path, which outlasts a move. Python 3.11 on Windows would also misread a name like Zoë."""
        for pointer in self._folder.glob(f"{_SITE_PACKAGES}/*voicegame*.pth"):
            pointer.write_text(os.path.relpath(self._root, pointer.parent) + "\n", encoding="utf-8")

    def _installed(self) -> list[str]:
        packages = self._folder.glob(f"{_SITE_PACKAGES}/*/__init__.py")
        return sorted(package.relative_to(self._folder).as_posix() for package in packages)

    def _is_damaged(self, lock: str) -> bool:
        stamp = self._stamp(lock)
        return stamp == [_UNFINISHED] or not all((self._folder / name).exists() for name in stamp[1:])

    def _runs(self) -> bool:
        """False also once the Python that it was made from has gone, or if that one is not supported."""
        return self._succeeds(supported.__file__)

    def _succeeds(self, *arguments: str) -> bool:
        try:
            return subprocess.run([self._python, *arguments], capture_output=True).returncode == 0
        except OSError:
            return False

    def _lock_file(self, lock: str) -> Path:
        return self._root / "requirements" / f"{lock}.txt"

    def _digest(self, lock: str) -> str:
        asked = self._lock_file(lock).read_bytes() + (self._root / "pyproject.toml").read_bytes()
        return hashlib.sha256(asked).hexdigest()

    def _stamp(self, lock: str) -> list[str]:
        stamp = self._folder / f"{lock}.stamp"
        return stamp.read_text(encoding="utf-8", errors="replace").splitlines() if stamp.is_file() else []

    def _write_stamp(self, lock: str, lines: Sequence[str]) -> None:
        (self._folder / f"{lock}.stamp").write_text("\n".join(lines), encoding="utf-8")


def _run(*command: str | Path) -> None:
    """Of all that pip prints, only a line for each package is passed on, unless it fails."""
    lines = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as step:
        for line in step.stdout or ():
            lines.append(line)
            if line.startswith("Collecting "):
                tell(f"  Fetching {line.split()[1].partition('=')[0]}")
            elif line.startswith("Installing collected packages") and "," in line:
                tell("  Installing them ...")
    if step.returncode:
        tell("".join(lines[-_LINES_SHOWN:]).rstrip())
        raise SetUpFailed(cause_and_cure("".join(lines)))
