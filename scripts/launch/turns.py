"""One set-up at a time: an impatient second double-click must not install over the first."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from scripts.launch import tell

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextmanager
def own_turn(root: Path) -> Iterator[None]:
    """Waits for any other set-up of this folder to end, or to be killed."""
    with (root / ".set-up.lock").open("ab") as file:
        if not _take(file):
            tell("Another window is setting up the game. I'll wait for it, or you can close this one.")
            while not _take(file):
                time.sleep(0.5)
        yield


def _take(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
