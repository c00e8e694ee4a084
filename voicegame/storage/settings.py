"""The settings in force: defaults, the settings file, this run's flags, then a player's level and own values."""

import re
import unicodedata
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from voicegame.decoding import decoded
from voicegame.errors import Problem
from voicegame.storage.files import Newer
from voicegame.storage.levels import at_level
from voicegame.storage.options import OPTIONS, Value, Values, migrate_values, option_named, read_value
from voicegame.storage.store import Store

VERSION = 1
EVERYONE = ""

Choices = dict[str, dict[str, Value]]  # by player, case-folded, or EVERYONE; then by setting


class Settings:
    def __init__(self, folder: Path, flags: Choices | None = None) -> None:
        self.path = folder / "settings.toml"
        self.flags: Choices = flags or {}
        self.notice: str | None = None  # about the file's encoding, which is no fault
        self.store = Store(self.path, "settings", tomlkit.document(), self._read, _as_text)
        self._stored: Choices = {}
        self._changed: set[tuple[str, str]] = set()  # the players and settings that were kept in this run
        self._cache: dict[str, Values] = {}

    def load(self) -> list[Problem]:
        """Take what is sound in the file, and return what is not."""
        self._cache.clear()
        try:
            document = self.store.load().unwrap()
        except Problem as problem:
            return [problem]
        document.pop("version", None)
        players = document.pop("players", {})
        problems = []
        for player, section in {**players, EVERYONE: document}.items():
            for key, given in section.items():
                try:
                    name = self._known(key, player)
                    value = read_value(name, given, f"In {self.path}, {key}")
                    self._stored.setdefault(player.casefold(), {})[name] = value
                except Problem as problem:
                    problems.append(problem)
        return problems

    @property
    def table(self) -> Values:
        return self.of(EVERYONE)

    @property
    def players(self) -> list[str]:
        """Those who have settings of their own."""
        return sorted({*self._stored, *self.flags} - {EVERYONE})

    def of(self, player: str) -> Values:
        """The table's settings; or for a person, those at their level with their own values over them."""
        if player not in self._cache:
            chosen: dict[str, Any] = self.own(player)
            usual = Values() if player == EVERYONE else at_level(self.table, chosen.get("level", self.table.level))
            self._cache[player] = replace(usual, **chosen)
        return self._cache[player]

    def own(self, player: str) -> dict[str, Value]:
        """The values that were chosen for this player by name."""
        return self._stored.get(player.casefold(), {}) | self.flags.get(player.casefold(), {})

    def add_flags(self, flags: Choices) -> None:
        """Add flags beneath the present ones."""
        for who, own in flags.items():
            self.flags[who] = own | self.flags.get(who, {})  # in place: the game being played holds them too
        self._cache.clear()

    def restore_flags(self, flags: Choices) -> None:
        """Add a saved game's flags, but for those that the table has overruled in this run."""
        self.add_flags(
            {who: {name: own[name] for name in own if (who, name) not in self._changed} for who, own in flags.items()}
        )

    def keep(self, name: str, value: Value | None, player: str = EVERYONE) -> None:
        """Change a setting, or with None put it back. It holds for this run even if storing it raises a Problem."""
        self.flags.get(player.casefold(), {}).pop(name, None)
        self._changed.add((player.casefold(), name))
        _put(self._stored.setdefault(player.casefold(), {}), name, value)
        self._cache.clear()
        self.store.change(lambda document: _put(_section(document, player), name, value))

    def choose_for_tonight(self, name: str, value: Value) -> None:
        """Change one of the table's settings as a flag would, for this run alone."""
        self.flags.setdefault(EVERYONE, {})[name] = value
        self._cache.clear()

    def rename(self, old: str, new: str) -> None:
        """Move a player's own settings and flags to another name, over any that it has."""

        def rename(document: tomlkit.TOMLDocument) -> None:
            players = document.get("players", {})
            for written in [key for key in players if key.casefold() == old.casefold()]:
                for name, value in players.pop(written).unwrap().items():
                    _put(_section(document, new), name, value)

        has_stored = bool(self._stored.get(old.casefold()))
        for choices in (self._stored, self.flags):
            if own := choices.pop(old.casefold(), None):
                choices.setdefault(new.casefold(), {}).update(own)
        self._cache.clear()
        if has_stored:
            self.store.change(rename)

    def _known(self, key: str, player: str) -> str:
        name = option_named(key)
        if name is None:
            close = get_close_matches(key.lower(), OPTIONS, n=1)
            cure = f"perhaps you mean {close[0]}" if close else "`voicegame settings` lists them"
            raise Problem(f"In {self.path}, {key} is no setting; {cure}.")
        if player != EVERYONE and not OPTIONS[name].personal:
            raise Problem(f"In {self.path}, {key} is the same for everyone; move it above the players' headings.")
        if player == EVERYONE and name == "keys":
            raise Problem(f"In {self.path}, a key is one player's; move it under a heading such as [players.Ann].")
        return name

    def _read(self) -> tomlkit.TOMLDocument:
        try:
            written = decoded(self.path.read_bytes(), self.path)
            self.notice = written.notice(self.path)
            document = tomlkit.parse(_as_toml(unicodedata.normalize("NFC", written.text)))
        except (FileNotFoundError, NotADirectoryError):
            return tomlkit.document()
        except (OSError, TOMLKitError) as error:
            raise Problem(f"The settings in {self.path} cannot be read ({error}); mend or delete that file.") from None
        version = document.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise Newer(self.path)
        migrate_values(document)
        players = document.unwrap().get("players", {})
        if not isinstance(players, dict) or not all(isinstance(own, dict) for own in players.values()):
            raise Problem(f"In {self.path}, each player's settings need a heading such as [players.Ann].")
        return document


def _section(document: tomlkit.TOMLDocument, player: str) -> Any:
    """The part of the file that holds this player's settings, added if need be."""
    if player == EVERYONE:
        return document
    players = document.setdefault("players", tomlkit.table(is_super_table=True))
    written = next((key for key in players if key.casefold() == player.casefold()), player)
    return players.setdefault(written, tomlkit.table())


def _put(section: Any, name: str, value: Value | None) -> None:
    key = next((key for key in section if option_named(key) == name), name)
    if value is None:
        section.pop(key, None)
    else:
        section[key] = value


def _as_text(document: tomlkit.TOMLDocument) -> str:
    document["version"] = VERSION
    return tomlkit.dumps(document)


def _as_toml(text: str) -> str:
    """Word processors curl quotes, and people leave them off names."""
    text = re.sub(r'(?m)^\[players\.([^"\'.\]\r\n]+)\]', r'[players."\1"]', text)  # TOML wants Zoë in quotes
    return "\n".join(text.translate(str.maketrans("“”\xa0", '"" ')).splitlines()) + "\n"
