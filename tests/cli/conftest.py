import json
import time

import pytest

from tests.support.model_server import WEIGHTS, Hub, write_files
from voicegame.cli import models
from voicegame.errors import Problem
from voicegame.hearing.whisper import layout
from voicegame.storage.models import ModelStore


def converted(version):
    return {layout.MANIFEST: json.dumps({"layout": version}).encode(), "weights": WEIGHTS}


class Laptop:
    """A model cache and a hub of their own, with make-believe Whispers that load only at their full size."""

    def __init__(self, hub, folder):
        self.hub, self.is_capable, self.seconds = hub, False, 0.0
        self.store = ModelStore(
            lambda _, target, __: write_files(target, converted(layout.VERSION)),
            is_outdated=models._is_outdated,
            catalog=hub.catalog,
            cache=folder,
            places=[],
        )

    def install(self, *names):
        for name in names:
            models.ensure_model(name, lambda _: None)
        self.hub.requests.clear()

    def install_as_first_released(self, *names):
        """With the oldest format, and no record of the contents."""
        for name in names:
            write_files(self.store.cache / name, converted(4))

    def go_offline(self):
        self.hub.server_close()

    def open(self, model, folder):
        if (folder / "weights").stat().st_size != len(WEIGHTS):
            raise Problem("It does not load.")
        return FakeWhisper(self.seconds)


class FakeWhisper:
    def __init__(self, seconds):
        self._seconds = seconds

    def recognise(self, samples, expectation):
        time.sleep(self._seconds)


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    with Hub() as hub:
        laptop = Laptop(hub, tmp_path / "cache")
        monkeypatch.setattr(layout, "VERSION", 99)
        monkeypatch.setattr(models, "_store", lambda: laptop.store)
        monkeypatch.setattr(models, "_open", laptop.open)
        monkeypatch.setattr(models, "suits_large_model", lambda: laptop.is_capable)
        monkeypatch.setattr(models, "_has_piper", lambda: False)
        yield laptop
