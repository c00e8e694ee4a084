import pytest

from tests.support.fake_vosk import FakeVosk
from tests.support.room import RoomTable
from voicegame.audio.device import Fault
from voicegame.errors import Problem
from voicegame.voice.players import synthetic_voice


class Breakable:
    def __init__(self, engine):
        self.is_broken, self._engine, self.voices = False, engine, engine.voices

    def render(self, *request):
        if self.is_broken:
            raise Problem("The speech engine gives no sound; install the espeak-ng package.")
        return self._engine.render(*request)


class Crashing:
    """Hears "ship" in any sound at all, so that a scrap of echo shows, once it has crashed often enough."""

    def __init__(self):
        self.crashes = 0
        self.vosk = FakeVosk()
        self.vosk.say("ship")
        self._sound = self.vosk.recogniser()

    def prepare(self, expectation): ...

    def recognise(self, samples, expectation):
        if self.crashes:
            self.crashes -= 1
            raise RuntimeError("the model fell over")
        return self._sound.recognise(samples, expectation)


@pytest.fixture
def on_s(home, engine):
    table = RoomTable(home, Breakable(engine), Crashing(), turn_seconds=8)
    table.deal(ann=["space", "food"], bob=["transportation", "toys"])
    table.say("mars")
    yield table
    table.close()


def speak(table, engine, word):
    table.room.perform(synthetic_voice(engine, 0)(word), 1)
    table.wait(2.5)


@pytest.mark.parametrize(
    ("fault", "cure"),
    [(Fault.MICROPHONE_GONE, "Plug it back in"), (Fault.SPEAKER_GONE, "captions"), (Fault.MICROPHONE_SILENT, "Unmute")],
)
def test_a_device_fault_pauses_the_game_says_the_cure_and_goes_on_when_mended(on_s, fault, cure):
    on_s.room.set_fault(fault)
    on_s.wait(10)
    assert cure in on_s.last_line and on_s.view.main == "Paused" and not on_s.logged("drew")
    on_s.room.set_fault(None)
    on_s.run_until(lambda: on_s.last_line.startswith("Bob, S"), 8)
    assert on_s.view.main == "S"


def test_a_table_with_no_microphone_can_play_on_by_typing(on_s):
    on_s.room.set_fault(Fault.MICROPHONE_GONE)
    on_s.wait(1)
    on_s.say("ship", "pizza")
    assert on_s.logged("won", "player") == ["Ann"] and len(on_s.logged("fault")) == 1


def test_a_microphone_that_is_denied_from_the_start_is_explained(home, engine):
    table = RoomTable(home, Breakable(engine), Crashing())
    table.room.set_fault(Fault.MICROPHONE_SILENT)
    table.deal(ann=["space"], bob=["toys"])
    table.wait(1)
    assert "only silence" in table.last_line and "Unmute" in table.last_line


def test_after_sleep_the_game_waits_for_the_table(on_s):
    on_s.room.set_fault(Fault.SLEPT)
    on_s.wait(10)
    assert "asleep" in on_s.last_line and not on_s.logged("drew")
    on_s.say("resume")
    assert on_s.last_line.startswith("Bob, S")


def test_a_silent_speech_engine_pauses_the_game_until_it_is_back(on_s):
    on_s.engine.is_broken = True
    on_s.say("score")
    on_s.wait(10)
    assert "espeak-ng" in on_s.last_line and not on_s.logged("drew")
    on_s.engine.is_broken = False
    on_s.run_until(lambda: on_s.last_line.startswith("Bob, S"), 10)
    assert on_s.has_said("That's better.")


def test_a_crashed_recogniser_is_restarted(on_s, engine):
    on_s.recogniser.crashes = 1
    speak(on_s, engine, "ship")
    assert on_s.has_said("my hearing dropped out")
    on_s.settle()
    speak(on_s, engine, "ship")
    assert on_s.logged("played", "word") == ["Mars", "ship"]


def test_a_recogniser_that_keeps_crashing_leaves_the_keyboard(on_s, engine):
    on_s.recogniser.crashes = 99
    while on_s.recogniser.crashes > 95:
        speak(on_s, engine, "spaceship")
        on_s.settle()
        assert on_s.room.now < 120
    assert "keeps failing" in on_s.last_line
    on_s.say("ship")
    assert on_s.logged("played", "word") == ["Mars", "ship"]
