"""Keeping `--log` from overwriting what the game reads."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from voicegame.errors import Problem
from voicegame.storage.files import home
from voicegame.words.custom import files_in

_STORED_NAMES = ("settings.toml", "players.json", "words.json")


def log_path(arguments: argparse.Namespace) -> Path | None:
    """The file that `--log` names, if any. Raises Problem if it is a word list, the piped input or a stored file."""
    path: Path | None = arguments.log
    if path is None:
        return None
    lists = [file for given in getattr(arguments, "word_lists", ()) for file in files_in(given)]
    if any(_is_same(path, file) for file in (*lists, *_stored_files())) or _is_piped_in(path):
        raise Problem(f"--log would overwrite {path}, which the game reads; name a new file, as in --log game.jsonl.")
    return path


def _stored_files() -> list[Path]:
    folder = home()
    others = [file for file in folder.glob("*.json") if _is_versioned(file)]
    return [*(folder / name for name in _STORED_NAMES), *others, *folder.glob("saves/**/*")]


def _is_versioned(path: Path) -> bool:
    """Tells what the game stored from an earlier log that is kept in the same folder."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(10) == b'{"version"'
    return False


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:  # one of them is yet to be written
        return os.path.realpath(path) == os.path.realpath(other)


def _is_piped_in(path: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # there may be no standard input
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
    return False
