"""Where a game takes place: a room with sound, a terminal, or a pipe. The session sees no more than this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.screen.view import Caption, Entry, Screen, View
from voicegame.storage.options import Values
from voicegame.voice.cues import Cue


@dataclass(frozen=True)
class Key:
    key: str
    at: float


Input = Heard | Key


@dataclass(frozen=True)
class Trouble:
    cure: str
    stops_play: bool = True
    waits_for_table: bool = False  # play goes on at "resume", not as soon as the fault is gone
    is_already_mended: bool = False  # the cure says so, and nothing more need be said


class Line(Protocol):
    @property
    def start(self) -> float | None: ...

    @property
    def end(self) -> float | None: ...

    @property
    def cut(self) -> bool: ...


class Screens:
    """The terminal, and the page if there is one."""

    def __init__(
        self,
        terminal: Screen,
        page: Screen | None = None,
        *,
        echoes: bool = False,
        is_typing: Callable[[], bool] = lambda: False,
    ) -> None:
        self.is_typing = is_typing
        self._all = [terminal] if page is None else [terminal, page]
        self._echoing = terminal if echoes else None
        self.has_keys = echoes or page is not None
        self._view: View | None = None

    def show(self, view: View) -> None:
        if view != self._view:
            self._view = view
            for screen in self._all:
                screen.show(view)

    def caption(self, caption: Caption) -> None:
        for screen in self._all:
            screen.caption(caption)

    def entries(self) -> list[tuple[Entry, Screen]]:
        return [(entry, screen) for screen in self._all for entry in screen.entries()]

    def take(self, entry: Entry, source: Screen, at: float) -> Input:
        if entry.is_key:
            return Key(entry.text.lower(), at)
        for screen in self._all:
            if entry.text.strip() and not (screen is source is self._echoing):
                screen.caption(Caption("player", f"> {entry.text}"))
        return Heard(at, at, entry.text, typed=True)


class Stage(Protocol):
    @property
    def now(self) -> float: ...

    @property
    def scripted(self) -> bool:
        """Time passes only when the input says so."""

    @property
    def ended(self) -> bool:
        """No more input will come."""

    @property
    def slaps(self) -> SlapEar | None:
        """None where there is no microphone."""

    @property
    def busy_since(self) -> float | None:
        """When the earliest speech began that is not yet recognised."""

    @property
    def trouble(self) -> Trouble | None: ...

    def step(self, until: float | None) -> list[Input]:
        """Let a little time pass, though not beyond `until` if that can be helped."""

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line: ...

    def cue(self, cue: Cue) -> None: ...

    def hush(self) -> None: ...

    def prepare(self, texts: Sequence[str]) -> None: ...

    def expect(self, expectation: Expectation | None) -> None: ...

    def tune(self, values: Values) -> None:
        """Apply the settings of the host's voice."""

    def voices(self) -> list[str]: ...
