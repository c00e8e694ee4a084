import time
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.support.command_line import run  # noqa: F401 (a fixture)
from tests.support.table import Table, TalkingTable

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real user's folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    monkeypatch.delenv("VOICEGAME_DEBUG", raising=False)
    monkeypatch.setenv("VOICEGAME_NO_PIPER", "1")  # the same voice, whether or not Piper is installed
    return folder


@pytest.fixture(autouse=True)
def download_waits(monkeypatch):
    """The seconds that downloads would have waited between their tries."""
    waits = []
    monkeypatch.setattr("voicegame.storage.download.time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture
def coarse_clock(monkeypatch):
    """As on Windows before Python 3.13: time.monotonic ticks 64 times a second, and has an origin of its own."""
    monkeypatch.setattr(time, "monotonic", lambda: int(time.perf_counter() * 64) / 64 + 1000)


@pytest.fixture
def table(home):
    table = Table(home)
    yield table
    table.close()


@pytest.fixture
def talking(home):
    table = TalkingTable(home)
    yield table
    table.close()


@pytest.fixture(scope="session")
def sentences():
    from voicegame.cli.models import SENTENCE_MODEL, installed
    from voicegame.talk.meaning import SentenceModel

    if (folder := installed(SENTENCE_MODEL)) is None:
        pytest.skip(f"needs the model: voicegame models download {SENTENCE_MODEL}")
    return SentenceModel(folder)
