"""Which models exist, from models/catalog.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voicegame.errors import Problem
from voicegame.resources import shipped

_VERSION = 1


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    kind: Literal["whisper", "vosk", "piper", "sentence"]
    purpose: str
    licence: str
    source: str
    files: tuple[ModelFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def read_catalog(path: Path | None = None) -> dict[str, Model]:
    path = path or shipped("models") / "catalog.toml"
    try:
        catalog = tomllib.loads(path.read_text(encoding="utf-8"))
        if catalog["version"] != _VERSION:
            raise Problem(f"The model catalog {path} belongs to another version of voicegame; reinstall voicegame.")
        return {
            name: Model(name, **{**entry, "files": tuple(ModelFile(**file) for file in entry["files"])})
            for name, entry in catalog["models"].items()
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Problem(f"The model catalog {path} is missing or damaged; reinstall voicegame.") from error


def megabytes(size: int) -> int:
    return max(1, round(size / 1e6))
