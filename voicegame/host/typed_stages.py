"""Play without sound: on the real clock at a terminal, or on a virtual one from a pipe."""

import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegame.hearing.heard import Expectation
from voicegame.host.stage import Input, Line, Screens
from voicegame.screen.view import Caption, Entry, Screen
from voicegame.storage.options import Values
from voicegame.voice.cues import Cue

_POLL_SECONDS = 0.005
_LONGEST_WAIT = 86_400


@dataclass(frozen=True)
class _Printed:
    start: float
    end: float
    cut: bool = False


class _SilentStage:
    slaps = None
    busy_since = None
    trouble = None
    now = 0.0

    def cue(self, cue: Cue) -> None: ...

    def hush(self) -> None: ...

    def prepare(self, texts: Sequence[str]) -> None: ...

    def expect(self, expectation: Expectation | None) -> None: ...

    def tune(self, values: Values) -> None: ...

    def voices(self) -> list[str]:
        return []


class TerminalStage(_SilentStage):
    scripted = False

    def __init__(self, screens: Screens, has_ended: Callable[[], bool]) -> None:
        self._screens = screens
        self._has_ended = has_ended
        self._began = time.perf_counter()
        self._printed_at = 0.0
        self.ended = False

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line:
        self._printed_at = max(self.now, at or 0.0, self._printed_at)  # never ahead of a line that is waiting
        return _Printed(self._printed_at, self._printed_at)

    def step(self, until: float | None) -> list[Input]:
        time.sleep(_POLL_SECONDS)
        entries = self._screens.entries()
        self.ended = not entries and self._has_ended()
        self.now = time.perf_counter() - self._began
        return [self._screens.take(entry, source, entry.at - self._began) for entry, source in entries]


class ScriptedStage(_SilentStage):
    """Takes one line a step. `wait SECONDS` is the only thing that moves the clock."""

    scripted = True

    def __init__(self, screens: Screens, has_ended: Callable[[], bool]) -> None:
        self._screens = screens
        self._has_ended = has_ended
        self._entries: deque[tuple[Entry, Screen]] = deque()
        self._waiting_until = 0.0
        self._spoke_at = time.perf_counter()
        self.ended = False
        self.is_starved = False

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line:
        self._spoke_at = time.perf_counter()
        return _Printed(self.now, self.now)

    def step(self, until: float | None) -> list[Input]:
        if self.now < self._waiting_until:
            # Rounded, so that ten waits of a tenth reach a deadline a second away.
            self.now = round(min(self._waiting_until, max(until or self._waiting_until, self.now + 1e-6)), 6)
            return []
        if self.is_starved:
            time.sleep(_POLL_SECONDS)
        self._entries += self._screens.entries()
        self.is_starved = not self._entries
        if self.is_starved:
            self.ended = self._has_ended()
            return []
        entry, source = self._entries.popleft()
        # Keys come only from the page, and race one another in real time.
        lag = max(entry.at - self._spoke_at, 0.0) if entry.is_key else 0.0
        taken = self._screens.take(entry, source, self.now + lag)
        wait = re.fullmatch(r"wait\s+(-?[\d.]+)\s*(?:s|secs?|seconds?)?", entry.text.strip(), re.IGNORECASE)
        if wait is None:
            return [taken]
        if re.fullmatch(r"\d+\.?\d*|\.\d+", wait[1]) and float(wait[1]) <= _LONGEST_WAIT:
            self._waiting_until = round(self.now + float(wait[1]), 6)
        else:
            self._screens.caption(Caption("notice", f"A wait is 0 to {_LONGEST_WAIT} seconds, as in: wait 5"))
        return []
