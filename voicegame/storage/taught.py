"""Words that the table has taught the host."""

from dataclasses import dataclass, field
from pathlib import Path

from voicegame.storage.store import json_store, tidy

VERSION = 1


@dataclass
class _Taught:
    words: dict[str, list[str]] = field(default_factory=dict)  # by category

    def __post_init__(self) -> None:
        self.words = {category: list(filter(None, map(tidy, words))) for category, words in self.words.items()}


class TaughtWords:
    def __init__(self, folder: Path) -> None:
        self.store = json_store(folder / "words.json", "taught words", _Taught, VERSION)

    def read(self) -> dict[str, list[str]]:
        return self.store.load().words

    def add(self, category: str, word: str) -> None:
        def add(taught: _Taught) -> None:
            words = taught.words.setdefault(category, [])
            if word.casefold() not in map(str.casefold, words):
                words.append(word)

        self.store.change(add)

    def remove(self, category: str, word: str) -> None:
        def remove(taught: _Taught) -> None:
            if kept := [other for other in taught.words.pop(category, []) if other.casefold() != word.casefold()]:
                taught.words[category] = kept

        self.store.change(remove)
