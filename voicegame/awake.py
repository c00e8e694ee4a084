"""Keeping the computer and its screen awake. In this game nobody touches a key, so the system sees an idle laptop."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

LONG_PAUSE_SECONDS = 600


@contextmanager
def staying_awake() -> Iterator[None]:
    """Holds off sleep for the length of the block. Where the system offers no way, it does and says nothing."""
    from wakepy import keep

    hold = ExitStack()
    hold.enter_context(keep.presenting(on_fail="pass"))
    try:
        yield
    finally:
        with suppress(RuntimeError):  # the desktop's service has gone, and its hold with it
            hold.close()


class AwakeWhileActive:
    """Stays awake from now until a long pause in the calls to `note_activity`, and again from the next call."""

    def __init__(self, pause_seconds: float = LONG_PAUSE_SECONDS) -> None:
        self._pause_seconds = pause_seconds
        self._until = 0.0
        self._is_closed = False
        self._changed = threading.Condition()
        self.note_activity()
        # On a thread of its own, since a desktop may take seconds to answer.
        self._thread = threading.Thread(target=self._run, name="awake", daemon=True)
        self._thread.start()

    def note_activity(self) -> None:
        with self._changed:
            self._until = time.monotonic() + self._pause_seconds
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join(timeout=1)  # the system drops the hold of a process that has ended

    def _run(self) -> None:
        while self._wait_for_activity():
            with staying_awake(), self._changed:
                while not self._is_closed and (left := self._until - time.monotonic()) > 0:
                    self._changed.wait(left)

    def _wait_for_activity(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._until > time.monotonic())
            return not self._is_closed
