"""Staying awake, against a stand-in for the system's hold."""

import queue
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
import wakepy

from tests.support.model_server import Hub
from voicegame.awake import AwakeWhileActive
from voicegame.cli import play
from voicegame.host.log import Log
from voicegame.storage.models import ModelStore, Watcher


@pytest.fixture
def changes(monkeypatch):
    changes = queue.Queue()

    @contextmanager
    def presenting(on_fail):
        changes.put("held")
        yield
        changes.put("released")

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    return changes


def next_changes(changes, count):
    return [changes.get(timeout=10) for _ in range(count)]


def test_the_laptop_may_sleep_after_a_long_pause_and_is_held_again_when_play_goes_on(changes):
    with closing(AwakeWhileActive(pause_seconds=0.3)) as awake:
        assert next_changes(changes, 2) == ["held", "released"]
        awake.note_activity()
        assert next_changes(changes, 2) == ["held", "released"]


def test_one_hold_lasts_through_play_and_ends_with_the_evening(changes):
    with closing(AwakeWhileActive()) as awake:
        assert next_changes(changes, 1) == ["held"]
        awake.note_activity()
        assert changes.empty()
    assert next_changes(changes, 1) == ["released"]


def test_the_hosts_reminders_do_not_keep_an_empty_room_awake(monkeypatch):
    noted, log = [], Log()
    awake = SimpleNamespace(note_activity=lambda: noted.append(True), close=lambda: None)
    monkeypatch.setattr(play, "AwakeWhileActive", lambda: awake)
    play._stay_awake_during_play(log, ExitStack())
    log.write(1, "said", text="We're paused.")
    assert not noted
    log.write(2, "played", word="tiger")
    assert noted


def test_the_laptop_is_held_awake_for_a_download_and_only_then(changes, tmp_path):
    with Hub() as hub:
        store = ModelStore(None, catalog=hub.catalog, cache=tmp_path, places=[])
        watcher = Watcher()
        watcher.preparing = lambda model: changes.put("downloaded")
        store.ensure("voice", watcher)
        store.ensure("voice", watcher)
    assert list(changes.queue) == ["held", "downloaded", "released"]


def test_nothing_is_said_where_the_system_offers_no_way(monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    code = "from voicegame.awake import staying_awake\nwith staying_awake(): print('ran')"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("ran\n", "")
