"""Files that a virus scanner or another reader has open, which Windows will neither rename nor replace."""

import errno
import os
import time
from pathlib import Path

import pytest

from tests.support.model_server import Hub
from voicegame.storage.files import read_document, write_document
from voicegame.storage.models import ModelStore, Watcher


@pytest.fixture
def hold(monkeypatch):
    """Holds every file for so many seconds of waiting."""

    def hold(seconds):
        waits = []

        def refused(move):
            def try_to_move(source, target):
                if sum(waits) < seconds:
                    raise PermissionError(errno.EACCES, "Access is denied")
                move(source, target)
                return target

            return try_to_move

        monkeypatch.setattr(time, "sleep", waits.append)
        monkeypatch.setattr(Path, "replace", refused(os.replace))
        monkeypatch.setattr(Path, "rename", refused(os.rename))

    return hold


@pytest.mark.parametrize("seconds", [0.2, 3600])
def test_a_save_goes_through_however_long_its_file_is_held(tmp_path, hold, seconds):
    write_document(tmp_path / "save.json", {"version": 1, "moves": ["a long first move"]})
    hold(seconds)
    write_document(tmp_path / "save.json", {"version": 1, "moves": []})
    assert read_document(tmp_path / "save.json", 1, "game")["moves"] == []
    assert [path.name for path in tmp_path.iterdir()] == ["save.json"]


def test_a_new_model_is_put_in_place_once_it_has_been_scanned(tmp_path, hold):
    with Hub() as hub:
        store = ModelStore(None, catalog=hub.catalog, cache=tmp_path, places=[])
        hold(8)
        assert store.ensure("voice", Watcher()) == tmp_path / "voice"
