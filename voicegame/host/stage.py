"""Where a game takes place: a room with sound, a terminal, or a pipe. The session sees no more than this."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.screen.view import CAPTIONS_KEPT, Caption, Entry, Screen, View
from voicegame.storage.options import Values
from voicegame.storage.page_secret import page_secret
from voicegame.voice.cues import Cue

if TYPE_CHECKING:  # an evening with no page starts sooner without a web server
    from voicegame.screen.page import Page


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
    """The terminal, and the page once it is opened."""

    def __init__(self, terminal: Screen, *, echoes: bool = False, uses_browser: bool = False) -> None:
        self.has_keys = echoes
        self._all = [terminal]
        self._echoing = terminal if echoes else None
        self._uses_browser = uses_browser
        self._page: Page | None = None
        self._view: View | None = None
        self._captions: deque[Caption] = deque(maxlen=CAPTIONS_KEPT)

    def serve_page(self, port: int = 0) -> "Page":
        """The page, showing all that the terminal has shown. Its address is printed there."""
        from voicegame.screen.page import Page

        if self._page is None:
            self._page = Page(port, page_secret())
            self._page.show(self._view or View())
            for caption in self._captions:
                self._page.caption(caption)
            self._all.append(self._page)
            self.has_keys = True
        self._all[0].caption(Caption("notice", f"The large-print page is at {self._page.url}"))
        return self._page

    def open_browser(self, page: "Page") -> bool:
        """Whether one is on its way."""
        from voicegame.screen.browser import open_in_browser

        return self._uses_browser and open_in_browser(page.invitation())

    def close(self) -> None:
        if self._page is not None:
            self._page.close()

    def show(self, view: View) -> None:
        if view != self._view:
            self._view = view
            for screen in self._all:
                screen.show(view)

    def caption(self, caption: Caption) -> None:
        self._captions.append(caption)
        for screen in self._all:
            screen.caption(caption)

    def is_typing(self) -> bool:
        return any(screen.is_typing() for screen in self._all)

    def has_draft(self) -> bool:
        """Whether someone has a half-typed line that they touched recently."""
        return any(screen.has_draft() for screen in self._all)

    def outdate_drafts(self) -> None:
        for screen in self._all:
            screen.outdate_draft()

    def entries(self) -> list[tuple[Entry, Screen]]:
        return [(entry, screen) for screen in self._all for entry in screen.entries()]

    def take(self, entry: Entry, source: Screen, at: float) -> Input:
        if entry.is_key:
            return Key(entry.text.lower(), at)
        if entry.text.strip():
            caption = Caption("player", f"> {entry.text}")
            self._captions.append(caption)
            for screen in self._all:
                if not (screen is source is self._echoing):
                    screen.caption(caption)
        return Heard(at, at, entry.text, typed=True, is_late=entry.is_late)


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
