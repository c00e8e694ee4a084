import runpy
import sys
from collections import deque

import pytest

from voicegame.screen import keyboard

UP, DELETE, F1 = "\xe0H", "\xe0S", "\x00;"


class Console:
    """msvcrt as the C runtime has it: a key's second half waits in a slot that `kbhit` does not look at."""

    def __init__(self, keys):
        self.keys, self.slot = deque(keys), ""

    def kbhit(self):
        return bool(self.keys)

    def getwch(self):
        key = self.slot or self.keys.popleft()  # the real one would block
        self.slot = key[1:]
        return key[0]

    def ungetwch(self, character):
        if self.slot:
            raise OSError
        self.slot = character


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ([UP], ""),
        (["c", UP, "a", DELETE, F1, "t"], "cat"),
        (["à"], "à"),
        ([*"voilà", "H", UP], "voilàH"),
        (["\ud83c", "\udf89"], "🎉"),
    ],
)
def test_arrow_and_function_keys_type_nothing_and_letters_are_kept(monkeypatch, keys, text):
    console = Console(keys)
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", console)
        windows.setattr(sys, "platform", "win32")
        reader = runpy.run_path(keyboard.__file__)["Keyboard"](0, "utf-8")
    assert reader.read() == text
    assert console.slot == ""
