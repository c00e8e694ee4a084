"""Windows' classic console, where a click starts a selection that blocks every write until a key is pressed."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_QUICK_EDIT = 0x40
_MOUSE_INPUT = 0x10  # left on alone, it would take ordinary selecting away in Windows Terminal
_EXTENDED_FLAGS = 0x80  # without it, the console ignores a change to quick edit


@contextmanager
def ignoring_clicks() -> Iterator[None]:
    """Turns quick edit off for the length of the block. Does nothing on other systems, or with no console."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            with suppress(OSError):
                console = stack.enter_context(open("CONIN$", "r+b", buffering=0))  # noqa: PTH123 - a device
                handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno())), ctypes.c_uint32()
                kernel = ctypes.windll.kernel32
                if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                    stack.callback(kernel.SetConsoleMode, handle, mode.value | _EXTENDED_FLAGS)
                    kernel.SetConsoleMode(handle, mode.value & ~(_QUICK_EDIT | _MOUSE_INPUT) | _EXTENDED_FLAGS)
        yield
