"""Telling people how a model's installation is going."""

import time
from collections.abc import Callable

from voicegame.cli.output import complain
from voicegame.storage.catalog import Model, megabytes
from voicegame.storage.models import Flaw, Watcher

Announce = Callable[[str], None]
_BAR_WIDTH = 20
_QUIET_BAR_SECONDS = 10
_QUIET_VOICE_SECONDS = 30
_SPOKEN_NAMES = {"piper": "my voice", "sentence": "the sentence model"}


class Commentary(Watcher):
    """Gives `announce` short sentences fit to be spoken, and draws a bar on standard error.

    The bar is appended line by line: one that redraws itself makes a screen reader stutter.
    """

    def __init__(self, announce: Announce) -> None:
        self.announce = announce
        self._is_held_up = False
        self._start_counting()

    def waiting(self, model: Model) -> None:
        self.announce(f"Another copy of the game is fetching {_spoken_name(model)}. I'll wait for it.")

    def downloading(self, model: Model, flaw: Flaw | None) -> None:
        name, size = _spoken_name(model), f"{megabytes(model.size)} megabytes"
        if flaw:
            self.announce(f"{name.capitalize()} is {flaw}, so I'm downloading it again: {size}.")
        else:
            self.announce(f"Downloading {name}, {size}. This happens only once.")
        self._start_counting()

    def held_up(self, model: Model) -> None:
        if not self._is_held_up:
            self._is_held_up = True
            self.announce("The download is held up. I'll keep trying for a few minutes.")

    def progress(self, model: Model, done: int) -> None:
        self._is_held_up = False
        self._count(100 * done // model.size, f"of {megabytes(model.size)} MB")

    def preparing(self, model: Model) -> None:
        self.announce(f"Setting up {_spoken_name(model)}.")
        self._start_counting()

    def prepared(self, model: Model, share: float) -> None:
        self._count(int(100 * share), "set up")

    def _start_counting(self) -> None:
        self._drawn_percent = self._spoken_percent = 0
        self._drawn_at = self._spoken_at = time.monotonic()

    def _count(self, percent: int, of_what: str) -> None:
        now = time.monotonic()
        overdue = percent != self._drawn_percent and now - self._drawn_at > _QUIET_BAR_SECONDS
        if overdue or percent // 10 != self._drawn_percent // 10:
            self._drawn_percent, self._drawn_at = percent, now
            bar = ("#" * (percent * _BAR_WIDTH // 100)).ljust(_BAR_WIDTH)
            complain(f"{percent:3}% {of_what} [{bar}]")
        if self._spoken_percent + 10 <= percent < 100 and now - self._spoken_at > _QUIET_VOICE_SECONDS:
            self._spoken_percent, self._spoken_at = percent, now
            self.announce(f"{percent} percent.")


class Aside(Watcher):
    """Prints one line once a download is really under way, and so nothing on a computer that is offline."""

    def __init__(self) -> None:
        self._has_told = False

    def progress(self, model: Model, done: int) -> None:
        if done and not self._has_told:
            self._has_told = True
            complain(f"Downloading {_spoken_name(model)}, {megabytes(model.size)} megabytes. This happens only once.")


def _spoken_name(model: Model) -> str:
    return _SPOKEN_NAMES.get(model.kind, "the speech model")
