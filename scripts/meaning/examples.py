"""The written examples: a file for each label, a sentence a line."""

import hashlib
import json
from pathlib import Path

import voicegame
from voicegame.games import GAMES
from voicegame.lobby import commands as lobby

_PACKAGE = Path(voicegame.__file__).parent

EVERY_COMMAND = tuple(dict.fromkeys((*lobby.ALL, *(command for game in GAMES for command in game.commands))))

Examples = dict[str, list[str]]


def read_examples() -> Examples:
    """Each label's sentences. A game's label is the name of its folder."""
    files = {path.stem: path for path in _PACKAGE.glob("talk/examples/*.txt")}
    files |= {path.parent.name: path for path in _PACKAGE.glob("games/*/examples.txt")}
    return {label: sentences_in(files[label]) for label in sorted(files)}


def read_other_talk() -> list[str]:
    """Sentences on every subject, which no examples could cover."""
    return sentences_in(Path(__file__).with_name("wordnet.txt"))


def sentences_in(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def digest(examples: Examples) -> str:
    """A checksum that changes with any example."""
    return hashlib.sha256(json.dumps(examples).encode()).hexdigest()
