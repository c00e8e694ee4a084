"""The evening's wins, kept on disk so that a crash does not lose them. Each table has a tally of its own."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voicegame.storage.files import Document
from voicegame.storage.store import json_store

VERSION = 2
_UNNAMED = "earlier games"
_EVENING_SECONDS = 6 * 3600  # a score that has stood still for longer is another evening's


@dataclass
class _Tally:
    at: float  # when its latest game was won
    people: list[str] = field(default_factory=list)  # everyone who has finished one of its games
    winners: dict[str, list[str]] = field(default_factory=dict)  # by the name of the game's save
    is_over: bool = False

    def is_recent(self, now: float) -> bool:
        return abs(now - self.at) < _EVENING_SECONDS


@dataclass
class _Sheet:
    tallies: list[_Tally] = field(default_factory=list)

    def tally_with(self, game: str) -> _Tally | None:
        return next((tally for tally in self.tallies if game in tally.winners), None)

    def tally_for(self, people: Sequence[str], last_game: str | None, now: float) -> _Tally | None:
        """The one that most of these people have played for. One that is over goes on only from its own last game."""

        def shared(tally: _Tally) -> int:
            return len(_folded(people) & _folded(tally.people))

        going = [
            each for each in self.tallies if each.is_recent(now) and (not each.is_over or last_game in each.winners)
        ]
        return max(filter(shared, going), key=lambda tally: (shared(tally), tally.at), default=None)


class Score:
    """The score of the table that this copy of the game is hosting."""

    def __init__(self, folder: Path) -> None:
        self.store = json_store(folder / "evening.json", "evening's score", _Sheet, VERSION, {1: _from_version_1})
        self._people: Sequence[str] | None = None  # None until a game begins
        self._last_game: str | None = None
        self._is_new_table = False

    @property
    def wins(self) -> Counter[str]:
        """The table's wins; before any game has begun, those of the table that played last."""
        sheet, people = self.store.latest(), self._people
        if people is None:
            people = max(sheet.tallies, key=lambda tally: tally.at, default=_Tally(0)).people
        tally = sheet.tally_for(people, self._last_game, time.time())
        names = [name for winners in tally.winners.values() for name in winners] if tally else []
        spellings = {name.casefold(): name for name in reversed(names)}
        return Counter(spellings[name.casefold()] for name in names)

    def expect_new_players(self) -> None:
        """Start afresh at the next game, unless everyone turns out to have stayed."""
        self._is_new_table = True

    def seat(self, people: Sequence[str]) -> None:
        """Turn to the score of these people, who are beginning a game."""
        is_fresh = self._is_new_table and not _folded(self._people or ()) <= _folded(people)
        try:
            if is_fresh:
                self.end()
        finally:
            self._people, self._is_new_table = list(people), False

    def add(self, game: str, winners: Sequence[str], people: Sequence[str], at: float) -> None:
        """Count a game that was won at that time. Adding the same game again does not count it twice."""
        last_game, self._last_game = self._last_game, game

        def add(sheet: _Sheet) -> None:
            if any(each.winners.keys() == {_UNNAMED} and at < each.at + 1 for each in sheet.tallies):
                return  # version 1 counted it, and kept its save until the next deal
            if (tally := sheet.tally_with(game)) is None:
                if (tally := sheet.tally_for(people, last_game, at)) is None:
                    sheet.tallies.append(tally := _Tally(at))
                tally.is_over = False
            tally.winners[game] = list(winners)
            tally.at, tally.people = max(at, tally.at), list(dict.fromkeys([*tally.people, *people]))
            sheet.tallies = [each for each in sheet.tallies if each.is_recent(time.time())]

        self.store.change(add)

    def withdraw(self, game: str) -> None:
        """Take back a game's win, because it is not over after all."""

        def withdraw(sheet: _Sheet) -> None:
            if tally := sheet.tally_with(game):
                tally.winners[game] = []

        self.store.change(withdraw)

    def end(self) -> None:
        """Close this table's score, and no other's."""
        people, last_game, self._last_game = self._people or (), self._last_game, None

        def end(sheet: _Sheet) -> None:
            if tally := sheet.tally_for(people, last_game, time.time()):
                tally.is_over = True

        if self.store.latest().tally_for(people, last_game, time.time()):
            self.store.change(end)

    def rename(self, old: str, new: str) -> None:
        def renamed(names: Sequence[str]) -> list[str]:
            return [new if name.casefold() == old.casefold() else name for name in names]

        def rename(sheet: _Sheet) -> None:
            for tally in sheet.tallies:
                tally.people = renamed(tally.people)
                tally.winners = {game: renamed(winners) for game, winners in tally.winners.items()}

        self._people = self._people and renamed(self._people)
        self.store.change(rename)


def _folded(names: Sequence[str]) -> set[str]:
    return {name.casefold() for name in names}


def _from_version_1(document: Document) -> Document:
    """Version 1 had one tally, and did not name its games."""
    winners = {_UNNAMED: document.get("winners", [])}
    return {"tallies": [{"at": document.get("at", 0), "people": document.get("people", []), "winners": winners}]}
