"""Telling what a folder holds, for models that a person put there."""

import os
from pathlib import Path

from voicegame.storage.catalog import Model

_DEPTH = 3  # a zip's folder, inside the folder that Windows unpacks it into, inside the one that was named


def folders_within(place: Path) -> list[Path]:
    """The place and the folders in it, nearest first, and English models before others."""
    found: list[Path] = []
    level = [place]
    for _ in range(_DEPTH):
        found += level
        level = sorted(
            (child for folder in level for child in _subfolders(folder)),
            key=lambda path: ("-en-" not in path.name, path),
        )
    return found


def is_ready(model: Model, folder: Path) -> bool:
    """Whether the folder can be loaded as this model as it stands. Any Vosk model stands in for the catalog's."""
    if model.kind == "vosk":
        return _holds(folder, "am/final.mdl", "conf/mfcc.conf") or _holds(folder, "final.mdl", "mfcc.conf")
    if model.kind == "whisper":
        return folder.name == model.name and _holds(folder, "voicegame.json")
    return _holds(folder, *(file.name for file in model.files))


def has_sources(model: Model, folder: Path) -> bool:
    """Whether the folder has what a download would fetch, going by names and the size of the largest file."""
    largest = max(model.files, key=lambda file: file.size)
    names = (file.name for file in model.files)
    return _holds(folder, *names) and (folder / largest.name).stat().st_size == largest.size


def has_sizes(model: Model, folder: Path) -> bool:
    """Whether the folder has every file that a download would fetch, at its full size."""
    return all(_holds(folder, file.name) and (folder / file.name).stat().st_size == file.size for file in model.files)


def _holds(folder: Path, *names: str) -> bool:
    return all(os.path.isfile(folder / name) for name in names)  # noqa: PTH113 - Path raises in a forbidden folder


def _subfolders(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith((".", "__")) and path.is_dir()]
    except OSError:
        return []
