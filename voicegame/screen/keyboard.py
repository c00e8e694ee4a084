"""The keyboard of a terminal, on POSIX and on Windows."""

import codecs
import contextlib
import os
import sys
import time
from typing import Any

if sys.platform == "win32":
    import _thread
    import msvcrt

    def _drop_second_half() -> bool:
        """Whether the key just read had one. It waits in the push-back slot, which `kbhit` does not look at."""
        try:
            msvcrt.ungetwch(" ")
        except OSError:
            was_taken = True
        else:
            was_taken = False
        msvcrt.getwch()
        return was_taken

    class Keyboard:
        """The console's own line editing cannot be interrupted, so characters are always taken one by one."""

        edits_lines = False

        def __init__(self, descriptor: int, encoding: str) -> None:
            pass

        def wait(self, seconds: float) -> None:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit() and time.monotonic() < deadline:
                time.sleep(0.002)

        def read(self) -> str | None:
            """What is waiting, or None once the keyboard has gone. Never blocks."""
            text = ""
            while msvcrt.kbhit():
                character = msvcrt.getwch()
                if character in "\x00\xe0" and _drop_second_half():  # an arrow or function key; "\xe0" alone is "à"
                    continue
                if character == "\x03":
                    _thread.interrupt_main()
                else:
                    text += "\x04" if character == "\x1a" else character
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

        def take_single_keys(self, wanted: bool) -> None:
            pass

else:
    import select
    import termios

    _LOCAL_FLAGS, _CONTROL_CHARACTERS = 3, 6

    class Keyboard:
        """Leaves echo and line editing to the terminal, except while single keys are wanted."""

        def __init__(self, descriptor: int, encoding: str) -> None:
            self._descriptor = descriptor
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
            self._own_mode: list[Any] | None = None

        @property
        def edits_lines(self) -> bool:
            return self._own_mode is None

        def wait(self, seconds: float) -> None:
            if self._is_ours():
                select.select([self._descriptor], [], [], seconds)
            else:
                time.sleep(seconds)

        def read(self) -> str | None:
            """What is waiting, or None once the keyboard has gone. Never blocks."""
            if not self._is_ours() or not select.select([self._descriptor], [], [], 0)[0]:
                return ""
            data = os.read(self._descriptor, 4096)
            return self._decoder.decode(data) if data else None

        def take_single_keys(self, wanted: bool) -> None:
            """Call it often: after Ctrl-Z and `fg` the shell has put its own mode back."""
            with contextlib.suppress(termios.error):
                if wanted and self._is_ours():
                    self._stop_line_editing()
                elif not wanted and self._own_mode is not None:
                    if self._is_ours():
                        termios.tcsetattr(self._descriptor, termios.TCSANOW, self._own_mode)
                    self._own_mode = None

        def _stop_line_editing(self) -> None:
            mode = termios.tcgetattr(self._descriptor)
            if self._own_mode is None:
                self._own_mode = termios.tcgetattr(self._descriptor)
            if mode[_LOCAL_FLAGS] & (termios.ICANON | termios.ECHO):
                mode[_LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
                mode[_CONTROL_CHARACTERS][termios.VMIN] = 1
                mode[_CONTROL_CHARACTERS][termios.VTIME] = 0
                termios.tcsetattr(self._descriptor, termios.TCSANOW, mode)

        def _is_ours(self) -> bool:
            """A background job that touches its terminal is stopped by the system."""
            try:
                return os.tcgetpgrp(self._descriptor) == os.getpgrp()
            except OSError:
                return True
