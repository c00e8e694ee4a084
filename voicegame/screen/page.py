"""The large-print page: the game leaves its latest state here, and each browser's thread takes it at its own pace."""

import dataclasses
import json
import threading
import time
import uuid
from collections import deque
from collections.abc import Generator

from voicegame.screen.line_editor import typed_line
from voicegame.screen.page_server import PageServer
from voicegame.screen.text import printable
from voicegame.screen.view import Caption, Entry, View

_CAPTIONS_KEPT = 50
_MOST_WAITING = 200
_HEARTBEAT_SECONDS = 15
_FAREWELL_SECONDS = 0.3


class Page:
    def __init__(self, port: int = 0) -> None:
        """Serves at once, on loopback only. Port 0 is any free one."""
        self._changed = threading.Condition()
        self._view = View()
        self._captions: deque[tuple[int, Caption]] = deque(maxlen=_CAPTIONS_KEPT)
        self._entries: deque[Entry] = deque(maxlen=_MOST_WAITING)
        self._run = uuid.uuid4().hex  # lets a page that was left open tell a new game's captions from the old
        self._revision = self._browsers = 0
        self._closed = False
        self._server = PageServer(port, self._states, self._enter)
        self.url = f"http://127.0.0.1:{self._server.port}/"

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

    def _enter(self, text: str, is_key: bool, age: float) -> None:
        at = time.perf_counter() - age
        with self._changed:
            if is_key:
                self._entries += [Entry(key, True, at) for key in self._view.keys if key.lower() == text.lower()][:1]
            else:
                self._entries += typed_line(text, at)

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
                lines = [{"id": f"{self._run}-{number}", **dataclasses.asdict(one)} for number, one in captions]
                yield json.dumps(_cleaned({"view": dataclasses.asdict(view), "captions": lines, "closed": closed}))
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
