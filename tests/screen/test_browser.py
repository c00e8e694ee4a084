import sys
import webbrowser
from queue import Queue

import pytest

from voicegame.screen.browser import open_in_browser

URL = "http://127.0.0.1:8000/"


@pytest.fixture
def opened(monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    return opened


def test_the_browser_is_sent_to_the_address(opened, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    assert open_in_browser(URL)
    assert opened.get(timeout=30) == URL


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_no_text_browser_takes_over_the_terminal(opened):
    assert not open_in_browser(URL)
    assert opened.empty()
