"""Everything that an evening stores, and the order of writes that makes a win count exactly once.

A finished game's save is the proof of its win. It is deleted only when the score and the records hold that win, and
they know each game by name, so whoever finds a finished save after a crash can simply credit it again.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from voicegame.errors import Problem
from voicegame.storage.files import Unsaved
from voicegame.storage.players import Players
from voicegame.storage.records import Feat, Records
from voicegame.storage.save_format import Codecs, Game
from voicegame.storage.saves import Save, finished
from voicegame.storage.score import Score
from voicegame.storage.settings import Settings
from voicegame.storage.store import Store
from voicegame.storage.taught import TaughtWords

_RETRY_SECONDS = 3


class Stores:
    """Where a method raises a Problem, its change still holds in memory, and `catch_up` writes it when it can."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self.settings = settings
        self.players = Players(folder)
        self.records = Records(folder)
        self.score = Score(folder)
        self.taught = TaughtWords(folder)
        self._playing: Save | None = None
        self._won: list[Save] = []  # kept until the score and the records are written
        self._retry_at = 0.0

    def load(self) -> list[Problem]:
        """Read the players, records and score, and return what is wrong with their files."""
        return _attempt(self.players.load, self.records.store.load, self.score.store.load)

    def begin(self, save: Save) -> None:
        """Take this as the game being played: its people's score counts, and its flags follow the settings."""
        self._playing, save.game.flags = save, self.settings.flags
        self.score.seat(save.game.people)

    def credit(self, save: Save, feats: Sequence[Feat], at: float | None = None) -> None:
        """Enter a finished game in the score and the records, as won now or at that time."""
        game = save.game
        people = [name for name in game.players if name not in game.bots]
        winners = game.winners if game.codec.is_contest(game) else []
        self._won.append(save)
        problems = _attempt(
            lambda: self.score.add(save.name, winners, game.people or people, at or time.time()),
            lambda: self.records.enter(save.name, feats, game.day),
        )
        self.catch_up()
        _raise_first(problems)

    def withdraw(self, save: Save) -> None:
        """Take a win out of the score and the records. Until its last move is undone too, a crash brings it back."""
        self._won = [other for other in self._won if other is not save]
        _raise_first(
            _attempt(save.write, lambda: self.score.withdraw(save.name), lambda: self.records.withdraw(save.name))
        )

    def recover(self, codecs: Codecs, feats_of: Callable[[Game], Sequence[Feat]]) -> list[Game]:
        """Credit the games that were won just before a crash, and return them."""
        games = []
        for save in finished(self._folder, codecs):
            with suppress(Problem):
                self.credit(save, feats_of(save.game), save.written_at)
            save.close()
            games.append(save.game)
        return games

    def rename(self, old: str, new: str) -> None:
        """Move a person's settings, profile, records and wins to their corrected name."""
        parts = (self.settings, self.players, self.records, self.score)
        _raise_first(_attempt(*(partial(part.rename, old, new) for part in parts)))

    def catch_up(self) -> None:
        """Write whatever could not be written before. Never raises: the table has been told of the trouble."""
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        if self._playing is not None and self._playing.is_behind:
            _attempt(self._playing.write)
        others: list[Store[Any]] = [self.settings.store, self.players.store, self.taught.store]
        _attempt(*(store.flush for store in others))
        # A damaged file may never be mended, so only a failed write keeps a won game's save.
        if not any(isinstance(each, Unsaved) for each in _attempt(self.score.store.flush, self.records.store.flush)):
            while self._won:
                self._won.pop().delete()

    def catch_up_if_due(self) -> None:
        """Like `catch_up`, but cheap enough for every step of the game."""
        if time.monotonic() >= self._retry_at:
            self.catch_up()


def _attempt(*actions: Callable[[], object]) -> list[Problem]:
    """Try every action, and return the problems of those that fail."""
    problems = []
    for action in actions:
        try:
            action()
        except Problem as problem:
            problems.append(problem)
    return problems


def _raise_first(problems: Sequence[Problem]) -> None:
    if problems:
        raise problems[0]
