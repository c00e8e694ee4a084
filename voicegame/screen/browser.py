"""Opening the system's browser."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress


def open_in_browser(url: str) -> bool:
    """Start a browser at that address, without waiting for it. False if there is no display for one."""
    # Linux would fall back on a text browser, which takes over the terminal.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        return False

    def start() -> None:
        with suppress(webbrowser.Error, OSError):
            webbrowser.open(url)

    threading.Thread(target=start, name="browser", daemon=True).start()
    return True
