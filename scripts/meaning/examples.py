"""The written examples: a file for each label, a sentence a line."""

import hashlib
import json
from pathlib import Path

import voicegame

_PACKAGE = Path(voicegame.__file__).parent

Examples = dict[str, list[str]]


def read_examples() -> Examples:
    """Each label's sentences. A game's label is the name of its folder."""
    files = {path.stem: path for path in _PACKAGE.glob("talk/examples/*.txt")}
    files |= {path.parent.name: path for path in _PACKAGE.glob("games/*/examples.txt")}
    return {
        label: [line for line in files[label].read_text("utf-8").splitlines() if line and not line.startswith("#")]
        for label in sorted(files)
    }


def digest(examples: Examples) -> str:
    """A checksum that changes with any example."""
    return hashlib.sha256(json.dumps(examples).encode()).hexdigest()
