"""The system's own voice."""

import ctypes
import sys
from contextlib import closing

import pytest

from voicegame.voice.engines import open_engine

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def system_voice():
    """The engine, as a context manager."""
    if UNDER_WINE:
        pytest.skip("needs the system's voice, and Wine has no SAPI")
    return closing(open_engine())
