"""The large-print page: the game leaves its latest state here, and each browser's thread takes it at its own pace."""

import dataclasses
import json
import threading
import time
import uuid
from collections import deque
from collections.abc import Generator

from voicegame.screen.line_editor import typed_line
from voicegame.screen.page_server import PageServer, Posted
from voicegame.screen.text import printable
from voicegame.screen.view import CAPTIONS_KEPT, DRAFT_FRESH_SECONDS, Caption, Entry, View

_MOST_WAITING = 200
_HEARTBEAT_SECONDS = 15
_FAREWELL_SECONDS = 0.3
_TYPING_LASTS_SECONDS = 3  # a browser says so every second, and one that has gone must not hold up the game


class Page:
    def __init__(self, port: int = 0, secret: str = "") -> None:
        """Serves at once, on loopback only, at an address with the secret or a new one. Port 0 is any free one."""
        self._changed = threading.Condition()
        self._view = View()
        self._captions: deque[tuple[int, Caption]] = deque(maxlen=CAPTIONS_KEPT)
        self._entries: deque[Entry] = deque(maxlen=_MOST_WAITING)
        self._run = uuid.uuid4().hex  # lets a page that was left open tell a new game's captions from the old
        self._revision = self._browsers = 0
        self._cutoffs = 0  # how often drafts have been outdated; a line says how many there were as it was begun
        self._typing_until = self._draft_until = 0.0
        self._closed = False
        self.secret = secret or uuid.uuid4().hex
        self._server = PageServer(port, self.secret, self._states, self._enter, self._note_typing)
        self.port = self._server.port
        self.url = f"http://127.0.0.1:{self.port}/{self.secret}/"

    def invitation(self) -> str:
        """An address that leads to the page once. Other users can read what a browser was started with."""
        self._server.tickets.add(ticket := uuid.uuid4().hex)
        return f"http://127.0.0.1:{self.port}/{ticket}"

    @property
    def is_watched(self) -> bool:
        return self._browsers > 0

    def is_typing(self) -> bool:
        return time.monotonic() < self._typing_until

    def has_draft(self) -> bool:
        return time.monotonic() < self._draft_until

    def outdate_draft(self) -> None:
        with self._changed:
            self._cutoffs += 1
            self._publish()

    def show(self, view: View) -> None:
        with self._changed:
            if view != self._view:
                self._view = view
                self._publish()

    def caption(self, caption: Caption) -> None:
        with self._changed:
            self._captions.append((self._revision, caption))
            self._publish()

    def entries(self) -> list[Entry]:
        with self._changed:
            taken = sorted(self._entries, key=lambda entry: entry.at)
            self._entries.clear()
            return taken

    def close(self) -> None:
        with self._changed:
            if self._closed:
                return
            self._closed = True
            self._publish()
            self._changed.wait_for(lambda: not self._browsers, _FAREWELL_SECONDS)
        self._server.stop()

    def _publish(self) -> None:
        self._revision += 1
        self._changed.notify_all()

    def _note_typing(self, is_typing: bool, draft_age: float | None) -> None:
        self._draft_until = 0.0 if draft_age is None else time.monotonic() - draft_age + DRAFT_FRESH_SECONDS
        self._typing_until = time.monotonic() + _TYPING_LASTS_SECONDS if is_typing else 0.0

    def _enter(self, posted: Posted) -> None:
        text, at = posted.text, time.perf_counter() - posted.age
        with self._changed:
            if posted.is_key:
                self._entries += [Entry(key, True, at) for key in self._view.keys if key.lower() == text.lower()][:1]
            else:
                self._entries += typed_line(text, at, is_late=posted.cutoffs not in (None, self._cutoffs))

    def _states(self) -> Generator[str, None, None]:
        """The present state as JSON, and again after each change, until the page closes."""
        with self._changed:
            self._browsers += 1
        try:
            sent, closed = -1, False
            while not closed:
                with self._changed:
                    if sent == self._revision:
                        self._changed.wait(_HEARTBEAT_SECONDS)
                    sent, closed, view, captions = self._revision, self._closed, self._view, list(self._captions)
                    cutoffs = self._cutoffs
                lines = [{"id": f"{self._run}-{number}", **dataclasses.asdict(one)} for number, one in captions]
                state = {"view": dataclasses.asdict(view), "captions": lines, "closed": closed, "cutoffs": cutoffs}
                yield json.dumps(_cleaned(state))
        finally:
            with self._changed:
                self._browsers -= 1
                self._changed.notify_all()


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {name: _cleaned(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(part) for part in value]
    return printable(value) if isinstance(value, str) else value
