"""What the host remembers of people. Their needs are settings, and live in the settings file."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from math import isfinite
from pathlib import Path

from voicegame.rules.seats import MOST_SEATS
from voicegame.storage.files import Document
from voicegame.storage.store import json_store, tidy

VERSION = 2  # version 1 lacks only fields that have a default


@dataclass
class Profile:
    name: str
    knows: list[str] = field(default_factory=list)  # the games that they have been taught
    sound: Document | None = None  # their slap's template
    lags: list[float] = field(default_factory=list)  # seconds behind the others, in their recent races
    said_as: str = ""  # for a name in another script
    members: list[str] | None = None  # if this was a team when it last played

    def __post_init__(self) -> None:
        self.name, self.lags = tidy(self.name), [lag for lag in self.lags if isfinite(lag)]


@dataclass
class _Roll:
    players: list[Profile] = field(default_factory=list)
    last_table: list[str] = field(default_factory=list)
    last_bots: int = 0

    def __post_init__(self) -> None:
        self.last_table = list({name.casefold(): name for name in map(tidy, self.last_table) if name}.values())
        if not 0 <= self.last_bots <= MOST_SEATS - len(self.last_table):
            raise ValueError(f"a table seats at most {MOST_SEATS}")

    def by_name(self) -> dict[str, Profile]:
        return {profile.name.casefold(): profile for profile in self.players}


class Players:
    """Profiles are changed in place, and `remember` then stores what has changed in them."""

    def __init__(self, folder: Path) -> None:
        self.store = json_store(folder / "players.json", "players", _Roll, VERSION)
        self._profiles: dict[str, Profile] = {}
        self._as_stored: dict[str, Profile] = {}
        self.last_table: list[str] = []
        self.last_bots = 0

    def load(self) -> None:
        roll = self.store.load()
        self._profiles, self.last_table, self.last_bots = roll.by_name(), roll.last_table, roll.last_bots
        self._as_stored = deepcopy(self._profiles)

    @property
    def names(self) -> list[str]:
        return [profile.name for profile in self._profiles.values()]

    def of(self, name: str) -> Profile:
        return self._profiles.setdefault(name.casefold(), Profile(name))

    def remember(self, table: list[str], bots: int) -> None:
        """Store the table, and what has been learnt of its people. What another copy has learnt of them stays."""
        self.last_table, self.last_bots = table, bots
        now = {name.casefold(): deepcopy(self.of(name)) for name in table}
        before, self._as_stored = self._as_stored, self._as_stored | now

        def remember(roll: _Roll) -> None:
            profiles = roll.by_name()
            for key, ours in now.items():
                profiles[key] = _merged(profiles.get(key, ours), before.get(key, Profile(ours.name)), ours)
            roll.players, roll.last_table, roll.last_bots = list(profiles.values()), list(table), bots

        self.store.change(remember)

    def rename(self, old: str, new: str) -> None:
        """Move a profile to another name. Someone who has that name already keeps their own."""

        def renamed(names: list[str]) -> list[str]:
            return list(dict.fromkeys(new if name.casefold() == old.casefold() else name for name in names))

        def move(profiles: dict[str, Profile]) -> dict[str, Profile]:
            if profile := profiles.pop(old.casefold(), None):
                profiles.setdefault(new.casefold(), replace(profile, name=new))
            return profiles

        def rename(roll: _Roll) -> None:
            roll.players, roll.last_table = list(move(roll.by_name()).values()), renamed(roll.last_table)

        move(self._profiles)
        move(self._as_stored)
        self.last_table = renamed(self.last_table)
        self.store.change(rename)


def _merged(stored: Profile, before: Profile, ours: Profile) -> Profile:
    changed = {name: value for name, value in vars(ours).items() if value != getattr(before, name)}
    changed["knows"] = list(dict.fromkeys([*stored.knows, *ours.knows]))
    return replace(stored, **changed)
