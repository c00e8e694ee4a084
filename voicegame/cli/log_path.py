"""Keeping `--log` from overwriting anything but a log, and `--out` anything but a recording."""

import argparse
import os
import re
from contextlib import suppress
from pathlib import Path

from voicegame.errors import Problem
from voicegame.storage.files import PRIVATE_FILE, home, make_private

_STORED_NAMES = ("settings.toml", "players.json", "words.json", "records.json", "evening.json", "page.json")
_FIRST_EVENT = re.compile(rb'\{"t": [\d.]+, "event": "')
_RECORDING = re.compile(rb"RIFF....WAVE|fLaC", re.DOTALL)


def log_path(arguments: argparse.Namespace) -> Path | None:
    """The file that `--log` names, if any, made private. Raises Problem unless it is new, empty or an earlier log."""
    path: Path | None = arguments.log
    if path is None:
        return None
    cure = "name a new file, as in --log game.jsonl"
    if _is_for_storing(path):
        raise Problem(f"--log would overwrite {path}, where the game stores things; {cure}.")
    if _is_no_file(path):
        return path  # a pipe or a terminal holds nothing to lose
    if _holds_other_than(_FIRST_EVENT, path):
        raise Problem(f"--log would overwrite {path}, which is not an earlier log; {cure}.")
    with suppress(OSError):  # opening the log says what is wrong
        path.touch(PRIVATE_FILE)
    make_private(path)
    return path


def check_recording_path(path: Path) -> None:
    """Raises Problem unless `--out` names a file that is new, empty or a recording, in a folder that exists."""
    if path.is_dir() or not path.parent.is_dir():
        raise Problem(f"{path} cannot be written; name a .wav file in a folder that exists.")
    if _is_for_storing(path) or (not _is_no_file(path) and _holds_other_than(_RECORDING, path)):
        raise Problem(f"--out would overwrite {path}, which is not a recording; name a new file, as in --out demo.wav.")


def _is_no_file(path: Path) -> bool:
    return os.path.exists(path) and not path.is_file()  # noqa: PTH110 (it never raises)


def _is_for_storing(path: Path) -> bool:
    target, folder = Path(os.path.realpath(path)), Path(os.path.realpath(home()))
    return target in [folder / name for name in _STORED_NAMES] or target.is_relative_to(folder / "saves")


def _holds_other_than(beginning: re.Pattern[bytes], path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(100)
    except OSError:
        return os.access(path, os.W_OK)  # what cannot be read may be anything
    return bool(start) and not beginning.match(start)
