"""The transcript and the keyboard. Output is only ever appended, because screen readers lose their place otherwise."""

import atexit
import contextlib
import os
import signal
import sys
import threading
import time
from collections import deque
from pathlib import Path
from types import FrameType
from typing import TextIO

from voicegame.screen.keyboard import Keyboard
from voicegame.screen.line_editor import LineEditor, typed_line
from voicegame.screen.piped import piped_lines, write_now
from voicegame.screen.text import encodable, printable
from voicegame.screen.view import DRAFT_FRESH_SECONDS, Caption, Entry, View

_FORMS = {"host": "Host: {}", "cue": "({})", "heard": 'Heard: "{}"', "player": "{}", "notice": "{}"}
_COLOURS = {"host": "1", "heard": "36", "player": "32", "notice": "33"}
_MOST_WAITING = 10_000  # an endless pipe must not fill the memory
_POLL_SECONDS = 0.1
_PEEK_SECONDS = 0.5


class Terminal:
    """Standard input is left alone until something is asked of it. Blank lines are dropped."""

    def __init__(self, stdin: TextIO | None = None, stdout: TextIO | None = None) -> None:
        self._stdin, self._stdout = stdin or sys.stdin, stdout or sys.stdout
        self.interactive = _is_terminal(self._stdin)
        self._keyboard = Keyboard(self._stdin.fileno(), self._stdin.encoding) if self.interactive else None
        self._echo_to = self._stdout if _is_terminal(self._stdout) else sys.stderr
        self._coloured = _takes_colour(self._stdout)
        self._editor = LineEditor()
        self._waiting: deque[Entry] = deque()
        self._changed = threading.Condition()  # guards the keyboard, the editor and the output too
        self._reading = self._exhausted = self._closed = self._draft_is_showing = False
        self._peeked_at = 0.0
        self._standings: dict[str, str] = {}  # as last printed
        if self._keyboard:
            atexit.register(self.close)
            self._restore_when_terminated()

    @property
    def ended(self) -> bool:
        """The input has ended, and everything in it has been taken."""
        with self._changed:
            return self._exhausted and not self._waiting

    def is_typing(self) -> bool:
        return bool(self._editor.draft) and (bool(self._editor.keys) or self.has_draft())

    def has_draft(self) -> bool:
        with self._changed:
            now = time.perf_counter()
            if self._keyboard and now >= self._peeked_at + _PEEK_SECONDS:  # the terminal may be holding the line
                self._peeked_at = now
                self._choose_mode(self._keyboard, wants_draft=True)
                self._choose_mode(self._keyboard)
            return bool(self._editor.draft) and now < self._editor.touched_at + DRAFT_FRESH_SECONDS

    def outdate_draft(self) -> None:
        with self._changed:
            if self._keyboard:
                self._take_keystrokes(self._keyboard)
                self._choose_mode(self._keyboard, wants_draft=True)
                self._editor.outdate(time.perf_counter())
                self._choose_mode(self._keyboard)

    def show(self, view: View) -> None:
        with self._changed:
            if self._keyboard and view.keys != self._editor.keys:
                self._take_keystrokes(self._keyboard)
                self._editor.set_keys(view.keys, time.perf_counter())
                self._choose_mode(self._keyboard)
                self._start_reading()
        standings = {name: text for name, text in _standings(view).items() if text}
        if news := [f"{name}: {text}." for name, text in standings.items() if text != self._standings.get(name)]:
            self._standings |= standings
            self.caption(Caption("notice", " ".join(news)))

    def caption(self, caption: Caption) -> None:
        line = _FORMS[caption.kind].format(printable(caption.text))
        if self._coloured and caption.kind in _COLOURS:
            line = f"\x1b[{_COLOURS[caption.kind]}m{line}\x1b[0m"
        with self._changed:
            self._leave_draft()
            _write(self._stdout, line + "\n")

    def entries(self) -> list[Entry]:
        with self._changed:
            self._start_reading()
            taken = list(self._waiting)
            self._waiting.clear()
            self._changed.notify_all()
            return taken

    def next_line(self) -> str | None:
        """Waits for one line. None at the end of the input."""
        with self._changed:
            self._start_reading()
            while not (self._waiting or self._exhausted or self._closed):
                self._changed.wait(_POLL_SECONDS)  # on Windows, Ctrl-C cannot end a wait without a limit
            self._changed.notify_all()
            return self._waiting.popleft().text if self._waiting else None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._leave_draft()
            if self._keyboard:
                self._keyboard.take_single_keys(False)
            self._changed.notify_all()
        atexit.unregister(self.close)

    def _start_reading(self) -> None:
        if not self._reading and not self._closed:
            self._reading = True
            threading.Thread(target=self._read, name="terminal", daemon=True).start()

    def _read(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            if self._keyboard:
                self._read_keyboard(self._keyboard)
            elif self._stdin:
                self._read_pipe()
        with self._changed:
            self._exhausted = True
            if self._keyboard:
                self._keyboard.take_single_keys(False)
            self._changed.notify_all()

    def _read_pipe(self) -> None:
        for line in piped_lines(self._stdin):
            with self._changed:
                self._changed.wait_for(lambda: self._closed or len(self._waiting) < _MOST_WAITING)
                if self._closed:
                    return
                self._waiting += typed_line(line, time.perf_counter())
                self._changed.notify_all()

    def _read_keyboard(self, keyboard: Keyboard) -> None:
        while not self._closed and not self._editor.ended:
            keyboard.wait(_POLL_SECONDS)
            with self._changed:
                if self._editor.drop_if_abandoned(time.perf_counter()):
                    self._leave_draft()
                self._take_keystrokes(keyboard)
                self._choose_mode(keyboard)

    def _take_keystrokes(self, keyboard: Keyboard, *, already_echoed: bool = False) -> None:
        if self._closed:
            return
        try:
            text = keyboard.read()
        except OSError:
            text = None
        if text is None:
            self._editor.ended = True
        elif text:
            already_echoed = already_echoed or keyboard.edits_lines
            draft = self._editor.draft
            entries, echo = self._editor.feed(text, time.perf_counter(), keys_count=not already_echoed)
            self._waiting += entries
            self._changed.notify_all()
            if not already_echoed:
                _write(self._echo_to, echo if self._draft_is_showing else draft + echo)
            self._draft_is_showing = bool(self._editor.draft)

    def _choose_mode(self, keyboard: Keyboard, *, wants_draft: bool = False) -> None:
        if self._closed or self._exhausted:
            return
        was_editing = keyboard.edits_lines
        keyboard.take_single_keys(wants_draft or self._editor.wants_keystrokes(time.perf_counter()))
        if was_editing and not keyboard.edits_lines:
            # The terminal now lets go of a half-typed line, which is no volley of slaps.
            self._take_keystrokes(keyboard, already_echoed=True)

    def _leave_draft(self) -> None:
        """The next keystroke shows the draft again, on a line of its own."""
        if self._draft_is_showing:
            self._draft_is_showing = False
            _write(self._echo_to, "\n")

    def _restore_when_terminated(self) -> None:
        def restore_and_die(number: int, _frame: FrameType | None) -> None:
            self.close()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, restore_and_die)


def _standings(view: View) -> dict[str, str]:
    """What the host does not say every turn, by its label."""
    record = "" if view.record is None else f", record {view.record}"
    lives = (f"{seat.name} {'out' if seat.is_out else seat.lives}" for seat in view.seats if seat.lives is not None)
    return {
        "Teams": "; ".join(f"{seat.name} ({', '.join(seat.members)})" for seat in view.seats if seat.members),
        "Category": view.category,
        "Lives": ", ".join(lives),
        "Words": "" if view.count is None else f"{view.count}{record}",
    }


def _is_terminal(stream: TextIO | None) -> bool:
    try:
        if stream is None or not stream.isatty():
            return False
        if sys.platform == "win32":  # which calls NUL a terminal too
            import ctypes
            import msvcrt

            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    except (OSError, ValueError):
        return False
    return True


def _takes_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not _is_terminal(stream):
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ  # the old console prints the codes as text


def _write(stream: TextIO | None, text: str) -> None:
    """A transcript that nobody reads any more must not end the game."""
    if stream is None or not text:
        return
    try:
        write_now(stream, encodable(text, stream.encoding or "utf-8"))
    except BrokenPipeError:
        with Path(os.devnull).open("w") as nowhere:  # or Python complains as it flushes on exit
            os.dup2(nowhere.fileno(), stream.fileno())
    except (OSError, ValueError):
        pass
