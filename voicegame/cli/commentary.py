"""Telling people how a model's installation is going."""

import time
from collections.abc import Callable

from voicegame.cli.output import complain
from voicegame.storage.catalog import Model, megabytes
from voicegame.storage.models import Watcher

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
        self._drawn_percent = self._spoken_percent = 0
        self._drawn_at = self._spoken_at = time.monotonic()

    def waiting(self, model: Model) -> None:
        self.announce(f"Another copy of the game is fetching {_spoken_name(model)}. I'll wait for it.")

    def damaged(self, model: Model) -> None:
        self.announce(f"I found that {_spoken_name(model)} is damaged, so I'll set it up again.")

    def downloading(self, model: Model, smaller: Model | None) -> None:
        self.announce(f"Downloading {_spoken_name(model)}, {megabytes(model.size)} megabytes. This happens only once.")
        if smaller:
            self.announce(f"There is also a smaller one, of {megabytes(smaller.size)} megabytes. {self.how_to_take()}")
        self._drawn_percent = self._spoken_percent = 0
        self._drawn_at = self._spoken_at = time.monotonic()

    def how_to_take(self) -> str:
        return "To take it, stop with Control C and run voicegame settings model base."

    def progress(self, model: Model, done: int) -> None:
        percent, now = 100 * done // model.size, time.monotonic()
        overdue = percent != self._drawn_percent and now - self._drawn_at > _QUIET_BAR_SECONDS
        if overdue or percent // 10 != self._drawn_percent // 10:
            self._drawn_percent, self._drawn_at = percent, now
            bar = ("#" * (percent * _BAR_WIDTH // 100)).ljust(_BAR_WIDTH)
            complain(f"{percent:3}% of {megabytes(model.size)} MB [{bar}]")
        if self._spoken_percent + 10 <= percent < 100 and now - self._spoken_at > _QUIET_VOICE_SECONDS:
            self._spoken_percent, self._spoken_at = percent, now
            self.announce(f"{percent} percent.")

    def preparing(self, model: Model) -> None:
        self.announce(f"Setting up {_spoken_name(model)}.")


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
