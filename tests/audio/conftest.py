import numpy as np
import pytest

from tests.support.voices import system_voice
from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import resample
from voicegame.voice.players import synthetic_voice

PROMPT = "Ship, transportation. Bob, P as in Papa. Animals, two foods, tools, lightning space. Seven of hearts. Ten."


@pytest.fixture(scope="session")
def spoken():
    """Twelve seconds of the host, and a player's word."""
    with system_voice() as engine:
        host = Sound(np.resize(resample(engine.render(PROMPT), RATE), 12 * RATE), RATE)
        return host, synthetic_voice(engine, 0)("panda")
