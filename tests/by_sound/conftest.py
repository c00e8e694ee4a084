import pytest

from tests.support.room import real_whisper
from voicegame.errors import Problem
from voicegame.voice.engines import open_engine


@pytest.fixture(scope="session")
def engine():
    engine = open_engine()
    try:
        engine.render("Ready.")
    except Problem as problem:
        pytest.skip(str(problem))
    yield engine
    engine.close()


@pytest.fixture(scope="session")
def whisper():
    return real_whisper()
