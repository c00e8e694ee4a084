import ctypes
import io
import sys
from types import SimpleNamespace

import pytest

from voicegame.screen import console

QUICK_EDIT, EXTENDED_FLAGS, USUAL_MODE = 0x40, 0x80, 0x1F7


class Console(io.BytesIO):
    """As Microsoft documents SetConsoleMode: quick edit changes only together with the extended flags."""

    mode = USUAL_MODE

    def fileno(self):
        return 3

    def GetConsoleMode(self, handle, result):  # noqa: N802
        result._obj.value = self.mode
        return 1

    def SetConsoleMode(self, handle, mode):  # noqa: N802
        assert not self.closed
        self.mode = mode if mode & EXTENDED_FLAGS else mode & ~QUICK_EDIT | self.mode & QUICK_EDIT


def test_a_click_selects_nothing_while_the_game_runs_and_the_mode_is_put_back_after_an_error(monkeypatch):
    window = Console()
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(console, "open", lambda *_, **__: window, raising=False)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=window), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    with pytest.raises(KeyboardInterrupt), console.ignoring_clicks():
        assert not window.mode & QUICK_EDIT
        assert window.mode & 0x7 == 0x7  # Ctrl-C, lines and echo
        raise KeyboardInterrupt
    assert window.mode == USUAL_MODE
