"""What every flow of an evening shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Literal

from voicegame.errors import Problem
from voicegame.hearing.voices.table import TableVoices
from voicegame.host.cutting_in import CuttingIn
from voicegame.host.lexicon import load_lexicon, saved_list
from voicegame.host.roster import Roster
from voicegame.host.session import Session
from voicegame.host.spoken_names import SpokenNames
from voicegame.host.wording import Variety, agreeing, unsaved_too
from voicegame.storage.files import Unsaved
from voicegame.storage.saves import Save
from voicegame.storage.settings import Settings
from voicegame.storage.stores import Stores
from voicegame.talk.name_sounds import is_in_latin_letters
from voicegame.words.lexicon import Lexicon
from voicegame.words.wordlist import WordList


class Party:
    def __init__(
        self,
        session: Session,
        folder: Path,
        settings: Settings,
        *,
        own_lists: Sequence[WordList] = (),
        categories: Sequence[str] = (),
        seed: int | None = None,
    ) -> None:
        self.session = session
        self.folder = folder
        self.settings = settings
        self.stores = stores = Stores(folder, settings)
        self.players, self.records = stores.players, stores.records
        self.score, self.taught = stores.score, stores.taught
        self.own_lists = list(own_lists)
        self.categories = list(categories)  # as chosen with --categories or by voice; none means all
        self.table = Roster()  # who is seated now
        session.agreeing = lambda text: agreeing(text, self.table.teams)
        self.next_length: Literal["short", "usual", "long"] = "usual"  # of the next deal alone
        self.next_mode = ""  # if one was chosen since the last deal
        self.needs_met: set[tuple[str, str | None]] = set()  # each need and player for which help was offered
        self._warned: set[str] = set()
        self._first_unsaved: dict[str, str] = {}  # for each cause, whose cure is then said once
        # Apart, so that a seed deals the same cards however the host words things and however the table plays.
        seeds = Random(seed)
        self.deals, self.shuffles, self.luck = (Random(seeds.random()) for _ in range(3))
        self.variety = Variety(Random(seeds.random()))
        self.cutting_in = CuttingIn(session)
        self.voices = TableVoices()
        session.identified = lambda heard: self.voices.identified(heard, self.table, in_a_game=bool(session.end_game))
        self.lexicon: Lexicon
        self.apply_settings()

    def open(self) -> None:
        """Read what is stored, and say what is wrong with it. Called once the host is saying hello."""
        for problem in self.stores.load():
            self.warn(str(problem))
        self._load_lexicon()
        for warning in (warning for words in self.own_lists if not words.is_on_request for warning in words.warnings):
            self.warn(warning)

    def apply_settings(self) -> None:
        self.session.stage.tune(self.settings.table)
        self.voices.switch(on=self.settings.table.voices)
        self.variety.is_brief = self.settings.table.announcements == "brief"

    def pronounce(self, names: Sequence[str]) -> None:
        """Say and hear these players' names in the ways that they gave, if they gave any."""
        profiles = [self.players.of(name) for name in names if not is_in_latin_letters(name)]
        self.session.spoken_names = SpokenNames({each.name: each.said_as for each in profiles if each.said_as})

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.session.warn(message)

    @contextmanager
    def reporting_file_errors(self) -> Iterator[None]:
        """Catch trouble with files and say it once, so that it never stops a game."""
        try:
            yield
        except Unsaved as problem:
            first = self._first_unsaved.setdefault(problem.cause, problem.what)
            self.warn(str(problem) if first == problem.what else unsaved_too(problem.what))
        except Problem as problem:
            self.warn(str(problem))
        else:
            self.stores.catch_up()

    def take_up(self, save: Save) -> None:
        """Bring back the flags, word lists and categories that a saved game was played with."""
        self.settings.restore_flags(save.game.flags)
        self.apply_settings()
        if save.word_lists:
            with self.reporting_file_errors():
                given = {words.category for words in self.own_lists}
                self.own_lists += [saved_list(path) for path in save.word_lists if path.stem not in given]
            self._load_lexicon()
        if not self.categories and set(save.game.categories) <= set(self.lexicon.categories):
            self.categories = list(save.game.categories)

    def _load_lexicon(self) -> None:
        self.lexicon, problems = load_lexicon(self.own_lists, self.taught)
        self.session.is_unfit = self.lexicon.is_blocked
        for problem in problems:
            self.warn(str(problem))
