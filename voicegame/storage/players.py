"""What the host remembers of people. Their needs are settings, and live in the settings file."""

import unicodedata
from dataclasses import asdict, dataclass, field
from math import isfinite
from pathlib import Path

from voicegame.storage.files import Damaged, Document, is_text_list, locked, read_document, saving, write_document

VERSION = 1
_WHAT = "players"


@dataclass
class Profile:
    name: str
    knows: list[str] = field(default_factory=list)  # the games that they have been taught
    sound: Document | None = None  # their slap's template
    lags: list[float] = field(default_factory=list)  # seconds behind the others, in their recent races
    said_as: str = ""  # for a name in another script


class Players:
    """Works from memory when the file cannot be read or written, and then never overwrites it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "players.json"
        self._profiles: dict[str, Profile] = {}
        self.last_table: list[str] = []
        self.last_bots = 0

    def load(self) -> None:
        self._profiles, self.last_table, self.last_bots = self._read()

    @property
    def names(self) -> list[str]:
        return [profile.name for profile in self._profiles.values()]

    def of(self, name: str) -> Profile:
        return self._profiles.setdefault(name.casefold(), Profile(name))

    def remember(self, table: list[str], bots: int) -> None:
        """Store these players, leaving the others as they are on disk: another copy may be hosting them."""
        self.last_table, self.last_bots = table, bots
        with saving(_WHAT), locked(self._path):
            profiles = self._read()[0] | {name.casefold(): self.of(name) for name in table}
            stored = [asdict(profile) for profile in profiles.values()]
            write_document(self._path, {"version": VERSION, "players": stored, "last_table": table, "last_bots": bots})

    def _read(self) -> tuple[dict[str, Profile], list[str], int]:
        document = read_document(self._path, VERSION, _WHAT)
        table, bots = document.get("last_table", []), document.get("last_bots", 0)
        try:
            profiles = [
                Profile(
                    _tidy(item["name"]),
                    list(item["knows"]),
                    item["sound"],
                    _finite(item["lags"]),
                    str(item.get("said_as", "")),
                )
                for item in document.get("players", [])
            ]
            if is_text_list(table) and bots in range(9 - len(table)):
                return {profile.name.casefold(): profile for profile in profiles}, [*map(_tidy, table)], bots
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise Damaged(self._path, _WHAT)


def _tidy(name: str) -> str:
    """The name as it would be typed, in case someone edited the file."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _finite(lags: list[float]) -> list[float]:
    return [lag for lag in map(float, lags) if isfinite(lag)]
