import pytest

from tests.support.room import real_whisper
from tests.support.voices import system_voice


@pytest.fixture(scope="session")
def engine():
    with system_voice() as engine:
        yield engine


@pytest.fixture(scope="session")
def whisper():
    return real_whisper()
