"""The evening's wins, kept on disk until goodnight so that a crash does not lose them."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from voicegame.storage.files import Damaged, is_text_list, locked, read_document, saving, write_document

VERSION = 1
_WHAT = "evening's score"
_EVENING_SECONDS = 6 * 3600  # a score that has stood still for longer is another evening's


class Score:
    """Works from memory when the file cannot be read or written, and then never overwrites it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "evening.json"
        self._winners: list[str] = []  # a name for each win
        self._people: list[str] = []  # everyone who has finished a game

    @property
    def wins(self) -> Counter[str]:
        return Counter(self._winners)

    def load(self) -> None:
        self._winners, self._people = self._read()

    def concerns(self, people: Sequence[str]) -> bool:
        """Whether any of these people has played for it."""
        return not {name.casefold() for name in self._people}.isdisjoint(name.casefold() for name in people)

    def add(self, winners: Sequence[str], people: Sequence[str]) -> None:
        spellings = {name.casefold(): name for name in self._winners}
        self._winners += [spellings.get(name.casefold(), name) for name in winners]
        self._people = list(dict.fromkeys([*self._people, *people]))
        self._write()

    def take_back(self, winners: Sequence[str]) -> None:
        """Remove the wins that were added last."""
        self._winners = self._winners[: -len(winners)]
        self._write()

    def clear(self) -> None:
        if self._winners:
            self._winners, self._people = [], []
            self._write()

    def _write(self) -> None:
        with saving(_WHAT), locked(self._path):
            self._read()  # raises for a file that must be kept as it is
            document = {"version": VERSION, "at": round(time.time()), "winners": self._winners, "people": self._people}
            write_document(self._path, document)

    def _read(self) -> tuple[list[str], list[str]]:
        document = read_document(self._path, VERSION, _WHAT)
        at, winners, people = document.get("at", 0), document.get("winners", []), document.get("people", [])
        if not (isinstance(at, int) and is_text_list(winners) and is_text_list(people)):
            raise Damaged(self._path, _WHAT)
        return (winners, people) if abs(round(time.time()) - at) < _EVENING_SECONDS else ([], [])
